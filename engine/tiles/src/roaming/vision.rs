//! What can be seen from a cell, by symmetric shadowcasting.
//!
//! The view is cut into four or six sectors, each of rows that grow longer with depth. A line of sight
//! runs between the middles of two cells, and an opaque cell stops it along the middle of its row.
//! Seen from the other end the rows are the same, which is why sight is mutual.

use std::fmt;

use flipstage_core::math::IVec2;

use super::CellSet;
use super::lattice::Lattice;
use crate::cells::CellRect;
use crate::{Tile, TileMap};

/// Finds what can be seen on a [`TileMap`], from [`TileMap::vision`]. It is cheap to make for each
/// question.
///
/// Of two clear cells, either each sees the other or neither does. An opaque cell is seen if any of it
/// is, and the cell that is looked from never blocks.
///
/// ```
/// use flipstage::prelude::*;
///
/// let tileset = Tileset::new(&Image::new(32, 16, Color::WHITE), 16, 16);
/// let walls = TileMap::new(&tileset).solid().rows([('#', 0), ('~', 1)], [".~.#."]);
/// let seen = walls.vision().see_through(1).field_of_view((0, 0), 8);
/// assert!(seen.contains((2, 0)) && seen.contains((3, 0)) && !seen.contains((4, 0)));
/// ```
#[must_use]
pub struct Vision<'a> {
    map: &'a TileMap,
    is_opaque: Option<Box<dyn Fn(IVec2) -> bool + 'a>>,
    clear_tiles: Vec<u32>,
    obstacles: Vec<&'a CellSet>,
}

impl TileMap {
    /// Finds what can be seen from a cell. Unless it is told otherwise, the cells that
    /// [collide](Self::collides) are opaque.
    pub fn vision(&self) -> Vision<'_> {
        Vision { map: self, is_opaque: None, clear_tiles: Vec::new(), obstacles: Vec::new() }
    }
}

/// # The rules
impl<'a> Vision<'a> {
    /// Says which cells are opaque, in place of those that collide.
    pub fn opaque(self, is_opaque: impl Fn(IVec2) -> bool + 'a) -> Self {
        Self { is_opaque: Some(Box::new(is_opaque)), ..self }
    }

    /// Makes a tile clear, such as water or a fence. An IntGrid's tiles are its values.
    pub fn see_through(mut self, tile: impl Into<Tile>) -> Self {
        self.clear_tiles.push(tile.into().id());
        self
    }

    /// Makes these cells opaque too, such as those of closed doors.
    pub fn blocked_by(mut self, cells: &'a CellSet) -> Self {
        self.obstacles.push(cells);
        self
    }
}

/// # The questions
///
/// A radius counts cells. It marks out a disc of rectangles or diamonds, or a hexagon of hexagons.
impl Vision<'_> {
    /// The cells that can be seen from one, with itself.
    pub fn field_of_view(&self, from: impl Into<IVec2>, radius: u8) -> CellSet {
        self.look_around(from.into(), radius)
    }

    /// Whether `to` is in the [field of view](Self::field_of_view) of `from`. It looks only along
    /// the line between them.
    pub fn sees(&self, from: impl Into<IVec2>, to: impl Into<IVec2>, radius: u8) -> bool {
        self.look_at(from.into(), to.into(), radius)
    }

    fn look_around(&self, from: IVec2, radius: u8) -> CellSet {
        let mut seen = CellSet::from_iter([from]);
        if CellRect::ALL.contains(from) {
            let eye = self.lattice().spot(from);
            for sector in self.sectors() {
                self.cast(eye, sector, radius.into(), &mut |way| {
                    if self.is_within(way, radius) {
                        seen.insert(self.lattice().cell(eye + way));
                    }
                });
            }
        }
        seen
    }

    fn look_at(&self, from: IVec2, to: IVec2, radius: u8) -> bool {
        if from == to || !CellRect::ALL.contains(from) || !NEAR_MAP.contains(to) {
            return from == to;
        }
        let eye = self.lattice().spot(from);
        let (way, mut is_seen) = (self.lattice().spot(to) - eye, false);
        for sector in self.sectors().filter(|_| self.is_within(way, radius)) {
            let area = sector.ahead.perp_dot(sector.along);
            let depth = way.perp_dot(sector.along) / area;
            let column = sector.ahead.perp_dot(way) / area;
            if depth > 0 && (sector.low.0 * depth..=depth).contains(&column) {
                let low = Slope((column - 1).max(sector.low.0 * depth), depth);
                let narrow = Sector { low, high: Slope((column + 1).min(depth), depth), ..sector };
                self.cast(eye, narrow, depth, &mut |seen| is_seen |= seen == way);
            }
        }
        is_seen
    }

    /// Shows the way from the eye to each spot that is seen in so many rows of a sector.
    fn cast(&self, eye: IVec2, sector: Sector, rows: i32, show: &mut dyn FnMut(IVec2)) {
        let mut beams = vec![(1, sector.low, sector.high)];
        while let Some((depth, low, high)) = beams.pop() {
            if depth > rows {
                continue;
            }
            // Where the run of clear spots began, while there is one.
            let mut gap = None;
            let first = low.first_column(depth);
            for column in first..=-Slope(-high.0, high.1).first_column(depth) {
                let way = sector.ahead * depth + sector.along * column;
                let edge = if column == first { low } else { Slope(2 * column - 1, 2 * depth) };
                if self.blocks(self.lattice().cell(eye + way)) {
                    beams.extend(gap.take().map(|from| (depth + 1, from, edge)));
                    show(way);
                } else {
                    gap.get_or_insert(edge);
                    if column * low.1 >= low.0 * depth && column * high.1 <= high.0 * depth {
                        show(way);
                    }
                }
            }
            beams.extend(gap.map(|from| (depth + 1, from, high)));
        }
    }

    fn sectors(&self) -> impl Iterator<Item = Sector> {
        let (sides, has_hexagons) = (self.lattice().sides(), self.lattice().has_hexagons());
        sides.iter().zip(sides.iter().cycle().skip(1)).map(move |(&ahead, &next)| {
            let (along, low) = if has_hexagons { (next - ahead, 0) } else { (next, -1) };
            Sector { ahead, along, low: Slope(low, 1), high: Slope(1, 1) }
        })
    }

    fn is_within(&self, way: IVec2, radius: u8) -> bool {
        let (lattice, radius) = (self.lattice(), u64::from(radius));
        // Half a cell more leaves no lone cell at each end of a disc.
        match lattice.has_hexagons() {
            true => u64::from(lattice.rings(way)) <= radius,
            false => lattice.length_squared(way) <= radius * (radius + 1),
        }
    }

    fn blocks(&self, cell: IVec2) -> bool {
        let is_opaque =
            self.is_opaque.as_ref().map_or_else(|| self.map.collides(cell), |it| it(cell));
        let is_clear = || self.map.get(cell).is_some_and(|it| self.clear_tiles.contains(&it.id()));
        (is_opaque && !is_clear()) || self.obstacles.iter().any(|cells| cells.contains(cell))
    }

    fn lattice(&self) -> Lattice {
        Lattice(self.map.cell.layout)
    }
}

impl fmt::Debug for Vision<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Vision").finish_non_exhaustive()
    }
}

/// All that can be seen from a map's cells, and more.
const NEAR_MAP: CellRect = CellRect { min: IVec2::splat(-1 << 20), max: IVec2::splat(1 << 20) };

#[derive(Clone, Copy)]
struct Sector {
    /// From one row to the next, and from one spot of a row to the next.
    ahead: IVec2,
    along: IVec2,
    low: Slope,
    high: Slope,
}

/// So many columns in so many rows, of which there is at least one.
#[derive(Clone, Copy)]
struct Slope(i32, i32);

impl Slope {
    /// The first in a row of which a part lies above this slope.
    fn first_column(self, depth: i32) -> i32 {
        (2 * self.0 * depth + self.1).div_euclid(2 * self.1)
    }
}
