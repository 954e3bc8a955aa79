//! Joining loose sides into the longest lines that they make.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

pub(super) type Point = (i64, i64);

/// Each from its start to its end, which differ.
pub(super) type Sides = BTreeSet<(Point, Point)>;

/// A line whose last point is its first is a loop. None turns straight back.
pub(super) fn join(mut sides: Sides) -> Vec<Vec<Point>> {
    let mut surplus: BTreeMap<Point, i32> = BTreeMap::new();
    for (from, to) in &sides {
        *surplus.entry(*from).or_default() += 1;
        *surplus.entry(*to).or_default() -= 1;
    }
    // Open lines go first, or one would be entered in its middle.
    let mut starts = surplus.into_iter().flat_map(|(point, count)| (0..count).map(move |_| point));
    let mut lines: Vec<Vec<Point>> = Vec::new();
    while let Some(start) = starts.next().or_else(|| Some(sides.first()?.0)) {
        let mut line = vec![start];
        while let Some(next) = next_point(&sides, &line) {
            sides.remove(&(line[line.len() - 1], next));
            line.push(next);
            if next == start {
                break;
            }
        }
        lines.extend((line.len() > 1).then_some(line));
    }
    lines
}

/// The sharpest turn to the left, which keeps apart shapes that touch only at a corner.
fn next_point(sides: &Sides, line: &[Point]) -> Option<Point> {
    let last = *line.last()?;
    let onwards = sides.range((last, (i64::MIN, i64::MIN))..=(last, (i64::MAX, i64::MAX)));
    let mut ends = onwards.map(|(_, end)| *end);
    let &[.., before, _] = line else { return ends.next() };
    let step = |from: Point, to: Point| DVec2::new((to.0 - from.0) as f64, (to.1 - from.1) as f64);
    let turn = |end: Point| {
        let (old, new) = (step(before, last), step(last, end));
        let sharpness = 1.0 - old.normalize().dot(new.normalize());
        (old.perp_dot(new) != 0.0 || old.dot(new) > 0.0)
            .then(|| (sharpness.copysign(old.perp_dot(new)), end))
    };
    ends.filter_map(turn).max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, end)| end)
}
