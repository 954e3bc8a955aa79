//! Linear changes of colour.

use flipstage_state::State;

use crate::color::Color;

/// A change of colour. Each row gives one of red, green, blue and alpha as a weighted sum of the
/// old four, each from 0 to 1, plus a constant. Results are clamped, and a clear pixel stays clear.
///
/// ```
/// # mod flipstage { pub use flipstage_raster as draw; }
/// use flipstage::draw::ColorMatrix;
///
/// let gloom = ColorMatrix::saturation(0.2).then(ColorMatrix::brightness(0.5));
/// assert_eq!(ColorMatrix::INVERT.then(ColorMatrix::INVERT), ColorMatrix::IDENTITY);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, State)]
pub struct ColorMatrix(pub [[f32; 5]; 4]);

impl ColorMatrix {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::per_channel(1.0, [0.0; 3]);

    /// Swaps light and dark, as in a negative.
    pub const INVERT: Self = Self::per_channel(-1.0, [1.0; 3]);

    /// Multiplies red, green and blue.
    pub const fn brightness(factor: f32) -> Self {
        Self::per_channel(factor, [0.0; 3])
    }

    /// From 0 for grey, through 1 for no change, to more for stronger colours.
    pub fn saturation(amount: f32) -> Self {
        // The weights of luma in Rec. 709.
        let gray = [0.2126, 0.7152, 0.0722].map(|weight| weight * (1.0 - amount));
        let mut matrix = Self::brightness(amount);
        for row in &mut matrix.0[..3] {
            row.iter_mut().zip(gray).for_each(|(weight, share)| *weight += share);
        }
        matrix
    }

    /// Moves every colour towards one, from 0 for not at all to 1 for a flat silhouette.
    pub fn flash(color: Color, amount: f32) -> Self {
        let channels = [color.r, color.g, color.b];
        Self::per_channel(1.0 - amount, channels.map(|it| f32::from(it) / 255.0 * amount))
    }

    /// This change followed by `next`, without clamping between them.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self(next.0.map(|weights| {
            let mut row = [0.0, 0.0, 0.0, 0.0, weights[4]];
            for (earlier, weight) in self.0.iter().zip(weights) {
                row.iter_mut().zip(earlier).for_each(|(sum, term)| *sum += weight * term);
            }
            row
        }))
    }

    const fn per_channel(factor: f32, [red, green, blue]: [f32; 3]) -> Self {
        Self([
            [factor, 0.0, 0.0, 0.0, red],
            [0.0, factor, 0.0, 0.0, green],
            [0.0, 0.0, factor, 0.0, blue],
            [0.0, 0.0, 0.0, 1.0, 0.0],
        ])
    }
}

impl Default for ColorMatrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}
