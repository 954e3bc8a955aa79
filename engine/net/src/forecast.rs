//! The game as it is shown: the confirmed stage, and some ticks on guessed input.

use std::collections::VecDeque;

use flipstage_core::Stage;
use flipstage_core::input::{InputEvent, Seat};

use crate::run::Machine;

/// A copy of a machine's stage that runs ahead of it. A rollback is one more copy, and the ticks again.
#[derive(Debug)]
pub struct Forecast {
    stage: Stage,
    /// The input of each tick by which it is ahead.
    ran: VecDeque<Vec<InputEvent>>,
    /// Whether the last of those failed. If its input is confirmed, the real one fails too.
    has_failed: bool,
    viewer: Seat,
}

impl Forecast {
    /// One that is not ahead yet.
    pub fn new(confirmed: &Stage) -> Self {
        Self { stage: confirmed.clone(), ran: VecDeque::new(), has_failed: false, viewer: Seat(0) }
    }

    /// Runs ahead by these ticks, which follow the machine's. Where it has run one with other input,
    /// it goes back first, and then at least as far as it was.
    pub fn follow(&mut self, mut ticks: Vec<Vec<InputEvent>>, machine: &mut dyn Machine) {
        if self.ran.iter().zip(&ticks).any(|(ran, wanted)| ran != wanted) {
            ticks.extend(self.ran.iter().skip(ticks.len()).cloned());
            self.go_back(machine);
        }
        for input in ticks.into_iter().skip(self.ran.len()) {
            if self.has_failed || self.stage.has_quit() {
                break;
            }
            self.ran.push_back(input);
            let ran = self.ran.make_contiguous();
            machine.attempt(ran);
            self.has_failed = self.stage.tick(&ran[ran.len() - 1]).is_err();
            machine.attempt(&[]);
            machine.hear(self.stage.world());
        }
    }

    pub(crate) fn stage(&mut self) -> &mut Stage {
        &mut self.stage
    }

    pub(crate) fn shown(&self) -> &Stage {
        &self.stage
    }

    pub(crate) fn lead(&self) -> u64 {
        self.ran.len() as u64
    }

    pub(crate) fn view_as(&mut self, player: Seat) {
        self.viewer = player;
        self.stage.view_as(player);
    }

    /// If its first tick had this input, that is now the machine's to run.
    pub(crate) fn hand_over(&mut self, input: &[InputEvent]) -> bool {
        self.ran.pop_front_if(|ran| ran == input).is_some()
    }

    pub(crate) fn go_back(&mut self, machine: &mut dyn Machine) {
        machine.undo(self.lead());
        self.stage.clone_from(machine.stage());
        self.stage.view_as(self.viewer);
        self.ran.clear();
        self.has_failed = false;
    }
}
