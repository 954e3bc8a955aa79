//! Structures in rows and columns.

use glam::IVec3;

use crate::Blocks;

/// Rows of structures, with row j, column i at (i × spacing, 0, j × spacing). Later ones win.
///
/// ```
/// use flipstage::blocks::*;
///
/// let (stone, gold) = (block("stone"), block("gold_block"));
/// let board = grid(10, [[&stone, &stone], [&gold, &stone]]);
/// assert_eq!(board.get([0, 0, 10]).unwrap().id(), "gold_block");
/// ```
pub fn grid(
    spacing: i32,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Blocks>>>,
) -> Blocks {
    lay_out(spacing, rows).0
}

/// A [`grid`] whose middle lies on the origin. The places count, not what stands on them, and the
/// longest row gives the width.
#[doc(alias = "centred_grid")]
pub fn centered_grid(
    spacing: i32,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Blocks>>>,
) -> Blocks {
    let (whole, last) = lay_out(spacing, rows);
    let half = last.saturating_mul(IVec3::splat(spacing)) / 2;
    whole.translate(-half.x, 0, -half.z)
}

/// The grid, and the numbers of its last column and row.
fn lay_out(
    spacing: i32,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Blocks>>>,
) -> (Blocks, IVec3) {
    let places = rows.into_iter().zip(0..).flat_map(|(row, z)| {
        row.into_iter().zip(0..).map(move |(part, x)| (part.into(), IVec3::new(x, 0, z)))
    });
    let mut last = IVec3::ZERO;
    let parts = places.map(|(part, place): (Blocks, IVec3)| {
        last = last.max(place);
        let offset = place.saturating_mul(IVec3::splat(spacing));
        part.translate(offset.x, 0, offset.z)
    });
    (parts.sum(), last)
}
