//! Triangles with a colour and a place in an image at each corner.

use flipstage_state::State;
use glam::{DVec2, Vec2};

use super::Sampling;
use crate::color::Color;
use crate::image::Image;
use crate::outline::bounds;

/// Triangles, from back to front. Their edges are hard, so those that share one leave no gap and
/// do not overlap.
#[derive(Clone, Debug, PartialEq, State)]
pub struct Triangles {
    /// The corners of each, in either order.
    pub corners: Vec<[Vertex; 3]>,
    /// What the colours multiply. Without one they are drawn as they are.
    pub image: Option<Image>,
    /// How that is resampled.
    pub sampling: Sampling,
}

impl Triangles {
    pub(crate) fn extent(&self) -> [DVec2; 2] {
        bounds(self.corners.as_flattened().iter().map(|corner| corner.position.as_dvec2()))
    }

    pub(crate) fn surround(&self, point: DVec2) -> bool {
        self.corners.iter().any(|corners| {
            let [a, b, c] = corners.map(|corner| corner.position.as_dvec2() - point);
            let sides = [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)];
            sides != [0.0; 3]
                && (sides.iter().all(|it| *it >= 0.0) || sides.iter().all(|it| *it <= 0.0))
        })
    }
}

/// A corner of a triangle. A point converts into a white one.
#[derive(Clone, Copy, Debug, PartialEq, State)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is.
    pub position: Vec2,
    /// The place in the image that shows there: (0, 0) is the top left corner and (1, 1) the bottom
    /// right. Beyond those, the nearest edge shows.
    pub uv: Vec2,
    /// It runs into the colours of the other corners.
    pub color: Color,
}

impl Vertex {
    /// A white corner.
    pub fn new(position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), uv: Vec2::ZERO, color: Color::WHITE }
    }

    /// Sets the [`uv`](field@Self::uv).
    #[must_use]
    pub const fn uv(self, u: f32, v: f32) -> Self {
        Self { uv: Vec2::new(u, v), ..self }
    }

    /// Sets the [`color`](field@Self::color).
    #[must_use]
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

impl From<Vec2> for Vertex {
    fn from(position: Vec2) -> Self {
        Self::new(position)
    }
}
