//! Which archetypes a query matches, and where its columns are in each.

use std::any::TypeId;

use super::{QueryData, QueryFilter};
use crate::storage::{Archetype, Location, Stamps, Store, Tick};

/// In place of a column or an offset that does not exist.
pub(super) const ABSENT: u32 = u32::MAX;

/// Indices only, so it stays good in a snapshot.
#[derive(Clone, Default)]
pub struct Matches {
    /// An entry for each match: the archetype, the filter's columns, then the data's.
    pub(super) table: Vec<u32>,
    /// The first number of `table`, if it has one. Here it is one load nearer to the start of a run.
    pub(super) first: u32,
    /// For each archetype seen so far, where its entry starts.
    pub(super) offsets: Vec<u32>,
}

impl Matches {
    #[inline(always)]
    pub(super) fn refresh<D: QueryData, F: QueryFilter>(&mut self, store: &Store) {
        if self.is_behind(store) {
            self.catch_up(store, F::WIDTH + D::WIDTH, locate::<D, F>);
        }
    }

    #[inline(always)]
    pub(super) fn is_behind(&self, store: &Store) -> bool {
        self.offsets.len() < store.archetypes().len()
    }

    #[cold]
    pub(super) fn catch_up(&mut self, store: &Store, width: usize, locate: Locate) {
        self.offsets.reserve(store.archetypes().len() - self.offsets.len());
        for (index, archetype) in store.archetypes().iter().enumerate().skip(self.offsets.len()) {
            let offset = self.table.len();
            self.table.resize(offset + 1 + width, index as u32);
            if !archetype.is_meta && locate(archetype, &mut self.table[offset + 1..]) {
                self.offsets.push(offset as u32);
            } else {
                self.table.truncate(offset);
                self.offsets.push(ABSENT);
            }
        }
        self.first = self.table.first().copied().unwrap_or(ABSENT);
    }
}

/// Fills in a query's columns, and returns whether it matches the archetype.
pub(super) type Locate = fn(&Archetype, &mut [u32]) -> bool;

pub(super) fn locate<D: QueryData, F: QueryFilter>(
    archetype: &Archetype,
    columns: &mut [u32],
) -> bool {
    F::locate(archetype, columns) && D::locate(archetype, &mut columns[F::WIDTH..])
}

/// Notes where the type's column is, and returns whether there is one. The place is in bytes, which
/// spares each lookup a multiplication.
#[inline]
pub(super) fn locate_type(archetype: &Archetype, id: TypeId, columns: &mut [u32]) -> bool {
    let bytes = |column: usize| size_of_val(&archetype.columns()[..column]);
    let place = |column| u32::try_from(bytes(column)).expect("no archetype has so many columns");
    columns[0] = archetype.position(id).map_or(ABSENT, place);
    columns[0] != ABSENT
}

/// A store as one run of a system sees it.
#[derive(Clone, Copy)]
pub struct View<'w> {
    pub(crate) store: &'w Store,
    /// `since` and `now` as one number. Written as two and read as one, they would stall each run.
    ticks: u64,
}

impl<'w> View<'w> {
    #[inline(always)]
    pub(crate) fn new(store: &'w Store, since: Tick, now: Tick) -> Self {
        Self { store, ticks: u64::from(since) << 32 | u64::from(now) }
    }

    /// Stamps later than this are new to the system.
    #[inline(always)]
    pub(crate) fn since(self) -> Tick {
        (self.ticks >> 32) as Tick
    }

    /// The stamp of its writes.
    #[inline(always)]
    pub(crate) fn now(self) -> Tick {
        self.ticks as Tick
    }

    /// # Safety
    /// An entry starts at `offset`, and the table was made for this store.
    #[inline(always)]
    pub(super) unsafe fn entry<'t>(self, table: &'t [u32], offset: usize) -> Entry<'w, 't> {
        // SAFETY: the entry starts with the index of its archetype.
        unsafe { self.entry_of(*table.get_unchecked(offset), table, offset) }
    }

    /// # Safety
    /// As for `entry`, and the entry is that of `archetype`.
    #[inline(always)]
    pub(super) unsafe fn entry_of<'t>(
        self,
        archetype: u32,
        table: &'t [u32],
        offset: usize,
    ) -> Entry<'w, 't> {
        // SAFETY: archetypes are never removed, and the columns follow the entry's first number.
        unsafe {
            let archetype = self.store.archetypes().get_unchecked(archetype as usize);
            Entry { view: self, archetype, columns: table.get_unchecked(offset + 1..) }
        }
    }
}

/// One archetype, and the columns that `locate` found in it.
#[derive(Clone, Copy)]
pub struct Entry<'w, 't> {
    pub(super) view: View<'w>,
    pub(super) archetype: &'w Archetype,
    pub(super) columns: &'t [u32],
}

/// Each method needs `columns` to hold what it reads.
impl Entry<'_, '_> {
    #[inline(always)]
    pub(super) unsafe fn skip(self, count: usize) -> Self {
        // SAFETY: the caller skips only columns that were located.
        Self { columns: unsafe { self.columns.get_unchecked(count..) }, ..self }
    }

    /// Takes the next `count` columns off the front, as an entry of their own.
    #[inline(always)]
    pub(super) unsafe fn take(&mut self, count: usize) -> Self {
        // SAFETY: as for `skip`.
        std::mem::replace(self, unsafe { self.skip(count) })
    }

    #[inline(always)]
    pub(super) unsafe fn is_present(self) -> bool {
        // SAFETY: the caller located a column.
        unsafe { *self.columns.get_unchecked(0) != ABSENT }
    }

    /// The values and stamps of the first column, which is present.
    #[inline(always)]
    pub(super) unsafe fn column<T>(self) -> (*mut T, *mut Stamps) {
        // SAFETY: `locate_type` found this place in this archetype.
        let column = unsafe {
            &*self.archetype.columns().as_ptr().byte_add(*self.columns.get_unchecked(0) as usize)
        };
        (column.data().cast(), column.stamps())
    }
}

/// Room for the columns of data or a filter that is located for one entity only.
pub(super) const fn scratch(width: usize) -> [u32; 32] {
    assert!(width <= 32, "related data, or an observer's filter, names at most 32 components");
    [ABSENT; 32]
}

/// Whether the entity at `location` passes the filter.
///
/// # Safety
/// Nothing writes a stamp meanwhile.
pub(crate) unsafe fn passes<F: QueryFilter>(view: View<'_>, location: Location) -> bool {
    let (archetype, mut columns) =
        (view.store.archetype(location.archetype), const { scratch(F::WIDTH) });
    // SAFETY: the columns have just been located, and the caller keeps writers away.
    F::locate(archetype, &mut columns)
        && unsafe { F::test(Entry { view, archetype, columns: &columns }, location.row as usize) }
}
