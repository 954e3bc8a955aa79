//! A search after Go-Explore. It sorts states into cells, keeps the way to one state of each, and
//! plays short random runs from the cells that it has seen least.

mod archive;
mod dead_ends;
mod evidence;
mod hands;
mod long;
mod novelty;
mod paths;
mod routes;
mod rules;
mod run;
mod search;
mod shorten;
mod trial;

use std::marker::PhantomData;

use flipstage::ecs::World;
use flipstage::replay::Replay;
use flipstage::state::{State, Value};
use flipstage_core::host::Need;
pub use long::LONG_SEARCH;
pub use routes::ROUTE_MARK;
pub use rules::Check;
use rules::{Condition, Rules};
use search::{Search, Until};

use super::{Explorer, Finding, FindingKind, Guided};
use crate::play::{Play, expect};

/// The default budgets: of a search that ends at its goal, and of one that spends it all.
const FOR_A_GOAL: u64 = 2_000_000;
const FOR_BUGS: u64 = 200_000;

/// What a test has told its search.
#[derive(Default)]
pub(super) struct Hints<'a> {
    cells: Option<Box<dyn Fn(&World) -> Value + Sync + 'a>>,
    score: Option<Box<dyn Fn(&World) -> f64 + Sync + 'a>>,
    stops: Vec<Box<Condition<'a>>>,
    sometimes: Vec<(String, Box<Condition<'a>>)>,
    allowed: Vec<Check>,
    along: Vec<Replay>,
    works_widgets: bool,
    name: Option<String>,
    budget: Option<u64>,
    memory: Option<usize>,
    threads: usize,
}

/// Hints and limits. Each makes it a guided search.
impl<'a, Kind> Explorer<'a, Kind> {
    /// Says what counts as somewhere new: two states with the same value are in one cell. A tuple's
    /// parts are also looked at one by one, so that a new level or a new key gets its share of the runs.
    ///
    /// Without it, the cells follow from the game's own components and resources, and from positions.
    pub fn cells<S: State>(self, cell: impl Fn(&World) -> S + Sync + 'a) -> Explorer<'a, Guided> {
        self.hint(|it| it.cells = Some(Box::new(move |world| Value::of(&cell(world)))))
    }

    /// Says what is better. Each cell keeps its state of the highest score, and the cells with the
    /// highest get more runs.
    pub fn score<S: Into<f64>>(
        self,
        score: impl Fn(&World) -> S + Sync + 'a,
    ) -> Explorer<'a, Guided> {
        self.hint(|it| it.score = Some(Box::new(move |world| score(world).into())))
    }

    /// Ends a run where this is true, as when the hero has died. So does quitting.
    pub fn stop_if(self, is_over: impl Fn(&World) -> bool + Sync + 'a) -> Explorer<'a, Guided> {
        self.hint(|it| it.stops.push(Box::new(is_over)))
    }

    /// Works the interface too: it clicks, drags and types into whatever widgets a player could.
    pub fn widgets(self) -> Explorer<'a, Guided> {
        self.hint(|it| it.works_widgets = true)
    }

    /// Begins with the cells that a replay's input passes through, from here on. Of a stored route it
    /// takes the part that a search found.
    ///
    /// # Panics
    /// If the text is no replay, or is empty or cut off. The replay of a bug must also be one of this
    /// game and seed.
    #[track_caller]
    pub fn along(self, replay: &str) -> Explorer<'a, Guided> {
        let whole = expect(Replay::parse("replay", replay));
        expect(whole.check_whole());
        if whole.needs(Need::Search) || whole.needs(Need::Invariant) {
            expect(whole.check_game(&self.play.stage));
        }
        self.hint(|it| it.along.push(routes::own_part(&whole, replay, 0)))
    }

    /// Has the search fail unless this is true in at least one tick of one run. That shows that an
    /// invariant was put to the test, or that a secret can be found.
    pub fn sometimes(
        self,
        name: impl Into<String>,
        situation: impl Fn(&World) -> bool + Sync + 'a,
    ) -> Explorer<'a, Guided> {
        self.hint(|it| it.sometimes.push((name.into(), Box::new(situation))))
    }

    /// Turns off a built-in check, for a game that does such a thing on purpose.
    pub fn allow(self, check: Check) -> Explorer<'a, Guided> {
        self.hint(|it| it.allowed.push(check))
    }

    /// Names the stored route, as a golden is named. It starts as `route`.
    pub fn named(self, name: impl Into<String>) -> Explorer<'a, Guided> {
        self.hint(|it| it.name = Some(name.into()))
    }

    /// Sets how many ticks all runs may take together. It starts at 2,000,000 for a search that ends at
    /// a goal, and at 200,000 for one that looks for bugs or dead ends.
    pub fn budget(self, ticks: u64) -> Explorer<'a, Guided> {
        self.hint(|it| it.budget = Some(ticks))
    }

    /// Sets about how many bytes the search may keep. It starts at 512 MiB.
    pub fn memory(self, bytes: usize) -> Explorer<'a, Guided> {
        self.hint(|it| it.memory = Some(bytes))
    }

    /// Sets how many threads play, which changes no result. It starts at one for each core.
    pub fn threads(self, count: usize) -> Explorer<'a, Guided> {
        self.hint(|it| it.threads = count)
    }

    #[track_caller]
    fn hint(self, give: impl FnOnce(&mut Hints<'a>)) -> Explorer<'a, Guided> {
        let Self { play, repertoire, seed, runs, ticks, mut hints, .. } = self;
        give(&mut hints);
        Explorer { play, repertoire, seed, runs, ticks, hints, kind: PhantomData }
    }
}

/// Searches for a goal. Each first runs any input that the script has queued.
impl<'a, Kind> Explorer<'a, Kind> {
    /// Asserts that some input reaches the goal, and plays that, so the script goes on from there.
    ///
    /// The input is stored beside the test's goldens once it is accepted, and is tried first from then
    /// on. If it no longer works, the search goes on from where it stops.
    ///
    /// ```no_run
    /// use flipstage::prelude::*;
    ///
    /// system!(
    ///     #[each]
    ///     fn walk(transform: &mut Transform, input: Res<Input>) {
    ///         transform.position.x += input.direction(Button::Left, Button::Right);
    ///     }
    /// );
    /// let game = Game::new("road", 64, 64).spawn(Transform::default()).systems(walk);
    /// let x = |world: &World| world.query::<&Transform>().single().unwrap().position.x;
    ///
    /// flipstage_golden::play!(game)
    ///     .explore([Button::Left, Button::Right])
    ///     .cells(|world| (x(world) / 16.0) as i32)
    ///     .assert_reaches(|world| x(world) > 2_000.0);
    /// ```
    ///
    /// # Panics
    /// If the budget runs out first, or the search finds a bug.
    #[track_caller]
    pub fn assert_reaches(self, goal: impl Fn(&World) -> bool + Sync) -> &'a mut Play {
        self.ready().keep_routes(&goal)
    }

    /// Searches as [`assert_reaches`](Self::assert_reaches) does, but reads and stores nothing, and
    /// leaves the game at the start. It gives a route, the nearest miss, or a bug.
    #[must_use]
    #[track_caller]
    pub fn find_route(self, goal: impl Fn(&World) -> bool + Sync) -> Finding {
        let this = self.ready();
        let rules = Rules::of(&this, Some(&goal), None);
        let mut search = Search::new(&rules);
        let found = search.go(Until::AllMet, this.hints.budget.unwrap_or(FOR_A_GOAL));
        found.unwrap_or_else(|| search.route(0, &Replay::default())).finish(this.play)
    }

    /// Asserts that the goal is found again from the states that the search reaches. A failure is
    /// evidence of a dead end, and a pass evidence of none: neither is proof.
    ///
    /// # Panics
    /// If it is not, if the goal is not found at all, or if the search finds a bug.
    #[track_caller]
    pub fn assert_no_dead_ends(self, goal: impl Fn(&World) -> bool + Sync) -> &'a mut Play {
        let this = self.ready();
        let found = this.look_for_dead_ends(&goal);
        this.verdict(found)
    }

    /// Gives what [`assert_no_dead_ends`](Self::assert_no_dead_ends) would fail with.
    #[must_use]
    #[track_caller]
    pub fn find_dead_end(self, goal: impl Fn(&World) -> bool + Sync) -> Option<Finding> {
        let this = self.ready();
        Some(this.look_for_dead_ends(&goal)?.finish(this.play))
    }

    #[track_caller]
    fn ready(self) -> Explorer<'a, Guided> {
        assert!(
            self.runs.is_none() && self.ticks.is_none(),
            "`runs` and `ticks` are for random play: give a guided search a `budget`"
        );
        assert!(self.hints.budget != Some(0), "a search needs a budget of at least one tick");
        assert!(!self.play.has_quit(), "the game has quit, so there is nothing to explore");
        self.play.run_out_script();
        self.hint(|_| {})
    }
}

/// Searches for bugs. Each first runs any input that the script has queued.
impl<'a> Explorer<'a, Guided> {
    /// Asserts that the search finds no bug in its whole budget, and meets each
    /// [`sometimes`](Self::sometimes). It leaves the game at the start.
    ///
    /// # Panics
    /// If not, after playing the shortest input found.
    #[track_caller]
    pub fn assert_always(self, invariant: impl Fn(&World) -> bool + Sync) -> &'a mut Play {
        let this = self.ready();
        let found = this.look_for_bugs(&invariant);
        this.verdict(found)
    }

    /// Gives what [`assert_always`](Self::assert_always) would fail with.
    #[must_use]
    #[track_caller]
    pub fn find(self, invariant: impl Fn(&World) -> bool + Sync) -> Option<Finding> {
        let this = self.ready();
        Some(this.look_for_bugs(&invariant)?.finish(this.play))
    }

    #[track_caller]
    fn look_for_bugs(&self, invariant: &Condition<'_>) -> Option<Found> {
        let rules = Rules::of(self, None, Some(invariant));
        let mut search = Search::new(&rules);
        long::go(
            &mut search,
            &self.claim_name(Some("bugs")),
            Until::Spent,
            self.hints.budget.unwrap_or(FOR_BUGS),
        )
    }

    #[track_caller]
    fn verdict(self, found: Option<Found>) -> &'a mut Play {
        let Some(mut found) = found else { return self.play };
        let pictures = std::mem::take(&mut found.pictures);
        let mut finding = found.finish(self.play);
        finding.description += &self.play.add_pictures(pictures);
        finding.fail(self.play)
    }
}

/// A [`Finding`], as the search knows it.
struct Found {
    kind: FindingKind,
    /// From the start of the search.
    input: Replay,
    searched: u64,
    heading: String,
    broken: Option<super::finding::Break>,
    /// Their names and PNG files.
    pictures: Vec<(&'static str, Vec<u8>)>,
}

impl Found {
    fn finish(self, play: &Play) -> Finding {
        let mut finding = Finding::new(self.kind, play, &self.input, self.searched);
        match &self.broken {
            Some(broken) => return finding.of_bug(&self.heading, broken),
            None => finding.description = self.heading,
        }
        finding
    }
}
