//! One run of a game: where its input comes from, and where that is written down.

#[cfg_attr(not(feature = "net"), path = "offline.rs")]
mod online;

use std::path::{Path, PathBuf};

use flipstage_core::ecs::World;
use flipstage_core::host::{Keeper, Playback, Recorder};
use flipstage_core::input::InputEvent;
use flipstage_core::replay::Replay;
use flipstage_core::{Error, Stage};

pub(crate) use self::online::Online;
use crate::crash::{InputLog, lock};

/// A stage, with the replay that feeds it and the recordings of it. The window and the headless
/// loop both step a game through this.
pub(crate) struct Session {
    /// In a match, it has had only the ticks that are confirmed.
    stage: Stage,
    pub online: Online,
    /// Whether the saves in the world are another player's.
    is_guest: bool,
    /// The stage before its first tick, if that is asked for.
    pub first: Option<Stage>,
    source: Playback,
    /// Where the player takes over from it.
    source_end: u64,
    /// A run that was played before, whose input goes on after that of the source.
    future: Replay,
    on_mismatch: OnMismatch,
    recorder: Option<(PathBuf, Recorder)>,
    /// The input so far, if that is asked for.
    log: Option<InputLog>,
    /// Only a run that a person plays has one.
    keeper: Option<Keeper>,
    /// False after a tick that was cut short or only played again, and after going back.
    is_as_played: bool,
    /// What the game asked of a window.
    pub frame_time_overlay: Option<bool>,
    /// What the flags ask of it.
    pub opens_fullscreen: bool,
    /// What a page calls the replay while that plays.
    pub source_label: &'static str,
    /// What the tools need to know of the program and its flags.
    #[cfg(tools)]
    pub errand: crate::window::Errand,
}

/// What a checkpoint that does not match does to the run.
pub(crate) enum OnMismatch {
    Fail,
    /// Reports the first, and plays on.
    Report(fn(&Error)),
    Ignore,
}

/// What the game that a player sees does in a match.
#[cfg_attr(not(all(feature = "net", feature = "window")), allow(dead_code))]
pub(crate) enum Happening<'a> {
    Tick(&'a World),
    Undo(u64),
}

/// A moment of a [`Session`] to go back to.
pub(crate) struct Bookmark {
    pub stage: Stage,
    recorded_bytes: u64,
}

impl Session {
    pub fn new(stage: Stage, source: Replay) -> Self {
        Self {
            source_end: stage.ticks() + source.ticks(),
            source: Playback::new(source, &stage),
            future: Replay::default(),
            stage,
            online: Online::default(),
            is_guest: false,
            first: None,
            on_mismatch: OnMismatch::Fail,
            recorder: None,
            log: None,
            keeper: None,
            is_as_played: true,
            frame_time_overlay: None,
            opens_fullscreen: false,
            source_label: "Replay",
            #[cfg(tools)]
            errand: Default::default(),
        }
    }

    pub fn on_mismatch(&mut self, on_mismatch: OnMismatch) {
        self.on_mismatch = on_mismatch;
    }

    pub fn record(&mut self, path: &Path) -> Result<(), Error> {
        self.recorder = Some((path.into(), Recorder::create(path, &self.stage)?));
        Ok(())
    }

    /// Begins another run, which takes the place of this one in the recordings.
    #[cfg(feature = "net")]
    fn restart(&mut self, stage: Stage) -> Result<(), Error> {
        self.source = Playback::new(Replay::default(), &stage);
        (self.source_end, self.future) = Default::default();
        self.first.iter_mut().for_each(|first| first.clone_from(&stage));
        self.log.iter().for_each(|log| *lock(log) = Replay::of(&stage));
        self.stage = stage;
        let path = self.recorder.take().map(|(path, _)| path);
        path.map_or(Ok(()), |path| self.record(&path))
    }

    pub fn keep_log(&mut self) -> InputLog {
        self.log.get_or_insert_with(|| InputLog::new(Replay::of(&self.stage).into())).clone()
    }

    /// The input of the ticks that have begun.
    pub fn log(&self) -> Option<Replay> {
        self.log.as_ref().map(|log| lock(log).clone())
    }

    pub fn keep_saves(&mut self, keeper: Keeper) {
        self.keeper = Some(keeper);
    }

    /// Writes the saved data that has changed, without waiting for its turn. What is only played again
    /// writes nothing.
    pub fn save(&mut self) {
        let is_as_played = self.is_as_played && !self.is_replaying();
        match self.keeper.as_mut().filter(|_| !self.is_guest) {
            Some(keeper) if is_as_played => keeper.write(self.stage.world()),
            Some(keeper) => keeper.write_last(),
            None => {}
        }
    }

    /// As the player sees it.
    pub fn stage(&mut self) -> &mut Stage {
        self.online.shown_mut().unwrap_or(&mut self.stage)
    }

    pub fn world(&self) -> &World {
        self.online.shown().unwrap_or(&self.stage).world()
    }

    pub fn ticks(&self) -> u64 {
        self.stage.ticks()
    }

    pub fn has_quit(&self) -> bool {
        self.stage.has_quit()
    }

    /// Whether the next tick takes its input from the replay.
    pub fn is_replaying(&self) -> bool {
        self.ticks() < self.end()
    }

    /// The end of the input that is known.
    pub fn end(&self) -> u64 {
        self.source_end.max(self.future.ticks()).max(self.ticks())
    }

    /// Runs a tick with the replay's input, or with the player's once the replay is over. A game
    /// that has quit stays as it is.
    pub fn tick(&mut self, player: &[InputEvent]) -> Result<(), Error> {
        if self.has_quit() {
            return Ok(());
        }
        let tick = self.ticks();
        let is_live = !self.is_replaying();
        if is_live && self.future.ticks() > 0 {
            self.future = Replay::default();
        }
        let input = match is_live {
            true => player,
            false if tick < self.source_end => self.source.input(tick),
            false => self.future.input(tick),
        };
        if let Some(log) = &self.log {
            lock(log).push(input);
        }
        if let Some((_, recorder)) = &mut self.recorder {
            recorder.before_tick(tick, input)?;
        }
        self.is_as_played = false;
        self.stage.tick(input)?;
        self.is_as_played = is_live;
        if let Some((_, recorder)) = &mut self.recorder {
            recorder.after_tick(&mut self.stage)?;
        }
        if let Some(keeper) = self.keeper.as_mut().filter(|_| is_live && !self.is_guest) {
            keeper.after_tick(&self.stage);
        }
        self.check()
    }

    fn check(&mut self) -> Result<(), Error> {
        if matches!(self.on_mismatch, OnMismatch::Ignore) {
            return Ok(());
        }
        let outcome = self.source.compare(&mut self.stage).and_then(|it| it.map_or(Ok(()), Err));
        if let (OnMismatch::Report(report), Err(error)) = (&self.on_mismatch, &outcome) {
            report(error);
            self.on_mismatch = OnMismatch::Ignore;
            return Ok(());
        }
        outcome
    }
}

/// What only a run that writes files needs.
#[cfg_attr(web, expect(dead_code))]
impl Session {
    /// Has the run keep what it takes to play it again.
    pub fn keep_past(&mut self) {
        self.first = Some(self.stage.clone());
        self.keep_log();
    }

    /// Ends the recording with a last checkpoint, and with any input that the tools have gone back over.
    pub fn finish(mut self) -> Result<Stage, Error> {
        self.recorder.map_or(Ok(()), |(_, it)| it.finish_before(&mut self.stage, &self.future))?;
        Ok(self.stage)
    }
}

/// What only a window needs.
#[cfg_attr(not(feature = "window"), expect(dead_code))]
impl Session {
    /// What the player's storage has to tell the game, as input for the next tick.
    pub fn news(&mut self) -> Vec<InputEvent> {
        self.keeper.as_mut().map_or(Vec::new(), Keeper::news)
    }

    pub fn name(&self) -> &str {
        self.stage.name()
    }

    pub fn bookmark(&self) -> Bookmark {
        let recorded_bytes = self.recorder.as_ref().map_or(0, |(_, recorder)| recorder.bytes());
        Bookmark { stage: self.stage.clone(), recorded_bytes }
    }

    /// Goes back, and takes what came after out of the recordings.
    pub fn restore(&mut self, bookmark: &Bookmark) -> Result<(), Error> {
        (self.stage, self.is_as_played) = (bookmark.stage.clone(), false);
        let ticks = self.ticks();
        self.log.iter().for_each(|log| lock(log).forget_after(ticks));
        let recorder = self.recorder.as_mut();
        recorder.map_or(Ok(()), |(_, recorder)| recorder.rewind(bookmark.recorded_bytes, ticks))
    }
}

/// What only the tools need.
#[cfg(tools)]
impl Session {
    /// All the input that is known, of the past and the future.
    pub fn tape(&self) -> Replay {
        let mut tape = self.log().unwrap_or_default();
        for tick in tape.ticks()..self.end() {
            let is_source = tick < self.source_end;
            tape.push(if is_source { self.source.input(tick) } else { self.future.input(tick) });
        }
        tape
    }

    /// The run goes on with this input, wherever it goes back to.
    pub fn set_future(&mut self, tape: Replay) {
        self.future = tape;
    }

    /// The player takes over here.
    pub fn forget_future(&mut self) {
        (self.future, self.on_mismatch) = (Replay::default(), OnMismatch::Ignore);
        self.source_end = self.source_end.min(self.ticks());
    }
}
