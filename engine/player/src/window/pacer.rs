//! When ticks are due.

use std::time::Duration;

const NANOSECONDS: u128 = 1_000_000_000;

/// Tick `n` is due `n / rate` seconds after the start, so lateness never adds up.
pub(super) struct Pacer {
    rate: u32,
    /// How many have been run or given up.
    passed: u128,
}

impl Pacer {
    pub fn new(rate: u32) -> Self {
        Self { rate, passed: 0 }
    }

    /// How many ticks to run now. After a stall, a tenth of a second is caught up on and the rest
    /// is given up, so a game that cannot keep pace slows down, and is still drawn.
    pub fn take_due(&mut self, now: Duration) -> u32 {
        let reached = (now.as_nanos() * u128::from(self.rate) / NANOSECONDS).max(self.passed);
        let due = reached - std::mem::replace(&mut self.passed, reached);
        due.min(self.rate.div_ceil(10).into()) as u32
    }

    /// How much of the time from the last tick that was due to the next has passed, from 0 to 1.
    pub fn part(&self, now: Duration) -> f32 {
        (now.as_secs_f64() * f64::from(self.rate) - self.passed as f64).clamp(0.0, 1.0) as f32
    }

    /// The time to sleep until.
    #[cfg(desktop)]
    pub fn next_due(&self) -> Duration {
        Duration::from_nanos(((self.passed + 1) * NANOSECONDS).div_ceil(self.rate.into()) as u64)
    }
}
