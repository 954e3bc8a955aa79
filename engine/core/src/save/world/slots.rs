//! The slots, as a game sees them.

use std::any::type_name;
use std::fmt;
use std::sync::Arc;

use super::contents::{Contents, Summary, decode, stand_in};
use super::kinds::Turn;
use super::{Persist, addresses, thumbnail};
use crate::draw::Image;
use crate::ecs::{Component, World};
use crate::save::{Saves, file};
use crate::state::{State, hash};
use crate::{Error, ErrorKind};

/// The resource that lists a game's slots. It serves as the model of a view. A restored checkpoint
/// leaves it as it is.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::save::{Persist, Slots, UseSlots};
///
/// let persist = Persist::new().slots(1..=3).summary(|world| world.res::<Time>().ticks());
/// let mut stage = Game::new("diary", 64, 48).persist(persist).start(0)?;
/// stage.tick(&[])?;
/// stage.world_mut().save_slot(2);
/// let slots = stage.world().res::<Slots>();
/// assert!(slots.iter().map(|slot| slot.summary::<u64>()).eq([None, Some(&1), None]));
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug)]
pub struct Slots {
    pub(super) list: Vec<Slot>,
    /// The one to load, as it was when that was asked for.
    pub(super) wanted: Option<Slot>,
    pub(super) is_loading: bool,
    /// Why a save was first not made for a fault of the game's, which fails a test.
    #[state(skip)]
    pub(super) fault: Option<Error>,
}

impl Slots {
    /// Each slot, in the order in which they were declared.
    pub fn iter(&self) -> std::slice::Iter<'_, Slot> {
        self.list.iter()
    }

    /// The slot with this name or number.
    pub fn get(&self, name: impl ToString) -> Option<&Slot> {
        self.find(&name.to_string())
    }

    /// Of those that can be loaded, the one that was saved last: for a "Continue" button.
    pub fn latest(&self) -> Option<&Slot> {
        let serials = self.iter().filter_map(|slot| Some((slot.contents()?.serial, slot)));
        serials.max_by_key(|(serial, _)| *serial).map(|(_, slot)| slot)
    }

    pub(super) fn new() -> Self {
        Self { list: Vec::new(), wanted: None, is_loading: false, fault: None }
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Slot> {
        self.iter().find(|slot| slot.name == name)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.fault.clone().map_or(Ok(()), Err)
    }
}

impl<'a> IntoIterator for &'a Slots {
    type Item = &'a Slot;
    type IntoIter = std::slice::Iter<'a, Slot>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// One of the [`Slots`]. It is empty, can be loaded, or has a problem.
#[derive(State, Clone)]
pub struct Slot {
    name: String,
    /// Of the contents or the problem. It is not of the text, in which a picture has many forms.
    digest: u64,
    thumbnail: Option<Image>,
    #[state(skip)]
    text: Option<Arc<str>>,
    #[state(skip)]
    decoded: Result<Option<Arc<(Contents, Option<Summary>)>>, Error>,
}

impl Slot {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether nothing was saved in it, or that was deleted.
    pub fn is_empty(&self) -> bool {
        matches!(self.decoded, Ok(None))
    }

    /// Whether it holds a world that this build can load.
    pub fn can_load(&self) -> bool {
        self.contents().is_some()
    }

    /// Whether a save may replace it. Otherwise it may be sound, and has to be deleted first.
    pub fn can_save(&self) -> bool {
        self.problem().is_none_or(|problem| problem.kind() == ErrorKind::Invalid)
    }

    /// Why what it holds cannot be loaded. The error's kind is `Invalid` if it is damaged,
    /// `Unsupported` if it is for another version of the game, and `Io` if it could not be read.
    pub fn problem(&self) -> Option<&Error> {
        self.decoded.as_ref().err()
    }

    /// What [`Persist::summary`] said of its world.
    ///
    /// # Panics
    /// If that was of another type than `S`.
    #[track_caller]
    pub fn summary<S: 'static>(&self) -> Option<&S> {
        let summary = self.decoded.as_ref().ok()?.as_ref()?.1.as_ref()?.downcast_ref();
        let wanted = type_name::<S>();
        assert!(summary.is_some(), "`Persist::summary` gives another type than `{wanted}`");
        summary
    }

    /// A small picture of what the camera saw, without menus or anything else fixed to the screen.
    pub fn thumbnail(&self) -> Option<&Image> {
        self.thumbnail.as_ref()
    }

    /// What its file should hold, unless that is to be left alone.
    pub(crate) fn text(&self) -> Option<&Arc<str>> {
        self.text.as_ref().filter(|_| self.decoded.is_ok())
    }

    pub(super) fn contents(&self) -> Option<&Contents> {
        Some(&self.decoded.as_ref().ok()?.as_ref()?.0)
    }

    pub(super) fn new(name: &str, text: Option<&str>, persist: &Persist) -> Self {
        let mut decoded = text.map_or(Ok(None), |text| decode(text, persist));
        let (digest, thumbnail) = match &mut decoded {
            Ok(Some((contents, _))) => {
                let picture = thumbnail::decode(&std::mem::take(&mut contents.thumbnail));
                (hash(&serde_json::to_string(contents).ok()), picture)
            }
            Ok(None) => (0, None),
            Err(problem) => (hash(&problem.to_string()), None),
        };
        let decoded = decoded.map(|decoded| decoded.map(Arc::new));
        Self { name: name.into(), digest, thumbnail, text: text.map(Arc::from), decoded }
    }
}

impl fmt::Debug for Slot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut slot = out.debug_struct("Slot");
        slot.field("name", &self.name).field("can_load", &self.can_load());
        slot.field("problem", &self.problem()).finish_non_exhaustive()
    }
}

/// Fills the slots as the game starts. A recording can hold only JSON, so any other text is replaced.
pub(crate) fn open(
    world: &mut World,
    persist: &mut Persist,
    given: &mut Saves,
) -> Result<(), Error> {
    let mut addresses = addresses::addresses(world, &[]);
    for kind in persist.wholes.iter_mut().filter(|kind| matches!(kind.turn, Turn::Resource)) {
        let first = addresses.apply(|| (kind.store)(world)).transpose();
        kind.first = first.map_err(|cause| kind.label.blame(cause).within("cannot persist"))?;
    }
    for name in &persist.slots {
        if let Some(Err(cause)) = given.file(name).map(file::parse::<serde_json::Value>) {
            *given = std::mem::take(given).with_file(name, &stand_in(&cause));
        }
    }
    let list = persist.slots.iter().map(|name| Slot::new(name, given.file(name), persist));
    world.insert_resource(Slots { list: list.collect(), ..Slots::new() });
    Ok(())
}
