//! What makes a blow felt: a shake of the camera, a moment's stop and a flash.
//!
//! Each is an event, so it is one line wherever events are triggered: with `Commands`, a `World`, a
//! `Scene`, or [`Action::trigger`](crate::action::Action::trigger).
//!
//! ```
//! use flipstage::impact::{Flash, HitStop, Shake};
//! use flipstage::prelude::*;
//!
//! fn hurt(on: On<ContactStart>, mut commands: Commands) {
//!     commands.trigger(Shake::new(4.0, 0.3));
//!     commands.trigger(HitStop::new(0.08));
//!     commands.trigger_at(on.entity(), Flash::new(Color::WHITE, 0.15));
//! }
//! ```

mod flash;
mod hit_stop;
mod shake;

pub use flash::{Flash, ScreenFlash};
pub use hit_stop::{HitStop, IgnoresHitStop};
pub use shake::Shake;

use flipstage_core::ecs::{Component, World};
use flipstage_core::time::Time;

/// The resource with which a player turns impacts down. It stays as it is when the game goes back
/// to a snapshot, and changes only what is drawn.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImpactSettings {
    /// Multiplies each [`Shake`]. It starts at 1.
    pub shake: f32,
    /// Multiplies the opacity of each [`ScreenFlash`]. It starts at 1.
    pub screen_flash: f32,
}

impl Default for ImpactSettings {
    fn default() -> Self {
        Self { shake: 1.0, screen_flash: 1.0 }
    }
}

pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(ImpactSettings::default()).keep::<ImpactSettings>();
    world.add_plugin(shake::plugin).add_plugin(hit_stop::plugin).add_plugin(flash::plugin);
}

/// What is left of something that fades over `seconds`, from 1 to 0, after so many ticks.
fn share_left(time: &Time, ticks: f64, seconds: f32) -> f32 {
    let left = 1.0 - ticks / f64::from(time.rate()) / f64::from(seconds);
    // A duration such as 0.1 is a little longer as a float, which must not cost a further tick.
    if left > 1e-6 { left as f32 } else { 0.0 }
}
