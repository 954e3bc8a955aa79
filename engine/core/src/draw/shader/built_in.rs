//! The shaders that come with the engine. Each uses only what a game's own can.

use std::iter::successors;

use super::Shader;
use crate::draw::{Color, Pixel};
use crate::math::{self, TAU, Vec2, vec2};

impl Shader {
    /// Puts the second colour of each pair in place of the first. A pixel keeps its alpha. It runs
    /// [before lights](Self::before_lights).
    pub fn palette_swap(pairs: impl IntoIterator<Item = (Color, Color)>) -> Self {
        let shader =
            Self::of("palette swap", pairs.into_iter().collect::<Vec<_>>(), |pixel, pairs| {
                let old = pixel.color();
                // Premultiplying costs a translucent pixel some of its precision.
                let slack = u8::from(old.a < 255) + 127 / old.a.max(1);
                let is_old = |it: Color| {
                    [it.r.abs_diff(old.r), it.g.abs_diff(old.g), it.b.abs_diff(old.b)]
                        .into_iter()
                        .all(|gap| gap <= slack)
                };
                let found = pairs.iter().find(|(from, _)| is_old(*from));
                found.map_or(old, |(_, to)| {
                    to.with_alpha(Color::TRANSPARENT.lerp(*to, f32::from(old.a) / 255.0).a)
                })
            });
        shader.before_lights()
    }

    /// Draws a line of this width around whatever is not clear. A width of 1 leaves the corners of
    /// pixel art open, and 1.5 fills them.
    pub fn outline(color: Color, width: f32) -> Self {
        let shader = Self::of("outline", (color, width), |pixel, (color, width)| {
            let own = pixel.color();
            if own.a == 255 {
                return own;
            }
            let nearby = most_opaque_within(*width, pixel);
            let share = f32::from(own.a) / 255.0;
            let line = f32::from(nearby) / 255.0 * f32::from(color.a) / 255.0 * (1.0 - share);
            color.lerp(own, share / (share + line)).with_alpha(((share + line) * 255.0 + 0.5) as u8)
        });
        shader.reach(width)
    }

    /// Clears a share of the node's own pixels, from 0 for none to 1 for all, in a fixed random order.
    pub fn dissolve(amount: f32) -> Self {
        Self::of("dissolve", amount, |pixel, amount| {
            let cell = pixel.position().floor().as_ivec2();
            let mix = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
            let turn =
                mix(mix(mix(cell.x as u32).wrapping_add(cell.y as u32).wrapping_mul(0x9e37_79b1)));
            if ((turn >> 8) as f32) < amount * (1 << 24) as f32 {
                Color::TRANSPARENT
            } else {
                pixel.color()
            }
        })
    }

    /// Moves each row sideways by up to `amplitude`, in waves that rise `speed` times their length
    /// in a second: for water and heat.
    pub fn ripple(amplitude: f32, wavelength: f32, speed: f32) -> Self {
        let shader = Self::of(
            "ripple",
            [amplitude, wavelength, speed],
            |pixel, [amplitude, wavelength, speed]| {
                let turns = pixel.position().y / wavelength - (pixel.time() * speed).fract();
                pixel.color_at(vec2(amplitude * math::sin(TAU * turns), 0.0))
            },
        );
        shader.reach(amplitude.abs())
    }

    /// Makes the whole frame an old television's: curved, with scan lines, colour fringes and dark
    /// corners. It is meant as a resource.
    pub fn crt() -> Self {
        Self::of("crt", (), |pixel, ()| {
            let (position, half) = (pixel.position(), pixel.frame_size() / 2.0);
            let distance = (position / half).length_squared();
            let bend = position * distance * 0.025;
            let fringe = vec2(distance * half.x / 400.0, 0.0);
            let [red, green, blue] =
                [bend - fringe, bend, bend + fringe].map(|it| pixel.color_at(it));
            let line = if pixel.index().y % 2 == 0 { 1.1 } else { 0.8 };
            let light = line * (1.0 - 0.18 * distance) / 255.0;
            let [r, g, b] = [red.r, green.g, blue.b].map(|channel| f32::from(channel) * light);
            Color::from_floats(r, g, b, 1.0).with_alpha(green.a)
        })
    }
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
