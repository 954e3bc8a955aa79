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
        let alpha = Alpha::of(&pixels);
        let opaque_columns = if alpha == Alpha::CutOut {
            opaque_columns(width as usize, &pixels)
        } else {
            Vec::new()
        };
        pixels.reserve_exact(2 * PADDING);
        pixels.splice(0..0, [0; PADDING]);
        pixels.extend([0; PADDING]);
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
        let count = |alpha| pixels.iter().filter(|&pixel| pixel >> 24 == alpha).count();
        let (opaque, clear) = (count(255), count(0));
        if opaque == pixels.len() {
            Self::Opaque
        } else if (opaque + clear) * 4 >= pixels.len() * 3 {
            Self::CutOut
        } else {
            Self::Translucent
        }
    }
}
