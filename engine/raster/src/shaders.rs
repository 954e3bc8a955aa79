//! The functions of the built-in shaders. Each uses only what a game's own can. They are in this
//! crate because a game's dev profile optimises it fully.

use std::f32::consts::TAU;
use std::iter::successors;

use glam::{Vec2, vec2};

use crate::{Color, Pixel};

/// The second colour of the pair whose first is the pixel's, with the pixel's alpha.
pub fn palette_swap(pixel: &Pixel<'_>, pairs: &[(Color, Color)]) -> Color {
    let old = pixel.color();
    // Premultiplying costs a translucent pixel some of its precision.
    let slack = u8::from(old.a < 255) + 127 / old.a.max(1);
    let gap = |it: Color| it.r.abs_diff(old.r).max(it.g.abs_diff(old.g)).max(it.b.abs_diff(old.b));
    let Some(&(_, new)) = pairs.iter().find(|(from, _)| gap(*from) <= slack) else { return old };
    new.with_alpha(Color::TRANSPARENT.lerp(new, f32::from(old.a) / 255.0).a)
}

/// The pixel, over a colour that is as opaque as anything within a width of it.
pub fn outline(pixel: &Pixel<'_>, &(color, width): &(Color, f32)) -> Color {
    let own = pixel.color();
    if own.a == 255 {
        return own;
    }
    let (nearby, share) = (most_opaque_within(width, pixel), f32::from(own.a) / 255.0);
    let line = f32::from(nearby) / 255.0 * f32::from(color.a) / 255.0 * (1.0 - share);
    color.lerp(own, share / (share + line)).with_alpha(((share + line) * 255.0 + 0.5) as u8)
}

/// Clear, if a hash of the pixel's place falls within this share.
pub fn dissolve(pixel: &Pixel<'_>, amount: &f32) -> Color {
    let cell = pixel.position().floor().as_ivec2();
    let mix = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    let turn = mix(mix(mix(cell.x as u32).wrapping_add(cell.y as u32).wrapping_mul(0x9e37_79b1)));
    if ((turn >> 8) as f32) < amount * (1 << 24) as f32 {
        Color::TRANSPARENT
    } else {
        pixel.color()
    }
}

/// What lies to the side, by a travelling sine.
pub fn ripple(pixel: &Pixel<'_>, [amplitude, wavelength, speed]: &[f32; 3]) -> Color {
    let turns = pixel.position().y / wavelength - (pixel.time() * speed).fract();
    pixel.color_at(vec2(amplitude * libm::sinf(TAU * turns), 0.0))
}

/// What lies further out, by another distance in each channel, and dimmed by its row and place.
pub fn crt(pixel: &Pixel<'_>, (): &()) -> Color {
    let (position, half) = (pixel.position(), pixel.frame_size() / 2.0);
    let distance = (position / half).length_squared();
    let bend = position * distance * 0.025;
    let fringe = vec2(distance * half.x / 400.0, 0.0);
    let [red, green, blue] = [bend - fringe, bend, bend + fringe].map(|it| pixel.color_at(it));
    let line = if pixel.index().y % 2 == 0 { 1.1 } else { 0.8 };
    let light = line * (1.0 - 0.18 * distance) / 255.0;
    let [r, g, b] = [red.r, green.g, blue.b].map(|channel| f32::from(channel) * light);
    Color::from_floats(r, g, b, 1.0).with_alpha(green.a)
}

/// The greatest alpha in a disc around a pixel. Of a wide disc it looks at the rim and at a grid.
fn most_opaque_within(radius: f32, pixel: &Pixel<'_>) -> u8 {
    let (pixels, mut most) = (radius / pixel.size(), 0);
    let (step, steps) = (radius / pixels.clamp(1.0, 6.0), pixels.clamp(1.0, 6.0) as i8);
    let grid = (-steps..=steps)
        .flat_map(|y| (-steps..=steps).map(move |x| vec2(x.into(), y.into()) * step));
    let count = if pixels > 6.0 { (TAU * pixels).min(255.0) as u8 } else { 0 };
    let turn = if count > 0 { Vec2::from_angle(TAU / f32::from(count)) } else { Vec2::X };
    let rim = successors(Some(vec2(radius, 0.0)), |it| Some(turn.rotate(*it))).take(count.into());
    for offset in grid.filter(|it| it.length_squared() <= radius * radius * 1.002).chain(rim) {
        most = most.max(pixel.color_at(offset).a);
        if most == 255 {
            break;
        }
    }
    most
}
