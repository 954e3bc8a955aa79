//! Knowing a one-shot or a jump again when its tick is run a second time.

use std::collections::VecDeque;

use flipstage_core::state::{State, hash};

/// The most one-shots that are remembered.
const MOST: usize = 1_024;

/// By so many ticks a correction may move a one-shot that still counts as the same.
const LEEWAY: u64 = 15;

/// An undone one-shot may come again in a later rollback, which goes back no further than this.
const DEEPEST: u64 = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct Echoes {
    /// The tick that is being heard, and the furthest that has been.
    now: u64,
    reached: u64,
    /// The tick and the sound of those that were played, in order.
    played: VecDeque<(u64, u64)>,
    /// Those whose ticks were undone, and that have not come again.
    undone: Vec<(u64, u64)>,
}

impl Echoes {
    /// Returns whether the tick is heard for the first time.
    pub fn begin_tick(&mut self) -> bool {
        self.now += 1;
        self.undone.retain(|(tick, _)| tick + DEEPEST >= self.now);
        let reached = self.reached.max(self.now);
        std::mem::replace(&mut self.reached, reached) < self.now
    }

    pub fn undo(&mut self, ticks: u64) {
        self.now = self.now.saturating_sub(ticks);
        let kept = self.played.partition_point(|(tick, _)| *tick <= self.now);
        self.undone.extend(self.played.drain(kept..));
        self.undone.sort_unstable();
    }

    pub fn is_new(&mut self, sound: &impl State) -> bool {
        let sound = hash(sound);
        if self.played.len() == MOST {
            self.played.pop_front();
        }
        self.played.push_back((self.now, sound));
        let is_same = |(tick, it): &(u64, u64)| *it == sound && tick.abs_diff(self.now) <= LEEWAY;
        self.undone.iter().position(is_same).map(|index| self.undone.remove(index)).is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_one_shot_that_one_rollback_lacks_is_known_in_the_next() {
        let mut echoes = Echoes::default();
        let heard = [true, false, true].map(|has_shot| {
            let ticks = 0..30;
            let new = ticks.filter(|tick| {
                echoes.begin_tick();
                *tick == 5 && has_shot && echoes.is_new(&"shot")
            });
            let count = new.count();
            echoes.undo(30);
            count
        });
        assert_eq!(heard, [1, 0, 0]);
    }
}
