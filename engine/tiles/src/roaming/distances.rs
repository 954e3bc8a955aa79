//! The ways from many cells to one.

use std::fmt;
use std::sync::{Arc, OnceLock};

use flipstage_core::ecs::Component;
use flipstage_core::math::IVec2;
use flipstage_core::state::{State, Visitor, hash};

use super::lattice::Lattice;
use super::search::{Mark, Marks, STRAIGHT};
use crate::cells::CellRect;

/// How far each cell is from one goal, and which way that lies, from
/// [`Pathfinder::distances`](super::Pathfinder::distances). It is cheap to clone, and may be a
/// resource. The default has no cell.
///
/// ```
/// use flipstage::prelude::*;
///
/// let tileset = Tileset::new(&Image::new(16, 16, Color::WHITE), 16, 16);
/// let walls = TileMap::new(&tileset).solid().rows([('#', 0)], [".#.", "###"]);
/// let to_hero = walls.paths().distances((2, 1), 10);
/// assert_eq!(to_hero.get((0, 1)), Some(4.0));
/// assert_eq!(to_hero.next((0, 1)), Some(ivec2(0, 2)));
/// ```
#[derive(Component, Clone, Default, PartialEq)]
pub struct Distances {
    lattice: Lattice,
    found: Found,
}

/// With a digest, which is worked out once, and only if a hash or a comparison needs it.
#[derive(Clone, Default)]
struct Found(Arc<(Marks, OnceLock<u64>)>);

impl Distances {
    /// The cost of the cheapest way from a cell to the goal, or `None` if the cell is blocked, cut off
    /// or out of range.
    pub fn get(&self, cell: impl Into<IVec2>) -> Option<f32> {
        self.mark(cell.into()).and_then(distance)
    }

    /// The first step of that way, or `None` at the goal and where there is no way. From a blocked
    /// cell it is the step to the best cell beside it, for a walker that was pushed into a wall.
    pub fn next(&self, cell: impl Into<IVec2>) -> Option<IVec2> {
        let cell = cell.into();
        let mark = self.mark(cell).filter(|mark| mark.is_settled || mark.is_blocked())?;
        Some(self.lattice.cell(self.lattice.spot(cell) + mark.step_back()?))
    }

    /// Each cell that has a way, with its cost, in an order that depends only on the cells.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, f32)> {
        let marks = self.found.marks().iter();
        marks.filter_map(|(spot, mark)| Some((self.lattice.cell(spot), distance(mark)?)))
    }

    pub(super) fn new(lattice: Lattice, marks: Marks) -> Self {
        Self { lattice, found: Found(Arc::new((marks, OnceLock::new()))) }
    }

    fn mark(&self, cell: IVec2) -> Option<&Mark> {
        CellRect::ALL.contains(cell).then(|| self.found.marks().get(self.lattice.spot(cell)))?
    }
}

fn distance(mark: &Mark) -> Option<f32> {
    mark.is_settled.then(|| (mark.total as f64 / STRAIGHT as f64) as f32)
}

impl fmt::Debug for Distances {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Distances({}, {:016x})", self.iter().count(), self.found.digest())
    }
}

impl Found {
    fn marks(&self) -> &Marks {
        &self.0.0
    }

    fn digest(&self) -> u64 {
        *self.0.1.get_or_init(|| hash(&self.marks().iter().collect::<Vec<_>>()))
    }
}

impl PartialEq for Found {
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl State for Found {
    fn visit(&self, visitor: &mut Visitor) {
        if visitor.is_weighing() {
            return visitor.weigh_shared(&self.0, |inside| self.marks().all.visit(inside));
        }
        visitor.record(|fields| _ = fields.field("digest", &self.digest()));
    }
}
