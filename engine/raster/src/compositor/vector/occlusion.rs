//! Finding what later, opaque sprites hide, so that it need not be drawn.
//!
//! An opaque source replaces whatever was drawn before it, so skipping that changes no pixel. Each
//! column of a band is one word here, with a bit for each row.
//!
//! A blit's opaque texels are known beforehand. A warp's are only known once it is sampled, so in a
//! band that is crowded with them they are sampled from front to back, where they are not hidden
//! yet. The samples are kept, and blended in when their turn comes.

use std::ops::Range;

use super::lanes::Lanes;
use super::warp::{self, Sink};
use crate::compositor::batch::Step;
use crate::compositor::kernels::prelude::*;
use crate::compositor::prefetch::prefetch;
use crate::compositor::{MAX_BAND_HEIGHT as WORD, PADDING};
use crate::image::Alpha;

/// A band is crowded when the boxes of its opaque warps cover it this many times.
const CROWD: usize = 2;

/// There is room for this many samples for each pixel of a band.
const DEPTH: usize = 4;

#[derive(Default)]
pub struct Occlusion {
    /// For each column, the rows that are hidden from the steps still to be looked at.
    hidden: Vec<u32>,
    /// For each step. It is empty if nothing is hidden.
    showing: Vec<Showing>,
    /// The rows that are hidden from end to end.
    covered: u32,
    samples: Vec<u32>,
    /// Where in the band each vector of samples goes.
    places: Vec<u32>,
}

#[derive(Clone, Default)]
struct Showing {
    /// Those in which the step may show, unless it has samples instead.
    rows: u32,
    /// Vectors of samples.
    samples: Range<u32>,
}

impl Occlusion {
    /// Makes room for bands of this width with this many steps.
    pub fn reserve(&mut self, width: usize, steps: usize) {
        self.showing.clear();
        self.showing.reserve(steps);
        self.hidden.clear();
        self.hidden.reserve(width + PADDING);
        self.reserve_samples(width);
    }

    /// The rows of the band, counted from its top, in which step number `index` is to be drawn.
    #[inline]
    pub fn rows(&self, index: usize) -> Range<i32> {
        self.showing.get(index).map_or(0..i32::MAX, |Showing { rows, .. }| {
            rows.trailing_zeros() as i32..WORD as i32 - rows.leading_zeros() as i32
        })
    }

    /// Whether step number `index` is to be [replayed](Self::replay) instead.
    #[inline]
    pub fn has_samples(&self, index: usize) -> bool {
        self.showing.get(index).is_some_and(|showing| !showing.samples.is_empty())
    }

    /// Whether some of the background may show in a row of the band.
    pub fn shows_background(&self, row: usize) -> bool {
        row >= WORD || self.covered >> row & 1 == 0
    }

    /// Looks at the steps of a band from front to back.
    #[inline(always)]
    pub(super) fn survey<V: Lanes>(&mut self, band: &Band<'_>, batch: &Batch, queue: &Queue) {
        self.showing.clear();
        self.covered = 0;
        let is_crowded: bool = queue.opaque_warps >= CROWD * band.pixels.len();
        if !(is_crowded || queue.steps.iter().rev().any(|it| hides(plain(it, batch, queue), batch)))
        {
            return;
        }
        if is_crowded {
            self.reserve_samples(band.width);
        }
        self.showing.resize(queue.steps.len(), Showing::default());
        self.hidden.clear();
        self.hidden.resize(band.width + PADDING, 0);
        // Until a step hides only part of a row, `covered` says all there is to say.
        let (mut used, mut has_parts) = (0, false);
        for (number, step) in queue.steps.iter().enumerate().rev() {
            if let Some(Step::Warp { index, .. }) = queue.steps.get(number.wrapping_sub(3)) {
                prefetch(&batch.warps[*index as usize..][..1]);
            }
            let area: Area = step.area();
            let (columns, own) = (area.left as usize..area.right as usize, band.row_bits(area));
            let mut rows: u32 = own & !self.covered;
            if has_parts {
                rows &= !hidden_in_all::<V>(&self.hidden, columns.clone());
            }
            self.showing[number].rows = rows;
            let step = plain(step, batch, queue);
            match step {
                _ if rows == 0 => continue,
                Step::Warp { index, can_hide: true, .. } if is_crowded => {
                    let warp: &Warp = &batch.warps[*index as usize];
                    used = self.sample::<V>(number, warp, batch.texels(warp.image), band, used);
                }
                _ if !hides(step, batch) => continue,
                Step::Blit(blit) if batch.texels(blit.image).alpha == Alpha::CutOut => {
                    hide_cut_out::<V>(
                        &mut self.hidden,
                        own,
                        blit,
                        batch.texels(blit.image),
                        band.top,
                    );
                }
                _ if columns.len() == band.width => {
                    self.covered |= own;
                    continue;
                }
                _ => hide(
                    &mut self.hidden,
                    columns,
                    #[inline(always)]
                    |_| V::splat(own),
                ),
            }
            has_parts = true;
        }
        if has_parts {
            self.covered |= hidden_in_all::<V>(&self.hidden, 0..band.width);
        }
    }

    /// Samples the warp of step `number`, if there is room after the vectors that are `used`. Gives
    /// how many are used then.
    #[inline(always)]
    fn sample<V: Lanes>(
        &mut self,
        number: usize,
        warp: &Warp,
        image: &Texels,
        band: &Band<'_>,
        used: usize,
    ) -> usize {
        let Self { hidden, showing, samples, places, .. } = self;
        if (used + warp.area.width().div_ceil(V::COUNT) * WORD) * V::COUNT > samples.len() {
            return used;
        }
        let mut keeper = Keeper { hidden, samples, places, used, strip: V::splat(0) };
        warp::sample(warp, image, (band.top, band.width), showing[number].rows, &mut keeper);
        showing[number] = Showing { rows: 0, samples: used as u32..keeper.used as u32 };
        keeper.used
    }

    /// Blends in the samples of step number `index`.
    #[inline(always)]
    pub(super) fn replay<V: Lanes>(&self, band: &mut Band<'_>, index: usize) {
        let Range { start, end } = self.showing[index].samples;
        let samples = self.samples[start as usize * V::COUNT..].chunks_exact(V::COUNT);
        for (place, sources) in self.places[start as usize..end as usize].iter().zip(samples) {
            V::load(sources).paint(band.pixels, *place as usize);
        }
    }

    fn reserve_samples(&mut self, width: usize) {
        let room: usize = (width + PADDING) * WORD * DEPTH;
        if self.samples.len() < room {
            // No vector has fewer than four lanes.
            (self.samples, self.places) = (vec![0; room], vec![0; room / 4]);
        }
    }
}

/// What a step draws, if its style leaves its alpha as it is.
#[inline(always)]
fn plain<'a>(step: &'a Step, batch: &Batch, queue: &'a Queue) -> &'a Step {
    match step {
        Step::Styled { step, style, .. } if batch.styles[*style as usize].blend == Blend::Alpha => {
            &queue.styled[*step]
        }
        _ => step,
    }
}

/// Whether a step has opaque texels that are known without sampling it.
#[inline(always)]
fn hides(step: &Step, batch: &Batch) -> bool {
    match step {
        Step::Blit(blit) if blit.tint >> 24 == 255 => match batch.texels(blit.image).alpha {
            Alpha::Opaque => true,
            Alpha::CutOut => blit.row_step > 0,
            Alpha::Translucent => false,
        },
        Step::Tiles(row) => row.is_opaque,
        Step::Mosaic(mosaic) => mosaic.is_opaque,
        _ => false,
    }
}

#[inline(always)]
fn hidden_in_all<V: Lanes>(hidden: &[u32], Range { mut start, end }: Range<usize>) -> u32 {
    let mut rows: V = V::splat(u32::MAX);
    while start + V::COUNT < end {
        rows = rows.and(V::load(&hidden[start..]));
        start += V::COUNT;
    }
    rows.and(V::load(&hidden[start..]).or(V::first(end - start).not())).common_bits()
}

/// Adds to some `columns` the `rows` for each vector of them, which is counted from the first.
#[inline(always)]
fn hide<V: Lanes>(hidden: &mut [u32], columns: Range<usize>, rows: impl Fn(usize) -> V) {
    let mut x: usize = columns.start;
    while x < columns.end {
        let rows: V = rows(x - columns.start).and(V::first(columns.end - x));
        V::load(&hidden[x..]).or(rows).store(&mut hidden[x..]);
        x += V::COUNT;
    }
}

/// Adds a blit's opaque texels, in the rows `own` of the band that starts at `top`.
#[inline(always)]
fn hide_cut_out<V: Lanes>(hidden: &mut [u32], own: u32, blit: &Blit, image: &Texels, top: i32) {
    let (width, place, word) = (image.width, own.trailing_zeros(), WORD as u32);
    let texel: u32 = (blit.row_start(top + place as i32) - PADDING) as u32;
    let (x, y) = (texel % width, texel / width);
    let (first, is_mirrored) = (PADDING + (y / word * width + x) as usize, blit.column_step < 0);
    let columns: Range<usize> = blit.area.left as usize..blit.area.right as usize;
    hide(
        hidden,
        columns,
        #[inline(always)]
        |column| {
            let start: usize =
                if is_mirrored { first + 1 - column - V::COUNT } else { first + column };
            let upper: V = V::load(&image.opaque_columns[start..]).shift_right(y % word);
            let lower: V = V::load(&image.opaque_columns[start + width as usize..]);
            let rows: V = upper.or(lower.shift_left(1).shift_left(word - 1 - y % word));
            if is_mirrored { rows.reversed() } else { rows }.shift_left(place).and(V::splat(own))
        },
    );
}

/// Keeps the samples of a warp that are not hidden, and notes what they hide.
struct Keeper<'a, V> {
    hidden: &'a mut [u32],
    samples: &'a mut [u32],
    places: &'a mut [u32],
    /// In vectors.
    used: usize,
    /// The part of `hidden` that is being changed.
    strip: V,
}

impl<V: Lanes> Sink<V> for Keeper<'_, V> {
    #[inline(always)]
    fn open(&mut self, x: usize, count: usize) -> u32 {
        self.strip = V::load(&self.hidden[x..]);
        !self.strip.or(V::first(count).not()).common_bits()
    }

    #[inline(always)]
    fn put(&mut self, row: usize, start: usize, sources: V) {
        self.strip = self.strip.or(sources.opaque().and(V::splat(1 << row)));
        sources.store(&mut self.samples[self.used * V::COUNT..]);
        self.places[self.used] = start as u32;
        self.used += 1;
    }

    #[inline(always)]
    fn close(&mut self, x: usize) {
        self.strip.store(&mut self.hidden[x..]);
    }
}

/// For every 32 rows of an image, a word for each column with a bit for each opaque texel. One more
/// set of words follows, so that any run of rows can be read from two, and there is [`PADDING`] at
/// each end.
pub fn opaque_columns(width: usize, pixels: &[u32]) -> Vec<u32> {
    let mut words: Vec<u32> =
        vec![0; ((pixels.len() / width).div_ceil(WORD) + 1) * width + 2 * PADDING];
    for (y, row) in pixels.chunks(width).enumerate() {
        for (word, pixel) in words[PADDING + y / WORD * width..].iter_mut().zip(row) {
            *word |= u32::from(pixel >> 24 == 255) << (y % WORD);
        }
    }
    words
}
