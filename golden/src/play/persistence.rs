//! Asserting that a saved world plays on as the game would have.

use super::Play;
use crate::divergence::loaded::{self, SaveCheck};

/// Saved worlds.
impl Play {
    /// Asserts that the game's slots hold all that a player would notice. It saves the world, loads
    /// that into a freshly started game, and plays both on for so many ticks, or as a [`SaveCheck`] says.
    ///
    /// Both get the input that is held, pending or [queued](Self::queue_replay). They are copies, so
    /// the test goes on from where it was.
    ///
    /// ```
    /// use flipstage::prelude::*;
    /// use flipstage::save::{Persist, Persistent};
    ///
    /// #[derive(Component, Clone, serde::Serialize, serde::Deserialize)]
    /// struct Age(u32);
    ///
    /// let game = Game::new("tree", 8, 8)
    ///     .persist(Persist::new().slots(["only"]).component::<Age>("age"))
    ///     .spawn((Persistent, Age(0)))
    ///     .systems(|ages: Query<&mut Age>| ages.into_iter().for_each(|age| age.0 += 1));
    /// flipstage_golden::play!(game).ticks(30).assert_saves(60);
    /// ```
    ///
    /// # Panics
    /// If they do not, with the entities, components and resources that differ.
    #[track_caller]
    pub fn assert_saves(&mut self, check: impl Into<SaveCheck>) -> &mut Self {
        let input = |ahead| self.scripted(ahead);
        if let Err(fault) = loaded::check(&self.origin, self.stage.clone(), &check.into(), &input) {
            panic!("the world saved after {} ticks does not play on: {fault}", self.stage.ticks());
        }
        self
    }
}
