//! The blend modes. A clear source changes nothing in any of them.

use super::pixel::{over, tint};
use crate::list::Blend;

const ALPHA: u32 = 0xff00_0000;

/// For `Replace`, what is covered must have been erased.
pub fn combine(blend: Blend, source: u32, pixel: u32) -> u32 {
    match blend {
        Blend::Alpha => over(source, pixel),
        Blend::Add | Blend::Replace => bytewise(pixel, source, u8::saturating_add),
        Blend::Subtract => bytewise(pixel, source & !ALPHA, u8::saturating_sub),
        Blend::Multiply => tint(pixel, over(source, u32::MAX)),
        Blend::Screen => source + tint(pixel, !source),
    }
}

#[inline]
fn bytewise(a: u32, b: u32, operation: impl Fn(u8, u8) -> u8) -> u32 {
    let (a, b) = (a.to_le_bytes(), b.to_le_bytes());
    u32::from_le_bytes(std::array::from_fn(|index| operation(a[index], b[index])))
}
