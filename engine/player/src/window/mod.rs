//! The window: the same frames as a headless run, scaled to fit, at the game's tick rate.
//!
//! Only `desktop` knows winit and real gamepads, only `browser` knows the page, and only `clock` asks for
//! the time. The two windows share the rest.

#[cfg(web)]
mod browser;
mod clock;
#[cfg(desktop)]
mod desktop;
mod driver;
mod frame_times;
mod history;
mod overlay;
mod pacer;
mod pads;
mod queue;
mod reloader;
mod runner;
mod shell;
#[cfg(test)]
mod tests;
#[cfg(tools)]
mod tools;
mod tween;
mod viewport;

#[cfg(web)]
pub(crate) use browser::show_in_page;
#[cfg(desktop)]
pub(crate) use desktop::{Desktop, remote};
#[cfg(tools)]
pub(crate) use tools::{Errand, Link};
