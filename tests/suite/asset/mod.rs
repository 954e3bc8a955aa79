//! Files that are built in, loaded and reloaded.

mod bitmap_fonts;
mod embedding;
mod formats;
mod jpeg;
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

/// Every pixel, in rows from the top.
pub fn pixels(image: &Image) -> Vec<Color> {
    let (width, height) = (image.width(), image.height());
    (0..width * height).filter_map(|at| image.pixel(at % width, at / width)).collect()
}

/// Copies of a file, each with a few bytes changed, dropped or doubled. They are the same each time.
pub fn mutations(file: &[u8], count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(move |seed| {
        let draw = |step: u64, what: u64| flipstage::state::hash(&(seed, step, what)) as usize;
        let mut copy = file.to_vec();
        for step in 0..=seed % 3 {
            let at = draw(step, 0) % copy.len();
            match draw(step, 1) % 8 {
                0 => _ = copy.remove(at),
                1 => copy.insert(at, copy[at]),
                2 => copy[at] = [0, 0xff, b'9', b'-'][draw(step, 2) % 4],
                3 | 4 => copy[at] ^= 1 << (draw(step, 2) % 8),
                _ => copy[at] = draw(step, 2) as u8,
            }
        }
        copy
    })
}

/// Some of the outcomes are assets and some are errors, each of which names the file.
#[track_caller]
pub fn assert_mixed<T>(name: &str, outcomes: impl Iterator<Item = Result<T, flipstage::Error>>) {
    let errors: Vec<Option<String>> =
        outcomes.map(|it| it.err().map(|it| it.to_string())).collect();
    assert!(errors.contains(&None) && errors.iter().any(Option::is_some));
    for message in errors.into_iter().flatten() {
        assert!(message.contains(name) && !message.contains("gave up"), "{message}");
    }
}
