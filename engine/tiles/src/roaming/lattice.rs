//! Coordinates in which a step is the same from every cell, whatever the layout.
//!
//! A cell in them is a *spot*. Those of rectangles and of a large diamond are the cells themselves.

use flipstage_core::math::{IVec2, ivec2};
use flipstage_core::state::State;

use crate::{Stagger, TileLayout};

/// Counter-clockwise.
const SQUARE: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
const HEXAGON: [IVec2; 6] =
    [IVec2::X, IVec2::ONE, IVec2::Y, IVec2::NEG_X, IVec2::NEG_ONE, IVec2::NEG_Y];

#[derive(State, Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Lattice(pub TileLayout);

impl Lattice {
    pub fn has_hexagons(self) -> bool {
        matches!(self.0, TileLayout::Hexagonal(..))
    }

    /// The steps to the spots that share a side with one, each beside the one before.
    pub fn sides(self) -> &'static [IVec2] {
        if self.has_hexagons() { &HEXAGON } else { &SQUARE }
    }

    /// The cell must be within a few times a map's reach, or this overflows.
    pub fn spot(self, cell: IVec2) -> IVec2 {
        let Some((is_swapped, even)) = self.stagger() else { return cell };
        let IVec2 { x, y } = swap(cell, is_swapped);
        // In halves of a cell, and odd where the row is.
        let across = 2 * x + ((y + even) & 1) - even;
        ivec2(across - y, across + y) / 2
    }

    pub fn cell(self, spot: IVec2) -> IVec2 {
        let Some((is_swapped, even)) = self.stagger() else { return spot };
        swap(ivec2((spot.x + spot.y + even).div_euclid(2), spot.y - spot.x), is_swapped)
    }

    /// The fewest steps that cover a way, where corners count as neighbours.
    pub fn rings(self, way: IVec2) -> u32 {
        let third = if self.has_hexagons() { way.x - way.y } else { 0 };
        way.abs().max_element().max(third.abs()).unsigned_abs()
    }

    /// The square of a way's length in a straight line, where a step to a side is 1.
    pub fn length_squared(self, way: IVec2) -> u64 {
        let [x, y] = way.to_array().map(i64::from);
        (x * x + y * y - if self.has_hexagons() { x * y } else { 0 }).unsigned_abs()
    }

    /// Whether it has columns, and 1 if the even ones are shifted.
    fn stagger(self) -> Option<(bool, i32)> {
        let (TileLayout::Staggered(stagger) | TileLayout::Hexagonal(stagger, _)) = self.0 else {
            return None;
        };
        let is_even = matches!(stagger, Stagger::EvenRows | Stagger::EvenColumns);
        Some((matches!(stagger, Stagger::OddColumns | Stagger::EvenColumns), is_even.into()))
    }
}

fn swap(cell: IVec2, is_swapped: bool) -> IVec2 {
    if is_swapped { ivec2(cell.y, cell.x) } else { cell }
}
