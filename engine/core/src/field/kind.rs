//! The law of each kind of field.

use std::fmt;
use std::sync::Arc;

use super::Probe;
use super::noise::noise;
use crate::math::Vec2;
use crate::state::State;

#[derive(State, Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Linear { acceleration: Vec2 },
    Radial,
    Drag,
    Vortex,
    Spring,
    Velocity { velocity: Vec2 },
    Noise { size: f32, rate: f32 },
    Turbulence { size: f32, rate: f32 },
    Electric,
    Magnetic,
    Custom(Formula),
}

impl Kind {
    /// The probe and the answer are in the field's own axes. The answer holds for `delta` seconds,
    /// so the laws that depend on velocity give their mean over that time and cannot overshoot.
    pub fn acceleration(&self, probe: Probe, strength: f32, time: f32, delta: f32) -> Vec2 {
        let Probe { position, velocity, mass, charge, .. } = probe;
        match self {
            Self::Linear { acceleration } => *acceleration * strength,
            Self::Radial => position.normalize_or_zero() * -strength,
            Self::Drag => velocity * -strength.min(delta.recip()),
            Self::Vortex => position.normalize_or_zero().perp() * strength,
            Self::Spring => position * -strength,
            Self::Velocity { velocity: goal } => (*goal - velocity) * (strength.min(1.0) / delta),
            Self::Noise { size, rate } => noise(position / *size, time * rate) * strength,
            Self::Turbulence { size, rate } => {
                noise(position / *size, time * rate) * (strength * velocity.length())
            }
            Self::Electric | Self::Magnetic if charge == 0.0 => Vec2::ZERO,
            Self::Electric => position.normalize_or_zero() * (strength * charge / mass),
            Self::Magnetic => {
                let turn = Vec2::from_angle(-strength * charge / mass * delta);
                (turn.rotate(velocity) - velocity) / delta
            }
            Self::Custom(formula) => formula.0(probe, time) * strength,
        }
    }

    /// Whether it may act differently on the same probe later.
    pub fn varies(&self) -> bool {
        match self {
            Self::Noise { rate, .. } | Self::Turbulence { rate, .. } => *rate != 0.0,
            Self::Custom(_) => true,
            _ => false,
        }
    }
}

#[derive(State, Clone)]
pub(super) struct Formula(#[state(skip)] pub Arc<dyn Fn(Probe, f32) -> Vec2 + Send + Sync>);

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("..")
    }
}
