//! Saying which resource is saved, and how its older versions are read.

use std::any::{Any, type_name};
use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::file;
use crate::Error;
use crate::ecs::{Component, Epoch, World};

type Migration<T> = Box<dyn Fn(&str) -> Result<T, Error> + Send + Sync>;

/// Declares that the resource `T` is saved, for `Game::save`.
///
/// The game starts with the saved value, or else the default, and then changes it like any resource.
///
/// ```
/// use flipstage::prelude::*;
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Component, Clone, Default, Serialize, Deserialize)]
/// struct Progress {
///     levels: Vec<u32>,
/// }
///
/// // Version 1 was a single number.
/// let save = Save::new("progress").version(2).migrate(1, |level: u32| Progress {
///     levels: (1..=level).collect(),
/// });
/// let game = Game::new("quest", 8, 8).save(save);
/// let stage = game.with_saves(Saves::new().with("progress", 1, &3)).start(0)?;
/// assert_eq!(stage.world().res::<Progress>().levels, [1, 2, 3]);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[must_use = "nothing is saved until this is given to `Game::save`"]
pub struct Save<T> {
    name: String,
    version: u32,
    migrations: BTreeMap<u32, Migration<T>>,
    is_undoable: bool,
}

impl<T: Component + Default + Serialize + DeserializeOwned> Save<T> {
    /// Saves under this name, of up to 50 small ASCII letters, digits, `-` and `_`, as version 1.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), version: 1, migrations: BTreeMap::new(), is_undoable: false }
    }

    /// Sets the version. Raise it when `T` changes so that it no longer reads the old data.
    pub fn version(self, version: u32) -> Self {
        Self { version, ..self }
    }

    /// Has the resource, and so the save, go back when the game goes back to a checkpoint or a
    /// snapshot: for the board of a puzzle, say. Otherwise it stays as it is.
    pub fn undoable(self) -> Self {
        Self { is_undoable: true, ..self }
    }

    /// Reads the data of an earlier version as an `Old`, and makes today's value of it.
    pub fn migrate<Old: DeserializeOwned>(
        mut self,
        version: u32,
        upgrade: impl Fn(Old) -> T + Send + Sync + 'static,
    ) -> Self {
        self.migrations.insert(version, Box::new(move |text| file::data(text).map(&upgrade)));
        self
    }

    fn decode(&self, text: Option<&str>) -> Result<T, Error> {
        let Some(text) = text else { return Ok(T::default()) };
        let (found, own) = (file::version(text)?, self.version);
        match self.migrations.get(&found) {
            _ if found == own => file::data(text),
            Some(migrate) => migrate(text),
            None => Err(file::no_migration(found, own, "migrate")),
        }
    }
}

impl<T> fmt::Debug for Save<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut save = out.debug_struct("Save");
        save.field("name", &self.name).field("version", &self.version);
        save.field("migrations", &self.migrations.keys()).finish()
    }
}

/// A copy of a resource, which gives its text.
pub(crate) type Copied = Box<dyn Fn() -> Result<String, Error> + Send>;

/// A [`Save`] without its type.
pub(crate) trait AnySave: Any + Send + Sync {
    fn name(&self) -> &str;

    /// The crate of the resource's type.
    fn crate_name(&self) -> &str;

    /// What is wrong with the declaration.
    fn mistake(&self) -> Option<String>;

    fn add_default(&self, world: &mut World);

    fn load(&self, text: &str, world: &mut World) -> Result<(), Error>;

    /// The text that would be written for what `text` loads as, or else for the default.
    fn rewrite(&self, text: Option<&str>) -> Result<Option<String>, Error>;

    fn has_changed(&self, world: &World, since: Epoch) -> bool;

    /// The resource, unless that was removed.
    fn copy(&self, world: &World) -> Option<Copied>;
}

impl<T: Component + Default + Serialize + DeserializeOwned> AnySave for Save<T> {
    fn name(&self) -> &str {
        &self.name
    }

    fn crate_name(&self) -> &str {
        type_name::<T>().split("::").next().unwrap_or_default()
    }

    fn mistake(&self) -> Option<String> {
        if !super::is_name(&self.name) {
            return Some(super::NAME_RULE.into());
        }
        let (version, _) = self.migrations.range(self.version..).next()?;
        Some(file::early_migration(*version, self.version))
    }

    fn add_default(&self, world: &mut World) {
        if world.get_res::<T>().is_none() {
            world.insert_resource(T::default());
        }
        if !self.is_undoable {
            world.keep::<T>();
        }
    }

    fn load(&self, text: &str, world: &mut World) -> Result<(), Error> {
        self.decode(Some(text)).map(|value| _ = world.insert_resource(value))
    }

    fn rewrite(&self, text: Option<&str>) -> Result<Option<String>, Error> {
        self.decode(text).map(|value| file::encode(self.version, &value).ok())
    }

    fn has_changed(&self, world: &World, since: Epoch) -> bool {
        world.has_res_changed::<T>(since)
    }

    fn copy(&self, world: &World) -> Option<Copied> {
        let (version, value) = (self.version, world.get_res::<T>()?.clone());
        Some(Box::new(move || file::encode(version, &value)))
    }
}
