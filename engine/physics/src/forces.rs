//! Pushing bodies, and how much they resist.

use flipstage_core::Error;
use flipstage_core::ecs::{Component, Entity, World};
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::validate::{finite, finite_vector, require};

/// What pushes a dynamic [`Body`](super::Body) in this tick, along the world's axes. Add to it:
/// physics uses it up and sets it back to zero. Other bodies, and paused ones, ignore it.
///
/// A force is a mass times pixels per second squared. An impulse is a mass times pixels a second.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn thrust(forces: &mut Forces, transform: &Transform, mass: &Mass) {
///         forces.force += transform.forward() * 300.0 * mass.get();
///     }
/// );
///
/// let shell = scene![Body::dynamic(), Mass::new(2.0), Forces::impulse(400.0, 0.0)];
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Forces {
    /// Acts on the centre of mass throughout the tick.
    pub force: Vec2,
    /// Turns the body counter-clockwise throughout the tick.
    pub torque: f32,
    /// Acts on the centre of mass at once.
    pub impulse: Vec2,
    /// Turns the body counter-clockwise at once.
    pub angular_impulse: f32,
    /// The parts that act on the node's origin instead, since only physics knows the centre of mass.
    force_at_origin: Vec2,
    impulse_at_origin: Vec2,
}

impl Forces {
    /// Only this impulse.
    pub fn impulse(x: f32, y: f32) -> Self {
        Self { impulse: vec2(x, y), ..Self::default() }
    }

    /// Adds a force that acts at `offset` from the node's origin, and so may turn the body too.
    pub fn add_force_at(&mut self, force: Vec2, offset: Vec2) {
        self.force += force;
        self.force_at_origin += force;
        self.torque += offset.perp_dot(force);
    }

    /// Adds an impulse that acts at `offset` from the node's origin, and so may turn the body too.
    pub fn add_impulse_at(&mut self, impulse: Vec2, offset: Vec2) {
        self.impulse += impulse;
        self.impulse_at_origin += impulse;
        self.angular_impulse += offset.perp_dot(impulse);
    }

    pub(super) fn only_impulses(self) -> Self {
        Self { force: Vec2::ZERO, torque: 0.0, force_at_origin: Vec2::ZERO, ..self }
    }

    /// The torque and the angular impulse about a centre of mass at this offset from the origin.
    pub(super) fn moments(&self, centre: Vec2) -> (f32, f32) {
        (
            self.torque - centre.perp_dot(self.force_at_origin),
            self.angular_impulse - centre.perp_dot(self.impulse_at_origin),
        )
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        finite_vector("the force on it", self.force)?;
        finite("the torque on it", self.torque)?;
        finite_vector("the impulse on it", self.impulse)?;
        finite("the angular impulse on it", self.angular_impulse)
    }
}

/// A [`Body`](super::Body)'s mass. Until one is set, it follows from the solid colliders' areas and
/// densities: a square 32 pixels wide, of density 1, has a mass of 1. So has a body without any.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Mass {
    pub(super) value: f32,
    pub(super) is_set: bool,
}

impl Mass {
    /// The mass that follows from the colliders.
    pub const AUTOMATIC: Self = Self { value: 1.0, is_set: false };

    /// This mass, spread as the colliders' densities say. It must be from 1e-9 to 1e12.
    pub const fn new(mass: f32) -> Self {
        Self { value: mass, is_set: true }
    }

    /// The mass. An automatic one is as physics last worked it out, and 1 before that.
    pub const fn get(&self) -> f32 {
        self.value
    }

    /// Sets the mass. The velocity stays as it is.
    pub const fn set(&mut self, mass: f32) {
        *self = Self::new(mass);
    }

    /// The mass of the entity's body at this moment, even if it was spawned or changed in this tick.
    pub fn of(world: &World, entity: Entity) -> Option<f32> {
        let mass = world.get::<Self>(entity)?;
        Some(if mass.is_set { mass.value } else { super::solver::weigh_subtree(world, entity) })
    }

    /// Beyond this range the solver's reciprocals turn to zero, and a body would hang in the air.
    pub(super) fn check(what: &str, value: f32) -> Result<(), Error> {
        require((1e-9..=1e12).contains(&value), what, value, "from 1e-9 to 1e12")
    }
}

impl Default for Mass {
    fn default() -> Self {
        Self::AUTOMATIC
    }
}
