//! Cells that show something else than their one tile: several, or one that is moved or faint.
//!
//! The pictures never change. Each shows while its cell holds what it held in the file, so an edit
//! of a cell takes them away, and needs no state beside the cell.

use flipstage_core::draw::Bounds;
use flipstage_core::math::{IVec2, Vec2};
use flipstage_core::state::State;

use super::cells::CellRect;
use super::{Tile, Tileset};

#[cfg_attr(not(feature = "ldtk"), allow(dead_code))]
pub(super) struct Stacks {
    pub tileset: Tileset,
    /// By row and then column.
    stamps: Vec<Stamp>,
    /// A box that holds any picture, from its cell's lower left corner.
    pub drawn: Bounds,
    pub digest: u64,
}

/// One picture of a stack.
#[derive(State, Clone, Copy)]
#[cfg_attr(not(feature = "ldtk"), allow(dead_code))]
pub(super) struct Stamp {
    pub cell: IVec2,
    /// What the cell must hold.
    pub held: Option<Tile>,
    pub tile: Tile,
    /// From where the cell would draw that tile.
    pub shift: Vec2,
    pub alpha: u8,
    /// A greater one is drawn later, whatever its cell. A cell's own tile has 0.
    pub rank: u32,
}

impl Stacks {
    #[cfg(feature = "ldtk")]
    pub fn new(tileset: &Tileset, mut stamps: Vec<Stamp>) -> Option<Self> {
        stamps.sort_by_key(Stamp::place);
        let Bounds { min, max } = tileset.drawn_bounds(false);
        let boxes = stamps.iter().map(|it| Bounds::new(min + it.shift, max + it.shift));
        let drawn = boxes.reduce(Bounds::union)?;
        let digest = flipstage_core::state::hash(&(tileset, &stamps));
        Some(Self { tileset: tileset.clone(), stamps, drawn, digest })
    }

    pub fn within(&self, CellRect { min, max }: CellRect) -> impl Iterator<Item = &Stamp> {
        let (first, last) = (self.stamps[0].cell.y, self.stamps[self.stamps.len() - 1].cell.y);
        (min.y.max(first)..=max.y.min(last)).flat_map(move |y| {
            let start = self.stamps.partition_point(|it| it.place() < (y, min.x));
            self.stamps[start..].iter().take_while(move |it| it.place() <= (y, max.x))
        })
    }

    /// Whether a stack shows in place of this tile.
    pub fn replaces(&self, cell: IVec2, tile: Tile) -> bool {
        self.within(CellRect { min: cell, max: cell })
            .next()
            .is_some_and(|it| it.held == Some(tile))
    }
}

impl Stamp {
    fn place(&self) -> (i32, i32) {
        (self.cell.y, self.cell.x)
    }
}
