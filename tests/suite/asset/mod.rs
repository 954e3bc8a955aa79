//! Files that are built in, loaded and reloaded.

mod embedding;
mod formats;
mod loading;
mod reloading;

use std::path::Path;

use flipstage::prelude::*;

pub fn write_png(path: &Path, width: u32, height: u32, color: impl Fn(u32, u32) -> Color) {
    let mut encoder = png::Encoder::new(std::fs::File::create(path).unwrap(), width, height);
    encoder.set_color(png::ColorType::Rgba);
    let colors = (0..width * height).map(|index| color(index % width, index / width));
    let bytes: Vec<u8> = colors.flat_map(|Color { r, g, b, a }| [r, g, b, a]).collect();
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
}
