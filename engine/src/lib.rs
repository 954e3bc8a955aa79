//! A deterministic 2D game engine whose games are tested like any other code.
//!
//! A [`Game`] is declared with [`scene!`], [`system!`] and `#[derive(Component)]`. It runs in a
//! window or headless, with the same state and the same pixels, and needs no GPU.
//!
//! | Feature | Gives | Default |
//! |---|---|---|
//! | `physics` | Bodies, colliders and contacts | On |
//! | `sound` | Sounds from WAV and Ogg files | On |
//! | `tiled` | Maps made in Tiled | On |
//! | `window` | A window on the desktop, or in a web page | On |
//! | `audio` | Sound on a desktop's device | Off |
//! | `gamepad` | Real gamepads on a desktop | Off |
//! | `wayland` | A native window on Wayland, in place of one through XWayland | Off |

#![forbid(unsafe_code)]

// The derives look for the engine under this name.
extern crate self as flipstage;

pub mod action;
pub mod animation;
pub mod asset;
pub mod blocks;
pub mod chance;
mod console;
pub mod constraint;
pub mod draw;
pub mod field;
mod game;
pub mod input;
mod layers;
pub mod light;
pub mod math;
pub mod menu;
pub mod particles;
#[cfg(feature = "physics")]
pub mod physics;
pub mod prelude;
mod quit;
pub mod replay;
pub mod run;
pub mod save;
pub mod sound;
mod target;
pub mod tiles;
pub mod time;
pub mod transform;
pub mod transition;
mod validate;
mod view;
#[cfg(web)]
mod web;
#[cfg(feature = "window")]
mod window;
pub mod wire;

pub use flipstage_ecs::{Error, ErrorKind, scene, system};
pub use game::{Game, Stage};
pub use layers::Layers;
pub use quit::Quit;
pub use target::Target;
#[doc(inline)]
pub use {flipstage_ecs as ecs, flipstage_state as state};

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use flipstage_ecs::__private::*;
    pub use flipstage_macros::{asset, wire};

    pub use crate::asset::private::Embedded;
    pub use crate::wire::Wire;
}
