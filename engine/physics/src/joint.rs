//! The component that ties two bodies together.

use std::ops::RangeInclusive;

use flipstage_core::ecs::{Component, Entity, Event};
use flipstage_core::math::{TAU, Vec2, vec2};
use flipstage_core::state::State;
use flipstage_core::transform::Transform;
use flipstage_core::validate::{finite, finite_vector, not_negative, positive, require};
use flipstage_core::{Error, Target, setters};

/// Ties the body that its node is part of to that of a [`Target`]. For a body with several joints,
/// put the others on children. A node that is part of no body is an immovable anchor, which carries
/// the joint along when it is moved.
///
/// A joint takes the two as they stand when it is first stepped: that is its rest angle, and its
/// rest length unless one is given. It is made anew if its target or anchors change. It is removed
/// from its node when it breaks, or when the target is despawned.
///
/// ```
/// use flipstage::prelude::*;
///
/// let chain = scene![
///     Transform::xy(0.0, 100.0),
///     for link in 0..10 {
///         let place = Transform::xy(6.0 + 12.0 * link as f32, 0.0);
///         let joint = Joint::pin(Target::Previous).anchor(-6.0, 0.0);
///         [place, Body::dynamic(), Collider::capsule(12.0, 3.0), joint];
///     },
/// ];
/// let windmill = scene![Body::dynamic(), Joint::pin(Target::Parent).motor(2.0, 50_000.0)];
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Reaction)]
#[non_exhaustive]
pub struct Joint {
    pub(super) kind: Kind,
    /// The other end.
    pub target: Target,
    /// Where it holds this end, in its node's space. It starts at the origin.
    pub anchor: Vec2,
    /// Where it holds the other end, in the target's space. Without one, a spring or a rope holds
    /// the target's origin, and the others hold the point that lies under [`anchor`](field@Self::anchor).
    pub target_anchor: Option<Vec2>,
    /// A spring's length at rest, or a rope's at most.
    pub length: Option<f32>,
    /// How far a pin may turn from rest in radians, or a sliding joint or wheel travel in pixels.
    pub limits: Option<RangeInclusive<f32>>,
    /// What turns a pin or a wheel, or drives a sliding joint.
    pub motor: Option<Motor>,
    /// The torque that a pin or a wheel resists with, or the force that a sliding joint does, while
    /// it has no motor.
    pub friction: f32,
    /// It breaks in a tick in which its [`Reaction`]'s force is greater.
    pub breaking_force: f32,
    /// It breaks in a tick in which its [`Reaction`]'s torque is greater.
    pub breaking_torque: f32,
    /// Whether the two bodies collide. At first only those of a spring or a rope do.
    pub collides: bool,
}

#[derive(State, Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Pin,
    Fixed,
    Sliding { axis: Vec2 },
    Wheel { axis: Vec2, spring: Spring },
    Spring(Spring),
    Rope,
}

#[derive(State, Clone, Copy, Debug, PartialEq)]
pub(super) struct Spring {
    pub frequency: f32,
    pub damping: f32,
}

/// Drives a [`Joint`]'s own end, relative to the other.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    /// In counter-clockwise radians a second, or pixels a second along a sliding joint's axis.
    pub speed: f32,
    /// The most torque or force that it uses. It may be infinite.
    pub strength: f32,
}

/// What a [`Joint`] did to its own end, on average, in the last tick in which that was awake.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reaction {
    /// Along the world's axes.
    pub force: Vec2,
    /// About the anchor.
    pub torque: f32,
}

/// A [`Joint`] broke. Its node gets the event just before it loses the component.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointBreak {
    /// The node at the other end, unless that was the world.
    pub target: Option<Entity>,
    /// What it could not bear.
    pub reaction: Reaction,
}

impl Joint {
    /// A hinge: the two turn freely about one point.
    pub fn pin(target: impl Into<Target>) -> Self {
        Self::of(Kind::Pin, target.into())
    }

    /// A weld: the two move as one.
    pub fn fixed(target: impl Into<Target>) -> Self {
        Self::of(Kind::Fixed, target.into())
    }

    /// A rail: this end moves along an axis, given in its node's space, and does not turn.
    pub fn sliding(target: impl Into<Target>, axis: impl Into<Vec2>) -> Self {
        Self::of(Kind::Sliding { axis: axis.into() }, target.into())
    }

    /// Suspension: this end turns freely, and is sprung along what is its y axis at first. The
    /// numbers are those of a [spring](Self::spring).
    pub fn wheel(target: impl Into<Target>, frequency: f32, damping: f32) -> Self {
        Self::of(
            Kind::Wheel { axis: Vec2::Y, spring: Spring { frequency, damping } },
            target.into(),
        )
    }

    /// Pulls and pushes the two towards a [`length`](field@Self::length). Whatever their masses,
    /// they swing `frequency` times a second. A `damping` of 1 just stops them from overshooting.
    pub fn spring(target: impl Into<Target>, frequency: f32, damping: f32) -> Self {
        Self::of(Kind::Spring(Spring { frequency, damping }), target.into())
    }

    /// Keeps the two from getting further apart than a [`length`](field@Self::length).
    pub fn rope(target: impl Into<Target>) -> Self {
        Self::of(Kind::Rope, target.into())
    }

    setters! {
        /// Sets the [`anchor`](field@Self::anchor).
        fn anchor(x: f32, y: f32) { anchor: vec2(x, y) }
        /// Sets the [`target_anchor`](field@Self::target_anchor).
        fn target_anchor(x: f32, y: f32) { target_anchor: Some(vec2(x, y)) }
        /// Sets the [`length`](field@Self::length).
        fn length(length: f32) { length: Some(length) }
        /// Sets the [`limits`](field@Self::limits).
        fn limits(limits: RangeInclusive<f32>) { limits: Some(limits) }
        /// Sets the [`motor`](field@Self::motor).
        fn motor(speed: f32, strength: f32) { motor: Some(Motor { speed, strength }) }
        /// Sets the [`friction`](field@Self::friction).
        fn friction(friction: f32) { friction }
        /// Sets the [`breaking_force`](field@Self::breaking_force).
        fn breaking_force(breaking_force: f32) { breaking_force }
        /// Sets the [`breaking_torque`](field@Self::breaking_torque).
        fn breaking_torque(breaking_torque: f32) { breaking_torque }
        /// Sets [`collides`](field@Self::collides).
        fn collides(collides: bool) { collides }
    }

    fn of(kind: Kind, target: Target) -> Self {
        Self {
            kind,
            target,
            anchor: Vec2::ZERO,
            target_anchor: None,
            length: None,
            limits: None,
            motor: None,
            friction: 0.0,
            breaking_force: f32::INFINITY,
            breaking_torque: f32::INFINITY,
            collides: kind.has_length(),
        }
    }

    pub(super) fn can_break(&self) -> bool {
        self.breaking_force.is_finite() || self.breaking_torque.is_finite()
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let far_points = self.target_anchor.into_iter().chain(self.target.point());
        far_points
            .chain([self.anchor])
            .try_for_each(|at| finite_vector("its joint's anchor", at))?;
        not_negative("its joint's length", self.length.unwrap_or(0.0))?;
        not_negative("its joint's friction", self.friction)?;
        let Motor { speed, strength } = self.motor.unwrap_or(Motor { speed: 0.0, strength: 0.0 });
        finite("its motor's speed", speed)?;
        require(strength >= 0.0, "its motor's strength", strength, "zero or more")?;
        for limit in [self.breaking_force, self.breaking_torque] {
            require(limit >= 0.0, "what its joint breaks at", limit, "zero or more")?;
        }
        self.kind.check()?;
        self.check_options()
    }

    fn check_options(&self) -> Result<(), Error> {
        if self.length.is_some() && !self.kind.has_length() {
            return Err(Error::invalid(
                "its joint has a length, which only a spring or a rope can",
            ));
        }
        let is_driven = self.limits.is_some() || self.motor.is_some() || self.friction > 0.0;
        if is_driven && (self.kind.has_length() || self.kind == Kind::Fixed) {
            return Err(Error::invalid(
                "its joint has limits, a motor or friction, \
                which only a pin, a sliding joint or a wheel can",
            ));
        }
        let Some(limits) = &self.limits else { return Ok(()) };
        let (width, range) = (limits.end() - limits.start(), format_args!("{limits:?}"));
        let what = "the range of its joint's limits";
        require(width >= 0.0 && width.is_finite(), what, range, "finite, and from low to high")?;
        require(self.kind != Kind::Pin || width < TAU, what, range, "less than a whole turn")
    }
}

impl Kind {
    pub fn has_length(self) -> bool {
        matches!(self, Self::Spring(_) | Self::Rope)
    }

    pub fn axis(self) -> Option<Vec2> {
        match self {
            Self::Sliding { axis } | Self::Wheel { axis, .. } => Some(axis),
            _ => None,
        }
    }

    fn check(self) -> Result<(), Error> {
        if let Some(axis) = self.axis() {
            require(
                axis.try_normalize().is_some(),
                "its joint's axis",
                axis,
                "finite and not zero",
            )?;
        }
        if let Self::Spring(spring) | Self::Wheel { spring, .. } = self {
            positive("its spring's frequency", spring.frequency)?;
            not_negative("its spring's damping", spring.damping)?;
        }
        Ok(())
    }
}
