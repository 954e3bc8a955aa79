//! An object's geometry, with y up.

use flipstage_core::math::{PI, Vec2, vec2};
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
pub(crate) struct Figure {
    pub shape: ObjectShape,
    /// The middle, or a line's first point.
    pub position: Vec2,
    pub rotation: f32,
    pub size: Vec2,
    /// Its border, before it is turned and moved to its position.
    pub outline: Vec<Vec2>,
}

impl Figure {
    /// One whose outline follows from its shape and size.
    pub fn boxed(shape: ObjectShape, position: Vec2, rotation: f32, size: Vec2) -> Self {
        let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
        let outline = match shape {
            ObjectShape::Ellipse => rounded(size, size / 2.0),
            ObjectShape::Capsule => rounded(size, Vec2::splat(size.min_element() / 2.0)),
            _ => corners.map(|corner| corner * size).into(),
        };
        Self { shape, position, rotation, size, outline }
    }

    /// Whether it is a box or a round shape that lies on isometric ground.
    #[cfg(feature = "physics")]
    pub fn is_slanted(&self) -> bool {
        matches!(self.shape, ObjectShape::Rect | ObjectShape::Ellipse | ObjectShape::Capsule)
            && self.outline != Self::boxed(self.shape, Vec2::ZERO, 0.0, self.size).outline
    }

    /// Its border in its place.
    pub fn points(&self) -> Vec<Vec2> {
        let place = Transform::at(self.position).rotated(self.rotation).affine();
        self.outline.iter().map(|point| place.transform_point2(*point)).collect()
    }
}

/// Two half ellipses with these radii, at the ends of a box's longer axis.
fn rounded(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    let end = size / 2.0 - radii;
    let start = if end.x > 0.0 { -PI / 2.0 } else { 0.0 };
    let angles = (0..HALF_SIDES + u8::from(end != Vec2::ZERO))
        .map(|it| start + PI * f32::from(it) / f32::from(HALF_SIDES));
    let half = angles.map(|angle| end + Vec2::from_angle(angle) * radii);
    half.clone().chain(half.map(|point| -point)).collect()
}
