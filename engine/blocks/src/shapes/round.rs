//! Shapes with a radius. Those with `steps` are made of that many samples of a curve, rounded half
//! to even, and have gaps if the samples are few. The others are solid.

use std::f64::consts::TAU;

use glam::{IVec3, ivec3};

use super::cobblestone;
use crate::blocks::product;
use crate::{Axis, Blocks};

/// A ring around the origin, of `steps` samples. The sine lies along the first axis and the cosine
/// along the second.
///
/// ```
/// use flipstage::blocks::*;
///
/// assert_eq!(circle(Axis::X, Axis::Z, 10, 500).len(), 80);
/// ```
pub fn circle(sine: Axis, cosine: Axis, radius: i32, steps: i32) -> Blocks {
    cobblestone("circle", product(&[steps]), ring(sine, cosine, radius, steps))
}

/// A hollow tube: `length` [`circle`]s in a row along the third axis.
pub fn cylinder(
    sine: Axis,
    cosine: Axis,
    along: Axis,
    radius: i32,
    length: i32,
    steps: i32,
) -> Blocks {
    let circle = cobblestone("cylinder", product(&[steps]), ring(sine, cosine, radius, steps));
    circle.copies("cylinder", along, 1, length)
}

/// A hollow, upright cone: `height + 1` level circles that shrink to a point. With a height of zero
/// it is the lowest circle alone.
pub fn cone(radius: i32, height: i32, steps: i32) -> Blocks {
    let positions = (0..=height).flat_map(|y| {
        let scaled = f64::from(radius) * f64::from(height - y);
        let radius = if height == 0 { radius } else { round(scaled / f64::from(height)) };
        ring(Axis::X, Axis::Z, radius, steps).map(move |position| position.with_y(y))
    });
    cobblestone("cone", product(&[height.saturating_add(1), steps]), positions)
}

/// A line that winds about the y axis, from the south by way of the east, as it rises to `height`.
/// With a negative height it sinks, and with negative revolutions it winds the other way.
pub fn spiral(radius: i32, height: i32, revolutions: i32, steps: i32) -> Blocks {
    cobblestone("spiral", product(&[steps]), helix(radius, height, revolutions, steps))
}

/// `thickness` [`spiral`]s, each with a radius of one less than the one before. Those with a
/// negative radius lie across the axis.
pub fn spiral_stairs(
    radius: i32,
    thickness: i32,
    height: i32,
    revolutions: i32,
    steps: i32,
) -> Blocks {
    let positions = (0..thickness)
        .flat_map(|inset| helix(radius.saturating_sub(inset), height, revolutions, steps));
    cobblestone("spiral_stairs", product(&[thickness, steps]), positions)
}

/// The cells in the plane of two axes that are less than `radius` and a half from the origin.
///
/// ```
/// use flipstage::blocks::*;
///
/// assert_eq!([-1, 0, 1, 2].map(|radius| disc(Axis::X, Axis::Z, radius).len()), [0, 1, 9, 21]);
/// ```
pub fn disc(first: Axis, second: Axis, radius: i32) -> Blocks {
    let rows = span(radius).map(|along| (first.at(along), reach(radius, along, 0)));
    from_rows("disc", second, rows)
}

/// The cells that are less than `radius` and a half from the origin.
pub fn sphere(radius: i32) -> Blocks {
    let rows = span(radius).flat_map(|x| {
        span(reach(radius, x, 0)).map(move |y| (ivec3(x, y, 0), reach(radius, x, y)))
    });
    from_rows("sphere", Axis::Z, rows)
}

/// A [`wall`](crate::wall) whose top is half a circle. As air, it is a doorway.
pub fn arch(axis: Axis, width: i32, height: i32) -> Blocks {
    let positions = (0..width).flat_map(|along| {
        // In half blocks, so that the middle of an even width is a whole number.
        let (radius, offset) = (i64::from(width), i64::from(2 * along + 1 - width));
        let drop = (radius - (radius * radius - offset * offset).isqrt()) / 2;
        (0..height - drop as i32).map(move |y| axis.at(along) + IVec3::Y * y)
    });
    cobblestone("arch", product(&[width, height]), positions)
}

fn ring(sine: Axis, cosine: Axis, radius: i32, steps: i32) -> impl Iterator<Item = IVec3> {
    (1..=steps).map(move |step| {
        let (across, along) = polar(radius, TAU * f64::from(step) / f64::from(steps));
        sine.set(cosine.at(along), across)
    })
}

fn helix(radius: i32, height: i32, revolutions: i32, steps: i32) -> impl Iterator<Item = IVec3> {
    let steps_in_all = f64::from(steps);
    (1..=steps).map(f64::from).map(move |step| {
        let (x, z) = polar(radius, TAU * (f64::from(revolutions) * step) / steps_in_all);
        ivec3(x, round(f64::from(height) * step / steps_in_all), z)
    })
}

fn polar(radius: i32, angle: f64) -> (i32, i32) {
    let radius = f64::from(radius);
    (round(radius * libm::sin(angle)), round(radius * libm::cos(angle)))
}

fn round(value: f64) -> i32 {
    value.round_ties_even() as i32
}

/// From `-radius` to `radius`, and nothing if that is negative.
fn span(radius: i32) -> impl Iterator<Item = i32> + Clone {
    radius.saturating_neg()..=radius
}

/// How far a ball reaches along one axis, from a cell inside it on the other two.
fn reach(radius: i32, first: i32, second: i32) -> i32 {
    let [radius, first, second] = [radius, first, second].map(i64::from);
    (radius * radius + radius - first * first - second * second).isqrt() as i32
}

/// Rows along an axis, each given by its middle and how far it reaches either way.
fn from_rows(maker: &str, axis: Axis, rows: impl Iterator<Item = (IVec3, i32)> + Clone) -> Blocks {
    let mut count = 0;
    for (_, reach) in rows.clone() {
        count += 2 * reach as u64 + 1;
        if count > Blocks::MAX_BLOCKS as u64 {
            break;
        }
    }
    let row = |(middle, reach)| span(reach).map(move |along| axis.set(middle, along));
    cobblestone(maker, count, rows.flat_map(row))
}
