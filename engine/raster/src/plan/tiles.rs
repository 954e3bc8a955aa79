//! Which cells of a grid are in sight, and the steps that draw them.

use std::ops::Range;

use glam::{DAffine2, DMat2, DVec2};

use super::placement::{first_pixel, is_visible};
use super::ruler::Ruler;
use super::sprite;
use crate::Error;
use crate::compositor::{Area, Batch, Mosaic, Slot, TileRow};
use crate::image::Region;
use crate::list::{Blend, Sampling, Sprite, Tile, TileGrid};
use crate::outline::{bounds, corners};

/// A tile with a shorter side on screen is too near to having none.
const LEAST_SIDE: f64 = 0.01;

/// A grid that is planned a row at a time, so that a full batch can be drawn between rows.
pub struct GridPlan<'a> {
    grid: &'a TileGrid,
    transform: DAffine2,
    /// Premultiplied.
    tint: u32,
    columns: Range<usize>,
    pub rows: Range<usize>,
    /// Whether the rulers have measured it.
    is_mosaic: bool,
}

impl<'a> GridPlan<'a> {
    pub fn new(
        grid: &'a TileGrid,
        transform: DAffine2,
        tint: u32,
        batch: &Batch,
        rulers: &mut [Ruler; 2],
    ) -> Result<Self, Error> {
        let (image, size, frame) = (grid.atlas.image(), grid.cell_size(), batch.frame);
        sprite::check_normals(image, grid.atlas.cut().normal_map.as_ref())?;
        if size.min_element() == 0.0 || (grid.columns == 0 && !grid.cells.is_empty()) {
            let rule = "a grid of tiles needs at least one column, and tiles of at least one pixel";
            return Err(Error::invalid(rule));
        }
        let mut plan = Self { grid, transform, tint, columns: 0..0, rows: 0..0, is_mosaic: false };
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
            plan.is_mosaic = plan.suits_mosaic(batch) && plan.measure(frame, rulers);
        }
        Ok(plan)
    }

    pub fn row(&self, row: usize, rulers: &[Ruler; 2], batch: &mut Batch) -> Result<(), Error> {
        let cells = self.in_sight(row);
        if self.is_mosaic {
            self.mosaics(row, cells, rulers, batch)
        } else if self.is_pixel_for_pixel(cells, batch) {
            self.blits(row, cells, batch)
        } else {
            self.sprites(row, cells, batch)
        }
    }

    fn in_sight(&self, row: usize) -> &'a [Option<Tile>] {
        let cells = &self.grid.cells[row * self.grid.columns as usize..];
        &cells[self.columns.start.min(cells.len())..self.columns.end.min(cells.len())]
    }

    /// Whether each tile would be a blit.
    fn is_pixel_for_pixel(&self, cells: &[Option<Tile>], batch: &Batch) -> bool {
        let (cut, corner) = (self.grid.atlas.cut(), self.transform.translation);
        self.transform.matrix2 == DMat2::IDENTITY
            && (cut.sampling == Sampling::Nearest || corner == corner.as_ivec2().as_dvec2())
            && (cut.tile_width == cut.tile_height
                || !cells.iter().flatten().any(|it| it.is_transposed()))
            && self.can_join(batch)
    }

    fn suits_mosaic(&self, batch: &Batch) -> bool {
        let DMat2 { x_axis, y_axis } = self.transform.matrix2;
        let sides = DVec2::new(x_axis.x, y_axis.y).abs() * self.grid.cell_size();
        self.transform.matrix2 != DMat2::IDENTITY
            && (x_axis.y, y_axis.x) == (0.0, 0.0)
            && x_axis.x > 0.0
            && sides.min_element() >= LEAST_SIDE
            && self.grid.atlas.cut().sampling == Sampling::Nearest
            && self.can_join(batch)
    }

    /// Whether tiles can share a step: the style must not ask which pixels each covers.
    fn can_join(&self, batch: &Batch) -> bool {
        !self.grid.atlas.slots().is_empty()
            && batch.current_style().is_none_or(|style| {
                style.blend != Blend::Replace
                    && (style.light_layers == 0 || self.grid.atlas.cut().normal_map.is_none())
            })
    }

    fn measure(&self, frame: Area, [across, down]: &mut [Ruler; 2]) -> bool {
        let atlas = &self.grid.atlas;
        let region = Region::new(0, 0, atlas.tile_width(), atlas.tile_height());
        let sprite = &mut Sprite::new(atlas.image().clone()).region(region);
        let tile = |way: usize| Tile::new(0).transpose(way >= 2);
        let has_flips = self.rows.clone().any(|row| Tile::has_flips(self.in_sight(row)));
        let ways = if has_flips { 4 } else { 1 };
        across.measure((0, frame), (self.columns.clone(), ways), sprite, &|column, way, sprite| {
            self.place(tile(way).flip_x(way % 2 == 1), column, self.rows.start, sprite)
        }) && down.measure((1, frame), (self.rows.clone(), ways), sprite, &|row, way, sprite| {
            self.place(tile(way).flip_y(way % 2 == 1), self.columns.start, row, sprite)
        })
    }

    /// One step for each run of tiles whose pixels just meet.
    fn mosaics(
        &self,
        row: usize,
        cells: &[Option<Tile>],
        [across, down]: &[Ruler; 2],
        batch: &mut Batch,
    ) -> Result<(), Error> {
        let (atlas, (lines, first_line)) = (&self.grid.atlas, &down.spans[row - self.rows.start]);
        let (slots, rows, image) =
            (atlas.slots(), batch.indices.len() as u32, batch.image(atlas.image()));
        batch.indices.extend(down.offsets[*first_line..][..lines.len()].as_flattened());
        let first = batch.indices.len();
        batch.indices.resize(first + if lines.is_empty() { 0 } else { across.offsets.len() }, 0);
        let mut run: Option<Mosaic> = None;
        for (index, (tile, (pixels, start))) in cells.iter().zip(&across.spans).enumerate() {
            let Some(tile) = tile else { continue };
            let lacks = || self.lacks(tile.id(), self.columns.start + index, row);
            let slot = slots.get(tile.id() as usize).ok_or_else(lacks)?.flipped_as(*tile);
            if slot == Slot::CLEAR || pixels.is_empty() || lines.is_empty() {
                continue;
            }
            let columns = first + start;
            slot.fill_columns(
                &mut batch.indices[columns..][..pixels.len()],
                &across.offsets[*start..],
            );
            let is_opaque = slot.is_opaque() && self.tint >> 24 == 255;
            let meets = |run: &&mut Mosaic| {
                i64::from(pixels.start - run.area.left) == (columns - run.columns as usize) as i64
            };
            if let Some(run) = run.as_mut().filter(meets) {
                run.is_opaque &= is_opaque && run.area.right == pixels.start;
                run.area.right = pixels.end;
                continue;
            }
            let area =
                Area { left: pixels.start, top: lines.start, right: pixels.end, bottom: lines.end };
            let next =
                Mosaic { area, image, tint: self.tint, columns: columns as u32, rows, is_opaque };
            run.replace(next).into_iter().for_each(|ended| batch.mosaic(ended));
        }
        run.into_iter().for_each(|ended| batch.mosaic(ended));
        Ok(())
    }

    /// One step for the whole row.
    fn blits(&self, row: usize, cells: &[Option<Tile>], batch: &mut Batch) -> Result<(), Error> {
        let (atlas, corner, first) =
            (&self.grid.atlas, self.transform.translation, batch.slots.len());
        let (slots, mut is_opaque) = (atlas.slots(), self.tint >> 24 == 255);
        let is_lacking =
            |tile: &Option<Tile>| tile.is_some_and(|it| it.id() as usize >= slots.len());
        // Without an early end, the compiler can use vectors.
        if cells.iter().fold(false, |any, tile| any | is_lacking(tile)) {
            let mut tiles = cells.iter().zip(self.columns.start..).filter(|it| is_lacking(it.0));
            tiles.try_for_each(|(tile, column)| {
                tile.map_or(Ok(()), |it| Err(self.lacks(it.id(), column, row)))
            })?;
        }
        batch.slots.extend(
            cells
                .iter()
                .map(|tile| tile.map_or(Slot::CLEAR, |it| slots[it.id() as usize].flipped_as(it))),
        );
        is_opaque &= batch.slots[first..].iter().fold(true, |all, slot| all & slot.is_opaque());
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
        let atlas = &self.grid.atlas;
        let mut sprite = Sprite::new(atlas.image().clone())
            .sampling(atlas.cut().sampling)
            .normal_map(atlas.cut().normal_map.clone());
        for (column, tile) in self.columns.clone().zip(cells) {
            let Some((tile, index)) = tile.map(|tile| (tile, tile.id())) else { continue };
            sprite.region = atlas.region(index).ok_or_else(|| self.lacks(index, column, row))?;
            let transform = self.place(tile, column, row, &mut sprite);
            sprite::plan(&sprite, transform, self.tint, batch)?;
        }
        Ok(())
    }

    /// Flips the sprite of a tile, and gives its transform.
    fn place(&self, tile: Tile, column: usize, row: usize, sprite: &mut Sprite) -> DAffine2 {
        let (size, mut matrix) = (self.grid.cell_size(), self.transform.matrix2);
        (sprite.flip_x, sprite.flip_y) = (tile.is_flipped_x(), tile.is_flipped_y());
        if tile.is_transposed() {
            matrix *= DMat2::from_cols(DVec2::Y * size.y / size.x, DVec2::X * size.x / size.y);
            std::mem::swap(&mut sprite.flip_x, &mut sprite.flip_y);
        }
        let corner = self.transform.transform_point2(DVec2::new(column as f64, row as f64) * size);
        DAffine2::from_mat2_translation(matrix, corner)
    }

    #[cold]
    fn lacks(&self, index: u32, column: usize, row: usize) -> Error {
        Error::invalid(format!(
            "the cell in column {column} of row {row} shows tile {index}, but its atlas has {} tiles",
            self.grid.atlas.tile_count()
        ))
    }
}
