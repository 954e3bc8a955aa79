//! The changes that are spread over time.

mod property;

use std::sync::Arc;

pub(super) use property::{Carry, Property};

use flipstage_core::draw::{Color, Path, Sprite};
use flipstage_core::ecs::{Entity, Scene, World};
use flipstage_core::math::{atan2, wrap_angle};
use flipstage_core::state::State;
use flipstage_core::{Error, ErrorKind};

use super::Cel;
use super::plan::Function;

/// A scale that passes through zero is held off it by this much, or its size would be lost.
const LEAST_FACTOR: f64 = 1e-6;

#[derive(State, Clone)]
pub(super) enum Tween {
    Wait,
    By(Property, [f32; 2]),
    To(Property, [f32; 2]),
    ScaleBy([f32; 2]),
    TurnTo(f32),
    Fade {
        is_in: bool,
    },
    Follow {
        path: Path,
        faces: bool,
    },
    Colorize(Color),
    #[cfg(feature = "physics")]
    Push(super::forces::Push, [f32; 2]),
    Animate(Arc<[Cel]>),
    Custom(Function<dyn for<'w> Fn(Scene<'w>, Entity, f32) -> Scene<'w> + Send + Sync>),
}

/// One tick's part of a tween.
pub(super) struct Stride {
    /// The share of the way before and after. Backwards, it runs from 1 to 0.
    pub before: f64,
    pub after: f64,
    pub backwards: bool,
    pub has_ended: bool,
    /// What `Tween::origin` found at the start.
    pub origin: [f32; 4],
    /// The duration as it was written.
    pub seconds: f64,
}

impl Tween {
    pub fn is_reversible(&self) -> bool {
        match self {
            Self::Wait
            | Self::By(..)
            | Self::Fade { .. }
            | Self::Follow { .. }
            | Self::Animate(_) => true,
            Self::ScaleBy(factors) => !factors.contains(&0.0),
            _ => false,
        }
    }

    pub fn sets_speed(&self) -> bool {
        matches!(self, Self::By(Property::Speed, _) | Self::To(Property::Speed, _))
    }

    /// How many times its written duration it takes.
    pub fn beats(&self) -> usize {
        if let Self::Animate(cels) = self { cels.len() } else { 1 }
    }

    /// What is wrong with it, to follow its name in a sentence.
    pub fn flaw(&self) -> Option<String> {
        let numbers = match self {
            Self::To(property, values)
                if property.is_never_negative() && values.iter().any(|value| *value < 0.0) =>
            {
                return Some("is given a negative number, but needs zero or more".into());
            }
            Self::Animate(cels) if cels.is_empty() => return Some("is given no image".into()),
            Self::Follow { path, .. } if !path.length().is_finite() => {
                return Some("is given a path with a point that is not finite".into());
            }
            Self::By(_, values) | Self::To(_, values) | Self::ScaleBy(values) => values,
            #[cfg(feature = "physics")]
            Self::Push(_, values) => values,
            Self::TurnTo(angle) => std::slice::from_ref(angle),
            _ => &[],
        };
        let bad = numbers.iter().find(|number| !number.is_finite())?;
        Some(format!("is given {bad}, but needs finite numbers"))
    }

    /// The value that it starts from, if it goes to a fixed one.
    pub fn origin(&self, world: &World, entity: Entity) -> Result<[f32; 4], Error> {
        let [first, second] = match self {
            Self::To(property, _) => property.read(world, entity)?,
            Self::TurnTo(_) => Property::Rotation.read(world, entity)?,
            Self::Fade { .. } => Property::Alpha.read(world, entity)?,
            Self::Colorize(_) => return property::read_color(world, entity),
            _ => [0.0; 2],
        };
        Ok([first, second, 0.0, 0.0])
    }

    pub fn apply(
        &self,
        world: &mut World,
        entity: Entity,
        stride: &Stride,
        carry: &mut Carry,
    ) -> Result<(), Error> {
        let &Stride { before, after, backwards, has_ended, origin, seconds } = stride;
        let elapsed_share = if backwards { 1.0 - after } else { after };
        let towards =
            |goal: [f32; 2]| move |axis: usize, _| mix(origin[axis], goal[axis], elapsed_share);
        match self {
            Self::Wait => Ok(()),
            Self::By(property, amount) => property.change(world, entity, carry, |axis, value| {
                value + f64::from(amount[axis]) * (after - before)
            }),
            Self::To(property, goal) => property.change(world, entity, carry, towards(*goal)),
            Self::ScaleBy(factors) => {
                Property::Scale.change(world, entity, carry, |axis, value| {
                    value * factor(factors[axis], after, has_ended)
                        / factor(factors[axis], before, false)
                })
            }
            Self::TurnTo(angle) => {
                let goal = origin[0] + wrap_angle(angle - origin[0]);
                Property::Rotation.change(world, entity, carry, towards([goal, 0.0]))
            }
            Self::Fade { is_in } => {
                let goal = f32::from(*is_in != backwards);
                Property::Alpha.change(world, entity, carry, towards([goal, 0.0]))
            }
            Self::Follow { path, faces } => follow(world, entity, (path, *faces), stride, carry),
            Self::Colorize(Color { r, g, b, a }) => {
                let channel = |index: usize, goal: &u8| {
                    mix(origin[index], f32::from(*goal), after).round() as u8
                };
                let color = Color::rgba(channel(0, r), channel(1, g), channel(2, b), channel(3, a));
                property::write_color(world, entity, color)
            }
            #[cfg(feature = "physics")]
            Self::Push(push, amount) => push.apply(world, entity, (*amount).into(), stride),
            Self::Animate(cels) => {
                // The nudge keeps rounding from putting the very start of a cel in the one before.
                let turn =
                    ((elapsed_share * cels.len() as f64 + 1e-9) as usize).min(cels.len() - 1);
                let index = if backwards { cels.len() - 1 - turn } else { turn };
                show_cel(world, entity, &cels[index], "animate")
            }
            Self::Custom(function) => {
                world.apply(|scene| function.0(scene, entity, (after * seconds) as f32))
            }
        }
    }
}

pub(super) fn show_cel(
    world: &mut World,
    entity: Entity,
    cel: &Cel,
    action: &str,
) -> Result<(), Error> {
    let sprite = world.get::<Sprite>(entity).ok_or_else(|| lacks("a `Sprite`", action))?;
    if !cel.is_on(sprite)
        && let Some(sprite) = world.get_mut(entity)
    {
        cel.put_on(sprite);
    }
    Ok(())
}

fn follow(
    world: &mut World,
    entity: Entity,
    (path, faces): (&Path, bool),
    stride: &Stride,
    carry: &mut Carry,
) -> Result<(), Error> {
    let at = |share: f64| path.at((share * f64::from(path.length())) as f32);
    let ((from, _), (to, heading)) = (at(stride.before), at(stride.after));
    let offset = to.as_dvec2() - from.as_dvec2();
    Property::Position.change(world, entity, carry, |axis, value| value + offset[axis])?;
    if faces {
        let heading = if stride.backwards { -heading } else { heading };
        Property::Rotation
            .change(world, entity, carry, |_, _| atan2(heading.y, heading.x).into())?;
    }
    Ok(())
}

/// Exact at both ends.
fn mix(from: f32, to: f32, share: f64) -> f64 {
    f64::from(from) * (1.0 - share) + f64::from(to) * share
}

fn factor(whole: f32, share: f64, is_last: bool) -> f64 {
    let (factor, is_goal) = (mix(1.0, whole, share), share == 1.0 && (is_last || whole != 0.0));
    if is_goal || factor.abs() >= LEAST_FACTOR { factor } else { LEAST_FACTOR }
}

pub(super) fn lacks(needed: &str, action: &str) -> Error {
    Error::new(ErrorKind::NoMatch, format!("`{action}` needs {needed} on its node: add one"))
}
