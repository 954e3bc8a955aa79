//! A collider's shape as rapier needs it, once its node's scale is applied.

use flipstage_core::Error;
use flipstage_core::math::{Affine2, Mat2, Vec2};
use rapier2d::parry::shape::{Compound, CompoundFlags, Polyline, PolylineFlags};
use rapier2d::prelude::{Pose, SharedShape, Vector};

use super::Collider;
use super::form::{Form, capsule_end, placed};
use super::polygon::doubled_area;
use crate::ground::Ground;
use crate::units::{pose_facing, to_metres};

/// A solid part that is thinner than this many pixels, after scaling, touches nothing.
const THINNEST: f32 = 1e-3;
/// The most pixels that a collider can reach from its node.
const WIDEST: f32 = 1e7;

impl Collider {
    /// The shape and its pose once `place` is applied, or `None` if it is scaled to nothing. The
    /// shape does not depend on where `place` moves it.
    pub(crate) fn shape(&self, place: Affine2) -> Result<Option<(SharedShape, Pose)>, Error> {
        self.check()?;
        let mut parts = Parts::default();
        for (place, form) in self.form.parts(Affine2::from_mat2(place.matrix2)) {
            let reach = reach_of(form, place);
            if reach > WIDEST || reach.is_nan() {
                return Err(Error::invalid(format!(
                    "its collider reaches {reach} pixels from its node, but the limit is {WIDEST}"
                )));
            }
            parts.add(form, place);
        }
        let offset = Pose::from_translation(to_metres(place.translation));
        Ok(parts.assemble().map(|(pose, shape)| (shape, offset * pose)))
    }

    /// How far it reaches from its node, once it is scaled and turned.
    pub fn reach(&self, matrix: Mat2) -> f32 {
        let parts = self.form.parts(Affine2::from_mat2(matrix));
        parts.map(|(place, form)| reach_of(form, place)).fold(0.0, f32::max)
    }
}

#[derive(Default)]
struct Parts {
    solids: Vec<(Pose, SharedShape)>,
    lines: Lines,
    is_one_sided: bool,
    /// The closed ones among the lines, and twice the area that they go counter-clockwise around.
    loops: (Lines, f32),
    filling: Option<Lines>,
}

#[derive(Default)]
struct Lines {
    points: Vec<Vector>,
    sides: Vec<[u32; 2]>,
}

impl Parts {
    fn add(&mut self, form: &Form, place: Affine2) {
        if let Form::Filling(rings) = form {
            let rim = self.filling.get_or_insert_default();
            let has_area = place.matrix2.determinant() != 0.0;
            return rings
                .iter()
                .filter(|_| has_area)
                .for_each(|it| rim.add(&placed(it, place), true));
        }
        let Mat2 { x_axis: right, y_axis: up } = place.matrix2;
        if right.perp_dot(up).abs() * radius_of(form) <= THINNEST * stretch(place.matrix2) {
            return;
        }
        if let Some(shape) = exact(form, place.matrix2) {
            return self.solids.push((pose_facing(place.translation, right.normalize()), shape));
        }
        match (form, form.outline(place)) {
            (Form::Polygon(polygon), _) => {
                polygon.pieces.iter().for_each(|piece| self.add_convex(&placed(piece, place)));
            }
            (Form::Line { is_one_sided, .. }, Some(outline)) => {
                self.is_one_sided =
                    *is_one_sided && (self.is_one_sided || self.lines.sides.is_empty());
                self.lines.add(&outline.points, outline.is_closed);
                if outline.is_closed && self.is_one_sided {
                    self.loops.0.add(&outline.points, true);
                    self.loops.1 += doubled_area(&outline.points);
                }
            }
            (_, outline) => outline.iter().for_each(|outline| self.add_convex(&outline.points)),
        }
    }

    fn add_convex(&mut self, corners: &[Vec2]) {
        let corners: Vec<Vector> = corners.iter().copied().map(to_metres).collect();
        // The usual constructor drops blunt corners, which would open gaps between pieces.
        let shape = SharedShape::convex_polyline_unmodified(corners);
        self.solids.extend(shape.map(|shape| (Pose::IDENTITY, shape)));
    }

    fn assemble(self) -> Option<(Pose, SharedShape)> {
        let Self { mut solids, lines: Lines { points, sides }, is_one_sided, loops, filling } =
            self;
        let rim =
            filling.or((loops.1 > 0.0).then_some(loops.0)).filter(|rim| !rim.sides.is_empty());
        if let Some(rim) = rim.filter(|_| solids.is_empty() && (is_one_sided || sides.is_empty())) {
            let border = Polyline::with_flags(points, Some(sides), PolylineFlags::ORIENTED);
            let rim = Polyline::new(rim.points, Some(rim.sides));
            return Some((Pose::IDENTITY, SharedShape::new(Ground { border, rim })));
        }
        if solids.is_empty() && (is_one_sided || sides.len() > 1) {
            let flags = if is_one_sided { PolylineFlags::ORIENTED } else { PolylineFlags::empty() };
            let line = Polyline::with_flags(points, Some(sides), flags);
            return Some((Pose::IDENTITY, SharedShape::new(line)));
        }
        // A compound cannot hold a polyline.
        let ends = sides.iter().map(|side| side.map(|index| points[index as usize]));
        solids.extend(ends.map(|[from, to]| (Pose::IDENTITY, SharedShape::segment(from, to))));
        if solids.len() <= 1 {
            return solids.pop();
        }
        let compound = Compound::with_flags(solids, CompoundFlags::FIX_INTERNAL_EDGES, None);
        Some((Pose::IDENTITY, SharedShape::new(compound)))
    }
}

impl Lines {
    fn add(&mut self, points: &[Vec2], is_closed: bool) {
        let first = self.points.len() as u32;
        self.points.extend(points.iter().copied().map(to_metres));
        let last = self.points.len() as u32 - 1;
        self.sides.extend((first..last).map(|from| [from, from + 1]));
        self.sides.extend(is_closed.then_some([last, first]));
    }
}

/// Rapier's own shape for the form, unless `matrix` distorts it. Each is its own mirror image.
fn exact(form: &Form, matrix: Mat2) -> Option<SharedShape> {
    let scale = Vec2::new(matrix.x_axis.length(), matrix.y_axis.length());
    let is_square = matrix.x_axis.dot(matrix.y_axis).abs() <= 1e-4 * scale.x * scale.y;
    let is_even = is_square && (scale.x - scale.y).abs() <= 1e-4 * scale.x;
    let length = |pixels: f32| to_metres(scale * pixels).x;
    match *form {
        Form::Rect { size } if is_square => {
            let half = to_metres(size * scale / 2.0);
            Some(SharedShape::cuboid(half.x, half.y))
        }
        Form::Circle { radius } if is_even => Some(SharedShape::ball(length(radius))),
        Form::Capsule { size } if is_even => Some(match capsule_end(size) {
            (Vec2::ZERO, radius) => SharedShape::ball(length(radius)),
            (end, radius) => {
                let end = to_metres(end * scale);
                SharedShape::capsule(-end, end, length(radius))
            }
        }),
        _ => None,
    }
}

fn stretch(matrix: Mat2) -> f32 {
    matrix.x_axis.length().max(matrix.y_axis.length())
}

fn reach_of(form: &Form, place: Affine2) -> f32 {
    place.translation.length() + stretch(place.matrix2) * radius_of(form)
}

/// How far a single part reaches from its own origin.
fn radius_of(form: &Form) -> f32 {
    let farthest = |points: &[Vec2]| points.iter().map(|point| point.length()).fold(0.0, f32::max);
    match form {
        Form::Circle { radius } => *radius,
        Form::Rect { size } | Form::Capsule { size } => size.length() / 2.0,
        Form::Polygon(polygon) => farthest(&polygon.corners),
        Form::Line { points, .. } => farthest(points),
        Form::Filling(rings) => rings.iter().map(|ring| farthest(ring)).fold(0.0, f32::max),
        Form::Compound(_) | Form::Faulty(_) => 0.0,
    }
}
