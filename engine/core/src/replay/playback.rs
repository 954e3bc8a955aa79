//! Holding a game to the checkpoints of a replay, and renewing those.

use super::text::lines;
use super::{Checkpoint, ENGINE_VERSION, FORMAT_VERSION, MAGIC, Replay};
use crate::files::decode_text;
use crate::heard::Heard;
use crate::input::InputEvent;
use crate::{Error, ErrorKind, Stage};

/// A replay that is being given to a game, from any tick of that on.
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    referee: Referee,
}

/// What is known of a run beside its replay.
#[derive(Clone, Debug, Default)]
pub(super) struct Referee {
    /// The game's tick that is the replay's first, and the sound before it.
    start: u64,
    heard: Heard,
    /// What the game had at each checkpoint so far.
    found: Vec<Checkpoint>,
}

impl Playback {
    /// The next tick of `stage` is the replay's first.
    pub fn new(replay: Replay, stage: &Stage) -> Self {
        let referee = Referee { start: stage.ticks(), heard: stage.heard, found: Vec::new() };
        Self { replay, referee }
    }

    /// The replay.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// How many ticks the game has run when the replay is over.
    pub fn end(&self) -> u64 {
        self.referee.start + self.replay.ticks()
    }

    /// The input for this tick of the game.
    pub fn input(&self, tick: u64) -> &[InputEvent] {
        self.replay.input(tick - self.referee.start)
    }

    /// Compares the tick that `stage` has just run, and gives the mismatch if there is one.
    ///
    /// # Errors
    /// If the frame cannot be drawn, or the game has quit before a checkpoint.
    pub fn compare(&mut self, stage: &mut Stage) -> Result<Option<Error>, Error> {
        self.referee.compare(&self.replay, stage)
    }

    /// Checks that a run of so many ticks meets every checkpoint.
    ///
    /// # Errors
    /// If it stops before one, for the reason given.
    pub fn check_reached(&self, ticks: u64, reason: &str) -> Result<(), Error> {
        self.replay.check_reached(ticks - self.referee.start, reason)
    }

    /// The replay's file with the checkpoints that were found, and every other line as it is.
    pub fn renewed(&self, file: &[u8]) -> String {
        let (text, mut renewed) = (decode_text(file).0, String::new());
        for (line, ending) in lines(&text) {
            let content = line.split('#').next().unwrap_or_default().trim().to_ascii_lowercase();
            let found = |tick: &str| {
                let tick = tick.parse().ok()?;
                let index = self.referee.found.binary_search_by_key(&tick, |it| it.tick).ok()?;
                Some(self.referee.found[index].to_string())
            };
            let new = match content.split_whitespace().collect::<Vec<_>>()[..] {
                [MAGIC, _] => Some(format!("{MAGIC} {FORMAT_VERSION}")),
                ["engine", _] => Some(format!("engine {ENGINE_VERSION}")),
                [tick, "check", ..] => found(tick),
                _ => None,
            };
            let rest = new.as_ref().map_or(line, |_| &line.trim_start()[content.len()..]);
            renewed.extend([new.as_deref().unwrap_or_default(), rest, ending]);
        }
        renewed
    }
}

impl Referee {
    pub fn compare(&mut self, replay: &Replay, stage: &mut Stage) -> Result<Option<Error>, Error> {
        let ticks = stage.ticks() - self.start;
        if stage.has_quit() {
            replay.check_reached(ticks, "the game has quit")?;
        }
        let first = replay.checkpoints.partition_point(|point| point.tick + 1 < ticks);
        let (earlier, rest) = replay.checkpoints.split_at(first);
        let due = &rest[..rest.partition_point(|point| point.tick < ticks)];
        let Some(tick) = due.first().map(|point| point.tick) else { return Ok(None) };
        let rest = Some((stage.heard.since(self.heard, ticks), stage.has_quit()));
        let actual = Checkpoint { tick, rest, ..Checkpoint::of(stage)? };
        // A window may have rewound.
        self.found.truncate(self.found.partition_point(|point| point.tick < tick));
        self.found.push(actual);
        Ok(due.iter().find_map(|point| point.difference(&actual)).map(|difference| {
            let since = earlier.last().map(|it| format!(" It matched at tick {}.", it.tick));
            let message = format!(
                "the checkpoint of tick {tick} does not match: {difference}.{}{}",
                since.unwrap_or_default(),
                self.explanation(replay, &replay.checkpoints[..first + due.len()]),
            );
            Error::new(ErrorKind::Invalid, message).within(&replay.name)
        }))
    }

    /// What the state hashes add, where they can be compared.
    fn explanation(&self, replay: &Replay, met: &[Checkpoint]) -> String {
        if self.start > 0 {
            return format!(" The replay began after {} ticks of the game.", self.start);
        }
        if !replay.is_of_this_engine() {
            return " Another version of the engine recorded it: see the changelog.".into();
        }
        let has_parted = |point: &&Checkpoint| {
            let found = self.found.binary_search_by_key(&point.tick, |it| it.tick);
            found.is_ok_and(|index| self.found[index].hashes.state != point.hashes.state)
        };
        match met.iter().find(has_parted) {
            Some(point) => format!(" The state first differs at that of tick {}.", point.tick),
            None => " The state is as recorded: look for a `#[state(skip)]` field.".into(),
        }
    }
}
