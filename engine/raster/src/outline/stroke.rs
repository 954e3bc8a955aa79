//! The outline of a stroke: along one side of each contour, and back along the other.
//!
//! Where the inner side of a corner has room, it is cut off at the point where its two lines cross,
//! so the outline does not overlap itself. Elsewhere it detours through the corner, which is right
//! for the non-zero rule however tight the corner is.

use std::f64::consts::PI;

use glam::DVec2;

use super::dash::Pattern;
use super::lines::{Lines, Vertex};
use super::{TOLERANCE, arc_pieces, check_curve};
use crate::Error;
use crate::list::{Cap, Join, Stroke};
use crate::refusal::length;

/// The longest mitre, in stroke widths.
const MITER_LIMIT: f64 = 4.0;

/// A stroke that has passed its checks, and has a width.
#[derive(Clone, Copy)]
pub struct Pen {
    pub half_width: f64,
    pub join: Join,
    cap: Cap,
    dashes: Option<Pattern>,
}

impl Pen {
    pub fn new(stroke: Option<&Stroke>) -> Result<Option<Self>, Error> {
        let Some(&Stroke { width, cap, join, dash, .. }) = stroke else { return Ok(None) };
        let half_width = length("stroke width", width)? * 0.5;
        let dashes = dash.map(Pattern::new).transpose()?.flatten();
        Ok((half_width > 0.0).then_some(Self { half_width, join, cap, dashes }))
    }

    pub fn is_solid(&self) -> bool {
        self.dashes.is_none()
    }

    /// The farthest that the stroke can be from its line.
    pub fn reach(&self) -> f64 {
        self.half_width * if self.join == Join::Miter { MITER_LIMIT } else { 1.5 }
    }
}

/// The working memory of stroking.
#[derive(Default)]
pub struct Stroker {
    dashes: Lines,
    legs: Vec<Leg>,
    outline: Lines,
}

impl Stroker {
    /// The outline of `lines`, precise enough to be enlarged by `scale`.
    pub fn outline(&mut self, lines: &Lines, pen: &Pen, scale: f64) -> Result<&Lines, Error> {
        let lines = match pen.dashes {
            Some(pattern) => pattern.cut(lines, &mut self.dashes).map(|()| &self.dashes)?,
            None => lines,
        };
        self.outline.clear();
        let (radius, outline) = (pen.half_width * scale, &mut self.outline);
        let mut side = Side { pen, radius, is_returning: false, outline };
        for (vertices, is_closed) in lines.contours() {
            side.is_returning = false;
            self.legs.clear();
            self.legs.extend(Lines::pieces((vertices, is_closed)).map(Leg::new));
            match vertices {
                [only] => side.dot(only.point)?,
                _ if is_closed => side.around_loop(vertices, &self.legs)?,
                _ => side.around_line(vertices, &self.legs)?,
            }
        }
        Ok(&self.outline)
    }
}

/// One straight piece.
#[derive(Clone, Copy)]
struct Leg {
    heading: DVec2,
    length: f64,
}

impl Leg {
    fn new([from, to]: [DVec2; 2]) -> Self {
        let length = from.distance(to);
        Self { heading: (to - from) * length.recip(), length }
    }

    fn reversed(self) -> Self {
        Self { heading: -self.heading, ..self }
    }
}

/// Draws the side of a stroke that lies to the left of the direction of travel, with y up.
struct Side<'a> {
    pen: &'a Pen,
    /// Half the width, on screen.
    radius: f64,
    /// Where a line doubles back, the way out rounds the corner and the way back does not.
    is_returning: bool,
    outline: &'a mut Lines,
}

impl Side<'_> {
    fn dot(&mut self, point: DVec2) -> Result<(), Error> {
        self.cap(point, DVec2::X)?;
        self.cap(point, DVec2::NEG_X)?;
        self.outline.finish(true)
    }

    fn around_loop(&mut self, vertices: &[Vertex], legs: &[Leg]) -> Result<(), Error> {
        let before = |index: usize| legs[index.checked_sub(1).unwrap_or(legs.len() - 1)];
        for (index, vertex) in vertices.iter().enumerate() {
            self.corner(*vertex, before(index), legs[index])?;
        }
        self.outline.finish(true)?;
        self.is_returning = true;
        for (index, vertex) in vertices.iter().enumerate().rev() {
            self.corner(*vertex, legs[index].reversed(), before(index).reversed())?;
        }
        self.outline.finish(true)
    }

    fn around_line(&mut self, vertices: &[Vertex], legs: &[Leg]) -> Result<(), Error> {
        let corners = vertices[1..].iter().zip(legs.windows(2));
        for (vertex, pair) in corners.clone() {
            self.corner(*vertex, pair[0], pair[1])?;
        }
        self.cap(vertices[legs.len()].point, legs[legs.len() - 1].heading)?;
        self.is_returning = true;
        for (vertex, pair) in corners.rev() {
            self.corner(*vertex, pair[1].reversed(), pair[0].reversed())?;
        }
        self.cap(vertices[0].point, -legs[0].heading)?;
        self.outline.finish(true)
    }

    #[inline(always)]
    fn corner(&mut self, vertex: Vertex, before: Leg, after: Leg) -> Result<(), Error> {
        let (point, half_width) = (vertex.point, self.pen.half_width);
        let (cosine, sine) =
            (before.heading.dot(after.heading), before.heading.perp_dot(after.heading));
        // For a turn by the angle a this is 2 cos²(a / 2), and the mitre is 1 / cos(a / 2).
        let straightness = 1.0 + cosine;
        let miter_is_within = |limit: f64| straightness * limit * limit >= 2.0;
        let is_inner = sine > 0.0 || (sine == 0.0 && cosine < 0.0 && self.is_returning);
        let join = if vertex.is_smooth { Join::Round } else { self.pen.join };
        let is_mitered = match join {
            _ if is_inner => {
                miter_is_within(1e3)
                    && 2.0 * sine * half_width <= straightness * before.length.min(after.length)
            }
            Join::Miter => miter_is_within(MITER_LIMIT),
            Join::Round => miter_is_within((1.0 + TOLERANCE / self.radius).min(1.5)),
            Join::Bevel => false,
        };
        if is_mitered {
            let bisector = (before.heading + after.heading).perp();
            self.outline.push(point + bisector * (half_width / straightness));
            return Ok(());
        }
        self.blunt_corner(point, [before, after], is_inner, join)
    }

    /// Kept out of line, so that the loop over mitred corners stays short.
    #[inline(never)]
    fn blunt_corner(
        &mut self,
        point: DVec2,
        [before, after]: [Leg; 2],
        is_inner: bool,
        join: Join,
    ) -> Result<(), Error> {
        let half_width: f64 = self.pen.half_width;
        let (cosine, sine) =
            (before.heading.dot(after.heading), before.heading.perp_dot(after.heading));
        self.outline.push(point + before.heading.perp() * half_width);
        if is_inner {
            self.outline.push(point);
        } else if join == Join::Round {
            self.arc(point, before.heading.perp(), libm::atan2(sine.abs(), cosine))?;
        }
        self.outline.push(point + after.heading.perp() * half_width);
        Ok(())
    }

    /// Crosses to the other side at the end of a line.
    fn cap(&mut self, end: DVec2, heading: DVec2) -> Result<(), Error> {
        let forward = heading * self.pen.half_width;
        let middle = if self.pen.cap == Cap::Square { end + forward } else { end };
        self.outline.push(middle + forward.perp());
        if self.pen.cap == Cap::Round {
            self.arc(end, heading.perp(), PI)?;
        }
        self.outline.push(middle - forward.perp());
        Ok(())
    }

    /// The points between the ends of a clockwise arc.
    fn arc(&mut self, center: DVec2, mut direction: DVec2, angle: f64) -> Result<(), Error> {
        check_curve("width of a round stroke", 2.0 * self.radius)?;
        let pieces = arc_pieces(angle, self.radius).max(2);
        let (sin, cos) = libm::sincos(angle / pieces as f64);
        for _ in 1..pieces {
            direction = DVec2::new(cos, -sin).rotate(direction);
            self.outline.push(center + direction * self.pen.half_width);
        }
        self.outline.check()
    }
}
