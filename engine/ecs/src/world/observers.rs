//! Adding observers, and handing them events.

use std::any::{Any, TypeId};

use super::World;
use crate::event::Phase;
use crate::storage::TypeMap;
use crate::system::{ObserverSpec, Runner, Trigger};
use crate::type_name::shorten;
use crate::{Entity, Event, Name, Observer};

/// By the type of the event or component. Hooks come first, then observers as they were added.
#[derive(Clone, Default)]
pub(super) struct Observers(TypeMap<Vec<Watcher>>);

#[derive(Clone)]
struct Watcher {
    phase: Phase,
    /// A hook has none, so nothing can stop it.
    entity: Option<Entity>,
    runner: Runner,
}

impl Observers {
    /// In an order that differs between builds.
    pub fn runners(&self) -> impl Iterator<Item = &Runner> {
        self.0.values().flatten().map(|watcher| &watcher.runner)
    }

    pub fn runners_mut(&mut self) -> impl Iterator<Item = &mut Runner> {
        self.0.values_mut().flatten().map(|watcher| &mut watcher.runner)
    }
}

impl World {
    /// Runs `observer` whenever what its [`On`](crate::On) names happens. Despawn the returned
    /// entity to stop it.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # #[derive(Component, Clone, Debug, PartialEq)] #[component(crate = flipstage_ecs)] struct Health(i32);
    /// # #[derive(Event, Clone)] #[event(crate = flipstage_ecs)] struct Hit(i32);
    /// # let mut world = World::new();
    /// world.insert_resource(Health(10));
    /// world.observe(|hit: On<Hit>, mut health: ResMut<Health>| health.0 -= hit.0);
    /// world.trigger(Hit(3));
    /// assert_eq!(world.res::<Health>(), &Health(7));
    /// ```
    pub fn observe<S>(&mut self, observer: impl Observer<S>) -> Entity {
        let spec = observer.into_spec();
        let entity = self.spawn_meta(spec.blueprint.name());
        self.add_watcher(spec, Some(entity));
        entity
    }

    /// Hands a global event to its observers, and applies their commands. Observers with a filter
    /// are passed over, since there is no entity to pass it.
    pub fn trigger(&mut self, event: impl Event) {
        self.make_room_for_stamps();
        self.flushed(|world| world.trigger_now(None, &event));
    }

    /// Hands an event about `target` to its observers, unless the target is dead.
    pub fn trigger_at(&mut self, target: Entity, event: impl Event) {
        self.make_room_for_stamps();
        self.flushed(|world| world.trigger_now(Some(target), &event));
    }

    /// Keeps an event as a message, for each system that reads [`Messages`](crate::Messages).
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # #[derive(Component, Clone, Debug, PartialEq)] #[component(crate = flipstage_ecs)] struct Health(i32);
    /// # #[derive(Event, Clone)] #[event(crate = flipstage_ecs)] struct Hit(i32);
    /// # let mut world = World::new();
    /// world.insert_resource(Health(10)).send(Hit(3));
    /// world.add_systems(Update, |hits: Messages<Hit>, mut health: ResMut<Health>| {
    ///     health.0 -= hits.map(|hit| hit.0).sum::<i32>();
    /// });
    /// world.update()?;
    /// assert_eq!(world.res::<Health>(), &Health(7));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn send(&mut self, message: impl Event) {
        self.services.mailboxes.send(message);
    }

    /// The messages that the last update sent, and any sent just before or since.
    pub fn messages<E: Event>(&self) -> &[E] {
        self.services.mailboxes.recent()
    }

    /// The numbers of the messages that were sent since the last update ended. Those of each type are
    /// numbered from 0, for a reader that is not a system and keeps its own place.
    pub fn message_numbers<E: Event>(&self) -> std::ops::Range<u64> {
        self.services.mailboxes.fresh::<E>()
    }

    /// The messages from this [number](Self::message_numbers) on. Each is kept at least until the
    /// update after its own has ended.
    pub fn messages_from<E: Event>(&self, mut number: u64) -> &[E] {
        self.services.mailboxes.unread(&mut number)
    }

    pub(crate) fn trigger_now<E: Event>(&mut self, target: Option<Entity>, event: &E) {
        if target.is_none_or(|target| self.is_alive(target)) {
            self.run_observers(Phase::Triggered, TypeId::of::<E>(), target, event);
        }
    }

    /// Tells the observers of a component's life cycle.
    pub(super) fn notify(&mut self, phase: Phase, component: TypeId, entity: Entity) {
        self.run_observers(phase, component, Some(entity), &());
    }

    /// An observer cannot move an entity, so a location that was read before this still holds.
    fn run_observers(&mut self, phase: Phase, id: TypeId, target: Option<Entity>, event: &dyn Any) {
        let Some(watchers) = self.observers.0.get_mut(&id) else { return };
        for Watcher { runner, .. } in watchers.iter_mut().filter(|watcher| watcher.phase == phase) {
            match runner.run(&mut self.store, &self.services, Some(&Trigger { target, event })) {
                Ok(true) => self.nesting.last_observer = Some(runner.name),
                Ok(false) => {}
                Err(error) => {
                    self.failure.get_or_insert(
                        error.within(format_args!("observer `{}`", shorten(runner.name))),
                    );
                }
            }
        }
        self.deliver_urgent();
    }

    pub(super) fn add_watcher(
        &mut self,
        ObserverSpec { topic, blueprint }: ObserverSpec,
        entity: Option<Entity>,
    ) {
        match blueprint.build(&mut self.seeds) {
            Ok(runner) => {
                let watchers = self.observers.0.entry(topic.id).or_default();
                watchers.push(Watcher { phase: topic.phase, entity, runner });
                watchers.sort_by_key(|watcher| watcher.entity.is_some());
                self.update_watches();
                self.settle_seeds();
            }
            Err(error) => self.fail(error.within(format_args!("observer `{}`", blueprint.name()))),
        }
    }

    pub(super) fn stop_observer(&mut self, entity: Entity) {
        self.observers.0.retain(|_, watchers| {
            watchers.retain(|watcher| watcher.entity != Some(entity));
            !watchers.is_empty()
        });
        self.update_watches();
    }

    fn update_watches(&mut self) {
        (0..self.store.archetypes().len() as u32)
            .for_each(|archetype| self.update_watch(archetype));
    }

    /// Works out whether entities of the archetype can come and go by the quick path.
    pub(super) fn update_watch(&mut self, archetype: u32) {
        let archetype = self.store.archetype_mut(archetype);
        archetype.is_watched = archetype.is_meta
            || (archetype.types()).any(|ty| {
                ty.links.is_some()
                    || ty.id == TypeId::of::<Name>()
                    || self.observers.0.contains_key(&ty.id)
            });
    }
}
