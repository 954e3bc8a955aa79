//! Cutting up a polygon that touches itself, which rapier cannot triangulate.

use flipstage_core::math::{Vec2, vec2};

/// Convex pieces, counter-clockwise, that cover what lies within the sides an odd number of times.
/// The sides must not cross.
pub(super) fn trapezoids(sides: &[(Vec2, Vec2)]) -> Vec<Vec<Vec2>> {
    let mut levels: Vec<f32> = sides.iter().map(|(from, _)| from.y).collect();
    levels.sort_by(f32::total_cmp);
    levels.dedup();
    let at = |side: usize, y: f32| match sides[side] {
        (_, to) if to.y == y => to,
        (from, to) => vec2(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y), y),
    };
    let mut pieces = Vec::new();
    // The left and right sides of the pieces that have begun, and at which level.
    let mut open: Vec<([usize; 2], f32)> = Vec::new();
    for (index, &level) in levels.iter().enumerate() {
        let middle = levels.get(index + 1).map_or(f32::INFINITY, |next| level.midpoint(*next));
        let spans = |side: &usize| (sides[*side].0.y <= level) != (sides[*side].1.y <= level);
        let mut spanning: Vec<usize> = (0..sides.len()).filter(spans).collect();
        spanning.sort_by(|a, b| at(*a, middle).x.total_cmp(&at(*b, middle).x));
        let mut begun: Vec<[usize; 2]> =
            spanning.chunks_exact(2).map(|it| [it[0], it[1]]).collect();
        begun.sort_unstable();
        open.retain(|&([left, right], bottom)| {
            let goes_on = begun.binary_search(&[left, right]).map(|at| begun.remove(at)).is_ok();
            if !goes_on {
                let mut corners =
                    vec![at(left, bottom), at(right, bottom), at(right, level), at(left, level)];
                corners.dedup_by(|one, other| one.y == other.y && (one.x - other.x).abs() < 1e-4);
                pieces.extend((corners.len() > 2).then_some(corners));
            }
            goes_on
        });
        open.extend(begun.into_iter().map(|pair| (pair, level)));
    }
    pieces
}
