//! From the tiles in view to entries of the display list.
//!
//! Tiles that just fill their cells go into one grid for each image. The others are sprites, as is
//! any tile that must be drawn over one of those.

use flipstage_core::Error;
use flipstage_core::draw::{Bounds, Easel, NodeKind, Region, raster};
use flipstage_core::math::{Affine2, IVec2, Vec2, ivec2, vec2};

use super::cells::CellRect;
use super::clock::TileClock;
use super::nudge::Nudge;
use super::sheet::Sheet;
use super::{Tile, TileMap};

/// The most cells in a grid. A view of more is far out, and may be nearly empty.
pub(super) const LARGEST_GRID: i64 = 1 << 24;

impl NodeKind for TileMap {
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        let (world, entity) = (easel.world(), easel.entity());
        self.check()?;
        let Some(view) = easel.view() else { return Ok(()) };
        let time = world.get::<TileClock>(entity).map_or(0, |it| it.microseconds(world.res()));
        let drawn = self.tileset.drawn_bounds();
        let corners = Bounds::new(view.min - drawn.max + self.cell.as_vec2(), view.max - drawn.min);
        let pictures = self.tiles_in(corners.union(view)).filter_map(|(cell, tile)| {
            let id = self.tileset.frame(tile.id(), time);
            let (sheet, region) = self.tileset.picture(id)?;
            Some(Shown {
                cell,
                tile,
                id,
                first: sheet.first,
                region,
                fits: sheet.fits(tile, self.cell),
            })
        });
        let mut plain: Vec<Shown> = pictures.collect();
        let Some(rect) = CellRect::around(plain.iter().map(|it| it.cell)) else { return Ok(()) };
        let sprites = take_sprites(self, rect, &mut plain);
        let own = Nudge::apply(world, entity, easel.place());
        show_grids(self, rect, &mut plain, own, easel);
        sprites.iter().for_each(|shown| show_sprite(self, shown, own, easel));
        Ok(())
    }

    fn hit_area(&self, _: &mut Easel<'_>) -> Result<(), Error> {
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Shown {
    cell: IVec2,
    tile: Tile,
    /// Of the tile whose picture it shows now, and of the first in that one's sheet.
    id: u32,
    first: u32,
    region: Region,
    /// Whether it just fills its cell.
    fits: bool,
}

impl Shown {
    fn sheet<'a>(&self, map: &'a TileMap) -> &'a Sheet {
        map.tileset.picture(self.id).expect("it was made from this picture").0
    }
}

/// Where a cell is among those of the rectangle, in rows from the top left.
fn index_in(rect: CellRect, cell: IVec2) -> usize {
    ((rect.max.y - cell.y) * rect.size().x + cell.x - rect.min.x) as usize
}

/// Takes out the tiles that no grid can show, in the order to draw them.
fn take_sprites(map: &TileMap, rect: CellRect, shown: &mut Vec<Shown>) -> Vec<Shown> {
    let area = i64::from(rect.size().x) * i64::from(rect.size().y);
    if area <= LARGEST_GRID && shown.iter().all(|it| it.fits) {
        return Vec::new();
    }
    shown.sort_unstable_by_key(|it| (it.cell.y * map.order.y, it.cell.x * map.order.x));
    if area > LARGEST_GRID {
        return std::mem::take(shown);
    }
    let mut covered = vec![false; area as usize];
    let is_sprite = |it: &mut Shown| {
        if it.fits {
            return covered[index_in(rect, it.cell)];
        }
        let sheet = it.sheet(map);
        let corner = map.cell_bounds(it.cell).min + sheet.offset;
        let own = map.cells_in(Bounds::new(corner, corner + it.tile.turned(sheet.size)));
        own.intersection(rect).cells().for_each(|cell| covered[index_in(rect, cell)] = true);
        true
    };
    shown.extract_if(.., is_sprite).collect()
}

fn show_grids(
    map: &TileMap,
    rect: CellRect,
    plain: &mut [Shown],
    own: Affine2,
    easel: &mut Easel<'_>,
) {
    let (size, top_left) = (rect.size(), ivec2(rect.min.x, rect.max.y));
    let origin = (top_left + IVec2::Y).as_vec2() * map.cell.as_vec2();
    plain.sort_unstable_by_key(|it| it.first);
    for of_sheet in plain.chunk_by(|one, other| one.first == other.first) {
        let mut cells = vec![None; (size.x * size.y) as usize];
        for &Shown { cell, tile, id, first, .. } in of_sheet {
            cells[index_in(rect, cell)] = Some(tile.with_id(id - first));
        }
        let atlas = of_sheet[0].sheet(map).atlas.clone();
        let grid = raster::TileGrid::new(atlas, size.x as u32, cells).tint(map.tint);
        easel.item(own * downwards(origin), grid);
    }
}

fn show_sprite(map: &TileMap, shown: &Shown, own: Affine2, easel: &mut Easel<'_>) {
    let (Shown { cell, tile, region, .. }, sheet) = (*shown, shown.sheet(map));
    let in_map = Affine2::from_translation(map.cell_bounds(cell).min)
        * sheet.placement(tile)
        * downwards(vec2(0.0, region.height as f32));
    let sprite = raster::Sprite::new(sheet.atlas.image().clone()).region(region).tint(map.tint);
    easel.item(own * in_map, sprite);
}

/// From a picture's space, which has y down, to one in which its top left corner is at this point.
pub(super) fn downwards(top_left: Vec2) -> Affine2 {
    Affine2::from_cols(Vec2::X, Vec2::NEG_Y, top_left)
}
