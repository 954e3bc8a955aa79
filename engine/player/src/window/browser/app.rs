//! A game in a page, from frame to frame.

use std::time::Duration;

use flipstage_core::Error;
use web_sys::Event;

use super::field::Field;
use super::fittings::Fittings;
use super::gamepads::{Gamepads, rumble};
use super::surface::Surface;
use crate::session::Session;
use crate::web;
use crate::window::clock::uptime;
use crate::window::runner::Runner;
use crate::window::shell::Grip;

/// A longer wait says nothing of the display.
const LONGEST_FRAME: Duration = Duration::from_millis(50);

type End = Box<dyn FnOnce(&mut Session, Result<(), Error>)>;

pub(super) struct App {
    pub runner: Runner<'static>,
    pub surface: Surface,
    pub fittings: Fittings,
    /// While the game takes text.
    pub field: Option<Field>,
    /// Whether the canvas is behind the game.
    pub is_stale: bool,
    gamepads: Gamepads,
    /// False until the first frame, and after the page was out of sight.
    is_in_step: bool,
    /// When the screen's last frame began, and the usual time between two.
    last_frame: (Duration, Duration),
    /// Until the run is over.
    end: Option<End>,
}

impl App {
    pub fn new(session: &'static mut Session, limit: Option<u64>, end: End) -> Result<Self, Error> {
        let mut runner = Runner::new(session, limit);
        runner.driver.shell.has_touchscreen = web::is_touched();
        Ok(Self {
            runner,
            last_frame: (Duration::ZERO, LONGEST_FRAME),
            surface: Surface::open()?,
            fittings: Fittings::new()?,
            field: None,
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
        let (earlier, usual) = self.last_frame;
        let step = moment.saturating_sub(earlier).min(LONGEST_FRAME);
        self.last_frame = (moment, (usual * 7 + step) / 8);
        self.runner.set_refresh(self.last_frame.1);
        self.gamepads.poll(self.runner.queue());
        self.fit();
        self.is_stale |= self.runner.advance(moment)?;
        self.runner.driver.speaker().feed(uptime());
        if std::mem::take(&mut self.is_stale) {
            self.runner.draw(|frame, times| self.surface.present(frame, times))?;
            self.fit();
        }
        self.fittings.set_title(self.runner.driver.title());
        let session = self.runner.driver.session();
        self.fittings.set_label(session.is_replaying().then_some(session.source_label))?;
        self.obey()?;
        if self.runner.driver.is_over() {
            if self.runner.driver.session().has_quit() {
                web::notify("The game has ended. Reload the page to play again.");
            }
            self.finish(Ok(()));
        }
        Ok(())
    }

    pub fn fit(&mut self) {
        let size = self.surface.fit(self.runner.driver.screen());
        self.runner.driver.shell.resize(size);
    }

    /// For the end of a touch. An iPhone shows its keyboard only meanwhile, so the tick in which a tap
    /// may open a text field runs now, a little early.
    pub fn raise_keyboard(&mut self) -> Result<(), Error> {
        if self.field.is_none() && self.runner.queue().is_ending_a_tap() {
            let tick = Duration::from_secs(1) / self.runner.driver.tick_rate();
            self.is_stale |= self.runner.advance(uptime() + tick)?;
            self.obey()?;
        }
        self.field.iter().for_each(Field::raise_keyboard);
        Ok(())
    }

    /// No page can keep a player from leaving, but it can have the browser ask them.
    pub fn leave(&mut self, event: &Event) -> Result<(), Error> {
        if !self.runner.driver.close(uptime()) {
            event.prevent_default();
        }
        Ok(())
    }

    /// Makes the page as the game wants it.
    fn obey(&mut self) -> Result<(), Error> {
        let driver = &mut self.runner.driver;
        let grip = driver.grip();
        match grip.typing.and_then(|bounds| self.surface.corners(bounds)) {
            Some(corners) => {
                let field = self.field.take().map_or_else(Field::open, Ok)?;
                self.field.insert(field).place(corners);
            }
            None => self.field = None,
        }
        self.fittings.set_pointer(grip.cursor, grip.captures_pointer);
        self.fittings.set_icon(driver.window().icon.as_ref());
        self.fittings.set_fullscreen(&mut driver.shell);
        if let Some(text) = driver.shell.copied.take() {
            self.fittings.copy(&text);
        }
        for wish in std::mem::take(&mut driver.shell.rumbles) {
            rumble(wish, driver.queue());
        }
        Ok(())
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
            self.field = None;
            _ = self.fittings.set_label(None);
            self.fittings.set_pointer(Grip::default().cursor, false);
            end(self.runner.driver.session(), outcome);
        }
    }
}
