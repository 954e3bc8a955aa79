//! The outline or the picture of one glyph.

use glam::DVec2;

use crate::color::Color;
use crate::image::Image;
use crate::list::Sprite;
use crate::outline::{Tracer, bounds};

pub struct Glyph {
    /// The digest of the face that it is from.
    pub face: u64,
    pub id: u32,
    /// `None` for a blank.
    pub bounds: Option<[DVec2; 2]>,
    /// That of a layer of a colour glyph, in place of the text's.
    pub color: Option<Color>,
    /// What fills its bounds, in a bitmap font or an icon.
    pub picture: Option<Box<Picture>>,
    segments: Vec<Segment>,
}

#[derive(Clone)]
pub struct Picture {
    pub sprite: Sprite,
    /// How many of its pixels make an em.
    pub em: f64,
    /// Whether it is pixel art.
    pub is_hard: bool,
    /// Copies for small sizes, each half as wide as the one before.
    pub halves: Vec<Image>,
}

impl Glyph {
    pub(super) fn new(id: u32, segments: Vec<Segment>) -> Self {
        let points = segments.iter().flat_map(Segment::points).copied();
        let bounds = (!segments.is_empty()).then(|| bounds(points));
        Self { face: 0, id, bounds, color: None, picture: None, segments }
    }

    pub(super) fn of_picture(id: u32, bounds: [DVec2; 2], picture: Picture) -> Self {
        Self { bounds: Some(bounds), picture: Some(Box::new(picture)), ..Self::new(id, Vec::new()) }
    }

    pub(super) fn colored(self, color: Option<Color>) -> Self {
        Self { color, ..self }
    }

    /// Whether a contour encloses anything. Fonts of bitmaps mark a glyph's corners with ones that do not.
    pub(super) fn has_area(&self) -> bool {
        self.segments.chunk_by(|_, next| !matches!(next, Segment::Move(_))).any(|contour| {
            let start: DVec2 = contour[0].points()[0];
            let points = contour.iter().flat_map(Segment::points).map(|point| point - start);
            points.clone().zip(points.skip(1)).any(|(one, next)| one.perp_dot(next) != 0.0)
        })
    }

    /// The sign for a missing character, in a font that has none of its own.
    pub(super) fn empty_box() -> Self {
        let outer = rectangle(DVec2::new(0.05, -0.7), DVec2::new(0.45, 0.0));
        let hole = rectangle(DVec2::new(0.39, -0.64), DVec2::new(0.11, -0.06));
        Self::new(0, outer.chain(hole).collect())
    }

    pub fn trace(&self, tracer: &mut Tracer<'_>) {
        for segment in &self.segments {
            match *segment {
                Segment::Move(to) => tracer.move_to(to),
                Segment::Line(to) => tracer.line_to(to),
                Segment::Quad([control, to]) => tracer.quad_to(control, to),
                Segment::Cubic(points) => tracer.cubic_to(points),
            }
        }
        tracer.close();
    }

    /// Roughly how many bytes it holds. A colour font's picture counts a fifth, since the font keeps
    /// about five times as many bytes of those, and mostly the same.
    pub(super) fn cost(&self) -> usize {
        let picture = self.picture.as_deref().map_or(0, |it| {
            size_of_val(it) + if it.halves.is_empty() { 0 } else { it.sprite.image.area().pixels() }
        });
        size_of::<Self>() + size_of_val(&self.segments[..]) + picture
    }
}

/// The end comes last.
pub(super) enum Segment {
    Move(DVec2),
    Line(DVec2),
    Quad([DVec2; 2]),
    Cubic([DVec2; 3]),
}

impl Segment {
    fn points(&self) -> &[DVec2] {
        match self {
            Self::Move(to) | Self::Line(to) => std::slice::from_ref(to),
            Self::Quad(points) => points,
            Self::Cubic(points) => points,
        }
    }
}

/// The contour between two opposite corners.
pub(super) fn rectangle(from: DVec2, to: DVec2) -> impl Iterator<Item = Segment> {
    let corners = [from.with_x(to.x), to, from.with_y(to.y)];
    [Segment::Move(from)].into_iter().chain(corners.map(Segment::Line))
}
