//! A game at a player's hands: their input, and a developer's keys to pause, step and rewind it.

use std::time::Duration;

use flipstage_core::Error;
use flipstage_core::draw::{Frame, Screen};
use flipstage_core::ecs::World;
use flipstage_core::input::{Button, MeasuresFrames};
use flipstage_core::time::Time;

use super::history::History;
use super::overlay::Overlay;
use super::queue::InputQueue;
use super::reloader::Reloader;
use crate::session::Session;
use crate::speaker::Speaker;

const PAUSE: Button = Button::F5;
const REWIND: Button = Button::F6;
const STEP: Button = Button::F7;
const OVERLAY: Button = Button::F8;

/// How many ticks each repeat of a held [`REWIND`] goes back. Keys repeat slower than ticks pass.
const REWIND_SPEED: u64 = 4;

/// Beyond this many, drawing is a small part of a frame and more threads gain little.
const MAX_DRAWING_THREADS: usize = 8;

pub(super) struct Driver<'a> {
    session: &'a mut Session,
    queue: InputQueue,
    limit: Option<u64>,
    /// Kept only where there are keys to use it.
    history: Option<History>,
    overlay: Option<Overlay>,
    drawing_threads: usize,
    is_paused: bool,
    reloader: Option<Reloader>,
    speaker: Speaker,
}

impl<'a> Driver<'a> {
    pub fn new(session: &'a mut Session, limit: Option<u64>, has_developer_keys: bool) -> Self {
        let history = has_developer_keys.then(History::default);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            session,
            queue: InputQueue::default(),
            limit,
            history,
            overlay: None,
            drawing_threads: cores.min(MAX_DRAWING_THREADS),
            is_paused: false,
            reloader: has_developer_keys.then(Reloader::default),
            speaker: Speaker::default(),
        }
    }

    pub fn queue(&mut self) -> &mut InputQueue {
        &mut self.queue
    }

    /// Returns whether the key was a developer's, which the game never sees.
    pub fn key(&mut self, button: Button, is_down: bool, is_repeat: bool) -> Result<bool, Error> {
        if self.history.is_none() || !matches!(button, PAUSE | REWIND | STEP | OVERLAY) {
            if !is_repeat {
                self.queue.button(button, is_down);
            }
            return Ok(false);
        }
        match button {
            _ if !is_down => {}
            PAUSE if !is_repeat => self.is_paused = !self.is_paused,
            OVERLAY if !is_repeat => {
                self.overlay = self.overlay.is_none().then(|| Overlay::new(self.drawing_threads));
            }
            REWIND => self.rewind(if is_repeat { REWIND_SPEED } else { 1 })?,
            STEP => {
                self.is_paused = true;
                self.tick()?;
            }
            _ => {}
        }
        self.speaker.hold(self.is_paused);
        Ok(true)
    }

    /// Runs the ticks that are due, unless the game is paused, and returns whether it ran any.
    pub fn advance(&mut self, due: u32) -> Result<bool, Error> {
        let ticks = if self.is_paused { 0 } else { due };
        (0..ticks).try_for_each(|_| self.tick())?;
        if let Some(reloader) = &mut self.reloader {
            reloader.update(self.session.stage())?;
        }
        Ok(ticks > 0)
    }

    pub fn frame(&mut self) -> Result<&Frame, Error> {
        let ticks = self.session.ticks();
        self.session.stage().set_drawing_threads(self.drawing_threads);
        let frame = match &mut self.overlay {
            Some(overlay) => overlay.draw(self.session.stage()),
            None => self.session.stage().frame(),
        };
        frame.map_err(|error| error.within(format_args!("after {ticks} ticks")))
    }

    /// Tells a game that asked for it how long a frame took, in whole microseconds.
    pub fn note_frame(&mut self, work: Duration) {
        if self.session.world().get_res::<MeasuresFrames>().is_some() {
            self.queue.frame_time(work.as_micros() as f32 / 1e6);
        }
    }

    pub fn title(&self) -> String {
        // A window system takes no NUL, and shows no second line.
        let name = self.session.name().replace(char::is_control, " ");
        if !self.is_paused {
            return name;
        }
        let ticks = self.session.ticks();
        format!("{name}: paused after {ticks} ticks ({PAUSE} play, {REWIND} back, {STEP} step)")
    }

    pub fn world_mut(&mut self) -> &mut World {
        self.session.stage().world_mut()
    }

    pub fn session(&mut self) -> &mut Session {
        self.session
    }

    #[cfg(web)]
    pub fn speaker(&mut self) -> &mut Speaker {
        &mut self.speaker
    }

    pub fn screen(&self) -> &Screen {
        self.session.world().res()
    }

    pub fn tick_rate(&self) -> u32 {
        self.session.world().res::<Time>().rate()
    }

    #[cfg(desktop)]
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn is_over(&self) -> bool {
        self.session.has_quit() || self.limit.is_some_and(|limit| self.session.ticks() >= limit)
    }

    fn tick(&mut self) -> Result<(), Error> {
        if self.is_over() {
            return Ok(());
        }
        let (input, was_replaying) = (self.queue.take_tick(), self.session.is_replaying());
        if let Some(history) = &mut self.history {
            history.note(self.session, input.to_vec());
        }
        self.session.tick(&input)?;
        if !self.is_paused {
            self.speaker.listen(self.session.world());
        }
        if was_replaying {
            self.queue.realign(self.session.world().res());
        }
        Ok(())
    }

    fn rewind(&mut self, ticks: u64) -> Result<(), Error> {
        self.is_paused = true;
        self.speaker.hush();
        if let Some(history) = &mut self.history {
            history.rewind(self.session, ticks)?;
        }
        self.queue.realign(self.session.world().res());
        Ok(())
    }
}
