//! Timing two sides of a workload against each other.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Rounds that fill caches and grow buffers, and are not counted.
const WARM_UP_ROUNDS: usize = 2;

/// Rounds go on until there are this many and [`DURATION`] has passed.
const ROUNDS: usize = 15;
const DURATION: Duration = Duration::from_secs(1);

/// Once a row has taken [`PATIENCE`], this many are enough.
const FEWEST_ROUNDS: usize = 5;
const PATIENCE: Duration = Duration::from_secs(4);

/// The median time of a round on each side.
pub struct Times {
    pub ours: Duration,
    pub peer: Duration,
}

/// Runs rounds of both sides in turn. Only what a round passes to its [`Stopwatch`] counts, so it
/// can set up before and check after.
pub fn compare(
    mut ours: impl FnMut(&mut Stopwatch),
    mut peer: impl FnMut(&mut Stopwatch),
) -> Times {
    let mut rounds = [Vec::new(), Vec::new()];
    let mut whole = Stopwatch::default();
    while !is_enough(rounds[0].len().saturating_sub(WARM_UP_ROUNDS), whole.elapsed) {
        whole.time(|| {
            rounds[0].push(round(&mut ours));
            rounds[1].push(round(&mut peer));
        });
    }
    let [ours, peer] = rounds.map(|mut times| median(&mut times[WARM_UP_ROUNDS..]));
    Times { ours, peer }
}

/// Adds up the timed parts of one round.
#[derive(Default)]
pub struct Stopwatch {
    elapsed: Duration,
}

impl Stopwatch {
    /// The time so far.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Times `work` by the wall clock, as work on several threads needs. Its result is dropped by
    /// the caller, outside the timing.
    #[allow(clippy::disallowed_methods, reason = "a benchmark has to read the clock")]
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = black_box(work());
        self.elapsed += start.elapsed();
        result
    }

    /// Like [`time`](Self::time), but counts only while this thread runs. On a busy machine, the
    /// side with the longer rounds would otherwise lose its turn more often.
    pub fn time_thread<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = cpu_time::ThreadTime::now();
        let result = black_box(work());
        self.elapsed += start.elapsed();
        result
    }
}

fn is_enough(rounds: usize, elapsed: Duration) -> bool {
    (rounds >= ROUNDS && elapsed >= DURATION) || (rounds >= FEWEST_ROUNDS && elapsed >= PATIENCE)
}

fn round(side: &mut impl FnMut(&mut Stopwatch)) -> Duration {
    let mut stopwatch = Stopwatch::default();
    side(&mut stopwatch);
    stopwatch.elapsed
}

fn median(times: &mut [Duration]) -> Duration {
    *times.select_nth_unstable(times.len() / 2).1
}
