//! What all the fields of a world do together.

use super::{Extent, Field};
use crate::ecs::{Entity, Names, World};
use crate::math::{Affine2, Mat2, Vec2, pow};
use crate::time::Time;
use crate::transform::WorldTransform;
use crate::validate::blame;
use crate::{Error, Layers};

/// A body or a particle, as a [`Field`] sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// Where it is.
    pub position: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
    /// More than zero.
    pub mass: f32,
    /// What electric and magnetic fields act on.
    pub charge: f32,
    /// It feels the fields that have one of these.
    pub layers: Layers,
}

impl Probe {
    /// One with a mass of 1 and no charge, on all layers.
    pub const fn new(position: Vec2, velocity: Vec2) -> Self {
        Self { position, velocity, mass: 1.0, charge: 0.0, layers: Layers::ALL }
    }
}

/// The fields of a world at one moment, ready to be asked about many points.
///
/// ```
/// use flipstage::field::{Fields, Probe};
/// use flipstage::prelude::*;
///
/// let stage = Game::new("well", 64, 64).spawn(Field::spring(2.0)).start(0)?;
/// let fields = Fields::of(stage.world())?;
/// assert_eq!(fields.acceleration(Probe::new(vec2(10.0, 0.0), Vec2::ZERO)), vec2(-20.0, 0.0));
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Fields {
    placed: Vec<Placed>,
    time: f32,
    delta: f32,
}

#[derive(Clone, Debug, PartialEq)]
struct Placed {
    entity: Entity,
    field: Field,
    centre: Vec2,
    /// From the field's axes to the world's. Lengths are kept.
    axes: Mat2,
    /// From the world's axes to the node's, scale and all.
    unscale: Mat2,
}

impl Fields {
    /// The fields as they are now.
    ///
    /// # Errors
    /// If one has a number that makes no sense. The message names its entity.
    pub fn of(world: &World) -> Result<Self, Error> {
        let fields = world.query::<(Entity, &Field)>().into_iter();
        let placed =
            fields.map(|(entity, field)| (entity, field, WorldTransform::of(world, entity)));
        Self::gather(placed, world.res(), world.names())
    }

    /// Whether nothing would feel anything.
    pub fn is_empty(&self) -> bool {
        self.placed.is_empty()
    }

    /// The sum of their accelerations over the next tick, in pixels per second squared.
    pub fn acceleration(&self, probe: Probe) -> Vec2 {
        self.acceleration_over(probe, self.delta)
    }

    /// Whether the two act alike on every probe, whatever their times.
    pub fn is_steady_since(&self, earlier: &Self) -> bool {
        self.placed == earlier.placed && !self.placed.iter().any(|one| one.field.kind.varies())
    }

    /// The first field that gives this probe an acceleration that is not finite.
    pub fn culprit(&self, probe: Probe) -> Option<Entity> {
        let is_wild = |one: &&Placed| !one.acceleration(probe, self.time, self.delta).is_finite();
        self.placed.iter().find(is_wild).map(|one| one.entity)
    }

    /// [`of`](Self::of) for a system, from its query.
    pub fn gather<'a>(
        fields: impl IntoIterator<Item = (Entity, &'a Field, WorldTransform)>,
        time: &Time,
        names: Names<'_>,
    ) -> Result<Self, Error> {
        let mut placed = Vec::new();
        for (entity, field, place) in fields {
            field.check().map_err(|fault| blame(names, entity, fault))?;
            placed.extend(Placed::new(entity, field, place.affine()));
        }
        Ok(Self { placed, time: time.elapsed(), delta: time.delta() })
    }

    /// [`acceleration`](Self::acceleration) for a step of `delta` seconds, which is more than zero.
    pub fn acceleration_over(&self, probe: Probe, delta: f32) -> Vec2 {
        self.placed.iter().map(|one| one.acceleration(probe, self.time, delta)).sum()
    }
}

impl Placed {
    /// `None` if it is switched off or scaled to nothing.
    fn new(entity: Entity, field: &Field, affine: Affine2) -> Option<Self> {
        let area = affine.matrix2.determinant();
        let right = affine.matrix2.x_axis.try_normalize()?;
        (field.strength != 0.0 && area != 0.0).then(|| Self {
            entity,
            field: field.clone(),
            centre: affine.translation,
            axes: Mat2::from_cols(right, right.perp() * area.signum()),
            unscale: affine.matrix2.inverse(),
        })
    }

    fn acceleration(&self, probe: Probe, time: f32, delta: f32) -> Vec2 {
        let offset = probe.position - self.centre;
        if !(self.field.layers.overlaps(probe.layers) && self.reaches(offset)) {
            return Vec2::ZERO;
        }
        let to_own = self.axes.transpose();
        let own = Probe { position: to_own * offset, velocity: to_own * probe.velocity, ..probe };
        self.axes * self.field.kind.acceleration(own, self.strength_at(offset), time, delta)
    }

    fn reaches(&self, offset: Vec2) -> bool {
        match self.field.extent {
            Extent::Everywhere => true,
            Extent::Circle { radius } => {
                (self.unscale * offset).length_squared() <= radius * radius
            }
            Extent::Rect { size } => (self.unscale * offset).abs().cmple(size / 2.0).all(),
        }
    }

    fn strength_at(&self, offset: Vec2) -> f32 {
        let Field { strength, exponent, core, .. } = self.field;
        let nearness = || core / offset.length().max(core);
        match exponent {
            0.0 => strength,
            1.0 => strength * nearness(),
            2.0 => strength * nearness() * nearness(),
            _ => strength * pow(nearness(), exponent),
        }
    }
}
