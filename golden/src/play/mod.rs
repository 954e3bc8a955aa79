//! A game under a test's control.

mod ending;
mod goldens;
mod input;
mod sounds;

use std::fmt;
use std::path::Path;

use flipstage::draw::{DisplayList, Frame};
use flipstage::ecs::World;
use flipstage::input::InputEvent;
use flipstage::menu;
use flipstage::replay::Replay;
use flipstage::run::__private::hint_if_unoptimised;
use flipstage::save::Saves;
use flipstage::sound::Soundtrack;
use flipstage::{Error, Game, Stage};
pub use input::Pressable;
pub use sounds::Heard;

use crate::history::History;
use crate::site::{Site, Test};
use crate::{divergence, panics, results};

/// A headless game to script, made by [`play!`](crate::play!).
///
/// Input methods take no time: they say what happens in the next tick, as the lines of a replay do.
/// Only [`ticks`](Self::ticks), [`until`](Self::until), [`until_error`](Self::until_error),
/// [`replay`](Self::replay) and [`golden_strip`](Self::golden_strip) move the game on.
///
/// ```
/// use flipstage::prelude::*;
///
/// let mut play = flipstage_golden::play!(Game::new("keys", 8, 8));
/// play.press(Button::Right).tap(Button::Space).ticks(1);
/// assert!(play.world().res::<Input>().just_pressed(Button::Space));
/// play.until(10, |world| !world.res::<Input>().pressed(Button::Space));
/// assert!(play.world().res::<Input>().pressed(Button::Right));
/// ```
///
/// # Panics
/// Any method panics, and so fails the test, if the game fails to tick or to draw. Goldens that do
/// not match are collected, and fail the test together when the `Play` is dropped. A test that fails
/// while its `Play` is alive leaves its replay and a timeline behind.
pub struct Play {
    pub(crate) stage: Stage,
    /// The input of the next tick.
    pending: Vec<InputEvent>,
    /// The input of the tick that began last, which may have panicked.
    latest: Vec<InputEvent>,
    /// The replays being played, each with the tick at which it began.
    queued: Vec<(u64, Replay)>,
    recording: Replay,
    /// A second declaration of the game, until a rerun uses it or the world is arranged.
    twin: Option<Game>,
    history: History,
    soundtrack: Soundtrack,
    /// Whether the world has changed since the last tick in a way that input does not explain.
    is_arranged: bool,
    test: Test,
    /// The tick and the report of each golden that failed.
    mismatches: Vec<(u64, String)>,
}

/// `twin` is a second declaration of the same game.
#[track_caller]
pub fn start(game: Game, twin: Option<Game>, seed: u64, site: Site) -> Play {
    hint_if_unoptimised();
    panics::listen();
    let test = Test::at(site);
    results::begin(&test);
    let stage = expect(game.start(seed));
    Play {
        pending: Vec::new(),
        latest: Vec::new(),
        queued: Vec::new(),
        recording: Replay::of(&stage),
        twin,
        history: History::starting_at(&stage),
        soundtrack: Soundtrack::new(),
        is_arranged: false,
        test,
        mismatches: Vec::new(),
        stage,
    }
}

/// Starts with the seed and the saves of a replay file, and plays that.
#[track_caller]
pub fn start_replay(game: Game, twin: Option<Game>, path: impl AsRef<Path>, site: Site) -> Play {
    let replay = expect(Replay::load(site.package_folder().join(path)));
    let with_saves = |game: Game| game.with_saves(replay.saves().clone());
    let (game, twin): (Game, Option<Game>) = (with_saves(game), twin.map(with_saves));
    let (mut play, ticks) = (start(game, twin, replay.seed().unwrap_or(0), site), replay.ticks());
    play.queue(replay).ticks(ticks);
    play
}

/// Time.
impl Play {
    /// Runs this many ticks.
    #[track_caller]
    pub fn ticks(&mut self, count: u64) -> &mut Self {
        for _ in 0..count {
            expect(self.tick());
        }
        self
    }

    /// Runs ticks until the condition holds, and none if it does already.
    ///
    /// # Panics
    /// If it does not hold after `limit` ticks.
    #[track_caller]
    pub fn until(&mut self, limit: u64, mut condition: impl FnMut(&World) -> bool) -> &mut Self {
        let start = self.stage.ticks();
        while !condition(self.world()) {
            assert!(
                self.stage.ticks() - start < limit,
                "the condition did not come true within {limit} ticks, from tick {start} on"
            );
            self.ticks(1);
        }
        self
    }

    /// Runs ticks until one fails, and gives its error.
    ///
    /// # Panics
    /// If none of `limit` ticks fails.
    #[track_caller]
    pub fn until_error(&mut self, limit: u64) -> Error {
        let start = self.stage.ticks();
        let Some(error) = (0..limit).find_map(|_| self.tick().err()) else {
            panic!("the game did not fail within {limit} ticks, from tick {start} on")
        };
        error
    }

    /// [Queues a replay](Self::queue_replay) and runs it to its end.
    #[track_caller]
    pub fn replay(&mut self, text: &str) -> &mut Self {
        self.queue_replay(text);
        self.ticks(self.queued.last().map_or(0, |(_, replay)| replay.ticks()))
    }

    /// The input that the script has given so far for the tick that comes after so many more.
    pub(crate) fn scripted(&self, ahead: u64) -> Vec<InputEvent> {
        let tick = self.stage.ticks() + ahead;
        let pending = if ahead == 0 { &self.pending[..] } else { &[] };
        let queued = self.queued.iter().flat_map(|(start, replay)| replay.input(tick - start));
        pending.iter().chain(queued).copied().collect()
    }

    /// Input that is refused starts no tick, and a tick that panics has started.
    fn record_latest(&mut self) {
        if self.stage.ticks() > self.recording.ticks() {
            self.recording.push(&self.latest);
        }
    }

    pub(crate) fn tick(&mut self) -> Result<(), Error> {
        self.record_latest();
        self.settle_arrangement();
        let tick = self.stage.ticks();
        self.queued.retain(|(start, replay)| tick - start < replay.ticks());
        self.latest = self.scripted(0);
        self.pending.clear();
        // Half a tick cannot be repeated.
        self.is_arranged = true;
        let ran = self.stage.tick(&self.latest);
        self.record_latest();
        ran?;
        self.is_arranged = false;
        self.history.note(&self.stage);
        self.soundtrack.listen(self.stage.world());
        // Checkpoints describe a game that was given the replay from its start.
        let mut from_start = self.queued.iter().filter(|(start, _)| *start == 0);
        from_start.try_for_each(|(_, replay)| replay.check_tick(&mut self.stage))
    }

    /// Makes an arranged world the start of what can be repeated.
    fn settle_arrangement(&mut self) {
        if std::mem::take(&mut self.is_arranged) {
            self.twin = None;
            self.history.start_again(&self.stage);
        }
    }
}

/// Looking and asserting.
impl Play {
    /// The game's world.
    pub fn world(&self) -> &World {
        self.stage.world()
    }

    /// The world, for a test to arrange. [`assert_replays`](Self::assert_replays) then covers the
    /// ticks after the last such change.
    pub fn world_mut(&mut self) -> &mut World {
        self.is_arranged = true;
        self.stage.world_mut()
    }

    /// Swaps in the assets whose files have changed, as the window does. Like
    /// [`world_mut`](Self::world_mut), it is a change that a replay knows nothing of.
    ///
    /// # Panics
    /// If a file no longer loads.
    #[track_caller]
    pub fn reload_assets(&mut self) -> &mut Self {
        self.is_arranged = true;
        expect(self.stage.reload_assets());
        self
    }

    /// What the frame shows. It prints as stable text, for a snapshot test.
    #[track_caller]
    pub fn display_list(&self) -> DisplayList {
        expect(self.stage.display_list())
    }

    /// The frame's pixels.
    #[track_caller]
    pub fn frame(&mut self) -> &Frame {
        expect(self.stage.frame())
    }

    /// The label of the menu's button that has the focus.
    pub fn focused(&self) -> Option<&str> {
        self.world().get(menu::focused(self.world())?).map(menu::MenuButton::label)
    }

    /// Whether the game has asked to [`Quit`](flipstage::Quit).
    pub fn has_quit(&self) -> bool {
        self.stage.has_quit()
    }

    /// The saves that a player would have by now. [`Game::with_saves`] starts a game from them.
    #[track_caller]
    pub fn saves(&self) -> Saves {
        expect(self.stage.saves())
    }

    /// The input of every tick so far. It prints as a file for a game's `--replay` flag.
    pub fn recording(&self) -> &Replay {
        &self.recording
    }

    /// Asserts that the game is deterministic: that a fresh game and snapshots of it, given the same
    /// input, come to the same state and frame.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let dot = || scene![Shape::circle(2.0), Action::move_by(4.0, 0.0, 0.5)];
    /// flipstage_golden::play!(Game::new("dot", 16, 16).spawn(dot())).ticks(30).assert_replays();
    /// ```
    ///
    /// # Panics
    /// If they do not, with the first tick, system, entity and field that differ.
    #[track_caller]
    pub fn assert_replays(&mut self) -> &mut Self {
        self.settle_arrangement();
        let (twin, history) = (self.twin.take(), &self.history);
        if let Err(difference) = divergence::check(twin, history, &self.recording, &mut self.stage)
        {
            panic!("the game does not replay: {difference}");
        }
        self
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Play")
            .field("game", &self.stage.name())
            .field("seed", &self.world().seed())
            .field("ticks", &self.stage.ticks())
            .finish_non_exhaustive()
    }
}

#[track_caller]
fn expect<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
