//! Handing out entity ids, and finding an entity's row.

use std::num::NonZeroU32;
use std::ops::Range;

use flipstage_state::State;

use super::growth::make_room;
use crate::Entity;

/// Hands out the ids of one range. The most recently freed index is reused first.
#[derive(State, Clone)]
pub(crate) struct Allocator {
    next: u32,
    /// Ids ready for reuse, already of their next generation.
    free: Vec<Entity>,
}

impl Allocator {
    pub fn starting_at(next: u32) -> Self {
        Self { next, free: Vec::new() }
    }

    #[inline]
    pub fn allocate(&mut self) -> Entity {
        self.free.pop().unwrap_or_else(|| first_of(self.take_fresh(1).start))
    }

    /// Appends the ids that `count` calls of `allocate` would give.
    pub(super) fn allocate_many(&mut self, count: usize, ids: &mut Vec<Entity>) {
        let reused = count.min(self.free.len());
        let fresh = self.take_fresh(count - reused);
        ids.extend(self.free.drain(self.free.len() - reused..).rev());
        ids.extend(fresh.map(first_of));
    }

    #[inline]
    fn take_fresh(&mut self, count: usize) -> Range<u32> {
        let left = Entity::PLACEHOLDER.index - self.next % Entity::FIRST_META;
        assert!(count <= left as usize, "a world holds under 2^31 entities");
        let first = self.next;
        self.next += count as u32;
        first..self.next
    }

    /// The id that `allocate` will give after `earlier` others.
    pub fn foresee(&self, earlier: usize) -> Entity {
        self.free.iter().nth_back(earlier).copied().unwrap_or_else(|| {
            let index = self.next + (earlier - self.free.len()) as u32;
            Entity { index, generation: NonZeroU32::MIN }
        })
    }

    /// An index whose generations have run out is never used again.
    #[inline]
    pub fn free(&mut self, entity: Entity) {
        if let Some(generation) = entity.generation.checked_add(1) {
            self.free.push(Entity { generation, ..entity });
        }
    }
}

#[inline(always)]
fn first_of(index: u32) -> Entity {
    Entity { index, generation: NonZeroU32::MIN }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Location {
    pub archetype: u32,
    pub row: u32,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// Zero while no entity has this index.
    generation: u32,
    location: Location,
}

/// Where each living entity is.
#[derive(Clone, Default)]
pub(crate) struct Locations {
    game: Vec<Slot>,
    meta: Vec<Slot>,
    /// For each game index, how many game entities were spawned before its present one.
    spawn_order: Vec<u64>,
    pub spawned: u64,
}

impl Locations {
    /// Finds a game entity. A meta index lies past the end of the table.
    #[inline(always)]
    pub fn of_game(&self, entity: Entity) -> Option<Location> {
        let slot = self.game.get(entity.index as usize)?;
        crate::visits::note(1);
        (slot.generation == entity.generation.get()).then_some(slot.location)
    }

    #[inline(always)]
    pub fn of(&self, entity: Entity) -> Option<Location> {
        if (entity.index as usize) < self.game.len() {
            return self.of_game(entity);
        }
        let slot = self.meta.get(entity.index.checked_sub(Entity::FIRST_META)? as usize)?;
        (slot.generation == entity.generation.get()).then_some(slot.location)
    }

    #[inline]
    pub fn spawn_order(&self, entity: Entity) -> Option<u64> {
        self.of_game(entity).map(|_| self.spawn_order[entity.index as usize])
    }

    /// Two entities with one index would share rows, so this is checked, wherever an id came from.
    #[inline(always)]
    fn assert_vacant(&self, entity: Entity) {
        let table = if entity.is_meta() { &self.meta } else { &self.game };
        let slot = table.get((entity.index % Entity::FIRST_META) as usize);
        assert!(slot.is_none_or(|slot| slot.generation == 0), "{TWICE}");
    }

    #[inline(always)]
    pub(super) fn place(&mut self, entity: Entity, location: Location) {
        let slot = Slot { generation: entity.generation.get(), location };
        let has_room = self.game.len() < self.game.capacity().min(self.spawn_order.capacity());
        if entity.index as usize == self.game.len() && has_room {
            self.game.push(slot);
            self.spawn_order.push(self.spawned);
            self.spawned += 1;
        } else {
            self.place_anywhere(entity, slot);
        }
    }

    /// Indices are reused, and those that commands have reserved may be placed out of order.
    fn place_anywhere(&mut self, entity: Entity, slot: Slot) {
        self.assert_vacant(entity);
        let index = (entity.index % Entity::FIRST_META) as usize;
        if entity.is_meta() {
            lengthen(&mut self.meta, index + 1)[index] = slot;
        } else {
            lengthen(&mut self.game, index + 1)[index] = slot;
            lengthen(&mut self.spawn_order, index + 1)[index] = self.spawned;
            self.spawned += 1;
        }
    }

    /// Places game entities in consecutive rows. If an index is in use, or comes twice, it places
    /// none and panics.
    pub(super) fn place_many(&mut self, entities: &[Entity], first: Location) {
        let highest = entities.iter().map(|entity| entity.index).max();
        let needed = highest.map_or(0, |index| index as usize + 1);
        let (slots, orders) =
            (lengthen(&mut self.game, needed), lengthen(&mut self.spawn_order, needed));
        for ((entity, row), order) in entities.iter().zip(first.row..).zip(self.spawned..) {
            let (generation, location) = (entity.generation.get(), Location { row, ..first });
            if slots[entity.index as usize].generation != 0 {
                take_back(slots, &entities[..(row - first.row) as usize]);
            }
            slots[entity.index as usize] = Slot { generation, location };
            orders[entity.index as usize] = order;
        }
        self.spawned += entities.len() as u64;
    }

    #[inline(always)]
    pub(super) fn relocate(&mut self, entity: Entity, location: Location) {
        self.slot(entity).location = location;
    }

    #[inline(always)]
    pub(super) fn vacate(&mut self, entity: Entity) {
        self.slot(entity).generation = 0;
    }

    #[inline(always)]
    fn slot(&mut self, entity: Entity) -> &mut Slot {
        match self.game.get_mut(entity.index as usize) {
            Some(slot) => slot,
            None => &mut self.meta[(entity.index - Entity::FIRST_META) as usize],
        }
    }
}

const TWICE: &str = "an index was handed out twice";

/// The rows of a batch that fails are never committed, so no slot may be left pointing at them.
#[cold]
fn take_back(slots: &mut [Slot], placed: &[Entity]) -> ! {
    placed.iter().for_each(|entity| slots[entity.index as usize].generation = 0);
    panic!("{TWICE}")
}

/// The table, with at least `len` entries.
#[inline]
fn lengthen<T: Copy + Default>(table: &mut Vec<T>, len: usize) -> &mut [T] {
    if len > table.len() {
        make_room(table, len);
        table.resize(len, T::default());
    }
    table
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;

    #[test]
    fn a_batch_with_an_index_that_is_taken_or_repeated_places_nothing() {
        for batch in [[1, 2, 0], [1, 2, 1]] {
            let mut locations = Locations::default();
            locations.place(first_of(0), Location::default());
            let first = Location { archetype: 0, row: 1 };
            let place = AssertUnwindSafe(|| locations.place_many(&batch.map(first_of), first));
            assert!(catch_unwind(place).is_err());
            let rows = [0, 1, 2].map(|index| locations.of(first_of(index)).map(|at| at.row));
            assert_eq!(rows, [Some(0), None, None]);
        }
    }
}
