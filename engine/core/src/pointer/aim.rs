//! Which pointable nodes are at a point. No other part of the world is looked at.

use std::iter::successors;

use super::Pointable;
use crate::draw::{Place, some_nodes_on_screen};
use crate::ecs::{Entity, With, World};
use crate::input::Input;
use crate::math::Vec2;

pub(super) struct Aim<'a> {
    world: &'a World,
    /// The pointable nodes with their ancestors and descendants, in ascending order, once needed.
    nodes: Option<Vec<Entity>>,
    /// The last answer, since most events of a tick are at one point.
    last: Option<(Vec2, Vec<Entity>)>,
}

impl<'a> Aim<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, nodes: None, last: None }
    }

    /// The pointable nodes at a point of the screen, from front to back. One may come twice.
    pub fn at(&mut self, point: Vec2) -> &[Entity] {
        let Self { world, nodes, last } = self;
        last.take_if(|(known, _)| *known != point);
        let (_, found) = last.get_or_insert_with(|| {
            let only = nodes.get_or_insert_with(|| involved(world));
            let hits = some_nodes_on_screen(world, point, Some(only)).into_iter();
            let is_modal = world.res::<Input>().is_modal();
            let hits = hits.filter(|hit| !is_modal || Place::of(world, *hit).is_hud);
            (
                point,
                hits.filter_map(|hit| line(world, hit).find(|it| world.has::<Pointable>(*it)))
                    .collect(),
            )
        });
        found
    }
}

fn involved(world: &World) -> Vec<Entity> {
    let mut nodes = Vec::new();
    for node in world.query_filtered::<Entity, With<Pointable>>() {
        if line(world, node).skip(1).any(|it| world.has::<Pointable>(it)) {
            continue;
        }
        nodes.extend(line(world, node).skip(1));
        let mut next = nodes.len();
        nodes.push(node);
        while let Some(&parent) = nodes.get(next) {
            nodes.extend(world.children(parent));
            next += 1;
        }
    }
    nodes.sort_unstable();
    nodes.dedup();
    nodes
}

/// The node and its ancestors.
pub(super) fn line(world: &World, node: Entity) -> impl Iterator<Item = Entity> {
    successors(Some(node), |node| world.parent(*node))
}
