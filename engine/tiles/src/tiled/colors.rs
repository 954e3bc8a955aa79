//! Colours, as Tiled writes and combines them.

use flipstage_core::draw::Color;

/// From `#AARRGGBB`, in which the sign and the alpha may be left out.
pub(crate) fn parse(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        _ if digits.starts_with('+') => None,
        6 => Some(Color::rgb(r, g, b)),
        8 => Some(Color::rgba(r, g, b, a)),
        _ => None,
    }
}

pub(super) fn multiply(one: Color, other: Color) -> Color {
    let product = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
    let (r, g, b) = (product(one.r, other.r), product(one.g, other.g), product(one.b, other.b));
    Color::rgba(r, g, b, product(one.a, other.a))
}
