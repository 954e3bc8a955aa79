//! Colours.

use std::fmt;

use flipstage_state::State;
use serde::{Deserialize, Serialize};

/// An sRGB colour with straight (not premultiplied) alpha, eight bits a channel.
///
/// ```
/// # mod flipstage { pub use flipstage_raster as draw; }
/// use flipstage::draw::Color;
///
/// assert_eq!(Color::hex(0xff8000), Color::rgb(255, 128, 0));
/// assert_eq!(Color::RED.with_alpha(64).to_string(), "#ff000040");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, State, Serialize, Deserialize)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha, from 0 for invisible to 255 for opaque.
    pub a: u8,
}

impl Color {
    /// `#00000000`
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// `#000000`
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#808080`
    pub const GRAY: Self = Self::hex(0x808080);
    /// `#ffffff`
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#ff0000`
    pub const RED: Self = Self::hex(0xff0000);
    /// `#ff8000`
    pub const ORANGE: Self = Self::hex(0xff8000);
    /// `#ffff00`
    pub const YELLOW: Self = Self::hex(0xffff00);
    /// `#00ff00`
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// `#00ffff`
    pub const CYAN: Self = Self::hex(0x00ffff);
    /// `#0000ff`
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// `#ff00ff`
    pub const MAGENTA: Self = Self::hex(0xff00ff);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with straight alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    ///
    /// # Panics
    /// If the number has more than six hexadecimal digits.
    #[track_caller]
    pub const fn hex(rgb: u32) -> Self {
        let [extra, r, g, b] = rgb.to_be_bytes();
        assert!(extra == 0, "`Color::hex` takes 0xRRGGBB: set alpha with `with_alpha`");
        Self::rgb(r, g, b)
    }

    /// A colour from red, green, blue and straight alpha, each from 0 to 1. Other numbers are clamped.
    #[inline]
    pub const fn from_floats(r: f32, g: f32, b: f32, a: f32) -> Self {
        const fn byte(channel: f32) -> u8 {
            (channel * 255.0 + 0.5) as u8
        }
        Self::rgba(byte(r), byte(g), byte(b), byte(a))
    }

    /// Its red, green, blue and alpha, each from 0 to 1.
    #[inline]
    pub fn to_floats(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a].map(|channel| f32::from(channel) / 255.0)
    }

    /// An opaque colour from a hue in degrees, as in CSS, and a saturation and a lightness from 0 to 1.
    ///
    /// ```
    /// # mod flipstage { pub use flipstage_raster as draw; }
    /// use flipstage::draw::Color;
    ///
    /// assert_eq!(Color::hsl(240.0, 1.0, 0.5), Color::BLUE);
    /// assert_eq!(Color::hsl(-330.0, 1.0, 0.5), Color::ORANGE);
    /// ```
    pub fn hsl(hue: f32, saturation: f32, lightness: f32) -> Self {
        let lightness = lightness.clamp(0.0, 1.0);
        let swing = saturation.clamp(0.0, 1.0) * lightness.min(1.0 - lightness);
        // A channel is full within 60 degrees of its own hue, and gone from 120 on.
        let [r, g, b] = [0.0, 120.0, 240.0].map(|own: f32| {
            let distance = libm::remainderf(hue - own, 360.0).abs();
            lightness + swing * ((90.0 - distance) / 30.0).clamp(-1.0, 1.0)
        });
        Self::from_floats(r, g, b, 1.0)
    }

    /// The same colour with another alpha.
    #[must_use]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The colour that is `amount` of the way from this one to `other`, in each channel. The
    /// amount is clamped to the range from 0 to 1, and one that is not a number counts as 0.
    #[must_use]
    pub fn lerp(self, other: Self, amount: f32) -> Self {
        let amount = if amount > 0.0 { amount.min(1.0) } else { 0.0 };
        let mix = |from: u8, to: u8| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * amount + 0.5) as u8
        };
        Self::rgba(
            mix(self.r, other.r),
            mix(self.g, other.g),
            mix(self.b, other.b),
            mix(self.a, other.a),
        )
    }
}

/// `#rrggbb`, or `#rrggbbaa` unless the colour is opaque.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == 255 { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
