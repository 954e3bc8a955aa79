//! The colliders of a slice: one for each solid patch, with a loop around it and around each hole.

use std::collections::{BTreeMap, BTreeSet};

use flipstage_core::ecs::Node;
use flipstage_core::math::{IVec2, ivec2};
use flipstage_core::transform::Transform;
use flipstage_physics::Collider;

use super::Slice;
use crate::display::form::STEPS;
use crate::display::look::Look;
use crate::{Block, Kind};

/// A square's corners, counter-clockwise. They are also the quarters of a cell.
const CORNERS: [IVec2; 4] = [ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)];

/// The sides of solid squares that touch no other, each as its start and its direction. The solid is
/// on its left.
type Edges = BTreeSet<([i32; 2], [i32; 2])>;

pub(super) fn colliders(slice: &Slice, looks: &BTreeMap<Kind, Look>) -> Vec<Node> {
    let quarters_of = |(&kind, look): (&Kind, &Look)| {
        let half = STEPS / 2;
        let is_filled = |&quarter: &IVec2| slice.covers(look, quarter * half, (quarter + 1) * half);
        (kind, CORNERS.into_iter().filter(|it| kind.is_solid() && is_filled(it)).collect())
    };
    let quarters: BTreeMap<Kind, Vec<IVec2>> = looks.iter().map(quarters_of).collect();
    let mut edges = Edges::new();
    for Block { position, kind } in slice.layer.iter() {
        for &quarter in &quarters[&kind] {
            add_square(&mut edges, slice.flatten(position) * 2 + quarter);
        }
    }
    let in_pixels = |corner: IVec2| corner.as_vec2() * (slice.block_size / 2.0);
    let part = |corners: Vec<IVec2>| {
        (Transform::IDENTITY, Collider::chain_loop(corners.into_iter().map(in_pixels)))
    };
    let colliders =
        patches(edges).into_iter().map(|it| Collider::compound(it.into_iter().map(part)));
    colliders.map(|collider| Node::new().with(collider.one_sided())).collect()
}

/// The loops of each patch: its own, and then those of its holes.
fn patches(mut edges: Edges) -> Vec<Vec<Vec<IVec2>>> {
    let mut patches: Vec<Vec<Vec<IVec2>>> = Vec::new();
    // The patch of each edge that has the solid to its east, by the edge's row and column.
    let mut western: BTreeMap<(i32, i32), usize> = BTreeMap::new();
    while let Some(corners) = take_loop(&mut edges) {
        // Loops come from west to east, and a hole's starts upwards with its patch to the west.
        let (start, is_hole) = (corners[0], corners[0].x == corners[1].x);
        let around = western.range(..(start.y, start.x)).next_back().filter(|_| is_hole);
        let patch = around.map_or(patches.len(), |(_, patch)| *patch);
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            western.extend((to.y..from.y).map(|row| ((row, from.x), patch)));
        }
        patches.resize(patches.len().max(patch + 1), Vec::new());
        patches[patch].push(corners);
    }
    patches
}

fn add_square(edges: &mut Edges, square: IVec2) {
    for side in 0..4 {
        let (start, end) = (square + CORNERS[side], square + CORNERS[(side + 1) % 4]);
        if !edges.remove(&(end.into(), (start - end).into())) {
            edges.insert((start.into(), (end - start).into()));
        }
    }
}

/// Takes out one loop, and gives the points at which it turns.
fn take_loop(edges: &mut Edges) -> Option<Vec<IVec2>> {
    // The least point of all is a corner of whatever loop it is in.
    let (start, heading) = edges.pop_first()?;
    let (start, mut heading) = (IVec2::from(start), IVec2::from(heading));
    let (mut corners, mut point) = (vec![start], start + heading);
    while point != start {
        // Left first, which keeps apart two patches that touch only at a corner.
        let ways = [heading.perp(), heading, -heading.perp()];
        let way = ways.into_iter().find(|&way| edges.remove(&(point.into(), way.into())));
        let way = way.expect("as many edges leave a point as reach it");
        if way != heading {
            corners.push(point);
        }
        (point, heading) = (point + way, way);
    }
    Some(corners)
}
