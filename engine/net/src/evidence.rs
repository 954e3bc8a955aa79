//! What a machine keeps of a match, so that it can play any tick again.

use std::collections::VecDeque;

use flipstage_core::Stage;
use flipstage_core::input::InputEvent;
use flipstage_core::replay::Replay;
use flipstage_core::time::Time;

use crate::desync::Desync;

/// The start, and one for each of the last seconds.
const MOST_SNAPSHOTS: usize = 4;

pub(crate) struct Evidence {
    pub input: Replay,
    snapshots: VecDeque<Stage>,
    /// The first tick that was disputed, a snapshot from before it, and the game after it if that is known.
    dispute: Option<(u64, Stage, Option<Stage>)>,
}

impl Evidence {
    pub fn new(start: &Stage) -> Self {
        Self { input: Replay::of(start), snapshots: [start.clone()].into(), dispute: None }
    }

    pub fn note(&mut self, input: &[InputEvent], after: &Stage) {
        self.input.push(input);
        if after.ticks().is_multiple_of(after.world().res::<Time>().rate().into()) {
            self.snapshots.push_back(after.clone());
        }
        if self.snapshots.len() > MOST_SNAPSHOTS {
            self.snapshots.remove(1);
        }
    }

    pub fn keep(&mut self, tick: u64, after: Option<&Stage>) {
        let before = self.snapshots.iter().rfind(|snapshot| snapshot.ticks() <= tick);
        if let Some(before) = before.filter(|_| self.dispute.is_none() && tick < self.input.ticks())
        {
            self.dispute = Some((tick, before.clone(), after.cloned()));
        }
    }

    pub fn desync(&self, machine: String) -> Option<Desync> {
        let (tick, snapshot, after) = self.dispute.as_ref()?;
        let mut before = snapshot.clone();
        // One that fails now has changed its mind, and the account shows that by its hash.
        _ = (before.ticks()..*tick).try_for_each(|tick| before.tick(self.input.input(tick)));
        Some(Desync::new(machine, *tick, before, self.input.input(*tick), after.as_ref()))
    }
}
