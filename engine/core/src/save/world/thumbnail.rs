//! A slot's picture, and its text: a PNG file in hexadecimal.

use crate::draw::{Bounds, Color, Image, Pane, Screen, capture};
use crate::ecs::World;
use crate::math::{UVec2, Vec2, uvec2};

/// The most pixels on a side.
pub(super) const LARGEST: u32 = 512;
/// The most pixels that are drawn along each side of one of the thumbnail's.
const SAMPLES: f32 = 4.0;

/// A frame that cannot be drawn is no reason to lose a save, and gives none.
pub(super) fn take(world: &World, longest: u32) -> Option<String> {
    let (screen, lens) = (world.res::<Screen>(), Pane::first_to_world(world).ok()?);
    let scale = (longest as f32 / screen.size().max_element()).min(1.0);
    let (reach, fineness) = (lens.x_axis.length(), (scale * SAMPLES).min(1.0));
    let half = screen.size() * reach / 2.0;
    let area = Bounds::new(lens.translation - half, lens.translation + half);
    let large = capture(world, area, fineness / reach).ok()?;
    let size = (screen.size() * scale).round().max(Vec2::ONE).as_uvec2();
    let png = shrink(&large, size, screen.background)?.to_png();
    let digits = png.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.map(|digit| char::from_digit(digit.into(), 16)).collect()
}

/// Each pixel is the mean of those that it covers, as they look on the background.
fn shrink(large: &Image, size: UVec2, behind: Color) -> Option<Image> {
    let (whole, mut rgba) = (uvec2(large.width(), large.height()), Vec::new());
    for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y))) {
        let from = at * whole / size;
        let to = ((at + 1) * whole / size).max(from + 1);
        let mut sums = [0; 3];
        for (x, y) in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y))) {
            let Color { r, g, b, a } = large.pixel(x, y)?;
            for (sum, pair) in sums.iter_mut().zip([[r, behind.r], [g, behind.g], [b, behind.b]]) {
                *sum += u32::from(pair[0]) * u32::from(a) + u32::from(pair[1]) * u32::from(255 - a);
            }
        }
        let weight = (to - from).element_product() * 255;
        rgba.extend(sums.map(|sum| ((sum + weight / 2) / weight) as u8));
        rgba.push(255);
    }
    Image::from_rgba(size.x, size.y, &rgba).ok()
}

/// A damaged picture is no reason to lose a world either.
pub(super) fn decode(text: &str) -> Option<Image> {
    let byte = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
    let png: Vec<u8> = text.as_bytes().chunks(2).map(byte).collect::<Option<_>>()?;
    // The width and the height are here in every PNG file.
    let (sides, _) = png.get(16..24)?.as_chunks::<4>();
    let is_small = sides.iter().all(|side| u32::from_be_bytes(*side) <= LARGEST);
    is_small.then(|| Image::from_png("thumbnail", &png).ok())?
}
