//! The coverage of an outline, by signed area.
//!
//! Each edge adds to the cells it crosses the change in coverage that it causes there, so that the
//! running sum along a row is the covered area of each pixel. Rows are independent of each other.

use super::PADDING;
use super::steps::Area;

/// Edges are measured in this many parts of a pixel.
pub const SUBPIXELS: i32 = 256;

/// The running sum of a fully covered pixel: twice its area.
pub(super) const FULL: i32 = 2 * SUBPIXELS * SUBPIXELS;

/// A straight piece of an outline, in subpixels, with `top.y < bottom.y`.
#[derive(Clone, Copy)]
pub struct Edge {
    pub top: [i32; 2],
    pub bottom: [i32; 2],
    /// 1 if the outline runs down here, and -1 if it runs up.
    pub winding: i32,
}

/// Working memory for one outline at a time. Every cell is zero between outlines.
#[derive(Default)]
pub struct Cells {
    pub(super) area: Area,
    pub(super) stride: usize,
    pub(super) changes: Vec<u32>,
    /// For each row, the first column that an edge touched and the one after the last.
    extents: Vec<[u32; 2]>,
}

impl Cells {
    /// Gives clear rows, which are `stride` apart, the coverage of the parts of anti-aliased `edges`
    /// that are in the rows of `area`. They must be within its columns.
    pub fn cover(&mut self, edges: &[Edge], area: Area, stride: usize, mask: &mut [u8]) {
        self.accumulate(edges, area, true);
        self.drain(|x, y, length, changes| {
            let start = (y - area.top) as usize * stride + (x - area.left) as usize;
            let row = mask[start..][..length].iter_mut();
            row.zip(coverages(&mut changes[..length])).for_each(|(to, from)| *to = from as u8);
        });
    }

    /// Makes room for an area of this size.
    #[inline]
    pub(super) fn reserve(&mut self, width: usize, rows: usize) {
        let count: usize = rows * stride(width);
        if self.changes.len() < count {
            self.changes.resize(count, 0);
        }
        self.extents.clear();
        self.extents.reserve(rows);
    }

    /// Starts on an outline in `area`.
    #[inline]
    pub(super) fn start(&mut self, area: Area) {
        let rows = (area.bottom - area.top) as usize;
        (self.area, self.stride) = (area, stride(area.width()));
        self.reserve(area.width(), rows);
        self.extents.resize(rows, [u32::MAX, 0]);
    }

    /// Adds the parts of `edges` that are in the rows of `area`. They must be within its columns.
    pub(super) fn accumulate(&mut self, edges: &[Edge], area: Area, anti_alias: bool) {
        self.start(area);
        for edge in edges {
            let top = edge.top[1].max(area.top * SUBPIXELS);
            let bottom = edge.bottom[1].min(area.bottom * SUBPIXELS);
            match (top < bottom, anti_alias) {
                (true, true) => self.add_areas(edge, top, bottom),
                (true, false) => self.add_crossings(edge, top, bottom),
                (false, _) => {}
            }
        }
    }

    /// Calls `row` with the position, length and changes of each touched run. It must zero that
    /// many changes, and may read and zero up to [`PADDING`] more.
    #[inline(always)]
    pub(super) fn drain(&mut self, mut row: impl FnMut(i32, i32, usize, &mut [u32])) {
        let rows = self.changes.chunks_mut(self.stride).zip(&self.extents).zip(self.area.top..);
        for ((changes, &[start, end]), y) in rows.filter(|((_, [start, end]), _)| start < end) {
            let (start, end) = (start as usize, (end as usize).min(self.area.width()));
            row(self.area.left + start as i32, y, end - start, &mut changes[start..]);
            changes[end..end + 2].fill(0);
        }
    }

    pub(super) fn add_areas(&mut self, edge: &Edge, top: i32, bottom: i32) {
        let (x_at, rise) = (edge.crossing(self.area.left), edge.rise());
        let (mut y, mut x) = (top, x_at(top));
        let mut row = ((top >> 8) - self.area.top) as usize;
        while y < bottom {
            let next_y = ((y | (SUBPIXELS - 1)) + 1).min(bottom);
            let next_x = x_at(next_y);
            let (left, right) = (x.min(next_x), x.max(next_x));
            self.touch(row, left >> 8, right >> 8);
            let changes = &mut self.changes[row * self.stride..];
            add_piece(changes, left, right, next_y - y, rise, edge.winding);
            (y, x, row) = (next_y, next_x, row + 1);
        }
    }

    /// Without anti-aliasing, an edge counts in full from the first pixel centre at or right of it.
    fn add_crossings(&mut self, edge: &Edge, top: i32, bottom: i32) {
        let x_at = edge.crossing(self.area.left);
        let first_center = |position: i32| (position + SUBPIXELS / 2 - 1) >> 8;
        for y in first_center(top)..first_center(bottom) {
            let column = first_center(x_at(y * SUBPIXELS + SUBPIXELS / 2));
            let row = (y - self.area.top) as usize;
            self.touch(row, column, column);
            let change = &mut self.changes[row * self.stride + column as usize];
            *change = change.wrapping_add((edge.winding * FULL) as u32);
        }
    }

    #[inline]
    pub(super) fn touch(&mut self, row: usize, first: i32, last: i32) {
        let [start, end] = &mut self.extents[row];
        (*start, *end) = ((*start).min(first as u32), (*end).max(last as u32 + 1));
    }
}

/// The cells from one row to the next, for an area of this width.
#[inline]
fn stride(width: usize) -> usize {
    (width + 2 + PADDING).next_multiple_of(PADDING)
}

impl Edge {
    /// How far it goes across for each step down, with 32 fractional bits.
    #[inline]
    pub(super) fn slope(&self) -> i64 {
        (i64::from(self.bottom[0] - self.top[0]) << 32) / i64::from(self.bottom[1] - self.top[1])
    }

    /// How far it goes down for each step to either side, with 32 fractional bits.
    #[inline]
    pub(super) fn rise(&self) -> i64 {
        let run: i32 = (self.bottom[0] - self.top[0]).abs().max(1);
        (i64::from(self.bottom[1] - self.top[1]) << 32) / i64::from(run)
    }

    /// The edge's x at any y, measured from the pixel column `left`.
    #[inline]
    fn crossing(&self, left: i32) -> impl Fn(i32) -> i32 + use<> {
        let ([x, y], slope) = (self.top, self.slope());
        move |at| x - left * SUBPIXELS + ((i64::from(at - y) * slope + (1 << 31)) >> 32) as i32
    }
}

/// Shares the `height` of an edge's piece in one row among the cells from `left` to `right`.
#[inline]
fn add_piece(changes: &mut [u32], left: i32, right: i32, height: i32, rise: i64, winding: i32) {
    let mut add = |from: i32, to: i32, height: i32| {
        let cell = from >> 8;
        let uncovered = from + to - 2 * SUBPIXELS * cell;
        let pair = &mut changes[cell as usize..cell as usize + 2];
        pair[0] = pair[0].wrapping_add((winding * height * (2 * SUBPIXELS - uncovered)) as u32);
        pair[1] = pair[1].wrapping_add((winding * height * uncovered) as u32);
    };
    let (mut x, mut used) = (left, 0);
    let mut boundary = (left | (SUBPIXELS - 1)) + 1;
    while boundary < right {
        let reached = (((i64::from(boundary - left) * rise + (1 << 31)) >> 32) as i32).min(height);
        add(x, boundary, reached - used);
        (x, used, boundary) = (boundary, reached, boundary + SUBPIXELS);
    }
    add(x, right, height - used);
}

/// The coverage, from 0 to 255, of each pixel of a run. It zeroes the changes as it goes.
pub(super) fn coverages(changes: &mut [u32]) -> impl Iterator<Item = u32> {
    changes.iter_mut().scan(0_i32, |sum, change| {
        *sum = sum.wrapping_add(std::mem::take(change) as i32);
        let full = FULL as u32;
        Some((sum.unsigned_abs().min(full) * 255 + full / 2) / full)
    })
}
