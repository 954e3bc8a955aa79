//! The arithmetic of one premultiplied `0xAARRGGBB` pixel.

use crate::color::Color;

/// The tint that changes nothing.
pub const WHITE: u32 = u32::MAX;

/// Two channels, each with eight bits of room above it.
const PAIR: u32 = 0x00ff_00ff;

/// `round(a * b / 255)`, exactly.
#[inline]
pub fn multiply(a: u32, b: u32) -> u32 {
    ((a * b + 128) * 257) >> 16
}

/// [`multiply`] of every channel by one factor.
#[inline]
pub fn scale(pixel: u32, factor: u32) -> u32 {
    let pair = |channels: u32| {
        let product = (channels & PAIR) * factor + 0x0080_0080;
        ((product + ((product >> 8) & PAIR)) >> 8) & PAIR
    };
    pair(pixel) | pair(pixel >> 8) << 8
}

/// [`multiply`] of each channel by the same channel of `tint`.
#[inline]
pub fn tint(pixel: u32, tint: u32) -> u32 {
    if tint == WHITE {
        return pixel;
    }
    let channel = |shift: u32| multiply((pixel >> shift) & 255, (tint >> shift) & 255) << shift;
    channel(0) | channel(8) | channel(16) | channel(24)
}

/// Source over destination. No channel of a premultiplied pixel exceeds its alpha, so none carries.
#[inline]
pub fn over(source: u32, destination: u32) -> u32 {
    source + scale(destination, 255 - (source >> 24))
}

/// `(a * (256 - weight) + b * weight + 128) / 256` in each channel.
#[inline]
pub fn mix(a: u32, b: u32, weight: u32) -> u32 {
    let pair = |a: u32, b: u32| {
        (((a & PAIR) * (256 - weight) + (b & PAIR) * weight + 0x0080_0080) >> 8) & PAIR
    };
    pair(a, b) | pair(a >> 8, b >> 8) << 8
}

#[inline]
pub fn premultiply(straight: u32) -> u32 {
    scale(straight | 0xff00_0000, straight >> 24)
}

/// The colour that [`premultiply`] turns into this pixel.
#[inline]
pub fn straighten(pixel: u32) -> Color {
    let [a, r, g, b] = pixel.to_be_bytes();
    if a == 255 || a == 0 {
        return Color { r, g, b, a };
    }
    let alpha = u32::from(a);
    let [r, g, b] = [r, g, b].map(|it| ((u32::from(it) * 255 + alpha / 2) / alpha) as u8);
    Color { r, g, b, a }
}

/// A colour at an opacity of 0 to 255, premultiplied.
#[inline]
pub fn paint(color: Color, opacity: u32) -> u32 {
    let opaque = u32::from_be_bytes([255, color.r, color.g, color.b]);
    scale(opaque, multiply(color.a.into(), opacity))
}
