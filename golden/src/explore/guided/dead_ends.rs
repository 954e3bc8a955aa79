//! Looking for states from which the goal is out of reach.

use std::collections::{BTreeSet, HashMap, HashSet};

use flipstage::ecs::Rng;
use flipstage::time::Time;

use super::archive::{Archive, Cell, Facet, SETBACK, SPENT, key_of};
use super::rules::{Condition, Rules};
use super::search::{Bug, Progress, Search, Until};
use super::{FOR_A_GOAL, FOR_BUGS, Found, long};
use crate::explore::{Explorer, FindingKind, Guided};

/// From how many states the goal is sought again.
const PROBES: usize = 32;
/// A state that ends within so many seconds whatever the input is lost, as in a fall, but is not stuck.
const DOOM: f32 = 10.0;
/// It is given up once so many times the ticks that its longest run lasted have been played.
const STRUGGLE: u64 = 64;

impl Explorer<'_, Guided> {
    #[track_caller]
    pub(super) fn look_for_dead_ends(&self, goal: &Condition<'_>) -> Option<Found> {
        let rules = Rules::of(self, Some(goal), None);
        let mut search = Search::new(&rules);
        search.state.links = Some(BTreeSet::new());
        let budget = self.hints.budget;
        let found = search.go(Until::AllMet, budget.unwrap_or(FOR_A_GOAL)).or_else(|| {
            let budget = budget.unwrap_or(FOR_BUGS.max(2 * search.state.ticks));
            long::go(&mut search, &self.claim_name(Some("dead-ends")), Until::Spent, budget)
        });
        found.or_else(|| search.probe())
    }
}

impl Search<'_> {
    /// Searches anew from cells that no run is known to lead from to the goal, for one that is, each time
    /// with as many ticks as the whole search had. Where something was spent only the goal will do, since
    /// the state looks like those in which it can still be had.
    fn probe(&mut self) -> Option<Found> {
        let (mut rng, mut cleared) = (Rng::new(self.seed), HashSet::new());
        let losses = losses(&self.state.archive);
        let (mut probes, mut lost_ticks) = (0, 0);
        while probes < PROBES {
            let (Progress { archive, paths, novelty, links, ticks, .. }, rules) =
                (&mut self.state, self.rules);
            let links = links.as_mut()?;
            let open = leading_to_the_goal(links);
            let is_suspect = |index: &usize| {
                let cell = &archive.cells[*index];
                let is_open = cell.is_detail() || open.contains(&key_of(&cell.facets));
                (losses[*index].is_some() || !is_open) && !cleared.contains(index)
            };
            let mut suspects = Vec::from_iter((0..archive.cells.len()).filter(is_suspect));
            rng.shuffle(&mut suspects);
            let index =
                suspects.into_iter().max_by_key(|it| (losses[*it], archive.cells[*it].tries))?;
            cleared.insert(index);
            let start = paths.stage_at(archive.cells[index].state.spot, &self.start);
            paths.limit_snapshots(0);
            let mut again = Search {
                rules,
                start,
                seed: rng.range(..),
                along: Vec::new(),
                open: if losses[index].is_some() { BTreeSet::new() } else { open },
                state: Progress::default(),
            };
            (again.state.novelty, again.state.links) = (novelty.clone(), Some(BTreeSet::new()));
            again.state.novelty.is_fixed = true;
            let (searched, budget) = (again.seek_unless_doomed(*ticks), *ticks);
            links.extend(again.state.links.take().into_iter().flatten());
            let cell = &self.state.archive.cells[index];
            // States that are lost count as no probes, until they have cost as much as one.
            let is_lost = matches!(searched, Ok(false));
            lost_ticks += u64::from(is_lost) * (cell.state.ticks + again.state.ticks);
            probes += usize::from(!is_lost || lost_ticks > budget);
            if let Err(bug) = searched {
                let (mut input, (rest, broken)) = (self.input_to(cell.state), *bug);
                (0..rest.ticks()).for_each(|tick| input.push(rest.input(tick)));
                return Some(self.bug((input, broken)));
            } else if !is_lost && !again.is_done(Until::Goal) {
                let input = self.input_to(cell.state);
                let heading = format!(
                    "the search reached a state from which it did not find the goal again, in {budget} ticks \
                     and {} cells. That is evidence of a dead end, not proof.\nThe state comes after {} ticks{}",
                    again.state.archive.cells.len(),
                    self.start.ticks() + input.ticks(),
                    self.cell_of(&again.start),
                );
                let pictures = again.pictures(&self.start, &input);
                return Some(Found {
                    pictures,
                    ..self.found(FindingKind::DeadEnd, input, heading)
                });
            }
        }
        None
    }

    /// Returns false, and soon, if no input is found that lives on.
    fn seek_unless_doomed(&mut self, budget: u64) -> Result<bool, Bug> {
        let doom = (DOOM * self.start.world().res::<Time>().rate() as f32) as u64;
        let is_safe = self.rules.lasts(&self.start, DOOM, |_| true);
        while !is_safe && self.state.longest < doom && !self.is_done(Until::Goal) {
            let share = budget.min(STRUGGLE * self.state.longest.max(1));
            if self.state.ticks >= share {
                return Ok(false);
            }
            self.advance(Until::Goal, share, &mut |_| {})?;
        }
        self.advance(Until::Goal, budget, &mut |_| {}).map(|()| true)
    }
}

/// For each cell in which something was spent, how much deeper it is than those that it looks like. That
/// is its twin. Where the hero had not been without the thing it has none, but a part that seldom changes
/// goes back there to an earlier value.
fn losses(archive: &Archive) -> Vec<Option<u32>> {
    let known = |key: u64| Some(&archive.cells[archive.find(key)?]);
    let left_behind = |cell: &Cell| -> Vec<Facet> {
        let earlier = known(cell.before).filter(|_| !cell.is_detail()).map(|it| &it.facets);
        earlier.into_iter().flatten().filter(|it| !cell.facets.contains(it)).copied().collect()
    };
    let (mut least_depths, mut changes) = (HashMap::new(), HashMap::<u64, usize>::new());
    for cell in &archive.cells {
        for facet in &cell.facets {
            let least = least_depths.entry(facet.value).or_insert(cell.depth);
            *least = cell.depth.min(*least);
        }
        left_behind(cell).iter().for_each(|it| *changes.entry(it.part).or_default() += 1);
    }
    let goes_back_to = |cell: &Cell, old: &Facet| {
        // A part that is as it was at the start may have no facet.
        let new = cell.facets.iter().find(|it| it.part == old.part);
        let depth = new.map_or(0, |it| least_depths[&it.value]);
        let is_rare = changes[&old.part] * (SETBACK as usize) < archive.cells.len();
        (is_rare && *old != SPENT && depth < least_depths[&old.value]).then_some(depth)
    };
    let loss = |cell: &Cell| {
        let depth = match cell.facets.strip_suffix(&[SPENT]) {
            Some(twin) => known(key_of(twin))?.depth,
            None => left_behind(cell).iter().filter_map(|old| goes_back_to(cell, old)).min()?,
        };
        cell.depth.checked_sub(depth).filter(|it| *it > SETBACK)
    };
    archive.cells.iter().map(loss).collect()
}

/// The keys of the cells from which links lead there.
fn leading_to_the_goal(links: &BTreeSet<(Option<u64>, u64)>) -> BTreeSet<u64> {
    let (mut open, mut waiting) = (BTreeSet::new(), vec![None]);
    while let Some(to) = waiting.pop() {
        let sources = links.range((to, 0)..=(to, u64::MAX)).map(|(_, from)| *from);
        waiting.extend(sources.filter(|from| open.insert(*from)).map(Some));
    }
    open
}
