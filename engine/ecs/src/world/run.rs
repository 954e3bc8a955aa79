//! Adding systems, and running schedules.

use std::any::TypeId;

use super::{Observers, World};
use crate::message::Cursor;
use crate::schedule::{IdTest, Schedules, SwitchModes, System, SystemId, Work};
use crate::storage::Tick;
use crate::system::{Adjustment, Inspector, Runner};
use crate::{Error, ErrorKind, IntoSystems, PostStartup, PreStartup, Schedule, Startup};

/// Stamps are moved back by `REBASE` when the count passes twice that. A system that has not run
/// for so long sees everything as changed.
const REBASE: Tick = 1 << 30;

impl World {
    /// Adds systems to the end of a schedule. While that is running, they join its next run.
    ///
    /// A conflict that the compiler could not see is reported by [`check`](Self::check), or the next run.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # #[derive(Component, Clone, Debug, PartialEq)] #[component(crate = flipstage_ecs)] struct Health(i32);
    /// # let mut world = World::new();
    /// world.insert_resource(Health(1));
    /// world.add_systems(Update, |mut health: ResMut<Health>| health.0 += 1).update()?;
    /// assert_eq!(world.res::<Health>(), &Health(2));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_systems<M>(
        &mut self,
        schedule: impl Schedule,
        systems: impl IntoSystems<M>,
    ) -> &mut Self {
        let list = self.schedules.open(&schedule);
        if let Err(error) = self.schedules.add(list, systems.into_systems(), &mut self.seeds) {
            self.fail(error);
        }
        self.settle_seeds();
        self.gate_readers(false);
        self
    }

    /// Whether each of the systems is in some schedule.
    pub fn has_systems<M>(&self, systems: impl IntoSystems<M>) -> bool {
        systems.all_ids(IdTest(&|id| self.schedules.contains(id)))
    }

    /// Takes the systems out of every schedule at once, and returns how many there were.
    pub fn remove_systems<M>(&mut self, systems: impl IntoSystems<M>) -> usize {
        self.schedules.remove(&systems.into_systems())
    }

    /// Replaces the list of schedules that each [`update`](Self::update) runs.
    pub fn set_update_order(&mut self, order: &[&dyn Schedule]) -> &mut Self {
        self.schedules.main = order.iter().map(|schedule| self.schedules.open(*schedule)).collect();
        self
    }

    /// Makes `schedule` part of each [`update`](Self::update), right after `previous`, which must be.
    pub fn add_schedule_after(
        &mut self,
        previous: impl Schedule,
        schedule: impl Schedule,
    ) -> &mut Self {
        let (previous, list) = (self.schedules.open(&previous), self.schedules.open(&schedule));
        let mut main: Vec<usize> =
            self.schedules.main.iter().copied().filter(|other| *other != list).collect();
        if let Some(place) = main.iter().position(|other| *other == previous) {
            main.insert(place + 1, list);
            self.schedules.main = main.into();
        } else {
            let (list, previous) = (self.schedules.name(list), self.schedules.name(previous));
            self.fail(Error::new(
                ErrorKind::Invalid,
                format!("{list} cannot follow {previous}, which is not part of each update"),
            ));
        }
        self
    }

    /// Runs `PreStartup`, `Startup` and `PostStartup` and enters the first modes, unless that was done.
    ///
    /// # Errors
    /// As [`run_schedule`](Self::run_schedule).
    pub fn start(&mut self) -> Result<(), Error> {
        if !std::mem::replace(&mut self.has_started, true) {
            self.seeds.close();
            self.run_schedule(PreStartup)?;
            self.run_schedule(Startup)?;
            self.run_schedule(PostStartup)?;
            self.run_schedule(SwitchModes)?;
        }
        self.check()
    }

    /// [Starts](Self::start) the world if need be, and runs `First`, `PreUpdate`, any switch of mode,
    /// `Update` and `PostUpdate`, with the schedules that were added among them.
    ///
    /// # Errors
    /// As [`run_schedule`](Self::run_schedule).
    pub fn update(&mut self) -> Result<(), Error> {
        self.start()?;
        self.schedules.main.clone().iter().try_for_each(|list| self.run_list(*list))?;
        let (schedules, observers) = (&self.schedules, &self.observers);
        self.services.mailboxes.trim(|event| slowest_cursor(schedules, observers, event, |_| true));
        Ok(())
    }

    /// Runs a schedule's systems one at a time, applying the commands of each before the next.
    ///
    /// # Errors
    /// It stops at the first system, observer or command that fails, and at a cycle in the order.
    pub fn run_schedule(&mut self, schedule: impl Schedule) -> Result<(), Error> {
        self.check()?;
        self.end_own_writes();
        self.schedules.find(&schedule).map_or(Ok(()), |list| self.run_list(list))
    }

    fn run_list(&mut self, list: usize) -> Result<(), Error> {
        let Some(order) = self.schedules.order(list)? else { return Ok(()) };
        self.make_room_for_stamps();
        self.end_own_writes();
        if self.nesting.tracer.is_some() || self.nesting.profiler.is_some() {
            return self.run_traced(&order);
        }
        let ran = self.nested(|world| {
            order.iter().try_for_each(|id| {
                let result = world.run_system(*id);
                match result.is_ok() & world.pending().is_empty() & world.failure.is_none() {
                    true => Ok(()),
                    false => world.end_turn(*id, result),
                }
            })
        });
        ran.unwrap_or_else(|| self.check())
    }

    /// Applies a system's commands, and gives the first error of its turn.
    #[cold]
    fn end_turn(&mut self, id: SystemId, result: Result<(), Error>) -> Result<(), Error> {
        self.flush();
        result.and(self.check()).map_err(|error| self.blame(id, error))
    }

    #[inline(always)]
    pub(super) fn run_system(&mut self, id: SystemId) -> Result<(), Error> {
        match self.schedules.get(id) {
            Some(System { conditions, work: Work::Function(runner), .. })
                if conditions.is_empty() =>
            {
                runner.run(&mut self.store, &self.services, None).map(drop)
            }
            _ => self.run_any_system(id),
        }
    }

    /// Apart, so that the loop over plain functions is a straight one.
    #[cold]
    #[inline(never)]
    fn run_any_system(&mut self, id: SystemId) -> Result<(), Error> {
        let Some(system) = self.schedules.get(id) else { return Ok(()) };
        for condition in &mut system.conditions {
            if !condition
                .run(&mut self.store, &self.services, None)
                .map_err(|error| error.within("its condition"))?
            {
                return Ok(());
            }
        }
        match &mut system.work {
            Work::Function(runner) => runner.run(&mut self.store, &self.services, None).map(drop),
            Work::Exclusive { function, last_run } => {
                let (function, since) =
                    (function.clone(), std::mem::replace(last_run, self.store.now));
                let outer = (self.nesting.since, self.nesting.news);
                (self.nesting.since, self.nesting.news) = (since, self.store.now.saturating_add(1));
                let result = function(self);
                (self.nesting.since, self.nesting.news) = outer;
                self.store.advance();
                result
            }
        }
    }

    #[cold]
    pub(super) fn blame(&mut self, id: SystemId, error: Error) -> Error {
        // A runaway comes up through every level, and one name is enough.
        let is_repeat = error.kind() == ErrorKind::Runaway && self.nesting.depth > 1;
        match self.schedules.get(id) {
            Some(system) if !is_repeat => error.within(format_args!("system `{}`", system.name())),
            _ => error,
        }
    }

    /// Changes the seed, and has `mix` replace the generator of each function so far.
    #[doc(hidden)]
    pub fn reseed(&mut self, seed: u64, mix: impl Fn(&crate::Rng) -> crate::Rng) {
        self.seeds.close();
        self.seeds.seed = seed;
        let systems = self.schedules.systems_mut().flat_map(System::runners_mut);
        for runner in systems.chain(self.observers.runners_mut()) {
            runner.adjust(&mut crate::system::Adjustment::Reseed(&mut |rng| Some(mix(rng))));
        }
    }

    /// Call it after adding functions.
    pub(super) fn settle_seeds(&mut self) {
        let settled = self.seeds.settle(|adjustment| {
            let systems = self.schedules.systems_mut().flat_map(System::runners_mut);
            systems
                .chain(self.observers.runners_mut())
                .for_each(|runner| runner.adjust(adjustment));
        });
        if self.has_started {
            self.seeds.close();
        }
        settled.unwrap_or_else(|error| self.fail(error));
    }

    /// Stops the messages of each system that its mode keeps from running, and starts the others'.
    pub(crate) fn gate_readers(&mut self, keeps_unread: bool) {
        let (store, services) = (&mut self.store, &self.services);
        for system in self.schedules.systems_mut() {
            if system.mode_conditions().next().is_none() || !reads_messages(system) {
                continue;
            }
            // A condition may ask whether the mode has changed. That is a wait like any other, so it
            // must refuse either way.
            let mut refuses = |condition: &Runner| {
                [0, store.now].into_iter().all(|last_run| {
                    let mut trial = condition.clone();
                    trial.last_run = last_run;
                    trial.run(store, services, None) == Ok(false)
                })
            };
            let mailboxes = &services.mailboxes;
            let mut adjustment = match system.mode_conditions().any(&mut refuses) {
                true => Adjustment::Close { mailboxes, keeps_unread },
                false => Adjustment::Open(mailboxes),
            };
            system.runners_mut().for_each(|runner| runner.adjust(&mut adjustment));
        }
    }

    #[inline]
    pub(super) fn make_room_for_stamps(&mut self) {
        if self.store.now > 2 * REBASE && self.nesting.depth == 0 {
            self.store.rebase(REBASE);
            let observers = self.observers.runners_mut().map(|runner| &mut runner.last_run);
            self.schedules
                .last_runs()
                .chain(observers)
                .for_each(|tick| *tick = tick.saturating_sub(REBASE));
        }
    }
}

fn reads_messages(system: &mut System) -> bool {
    let mut reads = false;
    let mut note = |_, _| reads = true;
    system.runners_mut().for_each(|runner| runner.inspect(&mut Inspector::Cursors(&mut note)));
    reads
}

/// The least position among the readers of `event` that count.
pub(super) fn slowest_cursor(
    schedules: &Schedules,
    observers: &Observers,
    event: TypeId,
    counts: fn(Cursor) -> bool,
) -> u64 {
    let mut slowest = u64::MAX;
    let mut note = |id: TypeId, cursor: Cursor| {
        if id == event && counts(cursor) {
            slowest = slowest.min(cursor.position);
        }
    };
    let runners = schedules.runners().map(|(_, runner)| runner).chain(observers.runners());
    runners.for_each(|runner| runner.inspect(&mut Inspector::Cursors(&mut note)));
    slowest
}

#[cfg(test)]
mod tests {
    use super::REBASE;
    use crate::{Changed, Component, Entity, Query, ResMut, Update, World};

    #[derive(Component, Clone)]
    struct Heat(u32);

    #[derive(Component, Clone)]
    struct Seen(Vec<Entity>);

    #[test]
    fn changes_are_still_found_after_the_stamps_are_moved_back() {
        let mut world = World::new();
        let [_, hot] = [0, 0].map(|heat| world.spawn(Heat(heat)));
        world.insert_resource(Seen(Vec::new()));
        world.add_systems(
            Update,
            |changed: Query<Entity, Changed<Heat>>, mut seen: ResMut<Seen>| {
                seen.0 = changed.iter().collect();
            },
        );
        world.store.now = 2 * REBASE - 10;
        world.update().unwrap();
        for round in 0..20 {
            let expected = if round % 3 == 0 { vec![hot] } else { Vec::new() };
            expected.iter().for_each(|entity| world.get_mut::<Heat>(*entity).unwrap().0 += 1);
            world.update().unwrap();
            assert_eq!(world.res::<Seen>().0, expected);
        }
        assert!(world.store.now < REBASE + 100);
    }
}
