//! From the tiles in view to entries of the display list.
//!
//! Tiles that just fill their cells go into one grid for each image. The others are sprites, as is
//! any tile that must be drawn over one of those.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::Span;
use super::clock::TileClock;
use super::sheet::Sheet;
use super::{Tile, TileMap};
use crate::draw::{Bounds, Easel, Effect, Region, Screen, raster};
use crate::ecs::{Entity, World};
use crate::math::{Affine2, IVec2, Vec2, ivec2, vec2};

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
        Some(Shown { cell, tile, index: id - sheet.first, sheet, region })
    });
    let mut plain: Vec<Shown<'_>> = pictures.collect();
    let Some(span) = Span::around(plain.iter().map(|it| it.cell)) else { return Ok(()) };
    let sprites: Vec<Shown<'_>> = take_sprites(map, span, &mut plain);
    show_grids(map, span, &plain, easel);
    sprites.iter().for_each(|shown| show_sprite(map, shown, easel));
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
    let line = std::iter::successors(Some(entity), |entity| world.parent(*entity));
    let blur: f32 =
        line.filter_map(|it| world.get::<Effect>(it)).map(|it| 4.0 * it.blur.max(0.0)).sum();
    corners.iter().all(|it| it.is_finite()).then(|| Bounds::new(frame.min - blur, frame.max + blur))
}

#[derive(Clone, Copy)]
struct Shown<'a> {
    cell: IVec2,
    tile: Tile,
    /// Of its picture in the sheet.
    index: u32,
    sheet: &'a Sheet,
    region: Region,
}

/// Takes out the tiles that no grid can show, in the order to draw them.
fn take_sprites<'a>(map: &TileMap, span: Span, shown: &mut Vec<Shown<'a>>) -> Vec<Shown<'a>> {
    let is_vast: bool = i64::from(span.size().x) * i64::from(span.size().y) > LARGEST_GRID;
    let fits = |it: &Shown<'_>| !is_vast && it.sheet.fits(it.tile, map.cell);
    if shown.iter().all(fits) {
        return Vec::new();
    }
    shown.sort_unstable_by_key(|it| (it.cell.y * map.order.y, it.cell.x * map.order.x));
    let mut covered: BTreeSet<(i32, i32)> = BTreeSet::new();
    let is_sprite = |it: &mut Shown<'_>| {
        if fits(it) {
            return covered.contains(&it.cell.into());
        }
        let corner: Vec2 = map.cell_bounds(it.cell).min + it.sheet.offset;
        let own: Span = map.span(Bounds::new(corner, corner + it.tile.turned(it.sheet.size)));
        covered.extend(own.intersection(span).cells().map(<(i32, i32)>::from));
        true
    };
    shown.extract_if(.., is_sprite).collect()
}

fn show_grids(map: &TileMap, span: Span, plain: &[Shown<'_>], easel: &mut Easel<'_>) {
    let (size, top_left): (IVec2, IVec2) = (span.size(), ivec2(span.min.x, span.max.y));
    let mut grids: BTreeMap<u32, (&Sheet, Vec<raster::Tile>)> = BTreeMap::new();
    for &Shown { cell, tile, index, sheet, .. } in plain {
        let empty = || (sheet, vec![raster::Tile::EMPTY; (size.x * size.y) as usize]);
        let cells: &mut Vec<raster::Tile> = &mut grids.entry(sheet.first).or_insert_with(empty).1;
        cells[((top_left.y - cell.y) * size.x + cell.x - top_left.x) as usize] =
            raster::Tile::new(index)
                .transpose(tile.is_transposed())
                .flip(tile.is_flipped_x(), tile.is_flipped_y());
    }
    let origin: Vec2 = (top_left + IVec2::Y).as_vec2() * map.cell.as_vec2();
    for (sheet, cells) in grids.into_values() {
        let grid = raster::TileGrid::new(sheet.atlas.clone(), size.x as u32, cells).tint(map.tint);
        (easel.show)(easel.own * downwards(origin), grid.into());
    }
}

fn show_sprite(map: &TileMap, shown: &Shown<'_>, easel: &mut Easel<'_>) {
    let Shown { cell, tile, sheet, region, .. } = *shown;
    let in_map: Affine2 = Affine2::from_translation(map.cell_bounds(cell).min)
        * sheet.placement(tile)
        * downwards(vec2(0.0, region.height as f32));
    let sprite = raster::Sprite::new(sheet.atlas.image().clone()).region(region).tint(map.tint);
    (easel.show)(easel.own * in_map, sprite.into());
}

/// From a picture's space, which has y down, to one in which its top left corner is at this point.
pub(super) fn downwards(top_left: Vec2) -> Affine2 {
    Affine2::from_cols(Vec2::X, Vec2::NEG_Y, top_left)
}
