//! One line or Bézier curve.

use glam::{DVec2, Vec2};

use super::Segment;

/// A curve as a cubic, whatever its degree, traced as its parameter goes from 0 to 1.
#[derive(Clone, Copy)]
pub struct Curve {
    pub points: [DVec2; 4],
    pub is_straight: bool,
}

impl Curve {
    pub fn line(start: DVec2, end: DVec2) -> Self {
        let third = (end - start) / 3.0;
        Self { points: [start, start + third, end - third, end], is_straight: true }
    }

    pub fn quad(start: DVec2, control: DVec2, end: DVec2) -> Self {
        let towards = |from: DVec2| from + (control - from) * (2.0 / 3.0);
        Self::cubic([start, towards(start), towards(end), end])
    }

    pub fn cubic(points: [DVec2; 4]) -> Self {
        Self { points, is_straight: false }
    }

    pub fn at(&self, t: f64) -> DVec2 {
        let ([a, b, c, d], s) = (self.points, 1.0 - t);
        if self.is_straight {
            return a * s + d * t;
        }
        (a * s + b * (3.0 * t)) * (s * s) + (c * (3.0 * s) + d * t) * (t * t)
    }

    /// The parts before and after its middle.
    pub fn halves(&self) -> [Self; 2] {
        let [a, b, c, d] = self.points;
        let (near, between, far) = (a.midpoint(b), b.midpoint(c), c.midpoint(d));
        let (before, after) = (near.midpoint(between), between.midpoint(far));
        let middle = before.midpoint(after);
        [[a, near, before, middle], [middle, after, far, d]].map(|points| Self { points, ..*self })
    }

    /// A sixth of the greatest acceleration, which bounds how far a chord strays.
    pub fn bend(&self) -> f64 {
        let [a, b, c, d] = self.points;
        (a - b * 2.0 + c).length().max((b - c * 2.0 + d).length())
    }

    pub fn velocity(&self, t: f64) -> DVec2 {
        let ([a, b, c, d], s) = (self.points, 1.0 - t);
        ((b - a) * (s * s) + (c - b) * (2.0 * s * t) + (d - c) * (t * t)) * 3.0
    }

    /// The direction of travel. Where the curve stands still, it is that of a moment nearby.
    pub fn heading(&self, t: f64) -> Option<DVec2> {
        let nearby = if t < 1.0 { t + 1e-9 } else { t - 1e-9 };
        self.velocity(t).try_normalize().or_else(|| self.velocity(nearby).try_normalize())
    }
}

/// The curve that each segment draws. A move gives a line of no length.
pub fn curves(segments: &[Segment]) -> impl Iterator<Item = Curve> {
    let (mut start, mut pen) = (DVec2::ZERO, DVec2::ZERO);
    segments.iter().map(move |segment| {
        let wide = |point: Vec2| point.as_dvec2();
        let curve = match *segment {
            Segment::Move(to) => {
                start = wide(to);
                Curve::line(start, start)
            }
            Segment::Line(to) => Curve::line(pen, wide(to)),
            Segment::Quad(control, to) => Curve::quad(pen, wide(control), wide(to)),
            Segment::Cubic(first, second, to) => {
                Curve::cubic([pen, wide(first), wide(second), wide(to)])
            }
            Segment::Close => Curve::line(pen, start),
        };
        pen = curve.points[3];
        curve
    })
}
