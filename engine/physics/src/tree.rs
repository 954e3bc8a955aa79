//! Things that are found by their entity or by their place.

use std::collections::BTreeMap;

use flipstage_core::ecs::Entity;
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier2d::prelude::{Aabb, Ray};
use rustc_hash::FxHashMap;

use super::entity_map::index_of;
use super::units::PIXELS_PER_METRE;

/// Bounds are this much wider than their shapes, so that rounding never lets the tree decide.
const MARGIN: f32 = 0.5 / PIXELS_PER_METRE;

/// It holds at most one entity of each index, so a dead one must be removed before its index is reused.
#[derive(Clone)]
pub(super) struct Tree<T> {
    /// By leaf. Those are numbered as they come, so that the order of a search rests on no id.
    entries: BTreeMap<u32, (Aabb, T)>,
    /// The leaf of each entity's index, and those that are unused.
    slots: FxHashMap<usize, u32>,
    spare: Vec<u32>,
    leaves: Bvh,
    /// How many leaves have changed since the tree was built, which makes it worse.
    wear: usize,
}

impl<T> Tree<T> {
    /// What is held for the entity's index.
    pub fn get(&self, entity: Entity) -> Option<&T> {
        self.entries.get(self.slots.get(&index_of(entity))?).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        self.entries.values().map(|(_, value)| value)
    }

    pub fn near(&self, bounds: Aabb) -> impl Iterator<Item = &T> {
        let slots = self.leaves.leaves(move |node| node.aabb().intersects(&bounds));
        slots.map(|slot| &self.entries[&slot].1)
    }

    pub fn along(&self, ray: Ray, reach: f32) -> impl Iterator<Item = &T> {
        let slots = self.leaves.leaves(move |node| node.cast_ray(&ray, reach) <= reach);
        slots.map(|slot| &self.entries[&slot].1)
    }

    pub fn insert(&mut self, entity: Entity, bounds: Aabb, value: T) {
        let bounds = bounds.loosened(MARGIN);
        let unused = || self.spare.pop().unwrap_or(self.entries.len() as u32);
        let slot = *self.slots.entry(index_of(entity)).or_insert_with(unused);
        self.leaves.insert(bounds, slot);
        self.entries.insert(slot, (bounds, value));
        self.wear += 1;
        // Parry builds a tree of one or two leaves wrongly unless they are numbered from zero.
        if self.wear > 4 * self.entries.len() && self.entries.len() > 2 {
            let leaves = self.entries.iter().map(|(slot, (bounds, _))| (*slot as usize, *bounds));
            (self.leaves, self.wear) = (Bvh::from_iter(BvhBuildStrategy::Binned, leaves), 0);
        }
    }

    pub fn remove(&mut self, entity: Entity) {
        if let Some(slot) = self.slots.remove(&index_of(entity)) {
            self.entries.remove(&slot);
            self.leaves.remove(slot);
            self.spare.push(slot);
            self.wear += 1;
        }
    }
}

impl<T> Default for Tree<T> {
    fn default() -> Self {
        let (entries, slots, spare, leaves) = Default::default();
        Self { entries, slots, spare, leaves, wear: 0 }
    }
}
