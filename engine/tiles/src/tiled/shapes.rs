//! The geometry and the text of an object.

use flipstage_core::Error;
use flipstage_core::draw::{Align, Color, Text, VerticalAlign};
use flipstage_core::math::{Mat2, Vec2, vec2};
use flipstage_core::transform::Transform;

use super::colors::multiply;
use super::element::Element;
use crate::level::{Figure, Look, ObjectShape};

/// The elements that give an object a shape. Without one it is a rectangle.
const SHAPES: [(&str, ObjectShape); 6] = [
    ("point", ObjectShape::Point),
    ("ellipse", ObjectShape::Ellipse),
    ("capsule", ObjectShape::Capsule),
    ("polygon", ObjectShape::Polygon),
    ("polyline", ObjectShape::Polyline),
    ("text", ObjectShape::Text),
];

/// The plane in which the editor measures objects.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub origin: Vec2,
    /// How isometric ground is seen.
    slant: Option<Mat2>,
}

impl Plane {
    pub fn upright(origin: Vec2) -> Self {
        Self { origin, slant: None }
    }

    /// Along both of its axes, a cell is as long as it is high on the screen.
    pub fn isometric(origin: Vec2, cell: Vec2) -> Self {
        let across = cell.x / cell.y / 2.0;
        Self { origin, slant: Some(Mat2::from_cols(vec2(across, -0.5), vec2(across, 0.5))) }
    }

    /// From the origin to the point that the editor keeps of an object, and turns it about.
    pub fn pivot(self, object: &Element) -> Result<Vec2, Error> {
        let Vec2 { x, y } = object.pair(["x", "y"], 0.0)?;
        Ok(self.seen(vec2(x, -y)))
    }

    pub fn figure(self, object: &Element) -> Result<Figure, Error> {
        let (shape, element) = shape_of(object);
        let points = match shape {
            ObjectShape::Point => vec![Vec2::ZERO],
            ObjectShape::Polygon | ObjectShape::Polyline => element.points()?,
            _ => {
                let size = object.pair(["width", "height"], 0.0)?;
                let middle = vec2(size.x, -size.y) / 2.0;
                if self.slant.is_none() || shape == ObjectShape::Text {
                    return self.boxed(object, shape, size.abs(), middle);
                }
                let flat = self.boxed(object, shape, size.abs(), self.seen(middle))?;
                let outline: Vec<Vec2> = flat.outline.iter().map(|it| self.seen(*it)).collect();
                return Ok(Figure { size: extent(&outline), outline, ..flat });
            }
        };
        let points: Vec<Vec2> = points.into_iter().map(|point| self.seen(point)).collect();
        let outline = points.iter().map(|point| *point - points[0]).collect();
        Ok(Figure { outline, ..self.boxed(object, shape, extent(&points), points[0])? })
    }

    /// One that stands upright on any ground. `middle` is measured from its pivot.
    pub fn boxed(
        self,
        object: &Element,
        shape: ObjectShape,
        size: Vec2,
        middle: Vec2,
    ) -> Result<Figure, Error> {
        let rotation = 0.0 - object.decimal("rotation", 0.0)?.to_radians();
        let pivot = Transform::at(self.origin + self.pivot(object)?).rotated(rotation);
        Ok(Figure::boxed(shape, pivot.affine().transform_point2(middle), rotation, size))
    }

    fn seen(self, step: Vec2) -> Vec2 {
        self.slant.map_or(step, |slant| slant * step)
    }
}

fn extent(points: &[Vec2]) -> Vec2 {
    let (first, points) = (points[0], points.iter().copied());
    points.clone().fold(first, Vec2::max) - points.fold(first, Vec2::min)
}

/// An object's shape or its template's, with the element that describes it.
fn shape_of(object: &Element) -> (ObjectShape, &Element) {
    let mut parts = object.lineage().flat_map(|it| it.children.iter().rev());
    let found = parts.find_map(|part| Some((SHAPES.iter().find(|it| it.0 == part.name)?.1, part)));
    found.unwrap_or((ObjectShape::Rect, object))
}

/// A text object's text, and its place from the middle of its box.
pub(super) fn text_of(object: &Element, tint: Color) -> Result<Option<Look>, Error> {
    let (ObjectShape::Text, written) = shape_of(object) else { return Ok(None) };
    let across = [
        ("left", (-0.5, Align::Left)),
        ("center", (0.0, Align::Center)),
        ("right", (0.5, Align::Right)),
        ("justify", (-0.5, Align::Left)),
    ];
    let down = [
        ("top", (0.5, VerticalAlign::Top)),
        ("center", (0.0, VerticalAlign::Center)),
        ("bottom", (-0.5, VerticalAlign::Bottom)),
    ];
    let (x, align) = written.choice("halign", &across)?;
    let (y, vertical) = written.choice("valign", &down)?;
    let ink = multiply(written.color("color")?.unwrap_or(Color::BLACK), tint);
    let text = Text::new(&written.text).size(written.whole("pixelsize", Some(16))? as f32);
    let text = text.color(ink).align(align).vertical_align(vertical);
    let size = object.pair(["width", "height"], 0.0)?;
    let wraps = written.flag("wrap", false)? && size.x > 0.0;
    Ok(Some(Look::Text(vec2(x, y) * size, if wraps { text.wrap(size.x) } else { text })))
}
