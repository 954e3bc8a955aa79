//! Geometry on nodes.

use flipstage_ecs::transform::Transform;
use flipstage_ecs::{Component, setters};
use flipstage_state::State;
use glam::Vec2;

use super::{Cap, Geometry, Gradient, Join, Stroke};
use crate::color::Color;
use crate::path::Path;

/// Draws filled or stroked geometry. With neither a fill nor a stroke, it is plain white.
///
/// ```
/// # use flipstage_raster::{Color, Shape};
/// let mut coin = Shape::circle(8.0).fill(Color::YELLOW).stroke(Color::ORANGE, 2.0);
/// assert_eq!(coin.fill, Some(Color::YELLOW));
/// coin.fill = None;
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Shape {
    /// The outline, in the node's space.
    pub geometry: Geometry,
    /// The colour inside the outline. A [`line`](Self::line) has no inside.
    pub fill: Option<Color>,
    /// Multiplies the fill's colour, differently from place to place.
    pub gradient: Option<Gradient>,
    /// The line along the outline, on top of the fill.
    pub stroke: Option<Stroke>,
    /// The halo behind the fill and the stroke.
    pub glow: Option<Glow>,
    /// Whether edges are smooth. If not, a pixel is drawn when its centre is inside.
    pub anti_alias: bool,
}

impl Shape {
    /// A rectangle, centred on the node.
    pub fn rect(width: f32, height: f32) -> Self {
        Geometry::rect(width, height).into()
    }

    /// A rectangle with round corners, centred on the node.
    pub fn rounded_rect(width: f32, height: f32, corner_radius: f32) -> Self {
        Geometry::rounded_rect(width, height, corner_radius).into()
    }

    /// A circle, centred on the node.
    pub fn circle(radius: f32) -> Self {
        Geometry::circle(radius).into()
    }

    /// An ellipse, centred on the node.
    pub fn ellipse(radius_x: f32, radius_y: f32) -> Self {
        Geometry::ellipse(radius_x, radius_y).into()
    }

    /// A closed loop through these corners.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Geometry::polygon(points).into()
    }

    /// A polygon with equal sides, whose corners are `radius` from the node. One points up.
    pub fn regular_polygon(sides: u16, radius: f32) -> Self {
        Geometry::regular_polygon(sides, radius).into()
    }

    /// An open line through these points.
    pub fn line(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Geometry::polyline(points).into()
    }

    /// Lines and curves. A fill closes each contour, and one that runs the other way makes a hole.
    pub fn path(path: Path) -> Self {
        Geometry::path(path).into()
    }

    setters! {
        /// Fills the inside.
        fn fill(color: Color) { fill: Some(color) }
        /// Puts a halo behind it, which fades over `width`.
        fn glow(color: Color, width: f32) { glow: Some(Glow::new(color, width)) }
        /// Turns smooth edges on or off. They start on.
        fn anti_alias(anti_alias: bool) { anti_alias }
    }

    /// Fills the inside with a gradient. A later [`fill`](Self::fill()) colour multiplies it.
    #[must_use]
    pub fn gradient(self, gradient: Gradient) -> Self {
        Self { gradient: Some(gradient), ..self.fill(Color::WHITE) }
    }

    /// Draws a line along the outline. Its width scales with the node.
    #[must_use]
    pub fn stroke(self, color: Color, width: f32) -> Self {
        self.restroke(|mut stroke| {
            (stroke.color, stroke.width) = (color, width);
            stroke
        })
    }

    /// Sets how the stroke and its dashes end.
    #[must_use]
    pub fn cap(self, cap: Cap) -> Self {
        self.restroke(|stroke| stroke.cap(cap))
    }

    /// Sets how the stroke turns corners.
    #[must_use]
    pub fn join(self, join: Join) -> Self {
        self.restroke(|stroke| stroke.join(join))
    }

    /// Breaks the stroke into dashes. A length of 0 with round caps gives dots.
    #[must_use]
    pub fn dash(self, length: f32, gap: f32) -> Self {
        self.restroke(|stroke| stroke.dash(length, gap))
    }

    fn restroke(mut self, change: impl FnOnce(Stroke) -> Stroke) -> Self {
        self.stroke = Some(change(self.stroke.unwrap_or(Stroke::new(Color::WHITE, 1.0))));
        self
    }

    /// As it is drawn: with a white fill, or a white stroke if it is open, where it has neither.
    #[must_use]
    pub fn completed(self) -> Self {
        match (&self.geometry, &self.fill, &self.stroke) {
            (Geometry::Polyline { .. }, None, None) => self.stroke(Color::WHITE, 1.0),
            (Geometry::Path { path, .. }, None, None) if !path.is_closed() => {
                self.stroke(Color::WHITE, 1.0)
            }
            (_, None, None) => self.fill(Color::WHITE),
            _ => self,
        }
    }
}

impl From<Geometry> for Shape {
    fn from(geometry: Geometry) -> Self {
        Self { geometry, fill: None, gradient: None, stroke: None, glow: None, anti_alias: true }
    }
}

/// A soft halo behind a `Shape`.
#[derive(Clone, Copy, Debug, PartialEq, State)]
#[non_exhaustive]
pub struct Glow {
    /// The colour next to the shape.
    pub color: Color,
    /// The distance over which it fades, in the shape's own space.
    pub width: f32,
}

impl Glow {
    /// A halo of this colour, which fades over `width`.
    pub const fn new(color: Color, width: f32) -> Self {
        Self { color, width }
    }
}
