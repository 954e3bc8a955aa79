//! Keeping a player's stored saves in step with their game, without ever losing one.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{io, panic};

use super::Setup;
use crate::ecs::World;
use crate::files::decode_text;
use crate::save::declaration::{Copied, Slot};
use crate::save::stored::Stored;
use crate::save::{Plan, Saves};
use crate::{Error, ErrorKind, Stage};

/// Where saves last: a folder, or whatever else holds bytes under keys.
pub trait Storage: Send {
    /// What to call a key in a message.
    fn place(&self, key: &str) -> String;

    /// The bytes under a key, if it has any.
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>>;

    /// Whatever happens, the key then holds all the old bytes or all the new.
    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), Error>;

    /// Where to look for a save that is not here yet, in order. Other games may use those places too,
    /// so a save is only copied from there.
    fn forerunners(&self) -> Vec<Box<dyn Storage>>;
}

/// Writes a running game's saves to a [`Storage`]. No trouble with one stops the game, and each is
/// reported once.
pub struct Keeper {
    shelf: Arc<Mutex<Shelf>>,
    /// Whether the resources are copied after each tick, for a panic that never returns to the world.
    copies_each_tick: bool,
}

struct Shelf {
    storage: Box<dyn Storage>,
    /// Those that may be written.
    kept: Vec<Kept>,
    warn: Box<dyn FnMut(&str) + Send>,
}

struct Kept {
    slot: Arc<dyn Slot>,
    /// What the next run would start with.
    stored: Stored,
    /// The bytes that may be written over: those that this run loaded, or wrote last.
    own: Option<Vec<u8>>,
    /// Where a damaged save goes before the first write, and where another run's goes before each.
    damaged: Option<String>,
    other: Option<String>,
    /// The resource, until it is written.
    latest: Option<Copied>,
    has_warned: bool,
}

impl Keeper {
    /// Gives the game each stored save that it can load.
    pub fn open(
        storage: impl Storage + 'static,
        setup: &mut Setup,
        warn: impl FnMut(&str) + Send + 'static,
    ) -> Self {
        let mut shelf =
            Shelf { storage: Box::new(storage), kept: Vec::new(), warn: Box::new(warn) };
        for slot in setup.world().res::<Plan>().slots.clone() {
            if let Some(text) = shelf.open(&slot) {
                setup.give_saves(Saves::new().with_file(slot.name(), &text));
            }
        }
        Self { shelf: Arc::new(Mutex::new(shelf)), copies_each_tick: false }
    }

    /// Has any panic write the saves as the last whole tick left them.
    pub fn against_aborts(self) -> Self {
        let (shelf, earlier) = (Arc::downgrade(&self.shelf), panic::take_hook());
        panic::set_hook(Box::new(move |info| {
            earlier(info);
            shelf.upgrade().iter().flat_map(|it| it.try_lock()).for_each(|mut it| it.write());
        }));
        Self { copies_each_tick: true, ..self }
    }

    /// Writes what has changed, twice a second.
    pub fn after_tick(&mut self, stage: &Stage) {
        let world = stage.world();
        if stage.is_time_to_save() {
            self.write(world);
        } else if self.copies_each_tick {
            drop(self.copy(world));
        }
    }

    /// Writes what has changed. What cannot be written is tried again next time.
    pub fn write(&mut self, world: &World) {
        self.copy(world).write();
    }

    fn copy(&self, world: &World) -> MutexGuard<'_, Shelf> {
        let mut shelf = self.shelf.lock().unwrap_or_else(PoisonError::into_inner);
        shelf.kept.iter_mut().for_each(|kept| kept.latest = kept.slot.copy(world));
        shelf
    }
}

impl Shelf {
    fn write(&mut self) {
        for kept in &mut self.kept {
            if let Err(problem) = kept.write(&mut *self.storage, &mut self.warn)
                && !std::mem::replace(&mut kept.has_warned, true)
            {
                (self.warn)(&format!("`{}` is not saved: {problem}", kept.slot.name()));
            }
        }
    }

    /// Gives the text to start from.
    fn open(&mut self, slot: &Arc<dyn Slot>) -> Option<String> {
        let key = key(&**slot);
        let bytes = match self.storage.read(&key) {
            Ok(bytes) => bytes.or_else(|| self.inherit(&**slot)),
            Err(error) => return self.leave_alone(&key, error.into()),
        };
        let (stored, own, damaged) = match load(&**slot, bytes.as_deref()) {
            Ok(stored) => (stored, bytes, None),
            Err(cause) if cause.kind() == ErrorKind::Unsupported => {
                return self.leave_alone(&key, cause);
            }
            Err(cause) => {
                let Some(spare) = free_key(&*self.storage, &key, "damaged") else {
                    return self.leave_alone(&key, cause);
                };
                (self.warn)(&format!(
                    "cannot load the save `{}`: {cause}. The game starts without it, \
                     and keeps it as `{spare}` when it next saves",
                    self.storage.place(&key)
                ));
                (load(&**slot, None).unwrap_or_default(), None, Some(spare))
            }
        };
        let (slot, text) = (Arc::clone(slot), stored.text.clone());
        self.kept.push(Kept {
            slot,
            stored,
            own,
            damaged,
            other: None,
            latest: None,
            has_warned: false,
        });
        text
    }

    /// Copies the first save of a forerunner that this game can load.
    fn inherit(&mut self, slot: &dyn Slot) -> Option<Vec<u8>> {
        let key = key(slot);
        self.storage.forerunners().iter().find_map(|forerunner| {
            let bytes = forerunner.read(&key).ok()??;
            if let Err(cause) = load(slot, Some(&bytes)) {
                let place = forerunner.place(&key);
                (self.warn)(&format!("cannot load the save `{place}`: {cause}. It stays as it is"));
                return None;
            }
            // If this fails, so does the next write, which says why.
            _ = self.storage.write(&key, &bytes);
            Some(bytes)
        })
    }

    fn leave_alone(&mut self, key: &str, cause: Error) -> Option<String> {
        (self.warn)(&format!(
            "cannot load the save `{}`: {cause}. It stays as it is, and this run is not saved there",
            self.storage.place(key)
        ));
        None
    }
}

impl Kept {
    fn write(
        &mut self,
        storage: &mut dyn Storage,
        warn: &mut dyn FnMut(&str),
    ) -> Result<(), Error> {
        let Some(encode) = self.latest.take() else { return Ok(()) };
        let Some(stored) = self.stored.updated(&*self.slot, encode()?)? else { return Ok(()) };
        let (key, bytes) = (key(&*self.slot), stored.text.clone().unwrap_or_default().into_bytes());
        // Where nothing can be read, the write says why.
        let found = storage.read(&key).ok().flatten();
        if let Some(found) = found.filter(|found| Some(found) != self.own.as_ref()) {
            if self.damaged.is_none() && self.other.is_none() {
                let (place, spare) = (storage.place(&key), free_key(storage, &key, "other"));
                let spare = spare.ok_or(Error::invalid("it has a thousand copies already"))?;
                let spare = self.other.insert(spare);
                warn(&format!("another run has written `{place}`: its save is kept as `{spare}`"));
            }
            let spare = self.damaged.as_ref().or(self.other.as_ref());
            spare.map_or(Ok(()), |it| storage.write(it, &found))?;
            (self.damaged, self.own) = (None, Some(found));
        }
        storage.write(&key, &bytes)?;
        (self.stored, self.own) = (stored, Some(bytes));
        Ok(())
    }
}

fn load(slot: &dyn Slot, bytes: Option<&[u8]>) -> Result<Stored, Error> {
    match bytes.map(decode_text) {
        Some((_, Some(_))) => Err(Error::invalid("it is not UTF-8 text")),
        text => Stored::new(slot, text.map(|(text, _)| text.into())),
    }
}

fn key(slot: &dyn Slot) -> String {
    format!("{}.json", slot.name())
}

fn free_key(storage: &dyn Storage, key: &str, kind: &str) -> Option<String> {
    let mut spares = (1..=1000).map(|number| format!("{key}.{kind}-{number}"));
    spares.find(|spare| matches!(storage.read(spare), Ok(None)))
}
