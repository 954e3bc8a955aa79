//! Translations, through [Fluent](https://projectfluent.org). `docs/languages.md` is the manual.
//!
//! A player's game goes on through any mistake in them, and a test or a headless run fails.

#![forbid(unsafe_code)]

// The derives look for the engine under this name.
extern crate flipstage_core as flipstage;

mod argument;
mod catalog;
mod fault;
mod file;
mod translations;
mod writer;

pub use argument::Argument;
pub use file::FluentFile;
use flipstage_core::Declare;
use flipstage_core::asset::Reload;
use flipstage_core::ecs::World;
pub use translations::Translations;

/// Adds translations to a game. It is one of the default plugins.
pub fn plugin(world: &mut World) {
    world.keep::<Translations>().add_check(fault::check).add_systems(Reload, translations::reload);
}
