//! The order in which physics takes its entities.
//!
//! It shows in the last bits of every motion. So it is the order of spawning, which no other entity
//! can change, and never that of ids, which are used again.

use flipstage_core::ecs::{Entity, Names};

use super::entity_map::index_of;

/// By an entity's index.
#[derive(Clone, Default)]
pub(super) struct Ranks(Vec<u64>);

impl Ranks {
    pub fn note(&mut self, entity: Entity, names: Names<'_>) {
        self.0.resize(self.0.len().max(index_of(entity) + 1), 0);
        self.0[index_of(entity)] = names.spawn_order(entity).unwrap_or_default();
    }

    /// What to sort by. The id only tells the dead from the living that have their index.
    pub fn of(&self, entity: Entity) -> (u64, Entity) {
        (self.0.get(index_of(entity)).copied().unwrap_or_default(), entity)
    }

    /// Each of them once, in order.
    pub fn sorted(&self, entities: impl IntoIterator<Item = Entity>) -> Vec<Entity> {
        let mut entities = Vec::from_iter(entities);
        entities.sort_by_cached_key(|entity| self.of(*entity));
        entities.dedup();
        entities
    }
}
