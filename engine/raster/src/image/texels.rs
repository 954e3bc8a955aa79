//! The pixels of an image that does not change.

use crate::compositor::{PADDING, opaque_columns};

/// An image as the compositor reads it.
pub struct Texels {
    pub width: u32,
    pub height: u32,
    pub alpha: Alpha,
    /// What [`opaque_columns`] gives for a cut-out, and otherwise empty.
    pub opaque_columns: Vec<u32>,
    /// Premultiplied `0xAARRGGBB`, with [`PADDING`] unused values before and after.
    pub pixels: Vec<u32>,
}

impl Texels {
    pub(super) fn new(width: u32, height: u32, mut pixels: Vec<u32>) -> Self {
        pixels.reserve_exact(2 * PADDING);
        pixels.splice(0..0, [0; PADDING]);
        pixels.extend([0; PADDING]);
        Self::of_padded(width, height, pixels)
    }

    pub(super) fn of_padded(width: u32, height: u32, pixels: Vec<u32>) -> Self {
        let inside = &pixels[PADDING..pixels.len() - PADDING];
        let alpha = Alpha::of(inside);
        let opaque_columns = if alpha == Alpha::CutOut {
            opaque_columns(width as usize, inside)
        } else {
            Vec::new()
        };
        Self { width, height, alpha, opaque_columns, pixels }
    }

    /// Without the padding.
    pub(super) fn inside(&self) -> &[u32] {
        &self.pixels[PADDING..self.pixels.len() - PADDING]
    }

    pub fn at(&self, x: u32, y: u32) -> u32 {
        self.pixels[PADDING + (y * self.width + x) as usize]
    }
}

/// How an image uses alpha. It chooses the fastest way to draw, and never changes the result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    Opaque,
    /// Mostly opaque or clear pixels, so that it pays to skip the clear and what the opaque hide.
    CutOut,
    Translucent,
}

impl Alpha {
    fn of(pixels: &[u32]) -> Self {
        let is_hard = |pixel: &&u32| matches!(**pixel >> 24, 0 | 255);
        if pixels.iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255 {
            Self::Opaque
        } else if pixels.iter().filter(is_hard).count() * 4 >= pixels.len() * 3 {
            Self::CutOut
        } else {
            Self::Translucent
        }
    }
}
