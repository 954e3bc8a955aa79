//! A game in a page, from frame to frame.

use std::time::Duration;

use flipstage_core::Error;

use super::gamepads::Gamepads;
use super::surface::Surface;
use crate::session::Session;
use crate::web;
use crate::window::runner::Runner;

type End = Box<dyn FnOnce(&mut Session, Result<(), Error>)>;

pub(super) struct App {
    pub runner: Runner<'static>,
    pub surface: Surface,
    /// Whether the canvas is behind the game.
    pub is_stale: bool,
    gamepads: Gamepads,
    /// False until the first frame, and after the page was out of sight.
    is_in_step: bool,
    /// Until the run is over.
    end: Option<End>,
}

impl App {
    pub fn new(session: &'static mut Session, limit: Option<u64>, end: End) -> Result<Self, Error> {
        Ok(Self {
            runner: Runner::new(session, limit),
            surface: Surface::open()?,
            is_stale: true,
            gamepads: Gamepads::default(),
            is_in_step: false,
            end: Some(end),
        })
    }

    /// Does nothing once the run is over, and ends it if `work` fails.
    pub fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Error>) {
        if self.end.is_some()
            && let Err(error) = work(self)
        {
            self.finish(Err(error));
        }
    }

    /// `moment` is when the screen's frame began.
    pub fn frame(&mut self, moment: Duration) -> Result<(), Error> {
        if !std::mem::replace(&mut self.is_in_step, true) {
            // Ticks then fall due between frames, where a little jitter does not change their frame.
            let half_tick = Duration::from_millis(500) / self.runner.driver.tick_rate();
            self.runner.begin(moment.saturating_sub(half_tick));
        }
        self.gamepads.poll(self.runner.queue());
        self.is_stale |= self.runner.advance(moment)?;
        self.runner.driver.speaker().feed(moment);
        self.fit();
        if std::mem::take(&mut self.is_stale) {
            self.runner.draw(|frame, times| self.surface.present(frame, times))?;
            self.surface.set_title(self.runner.driver.title());
        }
        if self.runner.driver.is_over() {
            if self.runner.driver.session().has_quit() {
                web::notify("The game has ended. Reload the page to play again.");
            }
            self.finish(Ok(()));
        }
        Ok(())
    }

    pub fn fit(&mut self) {
        self.surface.fit(self.runner.driver.screen());
    }

    /// For when the page goes out of sight or comes back. It may be closed with no further word.
    pub fn interrupt(&mut self) -> Result<(), Error> {
        self.is_in_step = false;
        self.runner.queue().release_all();
        self.runner.driver.session().save();
        Ok(())
    }

    fn finish(&mut self, outcome: Result<(), Error>) {
        if let Some(end) = self.end.take() {
            end(self.runner.driver.session(), outcome);
        }
    }
}
