//! Adding saved data to a game.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Game, Stage};
use crate::Error;
use crate::ecs::Component;
use crate::save::{self, Save, Saves};

impl Game {
    /// Adds the resource `T`, which is saved when it changes and is back in the next run. By
    /// start-up it has the saved value, which wins over one given to [`resource`](Self::resource).
    pub fn save<T>(mut self, save: Save<T>) -> Self
    where
        T: Component + Default + Serialize + DeserializeOwned,
    {
        self.saving.add(save);
        self
    }

    /// Starts from these saves, which replace any of the same name that were given before. Such a
    /// game never reads or writes the player's own, and fails to start if it cannot load one.
    pub fn with_saves(mut self, saves: Saves) -> Self {
        self.saving.give(saves);
        self
    }
}

impl Stage {
    /// The saves that a player would have by now: those that the game started with, and what it
    /// has changed.
    ///
    /// # Errors
    /// If a value fails to serialize, or would not load again.
    pub fn saves(&self) -> Result<Saves, Error> {
        save::current(self.world())
    }
}
