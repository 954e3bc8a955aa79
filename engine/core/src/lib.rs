//! The core of Flipstage: the order of a tick, time, input, transforms, assets, drawing, saves and
//! replays. Every built-in plugin is written against this crate's public API.
//!
//! Games and outside plugins use it through `flipstage`, which has these modules under the same names.

#![forbid(unsafe_code)]

// The derives look for the engine under this name.
extern crate self as flipstage;

pub mod asset;
mod built_in;
pub mod chance;
mod console;
mod declare;
pub mod draw;
pub mod field;
pub mod files;
mod heard;
pub mod host;
pub mod input;
mod label;
pub mod math;
pub mod noise;
pub mod pointer;
mod quit;
pub mod replay;
pub mod save;
mod stage;
pub mod target;
pub mod tick;
pub mod time;
pub mod transform;
pub mod validate;
mod view;
pub mod window;

pub use built_in::is_built_in;
pub use console::warn;
pub use declare::Declare;
pub use flipstage_ecs::{Error, ErrorKind, Layers, scene, setters, system};
pub use quit::Quit;
pub use stage::Stage;
pub use target::Target;
#[doc(hidden)]
pub use view::view_name;
#[doc(inline)]
pub use {flipstage_ecs as ecs, flipstage_state as state};

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use flipstage_ecs::__private::*;

    pub use crate::asset::Embedded;
}
