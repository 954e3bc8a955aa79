//! Nodes that seem nearer or farther than the rest.

use super::Styled;
use crate::ecs::Component;
use crate::math::{Vec2, vec2};
use crate::transform::{Transform, WorldTransform};

/// Makes a node and its descendants scroll at another rate than the world as the camera moves.
///
/// It moves only the picture: the node's [`Transform`], its bounds and its colliders stay put.
///
/// ```
/// use flipstage::prelude::*;
///
/// let hills = scene![Parallax::new(0.5, 1.0), Shape::circle(80.0).fill(Color::GREEN)];
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Styled)]
#[non_exhaustive]
pub struct Parallax {
    /// Along each axis of the world: 1 scrolls with it, 0 stays on screen, and more seems nearer.
    pub factor: Vec2,
    /// Where the camera is, in the space of the node's parent, when the node is drawn in its place.
    pub origin: Vec2,
}

impl Parallax {
    /// With this [`factor`](Self::factor), and its origin at the parent's.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { factor: vec2(x, y), origin: Vec2::ZERO }
    }

    /// Sets the [`origin`](field@Self::origin).
    #[must_use]
    pub const fn origin(self, x: f32, y: f32) -> Self {
        Self { origin: vec2(x, y), ..self }
    }

    /// The transform that a node is drawn with, for a camera at this point of the world.
    pub(super) fn apply(
        &self,
        local: Transform,
        parent: &WorldTransform,
        camera: Vec2,
    ) -> Transform {
        let shift = (camera - parent.affine().transform_point2(self.origin)) * (1.0 - self.factor);
        // Like the camera, it moves by 256ths of a pixel, which opens no seam between sprites.
        let shift = (shift * 256.0).round() / 256.0;
        if parent.affine().matrix2.determinant() == 0.0 {
            return local;
        }
        Transform { position: local.position + parent.affine().matrix2.inverse() * shift, ..local }
    }
}
