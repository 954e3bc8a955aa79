//! From outlines to the compositor's edges.

use std::hint::select_unpredictable;

use glam::{DAffine2, DVec2};

use super::{Lines, TOLERANCE, cubic_pieces};
use crate::compositor::{Area, Batch, Edge, Fill, NUDGE, SUBPIXELS};
use crate::path::Curve;

/// Transforms closed contours, clips them and rounds them to subpixels.
pub struct Tracer<'a> {
    transform: DAffine2,
    /// The far corner of the clip, whose near one is the origin.
    limit: DVec2,
    edges: &'a mut Vec<Edge>,
    start: DVec2,
    pen: DVec2,
}

/// Adds a step that fills the contours that `trace` draws.
pub fn fill(
    batch: &mut Batch,
    mut transform: DAffine2,
    color: u32,
    anti_alias: bool,
    trace: impl FnOnce(&mut Tracer<'_>),
) {
    if !anti_alias {
        // Rounding to subpixels nudges by half of one. This makes up the rest, so that hard-edged
        // shapes and sprites agree on which pixels an edge falls between.
        transform.translation -= NUDGE - 0.5 / f64::from(SUBPIXELS);
    }
    let first = batch.edges.len();
    let mut tracer = Tracer::new(transform, batch.frame, &mut batch.edges);
    trace(&mut tracer);
    tracer.close();

    let [mut left, mut top, mut right, mut bottom] = [i32::MAX, i32::MAX, 0, 0];
    for edge in &batch.edges[first..] {
        left = left.min(edge.top[0]).min(edge.bottom[0]);
        right = right.max(edge.top[0]).max(edge.bottom[0]);
        (top, bottom) = (top.min(edge.top[1]), bottom.max(edge.bottom[1]));
    }
    let pixels = |low: i32, high: i32| {
        i64::from(low / SUBPIXELS)..i64::from((high + SUBPIXELS - 1) / SUBPIXELS)
    };
    match batch.frame.clip(pixels(left, right), pixels(top, bottom)) {
        Some(area) => batch.fill(Fill { area, color, anti_alias, edges: first..batch.edges.len() }),
        None => batch.edges.truncate(first),
    }
}

impl<'a> Tracer<'a> {
    /// A tracer that appends to `edges`, within a `clip` whose top left is the origin.
    pub fn new(transform: DAffine2, clip: Area, edges: &'a mut Vec<Edge>) -> Self {
        let limit = DVec2::new(clip.right.into(), clip.bottom.into());
        Self { transform, limit, edges, start: DVec2::ZERO, pen: DVec2::ZERO }
    }

    pub fn contours(&mut self, lines: &Lines) {
        for (vertices, _) in lines.contours() {
            self.contour(vertices.iter().map(|vertex| vertex.point));
        }
    }

    pub fn contour(&mut self, mut points: impl Iterator<Item = DVec2>) {
        if let Some(first) = points.next() {
            self.move_to(first);
            points.for_each(|point| self.line_to(point));
        }
    }

    /// Closes the current contour and starts another.
    pub fn move_to(&mut self, point: DVec2) {
        self.close();
        self.start = self.transform.transform_point2(point);
        self.pen = self.start;
    }

    #[inline]
    pub fn line_to(&mut self, point: DVec2) {
        self.draw_to(self.transform.transform_point2(point));
    }

    pub fn quad_to(&mut self, control: DVec2, end: DVec2) {
        let (start, end) = (self.pen, self.transform.transform_point2(end));
        let control = self.transform.transform_point2(control);
        let (heading, bend) = ((control - start) * 2.0, start - control * 2.0 + end);
        // Each of n pieces strays by |bend| / (4 n²).
        let pieces = (bend.length_squared().sqrt() / (4.0 * TOLERANCE)).sqrt() as u32 + 1;
        for piece in 1..pieces {
            let t = f64::from(piece) / f64::from(pieces);
            self.draw_to(start + (heading + bend * t) * t);
        }
        self.draw_to(end);
    }

    pub fn cubic_to(&mut self, points: [DVec2; 3]) {
        let [first, second, end] = points.map(|point| self.transform.transform_point2(point));
        let curve = Curve::cubic([self.pen, first, second, end]);
        let pieces = cubic_pieces(curve.bend());
        for piece in 1..pieces {
            self.draw_to(curve.at(f64::from(piece) / f64::from(pieces)));
        }
        self.draw_to(end);
    }

    pub fn close(&mut self) {
        self.draw_to(self.start);
    }

    #[inline(always)]
    fn draw_to(&mut self, to: DVec2) {
        let from = std::mem::replace(&mut self.pen, to);
        let is_inside = |point: DVec2| point.cmpge(DVec2::ZERO) & point.cmple(self.limit);
        if (is_inside(from) & is_inside(to)).all() {
            let (from, to) = (round(from), round(to));
            // Which way an edge runs cannot be predicted.
            let (top, bottom, winding) =
                select_unpredictable(from[1] < to[1], (from, to, 1), (to, from, -1));
            return self.push_rounded(Edge { top, bottom, winding });
        }
        let (top, bottom, winding) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        if top.y < bottom.y && top.y < self.limit.y && bottom.y > 0.0 {
            self.push_clipped(top, bottom, winding);
        }
    }

    /// Drops what is above or below the clip. What is beside it still counts towards the winding
    /// inside, so it is pressed flat against the side.
    #[inline(never)]
    fn push_clipped(&mut self, top: DVec2, bottom: DVec2, winding: i32) {
        let (delta, limit) = (bottom - top, self.limit);
        let at_y = |y: f64| DVec2::new(top.x + delta.x * ((y - top.y) / delta.y), y);
        let at_x = |x: f64| DVec2::new(x, top.y + delta.y * ((x - top.x) / delta.x));
        let start = if top.y < 0.0 { at_y(0.0) } else { top };
        let end = if bottom.y > limit.y { at_y(limit.y) } else { bottom };

        let mut from = start;
        for side in if delta.x > 0.0 { [0.0, limit.x] } else { [limit.x, 0.0] } {
            if (start.x < side) != (end.x < side) {
                let to = DVec2::new(side, at_x(side).y.max(from.y).min(end.y));
                self.push(from.clamp(DVec2::ZERO, limit), to, winding);
                from = to;
            }
        }
        self.push(from.clamp(DVec2::ZERO, limit), end.clamp(DVec2::ZERO, limit), winding);
    }

    #[inline]
    fn push(&mut self, top: DVec2, bottom: DVec2, winding: i32) {
        self.push_rounded(Edge { top: round(top), bottom: round(bottom), winding });
    }

    #[inline(always)]
    fn push_rounded(&mut self, edge: Edge) {
        if edge.top[1] < edge.bottom[1] {
            self.edges.push(edge);
        }
    }
}

/// To subpixels.
#[inline(always)]
fn round(point: DVec2) -> [i32; 2] {
    (point * f64::from(SUBPIXELS) + 0.5).as_ivec2().to_array()
}
