//! Bringing the slot of an earlier version up to date.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

use super::Persist;
use super::contents::Contents;
use super::kinds::during;
use crate::Error;
use crate::ecs::Addresses;
use crate::save::file::{from_json, to_json};

pub(super) type Step = Arc<dyn Fn(&mut Migration<'_>) + Send + Sync>;

/// A slot of an earlier version, in [`Persist::upgrade_from`]. Each method takes the stored name of a
/// component, a resource, a mode, a relation or the summary. A mode takes each `During` of it along.
///
/// ```
/// use flipstage::save::Persist;
///
/// let persist = Persist::new().version(2).upgrade_from(1, |old| {
///     old.rename("hp", "health").convert("health", |whole: u32| whole as f32).remove("luck");
/// });
/// ```
pub struct Migration<'a> {
    contents: &'a mut Contents,
    /// They are all made up, and so each is written as it was read.
    addresses: Addresses,
    outcome: Result<(), Error>,
}

impl Migration<'_> {
    /// Reads each value of this name as an `Old`, and stores what `upgrade` makes of it. If one is no
    /// `Old`, the slot is damaged.
    pub fn convert<Old: DeserializeOwned, New: Serialize>(
        &mut self,
        name: &str,
        upgrade: impl Fn(Old) -> New,
    ) -> &mut Self {
        let change = |json: &Json| to_json(&upgrade(from_json(json)?));
        self.change(name, &change).change(&during(name), &change)
    }

    /// Gives the values of one name another.
    pub fn rename(&mut self, old: &str, new: &str) -> &mut Self {
        for (old, new) in [(old, new), (&during(old), &during(new))] {
            for values in tables(self.contents) {
                if let Some(value) = values.remove(old) {
                    values.insert(new.into(), value);
                }
            }
            self.contents.names.iter_mut().filter(|it| *it == old).for_each(|it| *it = new.into());
        }
        self
    }

    /// Drops the values of this name, as if the slot were from before it persisted.
    pub fn remove(&mut self, name: &str) -> &mut Self {
        for name in [name, &during(name)] {
            tables(self.contents).for_each(|values| _ = values.remove(name));
            self.contents.names.retain(|known| known != name);
        }
        self
    }

    fn change(&mut self, name: &str, change: &dyn Fn(&Json) -> Result<Json, Error>) -> &mut Self {
        let mut values = tables(self.contents).filter_map(|values| values.get_mut(name));
        let changed =
            self.addresses.apply(|| values.try_for_each(|it| change(it).map(|new| *it = new)));
        drop(values);
        if self.outcome.is_ok() {
            self.outcome = changed.map_err(|cause| cause.within(format_args!("`{name}`")));
        }
        self
    }
}

fn tables(contents: &mut Contents) -> impl Iterator<Item = &mut Map<String, Json>> {
    contents.entities.iter_mut().map(|record| &mut record.components).chain([&mut contents.values])
}

pub(super) fn run(contents: &mut Contents, version: u32, persist: &Persist) -> Result<(), Error> {
    let mut migration = Migration { contents, addresses: Addresses::default(), outcome: Ok(()) };
    let versions = || persist.migrations.iter().map(|(from, _)| *from);
    let first = versions().filter(|from| *from >= version).min();
    for turn in std::iter::successors(first, |last| versions().filter(|it| it > last).min()) {
        let steps = persist.migrations.iter().filter(|(from, _)| *from == turn);
        steps.for_each(|(_, step)| step(&mut migration));
    }
    migration.outcome
}
