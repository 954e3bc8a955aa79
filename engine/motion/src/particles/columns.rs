//! The living particles, from the oldest to the newest, with a column for each property.

use flipstage_core::math::Vec2;
use flipstage_core::state::State;

/// A lifetime is an `f32`, and may be this much longer than the whole ticks that were meant.
pub(super) const ROUNDING: f64 = 1e-6;

#[derive(State, Clone, Debug, Default)]
pub(super) struct Columns {
    pub positions: Vec<Vec2>,
    pub velocities: Vec<Vec2>,
    pub lives: Vec<Life>,
    pub looks: Vec<Look>,
}

#[derive(State, Clone, Copy, Debug)]
pub(super) struct Life {
    /// On the emitter's clock. Ages are worked out from it, so that they do not drift.
    pub birth: f64,
    pub lifetime: f32,
}

impl Life {
    #[inline]
    pub fn is_over(self, now: f64) -> bool {
        now - self.birth >= f64::from(self.lifetime) * (1.0 - ROUNDING)
    }
}

/// How a particle looked at its birth. The rest follows from its age, and only when it is drawn.
#[derive(State, Clone, Copy, Debug)]
pub(super) struct Look {
    pub rotation: f32,
    pub spin: f32,
    pub scale: f32,
    pub alpha: f32,
    /// The scale of the node that it was left behind by.
    pub enlargement: f32,
}

impl Columns {
    #[inline]
    pub fn push(&mut self, position: Vec2, velocity: Vec2, life: Life, look: Look) {
        self.positions.push(position);
        self.velocities.push(velocity);
        self.lives.push(life);
        self.looks.push(look);
    }

    /// Keeps the order of the others, so that none jumps in front of another.
    pub fn remove_dead(&mut self, now: f64) {
        let (mut kept, mut next) = (0, 0);
        while next < self.lives.len() {
            let living = self.lives[next..].iter().take_while(|life| !life.is_over(now)).count();
            if living > 0 && kept < next {
                let run = next..next + living;
                self.positions.copy_within(run.clone(), kept);
                self.velocities.copy_within(run.clone(), kept);
                self.lives.copy_within(run.clone(), kept);
                self.looks.copy_within(run, kept);
            }
            (kept, next) = (kept + living, next + living + 1);
        }
        self.positions.truncate(kept);
        self.velocities.truncate(kept);
        self.lives.truncate(kept);
        self.looks.truncate(kept);
    }
}
