//! The table of all entities that have one set of component types.

use std::any::TypeId;
use std::hash::{BuildHasher, BuildHasherDefault};

use flipstage_state::{State, Visitor};

use super::column::Column;
use super::growth::next_capacity;
use super::stamps::{Stamp, Stamps};
use super::type_map::TypeIdHasher;
use super::{ComponentType, Tick};
use crate::{Entity, Stored};

/// Each column holds a value for each of `entities`, and has room for `capacity`.
///
/// Its size is a power of two, so that a lookup finds it by one shift.
#[repr(align(128))]
pub struct Archetype {
    pub(super) entities: Vec<Entity>,
    pub(super) columns: Vec<Column>,
    /// The type of each column, side by side for a quick search.
    ids: Box<[TypeId]>,
    /// The [`bit`] of each, which spares most searches for a type that it lacks.
    bits: u64,
    capacity: usize,
    /// Some column's values have a destructor.
    pub(super) needs_drop: bool,
    /// Every column gives a new row this tick for both its stamps already. Zero if that is unknown.
    pub(super) spawn_tick: Tick,
    /// Its entities are component types or observers, which queries skip.
    pub(crate) is_meta: bool,
    /// The world has more to do than move bytes when an entity comes or goes.
    pub(crate) is_watched: bool,
}

impl Archetype {
    pub(super) fn new(types: &[&'static ComponentType], is_meta: bool) -> Self {
        Self {
            entities: Vec::new(),
            columns: types.iter().map(|ty| Column::new(ty)).collect(),
            ids: types.iter().map(|ty| ty.id).collect(),
            bits: types.iter().fold(0, |all, ty| all | bit(ty.id)),
            capacity: 0,
            needs_drop: types.iter().any(|ty| ty.drop.is_some()),
            spawn_tick: 0,
            is_meta,
            is_watched: true,
        }
    }

    #[inline(always)]
    pub(crate) fn entities(&self) -> &[Entity] {
        &self.entities
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub(crate) fn types(&self) -> impl DoubleEndedIterator<Item = &'static ComponentType> {
        self.columns.iter().map(|column| column.ty)
    }

    pub(crate) fn stamps(&self) -> impl Iterator<Item = (&'static ComponentType, &Stamps)> + Clone {
        // SAFETY: no writer was lent them, as for `get`.
        self.columns.iter().map(|column| (column.ty, unsafe { &*column.stamps() }))
    }

    #[inline]
    pub(crate) fn position(&self, id: TypeId) -> Option<usize> {
        if self.bits & bit(id) == 0 {
            return None;
        }
        self.ids.iter().position(|column| *column == id)
    }

    #[inline]
    pub(crate) fn get<T: Stored>(&self, row: usize) -> Option<&T> {
        let column = &self.columns[self.position(TypeId::of::<T>())?];
        // SAFETY: the column is of `T`, the row is in use, and no writer was lent it.
        (row < self.entities.len()).then(|| unsafe { &*column.data().cast::<T>().add(row) })
    }

    /// One value, of whatever type, for hashing or dumping.
    pub(crate) fn cell(&self, column: usize, row: usize) -> impl State {
        assert!(row < self.entities.len());
        Cell { column: &self.columns[column], row }
    }

    /// Has the rows that are pushed next count as added and changed `now`.
    #[inline(always)]
    pub(super) fn stamp_new_rows(&mut self, now: Tick) {
        if self.spawn_tick != now {
            self.restamp(now);
        }
    }

    fn restamp(&mut self, now: Tick) {
        for column in &mut self.columns {
            column.stamps.get_mut().push(self.entities.len(), Stamp::at(now));
        }
        self.spawn_tick = now;
    }

    /// Makes room for `extra` more rows.
    #[inline(always)]
    pub(crate) fn reserve(&mut self, extra: usize) {
        if extra > self.capacity - self.entities.len() {
            self.grow(extra);
        }
    }

    #[cold]
    fn grow(&mut self, extra: usize) {
        let len = self.entities.len();
        let capacity = next_capacity(self.capacity, len.saturating_add(extra));
        self.entities.reserve_exact(capacity - len);
        self.columns.iter_mut().for_each(|column| column.grow(capacity));
        self.capacity = capacity;
    }
}

struct Cell<'a> {
    column: &'a Column,
    row: usize,
}

impl State for Cell<'_> {
    fn visit(&self, visitor: &mut Visitor) {
        // SAFETY: `cell` checked the row, and the function is that of the column's type.
        unsafe { (self.column.ty.visit)(self.column.at(self.row), visitor) }
    }
}

#[inline]
fn bit(id: TypeId) -> u64 {
    1 << (BuildHasherDefault::<TypeIdHasher>::new().hash_one(id) % 64)
}

impl Clone for Archetype {
    fn clone(&self) -> Self {
        let len = self.entities.len();
        // Only full columns join the copy, so that dropping it after a panic is right.
        let mut copy = Self {
            entities: self.entities.clone(),
            columns: Vec::with_capacity(self.columns.len()),
            ids: self.ids.clone(),
            capacity: len,
            ..*self
        };
        for column in &self.columns {
            // SAFETY: the column has `len` values, and nothing writes it during a `&self`.
            copy.columns.push(unsafe { column.duplicate(len) });
        }
        copy
    }
}

impl Drop for Archetype {
    fn drop(&mut self) {
        for column in &self.columns {
            // SAFETY: each column holds a value for each entity, and is not used again.
            unsafe { column.drop_rows(0, self.entities.len()) }
        }
    }
}
