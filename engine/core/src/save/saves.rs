//! The saved data of a game, as a value.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::file;
use super::plan::refusal;
use crate::Error;

/// The files of a game's saves, in memory: what a run starts with, or what it would leave behind.
///
/// ```
/// use flipstage::prelude::*;
///
/// let saves = Saves::new().with("best", 1, &[120, 95]);
/// assert_eq!(saves.get::<Vec<u32>>("best")?, [120, 95]);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Saves(BTreeMap<String, String>);

impl Saves {
    /// No saves, as on a game's first run.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the save that this version of a game would write for `data`.
    ///
    /// # Panics
    /// If the data's `Serialize` fails.
    #[must_use]
    #[track_caller]
    pub fn with(self, name: &str, version: u32, data: &impl Serialize) -> Self {
        match file::encode(version, data) {
            Ok(text) => self.with_file(name, &text),
            Err(cause) => panic!("cannot make the save `{name}`: {cause}"),
        }
    }

    /// Adds a save as the text of its file, such as one that a released game wrote.
    #[must_use]
    pub fn with_file(mut self, name: &str, text: &str) -> Self {
        self.0.insert(name.into(), text.into());
        self
    }

    /// The data of a save, whatever its version.
    ///
    /// # Errors
    /// If there is no such save, or its data is no `T`.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T, Error> {
        let missing = || Error::invalid(format!("there are only {:?}", self.0.keys()));
        let text = self.file(name).ok_or_else(missing);
        text.and_then(|text| file::version(text).and_then(|_| file::data(text)))
            .map_err(|cause| refusal("read", name, cause))
    }

    /// The text of a save's file.
    pub fn file(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// The name and the text of each save, in order of name.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    pub(crate) fn includes(&self, others: &Self) -> bool {
        others.files().all(|(name, text)| self.file(name).is_some_and(|it| file::is_same(it, text)))
    }

    pub(super) fn extend(&mut self, others: Self) {
        self.0.extend(others.0);
    }
}
