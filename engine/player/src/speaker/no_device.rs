//! The sound device, as a build without the `audio` feature sees it.

use flipstage_sound::output::Order;

use super::say_silent;

pub(super) struct Device;

impl Device {
    pub fn open() -> Self {
        say_silent(
            "the engine's `audio` feature is off: add it to those of `flipstage` in Cargo.toml",
        );
        Self
    }

    pub fn send(&mut self, _: Order) {}
}
