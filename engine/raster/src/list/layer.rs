//! Entries that are drawn together.

use super::ColorMatrix;

/// What is done to a layer once it is drawn and masked: first the blur, then the matrix.
///
/// ```
/// use flipstage_raster::{Color, DisplayList, Entry, Item, Layer, Text};
/// use glam::Affine2;
///
/// let mut list = DisplayList::new(64, 64, Color::BLACK);
/// let haze = Layer { blur: 2.0, ..Layer::default() };
/// for item in [haze.into(), Text::new("haze").into(), Item::End] {
///     list.push(Entry::new(1, Affine2::IDENTITY, item));
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    /// The standard deviation of the blur. It scales with the entry's transform.
    pub blur: f32,
    /// The change of colour.
    pub color_matrix: ColorMatrix,
}
