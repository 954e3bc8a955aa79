//! The kernels that blend in what was drawn aside.

use super::lanes::{Lanes, Wide};
use super::light::lit;
use crate::compositor::kernels::prelude::*;
use crate::compositor::prefetch::prefetch;
use crate::list::ColorMatrix;

/// A vector may overhang into the next row. Its sources there are clear, or else are settled early.
#[inline(always)]
pub fn settle<V: Lanes>(
    band: &mut Band<'_>,
    area: Area,
    blend: Blend,
    sources: &mut [u32],
    light: Option<&Rooms>,
) {
    let light = light.map(|[red, green, blue]| [&red[..], green, blue]);
    for y in band.rows(area) {
        let (mut start, end) = (band.index(area.left, y), band.index(area.right, y));
        while start < end {
            let vector = &mut sources[start..start + V::COUNT];
            let mut own = V::load(vector);
            if !own.is_zero() {
                V::splat(0).store(vector);
                if let Some(rooms) = light {
                    own = lit(own, rooms, start);
                }
                combine(blend, own, V::load_some(band.pixels, start))
                    .store_some(band.pixels, start);
            }
            start += V::COUNT;
        }
    }
}

#[inline(always)]
pub fn lay<V: Lanes>(band: &mut Band<'_>, area: Area, layer: &Offscreen, batch: &Batch) {
    let (finish, in_frame, width) = (layer.finish, area.moved(batch.origin), area.width());
    let is_recolored = finish.color_matrix != ColorMatrix::IDENTITY;
    let opacity = V::splat(finish.opacity).spread(0);
    for y in band.rows(area) {
        let sources =
            &layer.content.pixels[layer.area.row_of(in_frame, y + batch.origin.y).start..];
        // The rows of a small layer are too far apart for the processor to see them coming.
        let ahead = band.index(area.left, y + 4);
        band.pixels.get(ahead..ahead + width).into_iter().for_each(prefetch);
        let (pixels, mut column) = (band.from(area.left, y), 0);
        while column < width {
            let mut own = V::load_some(sources, column).and(V::first(width - column));
            if !own.is_zero() {
                let mut beneath = V::load_some(pixels, column);
                if is_recolored {
                    own = recolor(own, &finish.color_matrix);
                }
                if finish.blend == Blend::Replace {
                    beneath = beneath.and(own.equal(V::splat(0)));
                }
                if finish.opacity != 255 {
                    own = Wide::new(own).scale(opacity).narrow();
                }
                combine(finish.blend, own, beneath).store_some(pixels, column);
            }
            column += V::COUNT;
        }
    }
}

#[inline(always)]
fn combine<V: Lanes>(blend: Blend, sources: V, pixels: V) -> V {
    match blend {
        Blend::Alpha => sources.over(pixels),
        Blend::Add | Blend::Replace => pixels.add_bytes(sources),
        Blend::Subtract => pixels.subtract_bytes(sources.and(V::splat(0x00ff_ffff))),
        Blend::Multiply => multiply(pixels, sources.over(V::splat(u32::MAX))),
        Blend::Screen => sources.add(multiply(pixels, sources.not())),
    }
}

#[inline(always)]
fn multiply<V: Lanes>(a: V, b: V) -> V {
    Wide::new(a).multiply(Wide::new(b)).narrow()
}

#[inline(always)]
fn recolor<V: Lanes>(pixels: V, ColorMatrix([red, green, blue, alpha]): &ColorMatrix) -> V {
    let (old, full, half) = (pixels.shift_right(24).to_float(), V::float(255.0), V::float(0.5));
    // A clear pixel is left out below, and must not be divided by zero.
    let divisor = old.float_max(V::float(1.0));
    let straight = [
        pixels.byte(16).to_float().float_divide(divisor),
        pixels.byte(8).to_float().float_divide(divisor),
        pixels.byte(0).to_float().float_divide(divisor),
        old.float_divide(full),
    ];
    let mut all = weigh(straight, alpha).float_multiply(full).float_add(half).float_truncate();
    let new = all.to_float();
    for row in [red, green, blue] {
        let channel = weigh(straight, row).float_multiply(new).float_add(half).float_truncate();
        all = all.shift_left(8).or(channel);
    }
    all.and(pixels.equal(V::splat(0)).not())
}

#[inline(always)]
fn weigh<V: Lanes>(channels: [V; 4], row: &[f32; 5]) -> V {
    let mut sum = channels[0].float_multiply(V::float(row[0]));
    for index in 1..4 {
        sum = sum.float_add(channels[index].float_multiply(V::float(row[index])));
    }
    sum.float_add(V::float(row[4])).float_max(V::float(0.0)).float_min(V::float(1.0))
}
