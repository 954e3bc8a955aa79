//! Fields: regions of space that accelerate the bodies and particles in them.

mod kind;
mod noise;
mod sum;

use std::sync::Arc;

pub use sum::{Fields, Probe};

use crate::ecs::Component;
use crate::math::{Vec2, vec2};
use crate::state::State;
use crate::transform::Transform;
use crate::validate::{finite, finite_vector, not_negative, positive};
use crate::{Error, Layers, setters};
use kind::{Formula, Kind};

/// Accelerates dynamic bodies, at their centre of mass, and particles. Fields add up.
///
/// A field is centred on its node, and turns and mirrors with it. It reaches everywhere at full
/// strength unless it is given a region or a falloff. The node's scale stretches only the region.
///
/// ```
/// use flipstage::prelude::*;
///
/// let planet = scene![Shape::circle(20.0), Field::radial_gravity(400.0).falloff(2.0, 20.0)];
/// let pond = scene![Transform::xy(0.0, -80.0), Field::drag(3.0).within_rect(200.0, 40.0)];
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Field {
    kind: Kind,
    /// Multiplies the effect. Each constructor says what it measures. Zero switches the field off.
    pub strength: f32,
    /// It acts on what has one of these layers. It starts with all.
    pub layers: Layers,
    extent: Extent,
    exponent: f32,
    core: f32,
}

#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Extent {
    Everywhere,
    Circle { radius: f32 },
    Rect { size: Vec2 },
}

impl Field {
    /// The same acceleration everywhere, in pixels per second squared, times a strength of 1.
    pub fn linear_gravity(x: f32, y: f32) -> Self {
        Self::of(Kind::Linear { acceleration: vec2(x, y) }, 1.0)
    }

    /// Pulls towards the centre, in pixels per second squared. A negative strength pushes away.
    pub fn radial_gravity(strength: f32) -> Self {
        Self::of(Kind::Radial, strength)
    }

    /// Slows things by `strength` times their velocity, so that under a gravity `g` they fall at
    /// `g / strength` at most. It never turns them back.
    pub fn drag(strength: f32) -> Self {
        Self::of(Kind::Drag, strength)
    }

    /// Pushes counter-clockwise around the centre, in pixels per second squared.
    pub fn vortex(strength: f32) -> Self {
        Self::of(Kind::Vortex, strength)
    }

    /// Pulls towards the centre by `strength` times the distance, so that things swing through it
    /// with a period of `TAU / strength.sqrt()`.
    pub fn spring(strength: f32) -> Self {
        Self::of(Kind::Spring, strength)
    }

    /// Brings things to this velocity. The strength is the share of the difference that goes in
    /// one tick, and starts at 1.
    pub fn velocity(x: f32, y: f32) -> Self {
        Self::of(Kind::Velocity { velocity: vec2(x, y) }, 1.0)
    }

    /// Pushes this way and that, by up to `strength` pixels per second squared along each axis.
    /// The push changes smoothly over about `size` pixels, and `rate` times a second.
    pub fn noise(strength: f32, size: f32, rate: f32) -> Self {
        Self::of(Kind::Noise { size, rate }, strength)
    }

    /// [Noise](Self::noise) that is multiplied by the speed of what it acts on.
    pub fn turbulence(strength: f32, size: f32, rate: f32) -> Self {
        Self::of(Kind::Turbulence { size, rate }, strength)
    }

    /// Pushes away from the centre with a force of `strength` times the charge.
    pub fn electric(strength: f32) -> Self {
        Self::of(Kind::Electric, strength)
    }

    /// Turns a velocity clockwise by `strength * charge / mass` radians a second.
    pub fn magnetic(strength: f32) -> Self {
        Self::of(Kind::Magnetic, strength)
    }

    /// The acceleration that a pure function gives, times a strength of 1. It is given a probe and
    /// the game's time in seconds. Positions and directions are the field's own, in and out.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let gusts = Field::custom(|probe, time| vec2(900.0 * math::sin(time) / probe.mass, 0.0));
    /// ```
    pub fn custom(formula: impl Fn(Probe, f32) -> Vec2 + Send + Sync + 'static) -> Self {
        Self::of(Kind::Custom(Formula(Arc::new(formula))), 1.0)
    }

    setters! {
        /// Sets the [`strength`](field@Self::strength).
        fn strength(strength: f32) { strength }
        /// Sets the [`layers`](field@Self::layers).
        fn layers(layers: Layers) { layers }
        /// Confines it to a circle around its node.
        fn within_circle(radius: f32) { extent: Extent::Circle { radius } }
        /// Beyond `radius`, multiplies the strength by `radius / distance` to the power of `exponent`.
        /// An exponent of 2 is the law of real gravity.
        fn falloff(exponent: f32, radius: f32) { exponent, core: radius }
    }

    /// Confines it to a rectangle around its node.
    #[must_use]
    pub fn within_rect(self, width: f32, height: f32) -> Self {
        Self { extent: Extent::Rect { size: vec2(width, height) }, ..self }
    }

    fn of(kind: Kind, strength: f32) -> Self {
        let extent = Extent::Everywhere;
        Self { kind, strength, layers: Layers::ALL, extent, exponent: 0.0, core: 1.0 }
    }

    fn check(&self) -> Result<(), Error> {
        finite("its field's strength", self.strength)?;
        not_negative("its field's falloff exponent", self.exponent)?;
        positive("its field's falloff radius", self.core)?;
        match self.extent {
            Extent::Everywhere => {}
            Extent::Circle { radius } => positive("its field's radius", radius)?,
            Extent::Rect { size } => {
                positive("its field's width", size.x)?;
                positive("its field's height", size.y)?;
            }
        }
        match self.kind {
            Kind::Linear { acceleration } => finite_vector("its field's gravity", acceleration),
            Kind::Velocity { velocity } => finite_vector("its field's velocity", velocity),
            Kind::Noise { size, rate } | Kind::Turbulence { size, rate } => {
                positive("its field's noise size", size)?;
                not_negative("its field's noise rate", rate)
            }
            _ => Ok(()),
        }
    }
}
