//! The definition of every step, one pixel at a time.

use super::blend::combine;
use super::cells::coverages;
use super::kernels::prelude::*;
use super::pixel::{mix, over, scale, tint};
use super::steps::Area;

pub(super) struct Scalar;

impl Kernels for Scalar {
    fn name(&self) -> &'static str {
        "scalar"
    }

    fn blit(&self, band: &mut Band<'_>, blit: &Blit, image: &Texels) {
        for y in band.rows(blit.area) {
            let sources = (0..blit.area.width() as isize).map(|column| {
                let index =
                    blit.row_start(y).wrapping_add_signed(column * blit.column_step as isize);
                tint(image.pixels[index], blit.tint)
            });
            blend(band.from(blit.area.left, y), sources);
        }
    }

    fn tiles(&self, band: &mut Band<'_>, row: &TileRow, batch: &Batch) {
        let (image, slots) = (batch.texels(row.image), row.slots(batch).iter().enumerate());
        for blit in slots.filter_map(|(column, slot)| row.blit(column, *slot, image)) {
            self.blit(band, &blit, image);
        }
    }

    fn warp(&self, band: &mut Band<'_>, warp: &Warp, image: &Texels) {
        let mapping = warp.mapping();
        for y in band.rows(warp.area) {
            let row: i32 = y - warp.area.top;
            let [start, end] = mapping.columns(row);
            let sources = (start..end).map(|column| {
                let position = [0, 1].map(|axis| {
                    let fixed: i64 = mapping.planes[axis].at(column.into(), row.into());
                    ((fixed >> 32) as i32).clamp(0, i32::from(warp.last[axis]) << 16)
                });
                tint(sample(warp, image, position), warp.tint)
            });
            blend(band.from(warp.area.left + start as i32, y), sources);
        }
    }

    fn disc(&self, band: &mut Band<'_>, disc: &Disc, _: &mut Scratch) {
        for y in band.rows(disc.area) {
            let down = (y - disc.area.top) as f32 - disc.center[1];
            let sources = (0..disc.area.width() as i32).map(|column| {
                let across = column as f32 - disc.center[0];
                let distance = (across * across + down * down).sqrt();
                let within = |reach: f32| (reach - distance).clamp(0.0, 1.0);
                scale(disc.color, ((within(disc.outer) - within(disc.inner)) * 255.0 + 0.5) as u32)
            });
            blend(band.from(disc.area.left, y), sources);
        }
    }

    fn fill(&self, band: &mut Band<'_>, fill: &Fill, edges: &[Edge], scratch: &mut Scratch) {
        let (rows, cells) = (band.rows(fill.area), &mut scratch.cells);
        cells.accumulate(
            edges,
            Area { top: rows.start, bottom: rows.end, ..fill.area },
            fill.anti_alias,
        );
        cells.drain(|x, y, length, changes| {
            let coverages = coverages(&mut changes[..length]);
            blend(band.from(x, y), coverages.map(|coverage| scale(fill.color, coverage)));
        });
    }

    fn stamp(&self, band: &mut Band<'_>, stamp: &Stamp) {
        for y in band.rows(stamp.area) {
            let coverages = stamp.row(y)[..stamp.area.width()].iter();
            let sources = coverages.map(|&coverage| scale(stamp.color, coverage.into()));
            blend(band.from(stamp.area.left, y), sources);
        }
    }

    fn combine(&self, blend: Blend, sources: &[u32], pixels: &mut [u32]) {
        combine(blend, sources, pixels);
    }

    fn shade(&self, lighting: &Lighting, at: &Surface<'_>, row: &mut [u32], levels: &mut Levels) {
        lighting.shade(at, row, levels);
    }
}

#[inline]
fn blend(pixels: &mut [u32], sources: impl Iterator<Item = u32>) {
    sources.zip(pixels).for_each(|(source, pixel)| *pixel = over(source, *pixel));
}

/// The colour at a position inside the region, given with 16 fractional bits.
#[inline]
fn sample(warp: &Warp, image: &Texels, [u, v]: [i32; 2]) -> u32 {
    let texel =
        |x: i32, y: i32| image.pixels[(warp.first + y as u32 * image.width + x as u32) as usize];
    let (left, top) = (u >> 16, v >> 16);
    if !warp.bilinear {
        return texel(left, top);
    }
    let (right, bottom) = ((left + 1).min(warp.last[0].into()), (top + 1).min(warp.last[1].into()));
    let weight = |position: i32| (position as u32 >> 8) & 255;
    let row = |y| mix(texel(left, y), texel(right, y), weight(u));
    mix(row(top), row(bottom), weight(v))
}
