//! Ending entities.

use rustc_hash::FxHashSet;

use super::World;
use crate::event::Phase;
use crate::storage::{ComponentType, Location};
use crate::{Entity, Error, ErrorKind};

impl World {
    /// Ends an entity, its descendants, and the holders of other relationships that die with it.
    /// Despawning an observer stops it.
    ///
    /// Observers of [`Remove`](crate::Remove) run first, parents before children, while all of
    /// these can still be read.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # let mut world = World::new();
    /// let ship = world.spawn(scene![[Name::new("sail")]]);
    /// world.despawn(ship)?;
    /// assert!(!world.is_alive(ship) && world.named("sail").is_none());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the entity is dead already, or stands for a component type.
    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> Result<(), Error> {
        self.flushed(|world| world.despawn_now(entity))
    }

    #[inline]
    pub(crate) fn despawn_now(&mut self, entity: Entity) -> Result<(), Error> {
        let location = self.locate(entity)?;
        if self.store.archetype(location.archetype).is_watched {
            return self.despawn_watched(entity);
        }
        self.pending().allocator.free(entity);
        self.store.despawn(location);
        Ok(())
    }

    /// Every observer runs before anything is changed, so one that panics leaves the world whole.
    #[inline(never)]
    fn despawn_watched(&mut self, root: Entity) -> Result<(), Error> {
        if let Some(info) = self.type_info(root) {
            let message = format!(
                "entity {root} stands for the type `{}`, and lasts as long as the world",
                info.name()
            );
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        let (doomed, dependents) = self.doomed_with(root);
        let survives = |entity: Entity| entity != root && !dependents.contains(&entity);
        for &entity in &doomed {
            self.for_each_type(entity, |world, ty| {
                world.notify(Phase::Remove, ty.id, entity);
                ty.links.inspect(|links| (links.warn)(world, entity, &survives));
            });
        }
        for &entity in &doomed {
            self.for_each_type(entity, |world, ty| {
                ty.links.inspect(|links| (links.unlink)(world, entity, &survives));
            });
        }
        doomed.into_iter().try_for_each(|entity| {
            self.locate(entity).map(|location| self.discard(entity, location))
        })
    }

    /// `root` and all that die with it, breadth first; and the latter again, as a set.
    fn doomed_with(&self, root: Entity) -> (Vec<Entity>, FxHashSet<Entity>) {
        let (mut doomed, mut dependents, mut found) =
            (vec![root], FxHashSet::default(), Vec::new());
        let mut next = 0;
        while let Some(&entity) = doomed.get(next) {
            next += 1;
            let types = self
                .locate(entity)
                .into_iter()
                .flat_map(|location| self.store.archetype(location.archetype).types());
            types
                .filter_map(|ty| ty.links)
                .for_each(|links| (links.dependents)(self, entity, &mut found));
            let can_die = |entity: &Entity| *entity != root && self.type_info(*entity).is_none();
            doomed.extend(
                found.drain(..).filter(can_die).filter(|entity| dependents.insert(*entity)),
            );
        }
        (doomed, dependents)
    }

    fn for_each_type(
        &mut self,
        entity: Entity,
        mut visit: impl FnMut(&mut World, &'static ComponentType),
    ) {
        if let Ok(Location { archetype, .. }) = self.locate(entity) {
            for column in 0..self.store.archetype(archetype).columns().len() {
                visit(self, self.store.archetype(archetype).columns()[column].ty);
            }
        }
    }

    fn discard(&mut self, entity: Entity, location: Location) {
        if entity.is_meta() {
            self.registry.allocator.free(entity);
            self.stop_observer(entity);
        } else {
            self.rename(entity, self.get(entity).cloned(), None);
            self.pending().allocator.free(entity);
        }
        self.store.despawn(location);
    }
}
