//! All the tables of a world.

use std::any::TypeId;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::column::Column;
use super::entities::Locations;
use super::{Archetype, ComponentType, Location, Tick, TypeMap};
use crate::name::NameIndex;
use crate::query::MatchCache;
use crate::{Entity, Stored};

/// The archetype of game entities with no components.
pub(crate) const EMPTY: u32 = 0;
/// The same for meta entities.
pub(crate) const EMPTY_META: u32 = 1;

/// Every entity in `locations` is in that row of that archetype, and the other way round.
///
/// Archetypes are only ever appended, so an index into them or their columns stays good, also in
/// a clone. Values are written through `&Store` only by a query or a system that was
/// made from a `&mut Store` and whose access was checked.
#[derive(Clone)]
pub struct Store {
    pub(crate) locations: Locations,
    pub(super) archetypes: Vec<Archetype>,
    /// Only ever searched, so the order of `TypeId`s shows nowhere.
    by_types: FxHashMap<(bool, Vec<TypeId>), u32>,
    /// The meta entity of each registered type.
    pub(crate) metas: TypeMap<Entity>,
    pub(crate) names: NameIndex,
    pub(crate) matches: MatchCache,
    /// The stamp that a write gets now.
    pub(crate) now: Tick,
    pub(crate) identity: Identity,
}

/// A number that no other store has, not even a clone. It says whose stamps an epoch counts, and
/// decides nothing in a game.
pub(crate) struct Identity(u64);

impl Identity {
    pub fn get(&self) -> u64 {
        self.0
    }
}

impl Default for Identity {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Store {
    pub(crate) fn new() -> Self {
        let (locations, by_types, metas, names, matches, identity) = Default::default();
        let mut store = Self {
            locations,
            archetypes: Vec::new(),
            by_types,
            metas,
            names,
            matches,
            now: 1,
            identity,
        };
        assert_eq!(
            [false, true].map(|is_meta| store.archetype_of(Vec::new(), is_meta)),
            [EMPTY, EMPTY_META]
        );
        store
    }

    #[inline(always)]
    pub(crate) fn archetypes(&self) -> &[Archetype] {
        &self.archetypes
    }

    #[inline(always)]
    pub(crate) fn archetype(&self, index: u32) -> &Archetype {
        &self.archetypes[index as usize]
    }

    #[inline(always)]
    pub(crate) fn archetype_mut(&mut self, index: u32) -> &mut Archetype {
        &mut self.archetypes[index as usize]
    }

    /// Finds or makes the archetype of these distinct types. Its columns are in order of name.
    pub(super) fn archetype_of(
        &mut self,
        mut types: Vec<&'static ComponentType>,
        is_meta: bool,
    ) -> u32 {
        let mut ids: Vec<TypeId> = types.iter().map(|ty| ty.id).collect();
        ids.sort_unstable();
        *self.by_types.entry((is_meta, ids)).or_insert_with(|| {
            types.sort_by_cached_key(|ty| ty.sort_key());
            self.archetypes.push(Archetype::new(&types, is_meta));
            self.archetypes.len() as u32 - 1
        })
    }

    #[inline(always)]
    pub(crate) fn get<T: Stored>(&self, entity: Entity) -> Option<&T> {
        let (column, row) = self.find(entity, TypeId::of::<T>())?;
        // SAFETY: the column is of `T`, the row is in use, and no writer was lent it.
        Some(unsafe { &*column.data().cast::<T>().add(row) })
    }

    /// The value, marked as changed.
    #[inline(always)]
    pub(crate) fn get_mut<T: Stored>(&mut self, entity: Entity) -> Option<&mut T> {
        // SAFETY: the value is a `T`, and `self` is borrowed exclusively.
        Some(unsafe { &mut *self.touch(entity, TypeId::of::<T>())?.cast::<T>() })
    }

    pub(crate) fn get_unstamped<T: Stored>(&mut self, entity: Entity) -> Option<&mut T> {
        let (column, row) = self.find(entity, TypeId::of::<T>())?;
        // SAFETY: the value is a `T`, and `self` is borrowed exclusively.
        Some(unsafe { &mut *column.at(row).cast::<T>() })
    }

    // The next three are neither generic nor inline, so they are optimised even where the game is not.

    /// The entity of a registered type.
    pub(crate) fn meta(&self, id: TypeId) -> Option<Entity> {
        self.metas.get(&id).copied()
    }

    /// The column and the row of an entity's value.
    pub(crate) fn find(&self, entity: Entity, id: TypeId) -> Option<(&Column, usize)> {
        let Location { archetype, row } = self.locations.of(entity)?;
        let archetype = self.archetype(archetype);
        Some((&archetype.columns[archetype.position(id)?], row as usize))
    }

    fn touch(&mut self, entity: Entity, id: TypeId) -> Option<*mut u8> {
        let (Location { archetype, row }, now) = (self.locations.of(entity)?, self.now);
        let archetype = self.archetype_mut(archetype);
        let column = archetype.position(id)?;
        let column = &mut archetype.columns[column];
        column.stamps.get_mut().touch(row as usize, now);
        Some(column.at(row as usize))
    }

    /// Makes later writes newer than all so far.
    #[inline(always)]
    pub(crate) fn advance(&mut self) {
        self.now = self.now.saturating_add(1);
    }

    /// Moves every stamp `by` ticks back, to make room before the count overflows.
    pub(crate) fn rebase(&mut self, by: Tick) {
        for archetype in &mut self.archetypes {
            archetype.columns.iter_mut().for_each(|column| column.stamps.get_mut().rebase(by));
            archetype.spawn_tick = 0;
        }
        (self.now, self.identity) = (self.now - by, Identity::default());
    }
}
