//! Going to any tick of the run, for the tools. What comes after that tick is kept.

use std::time::Duration;

use flipstage_core::Error;
use flipstage_core::ecs::World;

use super::Driver;
use crate::window::clock::uptime;
use crate::window::history::CHAPTER_TICKS;

/// So long at a time, to answer the window in between.
const SLICE: Duration = Duration::from_millis(30);

impl Driver<'_> {
    /// Sets out for a tick. [`catch_up`](Self::catch_up) gets there.
    pub fn seek(&mut self, tick: u64) -> Result<(), Error> {
        self.session.set_future(self.session.tape());
        (self.target, self.tween) = (Some(tick.min(self.session.end())), None);
        self.speaker.hush();
        match self.history.as_mut().filter(|_| tick < self.session.ticks()) {
            Some(history) => history.go_back(self.session, tick),
            None => Ok(()),
        }
    }

    pub fn target(&self) -> Option<u64> {
        self.target
    }

    /// Plays towards the target, unseen and unheard, and says whether it has just arrived.
    pub fn catch_up(&mut self) -> Result<bool, Error> {
        let (Some(target), end) = (self.target, uptime() + SLICE) else { return Ok(false) };
        while let Some(left @ 1..) = target.checked_sub(self.session.ticks()) {
            if uptime() > end {
                return Ok(false);
            }
            let interval = (left / 2).clamp(CHAPTER_TICKS, 16 * CHAPTER_TICKS);
            self.history.iter_mut().for_each(|it| it.note(self.session, interval));
            self.session.tick(&[])?;
            self.diary.note_place(self.session.stage());
            if self.session.has_quit() {
                return Err(Error::invalid(format!(
                    "the game quits after {} ticks",
                    self.session.ticks()
                )));
            }
        }
        self.target = None;
        self.queue.realign(self.session.world().res());
        Ok(true)
    }

    pub fn pause(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.speaker.hold(is_paused);
    }

    pub fn has_overlay(&self) -> bool {
        self.overlay.is_some()
    }

    pub fn world(&self) -> &World {
        self.session.world()
    }

    /// How many ticks have run, and how many are known.
    pub fn span(&self) -> (u64, u64) {
        (self.session.ticks(), self.session.end())
    }
}
