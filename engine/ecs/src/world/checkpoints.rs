//! Undo and checkpoints: a stack of snapshots that lies outside of them.

use std::collections::VecDeque;

use super::{Snapshot, World};
use crate::Component;

/// The resource that holds the moments which [`World::undo`] and [`World::retry`] go back to.
/// The first [`World::checkpoint`] adds it, without a limit, unless the game has added its own.
///
/// ```
/// # use flipstage_ecs::*;
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Moves(u32);
/// let mut world = World::new();
/// world.insert_resource(Moves(0)).insert_resource(Checkpoints::at_most(2));
/// for _ in 0..5 {
///     world.checkpoint();
///     world.res_mut::<Moves>().0 += 1;
/// }
/// (0..5).for_each(|_| world.undo());
/// assert_eq!(world.res::<Moves>().0, 3);
/// ```
#[derive(Component, Clone, Debug, Default)]
pub struct Checkpoints {
    /// The latest is last.
    snapshots: VecDeque<Snapshot>,
    most: Option<usize>,
}

impl Checkpoints {
    /// None yet. Beyond so many, the oldest is forgotten.
    pub fn at_most(count: usize) -> Self {
        Self { snapshots: VecDeque::new(), most: Some(count) }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.snapshots.len()
    }

    /// Whether there is none to go back to.
    pub fn is_empty(&self) -> bool {
        self.snapshots.is_empty()
    }

    /// Forgets them all, as at the start of a level.
    pub fn clear(&mut self) {
        self.snapshots.clear();
    }
}

/// Each of these is also a system, and a command for [`Commands::queue`](crate::Commands::queue).
impl World {
    /// Adds the world as it is now to the [`Checkpoints`].
    pub fn checkpoint(&mut self) {
        if self.get_res::<Checkpoints>().is_none() {
            self.insert_resource(Checkpoints::default());
        }
        let snapshot = self.keep::<Checkpoints>().freeze(true);
        let Checkpoints { snapshots, most } = self.res_mut();
        snapshots.push_back(snapshot);
        if most.is_some_and(|most| snapshots.len() > most) {
            snapshots.pop_front();
        }
    }

    /// Goes back to the latest checkpoint, if there is one, and forgets it. What the game
    /// [keeps](Self::keep) stays as it is.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # let mut world = World::new();
    /// world.checkpoint();
    /// let mistake = world.spawn(Name::new("mistake"));
    /// world.undo();
    /// assert!(!world.is_alive(mistake));
    /// ```
    pub fn undo(&mut self) {
        let latest = self.get_res_mut::<Checkpoints>().and_then(|all| all.snapshots.pop_back());
        latest.inspect(|snapshot| self.go_back(snapshot, true));
    }

    /// Like [`undo`](Self::undo), but the checkpoint stays for another try.
    pub fn retry(&mut self) {
        let latest = self.get_res::<Checkpoints>().and_then(|all| all.snapshots.back().cloned());
        latest.inspect(|snapshot| self.go_back(snapshot, true));
    }
}
