//! Keeping a player's stored saves in step with their game, without ever losing one.

use std::panic;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Setup;
use super::shelf::{Shelf, Storage};
use crate::Stage;
use crate::ecs::World;
use crate::input::InputEvent;
use crate::save::{Plan, Saves};

/// Writes a running game's saves to a [`Storage`]. No trouble with one stops the game, and each is
/// reported once.
pub struct Keeper {
    shelf: Arc<Mutex<Shelf>>,
}

impl Keeper {
    /// Gives the game each stored save that it can load.
    pub fn open(
        storage: impl Storage + 'static,
        setup: &mut Setup,
        warn: impl FnMut(&str) + Send + 'static,
    ) -> Self {
        let mut shelf = Shelf::new(Box::new(storage), Box::new(warn));
        let Plan { declared, persist, .. } = setup.world().res::<Plan>().clone();
        for save in declared {
            if let Some(text) = shelf.open(&save) {
                setup.give_saves(Saves::new().with_file(save.name(), &text));
            }
        }
        for slot in &persist.slots {
            if let Some(text) = shelf.open_slot(slot, &persist) {
                setup.give_saves(Saves::new().with_file(slot, &text));
            }
        }
        Self { shelf: Arc::new(Mutex::new(shelf)) }
    }

    /// Has any panic write the saves as the last whole tick left them.
    pub fn against_aborts(self) -> Self {
        let (shelf, earlier) = (Arc::downgrade(&self.shelf), panic::take_hook());
        panic::set_hook(Box::new(move |info| {
            earlier(info);
            shelf.upgrade().iter().flat_map(|it| it.try_lock()).for_each(|mut it| it.write());
        }));
        self
    }

    /// Writes what has changed, twice a second and whenever a slot has.
    pub fn after_tick(&mut self, stage: &Stage) {
        let world = stage.world();
        if stage.is_time_to_save() || self.shelf().has_new_slot(world) {
            self.write(world);
        } else {
            drop(self.copy(world));
        }
    }

    /// Writes what has changed. What cannot be written is tried again next time.
    pub fn write(&mut self, world: &World) {
        self.copy(world).write();
    }

    /// Writes what it last saw after a tick, for when the world is no longer to be trusted.
    pub fn write_last(&mut self) {
        self.shelf().write();
    }

    /// The input that tells the game of the slots that were not written since this was last asked.
    pub fn news(&mut self) -> Vec<InputEvent> {
        std::mem::take(&mut self.shelf().news)
    }

    fn copy(&self, world: &World) -> MutexGuard<'_, Shelf> {
        let mut shelf = self.shelf();
        shelf.copy(world);
        shelf
    }

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.shelf.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
