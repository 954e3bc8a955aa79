//! Colours, from the `tiled` crate's type to ours.

use flipstage_core::draw::Color;

pub(super) fn color(color: tiled::Color) -> Color {
    Color::rgba(color.red, color.green, color.blue, color.alpha)
}

pub(super) fn multiply(one: Color, other: Color) -> Color {
    let product = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
    let (r, g, b) = (product(one.r, other.r), product(one.g, other.g), product(one.b, other.b));
    Color::rgba(r, g, b, product(one.a, other.a))
}
