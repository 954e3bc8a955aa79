//! The cells that were reached, and which of them to go on from.

use std::collections::{BTreeMap, HashMap};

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

/// One part of what tells cells apart: hashes of which part, and of that with its value.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Facet {
    pub part: u64,
    pub value: u64,
}

pub(super) fn key_of(facets: &[Facet]) -> u64 {
    facets.iter().fold(0, |key, facet| key.wrapping_add(facet.value))
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Archive {
    /// In the order of their discovery.
    pub cells: Vec<Cell>,
    by_key: BTreeMap<u64, usize>,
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
    /// How many cells were new on the way to it.
    pub depth: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Arrival {
    pub spot: Spot,
    /// From the start of the search.
    pub ticks: u64,
    pub score: f64,
    /// The seed of the manner of the run that came here.
    pub manner: u64,
}

impl Archive {
    pub fn find(&self, key: u64) -> Option<usize> {
        self.by_key.get(&key).copied()
    }

    /// Whether a state is news: in a new cell, or the best of its own.
    pub fn is_news(&self, key: u64, score: f64) -> bool {
        self.find(key).is_none_or(|index| score > self.cells[index].best_score)
    }

    pub fn add(&mut self, facets: Vec<Facet>, state: Arrival, depth: u32) {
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
        });
    }

    /// Picks cells among those that are admitted. Each part of the facets has an equal share, and so do
    /// the cells as a whole and the score. A part's share goes mostly to its values that were tried
    /// least, and a value's to its cells that were seen least.
    pub fn choose(
        &self,
        rng: &mut Rng,
        count: usize,
        admits: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let rarity =
            |cell: &Cell| 1.0 / square(1.0 + f64::from(cell.visits) + f64::from(cell.tries));
        let admitted = Vec::from_iter((0..self.cells.len()).filter(|index| admits(*index)));
        let cells = || admitted.iter().map(|index| &self.cells[*index]);

        // For each value, its part, its cells' rarity, and their tries.
        let (mut values, mut numbers) = (Vec::<(u64, f64, f64)>::new(), HashMap::new());
        let mut memberships = Vec::new();
        for (cell, facet) in cells().flat_map(|cell| cell.facets.iter().map(move |it| (cell, it))) {
            let number = *numbers.entry(facet.value).or_insert(values.len());
            if number == values.len() {
                values.push((facet.part, 0.0, 0.0));
            }
            values[number].1 += rarity(cell);
            values[number].2 += f64::from(cell.tries);
            memberships.push(number);
        }
        let neglect = |tries: f64| 1.0 / square(4.0 + tries);
        let mut parts = BTreeMap::<u64, f64>::new();
        values
            .iter()
            .for_each(|(part, _, tries)| *parts.entry(*part).or_default() += neglect(*tries));
        let shares = values.iter().map(|(part, all, tries)| neglect(*tries) / parts[part] / all);
        let (shares, mut memberships) = (Vec::from_iter(shares), memberships.into_iter());

        let mut scores = Vec::from_iter(cells().map(|cell| cell.state.score));
        scores.sort_unstable_by(|a, b| b.total_cmp(a));
        let merit =
            |cell: &Cell| 1.0 / (4 + scores.partition_point(|it| *it > cell.state.score)) as f64;
        let all: f64 = cells().map(rarity).sum();
        let all_merit: f64 = cells().map(|cell| rarity(cell) * merit(cell)).sum();

        let mut total = 0.0;
        let ends = Vec::from_iter(cells().map(|cell| {
            let own: f64 = memberships.by_ref().take(cell.facets.len()).map(|it| shares[it]).sum();
            total += rarity(cell) * (own + 0.5 / all + 0.5 * merit(cell) / all_merit);
            total
        }));
        let mut pick = || {
            let point = rng.range(0.0..total);
            admitted[ends.partition_point(|end| *end <= point)]
        };
        (0..count).filter(|_| !admitted.is_empty()).map(|_| pick()).collect()
    }

    /// The cell with the highest score, and of those the furthest.
    pub fn furthest(&self) -> &Cell {
        let cells = self.cells.iter();
        let best = cells
            .max_by(|a, b| a.state.score.total_cmp(&b.state.score).then(a.depth.cmp(&b.depth)));
        best.expect("the start has a cell")
    }

    pub fn bytes(&self) -> usize {
        self.cells.iter().map(|cell| CELL_BYTES + FACET_BYTES * cell.facets.len()).sum()
    }

    /// Drops the half of the cells that were seen most, and of equals the older.
    pub fn thin(&mut self) {
        let mut order = Vec::from_iter(0..self.cells.len());
        order.sort_by_key(|index| std::cmp::Reverse(self.cells[*index].visits));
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
        *self = Self::default();
        for cell in cells {
            let next = self.cells.len();
            if *self.by_key.entry(key_of(&cell.facets)).or_insert(next) == next {
                self.cells.push(cell);
            }
        }
    }
}

impl Cell {
    pub fn note_try(&mut self, was_fruitful: bool) {
        self.tries += 1;
        self.failures = if was_fruitful { 0 } else { self.failures + 1 };
    }

    /// Takes this state in place of its own if it should, and says whether it did.
    pub fn offer(&mut self, new: Arrival) -> bool {
        if new.score > self.best_score {
            (self.best_score, self.fewest_ticks, self.visits, self.tries) =
                (new.score, new.ticks, 0, 0);
        }
        let is_shortest = new.ticks < self.fewest_ticks;
        let is_near = new.ticks <= self.fewest_ticks + DETOUR * u64::from(self.tries);
        let is_taken = new.score > self.state.score
            || (new.score == self.state.score
                && (is_shortest || (is_near && self.failures >= PATIENCE)))
            || (is_near && self.failures >= PATIENCE_WITH_SCORE);
        if is_taken {
            (self.state, self.failures) = (new, 0);
            self.fewest_ticks = self.fewest_ticks.min(new.ticks);
        }
        is_taken
    }
}

fn square(number: f64) -> f64 {
    number * number
}
