//! Smooth value noise over the plane and time.

use crate::math::{Vec2, vec2};
use crate::noise::scramble;

/// Each part is from -1 to 1. Values a whole unit apart, in place or in time, are unrelated.
pub(super) fn noise(place: Vec2, time: f32) -> Vec2 {
    let [(x, across), (y, up), (t, on)] = [place.x, place.y, time].map(cell);
    let row = |y, t| corner(x, y, t).lerp(corner(x.wrapping_add(1), y, t), across);
    let plane = |t| row(y, t).lerp(row(y.wrapping_add(1), t), up);
    plane(t).lerp(plane(t.wrapping_add(1)), on)
}

/// The lattice point below, and the eased share of the way to the next.
fn cell(coordinate: f32) -> (u64, f32) {
    let below = coordinate.floor();
    let share = coordinate - below;
    (below as i64 as u64, share * share * (3.0 - 2.0 * share))
}

fn corner(x: u64, y: u64, t: u64) -> Vec2 {
    let bits = scramble(&[x, y, t, 0]);
    vec2(f32::from((bits >> 48) as i16), f32::from((bits >> 32) as i16)) / 32_768.0
}
