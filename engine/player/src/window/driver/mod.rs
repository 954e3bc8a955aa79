//! A game at a player's hands: their input, and a developer's keys to pause, step and rewind it.

mod online;
#[cfg(tools)]
mod seeking;

use std::time::Duration;

use flipstage_core::Error;
use flipstage_core::draw::{Frame, Screen};
use flipstage_core::ecs::World;
use flipstage_core::host::may_point;
use flipstage_core::input::{Button, MeasuresFrames};
use flipstage_core::math::Vec2;
use flipstage_core::time::Time;
use flipstage_core::window::{DevKeys, Window};

use super::clock::uptime;
use super::history::{CHAPTER_TICKS, History};
use super::overlay::Overlay;
use super::queue::InputQueue;
use super::reloader::Reloader;
use super::shell::{Grip, Shell};
use super::tween::Tween;
use crate::session::Session;
use crate::speaker::Speaker;

/// How many ticks each repeat of the held key for rewinding goes back. Keys repeat slower than ticks pass.
const REWIND_SPEED: u64 = 4;

/// In characters. X11 limits the size of a request.
const LONGEST_TITLE: usize = 1_000;

/// Beyond this many, drawing is a small part of a frame and more threads gain little.
const MAX_DRAWING_THREADS: usize = 8;

pub(super) struct Driver<'a> {
    session: &'a mut Session,
    queue: InputQueue,
    pub shell: Shell,
    limit: Option<u64>,
    keys: DevKeys,
    /// Kept only where there are keys to use it.
    pub history: Option<History>,
    /// The tick that the tools have sent it to, until it is there.
    target: Option<u64>,
    #[cfg(tools)]
    pub diary: super::tools::Diary,
    overlay: Option<Overlay>,
    /// Whether the display shows more frames than there are ticks.
    pub has_fast_display: bool,
    tween: Option<Tween>,
    drawing_threads: usize,
    is_paused: bool,
    reloader: Option<Reloader>,
    speaker: Speaker,
}

impl<'a> Driver<'a> {
    pub fn new(session: &'a mut Session, limit: Option<u64>, has_developer_keys: bool) -> Self {
        let keys = if has_developer_keys { dev_keys(session.world()) } else { DevKeys::NONE };
        let has_past = keys.rewind.is_some() || (cfg!(tools) && has_developer_keys);
        let history = has_past.then(|| session.keep_log()).map(|_| History::default());
        let mut shell = Shell::default();
        if !session.is_replaying() {
            shell.listen(session.world().res());
        }
        shell.is_fullscreen |= session.opens_fullscreen;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            session,
            queue: InputQueue::default(),
            shell,
            limit,
            keys,
            history,
            target: None,
            #[cfg(tools)]
            diary: Default::default(),
            overlay: None,
            has_fast_display: false,
            tween: None,
            drawing_threads: cores.min(MAX_DRAWING_THREADS),
            is_paused: false,
            reloader: has_developer_keys.then(Reloader::default),
            speaker: Speaker::default(),
        }
    }

    pub fn queue(&mut self) -> &mut InputQueue {
        &mut self.queue
    }

    /// Returns whether the key was the window's own, which the game never sees.
    pub fn key(&mut self, button: Button, is_down: bool, is_repeat: bool) -> Result<bool, Error> {
        // The input method is using it.
        if is_down && self.shell.is_composing() {
            return Ok(false);
        }
        let has_alt = self.queue.is_held(Button::AltLeft) || self.queue.is_held(Button::AltRight);
        if is_down && has_alt && matches!(button, Button::Enter | Button::NumpadEnter) {
            self.shell.is_fullscreen ^= !is_repeat;
            return Ok(true);
        }
        let keys = if self.is_online() { DevKeys::NONE } else { self.keys };
        let (key, DevKeys { pause, rewind, step, overlay, .. }) = (Some(button), keys);
        if ![pause, rewind, step, overlay].contains(&key) {
            if !is_repeat {
                self.queue.button(button, is_down);
            }
            return Ok(false);
        }
        match is_down {
            true if key == pause && !is_repeat => self.is_paused = !self.is_paused,
            true if key == overlay && !is_repeat => self.show_overlay(self.overlay.is_none()),
            _ if self.target.is_some() => {}
            true if key == rewind => self.rewind(if is_repeat { REWIND_SPEED } else { 1 })?,
            true if key == step => {
                self.is_paused = true;
                self.tick()?;
            }
            _ => {}
        }
        // Without a key to play on, the game waits only while another is held.
        self.is_paused &= is_down || pause.is_some();
        self.speaker.hold(self.is_paused);
        Ok(true)
    }

    pub fn show_overlay(&mut self, is_shown: bool) {
        self.overlay = is_shown.then(|| Overlay::new(self.drawing_threads));
    }

    /// A finger comes down or moves. `id` is the system's number for it.
    pub fn touch(&mut self, id: u64, position: Vec2) {
        self.shell.has_touchscreen = true;
        let world = self.session.world();
        self.queue.touch(id, position, || may_point(world, position));
    }

    /// Text that was typed, pasted or finished by an input method. It counts only if the game takes it.
    pub fn write(&mut self, text: &str) {
        if self.grip().typing.is_some() {
            self.queue.write(text);
        }
    }

    pub fn focus(&mut self, has_focus: bool) {
        self.queue.focus(has_focus);
        self.shell.compose("");
    }

    /// The player asks to close the window. Returns whether that is to happen now, unanswered.
    pub fn close(&mut self, now: Duration) -> bool {
        let is_asked = self.is_live() && !self.is_online() && self.window().answers_close;
        let is_answered = is_asked && !self.shell.insists(now);
        if is_answered {
            self.queue.close();
        }
        !is_answered
    }

    pub fn window(&self) -> &Window {
        self.session.world().res()
    }

    pub fn grip(&self) -> Grip {
        let &Window { cursor, captures_pointer, typing, .. } = self.window();
        if self.is_live() { Grip { cursor, captures_pointer, typing } } else { Grip::default() }
    }

    /// Runs the ticks that are due, unless the game is paused, and returns whether it ran any.
    pub fn advance(&mut self, due: u32) -> Result<bool, Error> {
        if self.is_online() {
            return self.advance_online(due, uptime());
        }
        let ticks = if self.is_paused || self.target.is_some() { 0 } else { due };
        (0..ticks).try_for_each(|_| self.tick())?;
        if let Some(reloader) = self.reloader.as_mut().filter(|_| !self.session.online.is_on()) {
            reloader.update(self.session.stage())?;
        }
        Ok(ticks > 0)
    }

    /// Whether the frame may differ from the last, or the game wants each one timed.
    pub fn has_new_frame(&mut self) -> bool {
        self.session.stage().set_drawing_threads(self.drawing_threads);
        self.overlay.is_some()
            || self.is_online()
            || self.session.world().get_res::<MeasuresFrames>().is_some()
            || self.session.stage().has_new_frame()
    }

    /// Whether the frames until the next tick differ from each other.
    pub fn is_between_ticks(&self) -> bool {
        let is_running = !self.is_paused && !self.is_over() && self.overlay.is_none();
        is_running && self.tween.as_ref().is_some_and(Tween::is_moving)
    }

    /// `part` is how much of the time until the next tick has passed.
    pub fn frame(&mut self, part: f32) -> Result<&Frame, Error> {
        let (ticks, is_between) = (self.session.ticks(), self.is_between_ticks());
        let stage = self.session.stage();
        stage.set_drawing_threads(self.drawing_threads);
        let frame = match (&mut self.overlay, self.tween.as_mut().filter(|_| is_between)) {
            (Some(overlay), _) => overlay.draw(stage),
            (None, Some(tween)) => tween.draw(stage, part),
            (None, None) => stage.frame(),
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
        let title = Some(&*self.window().title).filter(|title| !title.is_empty());
        let plain = |letter: char| if letter.is_control() { ' ' } else { letter };
        let name =
            title.unwrap_or(self.session.name()).chars().take(LONGEST_TITLE).map(plain).collect();
        if let Some(caption) = self.session.online.caption() {
            return format!("{name}: {caption}");
        }
        if !self.is_paused {
            return name;
        }
        let ticks = self.session.ticks();
        let DevKeys { pause, rewind, step, .. } = self.keys;
        let hints = [(pause, "play"), (rewind, "back"), (step, "step")].into_iter();
        let hints =
            Vec::from_iter(hints.filter_map(|(key, what)| Some(format!("{} {what}", key?))));
        format!("{name}: paused after {ticks} ticks ({})", hints.join(", "))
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
        let is_at_limit = self.limit.is_some_and(|limit| self.session.ticks() >= limit);
        !self.is_online() && (self.session.has_quit() || is_at_limit)
    }

    /// Whether a person is playing, rather than watching a replay or a paused game.
    pub fn is_live(&self) -> bool {
        !self.is_paused && !self.session.is_replaying()
    }

    fn tick(&mut self) -> Result<(), Error> {
        if self.is_over() || self.is_online() {
            return Ok(());
        }
        let was_replaying = self.session.is_replaying();
        let mut input = self.shell.news(self.session.world());
        input.append(&mut self.session.news());
        input.append(&mut self.queue.take_tick());
        if let Some(history) = &mut self.history {
            history.note(self.session, CHAPTER_TICKS);
        }
        #[cfg(tools)]
        if !was_replaying {
            self.diary.before_live_tick(self.session.ticks(), &input)?;
        }
        let tweens = self.has_fast_display && self.window().interpolates;
        self.tween = tweens.then(|| self.tween.take().unwrap_or_default());
        self.tween.iter_mut().for_each(|it| it.catch_up(self.session.world()));
        self.session.tick(&input)?;
        #[cfg(tools)]
        self.diary.after_tick(self.session.stage())?;
        self.tween.iter_mut().for_each(|it| it.catch_up(self.session.world()));
        if !self.is_paused {
            self.speaker.listen(self.session.world());
        }
        if was_replaying {
            self.queue.realign(self.session.world().res());
        } else {
            self.shell.listen(self.session.world().res());
            self.session.connect_if_asked(uptime());
            if self.is_online() {
                // The match knows of no pad yet, nor where the pointer is.
                self.queue.realign(&Default::default());
                self.queue.forget_presses();
            }
        }
        Ok(())
    }

    fn rewind(&mut self, ticks: u64) -> Result<(), Error> {
        (self.is_paused, self.tween) = (true, None);
        self.speaker.hush();
        #[cfg(tools)]
        if !self.session.is_replaying() {
            self.session.set_future(Default::default());
        }
        if let Some(history) = &mut self.history {
            history.rewind(self.session, ticks)?;
        }
        self.queue.realign(self.session.world().res());
        Ok(())
    }
}

pub(super) fn dev_keys(world: &World) -> DevKeys {
    world.get_res().copied().unwrap_or_default()
}
