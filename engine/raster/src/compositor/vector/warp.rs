//! The kernel that resamples images.
//!
//! It goes down strips that are one vector wide. A turned sprite has few of those, whereas each of
//! its many rows has another length, which the processor cannot predict.

use super::lanes::{Lanes, Long, Term, Wide};
use super::sampler::{Anywhere, Fetch, Sampler};
use crate::compositor::MAX_BAND_HEIGHT as HEIGHT;
use crate::compositor::kernels::prelude::*;
use crate::compositor::pixel::WHITE;
use crate::compositor::warp::Mapping;

/// What takes a warp's sources. Rows are counted from the top of the band, and a set of them has a
/// bit for each.
pub trait Sink<V> {
    /// Starts on the strip at column `x`, with `count` columns still to come. Gives the rows that
    /// are wanted there.
    fn open(&mut self, x: usize, count: usize) -> u32;
    /// Takes the sources for the band's pixels from `start` on.
    fn put(&mut self, row: usize, start: usize, sources: V);
    fn close(&mut self, x: usize);
}

/// The pixels of a band, and the bits of a source that hide them. Adding hides nothing.
struct Canvas<'a, V>(&'a mut [u32], V);

impl<V: Lanes> Sink<V> for Canvas<'_, V> {
    #[inline(always)]
    fn open(&mut self, _: usize, _: usize) -> u32 {
        u32::MAX
    }

    #[inline(always)]
    fn put(&mut self, _: usize, start: usize, sources: V) {
        let beneath = Wide::new(V::load_some(self.0, start));
        let beneath = beneath.scale(sources.and(self.1).not().spread(3)).narrow();
        sources.add_bytes(beneath).store_some(self.0, start);
    }

    #[inline(always)]
    fn close(&mut self, _: usize) {}
}

#[inline(always)]
pub fn draw<V: Lanes>(band: &mut Band<'_>, warp: &Warp, image: &Texels, is_added: bool) {
    let (rows, place) = (band.row_bits(warp.area), (band.top, band.width));
    let hiding = V::splat(if is_added { 0 } else { u32::MAX });
    sample::<V>(warp, image, place, rows, &mut Canvas(band.pixels, hiding));
}

/// Gives `sink` the sources in some `rows` of the band that has this top and width.
#[inline(always)]
pub fn sample<V: Lanes>(
    warp: &Warp,
    image: &Texels,
    (top, width): (i32, usize),
    rows: u32,
    sink: &mut impl Sink<V>,
) {
    let mapping: Mapping = warp.mapping();
    let (sampler, mut table) = (Sampler::<V>::new(warp, image), Table::default());
    table.fill(&mapping, top - warp.area.top, rows);
    let [across, down] = [mapping.planes[0].per_column, mapping.planes[1].per_column];
    let (mut u, mut v) = (Long::<V>::counting(across), Long::<V>::counting(down));
    let (length, mut column) = (warp.area.width(), 0);
    while column < length {
        let x: usize = warp.area.left as usize + column;
        let columns: V = V::counting().add(V::splat(column as u32));
        let rows: u32 = rows & sink.open(x, length - column) & table.crossing::<V>(column);
        let strip = Strip { table: &table, rows, columns, u, v, x, width };
        let first_row: V = u.high_of_sum(Term::new(mapping.planes[0].at(0, 0)));
        match sampler.window(&mapping, first_row, length - column) {
            Some(window) => strip.sample(warp, &sampler, window, sink),
            None => strip.sample(warp, &sampler, Anywhere, sink),
        }
        sink.close(x);
        u = u.plus(across.wrapping_mul(V::COUNT as i64));
        v = v.plus(down.wrapping_mul(V::COUNT as i64));
        column += V::COUNT;
    }
}

/// What is known of each row of the band. Columns are counted from the left of the warp's area.
#[derive(Default)]
struct Table {
    /// The column before the first that is covered.
    befores: [u32; HEIGHT],
    /// The column after the last.
    afters: [u32; HEIGHT],
    /// The texel coordinates in column 0.
    positions: [[Term; HEIGHT]; 2],
}

impl Table {
    /// Fills in at least `rows`. The band's top is row `first` of the area.
    #[inline(always)]
    fn fill(&mut self, mapping: &Mapping, first: i32, mut rows: u32) {
        // The compiler turns a loop of a fixed length into vectors. The outer one must not be such, or
        // with AVX-512 it takes that one, and scatters each value.
        const GROUP: usize = 8;
        while rows != 0 {
            let row: usize = (rows.trailing_zeros() as usize).min(HEIGHT - GROUP);
            rows &= !(u32::from(u8::MAX) << row);
            let top: i32 = first + row as i32;
            for index in 0..GROUP {
                let [start, end] = mapping.columns(top + index as i32);
                self.befores[row + index] = start.wrapping_sub(1);
                self.afters[row + index] = end;
            }
            for (positions, plane) in self.positions.iter_mut().zip(&mapping.planes) {
                let mut position: i64 = plane.at(0, top.into());
                for term in &mut positions[row..][..GROUP] {
                    *term = Term::new(position);
                    position = position.wrapping_add(plane.per_row);
                }
            }
        }
    }

    /// The rows that may be covered in the strip that starts at `column`.
    #[inline(always)]
    fn crossing<V: Lanes>(&self, column: usize) -> u32 {
        let (first, last) = (V::splat(column as u32), V::splat((column + V::COUNT - 1) as u32));
        let mut rows: u32 = 0;
        for group in 0..HEIGHT / V::COUNT {
            let row: usize = group * V::COUNT;
            let (before, after) = (V::load(&self.befores[row..]), V::load(&self.afters[row..]));
            rows |= last.greater(before).and(after.greater(first)).signs() << row;
        }
        rows
    }
}

struct Strip<'a, V> {
    table: &'a Table,
    rows: u32,
    columns: V,
    /// How much farther each lane's texel coordinates are than those of column 0.
    u: Long<V>,
    v: Long<V>,
    x: usize,
    /// Of the band.
    width: usize,
}

impl<V: Lanes> Strip<'_, V> {
    #[inline(always)]
    fn sample(
        self,
        warp: &Warp,
        sampler: &Sampler<'_, V>,
        fetch: impl Fetch,
        sink: &mut impl Sink<V>,
    ) {
        let (tint, is_tinted) = (Wide::<V>::splat(warp.tint), warp.tint != WHITE);
        if warp.bilinear {
            self.walk(
                sink,
                #[inline(always)]
                |place, row| {
                    let texels: Wide<V> = sampler.bilinear(fetch, place, row);
                    if is_tinted { texels.multiply(tint).narrow() } else { texels.narrow() }
                },
            );
        } else {
            self.walk(
                sink,
                #[inline(always)]
                |place, row| {
                    let texels: V = sampler.nearest(fetch, place, row);
                    if is_tinted { Wide::new(texels).multiply(tint).narrow() } else { texels }
                },
            );
        }
    }

    #[inline(always)]
    fn walk(self, sink: &mut impl Sink<V>, sample: impl Fn([V; 2], i32) -> V) {
        let Self { table, mut rows, columns, u, v, x, width } = self;
        while rows != 0 {
            let row: usize = rows.trailing_zeros() as usize;
            rows &= rows - 1;
            let (before, after) = (V::splat(table.befores[row]), V::splat(table.afters[row]));
            let [across, down] = [table.positions[0][row], table.positions[1][row]];
            let sources: V =
                sample([u.high_of_sum(across), v.high_of_sum(down)], down.high as i32 >> 16);
            let inside: V = columns.greater(before).and(after.greater(columns));
            sink.put(row, row * width + x, sources.and(inside));
        }
    }
}
