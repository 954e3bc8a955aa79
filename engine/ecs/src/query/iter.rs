//! Walking the rows that a query matches.

use std::iter::FusedIterator;
use std::marker::PhantomData;

use super::matches::{Matches, View};
use super::{QueryData, QueryFilter};
use crate::storage::{CHUNK, low_bits};

/// The rows in a group of chunks.
const GROUP: usize = CHUNK * CHUNK;

/// The iterator of a [`Query`](crate::Query).
#[must_use = "an iterator visits nothing until it is used"]
pub struct QueryIter<'w, D: QueryData, F: QueryFilter> {
    view: View<'w>,
    matches: &'w Matches,
    stride: usize,
    /// The offset of the entry after the present one.
    next_entry: usize,
    /// Set while an archetype is open, which it is whenever `row < len` or a mask has a bit.
    fetch: Option<D::Fetch<'w>>,
    /// The next row. With a filter by row, the start of the next group of chunks.
    row: usize,
    len: usize,
    /// With a filter by row, the chunks of the group before `row` that are still to be searched.
    chunks: u64,
    /// With a filter by row, the start of the present chunk, and its rows that are still to come.
    chunk_start: usize,
    bits: u64,
    filter: PhantomData<fn(F) -> F>,
}

impl<'w, D: QueryData, F: QueryFilter> QueryIter<'w, D, F> {
    /// # Safety
    /// Each `stride` of the table is an entry located for `F` and then `D` in this store, and for
    /// `'w` nothing conflicts with their access.
    #[inline(always)]
    pub(super) unsafe fn new(view: View<'w>, matches: &'w Matches, stride: usize) -> Self {
        Self {
            view,
            matches,
            stride,
            next_entry: 0,
            fetch: None,
            row: 0,
            len: 0,
            chunks: 0,
            chunk_start: 0,
            bits: 0,
            filter: PhantomData,
        }
    }

    /// Opens the next archetype that may have something to yield.
    #[inline(always)]
    fn open_next(&mut self) -> Option<D::Fetch<'w>> {
        while self.next_entry < self.matches.table.len() {
            // SAFETY: `next_entry` moves in whole entries, and `new` was promised the rest.
            unsafe {
                let entry = self.view.entry(&self.matches.table, self.next_entry);
                self.next_entry += self.stride;
                let len = entry.archetype.entities().len();
                if len > 0 && (!F::BY_ROW || F::may_pass(entry)) {
                    (self.row, self.len) = (0, len);
                    return Some(D::open(entry.skip(F::WIDTH)));
                }
            }
        }
        None
    }

    /// Marks the rows handed out from the open archetype as changed, all in one step.
    #[inline(always)]
    fn close(&mut self) {
        if let Some(fetch) = self.fetch.take()
            && !F::BY_ROW
        {
            // SAFETY: those rows are in use, and this query alone writes their stamps.
            unsafe { D::sweep(fetch, self.row) }
        }
    }

    /// The next row of the open archetype that passes.
    #[inline(always)]
    fn next_row(&mut self) -> Option<usize> {
        if !F::BY_ROW {
            return (self.row < self.len).then(|| {
                self.row += 1;
                self.row - 1
            });
        }
        while self.bits == 0 {
            self.next_chunk()?;
        }
        let row = self.chunk_start + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(row)
    }

    /// Finds the rows that pass in the next chunk that may have any.
    #[inline(always)]
    fn next_chunk(&mut self) -> Option<()> {
        if self.chunks == 0 && self.row >= self.len {
            return None;
        }
        // SAFETY: an archetype is open, its entry is the one before `next_entry`, and `new` was
        // promised the rest.
        unsafe {
            let entry = self.view.entry(&self.matches.table, self.next_entry - self.stride);
            if self.chunks == 0 {
                let in_use = low_bits((self.len - self.row).div_ceil(CHUNK));
                self.chunks = F::chunk_mask(entry, self.row / GROUP) & in_use;
                self.row += GROUP;
            }
            if self.chunks != 0 {
                self.chunk_start = self.row - GROUP + CHUNK * self.chunks.trailing_zeros() as usize;
                self.chunks &= self.chunks - 1;
                let in_use = low_bits(self.len - self.chunk_start);
                self.bits = F::mask(entry, self.chunk_start / CHUNK) & in_use;
            }
        }
        Some(())
    }
}

impl<'w, D: QueryData, F: QueryFilter> Iterator for QueryIter<'w, D, F> {
    type Item = D::Item<'w>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(row) = self.next_row() {
                crate::visits::note(1);
                // SAFETY: there is a row, so an archetype is open, and each row is handed out once.
                unsafe {
                    let fetch = self.fetch.unwrap_unchecked();
                    if F::BY_ROW {
                        D::touch(fetch, row);
                    }
                    return Some(D::item(fetch, row));
                }
            }
            self.close();
            self.fetch = Some(self.open_next()?);
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let entries = (self.next_entry..self.matches.table.len()).step_by(self.stride);
        let later: usize = entries
            .map(|offset| self.view.store.archetype(self.matches.table[offset]).entities().len())
            .sum();
        let masked = CHUNK * self.chunks.count_ones() as usize + self.bits.count_ones() as usize;
        let most = later + self.len.saturating_sub(self.row) + masked;
        (if F::BY_ROW { 0 } else { most }, Some(most))
    }

    #[inline(always)]
    fn fold<T, Step: FnMut(T, Self::Item) -> T>(self, mut folded: T, mut step: Step) -> T {
        if F::BY_ROW || self.next_entry > 0 {
            for item in self {
                folded = step(folded, item);
            }
            return folded;
        }
        // SAFETY: `new` was promised this, and the iterator is used up.
        unsafe { fold_archetypes::<D, F, T>(self.view, self.matches, self.stride, folded, step) }
    }
}

/// Goes through whole archetypes in a counted loop, which the compiler can vectorise.
///
/// # Safety
/// As for [`QueryIter::new`]. The filter is not by row.
#[inline(always)]
pub(super) unsafe fn fold_archetypes<'w, D: QueryData, F: QueryFilter, T>(
    view: View<'w>,
    matches: &Matches,
    stride: usize,
    mut folded: T,
    mut step: impl FnMut(T, D::Item<'w>) -> T,
) -> T {
    let (table, mut archetype, mut offset) = (&*matches.table, matches.first, 0);
    while offset < table.len() {
        // SAFETY: the rows are in use, each is handed out once, and the stamps are this query's.
        unsafe {
            let entry = view.entry_of(archetype, table, offset);
            let len = entry.archetype.entities().len();
            if len > 0 {
                let fetch = D::open(entry.skip(F::WIDTH));
                D::sweep(fetch, len);
                crate::visits::note(len);
                for row in 0..len {
                    folded = step(folded, D::item(fetch, row));
                }
            }
        }
        offset += stride;
        let Some(next) = table.get(offset) else { break };
        archetype = *next;
    }
    folded
}

impl<D: QueryData, F: QueryFilter> FusedIterator for QueryIter<'_, D, F> {}

impl<D: QueryData, F: QueryFilter> Drop for QueryIter<'_, D, F> {
    #[inline(always)]
    fn drop(&mut self) {
        self.close();
    }
}
