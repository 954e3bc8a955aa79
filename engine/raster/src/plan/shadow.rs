//! What outlines hide from a light.
//!
//! A shadow starts at the side of an outline that faces away from the light, so the thing that
//! casts it stays lit. An open line has no such side, and casts with all its length.

use std::ops::Range;

use glam::{DAffine2, DVec2};

use super::placement::{MAX_REACH, stretches};
use crate::Error;
use crate::compositor::{Area, Edge};
use crate::list::Geometry;
use crate::outline::{Figure, Lines, Tracer, bounds};
use crate::refusal::too_large;

#[derive(Default)]
pub struct Casters {
    /// In the frame. The inside is on the side to which `perp` turns each piece.
    pieces: Vec<[DVec2; 2]>,
    contours: Vec<Contour>,
    lines: Lines,
}

struct Contour {
    pieces: Range<usize>,
    is_closed: bool,
    bounds: [DVec2; 2],
}

impl Casters {
    pub fn clear(&mut self) {
        self.pieces.clear();
        self.contours.clear();
    }

    pub fn add(&mut self, geometry: &Geometry, transform: DAffine2) -> Result<(), Error> {
        Figure::new(geometry)?.flatten(stretches(transform.matrix2)[1], &mut self.lines)?;
        let loops = self.lines.contours().filter(|(_, is_closed)| *is_closed);
        let area: f64 = loops.flat_map(Lines::pieces).map(|[from, to]| from.perp_dot(to)).sum();
        let is_backward = area * transform.matrix2.determinant() < 0.0;
        for contour in self.lines.contours() {
            let first = self.pieces.len();
            let place = |ends: [DVec2; 2]| ends.map(|end| transform.transform_point2(end));
            self.pieces.extend(Lines::pieces(contour).map(place));
            let pieces = &mut self.pieces[first..];
            if is_backward {
                pieces.as_flattened_mut().reverse();
            }
            let bounds = bounds(pieces.as_flattened().iter().copied());
            if (bounds[1] - bounds[0]).max_element() > MAX_REACH {
                return Err(too_large("extent", MAX_REACH));
            }
            let pieces = first..self.pieces.len();
            self.contours.push(Contour { pieces, is_closed: contour.1, bounds });
        }
        Ok(())
    }

    /// Adds the outline of what is hidden from a light in `area`, measured from its corner.
    pub fn cast(&self, light: DVec2, radius: f64, area: Area, edges: &mut Vec<Edge>) {
        let corner = DVec2::new(area.left.into(), area.top.into());
        let transform = DAffine2::from_translation(light - corner);
        let mut tracer = Tracer::new(transform, area.at_origin(), edges);
        for Contour { pieces, is_closed, bounds: [min, max] } in &self.contours {
            if (*min - light).max(light - *max).max_element() >= radius {
                continue;
            }
            let far = 2.0 * (radius + (*min - light).abs().max((*max - light).abs()).element_sum());
            let side = |[from, to]: &[DVec2; 2]| (from - light).perp_dot(to - light) > 0.0;
            for run in self.pieces[pieces.clone()].chunk_by(|a, b| side(a) == side(b)) {
                let points = run.iter().map(|[from, _]| from).chain([&run[run.len() - 1][1]]);
                let points = points.map(|point| point - light);
                if side(&run[0]) {
                    trace_shadow(points, far, &mut tracer);
                } else if !is_closed {
                    trace_shadow(points.rev(), far, &mut tracer);
                }
            }
        }
        tracer.close();
    }
}

/// Traces a line that turns one way around the origin, and comes back at the distance `far`.
fn trace_shadow(
    points: impl DoubleEndedIterator<Item = DVec2> + Clone,
    far: f64,
    tracer: &mut Tracer<'_>,
) {
    tracer.contour(points.clone());
    let mut previous: Option<DVec2> = None;
    for direction in points.rev().filter_map(DVec2::try_normalize) {
        // A chord over more than a right angle could cut back into the light's reach.
        if let Some(previous) = previous.filter(|previous| previous.dot(direction) < 0.0) {
            tracer.line_to((direction - previous).perp().normalize() * far);
        }
        tracer.line_to(direction * far);
        previous = Some(direction);
    }
}
