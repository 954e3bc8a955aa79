//! Reading and writing the files of saves and slots, and putting aside what would be lost.

use std::io;
use std::sync::Arc;

use crate::ecs::{Epoch, World};
use crate::files::decode_text;
use crate::input::InputEvent;
use crate::save::declaration::{AnySave, Copied};
use crate::save::stored::Stored;
use crate::save::world::{examine, stand_in};
use crate::save::{Persist, Slots};
use crate::{Error, ErrorKind};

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

pub(super) struct Shelf {
    storage: Box<dyn Storage>,
    /// Those that may be written.
    kept: Vec<Kept>,
    warn: Box<dyn FnMut(&str) + Send>,
    /// What the game is still to be told.
    pub news: Vec<InputEvent>,
}

struct Kept {
    content: Content,
    file: File,
    has_warned: bool,
}

enum Content {
    Resource {
        save: Arc<dyn AnySave>,
        /// What the next run would start with.
        stored: Stored,
        /// The resource, until it is written.
        latest: Option<Copied>,
        /// When it was last copied, unless that copy could not be written.
        seen: Option<Epoch>,
    },
    /// The game has made its text already, and a clone of that shares its memory.
    Slot {
        index: u32,
        stored: Option<Arc<str>>,
        latest: Option<Arc<str>>,
        /// The last that could not be written, which the game has been told of.
        refused: Option<Arc<str>>,
    },
}

struct File {
    name: String,
    /// The bytes that may be written over: those that this run loaded, or wrote last.
    own: Option<Vec<u8>>,
    /// Where a damaged save goes before the first write, and where another run's goes before each.
    damaged: Option<String>,
    other: Option<String>,
}

impl Shelf {
    pub fn new(storage: Box<dyn Storage>, warn: Box<dyn FnMut(&str) + Send>) -> Self {
        Self { storage, kept: Vec::new(), warn, news: Vec::new() }
    }

    /// Takes what the next write is to store.
    pub fn copy(&mut self, world: &World) {
        for Kept { content, file, .. } in &mut self.kept {
            match content {
                Content::Resource { save, latest, seen, .. } => {
                    if seen.replace(world.epoch()).is_none_or(|it| save.has_changed(world, it)) {
                        *latest = save.copy(world);
                    }
                }
                Content::Slot { latest, .. } => *latest = slot_text(world, &file.name).cloned(),
            }
        }
    }

    /// Whether a slot holds what no write has tried yet.
    pub fn has_new_slot(&self, world: &World) -> bool {
        self.kept.iter().any(|Kept { content, file, .. }| {
            let Content::Slot { stored, refused, .. } = content else { return false };
            slot_text(world, &file.name).is_some_and(|it| !holds(stored, it) && !holds(refused, it))
        })
    }

    pub fn write(&mut self) {
        for kept in &mut self.kept {
            if let Err(problem) = kept.write(&mut *self.storage, &mut self.warn, &mut self.news)
                && !std::mem::replace(&mut kept.has_warned, true)
            {
                (self.warn)(&format!("`{}` is not saved: {problem}", kept.file.name));
            }
        }
    }

    /// Gives the text to start from.
    pub fn open(&mut self, save: &Arc<dyn AnySave>) -> Option<String> {
        let (name, key) = (save.name().into(), key(save.name()));
        let load = |bytes: Option<&[u8]>| Stored::new(&**save, bytes.map(text_of).transpose()?);
        let bytes = match self.read(&key, &|bytes| load(Some(bytes)).map(drop)) {
            Ok(bytes) => bytes,
            Err(error) => return self.leave_alone(&key, &error),
        };
        let (stored, own, damaged) = match load(bytes.as_deref()) {
            Ok(stored) => (stored, bytes, None),
            Err(cause) if cause.kind() == ErrorKind::Unsupported => {
                return self.leave_alone(&key, &cause);
            }
            Err(cause) => {
                let Some(spare) = free_key(&*self.storage, &key, "damaged") else {
                    return self.leave_alone(&key, &cause);
                };
                (self.warn)(&format!(
                    "cannot load the save `{}`: {cause}. The game starts without it, \
                     and keeps it as `{spare}` when it next saves",
                    self.storage.place(&key)
                ));
                (load(None).unwrap_or_default(), None, Some(spare))
            }
        };
        let text = stored.text.clone();
        let content =
            Content::Resource { save: Arc::clone(save), stored, latest: None, seen: None };
        let file = File { name, own, damaged, other: None };
        self.kept.push(Kept { content, file, has_warned: false });
        text
    }

    /// Gives the text to start from, whatever is wrong with it, since the game is to know of that.
    pub fn open_slot(&mut self, name: &str, persist: &Persist) -> Option<String> {
        let key = key(name);
        let load = |bytes: &[u8]| examine(&text_of(bytes)?, persist);
        let give_up = |shelf: &mut Self, cause: Error| {
            shelf.leave_alone(&key, &cause);
            Some(stand_in(&cause.of_kind(ErrorKind::Io)))
        };
        let bytes = match self.read(&key, &load) {
            Ok(bytes) => bytes,
            Err(cause) => return give_up(self, cause),
        };
        let text = bytes.as_deref().map(|it| text_of(it).unwrap_or_else(|cause| stand_in(&cause)));
        let (own, damaged) = match bytes.as_deref().map_or(Ok(()), load) {
            Ok(()) => (bytes, None),
            Err(cause) => {
                let Some(spare) = free_key(&*self.storage, &key, "damaged") else {
                    return give_up(self, cause);
                };
                (self.warn)(&format!(
                    "cannot load the save `{}`: {cause}. It is kept as `{spare}` if the game replaces it",
                    self.storage.place(&key)
                ));
                (None, Some(spare))
            }
        };
        let index = persist.slots.iter().take_while(|other| *other != name).count() as u32;
        let stored = text.as_deref().map(Arc::from);
        let content = Content::Slot { index, stored, latest: None, refused: None };
        let file = File { name: name.into(), own, damaged, other: None };
        self.kept.push(Kept { content, file, has_warned: false });
        text
    }

    /// Where there is no such save, it copies the first of a forerunner that this game can load.
    fn read(
        &mut self,
        key: &str,
        load: &dyn Fn(&[u8]) -> Result<(), Error>,
    ) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.storage.read(key)?.or_else(|| {
            self.storage.forerunners().iter().find_map(|forerunner| {
                let bytes = forerunner.read(key).ok()??;
                if let Err(cause) = load(&bytes) {
                    let place = forerunner.place(key);
                    (self.warn)(&format!(
                        "cannot load the save `{place}`: {cause}. It stays as it is"
                    ));
                    return None;
                }
                // If this fails, so does the next write, which says why.
                _ = self.storage.write(key, &bytes);
                Some(bytes)
            })
        }))
    }

    fn leave_alone(&mut self, key: &str, cause: &Error) -> Option<String> {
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
        news: &mut Vec<InputEvent>,
    ) -> Result<(), Error> {
        match &mut self.content {
            Content::Resource { save, stored, latest, seen } => {
                let Some(encode) = latest.take() else { return Ok(()) };
                let copied = seen.take();
                if let Some(new) = stored.updated(&**save, encode()?)? {
                    self.file.write(new.text.as_deref().unwrap_or_default(), storage, warn)?;
                    *stored = new;
                }
                *seen = copied;
            }
            Content::Slot { index, stored, latest, refused } => {
                let Some(text) = latest.take() else { return Ok(()) };
                if !holds(stored, &text)
                    && stored.as_ref() != Some(&text)
                    && let Err(problem) = self.file.write(&text, storage, warn)
                {
                    news.extend((!holds(refused, &text)).then_some(InputEvent::Unsaved(*index)));
                    *refused = Some(text);
                    return Err(problem);
                }
                (*stored, *refused) = (Some(text), None);
            }
        }
        Ok(())
    }
}

impl File {
    fn write(
        &mut self,
        text: &str,
        storage: &mut dyn Storage,
        warn: &mut dyn FnMut(&str),
    ) -> Result<(), Error> {
        let key = key(&self.name);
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
        storage.write(&key, text.as_bytes())?;
        self.own = Some(text.into());
        Ok(())
    }
}

fn slot_text<'a>(world: &'a World, name: &str) -> Option<&'a Arc<str>> {
    world.get_res::<Slots>()?.find(name)?.text()
}

fn holds(known: &Option<Arc<str>>, text: &Arc<str>) -> bool {
    known.as_ref().is_some_and(|known| Arc::ptr_eq(known, text))
}

fn text_of(bytes: &[u8]) -> Result<String, Error> {
    match decode_text(bytes) {
        (_, Some(_)) => Err(Error::invalid("it is not UTF-8 text")),
        (text, None) => Ok(text.into()),
    }
}

fn key(name: &str) -> String {
    format!("{name}.json")
}

fn free_key(storage: &dyn Storage, key: &str, kind: &str) -> Option<String> {
    let mut spares = (1..=1000).map(|number| format!("{key}.{kind}-{number}"));
    spares.find(|spare| matches!(storage.read(spare), Ok(None)))
}
