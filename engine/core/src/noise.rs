//! Seeded, smooth noise: for terrain, flicker and drift.

use serde::{Deserialize, Serialize};

use crate::math::Vec2;
use crate::state::State;

const MOST_OCTAVES: u32 = 16;

/// How far each octave is moved against the one before, so that their lattices do not line up.
const SHIFT: f64 = 0.381_966;

/// A smooth, random function of one, two or three numbers, with values between -1 and 1.
///
/// It depends only on its seed and settings, and gives the same bits on every platform. Where a
/// coordinate or a setting is not finite, it is NaN.
///
/// ```
/// use flipstage::noise::Noise;
/// use flipstage::prelude::*;
///
/// let land = Noise::new(7).frequency(1.0 / 16.0).octaves(3);
/// let (here, beside) = (land.at_2d(vec2(40.0, 9.0)), land.at_2d(vec2(40.1, 9.0)));
/// assert!(here.abs() < 1.0 && (here - beside).abs() < 0.1);
/// ```
#[derive(State, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Noise {
    seed: u64,
    frequency: f32,
    octaves: u32,
    roughness: f32,
}

impl Noise {
    /// Noise of one octave, with about one rise or fall in each unit.
    pub const fn new(seed: u64) -> Self {
        Self { seed, frequency: 1.0, octaves: 1, roughness: 0.5 }
    }

    /// Sets about how many rises and falls there are in each unit.
    #[must_use]
    pub const fn frequency(self, frequency: f32) -> Self {
        Self { frequency, ..self }
    }

    /// Sets how many layers it has, from 1 to 16. Each is twice as fine as the one before.
    #[must_use]
    pub const fn octaves(self, octaves: u32) -> Self {
        Self { octaves, ..self }
    }

    /// Sets how strong each octave is against the one before, from 0 to 1. It starts at 0.5.
    #[must_use]
    pub const fn roughness(self, roughness: f32) -> Self {
        Self { roughness, ..self }
    }

    /// The value at a point on a line, such as a time.
    pub fn at(&self, x: f32) -> f32 {
        self.sample(&[x])
    }

    /// The value at a point on a plane.
    pub fn at_2d(&self, point: Vec2) -> f32 {
        self.sample(&[point.x, point.y])
    }

    /// The value at a point on a plane that changes with `z`, such as a time.
    pub fn at_3d(&self, point: Vec2, z: f32) -> f32 {
        self.sample(&[point.x, point.y, z])
    }

    /// Goldens and saved worlds depend on these numbers, so they never change.
    fn sample(&self, point: &[f32]) -> f32 {
        if !point.iter().chain([&self.frequency, &self.roughness]).all(|it| it.is_finite()) {
            return f32::NAN;
        }
        let (mut sum, mut power, mut strength) = (0.0, 0.0, 1.0);
        for octave in 0..self.octaves.clamp(1, MOST_OCTAVES) {
            let scale = f64::from(self.frequency) * f64::from(1 << octave);
            let mut place = [0.0; 3];
            for (scaled, given) in place.iter_mut().zip(point) {
                *scaled = f64::from(*given) * scale + SHIFT * f64::from(octave);
            }
            sum +=
                strength * layer(scramble(&[self.seed, octave.into(), 0]), &place[..point.len()]);
            power += strength * strength;
            strength *= f64::from(self.roughness.clamp(0.0, 1.0));
        }
        // This keeps the spread the same for any number of octaves, and bends the ends in smoothly.
        (sum / (power + sum * sum).sqrt()) as f32
    }
}

/// Each lattice point has a height and a slope. Heights alone look like blocks, and slopes alone
/// would give zero at every whole coordinate.
fn layer(seed: u64, place: &[f64]) -> f64 {
    let mut sum = 0.0;
    for corner in 0..1_u32 << place.len() {
        let (mut words, mut offsets, mut weight) = ([0, 0, 0, seed, 0], [0.0; 3], 1.0);
        for (axis, coordinate) in place.iter().enumerate() {
            let (below, side) = (coordinate.floor(), corner >> axis & 1);
            words[axis] = (below as i64 as u64).wrapping_add(side.into());
            offsets[axis] = coordinate - below - f64::from(side);
            let near = 1.0 - offsets[axis].abs();
            weight *= near * near * near * (near * (6.0 * near - 15.0) + 10.0);
        }
        let bits = scramble(&words);
        let [height, x, y, z] = [48, 32, 16, 0].map(|it| f64::from((bits >> it) as i16) / 32_768.0);
        sum += weight * (height + 2.0 * (x * offsets[0] + y * offsets[1] + z * offsets[2]));
    }
    sum
}

/// The random bits of a lattice point, here and in force fields.
pub(crate) fn scramble(words: &[u64]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    words.iter().fold(ODD, |bits, more| {
        let product = (bits ^ more).wrapping_mul(ODD);
        product ^ (product >> 32)
    })
}
