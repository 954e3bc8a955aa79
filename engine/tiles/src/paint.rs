//! From the tiles in view to entries of the display list.
//!
//! Tiles that just fill their rectangles go into one grid for each image. The others are sprites, as
//! is any tile that must be drawn over another.

use flipstage_core::Error;
use flipstage_core::draw::{Bounds, Easel, NodeKind, Region, raster};
use flipstage_core::math::{Affine2, IVec2, Vec2, ivec2, vec2};
use flipstage_core::pointer::Pointable;

use super::cells::CellRect;
use super::clock::TileClock;
use super::nudge::Nudge;
use super::sheet::Sheet;
use super::stacks::Stamp;
use super::{Tile, TileMap, Tileset};

/// The most cells in a grid. A view of more is far out, and may be nearly empty.
pub(super) const LARGEST_GRID: i64 = 1 << 24;

impl NodeKind for TileMap {
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        let (world, entity) = (easel.world(), easel.entity());
        self.check()?;
        let Some(view) = easel.view() else { return Ok(()) };
        let time = world.get::<TileClock>(entity).map_or(0, |it| it.microseconds(world.res()));
        let own = Nudge::apply(world, entity, easel.place());
        if show_plain(self, view, time, own, easel) {
            return Ok(());
        }
        let mut shown = in_view(self, view, time);
        let Some(rect) = CellRect::around(shown.iter().map(|it| it.cell)) else { return Ok(()) };
        if self.cell.is_rectangle() {
            let sprites = take_sprites(self, rect, &mut shown);
            show_grids(self, rect, &mut shown, own, easel);
            shown = sprites;
        } else {
            shown.retain(|it| it.bounds(self).intersects(view));
            // From the back to the front, and then from the left.
            shown.sort_by_cached_key(|it| {
                let corner = 2.0 * self.cell.corner(it.cell);
                (-corner.y as i64, corner.x as i64)
            });
        }
        shown.iter().for_each(|shown| show_sprite(self, shown, own, easel));
        Ok(())
    }

    /// Scenery is hit only where the game asks for pointer events on it.
    fn hit_area(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        let world = easel.world();
        let mut line = std::iter::successors(Some(easel.entity()), |node| world.parent(*node));
        if line.any(|node| world.has::<Pointable>(node)) { self.draw(easel) } else { Ok(()) }
    }
}

#[derive(Clone, Copy)]
struct Shown<'a> {
    cell: IVec2,
    /// With the id of the picture that it shows now.
    tile: Tile,
    sheet: &'a Sheet,
    region: Region,
    /// Whether it just fills its cell.
    fits: bool,
    stamp: Option<&'a Stamp>,
}

impl<'a> Shown<'a> {
    fn new(map: &TileMap, tileset: &'a Tileset, cell: IVec2, tile: Tile) -> Option<Self> {
        let (sheet, region) = tileset.picture(tile.id()).filter(|it| !it.0.is_blank())?;
        Some(Self { cell, tile, sheet, region, fits: sheet.fits(tile, map.cell.size), stamp: None })
    }

    /// From its picture, with y up, to the map.
    fn place(&self, map: &TileMap) -> Affine2 {
        let shift = self.stamp.map_or(Vec2::ZERO, |it| it.shift);
        Affine2::from_translation(map.cell.corner(self.cell) + shift)
            * self.sheet.placement(self.tile)
    }

    fn bounds(&self, map: &TileMap) -> Bounds {
        Bounds::new(Vec2::ZERO, self.sheet.texels().as_vec2()).transformed(self.place(map))
    }
}

/// The cells from which a picture that covers `drawn` of its own may reach into the view.
fn cells_near(map: &TileMap, view: Bounds, drawn: Bounds) -> CellRect {
    let corners = Bounds::new(view.min - drawn.max + map.cell.extent(), view.max - drawn.min);
    map.cell.cells_in(corners.union(view))
}

/// Copies the cells straight into a grid, if each tile in view just fills its own and all have one
/// image. Returns whether that was so.
fn show_plain(map: &TileMap, view: Bounds, time: u64, own: Affine2, easel: &mut Easel<'_>) -> bool {
    if !map.cell.is_rectangle() || map.cells.stacks.is_some() {
        return false;
    }
    let near = cells_near(map, view, map.tileset.drawn_bounds(map.cells.has_turns()));
    let mut around: Option<CellRect> = None;
    map.cells.each_run(near, &mut |first, run| {
        let ends = run.iter().position(Option::is_some).zip(run.iter().rposition(Option::is_some));
        if let Some((start, end)) = ends {
            let [min, max] = [start, end].map(|x| first + ivec2(x as i32, 0));
            let known = around.get_or_insert(CellRect { min, max });
            *known = CellRect { min: known.min.min(min), max: known.max.max(max) };
        }
    });
    let Some(rect) = around else { return true };
    let area = i64::from(rect.size().x) * i64::from(rect.size().y);
    if area > LARGEST_GRID {
        return false;
    }
    let (mut cells, mut sheet, mut is_plain) = (vec![None; area as usize], None::<&Sheet>, true);
    // What the tiles that were met last show, by the lowest bits of their ids.
    let mut known = [(0, None); 256];
    map.cells.each_run(rect, &mut |first, run| {
        for (cell, tile) in cells[index_in(rect, first)..].iter_mut().zip(run) {
            // Comparing options would branch on whether each cell is empty.
            let bits = tile.map_or(0, Tile::to_bits);
            let (met, shows) = &mut known[bits as usize % 256];
            if *met != bits {
                let now = tile.map(|it| it.with_id(map.tileset.frame(it.id(), time)));
                let shown = now.and_then(|it| Shown::new(map, &map.tileset, first, it));
                let shown = shown
                    .filter(|it| it.fits && sheet.get_or_insert(it.sheet).first == it.sheet.first);
                (*met, *shows) =
                    (bits, shown.map(|it| it.tile.with_id(it.tile.id() - it.sheet.first)));
                is_plain &= shows.is_some() == tile.is_some();
            }
            *cell = *shows;
        }
    });
    sheet.filter(|_| is_plain).map(|sheet| show_grid(map, rect, sheet, cells, own, easel)).is_some()
}

/// No fewer than the pictures that reach into the view.
fn in_view(map: &TileMap, view: Bounds, time: u64) -> Vec<Shown<'_>> {
    let cells = |drawn: Bounds| cells_near(map, view, drawn);
    let tiles = map.cells.within(cells(map.tileset.drawn_bounds(map.cells.has_turns())));
    let own = |(cell, tile): (IVec2, Tile)| {
        Shown::new(map, &map.tileset, cell, tile.with_id(map.tileset.frame(tile.id(), time)))
    };
    let Some(stacks) = map.cells.stacks.as_deref() else { return tiles.filter_map(own).collect() };
    let stamps = stacks.within(cells(stacks.drawn)).filter(|it| map.get(it.cell) == it.held);
    let stamps = stamps.filter_map(|stamp| {
        let shown = Shown::new(map, &stacks.tileset, stamp.cell, stamp.tile)?;
        let fits = shown.fits && stamp.shift == Vec2::ZERO && stamp.alpha == u8::MAX;
        Some(Shown { fits, stamp: Some(stamp), ..shown })
    });
    let tiles = tiles.filter_map(|it| own(it).filter(|_| !stacks.replaces(it.0, it.1)));
    tiles.chain(stamps).collect()
}

/// Where a cell is among those of the rectangle, in rows from the top left.
fn index_in(rect: CellRect, cell: IVec2) -> usize {
    ((rect.max.y - cell.y) * rect.size().x + cell.x - rect.min.x) as usize
}

/// Takes out the tiles that no grid can show, in the order to draw them.
fn take_sprites<'a>(map: &TileMap, rect: CellRect, shown: &mut Vec<Shown<'a>>) -> Vec<Shown<'a>> {
    let area = i64::from(rect.size().x) * i64::from(rect.size().y);
    if area <= LARGEST_GRID && shown.iter().all(|it| it.fits && it.stamp.is_none()) {
        return Vec::new();
    }
    shown.sort_unstable_by_key(|it| {
        (it.stamp.map_or(0, |it| it.rank), it.cell.y * map.order.y, it.cell.x * map.order.x)
    });
    if area > LARGEST_GRID {
        return std::mem::take(shown);
    }
    let mut covered = vec![false; area as usize];
    let is_sprite = |it: &mut Shown<'_>| {
        if it.fits {
            return std::mem::replace(&mut covered[index_in(rect, it.cell)], true);
        }
        let own = map.cell.cells_in(it.bounds(map));
        own.intersection(rect).cells().for_each(|cell| covered[index_in(rect, cell)] = true);
        true
    };
    shown.extract_if(.., is_sprite).collect()
}

fn show_grids(
    map: &TileMap,
    rect: CellRect,
    plain: &mut [Shown<'_>],
    own: Affine2,
    easel: &mut Easel<'_>,
) {
    let size = rect.size();
    plain.sort_unstable_by_key(|it| it.sheet.first);
    for of_sheet in plain.chunk_by(|one, other| one.sheet.first == other.sheet.first) {
        let mut cells = vec![None; (size.x * size.y) as usize];
        for &Shown { cell, tile, sheet, .. } in of_sheet {
            cells[index_in(rect, cell)] = Some(tile.with_id(tile.id() - sheet.first));
        }
        show_grid(map, rect, of_sheet[0].sheet, cells, own, easel);
    }
}

fn show_grid(
    map: &TileMap,
    rect: CellRect,
    sheet: &Sheet,
    cells: Vec<Option<Tile>>,
    own: Affine2,
    easel: &mut Easel<'_>,
) {
    let grid = raster::TileGrid::new(sheet.atlas.clone(), rect.size().x as u32, cells);
    let origin = map.cell.corner(ivec2(rect.min.x, rect.max.y + 1));
    easel.item(own * downwards(origin), grid.tint(map.tint));
}

fn show_sprite(map: &TileMap, shown: &Shown<'_>, own: Affine2, easel: &mut Easel<'_>) {
    let Shown { sheet, region, stamp, .. } = *shown;
    let alpha = u16::from(stamp.map_or(u8::MAX, |it| it.alpha)) * u16::from(map.tint.a);
    let tint = map.tint.with_alpha(((alpha + 127) / 255) as u8);
    let in_map = shown.place(map) * downwards(vec2(0.0, region.height as f32));
    let sprite = raster::Sprite::new(sheet.atlas.image().clone()).region(region).tint(tint);
    easel.item(own * in_map, sprite);
}

/// From a picture's space, which has y down, to one in which its top left corner is at this point.
pub(super) fn downwards(top_left: Vec2) -> Affine2 {
    Affine2::from_cols(Vec2::X, Vec2::NEG_Y, top_left)
}
