//! A map from entities that is quick enough to ask about every body in every tick.

use std::ops::{Index, IndexMut};

use flipstage_core::ecs::Entity;
use flipstage_core::state::{State, Visitor};

/// It holds at most one entity of each index, so a dead one must be removed before its index is reused.
#[derive(Clone)]
pub(super) struct EntityMap<T> {
    /// For each entity's index, where in `entries` it may be.
    places: Vec<u32>,
    entries: Vec<(Entity, T)>,
}

impl<T> EntityMap<T> {
    pub fn get(&self, entity: Entity) -> Option<&T> {
        self.place(entity).map(|place| &self.entries[place].1)
    }

    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        self.place(entity).map(|place| &mut self.entries[place].1)
    }

    pub fn insert(&mut self, entity: Entity, value: T) {
        if let Some(old) = self.get_mut(entity) {
            return *old = value;
        }
        self.places.resize(self.places.len().max(index_of(entity) + 1), 0);
        self.places[index_of(entity)] = self.entries.len() as u32;
        self.entries.push((entity, value));
    }

    pub fn remove(&mut self, entity: Entity) -> Option<T> {
        let place = self.place(entity)?;
        let (_, value) = self.entries.swap_remove(place);
        if let Some((moved, _)) = self.entries.get(place) {
            self.places[index_of(*moved)] = place as u32;
        }
        Some(value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Entity, &T)> {
        self.entries.iter().map(|(entity, value)| (*entity, value))
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn place(&self, entity: Entity) -> Option<usize> {
        let place = *self.places.get(index_of(entity))? as usize;
        (self.entries.get(place)?.0 == entity).then_some(place)
    }
}

pub(super) fn index_of(entity: Entity) -> usize {
    entity.to_bits() as u32 as usize
}

impl<T> Default for EntityMap<T> {
    fn default() -> Self {
        Self { places: Vec::new(), entries: Vec::new() }
    }
}

impl<T> Index<Entity> for EntityMap<T> {
    type Output = T;

    fn index(&self, entity: Entity) -> &T {
        self.get(entity).expect("each of rapier's objects has a record")
    }
}

impl<T> IndexMut<Entity> for EntityMap<T> {
    fn index_mut(&mut self, entity: Entity) -> &mut T {
        self.get_mut(entity).expect("each of rapier's objects has a record")
    }
}

impl<T: State> State for EntityMap<T> {
    fn visit(&self, visitor: &mut Visitor) {
        self.entries.visit(visitor);
    }
}
