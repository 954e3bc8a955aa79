//! The rules of walking on a map, and the questions that a game asks with them.

use std::fmt;

use flipstage_core::draw::Bounds;
use flipstage_core::math::IVec2;
use flipstage_core::state::State;

use super::lattice::Lattice;
use super::search::{Aim, Outcome, STRAIGHT, Search};
use super::{CellSet, Distances};
use crate::TileMap;
use crate::cells::CellRect;

const USUAL_LIMIT: u32 = 1 << 16;

/// It keeps a search's memory in hand, and its sums within 64 bits.
const HIGHEST_LIMIT: u32 = 1 << 22;

/// Finds ways over a [`TileMap`], from [`TileMap::paths`]. It is cheap to make for each question.
///
/// Of several ways that cost the same, it takes one that keeps near the straight line to the goal,
/// and always the same. The cell that a way starts from may be blocked.
///
/// ```
/// use flipstage::prelude::*;
///
/// let tileset = Tileset::new(&Image::new(16, 16, Color::WHITE), 16, 16);
/// let walls = TileMap::new(&tileset).solid().rows([('#', 0)], [
///     "...",
///     ".#.",
///     "###",
/// ]);
/// let way = walls.paths().route((0, 1), (2, 1))?;
/// assert_eq!(way, [ivec2(0, 2), ivec2(1, 2), ivec2(2, 2), ivec2(2, 1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Pathfinder<'a> {
    map: &'a TileMap,
    cost: Option<Box<dyn Fn(IVec2) -> Option<u32> + 'a>>,
    obstacles: Vec<&'a CellSet>,
    bounds: Option<Bounds>,
    floor: Option<&'a TileMap>,
    pub(super) has_diagonals: bool,
    pub(super) limit: u32,
}

/// Why [`Pathfinder::route`] found no way.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoRoute {
    /// There is none.
    Unreachable,
    /// The search came to its [`limit`](Pathfinder::limit), so there may be one.
    GaveUp,
}

impl TileMap {
    /// Finds ways between cells. Unless it is told otherwise, it steps only across the sides of
    /// cells, and onto all that do not [collide](Self::collides).
    pub fn paths(&self) -> Pathfinder<'_> {
        Pathfinder {
            map: self,
            cost: None,
            obstacles: Vec::new(),
            bounds: None,
            floor: None,
            has_diagonals: false,
            limit: USUAL_LIMIT,
        }
    }
}

/// # The rules
impl<'a> Pathfinder<'a> {
    /// Also steps across the corners of rectangles and diamonds, at √2 times the cost, where both
    /// cells beside the corner are free.
    pub fn diagonal(self) -> Self {
        Self { has_diagonals: !self.lattice().has_hexagons(), ..self }
    }

    /// Says what a step onto a cell costs, or with `None` that the cell is blocked, in place of what
    /// collides. A plain step costs 1, and so does one that is given 0.
    pub fn cost(self, cost: impl Fn(IVec2) -> Option<u32> + 'a) -> Self {
        Self { cost: Some(Box::new(cost)), ..self }
    }

    /// Blocks these cells too, such as those of closed doors.
    pub fn blocked_by(mut self, cells: &'a CellSet) -> Self {
        self.obstacles.push(cells);
        self
    }

    /// Blocks each cell whose middle is not inside a box in the map's space. A map has no edges of its
    /// own.
    pub fn within(self, bounds: Bounds) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// Blocks each cell in which this layer has no tile. That gives edges to a level of any shape.
    pub fn on(self, floor: &'a TileMap) -> Self {
        Self { floor: Some(floor), ..self }
    }

    /// Sets from how many cells a search may step. It starts at 65,536, and is 4,194,304 at most.
    pub fn limit(self, cells: u32) -> Self {
        Self { limit: cells.min(HIGHEST_LIMIT), ..self }
    }
}

/// # The questions
impl Pathfinder<'_> {
    /// The cells of the cheapest way, without `from` and with `to`. It is empty if they are one cell.
    ///
    /// # Errors
    /// If there is no way, or none was found within the limit.
    pub fn route(
        &self,
        from: impl Into<IVec2>,
        to: impl Into<IVec2>,
    ) -> Result<Vec<IVec2>, NoRoute> {
        self.find(from.into(), to.into())
    }

    /// Like [`route`](Self::route), but where that fails, the way to the cell that is nearest to
    /// `to` in a straight line among those that the search reached: for a click on a wall.
    pub fn route_towards(&self, from: impl Into<IVec2>, to: impl Into<IVec2>) -> Vec<IVec2> {
        self.approach(from.into(), to.into())
    }

    /// The ways to one goal from every cell whose way costs no more than `range`, for any number of
    /// walkers to share. The goal may be blocked. At the limit, the farthest cells are left out.
    pub fn distances(&self, goal: impl Into<IVec2>, range: u32) -> Distances {
        self.spread(goal.into(), range)
    }

    fn find(&self, from: IVec2, to: IVec2) -> Result<Vec<IVec2>, NoRoute> {
        if from == to {
            return Ok(Vec::new());
        }
        if !CellRect::ALL.contains(from) || self.cost_of(to).is_none() {
            return Err(NoRoute::Unreachable);
        }
        let [from, to] = [from, to].map(|cell| self.lattice().spot(cell));
        let search = Search::run(self, from, Aim::Reach { goal: to, slack: 0 });
        match search.outcome {
            Outcome::Arrived => Ok(search.way()),
            Outcome::Exhausted => Err(NoRoute::Unreachable),
            // On a map without edges, only a search from the goal can tell that it is walled in.
            Outcome::GaveUp => {
                let back = Search::run(self, to, Aim::Reach { goal: from, slack: 0 });
                let has_met = back.marks.get(from).is_some_and(|mark| mark.back.is_some());
                let is_walled_in = back.outcome == Outcome::Exhausted && !has_met;
                Err(if is_walled_in { NoRoute::Unreachable } else { NoRoute::GaveUp })
            }
        }
    }

    fn approach(&self, from: IVec2, to: IVec2) -> Vec<IVec2> {
        if !CellRect::ALL.contains(from) {
            return Vec::new();
        }
        let to = to.clamp(CellRect::ALL.min, CellRect::ALL.max);
        // No cell is nearer to a wall than the one beside it.
        let slack = self.cost_of(to).is_none().into();
        let [from, goal] = [from, to].map(|cell| self.lattice().spot(cell));
        Search::run(self, from, Aim::Reach { goal, slack }).way()
    }

    fn spread(&self, goal: IVec2, range: u32) -> Distances {
        if !CellRect::ALL.contains(goal) {
            return Distances::default();
        }
        let aim = Aim::Spread { range: u64::from(range) * STRAIGHT };
        Distances::new(self.lattice(), Search::run(self, self.lattice().spot(goal), aim).marks)
    }

    pub(super) fn lattice(&self) -> Lattice {
        Lattice(self.map.cell.layout)
    }

    pub(super) fn cost_of(&self, cell: IVec2) -> Option<u32> {
        // The cells beside a staggered level have their middles on its edge.
        let is_inside = |Bounds { min, max }: Bounds| {
            let middle = self.map.cell_center(cell);
            middle.cmpgt(min).all() && middle.cmplt(max).all()
        };
        let is_free = CellRect::ALL.contains(cell)
            && self.bounds.is_none_or(is_inside)
            && self.floor.is_none_or(|floor| floor.get(cell).is_some())
            && !self.obstacles.iter().any(|cells| cells.contains(cell));
        match &self.cost {
            _ if !is_free => None,
            Some(cost) => cost(cell).map(|cost| cost.max(1)),
            None => (!self.map.collides(cell)).then_some(1),
        }
    }
}

impl fmt::Debug for Pathfinder<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Pathfinder").field("limit", &self.limit).finish_non_exhaustive()
    }
}

impl fmt::Display for NoRoute {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Unreachable => "no way leads to the goal",
            Self::GaveUp => {
                "the search for a way gave up: raise its `limit`, or keep it `within` a box"
            }
        })
    }
}

impl std::error::Error for NoRoute {}
