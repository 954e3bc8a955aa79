//! Paths of lines and curves: to draw, and to travel along.

mod curve;
mod ruler;

use std::fmt;
use std::sync::{Arc, OnceLock};

use flipstage_state::{State, Visitor};
use glam::{DVec2, Vec2};

pub(crate) use curve::Curve;
use ruler::Ruler;

/// Lines and Bézier curves, in one or more contours. It is cheap to clone.
///
/// ```
/// # mod flipstage { pub use flipstage_raster as draw; pub use glam as math; }
/// use flipstage::draw::Path;
/// use flipstage::math::vec2;
///
/// let hook = Path::new((0.0, 0.0)).line_to((30.0, 0.0)).quad_to((50.0, 0.0), (50.0, 20.0));
/// assert_eq!(hook.at(10.0), (vec2(10.0, 0.0), vec2(1.0, 0.0)));
/// assert_eq!(hook.at(hook.length()), (vec2(50.0, 20.0), vec2(0.0, 1.0)));
/// ```
#[derive(Clone)]
pub struct Path(Arc<Contents>);

#[derive(Clone)]
struct Contents {
    /// The first is always a move.
    segments: Vec<Segment>,
    ruler: OnceLock<Ruler>,
}

impl Path {
    /// A path that starts here.
    pub fn new(start: impl Into<Vec2>) -> Self {
        let segments = vec![Segment::Move(start.into())];
        Self(Arc::new(Contents { segments, ruler: OnceLock::new() }))
    }

    /// Starts another contour. The jump to it has no length.
    #[must_use]
    pub fn move_to(self, start: impl Into<Vec2>) -> Self {
        self.then(Segment::Move(start.into()))
    }

    /// Adds a straight line.
    #[must_use]
    pub fn line_to(self, end: impl Into<Vec2>) -> Self {
        self.then(Segment::Line(end.into()))
    }

    /// Adds a quadratic curve, which bends towards `control`.
    #[must_use]
    pub fn quad_to(self, control: impl Into<Vec2>, end: impl Into<Vec2>) -> Self {
        self.then(Segment::Quad(control.into(), end.into()))
    }

    /// Adds a cubic curve, which leaves towards `first` and arrives from `second`.
    #[must_use]
    pub fn cubic_to(
        self,
        first: impl Into<Vec2>,
        second: impl Into<Vec2>,
        end: impl Into<Vec2>,
    ) -> Self {
        self.then(Segment::Cubic(first.into(), second.into(), end.into()))
    }

    /// Adds a line back to where the contour started, and joins the two ends.
    #[must_use]
    pub fn close(self) -> Self {
        self.then(Segment::Close)
    }

    /// The distance along all the contours. It is not finite if one of the points is not.
    pub fn length(&self) -> f32 {
        self.ruler().length() as f32
    }

    /// The point at this distance from the start, and the direction of travel there, of length 1.
    ///
    /// A distance beyond either end gives that end. A path without length heads along x.
    pub fn at(&self, distance: f32) -> (Vec2, Vec2) {
        // `length` was rounded, perhaps down, and must still give the very end.
        let distance = if distance >= self.length() { f64::INFINITY } else { distance.into() };
        let (point, heading) = self.ruler().at(distance);
        (point.as_vec2(), heading.as_vec2())
    }

    /// The same lines and curves, travelled from the end to the start.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let mut segments = Vec::with_capacity(self.0.segments.len());
        let steps: Vec<_> = self.curves().collect();
        // A contour begins with a move, or where the one before it was closed.
        let contours = steps.chunk_by(|(before, _), (after, _)| {
            *before != Segment::Close && !matches!(after, Segment::Move(_))
        });
        for contour in contours.rev() {
            let (last, last_curve) = contour[contour.len() - 1];
            segments.push(Segment::Move(last_curve.points[3].as_vec2()));
            for (segment, curve) in contour.iter().rev() {
                let start = curve.points[0].as_vec2();
                segments.extend(match *segment {
                    Segment::Move(_) => None,
                    Segment::Line(_) | Segment::Close => Some(Segment::Line(start)),
                    Segment::Quad(control, _) => Some(Segment::Quad(control, start)),
                    Segment::Cubic(first, second, _) => Some(Segment::Cubic(second, first, start)),
                });
            }
            if last == Segment::Close {
                segments.pop_if(|segment| matches!(segment, Segment::Line(_)));
                segments.push(Segment::Close);
            }
        }
        Self(Arc::new(Contents { segments, ruler: OnceLock::new() }))
    }

    /// Whether its last contour was closed.
    pub fn is_closed(&self) -> bool {
        self.0.segments.last() == Some(&Segment::Close)
    }

    pub(crate) fn curves(&self) -> impl Iterator<Item = (Segment, Curve)> {
        self.0.segments.iter().copied().zip(curve::curves(&self.0.segments))
    }

    /// Points whose hull holds the path.
    pub(crate) fn control_points(&self) -> impl Iterator<Item = DVec2> {
        self.curves().flat_map(|(_, curve)| curve.points)
    }

    fn then(mut self, segment: Segment) -> Self {
        let contents = Arc::make_mut(&mut self.0);
        contents.segments.push(segment);
        contents.ruler.take();
        self
    }

    fn ruler(&self) -> &Ruler {
        self.0.ruler.get_or_init(|| Ruler::new(curve::curves(&self.0.segments)))
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.0.segments == other.0.segments
    }
}

impl State for Path {
    fn visit(&self, visitor: &mut Visitor) {
        match visitor.is_weighing() {
            true => visitor.weigh_shared(&self.0, |inside| self.0.segments.visit(inside)),
            false => self.0.segments.visit(visitor),
        }
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Path").field(&self.0.segments).finish()
    }
}

/// One call of a path's builder. The end comes last.
#[derive(Clone, Copy, Debug, PartialEq, State)]
pub(crate) enum Segment {
    Move(Vec2),
    Line(Vec2),
    Quad(Vec2, Vec2),
    Cubic(Vec2, Vec2, Vec2),
    Close,
}
