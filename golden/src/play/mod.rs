//! A game under a test's control.

mod ending;
mod goldens;
mod input;
mod interface;
mod persistence;
mod replays;
mod sounds;
mod trials;
mod window;

use std::fmt;
use std::path::Path;

use flipstage::__private::declare;
use flipstage::draw::{DisplayList, Frame};
use flipstage::ecs::World;
use flipstage::input::InputEvent;
use flipstage::replay::Replay;
use flipstage::save::Saves;
use flipstage::sound::Soundtrack;
use flipstage::{Error, ErrorKind, Game, Stage};
use flipstage_core::host::{Need, field, hint_if_unoptimised};
pub use input::Pressable;
use replays::{Queued, Source};
pub use sounds::Heard;

use crate::history::History;
use crate::origin::{Maker, Origin};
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
/// Any method panics, and so fails the test, if a tick fails, or leaves a frame that cannot be drawn
/// or a save that cannot be written. Goldens that do
/// not match are collected, and fail the test together when the `Play` is dropped. A test that fails
/// while its `Play` is alive leaves its replay and a timeline behind.
pub struct Play {
    pub(crate) stage: Stage,
    /// The input of the next tick.
    pending: Vec<InputEvent>,
    /// The input of the tick that began last, which may have panicked.
    latest: Vec<InputEvent>,
    queued: Vec<Queued>,
    /// What the replays so far ask of the test.
    needs: Vec<Need>,
    pub(crate) recording: Replay,
    pub(crate) invariants: Vec<Invariant>,
    /// Whether the script waits for a tick to fail, and whether the last one did.
    expects_error: bool,
    has_failed: bool,
    pub(crate) origin: Origin,
    history: History,
    soundtrack: Soundtrack,
    /// Whether the world has changed since the last tick in a way that input does not explain.
    is_arranged: bool,
    pub(crate) test: Test,
    /// The files in its results that show how far a search came.
    pictures: Vec<String>,
    /// The tick and the report of each golden that failed.
    mismatches: Vec<(u64, String)>,
}

pub(crate) type Invariant = Box<dyn Fn(&World) -> bool + Sync>;

/// `maker` declares the same game again.
#[track_caller]
pub fn start(game: Game, maker: Option<Maker>, seed: u64, site: Site) -> Play {
    hint_if_unoptimised();
    panics::listen();
    let test = Test::at(site);
    results::begin(&test);
    let declared = expect(declare(game, seed));
    let stage = expect(declared.clone().start());
    Play {
        pending: Vec::new(),
        latest: Vec::new(),
        queued: Vec::new(),
        recording: Replay::of(&stage),
        needs: Vec::new(),
        invariants: Vec::new(),
        expects_error: false,
        has_failed: false,
        origin: Origin { declared, maker, saves: None },
        history: History::starting_at(&stage),
        soundtrack: Soundtrack::new(),
        is_arranged: false,
        test,
        pictures: Vec::new(),
        mismatches: Vec::new(),
        stage,
    }
}

/// Starts with the seed and the saves of a replay file, and plays that.
#[track_caller]
pub fn start_replay(
    game: Game,
    maker: Option<Maker>,
    path: impl AsRef<Path>,
    site: Site,
    prepare: impl FnOnce(&mut Play),
) -> Play {
    let path = site.package_folder().join(path);
    let replay = expect(Replay::load(&path));
    let saves = replay.saves().clone();
    let mut play = start(game.with_saves(saves.clone()), maker, replay.seed().unwrap_or(0), site);
    play.origin.saves = Some(saves);
    prepare(&mut play);
    play.queue(replay, Source::File(path)).play_queued();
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
        self.expects_error = true;
        let error = (0..limit).find_map(|_| self.tick().err());
        self.expects_error = false;
        let Some(error) = error else {
            panic!("the game did not fail within {limit} ticks, from tick {start} on")
        };
        error
    }

    /// The input that the script has given so far for the tick that comes after so many more.
    pub(crate) fn scripted(&self, ahead: u64) -> Vec<InputEvent> {
        let tick = self.stage.ticks() + ahead;
        let pending = if ahead == 0 { &self.pending[..] } else { &[] };
        let queued = self.queued.iter().flat_map(|queued| queued.playback.input(tick));
        pending.iter().chain(queued).copied().collect()
    }

    /// Input that is refused starts no tick, and a tick that panics has started.
    fn record_latest(&mut self) {
        if self.stage.ticks() > self.recording.ticks() {
            self.recording.push(&self.latest);
        }
    }

    #[cfg(feature = "net")]
    pub(crate) fn tick_with(&mut self, input: &[InputEvent]) -> Result<(), Error> {
        self.pending.extend(input);
        self.tick()
    }

    pub(crate) fn tick(&mut self) -> Result<(), Error> {
        self.record_latest();
        self.settle_arrangement();
        let tick = self.stage.ticks();
        self.queued.retain(|queued| tick < queued.playback.end());
        self.latest = self.scripted(0);
        self.pending.clear();
        // What a panic or an error leaves is no start for a rerun of the ticks before.
        (self.is_arranged, self.has_failed) = (true, true);
        let ran = self.stage.tick(&self.latest);
        self.record_latest();
        ran.inspect_err(|_| self.history.close(&self.stage, true))?;
        self.is_arranged = false;
        self.history.note(&self.stage);
        self.soundtrack.listen(self.stage.world());
        // A window shows this one before its first tick.
        if tick == 0 && self.history.is_whole() {
            self.history.start().clone().check()?;
        }
        self.stage.check()?;
        self.check_invariants()?;
        self.compare_checkpoints()?;
        self.has_failed = false;
        Ok(())
    }

    /// Whether every invariant of [`always`](Self::always) is true of this world.
    pub(crate) fn holds_in(&self, world: &World) -> bool {
        self.invariants.iter().all(|invariant| invariant(world))
    }

    fn check_invariants(&mut self) -> Result<(), Error> {
        if self.holds_in(self.stage.world()) {
            return Ok(());
        }
        self.recording.add_need(Need::Invariant);
        let message = format!("after {} ticks, the invariant is false", self.stage.ticks());
        Err(Error::new(ErrorKind::Invalid, message))
    }

    /// Whether anything but input has changed the game.
    pub(crate) fn was_arranged(&self) -> bool {
        !self.history.is_whole() || (self.is_arranged && !self.has_failed)
    }

    fn arrange(&mut self) -> &mut Stage {
        if !std::mem::replace(&mut self.is_arranged, true) {
            self.history.close(&self.stage, false);
        }
        &mut self.stage
    }

    /// Makes an arranged world the start of a new stretch.
    fn settle_arrangement(&mut self) {
        if std::mem::take(&mut self.is_arranged) {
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

    /// The world, for a test to arrange. [`assert_replays`](Self::assert_replays) then repeats the
    /// ticks before and after each such change by themselves.
    pub fn world_mut(&mut self) -> &mut World {
        self.arrange().world_mut()
    }

    /// Swaps in the assets whose files have changed, as the window does. Like
    /// [`world_mut`](Self::world_mut), it is a change that a replay knows nothing of.
    ///
    /// # Panics
    /// If a file no longer loads.
    #[track_caller]
    pub fn reload_assets(&mut self) -> &mut Self {
        expect(self.arrange().reload_assets());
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

    /// Whether the game has asked to [`Quit`](flipstage::Quit).
    pub fn has_quit(&self) -> bool {
        self.stage.has_quit()
    }

    /// The saves that a player would have by now. [`Game::with_saves`] starts a game from them.
    #[track_caller]
    pub fn saves(&self) -> Saves {
        expect(self.stage.checked_saves())
    }

    /// The input of every tick so far. It prints as a file for a game's `--replay` flag.
    pub fn recording(&self) -> &Replay {
        &self.recording
    }

    /// Asserts on a field, as the inspector names and prints it. The owner is an entity's name or id, or
    /// `resources`. Recorded tests use it, since it needs none of the game's types.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let game = Game::new("lone", 8, 8).spawn((Name::new("dot"), Transform::xy(2.5, 0.0)));
    /// flipstage_golden::play!(game).assert_field("dot", "Transform.position.x", "2.5");
    /// ```
    #[track_caller]
    pub fn assert_field(&mut self, owner: &str, path: &str, expected: &str) -> &mut Self {
        let found = field(self.world(), owner, path).map_or("missing".into(), |it| it.to_string());
        let ticks = self.stage.ticks();
        assert!(
            found == expected,
            "after {ticks} ticks, `{path}` of {owner} is {found}, and not {expected}"
        );
        self
    }

    /// Asserts that this is true of the world now, and after every tick from here on, also in the runs of
    /// [`explore`](Self::explore).
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let mut play = flipstage_golden::play!(Game::new("lone", 8, 8).spawn(Shape::circle(2.0)));
    /// play.always(|world| world.entity_count() == 1).tap(Button::Space).ticks(30);
    /// ```
    #[track_caller]
    pub fn always(&mut self, invariant: impl Fn(&World) -> bool + Sync + 'static) -> &mut Self {
        self.invariants.push(Box::new(invariant));
        expect(self.check_invariants());
        self
    }

    /// Asserts that the game is deterministic: that a fresh game and snapshots of it, given the same
    /// input, come to the same state and frame. Start-up is run again, and so is the function that
    /// declares the game, if `play!` was given a plain call such as `game()`.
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
        self.assert_needs_are_met();
        if !self.has_failed {
            expect(self.stage.check());
        }
        self.settle_arrangement();
        let Self { origin, history, recording, stage, .. } = self;
        if let Err(difference) = divergence::check(origin, history, recording, stage) {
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
pub(crate) fn expect<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
