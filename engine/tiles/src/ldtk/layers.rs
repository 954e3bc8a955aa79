//! The cells of a tile, auto or IntGrid layer.
//!
//! An error reads on from the layer's name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::math::{IVec2, Vec2, ivec2, vec2};

use super::schema::{Layer, LayerDefinition, pair};
use super::tilesets::Tilesets;
use crate::cells::CHUNK;
use crate::stacks::{Stacks, Stamp};
use crate::{Tile, TileMap, Tileset};

/// In all of a project. Tiles far apart would otherwise take far more memory than their file.
const MOST_CHUNKS: usize = 1 << 16;

/// By row and then column.
type Held = BTreeMap<(i32, i32), Tile>;

/// The cells of an IntGrid hold its `values`, and show what its rules drew. Those of another layer
/// hold their uppermost tile that has a tag or data, or else their uppermost.
pub(super) fn tiles(
    layer: &Layer,
    kind: &LayerDefinition,
    tilesets: &Tilesets<'_>,
    values: Option<&Tileset>,
    chunks_used: &mut usize,
) -> Result<TileMap, Error> {
    let unusable = |fault: Error| fault.within("cannot be used");
    let mut map =
        TileMap::new(values.unwrap_or(&tilesets.joined)).cell_size(layer.side, layer.side);
    map.check().map_err(unusable)?;
    let mut stamps = stamps(layer, kind, tilesets);
    let held = match values {
        Some(values) => grid_values(layer, values)?,
        None => uppermost(&stamps, &tilesets.joined),
    };
    let chunks: BTreeSet<_> =
        held.keys().map(|(y, x)| [y, x].map(|it| it.div_euclid(CHUNK))).collect();
    *chunks_used += chunks.len();
    if *chunks_used > MOST_CHUNKS {
        return Err(Error::limit(format!(
            "makes the project too large: all layers together may use {MOST_CHUNKS} chunks of {CHUNK} by {CHUNK} cells"
        )));
    }
    held.iter().for_each(|(&(y, x), tile)| _ = map.set((x, y), *tile));
    stamps.iter_mut().for_each(|it| it.held = held.get(&key(it.cell)).copied());
    // Where tiles overlap their neighbours, only the file's order is right.
    let fills = |it: &Stamp| {
        let sheet = tilesets.joined.picture(it.tile.id());
        it.shift == Vec2::ZERO && sheet.is_some_and(|(sheet, _)| sheet.fits(it.tile, map.cell.size))
    };
    if values.is_none() && stamps.iter().all(fills) {
        stamps.sort_by_key(|it| key(it.cell));
        let stacks = stamps.chunk_by(|one, other| one.cell == other.cell);
        let needed = stacks.filter(|stack| stack.len() > 1 || stack[0].alpha < u8::MAX);
        stamps = needed.flatten().copied().collect();
    }
    map.cells.stacks = Stacks::new(&tilesets.joined, stamps).map(Arc::new);
    map.check().map_err(unusable)?;
    Ok(map)
}

/// Every picture, from back to front, each in the cell that its top left corner is nearest to.
fn stamps(layer: &Layer, kind: &LayerDefinition, tilesets: &Tilesets<'_>) -> Vec<Stamp> {
    let tileset =
        tilesets.get(layer.tileset.or(kind.tileset_def_uid).or(kind.auto_tileset_def_uid));
    let (side, pivot) = (layer.side as f32, pair([kind.tile_pivot_x, kind.tile_pivot_y]));
    let mut stamps = Vec::new();
    for (stated, rank) in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles).zip(1..) {
        // The editor keeps the tiles of a tileset that was cut down or taken away, and draws none.
        let source = stated.src.map(i32::cast_unsigned);
        let Some((tileset, tile)) = tileset.and_then(|it| Some((it, it.tile_at(source)?))) else {
            continue;
        };
        let place = pair(stated.px);
        let (cell, spare) =
            ((place / side + 0.5).floor(), side - tileset.stated.tile_grid_size as f32);
        let inner = place - cell * side + pivot * spare;
        stamps.push(Stamp {
            cell: ivec2(cell.x as i32, i32::from(layer.rows) - 1 - cell.y as i32),
            held: None,
            tile: tile.flip_x(stated.f & 1 != 0).flip_y(stated.f & 2 != 0),
            shift: vec2(inner.x, spare - inner.y),
            alpha: stated.a.map_or(u8::MAX, |it| (it.0 * 255.0).round() as u8),
            rank,
        });
    }
    stamps
}

fn uppermost(stamps: &[Stamp], tileset: &Tileset) -> Held {
    let described = stamps.iter().filter(|it| tileset.details(it.tile.id()).is_some());
    let mut held = Held::new();
    held.extend(stamps.iter().chain(described).map(|it| (key(it.cell), it.tile)));
    held
}

fn grid_values(layer: &Layer, values: &Tileset) -> Result<Held, Error> {
    let (columns, rows) = (u32::from(layer.columns), u32::from(layer.rows));
    let count = columns * rows;
    let listed: Vec<(u32, u32)> = match &layer.int_grid_csv {
        Some(all) if all.len() != count as usize => {
            let fault = format!("has {} values, but its size calls for {count}", all.len());
            return Err(Error::invalid(fault));
        }
        Some(all) => (0..).zip(all.iter().copied()).collect(),
        None => {
            let old = layer.int_grid.iter().flatten();
            old.map(|it| (it.coord_id, it.v.saturating_add(1).max(0) as u32)).collect()
        }
    };
    let cell = |(index, value): (u32, u32)| {
        if index >= count {
            return Err(Error::invalid(format!(
                "has a value in cell {index}, but only {count} cells"
            )));
        }
        let (x, y) = (index % columns, index / columns);
        if !values.contains(value) {
            let fault =
                format!("at column {x}, row {y} has the value {value}, which is not defined");
            return Err(Error::invalid(fault));
        }
        Ok((((rows - 1 - y) as i32, x as i32), Tile::new(value)))
    };
    listed.into_iter().filter(|(_, value)| *value != 0).map(cell).collect()
}

fn key(cell: IVec2) -> (i32, i32) {
    (cell.y, cell.x)
}
