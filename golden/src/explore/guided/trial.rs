//! Trying shorter input on all threads. The attempts count as if each were made after the one before,
//! so the number of threads changes nothing.

use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use flipstage::Stage;
use flipstage::input::InputEvent;
use flipstage::replay::Replay;
use rayon_core::ThreadPool;

use crate::explore::finding::run;
use crate::explore::gesture::{Gesture, events_by_tick, gestures_of};
use crate::explore::shrink::Candidates;

/// Of the best input so far, so that an attempt plays only from where it differs.
const SNAPSHOTS: u64 = 32;

/// Less input hardly ever takes more than so many ticks longer after its last gesture.
const SLACK: u64 = 24;

/// Runs a tick, and says whether the input has done its job or has failed, once it knows.
pub(super) type Step<'a> = dyn Fn(&mut Stage, &[InputEvent]) -> Option<bool> + Sync + 'a;

pub(super) struct Trial<'a> {
    pub best: Replay,
    /// No attempt begins once so many more ticks have been played.
    pub budget: u64,
    /// Candidates begin after so many ticks of the best.
    kept: u64,
    step: &'a Step<'a>,
    pool: &'a ThreadPool,
    /// Of the best, so many ticks apart.
    snapshots: Mutex<Vec<Stage>>,
    stride: u64,
}

impl<'a> Trial<'a> {
    pub fn new(
        pool: &'a ThreadPool,
        start: &Stage,
        best: Replay,
        kept: u64,
        step: &'a Step<'a>,
    ) -> Self {
        let (snapshots, stride) =
            (Mutex::new(vec![start.clone()]), best.ticks().div_ceil(SNAPSHOTS).max(16));
        Self { best, budget: 0, kept, step, pool, snapshots, stride }
    }

    /// Of so many candidates, the first that does the job becomes the best. Gives its number and its ticks.
    pub fn keep_first(&mut self, count: usize, candidate: &Candidates<'_>) -> Option<(usize, u64)> {
        let (next, end, spent) = (AtomicUsize::new(0), AtomicUsize::new(count), AtomicU64::new(0));
        let attempt = || {
            let number = (spent.load(SeqCst) < self.budget).then(|| next.fetch_add(1, SeqCst))?;
            let is_needed = || number < end.load(SeqCst);
            let (ticks, good) =
                is_needed().then(|| self.attempt(&candidate(number), &is_needed))?;
            spent.fetch_add(ticks, SeqCst);
            end.fetch_min(if good.is_some() { number } else { count }, SeqCst);
            Some((number, ticks, good))
        };
        let mut attempts =
            self.pool.broadcast(|_| Vec::from_iter(std::iter::from_fn(attempt))).concat();
        attempts.sort_by_key(|(number, ..)| *number);
        let (number, shorter) = attempts.into_iter().find_map(|(number, ticks, good)| {
            let was_affordable = self.budget > 0;
            self.budget = self.budget.saturating_sub(ticks);
            Some((number, good.filter(|_| was_affordable)?))
        })?;
        let valid = 1 + shared_ticks(&shorter, &self.best) / self.stride;
        self.snapshots.get_mut().expect("no attempt panics").truncate(valid as usize);
        self.best = shorter;
        Some((number, self.best.ticks().saturating_sub(self.kept)))
    }

    /// Gives how many ticks it played, and the input if that does the job.
    fn attempt(&self, gestures: &[Gesture], is_needed: &dyn Fn() -> bool) -> (u64, Option<Replay>) {
        let Self { best, kept, step, stride, .. } = self;
        let (mut input, mut events) = (best.clone(), events_by_tick(gestures));
        input.forget_after(best.ticks().min(*kept));
        (*kept..best.ticks())
            .for_each(|it| input.push(&events.remove(&(it - kept)).unwrap_or_default()));
        let last = |all: &[Gesture]| all.iter().map(|it| it.tick + it.hold).max().unwrap_or(0);
        let end =
            (best.ticks() + last(gestures) + SLACK).saturating_sub(last(&gestures_of(best, *kept)));
        let nearest = shared_ticks(&input, best).saturating_sub(1) / stride;
        let (mut stage, mut played) = (self.snapshot(nearest), 0);
        let verdict = (nearest * stride..input.ticks().min(end))
            .take_while(|_| is_needed())
            .find_map(|tick| {
                played += 1;
                step(&mut stage, input.input(tick))
            });
        input.forget_after(nearest * stride + played);
        (played, (verdict == Some(true)).then_some(input))
    }

    fn snapshot(&self, number: u64) -> Stage {
        let mut snapshots = self.snapshots.lock().expect("no attempt panics");
        for last in snapshots.len() as u64 - 1..number {
            let mut stage = snapshots[last as usize].clone();
            run(&mut stage, &self.best, last * self.stride..(last + 1) * self.stride);
            snapshots.push(stage);
        }
        snapshots[number as usize].clone()
    }
}

/// For how many ticks two inputs are the same.
pub(super) fn shared_ticks(one: &Replay, other: &Replay) -> u64 {
    let ticks = one.ticks().min(other.ticks());
    (0..ticks).find(|tick| one.input(*tick) != other.input(*tick)).unwrap_or(ticks)
}
