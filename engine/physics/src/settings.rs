//! The resources that govern every body.

use flipstage_core::Error;
use flipstage_core::ecs::Component;
use flipstage_core::math::Vec2;
use flipstage_core::validate::require;

/// The resource that pulls on every dynamic body, in pixels per second squared.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Gravity(pub Vec2);

/// The resource that says how fast and how finely physics runs.
///
/// ```
/// use flipstage::prelude::*;
///
/// let slow_motion = Game::new("replay", 64, 64).resource(PhysicsSettings::default().speed(0.25));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsSettings {
    /// How many seconds pass for bodies in a second of the game, from 0 to 64. It starts at 1.
    pub speed: f32,
    /// Into how many parts the solver divides a tick, from 1 to 64. It starts at 4. More cost time,
    /// and make tall stacks and heavily loaded chains stiffer.
    pub substeps: u32,
}

impl PhysicsSettings {
    /// Sets the [`speed`](field@Self::speed).
    #[must_use]
    pub const fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Sets the [`substeps`](field@Self::substeps).
    #[must_use]
    pub const fn substeps(self, substeps: u32) -> Self {
        Self { substeps, ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let Self { speed, substeps } = *self;
        require((0.0..=64.0).contains(&speed), "the speed of physics", speed, "from 0 to 64")?;
        require((1..=64).contains(&substeps), "the number of substeps", substeps, "from 1 to 64")
    }
}

impl Default for PhysicsSettings {
    fn default() -> Self {
        Self { speed: 1.0, substeps: 4 }
    }
}
