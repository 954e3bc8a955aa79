//! An endless grid of tiles that is cheap to clone, hash and compare.
//!
//! Cells lie in shared chunks, and chunks in shared blocks, so an edit copies one of each at most.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use flipstage_core::math::{IVec2, ivec2};
use flipstage_core::state::{State, Visitor};

use super::Tile;
use super::stacks::Stacks;

/// The cells along a chunk's side.
pub(super) const CHUNK: i32 = 32;
/// The chunks along a block's side.
const BLOCK: i32 = 8;
/// No cell is farther from the origin along an axis.
pub(super) const FARTHEST: i32 = 1 << 16;

type Chunk = [Option<Tile>; (CHUNK * CHUNK) as usize];
type Block = [Option<Arc<Chunk>>; (BLOCK * BLOCK) as usize];

const EMPTY_CHUNK: &Chunk = &[None; _];

#[derive(Clone, Default)]
pub(super) struct Cells {
    /// By row and then column.
    blocks: Arc<BTreeMap<(i32, i32), Arc<Block>>>,
    count: usize,
    /// The sum of each cell's own hash, so that it does not depend on the order of edits.
    digest: u64,
    /// How many tiles are turned by sixths, and so reach farther.
    turned: usize,
    pub stacks: Option<Arc<Stacks>>,
}

/// The cells from one corner to the other, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CellRect {
    pub min: IVec2,
    pub max: IVec2,
}

impl Cells {
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn has_turns(&self) -> bool {
        self.turned > 0
    }

    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        let (chunk, cell_index) = split(cell, CHUNK);
        let (block, chunk_index) = split(chunk, BLOCK);
        self.blocks.get(&(block.y, block.x))?[chunk_index].as_ref()?[cell_index]
    }

    /// Gives what was there.
    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) -> Option<Tile> {
        let old = self.get(cell);
        if old != tile {
            let (chunk, cell_index) = split(cell, CHUNK);
            let (block, chunk_index) = split(chunk, BLOCK);
            let block = Arc::make_mut(&mut self.blocks).entry((block.y, block.x));
            let block = Arc::make_mut(block.or_insert_with(|| Arc::new([const { None }; _])));
            let chunk = block[chunk_index].get_or_insert_with(|| Arc::new(*EMPTY_CHUNK));
            Arc::make_mut(chunk)[cell_index] = tile;
            self.count = self.count + usize::from(tile.is_some()) - usize::from(old.is_some());
            let [gained, lost] = [tile, old].map(|it| it.is_some_and(|it| it.sixths() != 0));
            self.turned = self.turned + usize::from(gained) - usize::from(lost);
            self.digest = self.digest.wrapping_add(mix(cell, tile)).wrapping_sub(mix(cell, old));
        }
        old
    }

    /// The tiles in a rectangle, chunk by chunk. Empty parts cost next to nothing.
    pub fn within(&self, rect: CellRect) -> impl Iterator<Item = (IVec2, Tile)> {
        self.chunks(rect).flat_map(move |(place, chunk)| {
            let part = CellRect::of_chunk(place).intersection(rect);
            let tile = |cell: IVec2| Some((cell, chunk[split(cell, CHUNK).1]?));
            part.cells().filter_map(tile)
        })
    }

    /// Visits the rows of each chunk, as far as they are in a rectangle, each with its first cell.
    pub fn each_run(&self, rect: CellRect, visit: &mut dyn FnMut(IVec2, &[Option<Tile>])) {
        for (place, chunk) in self.chunks(rect) {
            let part = CellRect::of_chunk(place).intersection(rect);
            for first in (part.min.y..=part.max.y).map(|y| part.min.with_y(y)) {
                visit(first, &chunk[split(first, CHUNK).1..][..part.size().x as usize]);
            }
        }
    }

    /// For each chunk that differs, the rectangle of its cells that do. Shared parts are not looked at.
    #[cfg_attr(not(any(feature = "physics", feature = "tiled")), expect(dead_code))]
    pub fn differences(&self, other: &Self) -> Vec<CellRect> {
        let places: BTreeSet<&(i32, i32)> = self.blocks.keys().chain(other.blocks.keys()).collect();
        let mut rects: Vec<CellRect> = Vec::new();
        for place @ &(y, x) in places {
            let blocks = [self, other].map(|it| it.blocks.get(place));
            if blocks[0].map(Arc::as_ptr) == blocks[1].map(Arc::as_ptr) {
                continue;
            }
            for (index, chunk) in CellRect::square(ivec2(x, y), BLOCK).cells().enumerate() {
                let [one, two] = blocks
                    .map(|block| block.and_then(|it| it[index].as_deref()).unwrap_or(EMPTY_CHUNK));
                if !std::ptr::eq(one, two) {
                    let cells = CellRect::of_chunk(chunk).cells().zip(one.iter().zip(two));
                    rects.extend(CellRect::around(
                        cells.filter(|(_, (a, b))| a != b).map(|it| it.0),
                    ));
                }
            }
        }
        rects
    }

    fn chunks(&self, rect: CellRect) -> impl Iterator<Item = (IVec2, &Chunk)> {
        let chunks = rect.coarsened(CHUNK);
        let CellRect { min, max } = chunks.coarsened(BLOCK);
        let rows = self.blocks.range((min.y, min.x)..).take_while(move |((y, _), _)| *y <= max.y);
        rows.flat_map(move |(&(y, x), block)| {
            let places = CellRect::square(ivec2(x, y), BLOCK).intersection(chunks).cells();
            places.filter_map(|place| Some((place, block[split(place, BLOCK).1].as_deref()?)))
        })
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        let summary = |it: &Self| (it.count, it.digest, it.stacks.as_ref().map(|it| it.digest));
        summary(self) == summary(other)
    }
}

impl State for Cells {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.weigh_shared(&self.blocks, |inside| self.blocks.visit(inside));
        visitor.record(|fields| {
            fields.field("count", &self.count).field("digest", &self.digest);
            if let Some(stacks) = &self.stacks {
                fields.field("stacks", &stacks.digest);
            }
        });
    }
}

impl std::fmt::Debug for Cells {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Cells({}, {:016x})", self.count, self.digest)
    }
}

impl CellRect {
    pub const ALL: Self = Self { min: IVec2::splat(-FARTHEST), max: IVec2::splat(FARTHEST) };

    pub fn of_chunk(chunk: IVec2) -> Self {
        Self::square(chunk, CHUNK)
    }

    /// The least rectangle that holds these cells.
    pub fn around(cells: impl Iterator<Item = IVec2>) -> Option<Self> {
        let rects = cells.map(|cell| Self { min: cell, max: cell });
        rects.reduce(|one, other| Self { min: one.min.min(other.min), max: one.max.max(other.max) })
    }

    /// In rows from the lower left.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| ivec2(x, y)))
    }

    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmple(self.max).all()
    }

    pub fn size(self) -> IVec2 {
        (self.max - self.min + 1).max(IVec2::ZERO)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The squares of this side that it touches.
    pub fn coarsened(self, side: i32) -> Self {
        Self { min: split(self.min, side).0, max: split(self.max, side).0 }
    }

    fn square(place: IVec2, side: i32) -> Self {
        Self { min: place * side, max: place * side + (side - 1) }
    }
}

/// The square of this side that a place is in, and its index there.
pub(super) fn split(place: IVec2, side: i32) -> (IVec2, usize) {
    let inner = place.rem_euclid(IVec2::splat(side));
    (place.div_euclid(IVec2::splat(side)), (inner.y * side + inner.x) as usize)
}

fn mix(cell: IVec2, tile: Option<Tile>) -> u64 {
    let scramble = |bits: u64| {
        let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    let place = u64::from(cell.x.cast_unsigned()) << 32 | u64::from(cell.y.cast_unsigned());
    tile.map_or(0, |tile| scramble(scramble(place) ^ u64::from(tile.to_bits())))
}
