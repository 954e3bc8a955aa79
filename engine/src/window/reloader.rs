//! Swapping in assets whose files change while a developer plays.

use std::time::{Duration, Instant};

use crate::asset::{self, Look};
use crate::{Error, Stage};

/// How often the files are looked at.
const INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Reloader {
    last_look: Option<Instant>,
}

impl Reloader {
    /// A file that no longer loads is named on standard error, and the game plays on with the old.
    #[expect(clippy::disallowed_methods, reason = "a reload is no part of a tick")]
    pub fn update(&mut self, stage: &mut Stage) -> Result<(), Error> {
        if self.last_look.is_none_or(|last| last.elapsed() >= INTERVAL) {
            self.last_look = Some(Instant::now());
            for error in asset::refresh(Look::AtDates) {
                eprintln!("warning: {error}. The game goes on with what it had");
            }
        }
        asset::apply(stage.world_mut())
    }
}
