//! Adding edges to cells. `cells` has the definition.
//!
//! An edge is cut into a piece for each row, and each piece gets a lane. The pieces of many edges
//! wait in a list, which keeps the lanes full and each loop short and predictable.

use super::lanes::Lanes;
use crate::compositor::cells::{Cells, Edge, SUBPIXELS};
use crate::compositor::steps::Area;
use crate::compositor::{MAX_BAND_HEIGHT, PADDING};

const CELL: u32 = SUBPIXELS as u32;

/// How many cells the piece of a steep edge may change, and that of a gentle one. Any flatter edge
/// is left to the definition.
const STEEP: usize = 3;
const GENTLE: usize = 6;

/// The list is emptied once it has this many pieces.
const LIMIT: usize = 128;
type Column = [u32; LIMIT + MAX_BAND_HEIGHT + PADDING];

/// The list, with a column for each field.
pub struct Pieces {
    count: usize,
    rows: Column,
    lefts: Column,
    rights: Column,
    heights: Column,
    /// The two parts of a [`Factor`].
    rises: [Column; 2],
    /// All ones if the edge runs up.
    signs: Column,
    changes: [Column; GENTLE],
}

impl Pieces {
    pub fn new() -> Self {
        let column: Column = [0; _];
        let [rows, lefts, rights, heights, signs] = [column; _];
        Self {
            count: 0,
            rows,
            lefts,
            rights,
            heights,
            rises: [column; _],
            signs,
            changes: [column; _],
        }
    }

    /// Adds the parts of anti-aliased `edges` that are in the rows of `area`. Unless `has_extents`,
    /// it need not note which cells it touches.
    #[inline(always)]
    pub(super) fn accumulate<V: Lanes>(
        &mut self,
        cells: &mut Cells,
        edges: &[Edge],
        area: Area,
        has_extents: bool,
    ) {
        cells.start(area);
        let within = |edge: &Edge| {
            [edge.top[1].max(area.top * SUBPIXELS), edge.bottom[1].min(area.bottom * SUBPIXELS)]
        };
        for edges in edges.chunks(u64::BITS as usize) {
            // Sets with a bit for each edge.
            let (mut inside, mut steep, mut gentle) = (0_u64, 0_u64, 0_u64);
            for edge in edges.iter().rev() {
                let ([top, bottom], height) = (within(edge), edge.bottom[1] - edge.top[1]);
                let run: i32 = (edge.bottom[0] - edge.top[0]).abs();
                inside = inside << 1 | u64::from(top < bottom);
                steep = steep << 1 | u64::from(run <= height * (STEEP as i32 - 2));
                gentle = gentle << 1 | u64::from(run <= height * (GENTLE as i32 - 2));
            }
            for (mut set, is_steep) in [(inside & steep, true), (inside & gentle & !steep, false)] {
                while set != 0 {
                    let edge: &Edge = &edges[take_first(&mut set)];
                    self.cut::<V>(edge, within(edge), area);
                    if set == 0 || self.count >= LIMIT {
                        if is_steep {
                            self.empty::<V, STEEP>(cells, has_extents);
                        } else {
                            self.empty::<V, GENTLE>(cells, has_extents);
                        }
                    }
                }
            }
            let mut flat: u64 = inside & !gentle;
            while flat != 0 {
                let edge: &Edge = &edges[take_first(&mut flat)];
                let [top, bottom] = within(edge);
                cells.add_areas(edge, top, bottom);
            }
        }
    }

    /// Lists the pieces of an edge from `top` down to `bottom`.
    #[inline(always)]
    fn cut<V: Lanes>(&mut self, edge: &Edge, [top, bottom]: [i32; 2], area: Area) {
        // Any steeper, and the first step across reaches the whole height of a row.
        let (slope, rise) =
            (edge.slope(), Factor::<V>::new(edge.rise().min(i64::from(CELL) << 32)));
        let (across, lanes) = (Factor::<V>::new(slope), V::counting().shift_left(8));
        let left: i64 = i64::from(edge.top[0] - area.left * SUBPIXELS) << 32;
        let (mut y, mut at) = (top & -SUBPIXELS, self.count);
        self.count += ((bottom - y + SUBPIXELS - 1) >> 8) as usize;
        while y < bottom {
            let start: i64 = left + i64::from(y - edge.top[1]) * slope;
            let upper: V = lanes.max(V::splat((top - y) as u32));
            let lower: V = lanes.add(V::splat(CELL)).min(V::splat((bottom - y) as u32));
            let (a, b) = (across.times(upper, start), across.times(lower, start));
            V::counting().add(V::splat(((y >> 8) - area.top) as u32)).store(&mut self.rows[at..]);
            a.min(b).store(&mut self.lefts[at..]);
            a.max(b).store(&mut self.rights[at..]);
            lower.subtract(upper).store(&mut self.heights[at..]);
            rise.high.store(&mut self.rises[0][at..]);
            rise.low.store(&mut self.rises[1][at..]);
            V::splat((edge.winding >> 1) as u32).store(&mut self.signs[at..]);
            (y, at) = (y + V::COUNT as i32 * SUBPIXELS, at + V::COUNT);
        }
    }

    /// Adds the pieces, each of which changes at most `CELLS` cells.
    #[inline(always)]
    fn empty<V: Lanes, const CELLS: usize>(&mut self, cells: &mut Cells, has_extents: bool) {
        let count: usize = std::mem::take(&mut self.count).min(LIMIT + MAX_BAND_HEIGHT);
        if has_extents {
            for at in 0..count {
                let [first, last] = [self.lefts[at] as i32 >> 8, self.rights[at] as i32 >> 8];
                cells.touch(self.rows[at] as usize, first, last);
            }
        }
        let stride: V = V::splat(cells.stride as u32);
        for index in 0..count.div_ceil(V::COUNT) {
            let at: usize = index * V::COUNT;
            self.share::<V, CELLS>(at);
            // From here on, these are the indices of the first cells.
            let (rows, lefts) = (V::load(&self.rows[at..]), V::load(&self.lefts[at..]));
            rows.multiply(stride).add(lefts.shift_right(8)).store(&mut self.rows[at..]);
        }
        let all: &mut [u32] = &mut cells.changes;
        for at in 0..count {
            let first: usize = self.rows[at] as usize;
            for (cell, changes) in all[first..first + CELLS].iter_mut().zip(&self.changes) {
                *cell = cell.wrapping_add(changes[at]);
            }
        }
    }

    /// Shares the height of a vector of pieces among their cells.
    #[inline(always)]
    fn share<V: Lanes, const CELLS: usize>(&mut self, at: usize) {
        let (left, right) = (V::load(&self.lefts[at..]), V::load(&self.rights[at..]));
        let (height, sign) = (V::load(&self.heights[at..]), V::load(&self.signs[at..]));
        let rise =
            Factor { high: V::load(&self.rises[0][at..]), low: V::load(&self.rises[1][at..]) };
        let (cell, zero) = (V::splat(CELL), V::splat(0));
        let mut from: V = left.and(V::splat(CELL - 1));
        // Measured from the left of the current cell, and from `left` to the right of that cell.
        let (mut end, mut boundary) = (right.subtract(left).add(from), cell.subtract(from));
        let (mut used, mut spilled) = (zero, zero);
        for index in 0..CELLS - 1 {
            let mut reached: V = height;
            if index < CELLS - 2 {
                // Where the piece ends in this cell, it gets all that is left.
                let is_over: V = end.greater(cell).not();
                reached = rise.times(boundary, 0).max(zero).or(is_over.and(cell)).min(height);
            }
            let part: V = reached.subtract(used);
            let uncovered: V = part.multiply_small(from.add(end.min(cell).max(zero)));
            let change: V = part.shift_left(9).subtract(uncovered).add(spilled);
            change.xor(sign).subtract(sign).store(&mut self.changes[index][at..]);
            (used, spilled, from) = (reached, uncovered, zero);
            (end, boundary) = (end.subtract(cell), boundary.add(cell));
        }
        spilled.xor(sign).subtract(sign).store(&mut self.changes[CELLS - 1][at..]);
    }
}

#[inline(always)]
fn take_first(set: &mut u64) -> usize {
    let first: u32 = set.trailing_zeros();
    *set &= *set - 1;
    first as usize
}

/// A number with 32 fractional bits, in two parts that can be multiplied within a lane.
#[derive(Clone, Copy)]
struct Factor<V> {
    high: V,
    /// The lowest 16 bits.
    low: V,
}

impl<V: Lanes> Factor<V> {
    #[inline(always)]
    fn new(value: i64) -> Self {
        Self { high: V::splat((value >> 16) as u32), low: V::splat(value as u32 & 0xffff) }
    }

    /// `start + self * counts`, rounded. The counts must be small and not negative, and the product
    /// within ±32,000.
    #[inline(always)]
    fn times(self, counts: V, start: i64) -> V {
        // Half of the range is added and taken away again, so that no shift meets a sign.
        let start: i64 = start + (1 << 31);
        let low: V = counts.multiply(self.low).add(V::splat(start as u32 & 0xffff));
        let high: V = counts.multiply(self.high).add(V::splat(start as u32 >> 16 | 1 << 31));
        let whole: V = V::splat(((start >> 32) - (1 << 15)) as u32);
        high.add(low.shift_right(16)).shift_right(16).add(whole)
    }
}
