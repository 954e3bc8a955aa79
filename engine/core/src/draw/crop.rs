//! Subtrees that show through a mask.

use super::looks::Looks;
use super::{Geometry, Shape, Sprite, Styled, Text};
use crate::ecs::Component;
use crate::math::Affine2;
use crate::state::State;
use crate::transform::Transform;

/// Shows a node and its descendants only as far as a mask is opaque. The mask itself is not seen.
///
/// They are drawn as one layer, as under an [`Effect`](super::Effect). With both, the crop is first.
///
/// ```
/// use flipstage::prelude::*;
///
/// let porthole = scene![Crop::new(Shape::circle(10.0)), [Shape::rect(64.0, 64.0)]];
/// let mut stage = Game::new("ship", 64, 64).spawn(porthole).start(0)?;
/// let frame = stage.frame()?;
/// assert_eq!((frame.pixel(32, 32), frame.pixel(8, 8)), (Color::WHITE, Color::BLACK));
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Styled)]
#[non_exhaustive]
pub struct Crop {
    /// What lets the subtree show.
    pub mask: Mask,
    /// Where the mask lies in the node's space.
    pub transform: Transform,
    /// Whether the mask makes a hole instead.
    pub is_inverted: bool,
}

impl Crop {
    /// Crops to a shape, a sprite or a text at the node's origin.
    pub fn new(mask: impl Into<Mask>) -> Self {
        Self { mask: mask.into(), transform: Transform::IDENTITY, is_inverted: false }
    }

    /// Sets the [`transform`](field@Self::transform).
    #[must_use]
    pub fn transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    /// Shows what is outside the mask instead.
    #[must_use]
    pub fn inverted(self) -> Self {
        Self { is_inverted: true, ..self }
    }

    /// A slanted edge is rounded where the layer's side cuts it, so all that sizes the layer must be there.
    pub(super) fn has_slants(&self, to_frame: Affine2) -> bool {
        let Affine2 { matrix2, .. } = to_frame * self.transform.affine();
        match &self.mask {
            Mask::Sprite(_) => false,
            Mask::Shape(Shape {
                geometry: Geometry::Rect { corner_radius: 0.0, .. },
                stroke: None,
                ..
            }) => matrix2.x_axis.y != 0.0 || matrix2.y_axis.x != 0.0,
            _ => true,
        }
    }
}

/// What a [`Crop`] crops to. Only its alpha counts.
#[derive(State, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mask {
    /// A shape's fill, stroke and glow.
    Shape(Shape),
    /// A sprite's pixels.
    Sprite(Sprite),
    /// A text's letters.
    Text(Text),
}

impl Mask {
    pub(super) fn looks(&self) -> Looks<'_> {
        match self {
            Self::Shape(shape) => (Some(shape), None, None),
            Self::Sprite(sprite) => (None, Some(sprite), None),
            Self::Text(text) => (None, None, Some(text)),
        }
    }
}

impl From<Shape> for Mask {
    fn from(shape: Shape) -> Self {
        Self::Shape(shape)
    }
}

impl From<Sprite> for Mask {
    fn from(sprite: Sprite) -> Self {
        Self::Sprite(sprite)
    }
}

impl From<Text> for Mask {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}
