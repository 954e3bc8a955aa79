//! The kernels that paint one colour through a coverage.

use super::RUN_WIDTH;
use super::edges::Pieces;
use super::lanes::{Lanes, Wide};
use crate::compositor::cells::{Cells, FULL};
use crate::compositor::kernels::prelude::*;
use crate::compositor::{MAX_BAND_HEIGHT, PADDING};

/// The working memory of drawing shapes.
pub struct Scratch {
    pub cells: Cells,
    pieces: Pieces,
    waiting: Waiting,
}

impl Scratch {
    pub fn new() -> Self {
        let waiting = Waiting { coverages: [0; _], places: [0; _] };
        Self { cells: Cells::default(), pieces: Pieces::new(), waiting }
    }
}

/// Vectors of coverage that are still to be painted, and where in the band they go. Two short loops
/// keep a processor busier than one long one, and the second can leave out what is clear.
#[repr(C, align(64))]
struct Waiting {
    coverages: [u32; Self::ROOM],
    /// No vector has fewer than four lanes.
    places: [u32; Self::ROOM / 4],
}

impl Waiting {
    /// Enough for a narrow shape.
    const ROOM: usize = (RUN_WIDTH + PADDING) * MAX_BAND_HEIGHT;

    /// Adds to the `count` that are waiting, unless it is clear.
    #[inline(always)]
    fn push<V: Lanes>(&mut self, count: &mut usize, coverage: V, place: usize) {
        coverage.store(&mut self.coverages[*count * V::COUNT..]);
        self.places[*count] = place as u32;
        *count += usize::from(!coverage.is_zero());
    }

    /// Paints the first `count`, which `scaled` brings to the range from 0 to 255.
    #[inline(always)]
    fn paint<V: Lanes>(
        &self,
        count: usize,
        color: Wide<V>,
        pixels: &mut [u32],
        scaled: impl Fn(V) -> V,
    ) {
        for (place, coverage) in
            self.places[..count].iter().zip(self.coverages.chunks_exact(V::COUNT))
        {
            through(color, scaled(V::load(coverage))).paint(pixels, *place as usize);
        }
    }
}

#[inline(always)]
pub fn disc<V: Lanes>(band: &mut Band<'_>, disc: &Disc, Scratch { waiting, .. }: &mut Scratch) {
    let (Disc { area, center, outer, inner, .. }, rows) = (*disc, band.rows(disc.area));
    let (color, width, mut column) = (Wide::<V>::splat(disc.color), area.width(), 0);
    // Within this distance, a ring is empty and a circle is full.
    let core: f32 = if inner > 0.0 { inner } else { outer } - 1.1;
    let core: f32 = if width > RUN_WIDTH { core * core } else { -1.0 };
    let counting: V = V::from_fn(|lane| (lane as f32).to_bits());
    let mut count: usize = 0;
    while column < width {
        let across: V =
            counting.float_add(V::float(column as f32)).float_subtract(V::float(center[0]));
        let (squares, wanted) = (across.float_multiply(across), V::first(width - column));
        let (left, right) = (column as f32 - center[0], (column + V::COUNT - 1) as f32 - center[0]);
        let (near, far) = (left.max(-right).max(0.0), right.max(-left));
        // No row of the strip is covered farther from the centre than this.
        let reach: f32 = (outer * outer - near * near).max(0.0).sqrt();
        let top: i32 = rows.start.max(area.top + (center[1] - reach + 0.5) as i32);
        for y in top..rows.end.min(area.top + (center[1] + reach + 1.5) as i32) {
            let down: f32 = (y - area.top) as f32 - center[1];
            let start: usize = band.index(area.left, y) + column;
            if down * down < core - far * far {
                if inner == 0.0 {
                    V::splat(disc.color).and(wanted).paint(band.pixels, start);
                }
                continue;
            }
            let distance: V = squares.float_add(V::float(down * down)).float_root();
            let mut covered: V = within(outer, distance);
            if inner > 0.0 {
                covered = covered.float_subtract(within(inner, distance));
            }
            let coverage: V = covered.float_multiply(V::float(255.0)).float_add(V::float(0.5));
            waiting.push(&mut count, coverage.float_truncate().and(wanted), start);
        }
        column += V::COUNT;
        if column >= width || width > RUN_WIDTH {
            waiting.paint(
                std::mem::take(&mut count),
                color,
                band.pixels,
                #[inline(always)]
                |it| it,
            );
        }
    }
}

#[inline(always)]
fn within<V: Lanes>(reach: f32, distance: V) -> V {
    V::float(reach).float_subtract(distance).float_max(V::float(0.0)).float_min(V::float(1.0))
}

#[inline(always)]
pub fn fill<V: Lanes>(band: &mut Band<'_>, fill: &Fill, edges: &[Edge], scratch: &mut Scratch) {
    let Scratch { cells, pieces, waiting } = scratch;
    let (rows, color) = (band.rows(fill.area), Wide::<V>::splat(fill.color));
    let area = Area { top: rows.start, bottom: rows.end, ..fill.area };
    let is_wide: bool = area.width() > RUN_WIDTH;
    if fill.anti_alias {
        pieces.accumulate::<V>(cells, edges, area, is_wide);
    } else {
        cells.accumulate(edges, area, false);
    }
    // An outline is closed, so the sum is back at zero in lanes that overhang a row's end.
    if !is_wide {
        let (mut count, stride, width) = (0, cells.stride, area.width());
        for (row, y) in rows.enumerate() {
            let changes: &mut [u32] = &mut cells.changes[row * stride..][..stride];
            let (start, mut carried) = (band.index(area.left, y), V::splat(0));
            for (index, vector) in
                changes[..width.next_multiple_of(V::COUNT)].chunks_exact_mut(V::COUNT).enumerate()
            {
                waiting.push(&mut count, sum(vector, &mut carried), start + index * V::COUNT);
            }
            changes[width] = 0;
        }
        return waiting.paint(
            count,
            color,
            band.pixels,
            #[inline(always)]
            |sums| coverage(sums),
        );
    }
    cells.drain(
        #[inline(always)]
        |x, y, length, changes| {
            let (pixels, mut carried, mut column) = (band.from(x, y), V::splat(0), 0);
            while column < length {
                through(color, coverage(sum(&mut changes[column..], &mut carried)))
                    .paint(pixels, column);
                column += V::COUNT;
                let start: usize = column;
                while column + V::COUNT <= length && V::load(&changes[column..]).is_zero() {
                    column += V::COUNT;
                }
                if column > start {
                    paint_run(through(color, coverage(carried)), &mut pixels[start..column]);
                }
            }
        },
    );
}

#[inline(always)]
pub fn shadow<V: Lanes>(edges: &[Edge], area: Area, covers: &mut [u8], scratch: &mut Scratch) {
    let Scratch { cells, pieces, .. } = scratch;
    pieces.accumulate::<V>(cells, edges, area, true);
    cells.drain(
        #[inline(always)]
        |x, y, length, changes| {
            let covers =
                &mut covers[(y - area.top) as usize * (area.width() + PADDING) + x as usize..];
            let vectors = changes[..length.next_multiple_of(V::COUNT)].chunks_exact_mut(V::COUNT);
            let (mut carried, mut even) = (V::splat(0), V::splat(0));
            for (changes, covers) in vectors.zip(covers.chunks_exact_mut(V::COUNT)) {
                // Between two edges, each vector is covered as the last lane before it was.
                let mut bytes = even;
                if !V::load(changes).is_zero() {
                    let covered = coverage(sum(changes, &mut carried));
                    (bytes, even) = (covered.narrowed(), covered.last().narrowed());
                }
                for (four, lane) in covers.as_chunks_mut().0.iter_mut().zip(bytes.to_array()) {
                    *four = lane.to_le_bytes();
                }
            }
        },
    );
}

/// Takes a vector of `changes`, and gives their running sums from what was `carried` so far.
#[inline(always)]
fn sum<V: Lanes>(changes: &mut [u32], carried: &mut V) -> V {
    let sums: V = V::load(changes).running_sums().add(*carried);
    V::splat(0).store(changes);
    *carried = sums.last();
    sums
}

/// From 0 to 255, for running sums of cells.
#[inline(always)]
fn coverage<V: Lanes>(sums: V) -> V {
    let full: V = V::splat(FULL as u32);
    let area: V = sums.max(V::splat(-FULL as u32)).abs().min(full);
    area.shift_left(8).subtract(area).add(full.shift_right(1)).shift_right(FULL.ilog2())
}

/// Blends one source into whole vectors of pixels.
#[inline(always)]
fn paint_run<V: Lanes>(source: V, pixels: &mut [u32]) {
    if source.opaque().signs() != 0 {
        for vector in pixels.chunks_exact_mut(V::COUNT) {
            source.store(vector);
        }
    } else if !source.is_zero() {
        for vector in pixels.chunks_exact_mut(V::COUNT) {
            source.over(V::load(vector)).store(vector);
        }
    }
}

#[inline(always)]
pub fn stamp<V: Lanes>(band: &mut Band<'_>, stamp: &Stamp, mask: &Mask) {
    let (color, width) = (Wide::<V>::splat(stamp.color), stamp.area.width());
    let (rows, stride) = (band.rows(stamp.area), mask.area.width());
    if rows.is_empty() {
        return;
    }
    let (mask, corner) = (stamp.row(mask, rows.start), band.index(stamp.area.left, rows.start));
    for column in (0..width).step_by(V::COUNT) {
        let wanted = V::first(width - column);
        for row in 0..rows.len() {
            let coverage = V::load_bytes(&mask[row * stride + column..]).and(wanted);
            through(color, coverage).paint(band.pixels, corner + row * band.width + column);
        }
    }
}

/// The sources for a `coverage` of 0 to 255 in each lane.
#[inline(always)]
fn through<V: Lanes>(color: Wide<V>, coverage: V) -> V {
    color.scale(coverage.spread(0)).narrow()
}
