//! A picture's channels as its file stores them, for files in which alpha is no opacity.

use crate::decode::decode;
use crate::{Color, Image};

impl Image {
    /// Red, green, blue and alpha as they are in the file that it was read from. Only a PNG has
    /// colours that an image rounds or loses.
    #[doc(hidden)]
    pub fn stored_channels(&self, file: &[u8]) -> Vec<[u8; 4]> {
        if let Ok(png) = decode(file, None) {
            return png.pixels.iter().map(|argb| argb.rotate_left(8).to_be_bytes()).collect();
        }
        let (width, height) = (self.width(), self.height());
        let colors = (0..width * height).filter_map(|at| self.pixel(at % width, at / width));
        colors.map(|Color { r, g, b, a }| [r, g, b, a]).collect()
    }
}
