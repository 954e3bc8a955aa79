//! The particles that an emitter has made.

use flipstage_core::ecs::{Component, Rng};
use flipstage_core::math::Vec2;

use super::Emitter;
use super::columns::Columns;
use super::step::burst_time;

/// The living particles of a node's [`Emitter`], which brings this with it.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn puff(particles: &mut Particles, input: Res<Input>) {
///         if input.just_pressed(Button::Space) {
///             particles.emit(20);
///         }
///     }
/// );
/// ```
#[derive(Component, Clone, Debug, Default)]
pub struct Particles {
    pub(super) columns: Columns,
    /// `None` until the first step.
    pub(super) rng: Option<Rng>,
    /// What `rng` starts from, unless the emitter says otherwise.
    pub(super) seed: Option<u64>,
    /// The seconds that the emitter has run. It is no `Seconds`, since each particle's birth and
    /// place come from this very float, rounding and all.
    pub(super) clock: f64,
    /// The part of the next particle that the rate has made so far.
    pub(super) credit: f64,
    pub(super) emitted: u64,
    pub(super) requested: u32,
    /// Where the node was at the last step.
    pub(super) last_position: Vec2,
    /// How it had moved since the step before.
    pub(super) last_move: Vec2,
}

impl Particles {
    /// How many are alive.
    pub fn len(&self) -> usize {
        self.columns.positions.len()
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many were ever made.
    pub fn emitted(&self) -> u64 {
        self.emitted
    }

    /// Where each one is, from the oldest: in the node's space if its emitter is local, and
    /// otherwise in the world, or on the screen if the node is fixed there.
    pub fn positions(&self) -> &[Vec2] {
        &self.columns.positions
    }

    /// How fast each one moves, in the same space and order.
    pub fn velocities(&self) -> &[Vec2] {
        &self.columns.velocities
    }

    /// Has this many more made when particles next move.
    pub fn emit(&mut self, count: u32) {
        self.requested = self.requested.saturating_add(count);
    }

    /// Removes them all, and starts the emitter's bursts, total and random numbers again.
    pub fn restart(&mut self) {
        *self = Self { seed: self.seed, ..Self::default() };
    }

    /// Whether some were made, all have died, and `emitter` as it is will make no more.
    pub fn is_finished(&self, emitter: &Emitter) -> bool {
        let is_spent = emitter.total.is_some_and(|total| self.emitted >= total.into());
        let has_bursts_left = emitter.bursts.iter().any(|burst| burst_time(burst) >= self.clock);
        let is_idle = emitter.rate == 0.0 && self.requested == 0 && !has_bursts_left;
        self.is_empty() && (is_spent || (is_idle && self.emitted > 0))
    }
}
