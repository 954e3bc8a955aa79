//! Many tiles of one atlas in one entry.

use glam::DVec2;

use super::{Atlas, Tile};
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
/// let (grass, slope) = (Some(Tile::new(0)), Tile::new(1));
/// let hill = TileGrid::new(atlas, 3, [None, grass, None, Some(slope), grass, Some(slope.flip_x(true))]);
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
    pub(crate) cells: Vec<Option<Tile>>,
    /// Multiplies each channel, alpha included. White changes nothing.
    pub tint: Color,
}

impl TileGrid {
    /// These cells, in rows of `columns`.
    pub fn new(atlas: Atlas, columns: u32, cells: impl IntoIterator<Item = Option<Tile>>) -> Self {
        Self { atlas, columns, cells: cells.into_iter().collect(), tint: Color::WHITE }
    }

    /// The cells, in rows from the top left. The last row may be short.
    pub fn cells(&self) -> &[Option<Tile>] {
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
            self.cells.get(index).is_some_and(Option::is_some)
        }
    }
}
