//! Taking the fields that this build does not know from the slot that it loaded to those that it saves.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value as Json;

use super::Persist;
use super::contents::Contents;
use super::kinds::Turn;
use crate::ecs::{Addresses, Component, Entity, Node, World};
use crate::save::file::{from_json, to_json};
use crate::save::unknown::carry_fields;

/// A world has it after a load that did not read all of its slot.
#[derive(Component, Clone)]
struct Unread {
    /// Each as it was stored and as it was read, by its entity and name. It is only ever searched.
    #[state(skip)]
    values: Arc<HashMap<(Option<Entity>, String), [Json; 2]>>,
    #[state(skip)]
    addresses: Arc<Addresses>,
}

/// `entities` are those that were just loaded from `contents`.
pub(super) fn note(
    world: &mut World,
    (contents, entities): (&Contents, &[Entity]),
    mut addresses: Addresses,
    persist: &Persist,
) {
    let mut values = HashMap::new();
    let mut compare =
        |owner, name: &String, stored: Option<&Json>, read: &dyn Fn() -> Option<Json>| {
            if let Some(stored) = stored
                && let Some(known) = addresses.apply(read).filter(|known| known != stored)
            {
                values.insert((owner, name.clone()), [stored.clone(), known]);
            }
        };
    for (record, &entity) in contents.entities.iter().zip(entities) {
        for kind in &persist.components {
            let (name, read) = (&kind.label.name, || (kind.store)(world, entity)?.ok());
            compare(Some(entity), name, record.components.get(name), &read);
        }
    }
    for kind in persist.wholes.iter().filter(|kind| !matches!(kind.turn, Turn::Summary)) {
        let name = &kind.label.name;
        compare(None, name, contents.values.get(name), &|| (kind.store)(world)?.ok());
    }
    // What a migration leaves out is meant to go.
    if values.is_empty() || contents.is_migrated {
        world.remove_resource::<Unread>();
    } else {
        world.insert_resource(Unread { values: Arc::new(values), addresses: Arc::new(addresses) });
    }
}

/// Adds them to `contents`, which were just made of `entities`, with the addresses that are in use.
pub(super) fn put_back(
    world: &World,
    contents: &mut Contents,
    entities: &[Entity],
    persist: &Persist,
) {
    let Some(Unread { values, addresses }) = world.get_res() else { return };
    let mut old = Addresses::clone(addresses);
    let mut mend = |owner, name: &String, new: Option<&mut Json>, loads: &dyn Fn(&Json) -> bool| {
        if let Some((new, both)) = new.zip(values.get(&(owner, name.clone()))) {
            let [stored, known] = both.each_ref().map(|json| readdress(json, &mut old));
            if let Some(whole) = carry_fields(&stored, &known, new, loads) {
                *new = whole;
            }
        }
    };
    for (record, &entity) in contents.entities.iter_mut().zip(entities) {
        for kind in &persist.components {
            let (name, loads) =
                (&kind.label.name, |json: &Json| (kind.describe)(Node::new(), json).is_ok());
            mend(Some(entity), name, record.components.get_mut(name), &loads);
        }
    }
    for kind in &persist.wholes {
        let name = &kind.label.name;
        mend(None, name, contents.values.get_mut(name), &|json| (kind.read)(json).is_ok());
    }
}

/// Entities are numbered anew in each save, also those in a field of unknown type.
fn readdress(json: &Json, old: &mut Addresses) -> Json {
    match json {
        Json::String(text) if text.starts_with(Addresses::PREFIX) => {
            let entity = old.apply(|| from_json::<Entity>(json));
            entity.and_then(|entity| to_json(&entity)).unwrap_or_else(|_| json.clone())
        }
        Json::Array(items) => items.iter().map(|item| readdress(item, old)).collect(),
        Json::Object(fields) => {
            let fields = fields.iter().map(|(key, value)| {
                let new = readdress(&key.as_str().into(), old);
                (new.as_str().unwrap_or(key).to_owned(), readdress(value, old))
            });
            Json::Object(fields.collect())
        }
        _ => json.clone(),
    }
}
