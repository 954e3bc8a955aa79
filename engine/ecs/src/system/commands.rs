//! Changes that wait until the system ends.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::parameter::{Context, Halt};
use super::seeds::Seeder;
use super::{CommandStack, Parameter, SystemParam};
use crate::access::Access;
use crate::bundle::Berth;
use crate::storage::Allocator;
use crate::world::Edit;
use crate::{
    Bundle, ChildOf, Component, Entity, Error, ErrorKind, Event, Relation, Spawn, Stored, World,
};

/// Queues changes to the world. They apply in order when the system ends, each followed by the
/// commands of the observers that it set off.
///
/// A command aimed at a dead entity does nothing. Any other failure, such as a parent cycle, fails
/// the run. Each method is the queued form of the [`World`] method of that name.
///
/// ```
/// # use flipstage_ecs::*;
/// system!(
///     fn launch(mut commands: Commands) {
///         let ship = commands.spawn(Name::new("ship"));
///         commands.spawn_child(ship, Name::new("gun"));
///     }
/// );
///
/// let mut world = World::new();
/// world.add_systems(Startup, launch).start()?;
/// assert_eq!(world.parent(world.named("gun").unwrap()), world.named("ship"));
/// # Ok::<(), Error>(())
/// ```
pub struct Commands<'w>(&'w Mutex<Pending>);

impl Commands<'_> {
    /// The id can be stored, and used in later commands, at once.
    pub fn spawn(&mut self, what: impl Spawn) -> Entity {
        let entity = self.pending().allocator.allocate();
        let berth = Berth { reserved: Some(entity), parent: None };
        self.queue(move |world| _ = what.spawn_in(world, berth));
        entity
    }

    /// Spawns a last child of `parent`, unless that is dead by then.
    pub fn spawn_child(&mut self, parent: Entity, what: impl Spawn) -> Entity {
        let entity = self.pending().allocator.allocate();
        self.push(move |world| world.spawn_child_now(parent, what, Some(entity)));
        entity
    }

    /// See [`World::insert`].
    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.push(move |world| world.insert_now(entity, bundle, Edit::Insert));
    }

    /// See [`World::insert_new`].
    pub fn insert_new(&mut self, entity: Entity, bundle: impl Bundle) {
        self.push(move |world| world.insert_now(entity, bundle, Edit::InsertNew));
    }

    /// See [`World::insert_if_neq`].
    pub fn insert_if_neq(&mut self, entity: Entity, component: impl Stored + Bundle) {
        self.push(move |world| world.insert_if_neq_now(entity, component));
    }

    /// See [`World::remove`].
    pub fn remove<B: Bundle>(&mut self, entity: Entity) {
        self.push(move |world| world.remove_now::<B>(entity));
    }

    /// See [`World::despawn`].
    pub fn despawn(&mut self, entity: Entity) {
        self.push(move |world| world.despawn_now(entity));
    }

    /// See [`World::set_parent`].
    pub fn set_parent(&mut self, child: Entity, parent: Entity) {
        self.relate(child, ChildOf, parent);
    }

    /// See [`World::remove_parent`].
    pub fn remove_parent(&mut self, child: Entity) {
        self.push(move |world| world.remove_parent_now(child));
    }

    /// See [`World::reorder_children`].
    pub fn reorder_children(&mut self, parent: Entity, order: impl IntoIterator<Item = Entity>) {
        let order: Vec<Entity> = order.into_iter().collect();
        self.push(move |world| world.reorder_children(parent, order));
    }

    /// See [`World::relate`].
    pub fn relate(&mut self, holder: Entity, relation: impl Relation, target: Entity) {
        self.push(move |world| world.relate_now(holder, relation, target));
    }

    /// See [`World::unrelate`].
    pub fn unrelate<R: Relation>(&mut self, holder: Entity, target: Entity) {
        self.push(move |world| world.unrelate_now::<R>(holder, target));
    }

    /// See [`World::insert_resource`].
    pub fn insert_resource(&mut self, resource: impl Component) {
        self.push(move |world| world.insert_resource_now(resource));
    }

    /// See [`World::remove_resource`].
    pub fn remove_resource<T: Component>(&mut self) {
        self.push(World::remove_resource_now::<T>);
    }

    /// See [`World::send`].
    pub fn send(&mut self, message: impl Event) {
        self.queue(move |world| world.send(message));
    }

    /// See [`World::trigger`].
    pub fn trigger(&mut self, event: impl Event) {
        self.queue(move |world| world.trigger_now(None, &event));
    }

    /// See [`World::trigger_at`].
    pub fn trigger_at(&mut self, target: Entity, event: impl Event) {
        self.queue(move |world| world.trigger_now(Some(target), &event));
    }

    /// Like [`trigger_at`](Self::trigger_at), but ahead of every queued command. From an observer of
    /// [`Remove`](crate::Remove), the event arrives while what is being removed can still be read.
    pub fn trigger_first(&mut self, target: Entity, event: impl Event) {
        self.pending().urgent.push(Box::new(move |world| world.trigger_now(Some(target), &event)));
    }

    /// Queues any other change, such as adding a system.
    pub fn queue(&mut self, change: impl FnOnce(&mut World) + Send + 'static) {
        self.pending().queue.push(change);
    }

    /// Reads the world as soon as this function has returned, before any command is applied. Then
    /// it queues `change`, with what was read.
    pub fn queue_after_reading<T: Send + 'static>(
        &mut self,
        read: impl FnOnce(&World) -> T + Send + 'static,
        change: impl FnOnce(&mut World, T) + Send + 'static,
    ) {
        self.pending().urgent.push(Box::new(move |world| {
            let found = read(world);
            world.pending().queue.push(move |world: &mut World| change(world, found));
        }));
    }

    fn push<T>(&mut self, change: impl FnOnce(&mut World) -> Result<T, Error> + Send + 'static) {
        self.queue(move |world| match change(world) {
            Err(error) if error.kind() != ErrorKind::DeadEntity => world.fail(error),
            _ => {}
        });
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What `Commands` writes to.
pub(crate) struct Pending {
    /// The ids of game entities.
    pub allocator: Allocator,
    pub queue: CommandStack,
    /// Triggers only, so they can be delivered in the middle of a removal.
    pub urgent: Vec<Box<dyn FnOnce(&mut World) + Send>>,
}

impl Pending {
    pub fn new(allocator: Allocator) -> Self {
        Self { allocator, queue: CommandStack::default(), urgent: Vec::new() }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty() & self.urgent.is_empty()
    }

    pub fn clear(&mut self) {
        self.queue.clear();
        self.urgent.clear();
    }
}

impl Parameter for Commands<'_> {
    type Kept = ();
    type Item<'w> = Commands<'w>;
    const ACCESS: Access = Access::NONE;

    fn start(_: &mut Seeder<'_>) {}

    #[inline(always)]
    unsafe fn fetch<'w>((): &'w mut (), context: Context<'w>) -> Result<Commands<'w>, Halt> {
        Ok(Commands(&context.services.pending))
    }
}

impl SystemParam for Commands<'_> {}
