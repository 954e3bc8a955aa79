//! One attempt at all the levels, and the best so far.

use flipstage::prelude::*;
use serde::{Deserialize, Serialize};

use super::Phase;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Run {
    pub level: usize,
    pub ticks: u32,
    /// The coins of finished levels.
    pub banked: u32,
    /// The coins of this level, which are lost when it starts again.
    pub pocket: u32,
}

impl Run {
    pub fn coins(&self) -> u32 {
        self.banked + self.pocket
    }
}

/// What is saved.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub best_ticks: Option<u32>,
}

pub fn plugin(world: &mut World) {
    world.insert_resource(Run::default());
    world.add_systems(Update, count.run_if(in_mode(Phase::Playing)));
    world.add_systems(OnEnter(Phase::Finished), keep_best);
}

system!(
    fn count(mut run: ResMut<Run>) {
        run.ticks += 1;
    }

    fn keep_best(run: Res<Run>, mut record: ResMut<Record>) {
        record.best_ticks = Some(record.best_ticks.map_or(run.ticks, |best| best.min(run.ticks)));
    }
);
