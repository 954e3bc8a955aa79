//! The definition of every step, one pixel at a time.

use super::PADDING;
use super::blend::combine;
use super::cells::coverages;
use super::kernels::prelude::*;
use super::lighting::lit;
use super::pixel::{mix, over, scale, tint};
use super::sheet::recolor;
use crate::list::ColorMatrix;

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

    fn mosaic(&self, band: &mut Band<'_>, mosaic: &Mosaic, batch: &Batch) {
        let image = batch.texels(mosaic.image);
        for y in band.rows(mosaic.area) {
            let offsets = mosaic.offsets(batch, y);
            let sources = mosaic.columns(batch)[..mosaic.area.width()].iter().map(|column| {
                let index = column % Mosaic::WAY + offsets[(column / Mosaic::WAY) as usize];
                if *column == 0 { 0 } else { tint(image.pixels[index as usize], mosaic.tint) }
            });
            blend(band.from(mosaic.area.left, y), sources);
        }
    }

    fn warp(&self, band: &mut Band<'_>, warp: &Warp, image: &Texels, is_added: bool) {
        let (mapping, mode) = (warp.mapping(), if is_added { Blend::Add } else { Blend::Alpha });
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
            for (source, pixel) in sources.zip(band.from(warp.area.left + start as i32, y)) {
                *pixel = combine(mode, source, *pixel);
            }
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

    fn stamp(&self, band: &mut Band<'_>, stamp: &Stamp, mask: &Mask) {
        for y in band.rows(stamp.area) {
            let coverages = stamp.row(mask, y)[..stamp.area.width()].iter();
            let sources = coverages.map(|&coverage| scale(stamp.color, coverage.into()));
            blend(band.from(stamp.area.left, y), sources);
        }
    }

    fn lay(&self, band: &mut Band<'_>, area: Area, layer: &Offscreen, batch: &Batch) {
        let (finish, in_frame) = (&layer.finish, area.moved(batch.origin));
        for y in band.rows(area) {
            let sources = &layer.content.pixels[layer.area.row_of(in_frame, y + batch.origin.y)];
            for (mut source, pixel) in sources.iter().copied().zip(band.from(area.left, y)) {
                if finish.color_matrix != ColorMatrix::IDENTITY {
                    source = recolor(source, &finish.color_matrix);
                }
                let beneath =
                    if finish.blend == Blend::Replace && source != 0 { 0 } else { *pixel };
                *pixel = combine(finish.blend, scale(source, finish.opacity), beneath);
            }
        }
    }

    fn settle(
        &self,
        band: &mut Band<'_>,
        area: Area,
        blend: Blend,
        sources: &mut [u32],
        light: Option<&Rooms>,
    ) {
        for y in band.rows(area) {
            let row = band.index(area.left, y)..band.index(area.right, y);
            for (index, source) in row.clone().zip(&mut sources[row]) {
                let source = under(light, index, std::mem::take(source));
                band.pixels[index] = combine(blend, source, band.pixels[index]);
            }
        }
    }

    fn settle_blit(
        &self,
        band: &mut Band<'_>,
        blit: &Blit,
        image: &Texels,
        (blend, light): (Blend, Option<&Rooms>),
    ) {
        for y in band.rows(blit.area) {
            let indices = band.index(blit.area.left, y)..band.index(blit.area.right, y);
            for (index, texel) in indices.zip(&image.pixels[blit.row_start(y)..]) {
                let source = under(light, index, tint(*texel, blit.tint));
                band.pixels[index] = combine(blend, source, band.pixels[index]);
            }
        }
    }

    fn illuminate(&self, surface: &Surface<'_>, rooms: &mut Rooms) {
        for beam in surface.start(rooms) {
            let (lamp, area) = (beam.lamp, beam.area);
            for (row, y) in area.rows().enumerate() {
                for x in area.left..area.right {
                    let index = surface.index(x, y);
                    let normal = surface.normals.map(|(texels, axes)| (texels[index], axes));
                    let cover = beam.covers(x).map_or(0, |it| it[row * lamp.stride()]);
                    let strength = lamp.strength(surface.lighting, [x, y], cover, normal);
                    for (rooms, color) in rooms.iter_mut().zip(lamp.color) {
                        rooms[index] = rooms[index].saturating_sub(color * strength);
                    }
                }
            }
        }
    }

    fn shadow(&self, edges: &[Edge], area: Area, covers: &mut [u8], scratch: &mut Scratch) {
        scratch.cells.cover(edges, area, area.width() + PADDING, covers);
    }

    fn blur_across(
        &self,
        blur: Blur,
        width: usize,
        from: &[u32],
        to: &mut [u32],
        lines: &mut Lines,
    ) {
        lines.reserve([blur; 2], width);
        to.copy_from_slice(from);
        to.chunks_mut(width).for_each(|row| blur.filter(row, &mut lines.after[..width]));
    }

    fn blur_down(
        &self,
        blur: Blur,
        width: usize,
        from: &[u32],
        skipped: usize,
        to: &mut [u32],
        lines: &mut Lines,
    ) {
        let height = from.len() / width;
        lines.reserve([blur; 2], height);
        for x in 0..width {
            let line = &mut lines.before[..height];
            line.iter_mut().zip(from.chunks(width)).for_each(|(pixel, row)| *pixel = row[x]);
            blur.filter(line, &mut lines.after[..height]);
            to.chunks_mut(width).zip(&line[skipped..]).for_each(|(row, pixel)| row[x] = *pixel);
        }
    }
}

#[inline]
fn blend(pixels: &mut [u32], sources: impl Iterator<Item = u32>) {
    sources.zip(pixels).for_each(|(source, pixel)| *pixel = over(source, *pixel));
}

/// A source under the light at this index, if there is any.
fn under(light: Option<&Rooms>, index: usize, source: u32) -> u32 {
    light.map_or(source, |rooms| lit(source, [0, 1, 2].map(|channel| rooms[channel][index])))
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
