//! Swapping in assets whose files change while a developer plays.

use std::time::Duration;

use flipstage_core::host::{Look, refresh, swap_in};
use flipstage_core::{Error, Stage};

use super::clock::uptime;
use crate::console::tell;

/// How often the files are looked at.
const INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Reloader {
    last_look: Option<Duration>,
}

impl Reloader {
    /// A file that no longer loads is named on standard error, and the game plays on with the old.
    pub fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        if self.last_look.is_none_or(|last| uptime() - last >= INTERVAL) {
            self.last_look = Some(uptime());
            for error in refresh(Look::AtDates) {
                tell("warning", format_args!("{error}. The game goes on with what it had"));
            }
        }
        swap_in(stage.world_mut())
    }
}
