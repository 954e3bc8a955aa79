//! Getting about on a map: paths, sight and fog of war. `docs/paths.md` is the manual.

mod cell_map;
mod cell_set;
mod distances;
mod fog;
mod lattice;
mod pathfinder;
mod search;
mod vision;

pub use cell_map::CellMap;
pub use cell_set::CellSet;
pub use distances::Distances;
pub use fog::Fog;
pub use pathfinder::{NoRoute, Pathfinder};
pub use vision::Vision;
