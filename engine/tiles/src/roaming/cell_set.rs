//! Some cells, at a bit each.

use std::fmt;
use std::ops::RangeInclusive;

use flipstage_core::math::{IVec2, ivec2};
use flipstage_core::state::{State, Visitor};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::CellMap;

/// The cells in a word.
const WORD: i32 = 64;

/// A set of cells, for a component or a save. It goes through them in rows, from the lower left.
///
/// It is saved as a list of `[x, y, length]`, each a run of up to 64 cells to the right.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::tiles::CellSet;
///
/// let mut doors: CellSet = [(3, 1), (0, 4)].into_iter().collect();
/// doors.remove((0, 4));
/// assert!(doors.contains(ivec2(3, 1)));
/// assert_eq!(doors.len(), 1);
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct CellSet {
    /// None is zero.
    words: CellMap<u64>,
}

impl CellSet {
    /// An empty one.
    pub const fn new() -> Self {
        Self { words: CellMap::new() }
    }

    /// Whether it has a cell.
    pub fn contains(&self, cell: impl Into<IVec2>) -> bool {
        let (place, bit) = split(cell.into());
        self.words.get(place).is_some_and(|word| word & bit != 0)
    }

    /// Adds a cell, and returns whether that is new.
    pub fn insert(&mut self, cell: impl Into<IVec2>) -> bool {
        let (place, bit) = split(cell.into());
        let word = self.words.get_or_insert(place, 0);
        std::mem::replace(word, *word | bit) & bit == 0
    }

    /// Takes a cell out, and returns whether it was there.
    pub fn remove(&mut self, cell: impl Into<IVec2>) -> bool {
        let (place, bit) = split(cell.into());
        let Some(word) = self.words.get_mut(place) else { return false };
        let before = std::mem::replace(word, *word & !bit);
        if before == bit {
            self.words.remove(place);
        }
        before & bit != 0
    }

    /// How many cells it has.
    pub fn len(&self) -> usize {
        self.words.iter().map(|(_, word)| word.count_ones() as usize).sum()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Each cell.
    pub fn iter(&self) -> impl Iterator<Item = IVec2> {
        self.rows(i32::MIN..=i32::MAX)
    }

    /// The cells of these rows, of which there must be one.
    pub(super) fn rows(&self, rows: RangeInclusive<i32>) -> impl Iterator<Item = IVec2> {
        self.runs(rows).flat_map(|[x, y, length]| (0..length).map(move |step| ivec2(x + step, y)))
    }

    fn runs(&self, rows: RangeInclusive<i32>) -> impl Iterator<Item = [i32; 3]> {
        let words = self.words.0.range((*rows.start(), i32::MIN)..=(*rows.end(), i32::MAX));
        words.flat_map(|(&(y, column), &(mut word))| {
            std::iter::from_fn(move || {
                let first = (word != 0).then(|| word.trailing_zeros())?;
                let length = (word >> first).trailing_ones();
                word &= u64::MAX.unbounded_shl(first + length);
                Some([column * WORD + first as i32, y, length as i32])
            })
        })
    }

    fn all_runs(&self) -> impl Iterator<Item = [i32; 3]> {
        self.runs(i32::MIN..=i32::MAX)
    }
}

fn split(cell: IVec2) -> (IVec2, u64) {
    (cell.with_x(cell.x.div_euclid(WORD)), 1 << cell.x.rem_euclid(WORD))
}

impl<C: Into<IVec2>> Extend<C> for CellSet {
    fn extend<I: IntoIterator<Item = C>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| _ = self.insert(cell));
    }
}

impl<C: Into<IVec2>> FromIterator<C> for CellSet {
    fn from_iter<I: IntoIterator<Item = C>>(cells: I) -> Self {
        let mut set = Self::new();
        set.extend(cells);
        set
    }
}

impl State for CellSet {
    fn visit(&self, visitor: &mut Visitor) {
        // The nodes of a tree are about half full.
        visitor.weigh(2 * self.words.len() * size_of::<(IVec2, u64)>());
        visitor.list(|list| self.all_runs().for_each(|run| run.visit(list)));
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_set().entries(self.iter().map(|cell| (cell.x, cell.y))).finish()
    }
}

impl Serialize for CellSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Some formats need the length first.
        self.all_runs().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CellSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut set = Self::new();
        for [x, y, length] in Vec::<[i32; 3]>::deserialize(deserializer)? {
            let last = (1..=WORD).contains(&length).then(|| x.checked_add(length - 1)).flatten();
            let last = last.ok_or_else(|| {
                D::Error::custom(format_args!(
                    "the run of cells from ({x}, {y}) is {length} long, but must have from 1 to \
                     {WORD} cells that exist"
                ))
            })?;
            set.extend((x..=last).map(|x| (x, y)));
        }
        Ok(set)
    }
}
