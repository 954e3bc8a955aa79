//! What a slot calls each entity. `docs/worlds.md` defines it.

use std::collections::HashMap;

use super::Persistent;
use crate::ecs::{Addresses, Entity, Name, Parent, With, Without, World};

pub(super) fn persistent(world: &World) -> Vec<Entity> {
    in_spawn_order(world, world.query_filtered::<Entity, With<Persistent>>().into_iter().collect())
}

pub(super) fn in_spawn_order(world: &World, entities: Vec<Entity>) -> Vec<Entity> {
    let ranked = entities.into_iter().filter_map(|it| Some((world.spawn_order(it)?, it)));
    let mut ranked: Vec<(u64, Entity)> = ranked.collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, entity)| entity).collect()
}

/// Gives each of the stored entities its number.
pub(super) fn number(addresses: &mut Addresses, stored: &[Entity]) {
    stored.iter().enumerate().for_each(|(index, it)| addresses.insert(*it, index.to_string()));
}

/// Those of the stored entities, and of all others that have a name.
pub(super) fn addresses(world: &World, stored: &[Entity]) -> Addresses {
    let mut addresses = Addresses::default();
    number(&mut addresses, stored);
    let roots = world.query_filtered::<Entity, Without<Parent>>().into_iter().collect();
    let roots = in_spawn_order(world, roots).into_iter().rev();
    let mut waiting: Vec<(Entity, Option<Entity>)> = roots.map(|root| (root, None)).collect();
    let mut namesakes = HashMap::<(Option<Entity>, &str), u32>::new();
    while let Some((entity, mut keeper)) = waiting.pop() {
        if addresses.of(entity).is_some() {
            keeper = Some(entity);
        } else if let Some(name) = world.get::<Name>(entity) {
            let count = namesakes.entry((keeper, name.as_str())).or_default();
            let above = keeper.and_then(|keeper| addresses.of(keeper)).unwrap_or_default();
            addresses.insert(entity, format!("{above}/{count}/{name}"));
            *count += 1;
        }
        waiting.extend(world.children(entity).rev().map(|child| (child, keeper)));
    }
    addresses
}

/// The part of an address that is the number of a stored entity. It is empty if there is none.
pub(super) fn keeper(address: &str) -> &str {
    address.split('/').next().unwrap_or_default()
}
