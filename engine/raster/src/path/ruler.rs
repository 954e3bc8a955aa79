//! Distances along a path.

use glam::DVec2;

use super::curve::Curve;

/// A curve is measured in this many equal pieces of its parameter.
const PIECES: u32 = 32;

/// The distance at the end of each piece of each curve that has any length.
#[derive(Clone)]
pub struct Ruler {
    start: DVec2,
    curves: Vec<Curve>,
    pieces: Vec<Piece>,
}

/// A part of one curve, short enough to be measured at once.
#[derive(Clone, Copy)]
struct Piece {
    curve: usize,
    parameters: [f64; 2],
    distances: [f64; 2],
}

impl Ruler {
    pub fn new(curves: impl Iterator<Item = Curve>) -> Self {
        let curves: Vec<_> = curves.collect();
        let (mut pieces, mut reached) = (Vec::new(), 0.0);
        for (index, curve) in curves.iter().enumerate() {
            let count = if curve.is_straight { 1 } else { PIECES };
            for piece in 0..count {
                let parameters = [piece, piece + 1].map(|end| f64::from(end) / f64::from(count));
                let distances = [reached, reached + length(curve, parameters)];
                if distances[1] != reached {
                    pieces.push(Piece { curve: index, parameters, distances });
                }
                reached = distances[1];
            }
        }
        Self { start: curves[0].points[0], curves, pieces }
    }

    pub fn length(&self) -> f64 {
        self.pieces.last().map_or(0.0, |piece| piece.distances[1])
    }

    pub fn at(&self, distance: f64) -> (DVec2, DVec2) {
        let index = self.pieces.partition_point(|piece| piece.distances[1] <= distance);
        let Some(piece) = self.pieces.get(index).or(self.pieces.last()) else {
            return (self.start, DVec2::X);
        };
        let curve = &self.curves[piece.curve];
        let t = piece.parameter(curve, distance);
        (curve.at(t), curve.heading(t).unwrap_or(DVec2::X))
    }
}

impl Piece {
    fn parameter(&self, curve: &Curve, distance: f64) -> f64 {
        let ([first, last], [near, far]) = (self.parameters, self.distances);
        if distance <= near || distance >= far {
            return if distance <= near { first } else { last };
        }
        if curve.is_straight {
            return (distance - near) / (far - near);
        }
        // Bisection is sure even at a cusp, and 24 rounds are finer than an `f32`.
        let [low, high] = (0..24).fold([first, last], |[low, high], _| {
            let middle = (low + high) * 0.5;
            let is_short = near + length(curve, [first, middle]) < distance;
            if is_short { [middle, high] } else { [low, middle] }
        });
        (low + high) * 0.5
    }
}

/// The length between two parameters, by three-point Gauss-Legendre quadrature.
fn length(curve: &Curve, [from, to]: [f64; 2]) -> f64 {
    if curve.is_straight {
        return curve.points[0].distance(curve.points[3]);
    }
    let (middle, half) = ((from + to) * 0.5, (to - from) * 0.5);
    let speed = |offset: f64| curve.velocity(middle + offset * half).length();
    let node = 0.6_f64.sqrt();
    (8.0 * speed(0.0) + 5.0 * (speed(-node) + speed(node))) * half / 9.0
}
