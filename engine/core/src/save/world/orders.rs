//! Asking to save, load or delete, and hearing how that went.

use std::sync::Arc;

use super::contents::encode;
use super::{Persist, Slot, Slots, store};
use crate::console::warn;
use crate::ecs::{Commands, Event, World};
use crate::input::{Input, InputEvent};
use crate::save::Plan;
use crate::save::plan::refusal;
use crate::state::{State, Visitor};
use crate::{Error, ErrorKind};

/// Saves, loads and deletes slots, on a [`World`] or on [`Commands`].
///
/// What a player's slots may bring about triggers [`SlotFailed`]. A name that the game has not
/// declared fails the game.
pub trait UseSlots {
    /// Saves the world as it is now, and triggers [`Saved`]. During a load it does nothing, so an
    /// autosave on entering a level never stores half a world. Nor does it replace a slot that is
    /// about to be loaded.
    fn save_slot(&mut self, slot: impl ToString);

    /// Loads the slot when modes are next switched, which is before the next `Update`.
    fn load_slot(&mut self, slot: impl ToString);

    /// Empties the slot.
    fn delete_slot(&mut self, slot: impl ToString);
}

/// Triggered once the world is in a slot.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Saved {
    /// Its name.
    pub slot: String,
}

/// Triggered in a load, when the resources and modes are back and the entities are not. It is the
/// time to rebuild a level: whatever is spawned as [`Persistent`](super::Persistent) gives way to
/// what was stored.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Loading {
    /// The slot's name.
    pub slot: String,
}

/// Triggered in a load, when everything is back.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The slot's name.
    pub slot: String,
}

/// Triggered when a slot is not saved or not loaded. The slot and the world are as they were.
///
/// It is also triggered in the tick after a [`Saved`] or a deletion, if the player's storage refuses
/// that. The slot then keeps the change for as long as the game runs, and the write is tried again.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct SlotFailed {
    /// Its name.
    pub slot: String,
    /// What was asked for, and why it could not be done.
    #[state(with = visit_error)]
    pub error: Error,
}

fn visit_error(error: &Error, visitor: &mut Visitor) {
    error.to_string().visit(visitor);
}

impl UseSlots for World {
    fn save_slot(&mut self, slot: impl ToString) {
        carry_out(self, slot.to_string(), "write", save);
    }

    fn load_slot(&mut self, slot: impl ToString) {
        carry_out(self, slot.to_string(), "load", load);
    }

    fn delete_slot(&mut self, slot: impl ToString) {
        carry_out(self, slot.to_string(), "delete", delete);
    }
}

impl UseSlots for Commands<'_> {
    fn save_slot(&mut self, slot: impl ToString) {
        let slot = slot.to_string();
        self.queue(|world| world.save_slot(slot));
    }

    fn load_slot(&mut self, slot: impl ToString) {
        let slot = slot.to_string();
        self.queue(|world| world.load_slot(slot));
    }

    fn delete_slot(&mut self, slot: impl ToString) {
        let slot = slot.to_string();
        self.queue(|world| world.delete_slot(slot));
    }
}

/// The system that tells the game what the player's storage has refused.
pub(super) fn report_unsaved(world: &mut World) {
    let name = |event: &InputEvent| match event {
        InputEvent::Unsaved(index) => world.res::<Slots>().list.get(*index as usize),
        _ => None,
    };
    let refused = world.res::<Input>().events().iter().filter_map(name);
    for slot in Vec::from_iter(refused.map(|slot| slot.name().to_owned())) {
        let cause = Error::new(ErrorKind::Io, "the storage is full, or cannot be written");
        world.trigger(SlotFailed { error: refusal("write", &slot, cause), slot });
    }
}

/// It is given the slot's index.
type Order = fn(&mut World, usize, &Persist) -> Result<(), Error>;

fn carry_out(world: &mut World, slot: String, verb: &str, order: Order) {
    let list = world.get_res::<Slots>().map_or(&[][..], |slots| &slots.list);
    let Some(index) = list.iter().position(|it| it.name() == slot) else {
        let names: Vec<&str> = list.iter().map(Slot::name).collect();
        let cause = format!("the game's slots are {names:?}: `Persist::slots` declares them");
        return world.fail(refusal(verb, &slot, Error::invalid(cause)));
    };
    let persist = Arc::clone(&world.res::<Plan>().persist);
    if let Err(cause) = order(world, index, &persist) {
        world.trigger(SlotFailed { error: refusal(verb, &slot, cause), slot });
    }
}

fn save(world: &mut World, index: usize, persist: &Persist) -> Result<(), Error> {
    let slots = world.res::<Slots>();
    let (old, slot) = (&slots.list[index], slots.list[index].name().to_owned());
    if slots.is_loading || slots.wanted.as_ref().is_some_and(|wanted| wanted.name() == slot) {
        return Ok(());
    }
    if let Some(problem) = old.problem().filter(|_| !old.can_save()) {
        return Err(Error::new(problem.kind(), format!("{problem}. Delete it first")));
    }
    let last = slots.latest().and_then(Slot::contents).map_or(0, |it| it.serial);
    let made = store::store(world, &slot, last.saturating_add(1), persist);
    let slots = world.res_mut::<Slots>();
    slots.list[index] = made.inspect_err(|cause| {
        warn(slots.fault.insert(refusal("write", &slot, cause.clone())));
    })?;
    world.trigger(Saved { slot });
    Ok(())
}

fn load(world: &mut World, index: usize, _: &Persist) -> Result<(), Error> {
    let slot = world.res::<Slots>().list[index].clone();
    if !slot.can_load() {
        return Err(slot.problem().cloned().unwrap_or_else(|| Error::invalid("it is empty")));
    }
    world.res_mut::<Slots>().wanted = Some(slot);
    Ok(())
}

/// The file stays, and says that it is empty. Without one, the copy in a forerunner would come back.
fn delete(world: &mut World, index: usize, persist: &Persist) -> Result<(), Error> {
    let slot = &mut world.res_mut::<Slots>().list[index];
    match slot.problem() {
        Some(problem) if problem.kind() == ErrorKind::Io => return Err(problem.clone()),
        _ if slot.is_empty() => {}
        _ => *slot = Slot::new(slot.name(), Some(&encode(None, persist)), persist),
    }
    Ok(())
}
