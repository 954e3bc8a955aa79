//! From a world to a slot.

use std::collections::HashMap;
use std::iter::successors;

use serde_json::Map;

use super::addresses::{addresses, persistent};
use super::contents::{Contents, Record, encode};
use super::kinds::TRANSFORM;
use super::{Persist, Slot, thumbnail, unread};
use crate::Error;
use crate::ecs::{Addresses, Entity, World};
use crate::save::file::to_json;
use crate::transform::{Transform, WorldTransform};

/// The slot is read from its text, as the next run will read it.
pub(super) fn store(
    world: &World,
    name: &str,
    serial: u64,
    persist: &Persist,
) -> Result<Slot, Error> {
    let stored = persistent(world);
    let mut addresses = addresses(world, &stored);
    let mut contents = Contents {
        serial,
        names: persist.labels().map(|label| label.name.clone()).collect(),
        entities: records(world, &stored, &addresses),
        thumbnail: thumbnail::take(world, persist.thumbnail_size()).unwrap_or_default(),
        ..Contents::default()
    };
    addresses.apply(|| fill(&mut contents, world, &stored, persist))?;
    for (record, entity) in contents.entities.iter_mut().zip(&stored) {
        if let Some(folded) = folded_transform(world, *entity, &addresses) {
            record.components.insert(TRANSFORM.into(), to_json(&folded)?);
        }
    }
    let slot = Slot::new(name, Some(&encode(Some(&contents), persist)), persist);
    match slot.problem() {
        Some(problem) => Err(problem.clone().within("it would not load again")),
        None => Ok(slot),
    }
}

/// With their places in the tree. A parent that has no address is passed over.
fn records(world: &World, stored: &[Entity], addresses: &Addresses) -> Vec<Record> {
    let mut places = HashMap::new();
    let mut parent_of = |entity: Entity| {
        let mut line = successors(Some(entity), |below| world.parent(*below));
        line.find_map(|below| {
            let above = world.parent(below)?;
            let address = addresses.of(above)?;
            if !places.contains_key(&below) {
                places.extend(world.children(above).zip(0_u32..));
            }
            Some((address.to_owned(), places[&below]))
        })
    };
    stored.iter().map(|it| Record { parent: parent_of(*it), components: Map::new() }).collect()
}

/// The entity's place under the nearest ancestor that has an address, if those between move it.
fn folded_transform(world: &World, entity: Entity, addresses: &Addresses) -> Option<Transform> {
    let above = successors(world.parent(entity), |below| world.parent(*below));
    let passed = above.take_while(|it| addresses.of(*it).is_none());
    let passed = Vec::from_iter(passed.map(|it| world.get::<Transform>(it)));
    let place = passed.into_iter().rfold(WorldTransform::default(), |above, it| above.then(it));
    let own = place.then(world.get(entity));
    let (position, rotation, scale, z) = (own.position(), own.rotation(), own.scale(), own.z());
    (place != WorldTransform::default()).then_some(Transform { position, rotation, scale, z })
}

fn fill(
    contents: &mut Contents,
    world: &World,
    stored: &[Entity],
    persist: &Persist,
) -> Result<(), Error> {
    for (record, &entity) in contents.entities.iter_mut().zip(stored) {
        for kind in &persist.components {
            let Some(json) = (kind.store)(world, entity) else { continue };
            let blame = |cause| kind.label.blame(cause).within(world.names().describe(entity));
            record.components.insert(kind.label.name.clone(), json.map_err(blame)?);
        }
    }
    for kind in &persist.wholes {
        let Some(json) = (kind.store)(world) else { continue };
        contents.values.insert(kind.label.name.clone(), json.map_err(|it| kind.label.blame(it))?);
    }
    unread::put_back(world, contents, stored, persist);
    Ok(())
}
