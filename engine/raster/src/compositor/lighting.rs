//! Multiplying colours by the light that falls on them.

use std::ops::Range;

use glam::{Mat2, Vec2, Vec3};

use super::pixel::over;
use super::steps::Area;

/// The level of light that leaves a colour as it is.
pub const FULL_LIGHT: u32 = 1 << 16;

/// The most that counts. It already turns the darkest colour white.
const MOST_LIGHT: u32 = 1 << 24;

/// The texel of a normal map that faces the viewer.
const FLAT: u32 = 0xff80_80ff;

/// All the light in a frame.
#[derive(Default)]
pub struct Lighting {
    /// The levels of red, green and blue that are everywhere.
    pub ambient: [u32; 3],
    pub lamps: Vec<Lamp>,
    /// For each pixel of each lamp's area: falloff and shadow, from 0 to 255.
    pub strengths: Vec<u8>,
}

/// One light, in the frame.
pub struct Lamp {
    pub area: Area,
    pub layers: u32,
    /// The levels that each unit of strength adds.
    pub color: [u32; 3],
    /// Its x and y, and its height.
    pub position: Vec3,
    /// Where its strengths start.
    pub first: usize,
}

/// A row of pixels to be lit.
pub struct Surface<'a> {
    /// Where the row starts in the frame.
    pub x: i32,
    pub y: i32,
    pub layers: u32,
    /// A normal map's texels, and the directions in the frame of its red and green.
    pub normals: Option<(&'a [u32], Mat2)>,
}

/// Working memory: the levels of red, green and blue along a row.
#[derive(Default)]
pub struct Levels([Vec<u32>; 3], Vec<u8>);

impl Levels {
    pub(super) fn reserve(&mut self, width: usize) {
        self.0.iter_mut().for_each(|row| row.reserve(width.saturating_sub(row.len())));
        self.1.reserve(width.saturating_sub(self.1.len()));
    }
}

impl Lighting {
    #[inline(always)]
    pub(super) fn shade(&self, surface: &Surface<'_>, pixels: &mut [u32], levels: &mut Levels) {
        let Levels(levels, turned) = levels;
        for (channel, ambient) in levels.iter_mut().zip(self.ambient) {
            channel.clear();
            channel.resize(pixels.len(), ambient);
        }
        for lamp in self.lamps.iter().filter(|lamp| lamp.layers & surface.layers != 0) {
            let Some((columns, first)) = lamp.row(surface, pixels.len()) else { continue };
            let mut strengths: &[u8] = &self.strengths[first..][..columns.len()];
            if let Some((texels, axes)) = surface.normals {
                let first = Vec2::new((surface.x + columns.start as i32) as f32, surface.y as f32);
                lamp.turn(first + 0.5, strengths, &texels[columns.clone()], axes, turned);
                strengths = turned;
            }
            for (channel, color) in levels.iter_mut().zip(lamp.color) {
                for (level, strength) in channel[columns.clone()].iter_mut().zip(strengths) {
                    *level = (*level + color * u32::from(*strength)).min(MOST_LIGHT);
                }
            }
        }
        let [reds, greens, blues] = &*levels;
        for (((pixel, red), green), blue) in pixels.iter_mut().zip(reds).zip(greens).zip(blues) {
            let alpha = *pixel >> 24;
            let lit = |shift: u32, level: u32| {
                ((((*pixel >> shift) & 255) * level + FULL_LIGHT / 2) >> 16).min(alpha) << shift
            };
            *pixel = alpha << 24 | lit(16, *red) | lit(8, *green) | lit(0, *blue);
        }
    }
}

impl Lamp {
    /// The part of a row that it reaches, and where its strengths for that start.
    #[inline(always)]
    fn row(&self, surface: &Surface<'_>, length: usize) -> Option<(Range<usize>, usize)> {
        let (&Surface { x, y, .. }, area) = (surface, self.area);
        let (left, right) = (x.max(area.left), (x + length as i32).min(area.right));
        ((area.top..area.bottom).contains(&y) && left < right).then(|| {
            let first = (y - area.top) as usize * area.width() + (left - area.left) as usize;
            let columns = (left - x) as usize..(right - x) as usize;
            (columns, self.first + first)
        })
    }

    /// Weakens each strength by the angle between the light and the surface's normal.
    fn turn(&self, first: Vec2, strengths: &[u8], texels: &[u32], axes: Mat2, out: &mut Vec<u8>) {
        out.clear();
        out.extend(strengths.iter().zip(texels).enumerate().map(|(column, (strength, texel))| {
            let [_, channels @ ..] = over(*texel, FLAT).to_be_bytes();
            let [red, green, blue] = channels.map(|channel| f32::from(channel) - 128.0);
            let normal = (axes * Vec2::new(red, green)).extend(blue);
            let towards = self.position - Vec3::new(first.x + column as f32, first.y, 0.0);
            let lengths = (normal.length_squared() * towards.length_squared()).sqrt();
            let facing = if lengths > 0.0 { normal.dot(towards) / lengths } else { 1.0 };
            (f32::from(*strength) * facing + 0.5) as u8
        }));
    }
}
