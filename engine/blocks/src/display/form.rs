//! The part of its cell that a block takes up.

use crate::{Axis, IVec3, Kind, ivec3};

/// The steps into which a cell's side is divided.
pub(super) const STEPS: i32 = 8;
const HALF: i32 = STEPS / 2;

/// A box within a cell, in [`STEPS`], from `min` up to but without `max`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Piece {
    pub min: IVec3,
    pub max: IVec3,
}

impl Piece {
    pub const WHOLE: Self = Self { min: IVec3::ZERO, max: IVec3::splat(STEPS) };

    pub fn volume(self) -> i32 {
        (self.max - self.min).element_product()
    }

    /// What lies within `depth` of the side that a unit vector points to.
    fn toward(self, side: IVec3, depth: i32) -> Self {
        let cut = STEPS - depth;
        Self {
            min: self.min.max(side.max(IVec3::ZERO) * cut),
            max: self.max.min(STEPS + side.min(IVec3::ZERO) * cut),
        }
    }

    /// What lies within a step of the middle along an axis.
    fn thin(self, axis: Axis) -> Self {
        Self { min: axis.set(self.min, HALF - 1), max: axis.set(self.max, HALF + 1) }
    }
}

pub(super) fn of(kind: Kind) -> Vec<Piece> {
    let whole = Piece::WHOLE;
    let post = whole.thin(Axis::X).thin(Axis::Z);
    let facing = direction(kind.state("facing").unwrap_or("north"));
    let is_top = kind.state("half").or(kind.state("type")) == Some("top");
    let base = if is_top { IVec3::Y } else { IVec3::NEG_Y };
    let is_open = kind.state("open") == Some("true");
    match kind.id().rsplit(['_', ':']).next().unwrap_or_default() {
        _ if kind.is_air() => Vec::new(),
        "slab" if kind.state("type") != Some("double") => vec![whole.toward(base, HALF)],
        "stairs" => stairs(kind, facing, base),
        "fence" | "wall" | "pane" | "bars" => {
            let arms =
                [("north", Axis::X), ("south", Axis::X), ("east", Axis::Z), ("west", Axis::Z)];
            let is_joined = |side| !matches!(kind.state(side), None | Some("false" | "none"));
            let arms = arms.into_iter().filter(|&(side, _)| is_joined(side));
            let arms = arms.map(|(side, across)| whole.thin(across).toward(direction(side), HALF));
            arms.chain([post]).collect()
        }
        "trapdoor" if !is_open => vec![whole.toward(base, 1)],
        "door" if is_open => vec![whole.toward(left_of(facing), 1)],
        "door" | "trapdoor" | "ladder" => vec![whole.toward(-facing, 1)],
        "carpet" | "plate" | "rail" | "wire" | "snow" => vec![whole.toward(IVec3::NEG_Y, 1)],
        "water" | "lava" | "wheat" | "vine" => vec![whole],
        _ if !kind.is_solid() => vec![post.toward(IVec3::NEG_Y, 5)],
        _ => vec![whole],
    }
}

fn stairs(kind: Kind, facing: IVec3, base: IVec3) -> Vec<Piece> {
    let (tread, upper) = (Piece::WHOLE.toward(base, HALF), Piece::WHOLE.toward(-base, HALF));
    let back = upper.toward(facing, HALF);
    let (bend, hand) = kind.state("shape").and_then(|it| it.split_once('_')).unwrap_or_default();
    let side = if hand == "left" { left_of(facing) } else { -left_of(facing) };
    match bend {
        "inner" => vec![tread, back, upper.toward(side, HALF)],
        "outer" => vec![tread, back.toward(side, HALF)],
        _ => vec![tread, back],
    }
}

fn direction(name: &str) -> IVec3 {
    match name {
        "east" => IVec3::X,
        "south" => IVec3::Z,
        "west" => IVec3::NEG_X,
        _ => IVec3::NEG_Z,
    }
}

fn left_of(facing: IVec3) -> IVec3 {
    ivec3(facing.z, 0, -facing.x)
}
