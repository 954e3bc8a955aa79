//! Game time: a whole count of fixed ticks. Durations are written in seconds and never drift.

mod pace;
mod seconds;
mod timer;

pub(crate) use pace::plugin;
pub use pace::{Freeze, Pace, Paused, Speed};
pub use seconds::Seconds;
pub use timer::Timer;

use crate::ecs::Component;

/// A [`Timer`] and an action count parts of a tick in whole units. This is 2⁹ · 3² · 5⁵ · 7², so that
/// the durations which people write are whole numbers of them. New code should count in [`Seconds`].
// They cannot do so themselves: their state holds the count, and they round a tick at a speed such
// as 1/13 to a whole unit, so a fraction would end some of them a tick sooner.
pub const UNITS_IN_A_TICK: u64 = 705_600_000;

/// The resource that tells the time. During a tick, that tick counts as having passed.
/// Loading a [slot](crate::save::Slots) sets it to the time of the save.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    ticks: u64,
    rate: u32,
}

impl Time {
    /// How many ticks have begun: 1 during the first, and 0 before it.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How many ticks make a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The length of a tick, in seconds.
    pub fn delta(&self) -> f32 {
        1.0 / self.rate as f32
    }

    /// The length of a tick as a fraction, which adds up without drift.
    pub fn exact_delta(&self) -> Seconds {
        Seconds::of(1, self.rate)
    }

    /// The seconds since the game began.
    pub fn elapsed(&self) -> f32 {
        Seconds::of(self.ticks, self.rate).as_f32()
    }

    /// Whether the time reached a further multiple of `period` seconds in this tick.
    ///
    /// At 60 ticks a second, `every(1.5)` is true in the 90th tick and then in every 90th.
    ///
    /// # Panics
    /// Unless `period` is finite and more than zero.
    #[track_caller]
    pub fn every(&self, period: f32) -> bool {
        let period = Seconds::period(period);
        let periods = |ticks: u64| period.fits_in(ticks.into(), self.rate.into());
        periods(self.ticks) > periods(self.ticks.saturating_sub(1))
    }

    pub(crate) fn new(rate: u32) -> Self {
        Self { ticks: 0, rate }
    }

    /// It leaves room to count on, whatever a damaged file says.
    pub(crate) fn go_to(&mut self, ticks: u64) {
        self.ticks = ticks.min(1 << 48);
    }

    pub(crate) fn advance(&mut self) {
        self.ticks += 1;
    }
}
