//! Where items are, without drawing them.

use glam::{Affine2, DVec2, Vec2};

use super::{Bounds, Item, Shape, Sprite, Text};
use crate::outline::{Figure, Lines, Pen, Stroker, bounds, corners};
use crate::text::Setting;
use crate::{Error, plan};

/// Curves are cut as if the shape were this many pixels across.
const DETAIL: f64 = 4096.0;

impl Item {
    /// The least upright box that holds a sprite's or a grid's rectangle, a text's block of lines,
    /// triangles, or a shape's outline and stroke, once transformed. Any other item has none, nor has one that
    /// is invalid.
    pub fn bounds(&self, transform: Affine2) -> Option<Bounds> {
        let points = match self {
            Self::Sprite(sprite) => corners(sprite.extent()).to_vec(),
            Self::TileGrid(grid) => corners(grid.extent()).to_vec(),
            Self::Triangles(all) => {
                all.corners.as_flattened().iter().map(|it| it.position.as_dvec2()).collect()
            }
            Self::Text(text) => corners(text_box(text)?).to_vec(),
            Self::Shape(shape) => {
                let mut points = Vec::new();
                outlines(shape, |lines, _| points.extend(lines.points())).ok()?;
                points
            }
            _ => return None,
        };
        let wide = transform.as_daffine2();
        let [min, max] = bounds(points.into_iter().map(|point| wide.transform_point2(point)));
        let (min, max) = (min.as_vec2(), max.as_vec2());
        (transform.is_finite() && min.cmple(max).all()).then_some(Bounds { min, max })
    }

    /// A box in its own space that holds all of a sprite, a text or a shape without a glow, and is quick
    /// to find. Any other item has none, nor has one that is an error wherever it lies.
    pub fn room(&self) -> Option<Bounds> {
        let [min, max] = match self {
            Self::Sprite(sprite) if sprite.region.is_inside(&sprite.image) => {
                plan::sprite::check_normals(&sprite.image, sprite.normal_map.as_ref()).ok()?;
                sprite.extent()
            }
            Self::Text(text) => text_room(text)?,
            Self::Shape(shape) if shape.glow.is_none() => {
                shape.gradient.as_ref().map_or(Ok(()), plan::check_gradient).ok()?;
                shape.extent().ok()?
            }
            _ => return None,
        };
        Some(Bounds { min: min.as_vec2(), max: max.as_vec2() })
    }

    /// Whether a point of its own space is in a sprite's rectangle, a grid's tile, a text's block
    /// of lines, a triangle, or a shape's fill or stroke, whatever the colours.
    pub fn contains(&self, point: Vec2) -> bool {
        let point = point.as_dvec2();
        let within = |[min, max]: [DVec2; 2]| point.cmpge(min).all() && point.cmplt(max).all();
        match self {
            Self::Sprite(sprite) => within(sprite.extent()),
            Self::TileGrid(grid) => grid.has_tile_at(point),
            Self::Triangles(triangles) => triangles.surround(point),
            Self::Text(text) => {
                text_room(text).is_some_and(within) && text_box(text).is_some_and(within)
            }
            Self::Shape(shape) => {
                let mut is_hit = false;
                let visit = |lines: &Lines, shows| is_hit |= shows && lines.surround(point);
                shape.extent().is_ok_and(within) && outlines(shape, visit).is_ok() && is_hit
            }
            _ => false,
        }
    }
}

impl Sprite {
    /// Its box, in its own space.
    pub(crate) fn extent(&self) -> [DVec2; 2] {
        [DVec2::ZERO, DVec2::new(self.region.width.into(), self.region.height.into())]
    }
}

impl Shape {
    /// A box that holds its outline and stroke, though not the least.
    pub(crate) fn extent(&self) -> Result<[DVec2; 2], Error> {
        let margin = Pen::new(self.stroke.as_ref())?.map_or(0.0, |pen| pen.reach());
        let [min, max] = Figure::new(&self.geometry)?.bounds();
        Ok([min - margin, max + margin])
    }
}

fn text_room(text: &Text) -> Option<[DVec2; 2]> {
    Setting::of(text).ok().map(|it| it.room(text).map(|corner| corner * it.size))
}

fn text_box(text: &Text) -> Option<[DVec2; 2]> {
    let layout = text.layout()?;
    Some(layout.block().map(|corner| corner * layout.size))
}

/// Gives `visit` the shape's outline and then its stroke's, and tells it whether each is filled.
fn outlines(shape: &Shape, mut visit: impl FnMut(&Lines, bool)) -> Result<(), Error> {
    let ([min, max], figure) = (shape.extent()?, Figure::new(&shape.geometry)?);
    let scale = DETAIL / (max - min).max_element().max(1e-30);
    let mut lines = Lines::default();
    figure.flatten(scale, &mut lines)?;
    visit(&lines, shape.fill.is_some() && figure.has_inside());
    if let Some(pen) = Pen::new(shape.stroke.as_ref())? {
        visit(Stroker::default().outline(&lines, &pen, scale)?, true);
    }
    Ok(())
}
