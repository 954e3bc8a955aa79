//! What a query can fetch.

use std::any::TypeId;
use std::marker::PhantomData;

use super::matches::{ABSENT, Entry, locate_type};
use crate::access::{Access, Kind};
use crate::storage::{Archetype, Stamps, Tick};
use crate::{Component, Entity, Stored};

/// What a [`Query`](crate::Query) fetches from each entity.
///
/// | Data | Yields |
/// |---|---|
/// | [`Entity`] | Its id |
/// | `&T` | Its `T` |
/// | `&mut T` | Its `T`, marked as changed |
/// | [`Mut<T>`](crate::Mut) | Its `T`, marked as changed when written |
/// | `Option<D>` | `D`, if the entity has it |
/// | [`Has<T>`] | Whether it has a `T` |
/// | [`Related<R, D>`](crate::Related) | `D` of the entities that it holds an `R` to |
/// | A tuple of up to 12 | Each of them |
///
/// It is sealed: only the engine implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not something that a query can fetch",
    label = "not query data",
    note = "ask for a component by reference, as `&T` or `&mut T`; `Entity`, `Mut<T>`, `Option<&T>`, `Has<T>`, `Related<R, D>` and tuples work too",
    note = "a filter such as `With<T>` goes second: `Query<&A, With<T>>`"
)]
pub trait QueryData {
    /// What the query yields for one entity.
    type Item<'w>;

    /// The same data without the right to write. It locates the same columns.
    type ReadOnly: ReadOnlyData;

    /// Pointers into one archetype.
    #[doc(hidden)]
    type Fetch<'w>: Copy;

    /// Everything that `item` reads or writes.
    #[doc(hidden)]
    const ACCESS: Access;

    /// How many entries of `columns` are this data's.
    #[doc(hidden)]
    const WIDTH: usize;

    /// Fills in `columns`, and returns whether the archetype has this data.
    #[doc(hidden)]
    fn locate(archetype: &Archetype, columns: &mut [u32]) -> bool;

    /// # Safety
    /// `locate` filled in the entry, and returned true.
    #[doc(hidden)]
    unsafe fn open<'w>(entry: Entry<'w, '_>) -> Self::Fetch<'w>;

    /// # Safety
    /// The row is in use, and for `'w` nothing else conflicts with `ACCESS` on it.
    #[doc(hidden)]
    unsafe fn item<'w>(fetch: Self::Fetch<'w>, row: usize) -> Self::Item<'w>;

    /// Marks a row that is handed out as changed.
    ///
    /// # Safety
    /// The row is in use, and nothing else is using the stamps of what `ACCESS` writes.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn touch(_fetch: Self::Fetch<'_>, _row: usize) {}

    /// Marks the first `count` rows likewise.
    ///
    /// # Safety
    /// As for `touch`.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn sweep(_fetch: Self::Fetch<'_>, _count: usize) {}
}

/// [`QueryData`] that writes nothing.
///
/// It is sealed: only the engine implements it.
// The bound keeps another crate from claiming this for a `&mut T`, which would let it alias.
#[diagnostic::on_unimplemented(
    message = "`{Self}` writes, but only reading is possible here",
    label = "not read-only",
    note = "use `&T`; to write, take a `Query` in a system, or call `query_mut` on the world"
)]
pub trait ReadOnlyData: QueryData<ReadOnly = Self> {}

impl QueryData for Entity {
    type Item<'w> = Entity;
    type ReadOnly = Self;
    type Fetch<'w> = &'w [Entity];
    const ACCESS: Access = Access::NONE;
    const WIDTH: usize = 0;

    fn locate(_: &Archetype, _: &mut [u32]) -> bool {
        true
    }

    #[inline(always)]
    unsafe fn open<'w>(entry: Entry<'w, '_>) -> Self::Fetch<'w> {
        entry.archetype.entities()
    }

    #[inline(always)]
    unsafe fn item<'w>(entities: Self::Fetch<'w>, row: usize) -> Self::Item<'w> {
        // SAFETY: the row is in use.
        unsafe { *entities.get_unchecked(row) }
    }
}

impl ReadOnlyData for Entity {}

impl<T: Stored> QueryData for &T {
    type Item<'w> = &'w T;
    type ReadOnly = Self;
    type Fetch<'w> = *const T;
    const ACCESS: Access = Access::Leaf(Kind::Read, T::TYPE);
    const WIDTH: usize = 1;

    fn locate(archetype: &Archetype, columns: &mut [u32]) -> bool {
        locate_type(archetype, TypeId::of::<T>(), columns)
    }

    #[inline(always)]
    unsafe fn open<'w>(entry: Entry<'w, '_>) -> Self::Fetch<'w> {
        // SAFETY: the column was located.
        unsafe { entry.column::<T>().0 }
    }

    #[inline(always)]
    unsafe fn item<'w>(values: Self::Fetch<'w>, row: usize) -> Self::Item<'w> {
        // SAFETY: the row is in use, and nothing writes it.
        unsafe { &*values.add(row) }
    }
}

impl<T: Stored> ReadOnlyData for &T {}

impl<'a, T: Component> QueryData for &'a mut T {
    type Item<'w> = &'w mut T;
    type ReadOnly = &'a T;
    type Fetch<'w> = (*mut T, *mut Stamps, Tick);
    const ACCESS: Access = Access::Leaf(Kind::Write, T::TYPE);
    const WIDTH: usize = 1;

    fn locate(archetype: &Archetype, columns: &mut [u32]) -> bool {
        <&T>::locate(archetype, columns)
    }

    #[inline(always)]
    unsafe fn open<'w>(entry: Entry<'w, '_>) -> Self::Fetch<'w> {
        // SAFETY: the column was located.
        let (values, stamps) = unsafe { entry.column() };
        (values, stamps, entry.view.now())
    }

    #[inline(always)]
    unsafe fn item<'w>((values, ..): Self::Fetch<'w>, row: usize) -> Self::Item<'w> {
        // SAFETY: the row is in use, and nothing else has it.
        unsafe { &mut *values.add(row) }
    }

    #[inline(always)]
    unsafe fn touch((_, stamps, now): Self::Fetch<'_>, row: usize) {
        // SAFETY: nothing else is using the stamps.
        unsafe { (*stamps).touch(row, now) }
    }

    #[inline(always)]
    unsafe fn sweep((_, stamps, now): Self::Fetch<'_>, count: usize) {
        // SAFETY: nothing else is using the stamps.
        unsafe { (*stamps).sweep(count, now) }
    }
}

/// Its first column says whether the rest were found.
impl<D: QueryData> QueryData for Option<D> {
    type Item<'w> = Option<D::Item<'w>>;
    type ReadOnly = Option<D::ReadOnly>;
    type Fetch<'w> = Option<D::Fetch<'w>>;
    const ACCESS: Access = Access::Maybe(&D::ACCESS);
    const WIDTH: usize = 1 + D::WIDTH;

    fn locate(archetype: &Archetype, columns: &mut [u32]) -> bool {
        columns[0] = if D::locate(archetype, &mut columns[1..]) { 0 } else { ABSENT };
        true
    }

    #[inline(always)]
    unsafe fn open<'w>(entry: Entry<'w, '_>) -> Self::Fetch<'w> {
        // SAFETY: `D` is opened only where its `locate` returned true.
        unsafe { entry.is_present().then(|| D::open(entry.skip(1))) }
    }

    #[inline(always)]
    unsafe fn item<'w>(fetch: Self::Fetch<'w>, row: usize) -> Self::Item<'w> {
        // SAFETY: the caller's promise covers `D`.
        fetch.map(|fetch| unsafe { D::item(fetch, row) })
    }

    #[inline(always)]
    unsafe fn touch(fetch: Self::Fetch<'_>, row: usize) {
        if let Some(fetch) = fetch {
            // SAFETY: the caller's promise covers `D`.
            unsafe { D::touch(fetch, row) }
        }
    }

    #[inline(always)]
    unsafe fn sweep(fetch: Self::Fetch<'_>, count: usize) {
        if let Some(fetch) = fetch {
            // SAFETY: the caller's promise covers `D`.
            unsafe { D::sweep(fetch, count) }
        }
    }
}

impl<D: ReadOnlyData> ReadOnlyData for Option<D> {}

/// Query data that yields a `bool`: whether the entity has a `T`. It does not read the value.
pub struct Has<T>(PhantomData<T>);

impl<T: Stored> QueryData for Has<T> {
    type Item<'w> = bool;
    type ReadOnly = Self;
    type Fetch<'w> = bool;
    const ACCESS: Access = Access::NONE;
    const WIDTH: usize = 1;

    fn locate(archetype: &Archetype, columns: &mut [u32]) -> bool {
        <&T>::locate(archetype, columns);
        true
    }

    #[inline(always)]
    unsafe fn open<'w>(entry: Entry<'w, '_>) -> Self::Fetch<'w> {
        // SAFETY: the column was located.
        unsafe { entry.is_present() }
    }

    #[inline(always)]
    unsafe fn item<'w>(has: Self::Fetch<'w>, _: usize) -> Self::Item<'w> {
        has
    }
}

impl<T: Stored> ReadOnlyData for Has<T> {}

macro_rules! tuple {
    ($(($type:ident $value:ident))*) => {
        #[allow(unused, clippy::unused_unit, reason = "the empty tuple uses nothing")]
        impl<$($type: QueryData),*> QueryData for ($($type,)*) {
            type Item<'w> = ($($type::Item<'w>,)*);
            type ReadOnly = ($($type::ReadOnly,)*);
            type Fetch<'w> = ($($type::Fetch<'w>,)*);
            const ACCESS: Access = Access::All(&[$($type::ACCESS),*]);
            const WIDTH: usize = 0 $(+ $type::WIDTH)*;

            fn locate(archetype: &Archetype, mut columns: &mut [u32]) -> bool {
                $(
                    if !$type::locate(archetype, columns) {
                        return false;
                    }
                    columns = &mut columns[$type::WIDTH..];
                )*
                true
            }

            #[inline(always)]
            unsafe fn open<'w>(mut entry: Entry<'w, '_>) -> Self::Fetch<'w> {
                // SAFETY: each member was located, one after the other.
                unsafe { ($($type::open(entry.take($type::WIDTH)),)*) }
            }

            #[inline(always)]
            unsafe fn item<'w>(($($value,)*): Self::Fetch<'w>, row: usize) -> Self::Item<'w> {
                // SAFETY: the caller's promise covers each member.
                unsafe { ($($type::item($value, row),)*) }
            }

            #[inline(always)]
            unsafe fn touch(($($value,)*): Self::Fetch<'_>, row: usize) {
                // SAFETY: the caller's promise covers each member.
                unsafe { $($type::touch($value, row);)* }
            }

            #[inline(always)]
            unsafe fn sweep(($($value,)*): Self::Fetch<'_>, count: usize) {
                // SAFETY: the caller's promise covers each member.
                unsafe { $($type::sweep($value, count);)* }
            }
        }

        impl<$($type: ReadOnlyData),*> ReadOnlyData for ($($type,)*) {}
    };
}
for_tuples!(tuple);
