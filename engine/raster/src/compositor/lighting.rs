//! Lamps, and the definition of how they light a pixel.

use std::ops::Range;

use glam::{DVec2, Mat2, Vec2, Vec3};

use super::PADDING;
use super::cells::Edge;
use super::pixel::{multiply, over};
use super::steps::Area;

/// The level of light that leaves a colour as it is.
pub const FULL_LIGHT: u32 = 1 << 16;

/// The most that counts. It already turns the darkest colour white.
pub(super) const MOST_LIGHT: u32 = 1 << 24;

/// Falloff is worked out at this many steps of the radius.
pub const STEPS: usize = 1024;

/// The texel of a normal map that faces the viewer.
pub(super) const FLAT: u32 = 0xff80_80ff;

/// All the light in a frame.
#[derive(Default)]
pub struct Lighting {
    /// The levels of red, green and blue that are everywhere.
    pub ambient: [u32; 3],
    pub lamps: Vec<Lamp>,
    pub falloffs: Vec<Falloff>,
    /// For each lamp, the squared distance in steps to each of its columns and [`PADDING`] more on each
    /// side, and then that to each of its rows, and room to read ahead. They are the bits of `f32`s.
    pub squares: Vec<u32>,
    pub edges: Vec<Edge>,
}

/// A strength from 0 to 255 for each step.
pub struct Falloff {
    pub power: f32,
    pub strengths: [u32; STEPS + 1],
}

/// One light, in the frame.
pub struct Lamp {
    pub area: Area,
    pub layers: u32,
    /// The levels that each unit of strength adds.
    pub color: [u32; 3],
    pub center: DVec2,
    pub radius: f64,
    pub height: f32,
    /// Indices into the falloffs and the squares.
    pub falloff: usize,
    pub squares: usize,
    /// The edges around what is hidden from it, measured from the corner of its area.
    pub shadow: Range<usize>,
}

impl Lamp {
    /// The values that each row of its shadow takes up, with the padding.
    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.area.width() + PADDING
    }

    /// The columns in which it may reach some `part` of its area.
    #[inline(always)]
    pub(super) fn reach(&self, part: Area) -> Range<i32> {
        let [top, bottom] = [part.top, part.bottom - 1].map(|y| f64::from(y) + 0.5 - self.center.y);
        let down = top.max(-bottom).max(0.0);
        let half = (self.radius * self.radius - down * down).max(0.0).sqrt() + 2.0;
        part.left.max((self.center.x - half) as i32)..part.right.min((self.center.x + half) as i32)
    }

    /// The squares for the columns from this one on, which may be [`PADDING`] left of its area.
    #[inline(always)]
    pub(super) fn acrosses<'a>(&self, all: &'a Lighting, x: i32) -> &'a [u32] {
        &all.squares[self.squares + (PADDING as i32 + x - self.area.left) as usize..]
    }

    /// Those for the rows of its area from this one on.
    #[inline(always)]
    pub(super) fn downs<'a>(&self, all: &'a Lighting, y: i32) -> &'a [u32] {
        &all.squares[self.squares + PADDING + self.stride() + (y - self.area.top) as usize..]
    }

    /// From a pixel's centre to the lamp.
    #[inline(always)]
    pub(super) fn seen_from(&self, x: i32, y: i32) -> Vec3 {
        (self.center.as_vec2() - (Vec2::new(x as f32, y as f32) + 0.5)).extend(self.height)
    }

    /// Its strength at a pixel of its area, of which `cover` is hidden. That may have a normal
    /// map's texel, and the directions
    /// in the frame of that one's red and green.
    pub(super) fn strength(
        &self,
        all: &Lighting,
        [x, y]: [i32; 2],
        cover: u8,
        normal: Option<(u32, Mat2)>,
    ) -> u32 {
        let [across, down] = [self.acrosses(all, x)[0], self.downs(all, y)[0]].map(f32::from_bits);
        let step = ((across + down).sqrt() + 0.5) as usize;
        let strength = all.falloffs[self.falloff].strengths[step.min(STEPS)];
        let strength = multiply(strength, 255 - u32::from(cover));
        let Some((texel, axes)) = normal else { return strength };
        let [_, channels @ ..] = over(texel, FLAT).to_be_bytes();
        let [red, green, blue] = channels.map(|channel| f32::from(channel) - 128.0);
        let (normal, towards) = ((axes * Vec2::new(red, green)).extend(blue), self.seen_from(x, y));
        let lengths = (normal.length_squared() * towards.length_squared()).sqrt();
        let facing = if lengths > 0.0 { normal.dot(towards) / lengths } else { 1.0 };
        ((strength as f32 * facing + 0.5) as u8).into()
    }
}

/// A pixel under light, of which each channel has so much room below [`MOST_LIGHT`].
pub(super) fn lit(pixel: u32, [red, green, blue]: [u32; 3]) -> u32 {
    let alpha = pixel >> 24;
    let lit = |shift: u32, room: u32| {
        (((pixel >> shift & 255) * (MOST_LIGHT - room) + FULL_LIGHT / 2) >> 16).min(alpha) << shift
    };
    alpha << 24 | lit(16, red) | lit(8, green) | lit(0, blue)
}
