//! A map's orientation and size. Tiled counts rows from the top, and we from the bottom.

use flipstage_core::draw::Bounds;
use flipstage_core::math::{UVec2, Vec2, ivec2, uvec2, vec2};
use flipstage_core::{Error, ErrorKind};

use super::element::Element;
use super::shapes::Plane;
use crate::cells::FARTHEST;
use crate::layout::CellShape;
use crate::{Stagger, Tile, TileLayout};

#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub cell: CellShape,
    /// In cells.
    pub size: UVec2,
}

impl Grid {
    pub fn of(map: &Element) -> Result<Self, Error> {
        let layout = match map.attributes.get("orientation").map_or("orthogonal", String::as_str) {
            "orthogonal" => TileLayout::Orthogonal,
            "isometric" => TileLayout::Isometric,
            "staggered" => TileLayout::Staggered(stagger(map)?),
            "hexagonal" => {
                TileLayout::Hexagonal(stagger(map)?, map.whole("hexsidelength", Some(0))?)
            }
            other => {
                let known = "use orthogonal, isometric, staggered or hexagonal";
                let fault = map.file.error(format_args!("its orientation is {other}: {known}"));
                return Err(fault.of_kind(ErrorKind::Unsupported));
            }
        };
        let size = sides(map, ["width", "height"], 0, FARTHEST as u32)?;
        let cell = CellShape { size: sides(map, ["tilewidth", "tileheight"], 1, 16_384)?, layout };
        cell.check().map_err(|fault| map.error(fault))?;
        Ok(Self { cell, size })
    }

    /// The edges that the editor gives a finite map.
    pub fn edges(self) -> Bounds {
        let (count, extent) = (self.size.as_vec2(), self.cell.extent());
        let corner = |x: u32, y: u32| self.cell.corner(ivec2(x as i32, y as i32));
        match self.cell.layout {
            TileLayout::Orthogonal => Bounds::new(Vec2::ZERO, count * extent),
            TileLayout::Isometric => {
                let (top, size) =
                    ((count.y + 1.0) * extent.y / 2.0, count.element_sum() * extent / 2.0);
                Bounds::new(vec2(0.0, top - size.y), vec2(size.x, top))
            }
            TileLayout::Staggered(stagger) | TileLayout::Hexagonal(stagger, _) => {
                let step = (corner(2, 2) - corner(0, 0)) / 2.0;
                let size = (count - 1.0) * step + extent;
                // One row alone has no room for a shift.
                let shift = Vec2::select(
                    uvec2(self.size.y, self.size.x).cmpgt(UVec2::ONE),
                    extent / 2.0,
                    Vec2::ZERO,
                );
                if matches!(stagger, Stagger::OddRows | Stagger::EvenRows) {
                    return Bounds::new(Vec2::ZERO, size + shift.with_y(0.0));
                }
                Bounds::new(vec2(0.0, extent.y / 2.0 - shift.y), size + vec2(0.0, extent.y / 2.0))
            }
        }
    }

    /// That of the objects of a layer whose top left corner is here.
    pub fn plane(self, top_left: Vec2) -> Plane {
        if self.cell.layout != TileLayout::Isometric {
            return Plane::upright(top_left);
        }
        let cell = self.cell.extent();
        Plane::isometric(top_left + vec2(self.size.y as f32 * cell.x / 2.0, 0.0), cell)
    }

    /// Among hexagons, two of a global id's flags turn a tile clockwise by 60 and by 120 degrees.
    pub fn oriented(self, tile: Tile, gid: u32) -> Tile {
        if !matches!(self.cell.layout, TileLayout::Hexagonal(..)) {
            return tile;
        }
        let sixths = (gid >> 29 & 1) + 2 * (gid >> 28 & 1);
        tile.transpose(false).turn_sixths(-(sixths as i32))
    }
}

fn stagger(map: &Element) -> Result<Stagger, Error> {
    let has_rows = map.choice("staggeraxis", &[("y", true), ("x", false)])?;
    let is_odd = map.choice("staggerindex", &[("odd", true), ("even", false)])?;
    let keeps_parity = map.whole("height", None)? % 2 == 1;
    Ok(match (has_rows, is_odd) {
        (true, _) if is_odd == keeps_parity => Stagger::OddRows,
        (true, _) => Stagger::EvenRows,
        // Tiled shifts its columns down, so ours are the others.
        (false, true) => Stagger::EvenColumns,
        (false, false) => Stagger::OddColumns,
    })
}

fn sides(map: &Element, keys: [&str; 2], least: u32, most: u32) -> Result<UVec2, Error> {
    let [width, height] = keys.map(|key| {
        let side = map.whole(key, None)?;
        Some(side).filter(|side| (least..=most).contains(side)).ok_or_else(|| {
            map.error(format!("the map's `{key}` is {side}, but must be from {least} to {most}"))
        })
    });
    Ok(uvec2(width?, height?))
}
