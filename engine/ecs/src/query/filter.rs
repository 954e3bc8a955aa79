//! What a query can filter by.

use std::any::TypeId;
use std::marker::PhantomData;

use super::matches::{Entry, locate_type};
use crate::Stored;
use crate::access::{Access, Kind};
use crate::storage::{Archetype, Moment};

/// Which entities a [`Query`](crate::Query) visits: [`With`], [`Without`], [`Added`], [`Changed`],
/// [`Or`], [`Not`], or a tuple of up to 12 filters that must all hold.
///
/// It is sealed: only the engine implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query filter",
    label = "not a filter",
    note = "to keep the entities that have a component, write `With<T>`; `Without`, `Added`, `Changed`, `Or`, `Not` and tuples work too",
    note = "to fetch several components, put them in one tuple: `Query<(&A, &B)>`"
)]
pub trait QueryFilter {
    #[doc(hidden)]
    const ACCESS: Access;

    /// How many entries of `columns` are this filter's.
    #[doc(hidden)]
    const WIDTH: usize;

    /// Whether rows of one archetype can differ.
    #[doc(hidden)]
    const BY_ROW: bool;

    /// Fills in all its `columns`, and returns whether a row of the archetype could ever pass.
    #[doc(hidden)]
    fn locate(archetype: &Archetype, columns: &mut [u32]) -> bool;

    /// False if no row passes now.
    ///
    /// # Safety
    /// `locate` filled in the entry, whatever it returned, and nothing is writing the stamps.
    #[doc(hidden)]
    unsafe fn may_pass(entry: Entry<'_, '_>) -> bool;

    /// A bit for each chunk of the group in which a row may pass.
    ///
    /// # Safety
    /// As for `may_pass`.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn chunk_mask(entry: Entry<'_, '_>, _group: usize) -> u64 {
        // SAFETY: the same promise.
        if unsafe { Self::may_pass(entry) } { u64::MAX } else { 0 }
    }

    /// A bit for each row of the chunk that passes.
    ///
    /// # Safety
    /// As for `may_pass`.
    #[doc(hidden)]
    unsafe fn mask(entry: Entry<'_, '_>, chunk: usize) -> u64;

    /// # Safety
    /// As for `may_pass`.
    #[doc(hidden)]
    unsafe fn test(entry: Entry<'_, '_>, row: usize) -> bool;
}

/// Keeps the entities that have a `T`.
pub struct With<T>(PhantomData<T>);

/// Keeps the entities that lack a `T`.
pub struct Without<T>(PhantomData<T>);

/// Keeps the entities that got their `T` since this system last ran, also as a requirement.
pub struct Added<T>(PhantomData<T>);

/// Keeps the entities whose `T` was inserted or written since this system last ran, even with an
/// equal value. The system's own writes in place are left out.
pub struct Changed<T>(PhantomData<T>);

/// Keeps the entities that pass any filter of a tuple.
pub struct Or<T>(PhantomData<T>);

/// Keeps the entities that fail the filter `F`.
pub struct Not<F>(PhantomData<F>);

macro_rules! by_presence {
    ($filter:ident, $wanted:literal) => {
        impl<T: Stored> QueryFilter for $filter<T> {
            const ACCESS: Access = Access::Leaf(Kind::$filter, T::TYPE);
            const WIDTH: usize = 1;
            const BY_ROW: bool = false;

            fn locate(archetype: &Archetype, columns: &mut [u32]) -> bool {
                locate_type(archetype, TypeId::of::<T>(), columns) == $wanted
            }

            #[inline(always)]
            unsafe fn may_pass(entry: Entry<'_, '_>) -> bool {
                // SAFETY: the column was located.
                unsafe { entry.is_present() == $wanted }
            }

            #[inline(always)]
            unsafe fn mask(entry: Entry<'_, '_>, _: usize) -> u64 {
                // SAFETY: the same promise.
                if unsafe { Self::may_pass(entry) } { u64::MAX } else { 0 }
            }

            #[inline(always)]
            unsafe fn test(entry: Entry<'_, '_>, _: usize) -> bool {
                // SAFETY: the same promise.
                unsafe { Self::may_pass(entry) }
            }
        }
    };
}
by_presence!(With, true);
by_presence!(Without, false);

macro_rules! by_stamp {
    ($filter:ident) => {
        impl<T: Stored> QueryFilter for $filter<T> {
            const ACCESS: Access = Access::Leaf(Kind::Watch, T::TYPE);
            const WIDTH: usize = 1;
            const BY_ROW: bool = true;

            fn locate(archetype: &Archetype, columns: &mut [u32]) -> bool {
                locate_type(archetype, TypeId::of::<T>(), columns)
            }

            #[inline(always)]
            unsafe fn may_pass(entry: Entry<'_, '_>) -> bool {
                // SAFETY: the stamps are read only if the column is there, and nothing writes them.
                unsafe {
                    entry.is_present()
                        && (*entry.column::<T>().1).any_since(Moment::$filter, entry.view.since())
                }
            }

            #[inline(always)]
            unsafe fn chunk_mask(entry: Entry<'_, '_>, group: usize) -> u64 {
                let since = entry.view.since();
                // SAFETY: as in `may_pass`.
                unsafe {
                    match Self::may_pass(entry) {
                        true => (*entry.column::<T>().1).chunk_mask(Moment::$filter, group, since),
                        false => 0,
                    }
                }
            }

            #[inline(always)]
            unsafe fn mask(entry: Entry<'_, '_>, chunk: usize) -> u64 {
                // SAFETY: as in `may_pass`.
                unsafe {
                    match entry.is_present() {
                        true => (*entry.column::<T>().1).mask(
                            Moment::$filter,
                            chunk,
                            entry.view.since(),
                        ),
                        false => 0,
                    }
                }
            }

            #[inline(always)]
            unsafe fn test(entry: Entry<'_, '_>, row: usize) -> bool {
                // SAFETY: as in `may_pass`.
                unsafe {
                    entry.is_present()
                        && (*entry.column::<T>().1).get(row).get(Moment::$filter)
                            > entry.view.since()
                }
            }
        }
    };
}
by_stamp!(Added);
by_stamp!(Changed);

impl<F: QueryFilter> QueryFilter for Not<F> {
    const ACCESS: Access = Access::Maybe(&F::ACCESS);
    const WIDTH: usize = F::WIDTH;
    const BY_ROW: bool = F::BY_ROW;

    fn locate(archetype: &Archetype, columns: &mut [u32]) -> bool {
        !F::locate(archetype, columns) || F::BY_ROW
    }

    #[inline(always)]
    unsafe fn may_pass(entry: Entry<'_, '_>) -> bool {
        // SAFETY: the same promise.
        F::BY_ROW || !unsafe { F::may_pass(entry) }
    }

    #[inline(always)]
    unsafe fn mask(entry: Entry<'_, '_>, chunk: usize) -> u64 {
        // SAFETY: the same promise.
        !unsafe { F::mask(entry, chunk) }
    }

    #[inline(always)]
    unsafe fn test(entry: Entry<'_, '_>, row: usize) -> bool {
        // SAFETY: the same promise.
        !unsafe { F::test(entry, row) }
    }
}

/// Joins the members' answers with `$join`, starting from `$empty`, the answer of no members.
macro_rules! joined {
    ($filter:ty, $access:expr, $empty:literal, $join:tt, $($type:ident)*) => {
        #[allow(unused, reason = "the empty tuple uses nothing")]
        impl<$($type: QueryFilter),*> QueryFilter for $filter {
            const ACCESS: Access = $access;
            const WIDTH: usize = 0 $(+ $type::WIDTH)*;
            const BY_ROW: bool = false $(| $type::BY_ROW)*;

            fn locate(archetype: &Archetype, mut columns: &mut [u32]) -> bool {
                $empty $($join {
                    let could_pass = $type::locate(archetype, columns);
                    columns = &mut columns[$type::WIDTH..];
                    could_pass
                })*
            }

            #[inline(always)]
            unsafe fn may_pass(mut entry: Entry<'_, '_>) -> bool {
                // SAFETY: each member was located, one after the other.
                unsafe { $empty $($join $type::may_pass(entry.take($type::WIDTH)))* }
            }

            #[inline(always)]
            unsafe fn chunk_mask(mut entry: Entry<'_, '_>, group: usize) -> u64 {
                let empty = u64::from($empty).wrapping_neg();
                // SAFETY: as in `may_pass`.
                unsafe { empty $($join $type::chunk_mask(entry.take($type::WIDTH), group))* }
            }

            #[inline(always)]
            unsafe fn mask(mut entry: Entry<'_, '_>, chunk: usize) -> u64 {
                let empty = u64::from($empty).wrapping_neg();
                // SAFETY: as in `may_pass`.
                unsafe { empty $($join $type::mask(entry.take($type::WIDTH), chunk))* }
            }

            #[inline(always)]
            unsafe fn test(mut entry: Entry<'_, '_>, row: usize) -> bool {
                // SAFETY: as in `may_pass`.
                unsafe { $empty $($join $type::test(entry.take($type::WIDTH), row))* }
            }
        }
    };
}

macro_rules! tuple {
    ($(($type:ident $value:ident))*) => {
        joined!(($($type,)*), Access::All(&[$($type::ACCESS),*]), true, &, $($type)*);
        joined!(Or<($($type,)*)>, Access::Maybe(&<($($type,)*)>::ACCESS), false, |, $($type)*);
    };
}
for_tuples!(tuple);
