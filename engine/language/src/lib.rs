//! Translations, through Fluent.

#![forbid(unsafe_code)]

use flipstage_core::ecs::World;

/// Adds translations to a game. It is one of the default plugins.
pub fn plugin(_: &mut World) {}
