//! The kernels that draw upright images and tiles.

use std::ops::Range;

use super::RUN_WIDTH;
use super::lanes::{Lanes, Wide};
use crate::compositor::kernels::prelude::*;
use crate::compositor::pixel::WHITE;
use crate::compositor::tiles::Slot;
use crate::image::Alpha;

#[inline(always)]
pub fn blit<V: Lanes>(band: &mut Band<'_>, blit: &Blit, image: &Texels) {
    draw::<V>(band, blit, &image.pixels, image.alpha);
}

#[inline(always)]
pub fn tiles<V: Lanes>(band: &mut Band<'_>, row: &TileRow, batch: &Batch) {
    let (image, slots) = (batch.texels(row.image), row.slots(batch));
    let (whole, mut column) = (row.whole_tiles(), 0);
    let can_copy: bool = row.tint == WHITE && matches!(row.size[0], 8 | 16 | 32);
    while column < slots.len() {
        let mut run: &[Slot] = &[];
        if can_copy && whole.contains(&column) {
            run = &slots[column..whole.end];
            run = &run[..run.iter().take_while(|slot| slot.is_plain()).count()];
        }
        match (row.blit(column, slots[column], image), run.len(), row.size[0]) {
            (None, ..) => {}
            (Some(blit), 0, _) => {
                let alpha = if slots[column].is_opaque() { Alpha::Opaque } else { image.alpha };
                draw::<V>(band, &blit, &image.pixels, alpha);
            }
            (Some(blit), _, 8) => copy::<8>(band, &blit, run, &image.pixels),
            (Some(blit), _, 16) => copy::<16>(band, &blit, run, &image.pixels),
            (Some(blit), ..) => copy::<32>(band, &blit, run, &image.pixels),
        }
        column += run.len().max(1);
    }
}

#[inline(always)]
pub fn mosaic<V: Lanes>(band: &mut Band<'_>, mosaic: &Mosaic, batch: &Batch) {
    let (texels, area) = (&batch.texels(mosaic.image).pixels[..], mosaic.area);
    let (rows, tint, last) = (band.rows(area), Wide::<V>::splat(mosaic.tint), texels.len() - 1);
    let parts = &batch.indices[mosaic.rows as usize + 4 * (rows.start - area.top) as usize..];
    let parts = &parts.as_chunks::<4>().0[..rows.len()];
    for x in (0..area.width()).step_by(V::COUNT) {
        let columns = V::load_some(mosaic.columns(batch), x).and(V::first(area.width() - x));
        if columns.is_zero() {
            continue;
        }
        let (shown, ways) =
            (columns.equal(V::splat(0)).not(), columns.shift_right(Mosaic::WAY.ilog2()));
        let (firsts, is_plain) = (columns.and(V::splat(Mosaic::WAY - 1)), ways.is_zero());
        let hides = mosaic.is_opaque && x + V::COUNT <= area.width();
        let (mut start, mut known, mut sources) =
            (band.index(area.left, rows.start) + x, None, V::splat(0));
        for offsets in parts {
            // Enlarged tiles repeat their rows.
            if known.replace(offsets) != Some(offsets) {
                let mut offset = V::splat(offsets[0]);
                for way in if is_plain { 0..0 } else { 1..4 } {
                    offset =
                        V::splat(offsets[way]).or_else(ways.equal(V::splat(way as u32)), offset);
                }
                let indices = firsts.add(offset).max(V::splat(0)).min(V::splat(last as u32));
                // SAFETY: the indices have just been clamped to the texels.
                sources = unsafe { V::gather(texels, indices) }.and(shown);
                if mosaic.tint != WHITE {
                    sources = Wide::new(sources).multiply(tint).narrow();
                }
            }
            if hides {
                sources.store(&mut band.pixels[start..]);
            } else {
                sources.paint(band.pixels, start);
            }
            start += band.width;
        }
    }
}

/// Copies a run of plain tiles, of which `first` is one. It goes a whole row of pixels at a time,
/// so that the frame is written in order.
#[inline(always)]
fn copy<const WIDTH: usize>(band: &mut Band<'_>, first: &Blit, run: &[Slot], texels: &[u32]) {
    for y in band.rows(first.area) {
        let texels: &[u32] = &texels[first.row_start(y) - run[0].corner()..];
        let row: &mut [[u32; WIDTH]] = band.from(first.area.left, y).as_chunks_mut::<WIDTH>().0;
        for (pixels, slot) in row.iter_mut().zip(run) {
            pixels.copy_from_slice(&texels[slot.corner()..slot.corner() + WIDTH]);
        }
    }
}

#[inline(always)]
fn draw<V: Lanes>(band: &mut Band<'_>, blit: &Blit, texels: &[u32], alpha: Alpha) {
    let (rows, width) = (band.rows(blit.area), blit.area.width());
    let mut walk = Walk {
        from: blit.row_start(rows.start),
        to: band.index(blit.area.left, rows.start),
        steps: (blit.row_step as isize, band.width),
        rows: rows.len(),
        pixels: &mut *band.pixels,
    };
    let (step, tint) = (blit.column_step as isize, blit.tint);
    if step == -1 {
        return walk.strips(
            0..width,
            tint,
            #[inline(always)]
            |first, column, _| V::load(&texels[first + 1 - column - V::COUNT..]).reversed(),
        );
    } else if step != 1 {
        return walk.strips(
            0..width,
            tint,
            #[inline(always)]
            |first, column, count| {
                V::from_fn(|lane| {
                    texels
                        [first.wrapping_add_signed((column + lane.min(count - 1)) as isize * step)]
                })
            },
        );
    }
    let (whole, wide_tint) = (width / V::COUNT * V::COUNT, Wide::<V>::splat(tint));
    match alpha {
        _ if tint != WHITE => walk.whole(
            whole,
            texels,
            #[inline(always)]
            |texels, pixels| Wide::new(texels).multiply(wide_tint).narrow().over(pixels),
        ),
        Alpha::Opaque => walk.whole(
            whole,
            texels,
            #[inline(always)]
            |texels: V, _| texels,
        ),
        Alpha::CutOut if width > RUN_WIDTH => walk.rows(
            whole,
            texels,
            #[inline(always)]
            |texels: V, pixels| texels.over_runs(pixels),
        ),
        _ => walk.whole(
            whole,
            texels,
            #[inline(always)]
            |texels: V, pixels| texels.over(pixels),
        ),
    }
    walk.strips(
        whole..width,
        tint,
        #[inline(always)]
        |first, column, _| V::load(&texels[first + column..]),
    );
}

/// The rows of a blit, as indices into the image and the band.
struct Walk<'a> {
    from: usize,
    to: usize,
    steps: (isize, usize),
    rows: usize,
    pixels: &'a mut [u32],
}

impl Walk<'_> {
    /// Draws the first `width` columns, which are whole vectors.
    #[inline(always)]
    fn whole<V: Lanes>(&mut self, width: usize, texels: &[u32], blend: impl Fn(V, V) -> V) {
        // Small sprites spend as long on each row's loop as on its pixels, unless that is unrolled.
        match width {
            0 => {}
            16 => self.rows(16, texels, blend),
            32 => self.rows(32, texels, blend),
            _ => self.rows(width, texels, blend),
        }
    }

    #[inline(always)]
    fn rows<V: Lanes>(&mut self, width: usize, texels: &[u32], blend: impl Fn(V, V) -> V) {
        let (mut from, mut to) = (self.from, self.to);
        for _ in 0..self.rows {
            let (sources, pixels) = (&texels[from..from + width], &mut self.pixels[to..to + width]);
            for index in 0..width / V::COUNT {
                let vector: &mut [u32] = &mut pixels[index * V::COUNT..];
                blend(V::load(&sources[index * V::COUNT..]), V::load(vector)).store(vector);
            }
            (from, to) = (from.wrapping_add_signed(self.steps.0), to.wrapping_add(self.steps.1));
        }
    }

    /// Draws any `columns`, a vector's width at a time. `read` gets the index of a row's first
    /// texel, a column, and how many lanes count.
    #[inline(always)]
    fn strips<V: Lanes>(
        &mut self,
        columns: Range<usize>,
        tint: u32,
        read: impl Fn(usize, usize, usize) -> V,
    ) {
        let (wide_tint, mut column) = (Wide::<V>::splat(tint), columns.start);
        while column < columns.end {
            let (count, mut from, mut to) = (columns.end - column, self.from, self.to + column);
            for _ in 0..self.rows {
                let mut sources: V = read(from, column, count).and(V::first(count));
                if tint != WHITE {
                    sources = Wide::new(sources).multiply(wide_tint).narrow();
                }
                sources.paint(self.pixels, to);
                (from, to) = (from.wrapping_add_signed(self.steps.0), to + self.steps.1);
            }
            column += V::COUNT;
        }
    }
}
