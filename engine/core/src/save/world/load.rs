//! From a slot to a world.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::Arc;

use super::addresses::{addresses, keeper, number, persistent};
use super::contents::{Contents, Record};
use super::kinds::{Turn, Undo, Whole};
use super::{Loaded, Loading, Persist, Persistent, Slot, Slots, store, unread};
use crate::Error;
use crate::ecs::{Addresses, Checkpoints, Entity, Node, Rebirth, Schedule, SwitchModes, World};
use crate::save::Plan;
use crate::save::plan::refusal;
use crate::state::State;
use crate::tick::{AFTER_START_UP, UpdatePaces, UpdateTiles, UpdateTransforms};
use crate::time::Time;

/// How often the persistent entities are despawned, since the end of one may spawn another.
const MOST_ROUNDS: usize = 100;

/// The schedule that ends each load, after [`Loaded`]: for a plugin that needs the scenery in place.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct FinishLoad;

impl Schedule for FinishLoad {}

/// The system that carries out a load that was asked for.
pub(super) fn load_slot(world: &mut World) -> Result<(), Error> {
    if world.get_res::<Slots>().is_none_or(|slots| slots.wanted.is_none() || slots.is_loading) {
        return Ok(());
    }
    let Some(slot) = world.res::<Slots>().wanted.clone() else { return Ok(()) };
    let is_in_tick = world.res::<Time>().ticks() > 0;
    load(world, &slot).map_err(|cause| refusal("load", slot.name(), cause))?;
    // The rest of this tick is the one after the save.
    if is_in_tick {
        world.res_mut::<Time>().advance();
    }
    Ok(())
}

/// Saves one world and loads that into another of the same game, between ticks. No slot changes.
///
/// # Errors
/// If the game has no slots, a value cannot be stored, or the game fails as it loads.
pub fn carry_world(from: &World, into: &mut World) -> Result<(), Error> {
    let plan = from.get_res::<Plan>().filter(|plan| !plan.persist.slots.is_empty());
    let no_slots = || Error::invalid("the game has no slots: `Persist::slots` declares them");
    let persist = &plan.ok_or_else(no_slots)?.persist;
    let name = from.res::<Slots>().latest().map_or(&*persist.slots[0], Slot::name);
    into.res_mut::<Slots>().wanted = None;
    load(into, &store::store(from, name, 0, persist)?)?;
    AFTER_START_UP.iter().try_for_each(|phase| into.run_schedule(*phase))
}

fn load(world: &mut World, slot: &Slot) -> Result<(), Error> {
    let Some(contents) = slot.contents() else { return Ok(()) };
    let load = Load { contents, persist: &Arc::clone(&world.res::<Plan>().persist) };
    // For as long as the old world is whole, the game may save it as it leaves.
    let old = persistent(world);
    for kind in load.stored() {
        if let Turn::Mode(leave, _) = kind.turn {
            leave(world)?;
            world.res_mut::<Slots>().is_loading = !old.iter().all(|it| world.is_alive(*it));
        }
    }
    let slots = world.res_mut::<Slots>();
    slots.wanted.take_if(|wanted| wanted.name() == slot.name());
    slots.is_loading = true;
    let outcome = load.replace(world, slot.name());
    world.res_mut::<Slots>().is_loading = false;
    outcome?;
    world.trigger(Loaded { slot: slot.name().into() });
    let phases: [&dyn Schedule; 4] = [&UpdatePaces, &UpdateTiles, &UpdateTransforms, &FinishLoad];
    phases.into_iter().try_for_each(|phase| world.run_schedule(phase))?;
    // Those from before are of another game, and one from the middle of the load is of half a world.
    if world.get_res::<Checkpoints>().is_some_and(|it| !it.is_empty()) {
        world.res_mut::<Checkpoints>().clear();
        world.checkpoint();
    }
    Ok(())
}

struct Load<'a> {
    contents: &'a Contents,
    persist: &'a Persist,
}

impl Load<'_> {
    /// What was stored is written last, and so wins over whatever the game's own code does on the way.
    fn replace(&self, world: &mut World, slot: &str) -> Result<(), Error> {
        clear(world)?;
        let mut early = Addresses::default();
        self.write(world, &mut early, |turn| matches!(turn, Turn::Resource))?;
        // A mode's own `OnEnter` may lead on from it, but not that of another that is stored.
        let mut undos = Vec::new();
        for kind in self.stored().filter(|kind| matches!(kind.turn, Turn::Mode(..))) {
            early.apply(|| (kind.write)(world, self.contents.values.get(&kind.label.name)))?;
            undos.extend(hold(kind, world));
        }
        undos.drain(..).for_each(|undo| undo(world));
        world.run_schedule(SwitchModes)?;
        undos.extend(self.stored().filter_map(|kind| hold(kind, world)));
        world.trigger(Loading { slot: slot.into() });
        undos.into_iter().for_each(|undo| undo(world));
        clear(world)?;
        let entities = self.spawn(world)?;
        // Only now are the children of prefabs there to be referred to.
        let mut addresses = addresses(world, &entities);
        self.arrange(world, &entities, &addresses)?;
        addresses.apply(|| self.rewrite(world, &entities))?;
        self.write(world, &mut addresses, |turn| matches!(turn, Turn::Relation))?;
        self.write(world, &mut addresses, |turn| matches!(turn, Turn::Resource))?;
        self.write(world, &mut addresses, |turn| matches!(turn, Turn::Custom))?;
        unread::note(world, (self.contents, &entities), addresses, self.persist);
        world.check()
    }

    fn stored(&self) -> impl Iterator<Item = &Whole> {
        self.persist.wholes.iter().filter(|it| self.contents.values.contains_key(&it.label.name))
    }

    fn write(
        &self,
        world: &mut World,
        addresses: &mut Addresses,
        is_due: fn(Turn) -> bool,
    ) -> Result<(), Error> {
        for kind in self.persist.wholes.iter().filter(|kind| is_due(kind.turn)) {
            let first = kind.first.as_ref().filter(|_| !self.contents.knows(&kind.label.name));
            let json = self.contents.values.get(&kind.label.name).or(first);
            // One that is newer than the slot, and that start-up adds, has no other value to take.
            let is_new = json.is_none() && !self.contents.knows(&kind.label.name);
            if !(is_new && matches!(kind.turn, Turn::Resource)) {
                addresses.apply(|| (kind.write)(world, json))?;
            }
        }
        Ok(())
    }

    fn spawn(&self, world: &mut World) -> Result<Vec<Entity>, Error> {
        let (records, mut addresses) = (&self.contents.entities, addresses(world, &[]));
        world.respawn(records.len(), TypeId::of::<Persistent>(), &mut |entities| {
            number(&mut addresses, entities);
            records.iter().map(|record| self.rebirth(record, &mut addresses)).collect()
        })
    }

    fn rebirth(&self, record: &Record, addresses: &mut Addresses) -> Result<Rebirth, Error> {
        let stored = addresses.apply(|| record.describe(self.persist))?;
        let prefabs = self.persist.prefabs.iter().filter_map(|prefab| prefab(&stored));
        let node = prefabs.fold(Node::new(), Node::with).with(stored).with(Persistent);
        let lacked = self.persist.components.iter().map(|kind| &kind.label).filter(|label| {
            self.contents.knows(&label.name) && !record.components.contains_key(&label.name)
        });
        Ok(Rebirth {
            node,
            without: lacked.filter_map(|label| Some(label.id?.0)).collect(),
            parent: record.parent.as_ref().and_then(|(parent, _)| addresses.find(parent)),
        })
    }

    /// Puts each entity under its parent, and in its place among the children that were not stored.
    fn arrange(
        &self,
        world: &mut World,
        entities: &[Entity],
        addresses: &Addresses,
    ) -> Result<(), Error> {
        let (mut places, mut children) = (HashMap::new(), Vec::new());
        for (record, &entity) in self.contents.entities.iter().zip(entities) {
            let Some((address, place)) = &record.parent else { continue };
            let parent = addresses.find(address).or(addresses.find(keeper(address)));
            if let Some(parent) = parent.filter(|it| world.is_alive(*it) && world.is_alive(entity))
            {
                world.set_parent(entity, parent)?;
                places.insert(entity, *place);
                children.push(entity);
            }
        }
        for child in children {
            let parent = world.parent(child).filter(|_| places.contains_key(&child));
            let Some(parent) = parent else { continue };
            let (mut stored, mut others) = (Vec::new(), Vec::new());
            for sibling in world.children(parent) {
                match places.remove(&sibling) {
                    Some(place) => stored.push((u64::from(place), sibling)),
                    None => others.push(sibling),
                }
            }
            stored.sort_by_key(|(place, _)| *place);
            let (mut others, mut order) = (others.into_iter(), Vec::new());
            for (place, sibling) in stored {
                order.extend(others.by_ref().take((place as usize).saturating_sub(order.len())));
                order.push(sibling);
            }
            world.reorder_children(parent, order.into_iter().chain(others))?;
        }
        Ok(())
    }

    fn rewrite(&self, world: &mut World, entities: &[Entity]) -> Result<(), Error> {
        for (record, &entity) in self.contents.entities.iter().zip(entities) {
            for kind in &self.persist.components {
                let json = record.components.get(&kind.label.name);
                if let Some(json) = json.filter(|_| world.is_alive(entity)) {
                    (kind.write)(world, entity, json)?;
                }
            }
        }
        Ok(())
    }
}

fn hold(kind: &Whole, world: &World) -> Option<Undo> {
    if let Turn::Mode(_, hold) = kind.turn { Some(hold(world)) } else { None }
}

fn clear(world: &mut World) -> Result<(), Error> {
    for _ in 0..MOST_ROUNDS {
        let doomed = persistent(world);
        if doomed.is_empty() {
            return world.check();
        }
        for entity in doomed {
            if world.is_alive(entity) {
                world.despawn(entity)?;
            }
        }
    }
    Err(Error::invalid("an observer keeps spawning `Persistent` entities as they are despawned"))
}
