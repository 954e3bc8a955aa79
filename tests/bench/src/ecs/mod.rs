//! The entity component system, beside hecs, bevy_ecs and plain vectors.

mod body;
mod queries;
mod structure;

use crate::row::{Row, Unit};

pub const ROWS: &[Row] = &[
    Row::new("iterate", "Vec", each(COUNT * PASSES), queries::iterate).goal(0.9),
    Row::new("fragmented", BEVY, each(26 * 20 * PASSES), queries::fragmented).goal(1.2),
    Row::new("spawn", "hecs", each(structure::SPAWNED), structure::spawn).goal(1.6),
    Row::new("spawn-batch", "hecs", each(COUNT), structure::spawn_batch).goal(3.0),
    Row::new("add-remove", "hecs", each(COUNT), structure::add_remove).goal(2.0),
    Row::new("despawn", "hecs", each(COUNT), structure::despawn).goal(1.5),
    Row::new("get", BEVY, each(queries::LOOKUPS), queries::get).goal(1.5),
    Row::new("changed-none", BEVY, A_RUN, |size| queries::changed(size, 0)).goal(1.0),
    Row::new("changed-few", BEVY, A_RUN, |size| queries::changed(size, 1000)).goal(5.0),
    Row::new("systems", BEVY, A_SYSTEM, queries::systems).goal(3.0),
    Row::new("snapshot", "Vec", each(COUNT), structure::snapshot).goal(0.7),
];

const BEVY: &str = "bevy_ecs";
const COUNT: usize = 10_000;
/// A workload too short to time is repeated this often in a round.
const PASSES: usize = 100;
const SYSTEMS: usize = 100;

const A_RUN: Unit = Unit { label: "us a run", divisor: 1e3 };
const A_SYSTEM: Unit = Unit { label: "ns a system", divisor: (SYSTEMS * PASSES) as f64 };

const fn each(entities: usize) -> Unit {
    Unit { label: "ns an entity", divisor: entities as f64 }
}
