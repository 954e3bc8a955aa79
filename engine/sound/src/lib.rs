//! Sound: effects, loops and music. `docs/sound.md` is the manual.
//!
//! The world holds only what the game asks for: a [`Cue`] for each effect, and [`SoundLoop`],
//! [`Music`], [`LowPass`] and [`Volumes`]. After each tick a listener outside the world turns that into
//! orders for a mixer, which feeds the window's device or a [`Soundtrack`]. So nothing that is heard
//! can change the game.
//!
//! ```
//! use flipstage::prelude::*;
//! use flipstage::sound::Soundtrack;
//!
//! let wave = (0..4_800).map(|index| 0.5 * math::sin(TAU * 440.0 * index as f32 / 48_000.0));
//! let beep = Sound::mono("beep", 48_000, wave)?;
//!
//! let (mut stage, mut heard) = (Game::new("beep", 8, 8).start(0)?, Soundtrack::new());
//! stage.world_mut().play_sound(beep.pan(-1.0));
//! stage.tick(&[])?;
//! heard.listen(stage.world());
//! assert!(heard.mix().any(|[left, right]| left > 0.4 && right == 0.0));
//! # Ok::<(), flipstage::Error>(())
//! ```

#![forbid(unsafe_code)]

// The derives look for the engine under this name.
extern crate flipstage_core as flipstage;

mod checks;
mod clip;
mod cue;
#[cfg(feature = "files")]
mod decode;
mod desk;
mod ear;
mod echoes;
mod filter;
mod heard;
mod listener;
mod loops;
mod low_pass;
mod mixer;
mod order;
pub mod output;
mod ramp;
mod reload;
mod roster;
mod seek;
mod shots;
mod soundtrack;
mod source;
#[cfg(test)]
mod tests;
mod voice;
mod volumes;

pub use clip::Sound;
pub use cue::{Cue, PlaySounds, SceneSounds};
pub use ear::Ear;
pub use loops::{Music, SoundLoop};
pub use low_pass::LowPass;
pub use soundtrack::{Played, Soundtrack};
pub use volumes::Volumes;

use flipstage_core::Declare;
use flipstage_core::asset::Reload;
use flipstage_core::ecs::World;

/// Adds sound to a game. It is one of the default plugins.
///
/// It adds nothing to a tick: the first loop, music or volumes bring their own checks.
pub fn plugin(world: &mut World) {
    world.keep::<Volumes>().keep_messages::<Cue>().observe(checks::admit_cue);
    world.keep_messages::<seek::Seek>().observe(seek::admit);
    world.add_systems(Reload, reload::swap_sounds).set_sound_hash(heard::of_tick);
}
