//! Which cells of a grid are in sight, and the steps that draw them.

use std::ops::Range;

use glam::{DAffine2, DMat2, DVec2};

use super::placement::{first_pixel, is_visible};
use super::sprite;
use crate::Error;
use crate::compositor::{Area, Batch, Slot, TileRow};
use crate::list::{Blend, Sampling, Sprite, Tile, TileGrid};
use crate::outline::{bounds, corners};

/// A grid that is planned a row at a time, so that a full batch can be drawn between rows.
pub struct GridPlan<'a> {
    grid: &'a TileGrid,
    transform: DAffine2,
    /// Premultiplied.
    tint: u32,
    columns: Range<usize>,
    pub rows: Range<usize>,
}

impl<'a> GridPlan<'a> {
    pub fn new(
        grid: &'a TileGrid,
        transform: DAffine2,
        tint: u32,
        frame: Area,
    ) -> Result<Self, Error> {
        let (image, size) = (grid.atlas.image(), grid.cell_size());
        sprite::check_normals(image, grid.atlas.cut().normal_map.as_ref())?;
        if size.min_element() == 0.0 || (grid.columns == 0 && !grid.cells.is_empty()) {
            let rule = "a grid of tiles needs at least one column, and tiles of at least one pixel";
            return Err(Error::invalid(rule));
        }
        let mut plan = Self { grid, transform, tint, columns: 0..0, rows: 0..0 };
        if transform.matrix2.determinant() != 0.0 && is_visible(&transform, grid.extent(), frame)? {
            // A sprite moves by less than a pixel when it snaps.
            let sight = [DVec2::NEG_ONE, DVec2::new(frame.right.into(), frame.bottom.into()) + 1.0];
            let inverse: DMat2 = transform.matrix2.inverse();
            let cells =
                corners(sight).map(|corner| inverse * (corner - transform.translation) / size);
            let [min, max] = bounds(cells.into_iter());
            let range = |min: f64, max: f64, count: usize| {
                (min as usize).min(count)..((max + 1.0) as usize).min(count)
            };
            plan.columns = range(min.x, max.x, grid.columns as usize);
            plan.rows = range(min.y, max.y, grid.rows());
        }
        Ok(plan)
    }

    pub fn row(&self, row: usize, batch: &mut Batch) -> Result<(), Error> {
        let cells: &[Option<Tile>] = &self.grid.cells[row * self.grid.columns as usize..];
        let cells: &[Option<Tile>] =
            &cells[self.columns.start.min(cells.len())..self.columns.end.min(cells.len())];
        if self.is_pixel_for_pixel(cells, batch) {
            self.blits(row, cells, batch)
        } else {
            self.sprites(row, cells, batch)
        }
    }

    /// Whether each tile would be a blit, with a style that does not ask which pixels it covers.
    fn is_pixel_for_pixel(&self, cells: &[Option<Tile>], batch: &Batch) -> bool {
        let (cut, corner) = (self.grid.atlas.cut(), self.transform.translation);
        self.transform.matrix2 == DMat2::IDENTITY
            && (cut.sampling == Sampling::Nearest || corner == corner.as_ivec2().as_dvec2())
            && (cut.tile_width == cut.tile_height
                || !cells.iter().flatten().any(|it| it.is_transposed()))
            && !self.grid.atlas.slots().is_empty()
            && batch.current_style().is_none_or(|style| {
                style.blend != Blend::Replace
                    && (style.light_layers == 0 || cut.normal_map.is_none())
            })
    }

    /// One step for the whole row.
    fn blits(&self, row: usize, cells: &[Option<Tile>], batch: &mut Batch) -> Result<(), Error> {
        let (atlas, corner, first) =
            (&self.grid.atlas, self.transform.translation, batch.slots.len());
        let (slots, mut is_opaque) = (atlas.slots(), self.tint >> 24 == 255);
        batch.slots.resize(first + cells.len(), Slot::CLEAR);
        for ((slot, tile), column) in
            batch.slots[first..].iter_mut().zip(cells).zip(self.columns.start..)
        {
            if let Some(tile) = tile {
                let known = slots.get(tile.id() as usize);
                *slot = known.ok_or_else(|| self.lacks(tile.id(), column, row))?.flipped_as(*tile);
            }
            is_opaque &= slot.is_opaque();
        }
        let (width, height) = (i64::from(atlas.tile_width()), i64::from(atlas.tile_height()));
        // Clear tiles at either end are left out.
        let is_shown = |slot: &Slot| *slot != Slot::CLEAR;
        let Some(start) = batch.slots[first..].iter().position(is_shown) else { return Ok(()) };
        let end: usize = batch.slots[first..].iter().rposition(is_shown).unwrap_or(start) + 1;
        let left: i64 = first_pixel(corner.x) + self.columns.start as i64 * width;
        let top: i64 = first_pixel(corner.y) + row as i64 * height;
        let columns: Range<i64> = left + start as i64 * width..left + end as i64 * width;
        if let Some(area) = batch.frame.clip(columns, top..top + height) {
            let (across, down) = (i64::from(area.left) - left, i64::from(area.top) - top);
            let (first, image) =
                (first as u32 + (across / width) as u32, batch.image(atlas.image()));
            let (size, cut) =
                ([width as u16, height as u16], [(across % width) as u16, down as u16]);
            batch.tiles(TileRow { area, image, tint: self.tint, first, size, cut, is_opaque });
        }
        Ok(())
    }

    /// The definition: a sprite for each tile.
    fn sprites(&self, row: usize, cells: &[Option<Tile>], batch: &mut Batch) -> Result<(), Error> {
        let (atlas, size) = (&self.grid.atlas, self.grid.cell_size());
        let mut sprite: Sprite = Sprite::new(atlas.image().clone())
            .sampling(atlas.cut().sampling)
            .normal_map(atlas.cut().normal_map.clone());
        let swapped = DMat2::from_cols(DVec2::Y * size.y / size.x, DVec2::X * size.x / size.y);
        let swapped: DMat2 = self.transform.matrix2 * swapped;
        for (column, tile) in self.columns.clone().zip(cells) {
            let Some((tile, index)) = tile.map(|tile| (tile, tile.id())) else { continue };
            sprite.region = atlas.region(index).ok_or_else(|| self.lacks(index, column, row))?;
            let (flip_x, flip_y) = (tile.is_flipped_x(), tile.is_flipped_y());
            let matrix: DMat2;
            (matrix, sprite.flip_x, sprite.flip_y) = if tile.is_transposed() {
                (swapped, flip_y, flip_x)
            } else {
                (self.transform.matrix2, flip_x, flip_y)
            };
            let corner: DVec2 =
                self.transform.transform_point2(DVec2::new(column as f64, row as f64) * size);
            sprite::plan(
                &sprite,
                DAffine2::from_mat2_translation(matrix, corner),
                self.tint,
                batch,
            )?;
        }
        Ok(())
    }

    #[cold]
    fn lacks(&self, index: u32, column: usize, row: usize) -> Error {
        Error::invalid(format!(
            "the cell in column {column} of row {row} shows tile {index}, but its atlas has {} tiles",
            self.grid.atlas.tile_count()
        ))
    }
}
