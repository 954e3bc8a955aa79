//! What came of exploring, and how a run broke.

use std::fmt;

use flipstage::ecs::World;
use flipstage::replay::Replay;
use flipstage::{Error, Stage};
use flipstage_core::host::Need;

use crate::panics::{self, Panic};
use crate::play::Play;

/// The most lines of input in a message.
const SHOWN: usize = 20;

/// Input that an [`Explorer`](super::Explorer) found, made short. It prints as what it leads to.
#[derive(Clone, Debug)]
pub struct Finding {
    kind: FindingKind,
    replay: Replay,
    /// The first tick of the explorer's own input.
    start: u64,
    world: World,
    ticks_searched: u64,
    pub(super) description: String,
}

/// What a [`Finding`] leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FindingKind {
    /// The goal.
    Route,
    /// The furthest that the search came, when its budget ran out.
    Miss,
    /// A broken invariant, an error or a panic.
    Bug,
    /// A state from which the goal was not found again.
    DeadEnd,
}

/// How a run broke.
pub(super) struct Break {
    /// Equal for two runs that break by the same bug, as far as can be told.
    pub identity: String,
    pub cause: String,
    /// What it takes to see it, if the game itself goes on.
    pub need: Option<Need>,
}

impl Finding {
    /// What it leads to.
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// The input from the game's start. It prints as a replay file.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The world as that input leaves it. After an error or a panic, its last tick is unfinished.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// How many ticks were played to find it, in all runs together.
    pub fn ticks_searched(&self) -> u64 {
        self.ticks_searched
    }

    /// `input` goes on from where the play is.
    pub(super) fn new(kind: FindingKind, play: &Play, input: &Replay, searched: u64) -> Self {
        let (mut replay, mut stage) = (play.recording().clone(), play.stage.clone());
        let start = replay.ticks();
        (0..input.ticks()).for_each(|tick| replay.push(input.input(tick)));
        if play.was_arranged() {
            replay.add_need(Need::Arrangement);
        }
        run(&mut stage, input, 0..input.ticks());
        let (world, description) = (stage.world().clone(), String::new());
        Self { kind, replay, start, world, ticks_searched: searched, description }
    }

    pub(super) fn of_bug(mut self, heading: &str, broken: &Break) -> Self {
        broken.need.into_iter().for_each(|need| self.replay.add_need(need));
        let text = self.replay.to_string();
        let is_new =
            |line: &&str| line.split(' ').next().and_then(|it| it.parse().ok()) >= Some(self.start);
        let mut lines: Vec<&str> = text.lines().filter(is_new).collect();
        if lines.len() > SHOWN {
            lines.splice(SHOWN.., ["..."]);
        }
        self.description = format!(
            "{heading}. After {} ticks, {}\nThe shortest input found:\n  {}",
            self.replay.ticks(),
            broken.cause,
            if lines.is_empty() { "none".into() } else { lines.join("\n  ") },
        );
        self
    }

    /// Plays it first, so that the test leaves its replay and timeline behind.
    #[track_caller]
    pub(super) fn fail(&self, play: &mut Play) -> ! {
        for tick in self.start..self.replay.ticks() {
            let scripted = play.scripted(0).len();
            self.replay.input(tick)[scripted..].iter().for_each(|event| _ = play.input(*event));
            // The last tick may fail, and the description says how.
            _ = panics::catch(|| play.tick());
        }
        let needs = [Need::Invariant, Need::Search].into_iter();
        needs.filter(|it| self.replay.needs(*it)).for_each(|need| play.recording.add_need(need));
        panic!("{self}");
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.description)
    }
}

impl Break {
    pub fn invariant(identity: impl ToString, cause: impl Into<String>) -> Self {
        Self::unseen(Need::Invariant, identity, cause)
    }

    pub fn unseen(need: Need, identity: impl ToString, cause: impl Into<String>) -> Self {
        Self { identity: identity.to_string(), cause: cause.into(), need: Some(need) }
    }

    /// Turns a panic into one too.
    pub fn catch<T>(work: impl FnOnce() -> Result<T, Self>) -> Result<T, Self> {
        panics::catch(work).unwrap_or_else(|Panic { place, message }| {
            let cause = format!("a panic at {place}: {message}");
            Err(Self { identity: place, cause, need: None })
        })
    }
}

impl From<Error> for Break {
    fn from(error: Error) -> Self {
        let (identity, cause) =
            (format!("{:?}", error.kind()), format!("the game failed: {error}"));
        Self { identity, cause, need: None }
    }
}

/// Runs ticks that have run before, so whatever goes wrong in them is known.
pub(super) fn run(stage: &mut Stage, input: &Replay, mut ticks: std::ops::Range<u64>) {
    _ = panics::catch(|| ticks.try_for_each(|tick| stage.tick(input.input(tick))));
}
