//! The numbers and colours of a node that tweens read and write.

use flipstage_core::Error;
use flipstage_core::draw::{Alpha, Color, Shape, Sprite, Text};
use flipstage_core::ecs::{Component, Entity, World};
use flipstage_core::state::State;
use flipstage_core::time::Speed;
use flipstage_core::transform::Transform;
#[cfg(feature = "physics")]
use flipstage_physics::Mass;

use super::lacks;

/// Less than this is rounding noise around zero, where a float is fine enough to show it.
const NOISE: f64 = 1e-9;

/// One number, or two.
#[derive(State, Clone, Copy)]
pub(in crate::action) enum Property {
    Position,
    X,
    Y,
    Rotation,
    Scale,
    Size,
    Alpha,
    Speed,
    #[cfg(feature = "physics")]
    Mass,
}

/// For each number, what rounding to `f32` left over from the last write. The next write adds it
/// back, so any number of small steps comes to their exact sum.
#[derive(State, Clone, Default)]
pub(in crate::action) struct Carry([f64; 10]);

impl Property {
    pub fn is_never_negative(self) -> bool {
        matches!(self, Self::Size | Self::Speed)
    }

    pub fn read(self, world: &World, entity: Entity) -> Result<[f32; 2], Error> {
        let transform = || world.get::<Transform>(entity).copied().unwrap_or_default();
        Ok(match self {
            Self::Position | Self::X => transform().position.into(),
            Self::Y => [transform().position.y, 0.0],
            Self::Rotation => [transform().rotation, 0.0],
            Self::Scale => transform().scale.into(),
            Self::Size => {
                let sprite = world.get::<Sprite>(entity);
                sprite.ok_or_else(|| lacks("a `Sprite`", "resize"))?.drawn_size().into()
            }
            Self::Alpha => [world.get::<Alpha>(entity).map_or(1.0, |alpha| alpha.0), 0.0],
            Self::Speed => [world.get::<Speed>(entity).map_or(1.0, |speed| speed.0), 0.0],
            #[cfg(feature = "physics")]
            Self::Mass => [Mass::of(world, entity).ok_or_else(|| lacks("a `Body`", "mass"))?, 0.0],
        })
    }

    /// Passes each number, with its index, through `change`. An equal result is not written.
    pub fn change(
        self,
        world: &mut World,
        entity: Entity,
        carry: &mut Carry,
        change: impl Fn(usize, f64) -> f64,
    ) -> Result<(), Error> {
        let old = self.read(world, entity)?;
        let mut new = old;
        for (axis, left_over) in carry.0[self.slots()].iter_mut().enumerate() {
            let mut exact = change(axis, f64::from(old[axis]) + *left_over);
            if self.is_never_negative() {
                exact = exact.max(0.0);
            }
            new[axis] = if exact.abs() < NOISE { 0.0 } else { exact as f32 };
            *left_over = exact - f64::from(new[axis]);
        }
        if new == old { Ok(()) } else { self.write(world, entity, new) }
    }

    fn slots(self) -> std::ops::Range<usize> {
        match self {
            Self::Position => 0..2,
            Self::X => 0..1,
            Self::Y => 1..2,
            Self::Rotation => 2..3,
            Self::Scale => 3..5,
            Self::Size => 5..7,
            Self::Alpha => 7..8,
            Self::Speed => 8..9,
            #[cfg(feature = "physics")]
            Self::Mass => 9..10,
        }
    }

    fn write(self, world: &mut World, entity: Entity, pair: [f32; 2]) -> Result<(), Error> {
        let [first, _] = pair;
        match self {
            Self::Position | Self::X => {
                edit(world, entity, |own: &mut Transform| own.position = pair.into())
            }
            Self::Y => edit(world, entity, |own: &mut Transform| own.position.y = first),
            Self::Rotation => edit(world, entity, |own: &mut Transform| own.rotation = first),
            Self::Scale => edit(world, entity, |own: &mut Transform| own.scale = pair.into()),
            Self::Alpha => edit(world, entity, |own: &mut Alpha| own.0 = first),
            Self::Speed => edit(world, entity, |own: &mut Speed| own.0 = first),
            #[cfg(feature = "physics")]
            Self::Mass => edit(world, entity, |own: &mut Mass| own.set(first)),
            Self::Size => {
                let sprite = world.get_mut::<Sprite>(entity);
                sprite.ok_or_else(|| lacks("a `Sprite`", "resize"))?.size = Some(pair.into());
                Ok(())
            }
        }
    }
}

/// Changes the entity's `T`, or gives it a changed default.
fn edit<T: Component + Default>(
    world: &mut World,
    entity: Entity,
    change: impl FnOnce(&mut T),
) -> Result<(), Error> {
    if let Some(present) = world.get_mut(entity) {
        change(present);
        return Ok(());
    }
    let mut value = T::default();
    change(&mut value);
    world.insert(entity, value)
}

pub(super) fn read_color(world: &World, entity: Entity) -> Result<[f32; 4], Error> {
    let channels = |Color { r, g, b, a }: Color| [r, g, b, a].map(f32::from);
    if let Some(sprite) = world.get::<Sprite>(entity) {
        let amount = sprite.tint_amount.clamp(0.0, 1.0);
        return Ok(channels(sprite.tint).map(|tint| 255.0 + (tint - 255.0) * amount));
    }
    let of_shape = |shape: &Shape| {
        shape.fill.or(shape.stroke.as_ref().map(|stroke| stroke.color)).unwrap_or(Color::WHITE)
    };
    let color = world.get::<Text>(entity).map(|text| text.color);
    color.or_else(|| world.get(entity).map(of_shape)).map(channels).ok_or_else(colorless)
}

pub(super) fn write_color(world: &mut World, entity: Entity, color: Color) -> Result<(), Error> {
    if let Some(sprite) = world.get_mut::<Sprite>(entity) {
        (sprite.tint, sprite.tint_amount) = (color, 1.0);
    } else if let Some(text) = world.get_mut::<Text>(entity) {
        text.color = color;
    } else {
        let shape = world.get_mut::<Shape>(entity).ok_or_else(colorless)?;
        match (&mut shape.fill, &mut shape.stroke) {
            (None, Some(stroke)) => stroke.color = color,
            (fill, _) => *fill = Some(color),
        }
    }
    Ok(())
}

fn colorless() -> Error {
    lacks("a `Sprite`, a `Text` or a `Shape`", "colorize")
}
