//! Pictures that are made by formulas.

use flipstage::prelude::*;

pub fn image(width: u32, height: u32, paint: impl Fn(u32, u32) -> Color) -> Image {
    let colors = (0..width * height).map(|index| paint(index % width, index / width));
    let bytes: Vec<u8> = colors.flat_map(|color| [color.r, color.g, color.b, color.a]).collect();
    Image::from_rgba(width, height, &bytes).unwrap()
}

/// A number that looks random, and is always the same for one place.
pub fn noise(x: u32, y: u32) -> u32 {
    let mixed = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 16
}

/// The colour with the grain that pixel art has.
pub fn grainy(color: u32, x: u32, y: u32) -> Color {
    Color::hex(color).lerp(Color::BLACK, (noise(x, y) % 4) as f32 * 0.06)
}

/// Tiles of 16 by 16. 0 to 3 are floors, 4 and 5 are plants with clear corners, 6 and 7 are bricks.
pub fn tileset() -> Tileset {
    let colors = [0x9a9078, 0x8a9a70, 0xa89878, 0x8890a0, 0x40b050, 0xd060a0, 0xb05838, 0x985040];
    let atlas = image(128, 16, |x, y| {
        let (tile, inner) = (x / 16, vec2((x % 16) as f32, y as f32));
        match tile {
            4 | 5 if inner.distance(Vec2::splat(7.5)) > 5.0 => Color::TRANSPARENT,
            _ if inner.min_element() == 0.0 => Color::hex(0x504838),
            _ => grainy(colors[tile as usize], x, y),
        }
    });
    Tileset::new(&atlas, 16, 16)
}

/// A round creature of 32 by 32 that breathes in four frames.
pub fn creatures() -> SpriteSheet {
    let atlas = image(128, 32, |x, y| {
        let from_centre = vec2((x % 32) as f32, y as f32) - 15.5;
        let radius = [12.0, 13.5, 15.0, 13.5][x as usize / 32];
        let is_eye = vec2(from_centre.x.abs(), from_centre.y).distance(vec2(5.0, -3.0)) < 2.5;
        let color = if is_eye { Color::WHITE } else { grainy(0x4080f0, x, y) };
        color.with_alpha(((radius - from_centre.length()).clamp(0.0, 1.0) * 255.0) as u8)
    });
    SpriteSheet::grid(&atlas, 32, 32).with_clip("breathe", [0, 1, 2, 3], 0.1)
}
