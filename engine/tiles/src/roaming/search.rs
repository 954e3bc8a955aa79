//! The one search behind routes and distances: A* with a goal, and Dijkstra's without.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use flipstage_core::math::{IVec2, ivec2};
use flipstage_core::state::State;

use super::{CellMap, Pathfinder};

/// The lengths of the two kinds of step. Whole numbers make ties exact, and these are within two
/// millionths of √2 to each other.
pub(super) const STRAIGHT: u64 = 408;
const DIAGONAL: u64 = 577;

/// The spots along a page's side.
const PAGE: i32 = 8;

#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// Walks from the start, until the squared way that is left is no more than the slack.
    Reach { goal: IVec2, slack: u64 },
    /// Finds the ways that lead to the start.
    Spread { range: u64 },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Arrived,
    Exhausted,
    GaveUp,
}

/// What is known of a spot.
#[derive(State, Clone, Copy, Default)]
pub(super) struct Mark {
    /// The cost of the best way so far.
    pub total: u64,
    /// The cost of a step onto it, which is 0 if it is blocked, once that was asked.
    cost: Option<u32>,
    /// The step towards the start. A blocked spot has that to the first free one beside it.
    pub back: Option<[i8; 2]>,
    /// Whether no way to it can be better.
    pub is_settled: bool,
}

/// A mark for each spot, in square pages, so that a search takes memory only where it goes.
#[derive(Clone, Default)]
pub(super) struct Marks {
    /// Where each page starts.
    pages: CellMap<u64>,
    pub all: Vec<Mark>,
}

pub(super) struct Search<'a> {
    rules: &'a Pathfinder<'a>,
    aim: Aim,
    /// Where straight lines are measured to: the goal, or else the start.
    focus: IVec2,
    /// By estimated cost, and among equals by the straight line, the row and the column.
    open: BinaryHeap<Reverse<(u64, u64, i32, i32)>>,
    /// The settled spot that is nearest to the focus, and the cheapest of those.
    nearest: (u64, u64, IVec2),
    pub marks: Marks,
    pub outcome: Outcome,
}

impl<'a> Search<'a> {
    pub fn run(rules: &'a Pathfinder<'a>, start: IVec2, aim: Aim) -> Self {
        let mut search = Self {
            rules,
            aim,
            focus: if let Aim::Reach { goal, .. } = aim { goal } else { start },
            open: BinaryHeap::from([Reverse((0, 0, start.y, start.x))]),
            nearest: (u64::MAX, 0, start),
            marks: Marks::default(),
            outcome: Outcome::Exhausted,
        };
        search.outcome = search.settle_all();
        search
    }

    /// The cells after the start, up to the nearest.
    pub fn way(&self) -> Vec<IVec2> {
        let (mut spot, mut cells) = (self.nearest.2, Vec::new());
        while let Some(step) = self.marks.get(spot).and_then(Mark::step_back) {
            cells.push(self.rules.lattice().cell(spot));
            spot += step;
        }
        cells.reverse();
        cells
    }

    fn settle_all(&mut self) -> Outcome {
        let mut left = self.rules.limit;
        while let Some(Reverse((_, _, y, x))) = self.open.pop() {
            let spot = ivec2(x, y);
            let mark = self.marks.at(spot);
            if std::mem::replace(&mut mark.is_settled, true) {
                continue;
            }
            let total = mark.total;
            let gap = self.rules.lattice().length_squared(self.focus - spot);
            if (gap, total) < (self.nearest.0, self.nearest.1) {
                self.nearest = (gap, total, spot);
            }
            if matches!(self.aim, Aim::Reach { slack, .. } if gap <= slack) {
                return Outcome::Arrived;
            }
            let Some(fewer) = left.checked_sub(1) else { return Outcome::GaveUp };
            left = fewer;
            self.step_from(spot, total);
        }
        Outcome::Exhausted
    }

    fn step_from(&mut self, spot: IVec2, total: u64) {
        let (sides, mut is_free) = (self.rules.lattice().sides(), [false; 6]);
        // Where ways lead to the start, it is this spot that is stepped onto.
        let own = matches!(self.aim, Aim::Spread { .. }).then(|| self.mark(spot).cost).flatten();
        for (side, is_free) in sides.iter().zip(&mut is_free) {
            *is_free = self.offer(spot, *side, total, STRAIGHT, own);
        }
        for (one, other) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            if self.rules.has_diagonals && is_free[one] && is_free[other] {
                self.offer(spot, sides[one] + sides[other], total, DIAGONAL, own);
            }
        }
    }

    /// Notes the way that takes this step if it is the best, and returns whether the spot is free.
    fn offer(
        &mut self,
        from: IVec2,
        step: IVec2,
        total: u64,
        length: u64,
        own: Option<u32>,
    ) -> bool {
        let (spot, back, aim) = (from + step, Some([-step.x as i8, -step.y as i8]), self.aim);
        let mark = self.mark(spot);
        let Some(cost @ 1..) = mark.cost else {
            if length == STRAIGHT && !mark.is_settled {
                mark.back = mark.back.or(back);
            }
            return false;
        };
        let total = total + length * u64::from(own.unwrap_or(cost).max(1));
        let is_better = !mark.is_settled && (mark.back.is_none() || total < mark.total);
        if is_better && !matches!(aim, Aim::Spread { range } if total > range) {
            (mark.total, mark.back) = (total, back);
            let way = self.focus - spot;
            let gap = self.rules.lattice().length_squared(way);
            self.open.push(Reverse((total + self.least_cost(way), gap, spot.y, spot.x)));
        }
        true
    }

    /// With its cost.
    fn mark(&mut self, spot: IVec2) -> &mut Mark {
        let (rules, mark) = (self.rules, self.marks.at(spot));
        mark.cost.get_or_insert_with(|| rules.cost_of(rules.lattice().cell(spot)).unwrap_or(0));
        mark
    }

    /// Of the way that is left to the goal.
    fn least_cost(&self, way: IVec2) -> u64 {
        let lattice = self.rules.lattice();
        let (long, short) = (u64::from(lattice.rings(way)), way.abs().min_element() as u64);
        match self.aim {
            Aim::Spread { .. } => 0,
            _ if lattice.has_hexagons() => long * STRAIGHT,
            _ if self.rules.has_diagonals => (long - short) * STRAIGHT + short * DIAGONAL,
            _ => (long + short) * STRAIGHT,
        }
    }
}

impl Mark {
    pub fn step_back(&self) -> Option<IVec2> {
        self.back.map(|[x, y]| ivec2(x.into(), y.into()))
    }

    pub fn is_blocked(&self) -> bool {
        self.cost == Some(0)
    }
}

impl Marks {
    pub fn get(&self, spot: IVec2) -> Option<&Mark> {
        let (page, index) = split(spot);
        self.pages.get(page).map(|first| &self.all[*first as usize + index])
    }

    pub fn iter(&self) -> impl Iterator<Item = (IVec2, &Mark)> {
        self.pages.iter().flat_map(|(page, first)| {
            let spots = (0..PAGE * PAGE).map(move |it| page * PAGE + ivec2(it % PAGE, it / PAGE));
            spots.zip(&self.all[*first as usize..])
        })
    }

    fn at(&mut self, spot: IVec2) -> &mut Mark {
        let ((page, index), end) = (split(spot), self.all.len());
        let first = *self.pages.get_or_insert(page, end as u64) as usize;
        if first == end {
            self.all.resize(end + (PAGE * PAGE) as usize, Mark::default());
        }
        &mut self.all[first + index]
    }
}

fn split(spot: IVec2) -> (IVec2, usize) {
    crate::cells::split(spot, PAGE)
}
