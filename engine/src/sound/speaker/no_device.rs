//! The sound device, as a build without the `audio` feature sees it.

use super::say_silent;
use crate::sound::order::Order;

pub(super) struct Device;

impl Device {
    pub fn open() -> Self {
        say_silent(
            "the engine's `audio` feature is off.\n      \
             Turn it on with `--features flipstage/audio`, or in Cargo.toml. \
             On Linux it needs ALSA's headers (libasound2-dev).",
        );
        Self
    }

    pub fn send(&mut self, _: Order) {}
}
