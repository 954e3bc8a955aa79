//! A value for each of some cells.

use std::collections::BTreeMap;
use std::fmt;

use flipstage_core::math::{IVec2, ivec2};
use flipstage_core::state::{State, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A map whose keys are cells, for a component or a save. It goes through them in rows, from the
/// lower left, and is saved as a list of `[x, y, value]`.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::tiles::CellMap;
///
/// let mut cracks: CellMap<u32> = CellMap::new();
/// *cracks.get_or_insert((4, 2), 0) += 1;
/// cracks.insert(ivec2(9, 0), 3);
/// assert_eq!(cracks.iter().collect::<Vec<_>>(), [(ivec2(9, 0), &3), (ivec2(4, 2), &1)]);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct CellMap<V>(pub(super) BTreeMap<(i32, i32), V>);

impl<V> CellMap<V> {
    /// An empty one.
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// A cell's value.
    pub fn get(&self, cell: impl Into<IVec2>) -> Option<&V> {
        self.0.get(&key(cell.into()))
    }

    /// A cell's value, to change.
    pub fn get_mut(&mut self, cell: impl Into<IVec2>) -> Option<&mut V> {
        self.0.get_mut(&key(cell.into()))
    }

    /// A cell's value, which is `value` if it had none.
    pub fn get_or_insert(&mut self, cell: impl Into<IVec2>, value: V) -> &mut V {
        self.0.entry(key(cell.into())).or_insert(value)
    }

    /// Whether a cell has a value.
    pub fn contains(&self, cell: impl Into<IVec2>) -> bool {
        self.get(cell).is_some()
    }

    /// Gives a cell a value, and returns the one that it had.
    pub fn insert(&mut self, cell: impl Into<IVec2>, value: V) -> Option<V> {
        self.0.insert(key(cell.into()), value)
    }

    /// Takes a cell's value out.
    pub fn remove(&mut self, cell: impl Into<IVec2>) -> Option<V> {
        self.0.remove(&key(cell.into()))
    }

    /// Keeps only the cells for which a function is true.
    pub fn retain(&mut self, mut keeps: impl FnMut(IVec2, &mut V) -> bool) {
        self.0.retain(|&(y, x), value| keeps(ivec2(x, y), value));
    }

    /// How many cells have a value.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether none has.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each cell with its value.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, &V)> {
        self.0.iter().map(|(&(y, x), value)| (ivec2(x, y), value))
    }

    /// Each cell with its value, to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (IVec2, &mut V)> {
        self.0.iter_mut().map(|(&(y, x), value)| (ivec2(x, y), value))
    }

    /// Each cell that has a value.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.iter().map(|(cell, _)| cell)
    }
}

fn key(cell: IVec2) -> (i32, i32) {
    (cell.y, cell.x)
}

impl<V> Default for CellMap<V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Into<IVec2>, V> Extend<(C, V)> for CellMap<V> {
    fn extend<I: IntoIterator<Item = (C, V)>>(&mut self, entries: I) {
        entries.into_iter().for_each(|(cell, value)| _ = self.insert(cell, value));
    }
}

impl<C: Into<IVec2>, V> FromIterator<(C, V)> for CellMap<V> {
    fn from_iter<I: IntoIterator<Item = (C, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map
    }
}

impl<V: State> State for CellMap<V> {
    fn visit(&self, visitor: &mut Visitor) {
        // The nodes of a tree are about half full.
        visitor.weigh(2 * self.len() * size_of::<(IVec2, V)>());
        visitor.list(|list| self.iter().for_each(|(at, value)| (at.x, at.y, value).visit(list)));
    }
}

impl<V: fmt::Debug> fmt::Debug for CellMap<V> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_map().entries(self.iter().map(|(at, value)| ((at.x, at.y), value))).finish()
    }
}

impl<V: Serialize> Serialize for CellMap<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|(cell, value)| (cell.x, cell.y, value)))
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for CellMap<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = Vec::<(i32, i32, V)>::deserialize(deserializer)?;
        Ok(entries.into_iter().map(|(x, y, value)| ((x, y), value)).collect())
    }
}
