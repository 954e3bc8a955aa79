//! Pixels that are drawn aside, and what is done to them as a whole.

use super::steps::Area;
use crate::list::ColorMatrix;

/// Premultiplied pixels that lie somewhere in the frame, or partly beyond it.
#[derive(Clone)]
pub struct Sheet {
    pub area: Area,
    pub pixels: Vec<u32>,
}

impl Sheet {
    pub fn clear(area: Area) -> Self {
        Self { area, pixels: vec![0; area.pixels()] }
    }

    /// Multiplies by the alpha of a sheet with the same area.
    #[cfg(feature = "svg")]
    pub fn mask(&mut self, mask: &Self) {
        for (pixel, mask) in self.pixels.iter_mut().zip(&mask.pixels) {
            *pixel = super::pixel::scale(*pixel, mask >> 24);
        }
    }

    #[cfg(feature = "svg")]
    pub fn recolor(&mut self, matrix: &ColorMatrix) {
        self.pixels.iter_mut().for_each(|pixel| *pixel = recolor(*pixel, matrix));
    }
}

pub(super) fn recolor(pixel: u32, matrix: &ColorMatrix) -> u32 {
    if pixel == 0 {
        return 0;
    }
    let [alpha, red, green, blue] = pixel.to_be_bytes().map(f32::from);
    let [red, green, blue, alpha] = [red / alpha, green / alpha, blue / alpha, alpha / 255.0];
    let [red, green, blue, alpha] = matrix.0.map(|row| {
        (row[0] * red + row[1] * green + row[2] * blue + row[3] * alpha + row[4]).clamp(0.0, 1.0)
    });
    let alpha = f32::from((alpha * 255.0 + 0.5) as u8);
    u32::from_be_bytes([1.0, red, green, blue].map(|channel| (channel * alpha + 0.5) as u8))
}
