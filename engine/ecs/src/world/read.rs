//! Reading and writing components in place.

use std::borrow::Cow;

use super::World;
use crate::{Component, Entity, Name, Names, Query, QueryData, QueryFilter, ReadOnlyData, Stored};

impl World {
    /// Whether the entity exists.
    #[inline]
    pub fn is_alive(&self, entity: Entity) -> bool {
        self.store.locations.of(entity).is_some()
    }

    /// How many game entities there are.
    pub fn entity_count(&self) -> usize {
        let archetypes = self.store.archetypes().iter().filter(|archetype| !archetype.is_meta);
        archetypes.map(|archetype| archetype.entities().len()).sum()
    }

    /// How many game entities were spawned before this one. Unlike its id, this never repeats.
    #[inline]
    pub fn spawn_order(&self, entity: Entity) -> Option<u64> {
        self.store.locations.spawn_order(entity)
    }

    /// The entity's `T`, if it is alive and has one.
    #[inline]
    pub fn get<T: Stored>(&self, entity: Entity) -> Option<&T> {
        self.store.get(entity)
    }

    /// Whether the entity is alive and has a `T`.
    #[inline]
    pub fn has<T: Stored>(&self, entity: Entity) -> bool {
        self.get::<T>(entity).is_some()
    }

    /// The entity's `T` for writing, which counts as a change.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # #[derive(Component, Clone, Debug, PartialEq)] #[component(crate = flipstage_ecs)] struct Health(i32);
    /// # let mut world = World::new();
    /// let hero = world.spawn(Health(10));
    /// world.get_mut::<Health>(hero).unwrap().0 -= 3;
    /// assert_eq!(world.get(hero), Some(&Health(7)));
    /// ```
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        self.store.get_mut(entity)
    }

    /// Finds entities by name, and names entities.
    pub fn names(&self) -> Names<'_> {
        Names(&self.store)
    }

    /// See [`Names::of`].
    pub fn name(&self, entity: Entity) -> Cow<'_, str> {
        self.names().of(entity)
    }

    /// See [`Names::find`].
    pub fn named(&self, name: &str) -> Option<Entity> {
        self.names().find(name)
    }

    /// The entities called `name`, the earliest spawned first.
    pub(crate) fn bearers(&self, name: Name) -> impl Iterator<Item = Entity> {
        self.store.names.bearers(name)
    }

    /// What a [`Survey`](crate::Survey) needs to be brought up to date outside a system.
    pub fn glance(&self) -> crate::Glance<'_> {
        crate::Glance(&self.store)
    }

    /// A query that only reads.
    pub fn query<D: ReadOnlyData>(&self) -> Query<'_, D> {
        self.query_filtered()
    }

    /// A query that only reads, with a filter.
    ///
    /// In a system that takes `&mut World`, `Added` and `Changed` count from that system's last
    /// run. They leave out what it wrote in place, up to its first spawn, insert, removal, event or
    /// schedule of that run. Anywhere else they count from the beginning.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # #[derive(Component, Clone, Debug, PartialEq)] #[component(crate = flipstage_ecs)] struct Health(i32);
    /// # let mut world = World::new();
    /// world.spawn((Name::new("hero"), Health(10)));
    /// let rat = world.spawn(Health(1));
    /// let nameless = world.query_filtered::<(Entity, &Health), Without<Name>>();
    /// assert_eq!(nameless.iter().collect::<Vec<_>>(), [(rat, &Health(1))]);
    /// ```
    pub fn query_filtered<D: ReadOnlyData, F: QueryFilter>(&self) -> Query<'_, D, F> {
        Query::reading(&self.store, self.nesting.since)
    }

    /// A query that may write.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # #[derive(Component, Clone, Debug, PartialEq)] #[component(crate = flipstage_ecs)] struct Health(i32);
    /// # let mut world = World::new();
    /// world.spawn_batch([Health(1), Health(2)]);
    /// world.query_mut::<&mut Health>().into_iter().for_each(|health| health.0 *= 10);
    /// assert_eq!(world.query::<&Health>().iter().map(|health| health.0).sum::<i32>(), 30);
    /// ```
    ///
    /// # Panics
    /// If it names one generic component twice and writes it. Other conflicts fail to compile.
    #[track_caller]
    pub fn query_mut<D: QueryData>(&mut self) -> Query<'_, D> {
        self.query_filtered_mut()
    }

    /// A query that may write, with a filter.
    ///
    /// # Panics
    /// As [`query_mut`](Self::query_mut) does.
    #[track_caller]
    pub fn query_filtered_mut<D: QueryData, F: QueryFilter>(&mut self) -> Query<'_, D, F> {
        Query::writing(&mut self.store, self.nesting.since)
    }
}
