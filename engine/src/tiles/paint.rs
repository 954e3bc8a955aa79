//! From the tiles in view to entries of the display list.
//!
//! Tiles that just fill their cells go into one grid for each image. The others are sprites, as is
//! any tile that must be drawn over one of those.

use std::iter::{repeat_n, successors};

use super::cells::Span;
use super::clock::TileClock;
use super::nudge::Nudge;
use super::sheet::Sheet;
use super::{Tile, TileMap};
use crate::draw::{Bounds, Easel, Effect, Region, Screen, raster};
use crate::ecs::{Entity, World};
use crate::math::{Affine2, IVec2, Vec2, ivec2, vec2};
use crate::state::__private::Pooled;

/// The most cells in a grid. A view of more is far out, and may be nearly empty.
pub(super) const LARGEST_GRID: i64 = 1 << 24;

pub(super) fn paint(world: &World, entity: Entity, easel: &mut Easel<'_>) -> Result<(), String> {
    let Some(map) = world.get::<TileMap>(entity) else { return Ok(()) };
    map.check()?;
    let Some(view) = view(world, entity, easel) else { return Ok(()) };
    let time: u64 = world.get::<TileClock>(entity).map_or(0, |it| it.microseconds(world.res()));
    let drawn: Bounds = map.tileset.drawn_bounds();
    let corners: Bounds =
        Bounds::new(view.min - drawn.max + map.cell.as_vec2(), view.max - drawn.min);
    let pictures = map.tiles_in(corners.union(view)).filter_map(|(cell, tile)| {
        let id: u32 = map.tileset.frame(tile.id(), time);
        let (sheet, region) = map.tileset.picture(id)?;
        Some(Shown { cell, tile, id, first: sheet.first, region, fits: sheet.fits(tile, map.cell) })
    });
    let mut plain: Pooled<Shown> = pictures.collect();
    let Some(span) = Span::around(plain.iter().map(|it| it.cell)) else { return Ok(()) };
    let sprites: Pooled<Shown> = take_sprites(map, span, &mut plain);
    let own: Affine2 = Nudge::apply(world, entity, easel.own);
    show_grids(map, span, &mut plain, own, easel);
    sprites.iter().for_each(|shown| show_sprite(map, shown, own, easel));
    Ok(())
}

/// A box around what the frame shows of a node's space, unless that is scaled to nothing.
pub(super) fn view(world: &World, entity: Entity, easel: &Easel<'_>) -> Option<Bounds> {
    let (inverse, size): (Affine2, Vec2) = (easel.own.inverse(), world.res::<Screen>().size());
    let corners =
        [Vec2::ZERO, size * Vec2::X, size * Vec2::Y, size].map(|it| inverse.transform_point2(it));
    let frame: Bounds =
        Bounds::new(corners[0], corners[1]).union(Bounds::new(corners[2], corners[3]));
    // A blur carries in what lies outside.
    let line = successors(Some(entity), |entity| world.parent(*entity));
    let blur: f32 =
        line.filter_map(|it| world.get::<Effect>(it)).map(|it| 4.0 * it.blur.max(0.0)).sum();
    corners.iter().all(|it| it.is_finite()).then(|| Bounds::new(frame.min - blur, frame.max + blur))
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

/// Where a cell is among those of the span, in rows from the top left.
fn index_in(span: Span, cell: IVec2) -> usize {
    ((span.max.y - cell.y) * span.size().x + cell.x - span.min.x) as usize
}

/// Takes out the tiles that no grid can show, in the order to draw them.
fn take_sprites(map: &TileMap, span: Span, shown: &mut Pooled<Shown>) -> Pooled<Shown> {
    let area: i64 = i64::from(span.size().x) * i64::from(span.size().y);
    if area <= LARGEST_GRID && shown.iter().all(|it| it.fits) {
        return Pooled::new();
    }
    shown.sort_unstable_by_key(|it| (it.cell.y * map.order.y, it.cell.x * map.order.x));
    if area > LARGEST_GRID {
        return std::mem::take(shown);
    }
    let mut covered: Pooled<bool> = repeat_n(false, area as usize).collect();
    let is_sprite = |it: &mut Shown| {
        if it.fits {
            return covered[index_in(span, it.cell)];
        }
        let sheet: &Sheet = it.sheet(map);
        let corner: Vec2 = map.cell_bounds(it.cell).min + sheet.offset;
        let own: Span = map.span(Bounds::new(corner, corner + it.tile.turned(sheet.size)));
        own.intersection(span).cells().for_each(|cell| covered[index_in(span, cell)] = true);
        true
    };
    shown.extract_if(.., is_sprite).collect()
}

fn show_grids(map: &TileMap, span: Span, plain: &mut [Shown], own: Affine2, easel: &mut Easel<'_>) {
    let (size, top_left): (IVec2, IVec2) = (span.size(), ivec2(span.min.x, span.max.y));
    let origin: Vec2 = (top_left + IVec2::Y).as_vec2() * map.cell.as_vec2();
    plain.sort_unstable_by_key(|it| it.first);
    for of_sheet in plain.chunk_by(|one, other| one.first == other.first) {
        let mut cells: Pooled<raster::Tile> =
            repeat_n(raster::Tile::EMPTY, (size.x * size.y) as usize).collect();
        for &Shown { cell, tile, id, first, .. } in of_sheet {
            cells[index_in(span, cell)] = raster::Tile::new(id - first)
                .transpose(tile.is_transposed())
                .flip(tile.is_flipped_x(), tile.is_flipped_y());
        }
        let atlas: raster::Atlas = of_sheet[0].sheet(map).atlas.clone();
        let grid = raster::TileGrid::new(atlas, size.x as u32, cells.drain(..)).tint(map.tint);
        (easel.show)(own * downwards(origin), grid.into());
    }
}

fn show_sprite(map: &TileMap, shown: &Shown, own: Affine2, easel: &mut Easel<'_>) {
    let (Shown { cell, tile, region, .. }, sheet) = (*shown, shown.sheet(map));
    let in_map: Affine2 = Affine2::from_translation(map.cell_bounds(cell).min)
        * sheet.placement(tile)
        * downwards(vec2(0.0, region.height as f32));
    let sprite = raster::Sprite::new(sheet.atlas.image().clone()).region(region).tint(map.tint);
    (easel.show)(own * in_map, sprite.into());
}

/// From a picture's space, which has y down, to one in which its top left corner is at this point.
pub(super) fn downwards(top_left: Vec2) -> Affine2 {
    Affine2::from_cols(Vec2::X, Vec2::NEG_Y, top_left)
}
