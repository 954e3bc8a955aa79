//! Threads that are kept between frames, and help with work that borrows from its caller.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};

type Job<'a> = &'a (dyn Fn() + Sync);

pub struct Pool {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
}

impl Pool {
    /// Starts this many threads, or as many as the system allows.
    pub fn new(count: usize) -> Self {
        let shared: Arc<Shared> = Arc::default();
        let mut state: MutexGuard<'_, State> = shared.lock();
        let spawn = |_| {
            let shared: Arc<Shared> = shared.clone();
            Builder::new().name("flipstage-draw".into()).spawn(move || shared.serve()).ok()
        };
        let threads: Vec<JoinHandle<()>> = (0..count).map_while(spawn).collect();
        // A thread allocates as it starts, which should not spill into a later frame.
        state.busy = threads.len();
        drop(shared.wait_until_idle(state));
        Self { shared, threads }
    }

    /// Calls `job` on this thread, and once on each other that wakes before that call returns. So
    /// the job must take work from a common supply until there is none.
    pub fn run(&mut self, job: Job<'_>) {
        // SAFETY: a thread takes the job and counts itself busy under one lock. Below, whether or
        // not the job panics, it is withdrawn and no thread is busy before this function ends.
        let lent: Job<'static> = unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(job) };
        let mut state: MutexGuard<'_, State> = self.shared.lock();
        (state.job, state.round) = (Some(lent), state.round + 1);
        drop(state);
        self.shared.news.notify_all();
        let outcome = catch_unwind(AssertUnwindSafe(job));
        let mut state: MutexGuard<'_, State> = self.shared.lock();
        state.job = None;
        let panic = self.shared.wait_until_idle(state).panic.take();
        if let Some(panic) = outcome.err().or(panic) {
            resume_unwind(panic);
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.lock().is_closed = true;
        self.shared.news.notify_all();
        for thread in self.threads.drain(..) {
            // A job's panic was caught and passed on at the time.
            let _ = thread.join();
        }
    }
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    /// Tells the threads of a job, or of the end.
    news: Condvar,
    /// Tells the caller that none is busy.
    idle: Condvar,
}

#[derive(Default)]
struct State {
    job: Option<Job<'static>>,
    /// How many jobs there have been.
    round: u64,
    /// The threads that are starting, or in the job.
    busy: usize,
    panic: Option<Box<dyn Any + Send>>,
    is_closed: bool,
}

impl Shared {
    fn serve(&self) {
        let (mut state, mut round) = (self.lock(), 0);
        loop {
            state.busy -= 1;
            self.idle.notify_one();
            let is_quiet =
                |it: &mut State| !it.is_closed && (it.job.is_none() || it.round == round);
            state = self.news.wait_while(state, is_quiet).unwrap_or_else(PoisonError::into_inner);
            let Some(job) = state.job else { return };
            (round, state.busy) = (state.round, state.busy + 1);
            drop(state);
            let panic = catch_unwind(AssertUnwindSafe(job)).err();
            state = self.lock();
            if state.panic.is_none() {
                state.panic = panic;
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_until_idle<'a>(&self, state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        self.idle.wait_while(state, |state| state.busy > 0).unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;

    use super::*;

    #[test]
    fn every_thread_joins_in_once_and_has_finished_when_the_job_returns() {
        let (mut pool, together, calls) = (Pool::new(3), Barrier::new(4), AtomicUsize::new(0));
        for round in 1..=20 {
            pool.run(&|| {
                together.wait();
                calls.fetch_add(1, Ordering::Relaxed);
            });
            assert_eq!(calls.load(Ordering::Relaxed), 4 * round);
        }
    }

    #[test]
    fn a_panic_on_any_thread_reaches_the_caller_and_spares_the_pool() {
        let (mut pool, together, caller) = (Pool::new(1), Barrier::new(2), thread::current().id());
        for is_callers in [false, true, false] {
            let job = || {
                together.wait();
                if (thread::current().id() == caller) == is_callers {
                    resume_unwind(Box::new(7));
                }
            };
            let panic = catch_unwind(AssertUnwindSafe(|| pool.run(&job))).unwrap_err();
            assert_eq!(panic.downcast_ref(), Some(&7));
        }
    }
}
