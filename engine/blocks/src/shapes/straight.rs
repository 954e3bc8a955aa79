//! Points, lines and boxes.

use glam::{IVec3, ivec3};

use super::cobblestone;
use crate::blocks::product;
use crate::{Axis, Blocks, Kind};

/// One block of air at the origin.
pub fn zero() -> Blocks {
    block(Kind::AIR)
}

/// One block of this kind at the origin.
pub fn block(kind: impl AsRef<str>) -> Blocks {
    cuboid(1, 1, 1).kind(kind)
}

/// A line from the origin along an axis.
pub fn line(axis: Axis, length: i32) -> Blocks {
    filled("line", axis.set(IVec3::ONE, length))
}

/// A line from the origin along an axis, stacked `height` high.
///
/// ```
/// use flipstage::blocks::*;
///
/// assert_eq!(wall(Axis::X, 9, 4), line(Axis::X, 9).replicate(Axis::Y, 1, 4));
/// ```
pub fn wall(axis: Axis, width: i32, height: i32) -> Blocks {
    if height <= 0 {
        return Blocks::new();
    }
    filled("wall", axis.set(IVec3::ONE, width)).copies("wall", Axis::Y, 1, height)
}

/// A level rectangle of oak planks, with its lowest corner at the origin.
pub fn floor(x_length: i32, z_length: i32) -> Blocks {
    filled("floor", ivec3(x_length, 1, z_length)).kind(Kind::OAK_PLANKS)
}

/// A solid box, with its lowest corner at the origin.
#[doc(alias = "box")]
pub fn cuboid(x_length: i32, height: i32, z_length: i32) -> Blocks {
    filled("cuboid", ivec3(x_length, height, z_length))
}

/// The straightest line between two cells, with both in it. It is the same from either end.
///
/// ```
/// use flipstage::blocks::*;
///
/// assert_eq!(line_between([0, 0, 0], [4, 0, 0]), line(Axis::X, 5));
/// assert_eq!(line_between([0, 0, 0], [3, 8, -2]).len(), 9);
/// ```
pub fn line_between(start: impl Into<IVec3>, end: impl Into<IVec3>) -> Blocks {
    let (start, end) = (start.into(), end.into());
    let steps = Axis::ALL.map(|axis| axis.get(start).abs_diff(axis.get(end)));
    let steps = i64::from(steps.into_iter().fold(1, u32::max));
    let positions = (0..=steps).map(|step| {
        IVec3::from_array(Axis::ALL.map(|axis| {
            let sum = i64::from(axis.get(start)) * (steps - step) + i64::from(axis.get(end)) * step;
            (2 * sum + steps).div_euclid(2 * steps) as i32
        }))
    });
    cobblestone("line_between", steps as u64 + 1, positions)
}

fn filled(maker: &str, size: IVec3) -> Blocks {
    let positions = (0..size.x)
        .flat_map(|x| (0..size.y).flat_map(move |y| (0..size.z).map(move |z| ivec3(x, y, z))));
    cobblestone(maker, product(&size.to_array()), positions)
}
