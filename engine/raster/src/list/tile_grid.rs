//! Many tiles of one atlas in one entry.

use std::fmt;

use flipstage_state::{State, Visitor};
use glam::DVec2;

use super::Atlas;
use crate::color::Color;

/// Tiles of one atlas, side by side. They give the same pixels as a [`Sprite`](super::Sprite) for
/// each, and cost far less. Only the cells in sight cost anything, and a clone shares them.
///
/// In its own space the first cell reaches from (0, 0) to the size of a tile, with y down.
///
/// ```
/// use flipstage_raster::{Atlas, Image, Tile, TileGrid};
///
/// let atlas = Atlas::new(Image::from_rgba(32, 16, &[255; 32 * 16 * 4])?, 16, 16);
/// let (grass, slope) = (Tile::new(0), Tile::new(1));
/// let hill = TileGrid::new(atlas, 3, [
///     Tile::EMPTY, grass, Tile::EMPTY,
///     slope,       grass, slope.flip(true, false),
/// ]);
/// assert_eq!(hill.rows(), 2);
/// # Ok::<(), flipstage_raster::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileGrid {
    /// What the tiles show.
    pub atlas: Atlas,
    /// The number of cells in a row.
    pub columns: u32,
    pub(crate) cells: Vec<Tile>,
    /// Multiplies each channel, alpha included. White changes nothing.
    pub tint: Color,
}

impl TileGrid {
    /// These cells, in rows of `columns`.
    pub fn new(atlas: Atlas, columns: u32, cells: impl IntoIterator<Item = Tile>) -> Self {
        Self { atlas, columns, cells: cells.into_iter().collect(), tint: Color::WHITE }
    }

    /// The cells, in rows from the top left. The last row may be short.
    pub fn cells(&self) -> &[Tile] {
        &self.cells
    }

    /// Sets the tint.
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// The number of rows, which is zero if there are no columns.
    pub fn rows(&self) -> usize {
        if self.columns == 0 { 0 } else { self.cells.len().div_ceil(self.columns as usize) }
    }

    /// The width and height of a cell.
    pub(crate) fn cell_size(&self) -> DVec2 {
        DVec2::new(self.atlas.tile_width().into(), self.atlas.tile_height().into())
    }

    /// The box around all the cells.
    pub(crate) fn extent(&self) -> [DVec2; 2] {
        [DVec2::ZERO, self.cell_size() * DVec2::new(self.columns.into(), self.rows() as f64)]
    }

    /// Whether a point of its own space is in a cell that is not empty.
    pub(crate) fn has_tile_at(&self, point: DVec2) -> bool {
        let ([min, max], cell) = (self.extent(), point / self.cell_size());
        point.cmpge(min).all() && point.cmplt(max).all() && {
            let index = cell.y as usize * self.columns as usize + cell.x as usize;
            self.cells.get(index).is_some_and(|tile| tile.index().is_some())
        }
    }
}

/// What a cell of a [`TileGrid`] shows: nothing, or a tile of the atlas in one of eight ways.
///
/// The tile is first transposed, and then flipped. Those are Tiled's diagonal, horizontal and
/// vertical flips.
///
/// ```
/// use flipstage_raster::Tile;
///
/// let turned_clockwise = Tile::new(7).transpose(true).flip(true, false);
/// assert_eq!((turned_clockwise.index(), Tile::EMPTY.index()), (Some(7), None));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tile(u32);

// The low bits are one more than the index, so that zero is empty.
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;
const NUMBER: u32 = TRANSPOSE - 1;

impl Tile {
    /// Nothing, however it is flipped.
    pub const EMPTY: Self = Self(0);

    /// The tile with this number in the atlas. A number that the atlas lacks is an error when the
    /// cell is drawn.
    pub const fn new(index: u32) -> Self {
        // No atlas has so many tiles, so a number that is cut down here is still refused.
        Self(if index < NUMBER { index + 1 } else { NUMBER })
    }

    /// Sets whether left and right are swapped, and whether top and bottom are.
    #[must_use]
    pub const fn flip(self, flip_x: bool, flip_y: bool) -> Self {
        self.with(FLIP_X, flip_x).with(FLIP_Y, flip_y)
    }

    /// Sets whether rows and columns are swapped. A tile that is not square still fills its cell.
    #[must_use]
    pub const fn transpose(self, is_transposed: bool) -> Self {
        self.with(TRANSPOSE, is_transposed)
    }

    /// Its number in the atlas, or `None` if it is empty.
    pub const fn index(self) -> Option<u32> {
        (self.0 & NUMBER).checked_sub(1)
    }

    /// Whether left and right are swapped.
    pub const fn is_flipped_x(self) -> bool {
        self.0 & FLIP_X != 0
    }

    /// Whether top and bottom are swapped.
    pub const fn is_flipped_y(self) -> bool {
        self.0 & FLIP_Y != 0
    }

    /// Whether rows and columns are swapped.
    pub const fn is_transposed(self) -> bool {
        self.0 & TRANSPOSE != 0
    }

    const fn with(self, flag: u32, is_set: bool) -> Self {
        Self(if is_set && self.0 != 0 { self.0 | flag } else { self.0 & !flag })
    }
}

#[doc(hidden)]
impl State for Tile {
    fn visit(&self, visitor: &mut Visitor) {
        self.0.visit(visitor);
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(index) = self.index() else { return f.write_str("Tile::EMPTY") };
        write!(f, "Tile({index}")?;
        for (flag, name) in [(TRANSPOSE, "transposed"), (FLIP_X, "flip-x"), (FLIP_Y, "flip-y")] {
            if self.0 & flag != 0 {
                write!(f, ", {name}")?;
            }
        }
        f.write_str(")")
    }
}
