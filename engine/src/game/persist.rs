//! Declaring the slots in which a game saves its world.

use super::Game;
use crate::save::Persist;

impl Game {
    /// Declares slots, and what they hold of the world. The resource [`Slots`](crate::save::Slots)
    /// lists them. Several declarations add up.
    pub fn persist(mut self, persist: Persist) -> Self {
        self.saves.push(Box::new(|world| persist.add_to(world)));
        self
    }
}
