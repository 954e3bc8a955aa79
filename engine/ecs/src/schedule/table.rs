//! The systems of a world, and which schedule each is in.

use std::any::TypeId;
use std::sync::Arc;

use flipstage_state::Value;

use super::config::{ExclusiveFunction, Recipe, Spec};
use super::order::{self, Edge};
use super::{First, PostUpdate, PreUpdate, Schedule, SwitchModes, Systems, Update};
use crate::storage::Tick;
use crate::system::{Runner, Seeds};
use crate::type_name::shorten;
use crate::{Error, ErrorKind};

#[derive(Clone)]
pub(crate) struct Schedules {
    /// Only ever appended to, so an index names a schedule for good.
    lists: Vec<List>,
    /// The schedules of one update, in order.
    pub main: Arc<[usize]>,
    /// A removed system leaves a gap for the next.
    slots: Vec<Option<System>>,
    added: u64,
}

#[derive(Clone)]
struct List {
    key: (TypeId, u64),
    name: String,
    /// In declared order.
    members: Vec<SystemId>,
    /// In running order, once that is worked out.
    order: Option<Arc<[SystemId]>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SystemId {
    slot: usize,
    serial: u64,
}

#[derive(Clone)]
pub(crate) struct System {
    serial: u64,
    pub conditions: Vec<Runner>,
    pub work: Work,
    spec: Arc<Spec>,
}

impl System {
    /// Its own function, unless that takes the whole world, and its conditions.
    pub fn runners_mut(&mut self) -> impl Iterator<Item = &mut Runner> {
        let own = if let Work::Function(runner) = &mut self.work { Some(runner) } else { None };
        own.into_iter().chain(&mut self.conditions)
    }

    /// The conditions whose answer follows from the modes alone.
    pub fn mode_conditions(&self) -> impl Iterator<Item = &Runner> {
        let conditions = self.conditions.iter().zip(&self.spec.conditions);
        conditions.filter_map(|(runner, blueprint)| blueprint.reads_only_modes.then_some(runner))
    }

    pub fn name(&self) -> &str {
        &self.spec.name
    }

    pub fn shared_name(&self) -> Arc<str> {
        self.spec.name.clone()
    }
}

#[derive(Clone)]
pub(crate) enum Work {
    Function(Runner),
    Exclusive { function: ExclusiveFunction, last_run: Tick },
}

impl Schedules {
    pub fn new() -> Self {
        let mut table = Self { lists: Vec::new(), main: Arc::new([]), slots: Vec::new(), added: 0 };
        let main = [
            table.open(&First),
            table.open(&PreUpdate),
            table.open(&SwitchModes),
            table.open(&Update),
            table.open(&PostUpdate),
        ];
        table.main = Arc::new(main);
        table
    }

    pub fn find(&self, schedule: &dyn Schedule) -> Option<usize> {
        let (key, _) = schedule.identity();
        self.lists.iter().position(|list| list.key == key)
    }

    /// Finds or makes the schedule.
    pub fn open(&mut self, schedule: &dyn Schedule) -> usize {
        self.find(schedule).unwrap_or_else(|| {
            let (key, type_name) = schedule.identity();
            let name = match Value::of(schedule) {
                Value::Null => shorten(type_name),
                value => format!("{}({value})", shorten(type_name)),
            };
            self.lists.push(List { key, name, members: Vec::new(), order: None });
            self.lists.len() - 1
        })
    }

    pub fn name(&self, list: usize) -> &str {
        self.lists.get(list).map_or("", |list| &list.name)
    }

    pub fn add(&mut self, list: usize, systems: Systems, seeds: &mut Seeds) -> Result<(), Error> {
        for spec in systems.0 {
            self.added += 1;
            let name = format!("system `{}`", spec.name);
            let system = build(spec, self.added, seeds).map_err(|error| error.within(name))?;
            let slot = self.slots.iter().position(Option::is_none).unwrap_or_else(|| {
                self.slots.push(None);
                self.slots.len() - 1
            });
            self.slots[slot] = Some(system);
            self.lists[list].members.push(SystemId { slot, serial: self.added });
            self.lists[list].order = None;
        }
        Ok(())
    }

    pub fn contains(&self, id: TypeId) -> bool {
        self.slots.iter().flatten().any(|system| system.spec.id == id)
    }

    /// Takes the systems out of every schedule, and returns how many there were.
    pub fn remove(&mut self, systems: &Systems) -> usize {
        let is_named = |system: &mut System| systems.ids().any(|id| id == system.spec.id);
        let count = self.slots.iter_mut().filter_map(|slot| slot.take_if(is_named)).count();
        for list in &mut self.lists {
            list.members.retain(|member| self.slots[member.slot].is_some());
            list.order = None;
        }
        count
    }

    /// The system, unless it was removed since its id was read.
    #[inline(always)]
    pub fn get(&mut self, id: SystemId) -> Option<&mut System> {
        self.slots.get_mut(id.slot)?.as_mut().filter(|system| system.serial == id.serial)
    }

    /// Every function, with the name of its system.
    pub fn runners(&self) -> impl Iterator<Item = (&str, &Runner)> {
        self.slots.iter().flatten().flat_map(|system| {
            let own = if let Work::Function(runner) = &system.work { Some(runner) } else { None };
            own.into_iter().chain(&system.conditions).map(|runner| (system.name(), runner))
        })
    }

    pub fn systems_mut(&mut self) -> impl Iterator<Item = &mut System> {
        self.slots.iter_mut().flatten()
    }

    pub fn last_runs(&mut self) -> impl Iterator<Item = &mut Tick> {
        self.systems_mut().flat_map(|system| {
            let (Work::Function(Runner { last_run, .. }) | Work::Exclusive { last_run, .. }) =
                &mut system.work;
            system.conditions.iter_mut().map(|condition| &mut condition.last_run).chain([last_run])
        })
    }

    /// The schedule's systems in running order, or `None` if it has none.
    #[inline]
    pub fn order(&mut self, list: usize) -> Result<Option<Arc<[SystemId]>>, Error> {
        match self.lists.get(list).filter(|list| !list.members.is_empty()) {
            None => return Ok(None),
            Some(List { order: Some(_), .. }) => {}
            Some(unsorted) => self.lists[list].order = Some(self.sort(unsorted)?),
        }
        Ok(self.lists[list].order.clone())
    }

    #[cold]
    fn sort(&self, list: &List) -> Result<Arc<[SystemId]>, Error> {
        let specs: Vec<&Spec> = list
            .members
            .iter()
            .flat_map(|id| &self.slots[id.slot])
            .map(|system| &*system.spec)
            .collect();
        let mut edges = Vec::new();
        for (own, spec) in specs.iter().enumerate() {
            let constraints = spec
                .before
                .iter()
                .map(|id| (id, true))
                .chain(spec.after.iter().map(|id| (id, false)));
            for (id, pulls) in constraints {
                let known = edges.len();
                edges.extend((0..specs.len()).filter(|other| specs[*other].id == *id).map(
                    |other| match pulls {
                        true => Edge { first: own, second: other, pulls },
                        false => Edge { first: other, second: own, pulls },
                    },
                ));
                // A system that is in no schedule may have been removed, or may come later.
                if edges.len() == known
                    && let Some(other) =
                        self.slots.iter().flatten().find(|system| system.spec.id == *id)
                {
                    let (own, other, list) = (&spec.name, other.name(), &list.name);
                    let message = format!(
                        "system `{own}` is ordered against `{other}`, which is not in {list}: put both in one schedule, or drop the ordering"
                    );
                    return Err(Error::new(ErrorKind::Invalid, message));
                }
            }
        }
        let order = order::sort(specs.len(), &edges).map_err(|cycle| {
            let names: Vec<String> = cycle
                .iter()
                .chain(cycle.first())
                .map(|index| format!("`{}`", specs[*index].name))
                .collect();
            let message = format!(
                "the systems of {} are ordered in a cycle, {}: drop one `before` or `after`",
                list.name,
                names.join(" before ")
            );
            Error::new(ErrorKind::Cycle, message)
        })?;
        Ok(order.into_iter().map(|index| list.members[index]).collect())
    }
}

fn build(spec: Spec, serial: u64, seeds: &mut Seeds) -> Result<System, Error> {
    let work = match &spec.recipe {
        Recipe::Function(blueprint) => Work::Function(blueprint.build(seeds)?),
        Recipe::Exclusive(function) => Work::Exclusive { function: function.clone(), last_run: 0 },
    };
    let conditions =
        spec.conditions.iter().map(|condition| condition.build(seeds)).collect::<Result<_, _>>()?;
    Ok(System { serial, conditions, work, spec: Arc::new(spec) })
}
