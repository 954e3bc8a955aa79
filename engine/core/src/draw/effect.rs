//! Subtrees that are drawn as one picture.

use super::{Color, ColorMatrix, Styled, raster};
use crate::ecs::Component;
use crate::setters;
use crate::transform::Transform;

/// Draws a node and its descendants as one layer, which is then blurred, recoloured and faded.
///
/// The layer lies at the node's z, and the z of its descendants orders them only within it. The
/// node's [`Alpha`](super::Alpha) and [`Blend`](super::Blend) apply to the layer as a whole.
///
/// ```
/// use flipstage::prelude::*;
///
/// let ghost = scene![
///     Effect::new().opacity(0.5).blur(1.5).color_matrix(ColorMatrix::saturation(0.0)),
///     [Shape::circle(8.0).fill(Color::CYAN)],
///     [Transform::xy(0.0, -6.0), Shape::rect(16.0, 12.0).fill(Color::CYAN)],
/// ];
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Styled)]
#[non_exhaustive]
pub struct Effect {
    /// From 0 to 1. Parts that overlap do not show through each other.
    pub opacity: f32,
    /// The standard deviation of the blur, in the node's own pixels.
    pub blur: f32,
    /// The change of colour.
    pub color_matrix: ColorMatrix,
}

impl Effect {
    /// A layer that changes nothing yet.
    pub const fn new() -> Self {
        Self { opacity: 1.0, blur: 0.0, color_matrix: ColorMatrix::IDENTITY }
    }

    setters! {
        /// Sets the [`opacity`](field@Self::opacity).
        const fn opacity(opacity: f32) { opacity }
        /// Sets the [`blur`](field@Self::blur).
        const fn blur(blur: f32) { blur }
        /// Sets the [`color_matrix`](field@Self::color_matrix).
        const fn color_matrix(color_matrix: ColorMatrix) { color_matrix }
    }

    pub(super) fn to_item(self) -> raster::Layer {
        raster::Layer { blur: self.blur, color_matrix: self.color_matrix }
    }
}

impl Default for Effect {
    fn default() -> Self {
        Self::new()
    }
}

/// Moves the colours of a node and its descendants towards this one, as far as it is opaque, after
/// any lights. Unlike an [`Effect`], it leaves each at its own z. As a resource it covers the screen.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Styled)]
pub struct Wash(pub Color);

impl Wash {
    pub(super) fn to_item(self) -> raster::Layer {
        let color_matrix = ColorMatrix::flash(self.0, f32::from(self.0.a) / 255.0);
        raster::Layer { blur: 0.0, color_matrix }
    }
}
