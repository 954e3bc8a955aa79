//! The components that make a node move.

use flipstage_core::ecs::Component;
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::state::State;
use flipstage_core::transform::Transform;
use flipstage_core::validate::{finite, finite_vector, not_negative};
use flipstage_core::{Error, Layers, setters};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Forces, Mass};

/// Makes a node a rigid body. Its shape is that of the [`Collider`](super::Collider)s on it and on
/// its descendants, down to the next body.
///
/// Writing its [`Transform`], or moving an ancestor, puts a dynamic body in the new place. Any other
/// is carried there within the tick and pushes what is in its way, unless the move is longer than
/// [`LONGEST_CARRY`](Self::LONGEST_CARRY).
///
/// A body obeys the [`Speed`](flipstage_core::time::Speed) and [`Paused`](flipstage_core::time::Paused) of its node
/// and ancestors. At half speed it follows the same path in twice the time. While paused it stands
/// like a fixed body, and keeps its [`Velocity`] for later.
///
/// ```
/// use flipstage::prelude::*;
///
/// let ball = (Name::new("ball"), Body::dynamic(), Collider::circle(8.0));
/// let mut stage = Game::new("drop", 64, 64).gravity(0.0, -600.0).spawn(ball).start(0)?;
/// stage.tick(&[])?;
/// let world = stage.world();
/// let velocity = world.get::<Velocity>(world.named("ball").unwrap()).unwrap();
/// assert!((velocity.y + 10.0).abs() < 0.001);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Velocity, Forces, Mass)]
#[non_exhaustive]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// How much of the world's gravity it feels.
    pub gravity_scale: f32,
    /// Whether collisions, joints and torques are kept from turning it.
    pub is_rotation_locked: bool,
    /// Whether its origin is held in place on its parent, or in the world if it has none.
    pub is_pinned: bool,
    /// How fast it slows down by itself: after `t` seconds, `exp(-damping * t)` of its speed is left.
    pub damping: f32,
    /// The same for its spin.
    pub spin_damping: f32,
    /// Whether it may stop being simulated while it is at rest. Whatever disturbs it wakes it.
    pub can_sleep: bool,
    /// Whether it is asleep when it first appears, even in the air.
    pub starts_asleep: bool,
    /// Whether its whole path within a tick is checked against moving colliders, so that it can
    /// pass through none however fast. Against those that stand still, a dynamic body's always is.
    pub is_continuous: bool,
    /// What electric and magnetic fields act on.
    pub charge: f32,
    /// It feels the [`Field`](flipstage_core::field::Field)s that have one of these layers.
    pub field_layers: Layers,
}

/// What moves a [`Body`].
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// Gravity, collisions and its [`Velocity`].
    Dynamic,
    /// Only its [`Velocity`]. It pushes dynamic bodies, and nothing stops it.
    Kinematic,
    /// Nothing, not even its [`Velocity`].
    Fixed,
}

impl Body {
    /// A body that is not dynamic and is moved by more than this many pixels in one tick jumps
    /// there, so that putting a platform back at its start does not fling its riders.
    pub const LONGEST_CARRY: f32 = 100.0;

    /// See [`BodyKind::Dynamic`].
    pub const fn dynamic() -> Self {
        Self {
            kind: BodyKind::Dynamic,
            gravity_scale: 1.0,
            is_rotation_locked: false,
            is_pinned: false,
            damping: 0.0,
            spin_damping: 0.0,
            can_sleep: true,
            starts_asleep: false,
            is_continuous: true,
            charge: 0.0,
            field_layers: Layers::ALL,
        }
    }

    /// See [`BodyKind::Kinematic`].
    pub const fn kinematic() -> Self {
        Self { kind: BodyKind::Kinematic, ..Self::dynamic() }
    }

    /// See [`BodyKind::Fixed`].
    pub const fn fixed() -> Self {
        Self { kind: BodyKind::Fixed, ..Self::dynamic() }
    }

    setters! {
        /// Sets the [`gravity_scale`](field@Self::gravity_scale).
        const fn gravity_scale(gravity_scale: f32) { gravity_scale }
        /// Keeps collisions from turning it.
        const fn lock_rotation() { is_rotation_locked: true }
        /// Holds its origin in place, and leaves it free to turn.
        const fn pinned() { is_pinned: true }
        /// Sets the [`damping`](field@Self::damping).
        const fn damping(damping: f32) { damping }
        /// Sets the [`spin_damping`](field@Self::spin_damping).
        const fn spin_damping(spin_damping: f32) { spin_damping }
        /// Keeps it awake.
        const fn never_asleep() { can_sleep: false }
        /// Makes it wait, even in the air, until something disturbs it.
        const fn asleep() { starts_asleep: true }
        /// Saves the time that [`is_continuous`](Self::is_continuous) costs a fast body.
        const fn discrete() { is_continuous: false }
        /// Sets the [`charge`](field@Self::charge).
        const fn charge(charge: f32) { charge }
        /// Sets the [`field_layers`](field@Self::field_layers).
        const fn field_layers(field_layers: Layers) { field_layers }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        finite("its body's gravity scale", self.gravity_scale)?;
        not_negative("its body's damping", self.damping)?;
        not_negative("its body's spin damping", self.spin_damping)?;
        finite("its body's charge", self.charge)
    }
}

/// How fast a [`Body`] moves, along the world's axes. For a dynamic body it is that of its centre
/// of mass, and physics updates it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Velocity {
    /// Pixels a second, to the right.
    #[serde(deserialize_with = "speed")]
    pub x: f32,
    /// Pixels a second, upwards.
    #[serde(deserialize_with = "speed")]
    pub y: f32,
    /// Radians a second, counter-clockwise.
    #[serde(deserialize_with = "speed")]
    pub spin: f32,
}

/// So a damaged save is refused, and does not stop the game once it is loaded.
fn speed<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    let speed = f32::deserialize(from)?;
    finite("a velocity", speed).map(|()| speed).map_err(D::Error::custom)
}

impl Velocity {
    /// At rest.
    pub const ZERO: Self = Self::xy(0.0, 0.0);

    /// Moving without turning.
    pub const fn xy(x: f32, y: f32) -> Self {
        Self { x, y, spin: 0.0 }
    }

    /// With this spin.
    #[must_use]
    pub const fn spin(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// `x` and `y` as a vector.
    pub const fn linear(&self) -> Vec2 {
        vec2(self.x, self.y)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        finite_vector("its velocity", self.linear())?;
        finite("its spin", self.spin)
    }
}

impl From<Vec2> for Velocity {
    fn from(linear: Vec2) -> Self {
        Self::xy(linear.x, linear.y)
    }
}
