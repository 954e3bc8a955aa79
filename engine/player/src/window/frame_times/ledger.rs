//! Adding up the time of each system.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use flipstage_core::ecs::Profiler;

use super::Clock;

/// Systems of one name share an account. One that runs others is not charged for them.
pub(super) struct Ledger {
    clock: Clock,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    /// Each name's place in `costs`.
    accounts: BTreeMap<String, usize>,
    costs: Vec<Duration>,
    /// The accounts of the systems that are running, the innermost last.
    running: Vec<usize>,
    /// Since when that one has not been charged.
    since: Duration,
}

impl Ledger {
    pub fn new(clock: Clock) -> Self {
        Self { clock, books: Mutex::default() }
    }

    /// What was spent since the last call, the dearest first.
    pub fn take(&self) -> Vec<(String, Duration)> {
        let Books { accounts, costs, .. } = std::mem::take(&mut *self.books());
        let mut spent: Vec<(String, Duration)> =
            accounts.into_iter().map(|(name, account)| (name, costs[account])).collect();
        spent.sort_by_key(|(_, cost)| Reverse(*cost));
        spent
    }

    /// Charges the innermost system, and does `work` at no one's cost.
    fn between_turns(&self, work: impl FnOnce(&mut Books)) {
        let (now, books) = ((self.clock)(), &mut *self.books());
        if let Some(account) = books.running.last() {
            books.costs[*account] += now - books.since;
        }
        work(books);
        books.since = (self.clock)();
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Profiler for Ledger {
    fn enter(&self, system: &str) {
        self.between_turns(|books| {
            let account = books.accounts.get(system).copied().unwrap_or_else(|| {
                books.accounts.insert(system.to_owned(), books.costs.len());
                books.costs.push(Duration::ZERO);
                books.costs.len() - 1
            });
            books.running.push(account);
        });
    }

    fn leave(&self) {
        self.between_turns(|books| _ = books.running.pop());
    }
}
