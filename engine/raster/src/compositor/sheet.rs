//! The pixels of a layer, and what is done to them as a whole.

use super::pixel::scale;
use super::steps::Area;
use crate::list::ColorMatrix;

/// Premultiplied pixels that lie somewhere in the frame, or partly beyond it.
#[derive(Clone)]
pub struct Sheet {
    pub area: Area,
    pub pixels: Vec<u32>,
}

impl Sheet {
    /// A clear sheet, in the memory of old `pixels`.
    pub fn clear(area: Area, mut pixels: Vec<u32>) -> Self {
        pixels.clear();
        pixels.resize(area.pixels(), 0);
        Self { area, pixels }
    }

    /// Multiplies by the alpha of a sheet with the same area.
    pub fn mask(&mut self, mask: &Self, is_inverted: bool) {
        let inversion = if is_inverted { 255 } else { 0 };
        for (pixel, mask) in self.pixels.iter_mut().zip(&mask.pixels) {
            *pixel = scale(*pixel, (mask >> 24) ^ inversion);
        }
    }

    pub fn recolor(&mut self, matrix: &ColorMatrix) {
        // Neighbours are often alike.
        let (mut old, mut new) = (0, 0);
        for pixel in self.pixels.iter_mut().filter(|pixel| **pixel != 0) {
            if *pixel != old {
                (old, new) = (*pixel, recolor(*pixel, matrix));
            }
            *pixel = new;
        }
    }
}

fn recolor(pixel: u32, matrix: &ColorMatrix) -> u32 {
    let [alpha, red, green, blue] = pixel.to_be_bytes().map(f32::from);
    let [red, green, blue, alpha] = [red / alpha, green / alpha, blue / alpha, alpha / 255.0];
    let [red, green, blue, alpha] = matrix.0.map(|row| {
        (row[0] * red + row[1] * green + row[2] * blue + row[3] * alpha + row[4]).clamp(0.0, 1.0)
    });
    let alpha = f32::from((alpha * 255.0 + 0.5) as u8);
    u32::from_be_bytes([1.0, red, green, blue].map(|channel| (channel * alpha + 0.5) as u8))
}
