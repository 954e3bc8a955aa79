//! What each pixel of a cell shows of a block's form. It is the same for every block of a kind.

use flipstage_core::math::{IVec2, Vec2, ivec2, vec2};
use glam::{Vec3, vec3};

use super::light;
use crate::display::form::{Piece, STEPS};
use crate::{Axis, IVec3};

/// A face has this many spots of grain along each side.
pub(super) const GRAIN: i32 = 4;

/// One pixel of a block.
pub(super) struct Dot {
    /// From the middle of the cell, with y down.
    pub offset: IVec2,
    /// The face, by the axis that it looks along.
    pub face: Axis,
    /// Whether the face lies on the side of the cell, where a neighbour can hide it.
    pub is_flush: bool,
    /// Where it lies on the face, from 0 to 1 along the face's two [`sides`].
    pub across: Vec2,
    /// Its spot of grain within the cell.
    pub spot: IVec3,
    /// The [`light::beam`] that reaches it.
    pub beam: usize,
}

/// The two axes that lie in a face.
pub(super) fn sides(face: Axis) -> [Axis; 2] {
    match face {
        Axis::X => [Axis::Z, Axis::Y],
        Axis::Y => [Axis::X, Axis::Z],
        Axis::Z => [Axis::X, Axis::Y],
    }
}

pub(super) fn stamp(pieces: &[Piece], zoom: i32) -> Vec<Dot> {
    let span = || -2 * zoom..2 * zoom;
    let offsets = span().flat_map(|y| span().map(move |x| ivec2(x, y)));
    offsets.filter_map(|offset| dot(pieces, offset, zoom)).collect()
}

/// Follows the line of sight through a pixel, which runs along (1, 1, 1), to the nearest piece.
fn dot(pieces: &[Piece], offset: IVec2, zoom: i32) -> Option<Dot> {
    let Vec2 { x: right, y: down } = (offset.as_vec2() + 0.5) / (vec2(4.0, 2.0) * zoom as f32);
    let on_floor = vec3(down + right, 0.0, down - right);
    let hits = pieces.iter().filter_map(|piece| {
        let [near, far] = [piece.max, piece.min].map(|end| end.as_vec3() / STEPS as f32 - on_floor);
        let face = Axis::ALL[near.min_position()];
        let is_flush = face.get(piece.max) == STEPS;
        (far.max_element() <= near.min_element()).then_some((near.min_element(), face, is_flush))
    });
    let (distance, face, is_flush) = hits.max_by(|one, other| one.0.total_cmp(&other.0))?;
    let point = (on_floor + distance).clamp(Vec3::splat(0.001), Vec3::splat(0.999));
    Some(Dot {
        offset,
        face,
        is_flush,
        across: Vec2::from_array(sides(face).map(|axis| point[axis as usize])),
        spot: (point * GRAIN as f32).as_ivec3(),
        beam: light::beam(point),
    })
}
