//! Rounds of runs. A round's runs are chosen before any is played and taken in in that order, so the
//! number of threads changes nothing.

use std::collections::{BTreeSet, HashSet};

use flipstage::Stage;
use flipstage::ecs::Rng;
use flipstage::replay::Replay;
use flipstage::state::hash;
use serde::{Deserialize, Serialize};

use super::Found;
use super::archive::{Archive, Arrival, Choice, SETBACK, key_of};
use super::novelty::Novelty;
use super::paths::{Paths, Spot};
use super::rules::Rules;
use super::run::{Eyes, Job, Run};
use crate::explore::FindingKind;
use crate::explore::finding::Break;

const MEMORY: usize = 512 << 20;
/// The cells and the input may take one part in so many of the memory. Snapshots have the rest.
const RECORDS_SHARE: usize = 4;
const LINK_BYTES: usize = 32;

/// A round has so many runs, and one more for so many cells, since choosing visits them all.
const FEWEST_RUNS: usize = 16;
const CELLS_FOR_A_RUN: usize = 256;

/// How long a run goes on without news. Few are long, for what takes a long wait.
const PATIENCES: [u64; 16] = [20, 20, 20, 20, 40, 40, 40, 40, 40, 80, 80, 80, 80, 160, 160, 480];
const LONGEST_RUN: u64 = 600;
/// A state is safe if a run has gone on from it for so many ticks.
const SAFE: u64 = 40;

pub(super) struct Search<'a> {
    pub rules: &'a Rules<'a>,
    pub start: Stage,
    pub seed: u64,
    /// Input to begin with.
    pub along: Vec<Replay>,
    /// The keys of cells that are as good as the goal.
    pub open: BTreeSet<u64>,
    pub state: Progress,
}

/// All that a search has to store to go on later.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Progress {
    pub archive: Archive,
    pub paths: Paths,
    pub novelty: Novelty,
    /// For each of the wishes, the shortest way to it.
    pub met: Vec<Option<Arrival>>,
    /// If they are asked for, the keys of each two cells that a run went from and to. `None` is the goal.
    pub links: Option<BTreeSet<(Option<u64>, u64)>>,
    pub ticks: u64,
    /// The most ticks from the start that any run has come.
    pub longest: u64,
    runs: u64,
}

/// When a search ends, if it finds no bug and the budget lasts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    Goal,
    AllMet,
    Spent,
    /// The same, but the last round is whole, so that a larger budget goes on as if it had been given at first.
    Passed,
}

/// The input that broke the game, and how.
pub(super) type Bug = Box<(Replay, Break)>;

impl<'a> Search<'a> {
    pub fn new(rules: &'a Rules<'a>) -> Self {
        let state = Progress { novelty: Novelty::of(rules.start.world()), ..Progress::default() };
        Self {
            rules,
            start: rules.start.clone(),
            seed: rules.seed,
            along: rules.hints.along.clone(),
            open: BTreeSet::new(),
            state,
        }
    }

    /// Gives a bug, or the nearest miss of a wish that has not come true.
    pub fn go(&mut self, until: Until, budget: u64) -> Option<Found> {
        let searched = self.advance(until, budget, &mut |_| {});
        self.conclude(searched)
    }

    pub fn conclude(&self, searched: Result<(), Bug>) -> Option<Found> {
        match searched {
            Err(bug) => Some(self.bug(*bug)),
            Ok(()) => Some(self.miss(self.state.met.iter().position(Option::is_none)?)),
        }
    }

    /// Searches until so many ticks have been played in all.
    pub fn advance(
        &mut self,
        until: Until,
        budget: u64,
        after_round: &mut dyn FnMut(&Progress),
    ) -> Result<(), Bug> {
        if self.state.archive.cells.is_empty() {
            self.begin()?;
        }
        while self.state.ticks < budget && !self.is_done(until) {
            self.round(if until == Until::Passed {
                u32::MAX.into()
            } else {
                budget - self.state.ticks
            })?;
            after_round(&self.state);
        }
        Ok(())
    }

    pub fn input_to(&self, arrival: Arrival) -> Replay {
        self.state.paths.input_to(arrival.spot)
    }

    pub fn found(&self, kind: FindingKind, input: Replay, heading: String) -> Found {
        Found {
            kind,
            input,
            searched: self.state.ticks,
            heading,
            broken: None,
            pictures: Vec::new(),
        }
    }

    pub fn is_done(&self, until: Until) -> bool {
        let Progress { archive, met, .. } = &self.state;
        match until {
            Until::Goal => {
                met.first().is_some_and(Option::is_some)
                    || self.open.iter().any(|it| archive.find(*it).is_some())
            }
            Until::AllMet => met.iter().all(Option::is_some),
            Until::Spent | Until::Passed => false,
        }
    }

    fn begin(&mut self) -> Result<(), Bug> {
        let mut eyes = Eyes::default();
        let looked = Break::catch(|| {
            self.rules.check(&mut self.start.clone())?;
            eyes.look(self, self.start.world());
            Ok(Vec::from_iter(self.rules.wishes.iter().map(|(_, wish)| wish(self.start.world()))))
        });
        let met = looked.map_err(|broken| Box::new((Replay::default(), broken)))?;
        let start = Arrival { spot: Spot::default(), ticks: 0, score: eyes.score, is_safe: true };
        self.state.met = met.into_iter().map(|is_met| is_met.then_some(start)).collect();
        self.state.archive.add(eyes.facets, start, (0, 0), 0);
        for given in std::mem::take(&mut self.along) {
            self.follow(&given, start)?;
        }
        Ok(())
    }

    /// Takes in the cells of some input. The last that it finds are tried first, since input that has
    /// stopped working finds no more.
    fn follow(&mut self, given: &Replay, start: Arrival) -> Result<(), Bug> {
        let (ticks, spent) = (given.ticks(), self.state.ticks);
        // The first pass may only teach which fields tell cells apart.
        for _ in 0..1 + usize::from(self.rules.hints.cells.is_none()) {
            self.state.archive.cells[0].state = start;
            let job = Job {
                cell: 0,
                manner: 0,
                rng: Rng::new(0),
                patience: ticks,
                longest: ticks,
                learns: true,
                given: Some(given),
            };
            let run = self.run(job);
            self.take_in((Choice::default(), start, 0), run)?;
            self.tidy();
        }
        for (age, cell) in (0..).zip(self.state.archive.cells.iter_mut().rev()) {
            cell.tries = (age / 4).min(8);
        }
        self.state.ticks = spent;
        Ok(())
    }

    fn round(&mut self, ticks_left: u64) -> Result<(), Bug> {
        let (archive, mut rng) =
            (&self.state.archive, Rng::new(hash(&(self.seed, self.state.runs))));
        let count = FEWEST_RUNS + archive.cells.len() / CELLS_FOR_A_RUN;
        let count = count.min(ticks_left.div_ceil(LONGEST_RUN) as usize);
        let (mut origins, mut runs) =
            (Vec::new(), Vec::from_iter((0..count).map(|_| Run::default())));
        let chosen = archive.choose(&mut rng, count);
        let this = &*self;
        self.rules.pool.in_place_scope_fifo(|scope| {
            for (choice @ Choice { cell, .. }, run) in chosen.into_iter().zip(&mut runs) {
                let state = archive.cells[cell].state;
                // What led here, or led somewhere lately, may well lead on.
                let lately = &archive.cells[archive.cells.len().saturating_sub(64)..];
                let manner = match rng.range(0.0..1.0) {
                    it if it < 0.25 => archive.cells[cell].manner,
                    it if it < 0.6 => lately[rng.range(0..lately.len())].manner,
                    _ => rng.range(..),
                };
                let patience = PATIENCES[rng.range(0..PATIENCES.len())];
                let longest = LONGEST_RUN.min(ticks_left / count as u64);
                let job = Job {
                    cell,
                    manner,
                    rng: rng.fork(),
                    patience,
                    longest,
                    learns: this.state.runs == 0 || rng.chance(0.1),
                    given: None,
                };
                origins.push((choice, state, manner));
                scope.spawn_fifo(move |_| *run = this.run(job));
            }
        });
        origins.into_iter().zip(runs).try_for_each(|(origin, run)| self.take_in(origin, run))?;
        self.tidy();
        Ok(())
    }

    /// The run began in this cell and state, with this manner.
    fn take_in(
        &mut self,
        (choice @ Choice { cell, .. }, from, manner): (Choice, Arrival, u64),
        mut run: Run,
    ) -> Result<(), Bug> {
        let Progress { archive, paths, novelty, met, links, ticks, longest, runs } =
            &mut self.state;
        (*ticks, *runs) = (*ticks + run.input.ticks(), *runs + 1);
        *longest = (*longest).max(from.ticks + run.input.ticks());
        if let Some(broken) = run.broken {
            let mut input = paths.input_to(from.spot);
            (0..run.input.ticks()).for_each(|tick| input.push(run.input.input(tick)));
            return Err(Box::new((input, broken)));
        }
        paths.use_snapshot(from.spot, run.start, *runs);
        novelty.learn(run.notes);
        let is_safe = |ticks: u64| run.input.ticks() >= ticks + SAFE;
        let spot = |ticks: u64| Spot { leg: *runs, ticks };
        let arrival = |ticks: u64, score: f64| Arrival {
            spot: spot(ticks),
            ticks: from.ticks + ticks,
            score,
            is_safe: is_safe(ticks),
        };
        if archive.cells[cell].state.spot == from.spot {
            archive.cells[cell].state.is_safe |= is_safe(0) || !run.has_setback;
        }
        let mut last = key_of(&archive.cells[cell].facets);
        // The cell that new ones count from. What lies behind a door is deeper than its key.
        let (mut depth, mut before) = (archive.cells[cell].depth, last);
        let (mut visited, mut is_fruitful, mut needed) = (HashSet::from([last]), false, 0);
        for sighting in run.sightings {
            let (key, new) = (key_of(&sighting.facets), arrival(sighting.ticks, sighting.score));
            if !sighting.details.is_empty() {
                let fresh = sighting.details.iter().filter(|it| novelty.use_up(it)).count();
                if fresh > 0 && archive.find(key).is_none() {
                    archive.add(sighting.facets, new, (depth, before), manner);
                    needed = sighting.ticks;
                }
                continue;
            }
            is_fruitful |= archive.is_news(key, new.score);
            let is_taken = match archive.find(key).map(|index| &mut archive.cells[index]) {
                Some(known) => {
                    known.visits += u32::from(visited.insert(key));
                    (known.depth, known.before) =
                        (known.depth, known.before).min((depth + 1, before));
                    if known.depth + SETBACK >= depth {
                        (depth, before) = (known.depth, key);
                    }
                    known.prefers(&new).then(|| known.take(new)).is_some()
                }
                None => {
                    depth += 1;
                    visited.insert(key);
                    archive.add(sighting.facets, new, (depth, before), manner);
                    before = key;
                    true
                }
            };
            if is_taken {
                needed = sighting.ticks;
                paths.use_snapshot(new.spot, sighting.stage, *runs);
            }
            links.iter_mut().for_each(|links| _ = links.insert((Some(key), last)));
            last = key;
        }
        archive.note_try(choice, is_fruitful);
        if self.rules.goal.is_some() && run.met[0].is_some() {
            links.iter_mut().for_each(|links| _ = links.insert((None, last)));
        }
        for (best, ticks) in met.iter_mut().zip(run.met) {
            if let Some(ticks) =
                ticks.filter(|it| best.is_none_or(|best| from.ticks + it < best.ticks))
            {
                (*best, needed) = (Some(arrival(ticks, 0.0)), needed.max(ticks));
            }
        }
        if needed > 0 {
            run.input.forget_after(needed);
            paths.add(*runs, from.spot, run.input);
        }
        Ok(())
    }

    /// Acts on what the runs have taught, and keeps to the memory.
    fn tidy(&mut self) {
        let (state, memory) = (&mut self.state, self.rules.hints.memory.unwrap_or(MEMORY));
        state.archive.settle();
        let changed = state.novelty.judge(self.rules.start.world());
        if !changed.is_empty() {
            state.archive.forget(&changed);
            state.drop_loose_links();
        }
        if state.bytes() > memory / RECORDS_SHARE {
            state.prune();
            // It makes room for a while, or each round would prune.
            while state.bytes() > memory / RECORDS_SHARE * 3 / 4 && state.archive.cells.len() > 1 {
                state.archive.thin();
                state.drop_loose_links();
                state.prune();
            }
        }
        state.paths.limit_snapshots(memory.saturating_sub(state.bytes()));
    }
}

impl Progress {
    /// Without the snapshots.
    fn bytes(&self) -> usize {
        self.archive.bytes()
            + self.paths.bytes()
            + LINK_BYTES * self.links.as_ref().map_or(0, BTreeSet::len)
    }

    fn drop_loose_links(&mut self) {
        let is_cell = |key: u64| self.archive.find(key).is_some();
        if let Some(links) = &mut self.links {
            links.retain(|(to, from)| is_cell(*from) && to.is_none_or(is_cell));
        }
    }

    fn prune(&mut self) {
        let states =
            self.archive.cells.iter().map(|cell| &cell.state).chain(self.met.iter().flatten());
        self.paths.keep_only(states.map(|it| it.spot));
    }
}
