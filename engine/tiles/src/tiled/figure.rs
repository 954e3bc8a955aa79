//! An object's geometry, with y up.

use flipstage_core::math::{Affine2, PI, Vec2, vec2};
use flipstage_core::state::State;
use flipstage_core::transform::Transform;

/// How many straight lines stand in for half an ellipse.
const HALF_SIDES: u8 = 12;

/// What kind of thing a [`MapObject`](super::MapObject) is in the editor.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A point.
    Point,
    /// A rectangle.
    Rect,
    /// An ellipse.
    Ellipse,
    /// A rectangle whose two short sides are half circles.
    Capsule,
    /// A closed line.
    Polygon,
    /// An open line.
    Polyline,
    /// A tile's picture.
    Tile,
    /// A box of text.
    Text,
}

#[derive(State, Clone)]
pub(super) struct Figure {
    pub shape: ObjectShape,
    /// The middle, or a line's first point.
    pub position: Vec2,
    pub rotation: f32,
    pub size: Vec2,
    /// Its border, before it is turned and moved to its position.
    pub outline: Vec<Vec2>,
}

impl Figure {
    /// `top_left` is where the editor's origin is.
    pub fn of(object: &tiled::ObjectData, top_left: Vec2) -> Self {
        let boxed = |shape: ObjectShape, width: f32, height: f32| {
            Self::boxed(
                object,
                top_left,
                shape,
                vec2(width, height).abs(),
                vec2(width, -height) / 2.0,
            )
        };
        let (shape, points): (ObjectShape, &[(f32, f32)]) = match &object.shape {
            &tiled::ObjectShape::Rect { width, height } => {
                return boxed(ObjectShape::Rect, width, height);
            }
            &tiled::ObjectShape::Ellipse { width, height } => {
                return boxed(ObjectShape::Ellipse, width, height);
            }
            &tiled::ObjectShape::Capsule { width, height } => {
                return boxed(ObjectShape::Capsule, width, height);
            }
            &tiled::ObjectShape::Text { width, height, .. } => {
                return boxed(ObjectShape::Text, width, height);
            }
            tiled::ObjectShape::Point(..) => (ObjectShape::Point, &[(0.0, 0.0)]),
            tiled::ObjectShape::Polygon { points } => (ObjectShape::Polygon, points),
            tiled::ObjectShape::Polyline { points } => (ObjectShape::Polyline, points),
        };
        let points = points.iter().map(|(x, y)| vec2(*x, 0.0 - y));
        let first: Vec2 = points.clone().next().unwrap_or_default();
        let size: Vec2 =
            points.clone().fold(first, Vec2::max) - points.clone().fold(first, Vec2::min);
        let outline: Vec<Vec2> = points.map(|point| point - first).collect();
        Self { outline, ..Self::boxed(object, top_left, shape, size, first) }
    }

    /// `middle` is measured from the point that the editor turns the object about.
    pub fn boxed(
        object: &tiled::ObjectData,
        top_left: Vec2,
        shape: ObjectShape,
        size: Vec2,
        middle: Vec2,
    ) -> Self {
        let rotation: f32 = 0.0 - object.rotation.to_radians();
        let pivot: Transform =
            Transform::at(top_left + vec2(object.x, -object.y)).rotated(rotation);
        let corners: [Vec2; 4] =
            [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
        let outline: Vec<Vec2> = match shape {
            ObjectShape::Ellipse => rounded(size, size / 2.0),
            ObjectShape::Capsule => rounded(size, Vec2::splat(size.min_element() / 2.0)),
            _ => corners.map(|corner| corner * size).into(),
        };
        Self { shape, position: pivot.affine().transform_point2(middle), rotation, size, outline }
    }

    /// Its border in its place.
    pub fn points(&self) -> Vec<Vec2> {
        let place: Affine2 = Transform::at(self.position).rotated(self.rotation).affine();
        self.outline.iter().map(|point| place.transform_point2(*point)).collect()
    }
}

/// Two half ellipses with these radii, at the ends of a box's longer axis.
fn rounded(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    let end: Vec2 = size / 2.0 - radii;
    let start: f32 = if end.x > 0.0 { -PI / 2.0 } else { 0.0 };
    let angles = (0..HALF_SIDES + u8::from(end != Vec2::ZERO))
        .map(|it| start + PI * f32::from(it) / f32::from(HALF_SIDES));
    let half = angles.map(|angle| end + Vec2::from_angle(angle) * radii);
    half.clone().chain(half.map(|point| -point)).collect()
}
