//! A deterministic 2D game engine whose games are tested like any other code.
//!
//! A [`Game`] is declared with [`scene!`], [`system!`] and `#[derive(Component)]`. It runs in a
//! window or headless, with the same state and the same pixels, and needs no GPU.
//!
//! | Feature | Gives | Default |
//! |---|---|---|
//! | `blocks` | The block language, and its export to Minecraft | On |
//! | `physics` | Bodies, colliders and contacts | On |
//! | `sound` | Sounds from WAV and Ogg files | On |
//! | `tiled` | Maps made in Tiled | On |
//! | `window` | A window on the desktop, or in a web page | On |
//! | `audio` | Sound on a desktop's device | On |
//! | `gamepad` | Real gamepads on a desktop | On |
//! | `wayland` | A native window on Wayland, in place of one through XWayland | On |
//! | `fluent` | Translations | Off |
//! | `net` | Online play | Off |
//! | `aseprite`, `flac`, `gif`, `jpeg`, `ldtk`, `mp3`, `svg` | Those kinds of file. `formats` turns on all | Off |

#![forbid(unsafe_code)]

mod bodies;
mod embed;
mod game;
#[cfg(feature = "net")]
pub mod net;
mod plugins;
pub mod prelude;

#[cfg(feature = "blocks")]
#[doc(inline)]
pub use flipstage_blocks as blocks;
#[doc(inline)]
pub use flipstage_core::{
    Declare, Error, ErrorKind, Layers, Quit, Stage, Target, asset, chance, draw, ecs, field, files,
    input, math, noise, pointer, replay, save, scene, state, system, target, tick, time, transform,
    validate, warn, window,
};
#[cfg(feature = "fluent")]
#[doc(inline)]
pub use flipstage_language as language;
#[doc(inline)]
pub use flipstage_motion::{action, animation, constraint, impact, particles, transition, wire};
#[cfg(feature = "physics")]
#[doc(inline)]
pub use flipstage_physics as physics;
pub use game::Game;
#[doc(inline)]
pub use {
    flipstage_light as light, flipstage_sound as sound, flipstage_tiles as tiles,
    flipstage_ui as menu,
};

/// Running a game as a program: its flags, its window or headless loop, and the files that it writes.
pub mod run {
    pub use flipstage_player::{Arguments, CommandLine, Options};
}

/// What the macros expand to, and what the test harness needs. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use flipstage_core::__private::*;
    pub use flipstage_macros::asset;
    #[cfg(feature = "net")]
    pub use flipstage_macros::build;

    pub use crate::bodies::{Stray, strays, watch_contacts};
    pub use crate::game::{declare, demo};
}
