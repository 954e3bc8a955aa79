//! From geometry to polygons: curves are cut into straight pieces, then dashed, then stroked.
//!
//! All of it happens in the shape's own space, in `f64`, finely enough for a given enlargement.

mod dash;
mod figure;
mod lines;
mod stroke;
mod tracer;

use glam::DVec2;

pub use figure::{Figure, Rounded};
pub use lines::Lines;
pub use stroke::{Pen, Stroker};
pub use tracer::{Tracer, fill};

use crate::Error;
use crate::refusal::too_large;

/// How far, in pixels, the straight pieces of a curve may stray from it.
const TOLERANCE: f64 = 1.0 / 64.0;

/// The largest radius, bend or font size on screen, which bounds the pieces of a curve.
const MAX_CURVE: f64 = 1e7;

/// Checks the size on screen of something curved.
pub fn check_curve(what: &'static str, pixels: f64) -> Result<(), Error> {
    if pixels > MAX_CURVE { Err(too_large(what, MAX_CURVE)) } else { Ok(()) }
}

/// The corners of the box around `points`, which is inside out if there are none.
pub fn bounds(points: impl Iterator<Item = DVec2>) -> [DVec2; 2] {
    points.fold([DVec2::MAX, DVec2::MIN], |[min, max], point| [min.min(point), max.max(point)])
}

/// The four corners of a box.
pub fn corners([min, max]: [DVec2; 2]) -> [DVec2; 4] {
    [min, min.with_x(max.x), max, min.with_y(max.y)]
}

/// How many pieces an arc needs. A chord over the angle a strays by radius * a² / 8.
fn arc_pieces(angle: f64, radius_in_pixels: f64) -> i64 {
    crate::compositor::ceil(angle * (radius_in_pixels / (8.0 * TOLERANCE)).sqrt())
}

/// How many pieces a cubic curve needs. Each of n strays by at most 3 * bend / (4 n²).
fn cubic_pieces(bend_in_pixels: f64) -> u32 {
    (bend_in_pixels * (0.75 / TOLERANCE)).sqrt() as u32 + 1
}
