//! The kernels that blend in what was drawn aside.

use super::RUN_WIDTH;
use super::lanes::{Lanes, Wide};
use super::light::lit;
use crate::compositor::kernels::prelude::*;
use crate::compositor::pixel::WHITE;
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
    // Each usual style has a loop of its own, which asks nothing more.
    match (blend, light) {
        (Blend::Alpha, Some(_)) if area.width() > RUN_WIDTH => {
            settle_rows::<V>(band, area, (Blend::Alpha, true), sources, light);
        }
        (Blend::Alpha, Some(_)) => {
            settle_rows::<V>(band, area, (Blend::Alpha, false), sources, light);
        }
        _ => settle_rows::<V>(band, area, (blend, false), sources, light),
    }
}

#[inline(always)]
fn settle_rows<V: Lanes>(
    band: &mut Band<'_>,
    area: Area,
    (blend, has_runs): (Blend, bool),
    sources: &mut [u32],
    light: Option<&Rooms>,
) {
    let whole = area.width().next_multiple_of(V::COUNT);
    for y in band.rows(area) {
        let start = band.index(area.left, y);
        let (row, pixels) = (start..start + whole, &mut band.pixels[start..]);
        let light = match light {
            Some([red, green, blue]) => {
                Some([&red[row.clone()], &green[row.clone()], &blue[row.clone()]])
            }
            None => None,
        };
        let sources = &mut sources[row];
        for index in 0..whole / V::COUNT {
            let column = index * V::COUNT;
            let mut own = V::load(&sources[column..]);
            if own.is_zero() {
                continue;
            }
            V::splat(0).store(&mut sources[column..]);
            let hides = has_runs && own.opaque().signs() == (1 << V::COUNT) - 1;
            if let Some(rooms) = light {
                own = lit(own, rooms, column);
            }
            if !hides {
                own = combine(blend, own, V::load_some(pixels, column));
            }
            own.store_some(pixels, column);
        }
    }
}

#[inline(always)]
pub fn settle_blit<V: Lanes>(
    band: &mut Band<'_>,
    blit: &Blit,
    image: &Texels,
    style: (Blend, Option<&Rooms>),
) {
    match style {
        (Blend::Alpha, Some(light)) => {
            settle_texels::<V>(band, blit, image, (Blend::Alpha, Some(light)))
        }
        _ => settle_texels::<V>(band, blit, image, style),
    }
}

#[inline(always)]
fn settle_texels<V: Lanes>(
    band: &mut Band<'_>,
    blit: &Blit,
    image: &Texels,
    (blend, light): (Blend, Option<&Rooms>),
) {
    let (rows, width, count) =
        (band.rows(blit.area), blit.area.width(), band.pixels.len() + V::COUNT);
    let light =
        light.map(|[reds, greens, blues]| [&reds[..count], &greens[..count], &blues[..count]]);
    for column in (0..width).step_by(V::COUNT) {
        let wanted = V::first(width - column);
        for y in rows.clone() {
            let mut own = V::load(&image.pixels[blit.row_start(y) + column..]).and(wanted);
            let start = band.index(blit.area.left, y) + column;
            if blit.tint != WHITE {
                own = multiply(own, V::splat(blit.tint));
            }
            if let Some(rooms) = light {
                own = lit(own, rooms, start);
            }
            combine(blend, own, V::load_some(band.pixels, start)).store_some(band.pixels, start);
        }
    }
}

#[inline(always)]
pub fn lay<V: Lanes>(band: &mut Band<'_>, area: Area, layer: &Offscreen, batch: &Batch) {
    let matrix = layer.finish.color_matrix;
    let [red, green, blue, alpha] = matrix.0;
    if matrix == ColorMatrix::IDENTITY {
        lay_rows(
            band,
            area,
            layer,
            batch,
            #[inline(always)]
            |own: V| own,
        );
    } else if alpha == ColorMatrix::IDENTITY.0[3] && [red[3], green[3], blue[3]] == [0.0; 3] {
        lay_rows(
            band,
            area,
            layer,
            batch,
            #[inline(always)]
            |own| recolor::<V, 3>(own, &matrix),
        );
    } else {
        lay_rows(
            band,
            area,
            layer,
            batch,
            #[inline(always)]
            |own| recolor::<V, 4>(own, &matrix),
        );
    }
}

#[inline(always)]
fn lay_rows<V: Lanes>(
    band: &mut Band<'_>,
    area: Area,
    layer: &Offscreen,
    batch: &Batch,
    recolored: impl Fn(V) -> V,
) {
    let (finish, in_frame, width) = (layer.finish, area.moved(batch.origin), area.width());
    let is_plain = finish.blend == Blend::Alpha && finish.opacity == 255;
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
                own = recolored(own);
                if !is_plain || own.opaque().signs() != (1 << V::COUNT) - 1 {
                    let mut beneath = V::load_some(pixels, column);
                    if finish.blend == Blend::Replace {
                        beneath = beneath.and(own.equal(V::splat(0)));
                    }
                    if finish.opacity != 255 {
                        own = Wide::new(own).scale(opacity).narrow();
                    }
                    own = combine(finish.blend, own, beneath);
                }
                own.store_some(pixels, column);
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

/// Three `CHANNELS` do for a matrix that neither reads nor changes alpha.
#[inline(always)]
fn recolor<V: Lanes, const CHANNELS: usize>(
    pixels: V,
    ColorMatrix([red, green, blue, alpha]): &ColorMatrix,
) -> V {
    let (old, full, half) = (pixels.shift_right(24).to_float(), V::float(255.0), V::float(0.5));
    // A clear pixel is left out below, and must not be divided by zero.
    let divisor = old.float_max(V::float(1.0));
    let straight = [
        pixels.byte(16).to_float().float_divide(divisor),
        pixels.byte(8).to_float().float_divide(divisor),
        pixels.byte(0).to_float().float_divide(divisor),
        old.float_divide(full),
    ];
    let (straight, mut all) = (&straight[..CHANNELS], pixels.shift_right(24));
    if CHANNELS == 4 {
        all = weigh(straight, alpha).float_multiply(full).float_add(half).float_truncate();
    }
    let new = all.to_float();
    for row in [red, green, blue] {
        let channel = weigh(straight, row).float_multiply(new).float_add(half).float_truncate();
        all = all.shift_left(8).or(channel);
    }
    if CHANNELS == 4 { all.and(pixels.equal(V::splat(0)).not()) } else { all }
}

#[inline(always)]
fn weigh<V: Lanes>(channels: &[V], row: &[f32; 5]) -> V {
    let mut sum = channels[0].float_multiply(V::float(row[0]));
    for index in 1..channels.len() {
        sum = sum.float_add(channels[index].float_multiply(V::float(row[index])));
    }
    sum.float_add(V::float(row[4])).float_max(V::float(0.0)).float_min(V::float(1.0))
}
