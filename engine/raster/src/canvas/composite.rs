//! How paint combines with what is there, by the formulas of the W3C's Compositing and Blending.
//!
//! tiny-skia's own are not used: two of its modes depend on the processor, two can overflow, and its
//! masks fade the paint instead of limiting it.

use glam::Vec3;

use crate::compositor::pixel::{over, scale};

/// How a [`Canvas`](super::Canvas) combines paint with the image, inside what is drawn. From
/// `Multiply` on, these are the blend modes of CSS and of paint programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Composite {
    /// Covers the image, as far as the paint is opaque.
    #[default]
    Over,
    /// Takes its place, alpha included.
    Replace,
    /// Clears it, as far as the paint is opaque: for holes and for lifting fog.
    Erase,
    /// Clears it, as far as the paint is clear.
    Keep,
    /// Goes under it.
    Behind,
    /// Covers it only where it is opaque: for stains and scorch marks.
    Atop,
    /// Takes its place where it is opaque.
    Inside,
    /// Shows only where it is clear, and clears the rest.
    Outside,
    /// Leaves what only one of the two covers.
    Xor,
    /// Is added to it.
    Add,
    /// Darkens it. White changes nothing.
    Multiply,
    /// Lightens it. Black changes nothing.
    Screen,
    /// Multiplies where the image is dark, and screens where it is light.
    Overlay,
    /// The darker of the two, in each channel.
    Darken,
    /// The lighter of the two, in each channel.
    Lighten,
    /// Brightens it by dividing.
    ColorDodge,
    /// Darkens it by dividing.
    ColorBurn,
    /// Multiplies where the paint is dark, and screens where it is light.
    HardLight,
    /// A gentler `HardLight`.
    SoftLight,
    /// The distance between the two, in each channel.
    Difference,
    /// A gentler `Difference`.
    Exclusion,
    /// Gives it the paint's hue.
    Hue,
    /// Gives it the paint's saturation.
    Saturation,
    /// Gives it the paint's hue and saturation.
    Color,
    /// Gives it the paint's brightness.
    Luminosity,
}

impl Composite {
    /// The result for a pixel that is partly covered. All colours are premultiplied.
    #[inline]
    pub(crate) fn cover(self, source: u32, old: u32, coverage: u32) -> u32 {
        match self {
            Self::Over => over(scale(source, coverage), old),
            _ => sum(scale(self.apply(source, old), coverage), scale(old, 255 - coverage)),
        }
    }

    fn apply(self, source: u32, old: u32) -> u32 {
        let (own, under) = (source >> 24, old >> 24);
        let (of_source, of_old) = match self {
            Self::Over => (255, 255 - own),
            Self::Replace => (255, 0),
            Self::Erase => (0, 255 - own),
            Self::Keep => (0, own),
            Self::Behind => (255 - under, 255),
            Self::Atop => (under, 255 - own),
            Self::Inside => (under, 0),
            Self::Outside => (255 - under, 0),
            Self::Xor => (255 - under, 255 - own),
            Self::Add => (255, 255),
            _ if own == 0 || under == 0 => (255, 255),
            _ => return self.blend(source, old),
        };
        sum(scale(source, of_source), scale(old, of_old))
    }

    fn blend(self, source: u32, old: u32) -> u32 {
        let [(own, top), (under, bottom)] = [source, old].map(|pixel| {
            let [alpha, red, green, blue] = pixel.to_be_bytes().map(f32::from);
            (alpha / 255.0, Vec3::new(red, green, blue) / alpha)
        });
        let mixed = match self {
            Self::Hue => with_luma(with_saturation(top, saturation(bottom)), luma(bottom)),
            Self::Saturation => with_luma(with_saturation(bottom, saturation(top)), luma(bottom)),
            Self::Color => with_luma(top, luma(bottom)),
            Self::Luminosity => with_luma(bottom, luma(top)),
            _ => Vec3::from_array([0, 1, 2].map(|index| self.channel(top[index], bottom[index]))),
        };
        let alpha = own + under - own * under;
        let color = top * own * (1.0 - under) + bottom * under * (1.0 - own) + mixed * own * under;
        u32::from_be_bytes(
            [alpha, color.x, color.y, color.z].map(|it| (it.min(alpha) * 255.0 + 0.5) as u8),
        )
    }

    fn channel(self, top: f32, bottom: f32) -> f32 {
        match self {
            Self::Multiply => top * bottom,
            Self::Screen => top + bottom - top * bottom,
            Self::Overlay => Self::HardLight.channel(bottom, top),
            Self::Darken => top.min(bottom),
            Self::Lighten => top.max(bottom),
            Self::ColorDodge if bottom == 0.0 => 0.0,
            Self::ColorDodge => (bottom / (1.0 - top)).min(1.0),
            Self::ColorBurn => 1.0 - Self::ColorDodge.channel(1.0 - top, 1.0 - bottom),
            Self::HardLight if top <= 0.5 => 2.0 * top * bottom,
            Self::HardLight => Self::Screen.channel(2.0 * top - 1.0, bottom),
            Self::SoftLight if top <= 0.5 => bottom - (1.0 - 2.0 * top) * bottom * (1.0 - bottom),
            Self::SoftLight => {
                let cubic = ((16.0 * bottom - 12.0) * bottom + 4.0) * bottom;
                bottom
                    + (2.0 * top - 1.0)
                        * (if bottom <= 0.25 { cubic } else { bottom.sqrt() } - bottom)
            }
            Self::Difference => (top - bottom).abs(),
            _ => top + bottom - 2.0 * top * bottom,
        }
    }
}

fn sum(one: u32, other: u32) -> u32 {
    let (one, other) = (one.to_le_bytes(), other.to_le_bytes());
    u32::from_le_bytes([0, 1, 2, 3].map(|index| one[index].saturating_add(other[index])))
}

fn luma(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

fn saturation(color: Vec3) -> f32 {
    color.max_element() - color.min_element()
}

fn with_saturation(color: Vec3, wanted: f32) -> Vec3 {
    (color - color.min_element()) * wanted / saturation(color).max(f32::MIN_POSITIVE)
}

/// A colour that would leave the range is pulled towards the gray of that luma.
fn with_luma(color: Vec3, wanted: f32) -> Vec3 {
    let tint = color - luma(color);
    let room = [wanted / -tint.min_element(), (1.0 - wanted) / tint.max_element()];
    tint * room.into_iter().filter(|room| *room >= 0.0).fold(1.0, f32::min) + wanted
}
