//! An object's geometry, with y up.

use flipstage_core::Error;
use flipstage_core::math::{PI, Vec2, vec2};
use flipstage_core::state::State;
use flipstage_core::transform::Transform;

use super::element::Element;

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

/// The elements that give an object a shape. Without one it is a rectangle.
const SHAPES: [(&str, ObjectShape); 6] = [
    ("point", ObjectShape::Point),
    ("ellipse", ObjectShape::Ellipse),
    ("capsule", ObjectShape::Capsule),
    ("polygon", ObjectShape::Polygon),
    ("polyline", ObjectShape::Polyline),
    ("text", ObjectShape::Text),
];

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
    pub fn of(object: &Element, top_left: Vec2) -> Result<Self, Error> {
        let (shape, element) = shape_of(object);
        let points = match shape {
            ObjectShape::Point => vec![Vec2::ZERO],
            ObjectShape::Polygon | ObjectShape::Polyline => element.points()?,
            _ => {
                let size = object.pair(["width", "height"], 0.0)?;
                return Self::boxed(
                    object,
                    top_left,
                    shape,
                    size.abs(),
                    vec2(size.x, -size.y) / 2.0,
                );
            }
        };
        let (first, points) = (points[0], points.iter().copied());
        let size = points.clone().fold(first, Vec2::max) - points.clone().fold(first, Vec2::min);
        let outline = points.map(|point| point - first).collect();
        Ok(Self { outline, ..Self::boxed(object, top_left, shape, size, first)? })
    }

    /// `middle` is measured from the point that the editor turns the object about.
    pub fn boxed(
        object: &Element,
        top_left: Vec2,
        shape: ObjectShape,
        size: Vec2,
        middle: Vec2,
    ) -> Result<Self, Error> {
        let rotation = 0.0 - object.decimal("rotation", 0.0)?.to_radians();
        let Vec2 { x, y } = object.pair(["x", "y"], 0.0)?;
        let pivot = Transform::at(top_left + vec2(x, -y)).rotated(rotation);
        let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
        let outline = match shape {
            ObjectShape::Ellipse => rounded(size, size / 2.0),
            ObjectShape::Capsule => rounded(size, Vec2::splat(size.min_element() / 2.0)),
            _ => corners.map(|corner| corner * size).into(),
        };
        let position = pivot.affine().transform_point2(middle);
        Ok(Self { shape, position, rotation, size, outline })
    }

    /// Its border in its place.
    pub fn points(&self) -> Vec<Vec2> {
        let place = Transform::at(self.position).rotated(self.rotation).affine();
        self.outline.iter().map(|point| place.transform_point2(*point)).collect()
    }
}

/// An object's shape or its template's, with the element that describes it.
pub(super) fn shape_of(object: &Element) -> (ObjectShape, &Element) {
    let mut parts = object.lineage().flat_map(|it| it.children.iter().rev());
    let found = parts.find_map(|part| Some((SHAPES.iter().find(|it| it.0 == part.name)?.1, part)));
    found.unwrap_or((ObjectShape::Rect, object))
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
