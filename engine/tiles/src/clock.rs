//! The time that animated tiles go by.

use flipstage_core::ecs::{Component, Res, system};
use flipstage_core::time::{Pace, Time};

/// The ticks that a node has lived, at its [`Pace`].
///
/// It is no `Seconds`, since it sums the speeds as floats: the sum is in the state hash, and with
/// fractions some frames would show in another tick than they do in recorded games.
#[derive(Component, Clone, Copy, Default)]
pub(super) struct TileClock(f64);

impl TileClock {
    pub fn microseconds(self, time: &Time) -> u64 {
        (self.0 * 1e6 / f64::from(time.rate()) + 0.5) as u64
    }
}

system!(
    #[each]
    pub(super) fn advance_clocks(clock: &mut TileClock, pace: Option<&Pace>, time: Res<Time>) {
        if time.ticks() > 0 {
            clock.0 += f64::from(pace.map_or(1.0, Pace::speed));
        }
    }
);
