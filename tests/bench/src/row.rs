//! What a line of the report measures, and what it should reach.

use std::time::Duration;

use crate::measure::Times;

/// One line of the report.
pub struct Row {
    pub id: &'static str,
    pub peer: &'static str,
    pub unit: Unit,
    /// Builds the workload with this many times its usual items, passes it to
    /// [`compare`](crate::measure::compare), and panics if a result is wrong.
    pub run: fn(size: usize) -> Times,
    /// The least speed that is wanted, at the usual size.
    pub goal: Option<f64>,
    pub can_grow: bool,
}

impl Row {
    pub const fn new(
        id: &'static str,
        peer: &'static str,
        unit: Unit,
        run: fn(usize) -> Times,
    ) -> Self {
        Self { id, peer, unit, run, goal: None, can_grow: true }
    }

    pub const fn goal(self, speed: f64) -> Self {
        Self { goal: Some(speed), ..self }
    }

    /// For a row that is already at the engine's limit. It is left out at other sizes.
    pub const fn of_one_size(self) -> Self {
        Self { can_grow: false, ..self }
    }

    /// Runs the row. Its times are divided by `size`, so that sizes can be compared.
    pub fn measure(&self, size: usize) -> Costs {
        let Times { ours, peer } = (self.run)(size);
        let cost = |round| self.unit.express(round) / size as f64;
        Costs { ours: cost(ours), peer: cost(peer) }
    }
}

/// How the time of a round is reported.
pub struct Unit {
    pub label: &'static str,
    /// The nanoseconds of a round that make one unit, at the usual size: 1e6 for milliseconds a
    /// round, or the number of items for nanoseconds an item.
    pub divisor: f64,
}

impl Unit {
    fn express(&self, round: Duration) -> f64 {
        round.as_nanos() as f64 / self.divisor
    }
}

/// Each side's time, in the row's unit.
#[derive(Clone, Copy)]
pub struct Costs {
    pub ours: f64,
    pub peer: f64,
}

impl Costs {
    pub fn speed(self) -> f64 {
        self.peer / self.ours
    }
}
