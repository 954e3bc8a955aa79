//! The sound device, as a build without the `audio` feature sees it.

use flipstage_sound::output::Order;

use super::say_silent;

pub(super) struct Device;

impl Device {
    pub fn open() -> Self {
        say_silent(
            "the engine's `audio` feature is off.\n      \
             Add it to the features of `flipstage` in Cargo.toml, or give Flipstage's own \
             examples `--features audio`.\n      \
             On Linux it needs ALSA's headers (libasound2-dev).",
        );
        Self
    }

    pub fn send(&mut self, _: Order) {}
}
