//! Writes whose component types are known only at run time: those of views and pure functions.

use std::any::TypeId;
use std::sync::Arc;

use super::{Edit, World};
use crate::node::{Part, Parts, is_same};
use crate::storage::ComponentType;
use crate::{Entity, Error, Node};

impl World {
    /// Makes the changes that lead from one description of an entity to another, those to what they
    /// require included. What is the same in both is left as the entity has it.
    pub(crate) fn patch(&mut self, entity: Entity, old: &Parts, new: &Parts) -> Result<(), Error> {
        if old.types().map(|ty| ty.id).eq(new.types().map(|ty| ty.id)) {
            return self.insert_parts(entity, &changes(old, new));
        }
        let (before, after) = (self.completed(old), self.completed(new));
        let mut written = changes(&before, &after);
        for ty in after.types() {
            let is_newly_required = new.find(ty.id).is_none() && before.find(ty.id).is_none();
            if is_newly_required && self.has_type(entity, ty.id) {
                written.remove(ty.id);
            }
        }
        let removed: Vec<_> = before.types().filter(|ty| after.find(ty.id).is_none()).collect();
        self.remove_types(entity, &removed)?;
        self.insert_parts(entity, &written)
    }

    pub(crate) fn insert_parts(&mut self, entity: Entity, parts: &Parts) -> Result<(), Error> {
        if parts.is_empty() {
            return Ok(());
        }
        self.flushed(|world| {
            let bundle = world.plans.bundle_of(parts.types());
            let plan =
                world.write_bundle(entity, bundle, Edit::Insert, |row| parts.put_clones(row))?;
            world.announce(entity, plan);
            Ok(())
        })
    }

    pub(crate) fn remove_types(
        &mut self,
        entity: Entity,
        types: &[&'static ComponentType],
    ) -> Result<(), Error> {
        if types.is_empty() {
            return Ok(());
        }
        self.flushed(|world| {
            let bundle = world.plans.bundle_of(types.iter().copied());
            world.remove_bundle(entity, bundle)
        })
    }

    /// An id to be given to `spawn_reserved`.
    pub(crate) fn reserve(&mut self) -> Entity {
        self.pending().allocator.allocate()
    }

    /// The id that `reserve` will give after `earlier` others.
    pub(crate) fn foresee(&self, earlier: usize) -> Entity {
        self.lock_pending().allocator.foresee(earlier)
    }

    /// Spawns a tree with an id for each of `Node::descend`, or frees those if the parent is dead.
    pub(crate) fn spawn_reserved(&mut self, root: &Node, parent: Option<Entity>, ids: &[Entity]) {
        if parent.is_none_or(|parent| self.is_alive(parent)) {
            self.flushed(|world| world.spawn_node(root, parent, ids));
        } else {
            let reserved = ids.iter().filter(|id| **id != Entity::PLACEHOLDER);
            reserved.for_each(|unused| self.pending().allocator.free(*unused));
        }
    }

    pub(crate) fn has_type(&self, entity: Entity, id: TypeId) -> bool {
        let location = self.store.locations.of(entity);
        location.is_some_and(|at| self.store.archetype(at.archetype).position(id).is_some())
    }

    fn completed(&self, parts: &Parts) -> Parts {
        let mut whole = parts.clone();
        for requirement in self.requirements_of(parts.types().collect()) {
            whole.set((requirement.make)());
        }
        whole
    }
}

/// The parts of `new` that `old` lacks, or has with another value.
fn changes(old: &Parts, new: &Parts) -> Parts {
    let is_kept =
        |part: &Arc<dyn Part>| old.find(part.ty().id).is_some_and(|old| is_same(old, part));
    let mut changed = Parts::default();
    new.iter().filter(|part| !is_kept(part)).for_each(|part| changed.set(part.clone()));
    changed
}
