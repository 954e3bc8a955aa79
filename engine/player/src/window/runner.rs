//! A game against the clock: running the ticks that are due, and timing each frame's work.

use std::time::Duration;

use flipstage_core::Error;
use flipstage_core::draw::{Frame, ScaleMode};
use flipstage_core::host::IS_DEV_BUILD;
use flipstage_core::input::Button;

use super::clock::uptime;
use super::driver::{Driver, dev_keys};
use super::frame_times::{FrameTimes, Work};
use super::pacer::Pacer;
use super::queue::InputQueue;
use crate::session::Session;

/// Every moment here is an [`uptime`].
pub(super) struct Runner<'a> {
    pub driver: Driver<'a>,
    pacer: Pacer,
    /// The moment that the pacer counts from.
    began: Duration,
    /// The time that has gone into the next frame so far.
    ticking: Duration,
    drawing: Duration,
    /// Of the frame that was shown last, unless another stage drew that: between two ticks, or in a match.
    scale_mode: Option<ScaleMode>,
    /// The time between the display's frames, and the moment that the next of ours stands for.
    refresh: Duration,
    moment: Duration,
    pub times: FrameTimes,
}

impl<'a> Runner<'a> {
    pub fn new(session: &'a mut Session, limit: Option<u64>) -> Self {
        let (wish, key) = (session.frame_time_overlay, dev_keys(session.world()).frame_times);
        let driver = Driver::new(session, limit, IS_DEV_BUILD);
        let times = FrameTimes::new(wish, IS_DEV_BUILD, driver.tick_rate(), uptime).with_key(key);
        let pacer = Pacer::new(driver.tick_rate());
        let (ticking, drawing, refresh, moment, scale_mode) = Default::default();
        Self {
            driver,
            pacer,
            began: uptime(),
            ticking,
            drawing,
            scale_mode,
            refresh,
            moment,
            times,
        }
    }

    /// Takes note of the time between the display's frames.
    pub fn set_refresh(&mut self, refresh: Duration) {
        self.refresh = refresh;
        self.driver.has_fast_display =
            refresh.as_secs_f32() * self.driver.tick_rate() as f32 <= 0.9;
    }

    pub fn queue(&mut self) -> &mut InputQueue {
        self.driver.queue()
    }

    /// Counts ticks from this moment, and gives up those that were due before it.
    pub fn begin(&mut self, moment: Duration) {
        (self.pacer, self.began) = (Pacer::new(self.driver.tick_rate()), moment);
    }

    /// Returns whether the key was the window's own, which calls for a new frame.
    pub fn key(&mut self, button: Button, is_down: bool, is_repeat: bool) -> Result<bool, Error> {
        if self.times.key(button, is_down && !is_repeat) {
            return Ok(true);
        }
        let is_own = self.driver.key(button, is_down, is_repeat)?;
        if is_own {
            // The time of a pause is not caught up on.
            self.pacer.take_due(uptime().saturating_sub(self.began));
        }
        Ok(is_own)
    }

    /// Runs the ticks that are due at this moment, and returns whether they call for a new frame.
    pub fn advance(&mut self, moment: Duration) -> Result<bool, Error> {
        self.times.watch(self.driver.world_mut());
        let (due, start) = (self.pacer.take_due(moment.saturating_sub(self.began)), uptime());
        let has_ticked = self.driver.advance(due)?;
        let is_between = self.driver.is_between_ticks();
        // A page's frames come a little early or late.
        if !(has_ticked || is_between && moment >= self.moment + self.refresh * 3 / 4) {
            return Ok(false);
        }
        self.moment = moment;
        let ticked = uptime();
        let is_new = is_between
            || self.scale_mode != Some(self.driver.screen().scale_mode)
            || self.times.picture().is_some()
            || self.driver.has_new_frame();
        if is_new {
            self.ticking += ticked - start;
            self.drawing += uptime() - ticked;
        }
        Ok(is_new)
    }

    /// The moment to sleep until.
    #[cfg(desktop)]
    pub fn next_due(&self) -> Duration {
        let tick = self.began + self.pacer.next_due();
        if self.driver.is_between_ticks() { tick.min(self.moment + self.refresh) } else { tick }
    }

    pub fn draw(
        &mut self,
        show: impl FnOnce(&Frame, &FrameTimes) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let is_own = !self.driver.is_between_ticks() && !self.driver.is_online();
        self.scale_mode = is_own.then(|| self.driver.screen().scale_mode);
        let part = self.pacer.part(self.moment.saturating_sub(self.began));
        let (start, ticking) = (uptime(), std::mem::take(&mut self.ticking));
        let (frame, drawn) = (self.driver.frame(part)?, uptime());
        show(frame, &self.times)?;
        let (drawing, showing) =
            (std::mem::take(&mut self.drawing) + (drawn - start), uptime() - drawn);
        self.driver.note_frame(ticking + drawing + showing);
        self.times.note(Work { ticking, drawing, showing });
        Ok(())
    }
}
