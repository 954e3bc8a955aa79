//! The cells that were reached, and which of them to go on from.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use flipstage::ecs::Rng;
use serde::{Deserialize, Serialize};

use super::paths::Spot;

/// About what a cell takes, and each of its facets. They are the same everywhere, as results must be.
const CELL_BYTES: usize = 200;
const FACET_BYTES: usize = 32;

/// A cell's state may be doomed, or wrong in a way that the cell does not show, such as a lift that
/// has just left. After so many fruitless runs it gives way to one that took longer, and then to one
/// with a lower score.
const PATIENCE: u32 = 3;
const PATIENCE_WITH_SCORE: u32 = 12;
/// How many ticks longer, for each run that has begun in the cell.
const DETOUR: u64 = 40;

/// How many times less likely the cell with the lowest score is to be chosen.
const LOW_SCORE: f64 = 10.0;

/// A step to a cell that is so much less deep is a setback, as when the hero dies, unless it leaves him in
/// his place. Then he has spent something, such as a key, and the state gets a cell with this facet more.
pub(super) const SETBACK: u32 = 24;
pub(super) const SPENT: Facet = Facet { part: u64::MAX, value: u64::MAX, is_detail: false };

/// How many ways of choosing a cell there are.
const WAYS: usize = 7;

/// One part of what tells cells apart: hashes of which part, and of that with its value.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Facet {
    pub part: u64,
    pub value: u64,
    /// Whether it is a detail that the test's `cells` do not show, such as where a crate is. The first
    /// state with each of its values has a cell of its own.
    pub is_detail: bool,
}

pub(super) fn key_of(facets: &[Facet]) -> u64 {
    facets.iter().fold(0, |key, facet| key.wrapping_add(facet.value))
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Archive {
    /// In the order of their discovery.
    pub cells: Vec<Cell>,
    by_key: BTreeMap<u64, usize>,
    /// The values of facets that stayed as they were in a step to a new cell.
    eventful: BTreeSet<u64>,
    /// The part with the most values, which is usually the place.
    finest: u64,
    /// For each way of choosing, how many of its recent runs found something, and how many there were.
    yields: [(f64, f64); WAYS],
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Cell {
    pub facets: Vec<Facet>,
    pub state: Arrival,
    /// The highest of all arrivals, and the fewest ticks that one took.
    best_score: f64,
    fewest_ticks: u64,
    /// How many runs have passed through it, and how many began in it.
    pub visits: u32,
    pub tries: u32,
    /// Of the latter, those since one found something or the state was replaced.
    failures: u32,
    /// The fewest cells that are known to lie on the way to it.
    pub depth: u32,
    /// The key of the last of those.
    pub before: u64,
    /// The seed of the manner of the run that found it.
    pub manner: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Arrival {
    pub spot: Spot,
    /// From the start of the search.
    pub ticks: u64,
    pub score: f64,
    /// Whether some run has gone on from it for a while without a setback.
    pub is_safe: bool,
}

/// A cell to go on from, and the way in which it was chosen.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    pub cell: usize,
    way: usize,
}

/// The cells that share one value of one part.
#[derive(Default)]
struct Group {
    part: u64,
    cells: u32,
    /// The least.
    depth: u32,
    tries: u32,
    rarity: f64,
    weight: f64,
}

impl Archive {
    pub fn find(&self, key: u64) -> Option<usize> {
        self.by_key.get(&key).copied()
    }

    /// Whether a state is news: in a new cell, or the best of its own.
    pub fn is_news(&self, key: u64, score: f64) -> bool {
        self.find(key).is_none_or(|index| score > self.cells[index].best_score)
    }

    pub fn add(
        &mut self,
        facets: Vec<Facet>,
        state: Arrival,
        (depth, before): (u32, u64),
        manner: u64,
    ) {
        if let Some(from) = self.find(before).filter(|_| facets.iter().all(|it| !it.is_detail)) {
            let kept = facets.iter().filter(|it| self.cells[from].facets.contains(it));
            self.eventful.extend(kept.map(|it| it.value));
        }
        self.by_key.insert(key_of(&facets), self.cells.len());
        let (best_score, fewest_ticks) = (state.score, state.ticks);
        let [visits, tries, failures] = [0; 3];
        self.cells.push(Cell {
            facets,
            state,
            best_score,
            fewest_ticks,
            visits,
            tries,
            failures,
            depth,
            before,
            manner,
        });
    }

    /// Picks the cells for so many runs. Each way of choosing has a share, which grows while it finds things.
    pub fn choose(&self, rng: &mut Rng, count: usize) -> Vec<Choice> {
        let cells = &self.cells;
        // A low score, or a state that seems doomed, counts against a cell however it is chosen.
        let scores = self.ranks(|cell| cell.state.score);
        let standings = scores.iter().zip(cells);
        let promises =
            Vec::from_iter(standings.map(|(rank, cell)| {
                cell.promise() / (1.0 + LOW_SCORE * rank / cells.len() as f64)
            }));
        let rarities = Vec::from_iter(
            cells.iter().zip(&promises).map(|(cell, promise)| cell.rarity() * promise),
        );
        let plain = Vec::from_iter(
            cells
                .iter()
                .zip(&rarities)
                .map(|(it, rarity)| if it.is_detail() { 0.0 } else { *rarity }),
        );
        let details = Vec::from_iter(rarities.iter().zip(&plain).map(|(all, plain)| all - plain));
        let ages = cells.iter().rev().scan(-1.0, |age, cell| {
            *age += f64::from(!cell.is_detail());
            Some(f64::max(*age, 0.0))
        });
        let ages = Vec::from_iter(Vec::from_iter(ages).into_iter().rev());
        // The deepest, the newest, the best, those of a rare part, the eventful, the rare, and details.
        let ways = [
            (3.0, self.by_rank(&self.ranks(|cell| cell.depth.into()), &promises)),
            (2.0, self.by_rank(&ages, &promises)),
            (0.5, self.by_rank(&scores, &promises)),
            (3.0, self.by_facet(&plain)),
            (3.0, self.by_event(&promises)),
            (0.25, plain),
            (0.2, details),
        ];
        let mut ways = ways.map(|(share, mut weights)| {
            accumulate(&mut weights);
            (share, weights)
        });
        for ((share, ends), (found, runs)) in ways.iter_mut().zip(self.yields) {
            *share *= f64::from(ends.last() > Some(&0.0)) * (0.05 + (found + 0.5) / (runs + 2.0));
        }
        let mut shares = ways.each_ref().map(|way| way.0);
        accumulate(&mut shares);
        let mut pick = |ends: &[f64]| {
            let point = rng.range(0.0..ends[ends.len() - 1]);
            ends.partition_point(|end| *end <= point)
        };
        let choice = |_| {
            let way = pick(&shares);
            Choice { cell: pick(&ways[way].1), way }
        };
        (0..count).map(choice).collect()
    }

    /// Notes what came of a run.
    pub fn note_try(&mut self, Choice { cell, way }: Choice, was_fruitful: bool) {
        let (cell, (found, runs)) = (&mut self.cells[cell], &mut self.yields[way]);
        (cell.tries, cell.failures) =
            (cell.tries + 1, if was_fruitful { 0 } else { cell.failures + 1 });
        (*found, *runs) = (0.97 * *found + f64::from(was_fruitful), 0.97 * *runs + 1.0);
    }

    /// For each cell, how many measure more. Scores and depths have no unit, so only their order counts.
    fn ranks(&self, measure: fn(&Cell) -> f64) -> Vec<f64> {
        let mut sorted =
            Vec::from_iter(self.cells.iter().filter(|it| !it.is_detail()).map(measure));
        sorted.sort_unstable_by(|a, b| b.total_cmp(a));
        self.cells
            .iter()
            .map(|cell| sorted.partition_point(|it| *it > measure(cell)) as f64)
            .collect()
    }

    /// Favours the cells that rank first, unless all are equal.
    fn by_rank(&self, ranks: &[f64], promises: &[f64]) -> Vec<f64> {
        let differ = ranks.iter().any(|rank| *rank > 0.0);
        let weight = |((cell, rank), promise): ((&Cell, &f64), &f64)| {
            f64::from(differ && !cell.is_detail()) * promise
                / square((16.0 + rank) * (6.0 + f64::from(cell.tries)))
        };
        self.cells.iter().zip(ranks).zip(promises).map(weight).collect()
    }

    /// Favours the few places at which something else has changed, such as the tile before a door. What
    /// happened there may go otherwise later in the game.
    fn by_event(&self, promises: &[f64]) -> Vec<f64> {
        let (mut parts, mut seen) = (HashMap::<u64, [usize; 2]>::new(), HashSet::new());
        let facets = self.cells.iter().flat_map(|it| &it.facets).filter(|it| !it.is_detail);
        for facet in facets.filter(|it| seen.insert(it.value)) {
            parts.entry(facet.part).or_default()
                [usize::from(self.eventful.contains(&facet.value))] += 1;
        }
        let stands_out = |it: &Facet| {
            parts[&it.part][0] > 3 * parts[&it.part][1] && self.eventful.contains(&it.value)
        };
        let weight = |(cell, promise): (&Cell, &f64)| {
            let counts = !cell.is_detail() && cell.facets.iter().any(stands_out);
            f64::from(counts)
                * promise
                * square(f64::from(cell.depth) / (2.0 + f64::from(cell.tries)))
        };
        self.cells.iter().zip(promises).map(weight).collect()
    }

    /// Shares out among the parts of the facets, and most to those with few values, such as the chapter
    /// of a story. A part's share goes to the values that come late in the game and were tried little,
    /// and a value's to its cells by their rarity.
    fn by_facet(&self, rarities: &[f64]) -> Vec<f64> {
        let (mut groups, mut numbers, mut members) = (Vec::new(), HashMap::new(), Vec::new());
        for (index, cell) in self.cells.iter().enumerate().filter(|it| !it.1.is_detail()) {
            for &Facet { part, value, .. } in &cell.facets {
                let number = *numbers.entry(value).or_insert_with(|| {
                    groups.push(Group { part, depth: cell.depth, ..Group::default() });
                    groups.len() - 1
                });
                let group = &mut groups[number];
                (group.rarity, group.tries) =
                    (group.rarity + rarities[index], group.tries + cell.tries);
                (group.depth, group.cells) = (group.depth.min(cell.depth), group.cells + 1);
                members.push((index, number));
            }
        }
        let mut order = Vec::from_iter(0..groups.len());
        order.sort_by_key(|number| Reverse(groups[*number].depth));
        // For each part, its count of values and their weight.
        let mut parts = HashMap::<u64, (f64, f64)>::new();
        for number in order {
            let group = &mut groups[number];
            let (count, all) = parts.entry(group.part).or_default();
            let effort = 1.0 + f64::from(group.tries) / f64::from(group.cells);
            group.weight = f64::from(group.cells).sqrt() / square(effort) / square(1.0 + *count);
            (*count, *all) = (*count + 1.0, *all + group.weight);
        }
        let mut weights = vec![0.0; self.cells.len()];
        for (index, number) in members {
            let Group { part, weight, rarity, .. } = groups[number];
            let (count, all) = parts[&part];
            weights[index] +=
                weight / (all + 1.0) / count.max(4.0).sqrt() * rarities[index] / rarity;
        }
        weights
    }

    /// Whether two cells agree in the part that has the most values.
    pub fn is_same_place(&self, one: &[Facet], other: &[Facet]) -> bool {
        let is_place = |it: &&Facet| it.part == self.finest && !it.is_detail;
        one.iter().find(is_place) == other.iter().find(is_place)
    }

    /// Finds the part with the most values, and passes shortcuts on to the cells beyond them.
    pub fn settle(&mut self) {
        let (mut counts, mut seen) = (BTreeMap::<u64, usize>::new(), HashSet::new());
        let facets = self.cells.iter().flat_map(|it| &it.facets).filter(|it| !it.is_detail);
        for facet in facets.filter(|it| seen.insert(it.value)) {
            *counts.entry(facet.part).or_default() += 1;
        }
        self.finest = counts.into_iter().max_by_key(|it| it.1).map_or(0, |it| it.0);
        for index in 0..self.cells.len() {
            if let Some(before) = self.find(self.cells[index].before) {
                self.cells[index].depth = self.cells[index].depth.min(self.cells[before].depth + 1);
            }
        }
    }

    /// The cell with the highest score, and of those the furthest.
    pub fn furthest(&self) -> &Cell {
        let rank = |cell: &&Cell| (!cell.is_detail(), cell.state.score, cell.depth);
        let best =
            self.cells.iter().reduce(|best, it| if rank(&it) > rank(&best) { it } else { best });
        best.expect("the start has a cell")
    }

    pub fn bytes(&self) -> usize {
        self.cells.iter().map(|cell| CELL_BYTES + FACET_BYTES * cell.facets.len()).sum()
    }

    /// Drops the half of the cells that were seen most, and of equals the older.
    pub fn thin(&mut self) {
        let mut order = Vec::from_iter(0..self.cells.len());
        order.sort_by_key(|index| Reverse(self.cells[*index].visits));
        let mut kept = order.split_off(order.len() / 2);
        kept.sort_unstable();
        self.rebuild(Vec::from_iter(kept.into_iter().map(|index| self.cells[index].clone())));
    }

    /// Merges the cells that differ only in these parts.
    pub fn forget(&mut self, parts: &[u64]) {
        let mut cells = std::mem::take(&mut self.cells);
        cells.iter_mut().for_each(|cell| cell.facets.retain(|it| !parts.contains(&it.part)));
        self.rebuild(cells);
    }

    fn rebuild(&mut self, cells: Vec<Cell>) {
        let values = BTreeSet::from_iter(cells.iter().flat_map(|it| &it.facets).map(|it| it.value));
        *self = Self {
            yields: self.yields,
            finest: self.finest,
            eventful: &self.eventful & &values,
            ..Self::default()
        };
        for cell in cells {
            let next = self.cells.len();
            if *self.by_key.entry(key_of(&cell.facets)).or_insert(next) == next {
                self.cells.push(cell);
            }
        }
    }
}

impl Cell {
    /// Whether this state should take the place of its own.
    pub fn prefers(&self, new: &Arrival) -> bool {
        let old = &self.state;
        let is_near = new.ticks <= self.fewest_ticks + DETOUR * u64::from(self.tries);
        if new.score > self.best_score || (new.is_safe && self.is_doomed()) {
            true
        } else if new.score < old.score || (old.is_safe && !new.is_safe) {
            is_near && self.failures >= PATIENCE_WITH_SCORE
        } else {
            new.score > old.score
                || new.ticks < self.fewest_ticks
                || (is_near && self.failures >= PATIENCE)
        }
    }

    pub fn take(&mut self, new: Arrival) {
        if new.score > self.best_score {
            (self.best_score, self.fewest_ticks, self.visits, self.tries) =
                (new.score, new.ticks, 0, 0);
        } else if new.is_safe && self.is_doomed() {
            (self.visits, self.tries) = (self.visits / 2, self.tries / 2);
        }
        (self.state, self.failures, self.fewest_ticks) = (new, 0, self.fewest_ticks.min(new.ticks));
    }

    pub fn is_detail(&self) -> bool {
        self.facets.last().is_some_and(|it| it.is_detail)
    }

    fn rarity(&self) -> f64 {
        1.0 / square(1.0 + f64::from(self.visits).sqrt() + f64::from(self.tries))
    }

    fn is_doomed(&self) -> bool {
        !self.state.is_safe && self.tries > 0
    }

    fn promise(&self) -> f64 {
        if self.is_doomed() { 0.2 } else { 1.0 }
    }
}

fn square(number: f64) -> f64 {
    number * number
}

/// Makes each the sum of itself and those before it.
fn accumulate(weights: &mut [f64]) {
    (1..weights.len()).for_each(|index| weights[index] += weights[index - 1]);
}
