//! Applying queued commands, and stopping chains of them that never end.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Profiler, World};
use crate::storage::Tick;
use crate::system::CommandStack;
use crate::type_name::shorten;
use crate::{Error, ErrorKind};

/// How many commands can each be set off by the one before. These wait on the heap.
const LONGEST_CHAIN: u32 = 10_000;
/// How deep schedules, `Commands::queue` and `Commands::trigger_first` can nest. These use the stack.
const DEEPEST_NESTING: u32 = 100;

/// The state of the calls in progress. It is no part of a snapshot.
#[derive(Default)]
pub(super) struct Nesting {
    pub depth: u32,
    /// The last run of the `&mut World` system that is running, or zero.
    pub since: Tick,
    /// The first tick that the running `&mut World` system will find new next time, or zero.
    pub news: Tick,
    /// A restore or an assignment changes this, which outdates the commands that are waiting.
    pub timeline: Timeline,
    /// The observer that ran last, to name in an error.
    pub last_observer: Option<&'static str>,
    pub tracer: Option<super::trace::Tracer>,
    pub profiler: Option<Arc<dyn Profiler>>,
    /// A limit was hit: everything is dropped until the outermost call returns.
    is_abandoned: bool,
    /// Commands wait for the end of `World::in_one_go`.
    is_held: bool,
    /// Empty, and kept for their memory. There is one for each level at which commands were applied.
    spare: Vec<CommandStack>,
}

/// Differs between any two worlds of a process. It is only ever compared, so it decides no order.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Timeline(u64);

impl Default for Timeline {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl World {
    /// Ids that were reserved in one timeline mean nothing in another.
    pub(crate) fn timeline(&self) -> Timeline {
        self.nesting.timeline
    }

    /// Makes several changes as one. Their observers run as usual, but the commands of those wait
    /// until `changes` has returned. So no snapshot is taken, and none restored, halfway through.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// let mut world = World::new();
    /// world.observe(|on: On<Add<Name>>, mut commands: Commands| commands.despawn(on.entity()));
    /// world.in_one_go(|world| {
    ///     world.spawn(Name::new("mayfly"));
    ///     assert_eq!(world.entity_count(), 1);
    /// });
    /// assert_eq!(world.entity_count(), 0);
    /// ```
    pub fn in_one_go<T>(&mut self, changes: impl FnOnce(&mut Self) -> T) -> T {
        self.flushed(|world| {
            let was_held = std::mem::replace(&mut world.nesting.is_held, true);
            let hold = Hold { world, was_held };
            changes(hold.world)
        })
    }

    /// Makes a change, and applies the commands of the observers that it sets off.
    #[inline(always)]
    pub(super) fn flushed<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        self.end_own_writes();
        let unwinding = DropCommands(self);
        let result = change(unwinding.0);
        std::mem::forget(unwinding);
        self.flush();
        result
    }

    /// From here on, what is written is news even to the `&mut World` system that is running. This
    /// comes before anything that could run an observer, so that whether one does makes no difference.
    #[inline(always)]
    pub(super) fn end_own_writes(&mut self) {
        self.store.now = self.store.now.max(self.nesting.news);
    }

    #[inline(always)]
    pub(super) fn flush(&mut self) {
        if !self.pending().is_empty() {
            self.nested(Self::apply_commands);
        }
    }

    /// Depth first: what a command sets off is applied before the command after it.
    fn apply_commands(&mut self) {
        self.deliver_urgent();
        if self.nesting.is_held {
            return;
        }
        let mut waiting = self.nesting.spare.pop().unwrap_or_default();
        let (mut chain, timeline) = (0, self.nesting.timeline);
        loop {
            self.pending().queue.pour(&mut waiting, chain + 1);
            let Some(length) = waiting.next_chain() else { break };
            chain = length;
            if chain > LONGEST_CHAIN {
                self.abandon(&format!(
                    "a chain of {LONGEST_CHAIN} commands, each set off by the one before"
                ));
            }
            waiting.finish_next((!self.nesting.is_abandoned).then_some(self));
            // A command put another world in this one's place, where the others' ids mean nothing.
            if self.nesting.timeline != timeline {
                waiting.clear();
            }
        }
        self.nesting.spare.push(waiting);
    }

    pub(super) fn deliver_urgent(&mut self) {
        if !self.pending().urgent.is_empty() {
            let triggers = std::mem::take(&mut self.pending().urgent);
            let timeline = self.nesting.timeline;
            for trigger in triggers {
                if self.nesting.timeline == timeline {
                    self.nested(trigger);
                }
            }
        }
    }

    /// Runs `work` one level deeper, unless that is too deep.
    pub(super) fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.nesting.depth >= DEEPEST_NESTING {
            self.abandon(&format!("{DEEPEST_NESTING} schedules, observers or commands, each running inside the one before"));
        }
        let Nesting { depth, since, news, .. } = self.nesting;
        let level = Level { world: self, depth, since, news };
        level.world.nesting.depth += 1;
        (!level.world.nesting.is_abandoned).then(|| work(level.world))
    }

    #[cold]
    fn abandon(&mut self, limit: &str) {
        self.nesting.is_abandoned = true;
        let culprit = self
            .nesting
            .last_observer
            .map_or(String::new(), |name| format!(" (the last observer was `{}`)", shorten(name)));
        self.fail(Error::new(
            ErrorKind::Runaway,
            format!("stopped at the limit of {limit}{culprit}: give the loop a way to end"),
        ));
    }
}

/// Puts the nesting back as it was, also after a panic.
struct Level<'w> {
    world: &'w mut World,
    depth: u32,
    since: Tick,
    news: Tick,
}

impl Drop for Level<'_> {
    fn drop(&mut self) {
        let nesting = &mut self.world.nesting;
        (nesting.depth, nesting.since, nesting.news) = (self.depth, self.since, self.news);
        if self.depth == 0 {
            nesting.last_observer = None;
            if std::mem::take(&mut nesting.is_abandoned) || std::thread::panicking() {
                self.world.pending().clear();
            }
        }
    }
}

/// Lets commands through again, also after a panic.
struct Hold<'w> {
    world: &'w mut World,
    was_held: bool,
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        self.world.nesting.is_held = self.was_held;
    }
}

/// Keeps what was queued before a panic from being applied by some later call.
struct DropCommands<'w>(&'w mut World);

impl Drop for DropCommands<'_> {
    #[cold]
    fn drop(&mut self) {
        self.0.pending().clear();
    }
}
