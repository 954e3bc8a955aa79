//! Paths that tiny-skia can be trusted with, their strokes, and the pixels that they cover.

use glam::{DAffine2, DVec2};
use tiny_skia::{Mask, Path, PathBuilder, PathSegment, Point, Stroke, StrokeDash, Transform};

use super::FillRule;
use crate::Error;
use crate::compositor::Area;
use crate::list::Geometry;
use crate::outline::{Figure, Rounded, bounds};
use crate::path::{Curve, Segment};
use crate::plan::stretches;
use crate::refusal::{length, not_finite, too_many};

/// How far, in pixels, the quadratic pieces of a cubic curve may stray from it.
const TOLERANCE: f64 = 0.02;

/// No coordinate that tiny-skia fills is greater. Near 1e9 it aborts.
const FARTHEST: f64 = 1e5;

/// A curve is halved at most this often, to be near or to be smooth.
const MOST_HALVINGS: u32 = 48;

const MAX_DASHES: usize = 1 << 16;

/// The outline of valid geometry, unless it has none. It may have cubic curves.
pub fn of(geometry: &Geometry) -> Result<Option<Path>, Error> {
    let mut out = PathBuilder::new();
    match Figure::new(geometry)? {
        Figure::Rounded(rounded) => trace_rounded(rounded, &mut out),
        Figure::Points { points, is_closed } => {
            points.first().inspect(|first| out.move_to(first.x, first.y));
            points.iter().skip(1).for_each(|point| out.line_to(point.x, point.y));
            if is_closed {
                out.close();
            }
        }
        Figure::Path(path) => path.curves().for_each(|(segment, _)| match segment {
            Segment::Move(to) => out.move_to(to.x, to.y),
            Segment::Line(to) => out.line_to(to.x, to.y),
            Segment::Quad(a, to) => out.quad_to(a.x, a.y, to.x, to.y),
            Segment::Cubic(a, b, to) => out.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => out.close(),
        }),
    }
    Ok(out.finish())
}

/// It starts on the positive x side and turns towards positive y, as a shape's outline does.
fn trace_rounded(Rounded { half, radii }: Rounded, out: &mut PathBuilder) {
    // The handles with which a cubic curve is closest to a quarter of a circle.
    let (center, handles) = (half - radii, radii * 0.552_284_75);
    let corner =
        [radii.with_y(0.0), radii.with_y(handles.y), radii.with_x(handles.x), radii.with_x(0.0)];
    for (index, signs) in
        [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].into_iter().enumerate()
    {
        let mut points = corner.map(|point| ((center + point) * DVec2::from(signs)).as_vec2());
        if index % 2 == 1 {
            points.reverse();
        }
        let [a, b, c, d] = points;
        if index == 0 {
            out.move_to(a.x, a.y)
        } else {
            out.line_to(a.x, a.y)
        }
        if radii != DVec2::ZERO {
            out.cubic_to(b.x, b.y, c.x, c.y, d.x, d.y);
        }
    }
    out.close();
}

/// The pixels of an area that a path may touch, unless there are none.
pub fn reach(
    path: Option<&Path>,
    transform: DAffine2,
    within: Area,
) -> Result<Option<Area>, Error> {
    if !transform.is_finite() {
        return Err(not_finite("transform"));
    }
    Ok(path.and_then(|path| within.clip_box(extent(path, transform))))
}

/// A box that holds a transformed path.
pub fn extent(path: &Path, transform: DAffine2) -> [DVec2; 2] {
    bounds(path.points().iter().map(|point| transform.transform_point2(wide(*point))))
}

/// How much of each pixel of an area a path covers.
pub struct Coverage {
    pub area: Area,
    pub levels: Vec<u8>,
}

impl Coverage {
    pub fn of(
        path: &Path,
        mut transform: DAffine2,
        area: Area,
        rule: FillRule,
        anti_alias: bool,
    ) -> Self {
        let size = area.at_origin();
        let mut mask =
            Mask::new(size.right as u32, size.bottom as u32).expect("an area is not empty");
        let rule = match rule {
            FillRule::NonZero => tiny_skia::FillRule::Winding,
            FillRule::EvenOdd => tiny_skia::FillRule::EvenOdd,
        };
        transform.translation -= area.corner();
        let window = Some(DVec2::new(size.right.into(), size.bottom.into()));
        if let Some(path) = quadratic(path, transform, TOLERANCE, window) {
            mask.fill_path(&path, rule, anti_alias, Transform::identity());
        }
        Self { area, levels: mask.take() }
    }
}

/// How a stroke is drawn.
#[derive(Clone, Debug, Default)]
pub struct Nib {
    pub style: Stroke,
    pub dashes: Vec<f32>,
    pub offset: f32,
}

impl Nib {
    /// The outline of a stroke in the path's own space, and the opacity to fill it with. A smooth
    /// stroke that is thinner than a pixel is made that wide and fainter, or it would have gaps.
    pub fn outline(
        &self,
        path: &Path,
        transform: DAffine2,
        is_smooth: bool,
    ) -> Result<(Option<Path>, f32), Error> {
        let (width, scale) =
            (length("stroke width", self.style.width)?, stretches(transform.matrix2)[1]);
        let dash = self.dash(path)?;
        let share = if is_smooth { (width * scale).min(1.0) } else { 1.0 };
        if width == 0.0 || !scale.is_normal() {
            return Ok((None, 0.0));
        }
        let style = Stroke { width: (width / share) as f32, ..self.style.clone() };
        // The stroker needs its tolerance to be more than the rounding of an `f32`.
        let [min, max] = extent(path, DAffine2::IDENTITY);
        let detail = scale.min(FARTHEST / (min.abs().max(max.abs()).max_element() + width));
        let outline =
            quadratic(path, DAffine2::IDENTITY, TOLERANCE / detail, None).and_then(|path| {
                let dashed = dash.map(|dash| path.dash(&dash, detail as f32));
                dashed.unwrap_or(Some(path))?.stroke(&style, detail as f32)
            });
        Ok((outline, share as f32))
    }

    fn dash(&self, path: &Path) -> Result<Option<StrokeDash>, Error> {
        // An odd number of lengths is gone through twice, so that each is a dash and then a gap.
        let lengths = self.dashes.repeat(1 + self.dashes.len() % 2);
        let period: f64 =
            lengths.iter().map(|it| length("length of a dash", *it)).sum::<Result<_, _>>()?;
        let steps = path.points().iter().zip(path.points().iter().cycle().skip(1));
        let longest: f64 = steps.map(|(from, to)| wide(*from).distance(wide(*to))).sum();
        if !self.offset.is_finite() {
            Err(not_finite("offset of the dashes"))
        } else if period > 0.0
            && longest / period * (lengths.len() / 2) as f64 > (2 * MAX_DASHES) as f64
        {
            Err(too_many("dashes in the stroke", MAX_DASHES))
        } else {
            Ok(StrokeDash::new(lengths, self.offset))
        }
    }
}

/// A transformed path of lines and quadratic curves only. With a `window` from the origin, what lies
/// far outside that is pulled in, which changes nothing inside.
fn quadratic(
    path: &Path,
    transform: DAffine2,
    tolerance: f64,
    window: Option<DVec2>,
) -> Option<Path> {
    let mut tracer = Tracer { out: PathBuilder::new(), tolerance, window };
    let place = |point| transform.transform_point2(wide(point));
    let (mut start, mut pen) = (DVec2::ZERO, DVec2::ZERO);
    // A fill closes each contour, with a line that may need pulling in too.
    let close = |tracer: &mut Tracer, from, to| {
        if window.is_some() && from != to {
            tracer.add(Curve::line(from, to), 0);
        }
    };
    for segment in path.segments() {
        let curve = match segment {
            PathSegment::MoveTo(to) => {
                close(&mut tracer, pen, start);
                (start, pen) = (place(to), place(to));
                let to = tracer.near(start);
                tracer.out.move_to(to.x, to.y);
                continue;
            }
            PathSegment::Close => {
                close(&mut tracer, pen, start);
                tracer.out.close();
                pen = start;
                continue;
            }
            PathSegment::LineTo(to) => Curve::line(pen, place(to)),
            PathSegment::QuadTo(control, to) => Curve::quad(pen, place(control), place(to)),
            PathSegment::CubicTo(a, b, to) => Curve::cubic([pen, place(a), place(b), place(to)]),
        };
        tracer.add(curve, 0);
        pen = curve.points[3];
    }
    close(&mut tracer, pen, start);
    tracer.out.finish()
}

struct Tracer {
    out: PathBuilder,
    tolerance: f64,
    window: Option<DVec2>,
}

impl Tracer {
    fn add(&mut self, curve: Curve, halvings: u32) {
        let ([a, b, c, d], [min, max]) = (curve.points, bounds(curve.points.into_iter()));
        let is_outside =
            self.window.is_some_and(|size| max.cmplt(DVec2::ZERO).any() || min.cmpgt(size).any());
        let is_far = self.window.is_some() && min.abs().max(max.abs()).max_element() > FARTHEST;
        // The best quadratic curve strays by √3 / 36 of the third difference.
        let is_rough =
            !curve.is_straight && (d - a + (b - c) * 3.0).length() * 0.0482 > self.tolerance;
        let end = self.near(d);
        if is_outside || halvings == MOST_HALVINGS || curve.is_straight && !is_far {
            self.out.line_to(end.x, end.y);
        } else if is_far || is_rough {
            curve.halves().into_iter().for_each(|half| self.add(half, halvings + 1));
        } else {
            let control = self.near(((b + c) * 3.0 - a - d) / 4.0);
            self.out.quad_to(control.x, control.y, end.x, end.y);
        }
    }

    fn near(&self, point: DVec2) -> glam::Vec2 {
        let limit = DVec2::splat(if self.window.is_some() { 2.0 * FARTHEST } else { f64::MAX });
        point.clamp(-limit, limit).as_vec2()
    }
}

fn wide(point: Point) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into())
}
