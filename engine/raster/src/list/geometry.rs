//! The outlines of shapes.

use std::sync::Arc;

use flipstage_state::State;
use glam::Vec2;

use crate::path::Path;

/// The outline of a `Shape`. Rectangles, circles and ellipses are centred on the origin.
///
/// ```
/// # mod flipstage { pub use flipstage_raster as draw; }
/// use flipstage::draw::Geometry;
///
/// assert!(matches!(Geometry::circle(8.0), Geometry::Circle { radius: 8.0, .. }));
/// ```
#[derive(Clone, Debug, PartialEq, State)]
#[non_exhaustive]
pub enum Geometry {
    /// A rectangle.
    #[non_exhaustive]
    Rect {
        /// The width and height.
        size: Vec2,
        /// The radius of the corners, of which at most half the shorter side is used.
        corner_radius: f32,
    },
    /// A circle.
    #[non_exhaustive]
    Circle {
        /// The radius.
        radius: f32,
    },
    /// An ellipse.
    #[non_exhaustive]
    Ellipse {
        /// Half the width and half the height.
        radii: Vec2,
    },
    /// A closed loop, in either direction, filled by the non-zero rule.
    #[non_exhaustive]
    Polygon {
        /// The corners.
        points: Arc<[Vec2]>,
    },
    /// An open line, which only a stroke shows.
    #[non_exhaustive]
    Polyline {
        /// The points, from end to end.
        points: Arc<[Vec2]>,
    },
    /// Lines and curves. A fill closes each contour, and follows the non-zero rule, so a contour
    /// that runs the other way round makes a hole.
    #[non_exhaustive]
    Path {
        /// The contours.
        path: Path,
    },
}

impl Geometry {
    /// A rectangle with square corners.
    pub fn rect(width: f32, height: f32) -> Self {
        Self::rounded_rect(width, height, 0.0)
    }

    /// A rectangle with round corners.
    pub fn rounded_rect(width: f32, height: f32, corner_radius: f32) -> Self {
        Self::Rect { size: Vec2::new(width, height), corner_radius }
    }

    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Self::Circle { radius }
    }

    /// An ellipse.
    pub fn ellipse(radius_x: f32, radius_y: f32) -> Self {
        Self::Ellipse { radii: Vec2::new(radius_x, radius_y) }
    }

    /// A closed loop through these corners.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::Polygon { points: points.into_iter().map(Into::into).collect() }
    }

    /// A polygon with equal sides, whose corners are `radius` from the origin. The first is on the
    /// positive y axis.
    pub fn regular_polygon(sides: u16, radius: f32) -> Self {
        let angle = |corner: u16| std::f32::consts::TAU * f32::from(corner) / f32::from(sides);
        Self::polygon((0..sides).map(|corner| Vec2::from_angle(angle(corner)).perp() * radius))
    }

    /// An open line through these points.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::Polyline { points: points.into_iter().map(Into::into).collect() }
    }

    /// Lines and curves.
    pub fn path(path: Path) -> Self {
        Self::Path { path }
    }
}

impl From<Path> for Geometry {
    fn from(path: Path) -> Self {
        Self::path(path)
    }
}

impl<T: Clone + Into<Self>> From<&T> for Geometry {
    fn from(geometry: &T) -> Self {
        geometry.clone().into()
    }
}
