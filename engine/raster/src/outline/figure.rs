//! Geometry that has passed its checks, and the straight pieces that stand for it.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, Vec2};

use super::lines::{Lines, Vertex};
use super::{arc_pieces, bounds, check_curve, cubic_pieces};
use crate::Error;
use crate::list::Geometry;
use crate::path::{Path, Segment};
use crate::refusal::{length, not_finite};

#[derive(Clone, Copy)]
pub enum Figure<'a> {
    Rounded(Rounded),
    Points { points: &'a [Vec2], is_closed: bool },
    Path(&'a Path),
}

impl<'a> Figure<'a> {
    pub fn new(geometry: &'a Geometry) -> Result<Self, Error> {
        let oval = |radii| Self::Rounded(Rounded { half: radii, radii });
        let finite = |is_finite: bool, figure| {
            if is_finite { Ok(figure) } else { Err(not_finite("position of a point")) }
        };
        match geometry {
            Geometry::Rect { size, corner_radius } => {
                let half = DVec2::new(length("width", size.x)?, length("height", size.y)?) * 0.5;
                let radius = length("corner radius", *corner_radius)?.min(half.min_element());
                Ok(Self::Rounded(Rounded { half, radii: DVec2::splat(radius) }))
            }
            Geometry::Circle { radius } => Ok(oval(DVec2::splat(length("radius", *radius)?))),
            Geometry::Ellipse { radii } => {
                Ok(oval(DVec2::new(length("radius", radii.x)?, length("radius", radii.y)?)))
            }
            Geometry::Polygon { points } | Geometry::Polyline { points } => {
                let is_closed = matches!(geometry, Geometry::Polygon { .. });
                finite(points.iter().all(|it| it.is_finite()), Self::Points { points, is_closed })
            }
            Geometry::Path { path } => {
                finite(path.control_points().all(DVec2::is_finite), Self::Path(path))
            }
        }
    }

    /// Whether a fill shows.
    pub fn has_inside(self) -> bool {
        !matches!(self, Self::Points { is_closed: false, .. })
    }

    /// A box that holds it, which is inside out if it has no points.
    pub fn bounds(self) -> [DVec2; 2] {
        match self {
            Self::Rounded(rounded) => [-rounded.half, rounded.half],
            Self::Points { points, .. } => bounds(points.iter().map(|it| it.as_dvec2())),
            Self::Path(path) => bounds(path.control_points()),
        }
    }

    /// Replaces `lines` with pieces that are close enough when enlarged by `scale`.
    pub fn flatten(self, scale: f64, lines: &mut Lines) -> Result<(), Error> {
        lines.clear();
        match self {
            Self::Rounded(rounded) => rounded.flatten(scale, lines),
            Self::Points { points, is_closed } => {
                points.iter().for_each(|point| lines.push(point.as_dvec2()));
                lines.finish(is_closed)
            }
            Self::Path(path) => flatten_path(path, scale, lines),
        }
    }
}

fn flatten_path(path: &Path, scale: f64, lines: &mut Lines) -> Result<(), Error> {
    for (segment, curve) in path.curves() {
        if let Segment::Move(_) = segment {
            lines.finish(false)?;
            continue;
        }
        lines.push(curve.points[0]);
        if !curve.is_straight {
            let bend = curve.bend() * scale;
            check_curve("bend of a curve", bend)?;
            let pieces = cubic_pieces(bend);
            for piece in 1..pieces {
                let point = curve.at(f64::from(piece) / f64::from(pieces));
                lines.push_vertex(Vertex { point, is_smooth: true });
            }
        }
        lines.push(curve.points[3]);
        if segment == Segment::Close { lines.finish(true)? } else { lines.check()? }
    }
    lines.finish(false)
}

/// A box around the origin with elliptical corners: a rectangle, a circle or an ellipse.
#[derive(Clone, Copy)]
pub struct Rounded {
    pub half: DVec2,
    pub radii: DVec2,
}

impl Rounded {
    /// The outline at a distance from one whose corners are circular. Square corners stay square.
    pub fn grown(self, by: f64) -> Self {
        let radius = if self.radii.x > 0.0 { (self.radii.x + by).max(0.0) } else { 0.0 };
        Self { half: self.half + by, radii: DVec2::splat(radius) }
    }

    /// Appends the outline, starting on the positive x side and turning towards positive y.
    pub fn flatten(self, scale: f64, lines: &mut Lines) -> Result<(), Error> {
        let radius = self.radii.max_element() * scale;
        check_curve("radius", radius)?;
        let (pieces, center) = (arc_pieces(FRAC_PI_2, radius), self.half - self.radii);
        let vertex = |direction| Vertex {
            point: center + self.radii * direction,
            is_smooth: self.radii != DVec2::ZERO,
        };
        if pieces > 0 {
            let (sin, cos) = libm::sincos(FRAC_PI_2 / pieces as f64);
            let mut direction = DVec2::X;
            for _ in 0..pieces {
                lines.push_vertex(vertex(direction));
                direction = DVec2::new(cos, sin).rotate(direction);
            }
        }
        lines.push_vertex(vertex(DVec2::Y));
        // Mirroring one corner keeps the outline exactly symmetric.
        for mirror in [DVec2::new(-1.0, 1.0), DVec2::new(1.0, -1.0)] {
            for index in (0..lines.unfinished().len()).rev() {
                let vertex = lines.unfinished()[index];
                lines.push_vertex(Vertex { point: vertex.point * mirror, ..vertex });
            }
        }
        lines.finish(true)
    }
}
