//! Keeping a player's stored saves in step with their game, without ever losing one.

use std::io;
use std::sync::Arc;

use super::declaration::Slot;
use super::file::Fault;
use super::{Plan, Saves};
use crate::Error;
use crate::asset::{Asset, AssetError, AssetFile};
use crate::ecs::World;
use crate::time::Time;

/// Where saves last: a folder, or whatever else holds bytes under keys.
pub(crate) trait Storage {
    /// What to call a key in a message.
    fn place(&self, key: &str) -> String;

    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>>;

    /// Whatever happens, the key then holds all the old bytes or all the new.
    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), Error>;
}

/// No trouble with a save stops the game. Each is reported once.
pub(crate) struct Keeper {
    storage: Box<dyn Storage>,
    /// Those that may be written.
    kept: Vec<Kept>,
    warn: Box<dyn FnMut(&str)>,
}

struct Kept {
    slot: Arc<dyn Slot>,
    /// The text of the value that the next run would start with.
    stored: Option<String>,
    /// The bytes of a damaged save and their new key, until they are copied there.
    damaged: Option<(String, Vec<u8>)>,
    has_warned: bool,
}

impl Keeper {
    /// Gives `plan` each stored save that it can load.
    pub fn open(
        storage: impl Storage + 'static,
        plan: &mut Plan,
        warn: impl FnMut(&str) + 'static,
    ) -> Self {
        let mut keeper =
            Self { storage: Box::new(storage), kept: Vec::new(), warn: Box::new(warn) };
        for slot in plan.slots.clone() {
            if let Some(text) = keeper.read(&slot) {
                plan.give(Saves::new().with_file(slot.name(), &text));
            }
        }
        keeper
    }

    /// Writes twice a second at most, since a game may change its data in every tick.
    pub fn after_tick(&mut self, world: &World) {
        if world.res::<Time>().every(0.5) {
            self.write(world);
        }
    }

    /// Writes what has changed. What cannot be written is tried again next time.
    pub fn write(&mut self, world: &World) {
        for kept in &mut self.kept {
            if let Err(problem) = kept.write(&mut *self.storage, world)
                && !std::mem::replace(&mut kept.has_warned, true)
            {
                (self.warn)(&format!("`{}` is not saved: {problem}", kept.slot.name()));
            }
        }
    }

    fn read(&mut self, slot: &Arc<dyn Slot>) -> Option<String> {
        let key: String = key(&**slot);
        let bytes: Option<Vec<u8>> = match self.storage.read(&key) {
            Ok(bytes) => bytes,
            Err(error) => return self.leave_alone(&key, &error.to_string()),
        };
        let text = bytes.as_deref().map(|bytes| Decoded::from_bytes(&key, bytes)).transpose();
        let loaded =
            text.map_err(|_| Fault::Damaged("it is not UTF-8 text".into())).and_then(|text| {
                let text: Option<String> = text.map(|Decoded(text)| text);
                slot.rewrite(text.as_deref()).map(|stored| (text, stored))
            });
        let (text, stored, damaged) = match loaded {
            Ok((text, stored)) => (text, stored, None),
            Err(Fault::OtherVersion(cause)) => return self.leave_alone(&key, &cause),
            Err(Fault::Damaged(cause)) => {
                let mut spares = (1..=1000).map(|number| format!("{key}.damaged-{number}"));
                let is_free = |spare: &String| matches!(self.storage.read(spare), Ok(None));
                let Some(spare) = spares.find(is_free) else {
                    return self.leave_alone(&key, &cause);
                };
                (self.warn)(&format!(
                    "cannot load the save `{}`: {cause}. The game starts without it, \
                     and keeps it as `{spare}` when it next saves",
                    self.storage.place(&key)
                ));
                (None, slot.rewrite(None).ok().flatten(), bytes.map(|bytes| (spare, bytes)))
            }
        };
        self.kept.push(Kept { slot: Arc::clone(slot), stored, damaged, has_warned: false });
        text
    }

    fn leave_alone(&mut self, key: &str, cause: &str) -> Option<String> {
        (self.warn)(&format!(
            "cannot load the save `{}`: {cause}. It stays as it is, and this run is not saved there",
            self.storage.place(key)
        ));
        None
    }
}

impl Kept {
    fn write(&mut self, storage: &mut dyn Storage, world: &World) -> Result<(), String> {
        let text: Option<String> = self.slot.encode(world)?;
        let Some(text) = text.filter(|text| Some(text) != self.stored.as_ref()) else {
            return Ok(());
        };
        self.slot.verify(&text)?;
        if let Some((spare, bytes)) = &self.damaged {
            storage.write(spare, bytes).map_err(|error| error.to_string())?;
            self.damaged = None;
        }
        storage.write(&key(&*self.slot), text.as_bytes()).map_err(|error| error.to_string())?;
        self.stored = Some(text);
        Ok(())
    }
}

/// A save's text, in any encoding that an asset may have.
#[derive(Clone, PartialEq)]
struct Decoded(String);

impl Asset for Decoded {
    fn read(file: &AssetFile) -> Result<Self, AssetError> {
        file.text().map(Self)
    }
}

fn key(slot: &dyn Slot) -> String {
    format!("{}.json", slot.name())
}
