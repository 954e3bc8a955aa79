//! What turrets, keeps and walls are all built with. A plan is a level shape at y = 0.

use flipstage_core::Error;
use glam::IVec3;

use super::STOREY;
use crate::{Axis, Blocks, Kind, cuboid};

/// Dressed stone, for edges.
pub(super) const TRIM: &str = "stone_bricks";
/// No size of a part may be more than this, which keeps their sums far from overflow.
const LARGEST: i32 = 2_000;

/// A parapet with merlons on it, along a level outline around the y axis.
pub fn battlements(outline: &Blocks) -> Blocks {
    let merlons = outline.filter(|block| {
        let IVec3 { x, z, .. } = block.position.abs();
        x == z || x.min(z) % 2 == 0
    });
    (outline + merlons.shift(Axis::Y, 1)).kind(TRIM)
}

/// The plan that reaches this far from the origin along x and z.
pub(super) fn rectangle(x_reach: i32, z_reach: i32) -> Blocks {
    cuboid(2 * x_reach + 1, 1, 2 * z_reach + 1).translate(-x_reach, 0, -z_reach)
}

pub(super) fn square(reach: i32) -> Blocks {
    rectangle(reach, reach)
}

/// The outline of a [`square`].
pub(super) fn square_ring(reach: i32) -> Blocks {
    all_round(&rectangle(reach, 0).shift(Axis::Z, reach))
}

/// A plan, stacked from one level up to just below another.
pub(super) fn raise(plan: &Blocks, from: i32, to: i32) -> Blocks {
    plan.shift(Axis::Y, from).replicate(Axis::Y, 1, to - from)
}

/// Something on the south side, and the same on the other three.
pub(super) fn all_round(south: &Blocks) -> Blocks {
    south.repeat(|side| side.turn(1), 4)
}

/// Something at each level that has room to stand below a roof at `height`.
pub(super) fn each_storey(lowest: &Blocks, height: i32) -> Blocks {
    lowest.replicate(Axis::Y, STOREY, (height + STOREY - 3) / STOREY)
}

/// Walls around rooms with wooden floors, under a flat roof that juts out and has battlements.
/// `plan(0)` is the outside of the walls, `plan(-1)` their inside and `plan(1)` the roof.
pub(super) fn building(plan: impl Fn(i32) -> Blocks, height: i32) -> Blocks {
    let (inside, outside, roof) = (plan(-1), plan(0), plan(1));
    let (walls, eaves) = (&outside - &inside, &roof - &outside);
    raise(&outside, -1, height)
        + raise(&walls.kind(TRIM), -1, 1)
        + raise(&inside.kind(Kind::AIR), 0, height - 1)
        + each_storey(&inside.kind(Kind::OAK_PLANKS).shift(Axis::Y, -1), height)
        + raise(&outside.kind(Kind::AIR), height, height + 2)
        + outside.kind("smooth_stone").shift(Axis::Y, height - 1)
        + eaves.kind(TRIM).shift(Axis::Y, height - 1)
        + battlements(&eaves).shift(Axis::Y, height)
}

/// Doorways wherever a way, given as the cells of a walker's feet, meets a part. What is of oak
/// stays, which spares floors and stairs.
pub(super) fn doorways(parts: &Blocks, way: &Blocks) -> Blocks {
    let met = parts.intersect(&way.replicate(Axis::Y, 1, 2));
    met.filter(|block| !block.kind.id().starts_with("oak_")).kind(Kind::AIR)
}

/// What `make` gives, unless one of the sizes, each given with its name and its least value, is wrong.
pub(super) fn sized(
    part: &str,
    sizes: &[(&str, i32, i32)],
    make: impl FnOnce() -> Blocks,
) -> Blocks {
    match sizes.iter().find(|&&(_, size, least)| !(least..=LARGEST).contains(&size)) {
        None => make(),
        Some((name, size, least)) => Blocks(Err(Error::invalid(format!(
            "the {name} of a `{part}` is {size}, but must be from {least} to {LARGEST}"
        )))),
    }
}
