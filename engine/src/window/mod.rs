//! The desktop window: the same frames as a headless run, scaled to fit, at the game's tick rate.
//!
//! Only `desktop`, `app`, `surface` and `keys` know winit, and only `gamepads` knows gilrs. The
//! rest reads no clock or device.

mod app;
mod desktop;
mod driver;
mod frame_times;
#[cfg(feature = "gamepad")]
mod gamepads;
mod history;
mod keys;
mod overlay;
mod pacer;
mod pads;
mod queue;
mod reloader;
mod scale;
mod surface;
#[cfg(test)]
mod tests;
mod viewport;

pub(crate) use desktop::Desktop;
