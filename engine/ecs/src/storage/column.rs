//! The values of one component type in one archetype. The archetype knows how many there are.

use std::alloc::{self, Layout};
use std::any::TypeId;
use std::cell::UnsafeCell;
use std::ptr::{self, NonNull};

use super::mover::Mover;
use super::{ComponentType, Stamps};

pub(crate) struct Column {
    data: NonNull<u8>,
    size: usize,
    mover: Mover,
    capacity: usize,
    pub ty: &'static ComponentType,
    /// That of `ty`, kept here because each write checks it.
    pub(super) id: TypeId,
    /// Written through `&Column` by whoever has been lent the column's values mutably.
    pub(super) stamps: UnsafeCell<Stamps>,
}

// SAFETY: a column owns values of a `Stored` type, which is `Send`.
unsafe impl Send for Column {}
// SAFETY: they are `Sync` too, and values and stamps are written only under a `&mut` of the store.
unsafe impl Sync for Column {}

impl Column {
    pub(super) fn new(ty: &'static ComponentType) -> Self {
        let aligned = ptr::without_provenance_mut(ty.layout.align());
        let data = NonNull::new(aligned).expect("an alignment is not zero");
        let size = ty.layout.size();
        Self {
            data,
            size,
            mover: Mover::for_size(size),
            capacity: 0,
            id: ty.id,
            ty,
            stamps: UnsafeCell::default(),
        }
    }

    /// A copy with no room to spare.
    ///
    /// # Safety
    /// The first `len` rows hold values, and nothing writes them or the stamps meanwhile.
    pub(super) unsafe fn duplicate(&self, len: usize) -> Self {
        // SAFETY: the same promises. The new values lie as `grow` would have laid out `len` rows.
        unsafe {
            let stamps = UnsafeCell::new((*self.stamps()).clone());
            Self { data: (self.ty.clone)(self.data(), len), capacity: len, stamps, ..*self }
        }
    }

    /// The first value, to be cast to the column's type.
    #[inline(always)]
    pub fn data(&self) -> *mut u8 {
        self.data.as_ptr()
    }

    #[inline(always)]
    pub fn stamps(&self) -> *mut Stamps {
        self.stamps.get()
    }

    /// The address of a row, valid if the row is within the capacity.
    #[inline(always)]
    pub(super) fn at(&self, row: usize) -> *mut u8 {
        self.data().wrapping_add(row * self.size)
    }

    pub(super) fn grow(&mut self, capacity: usize) {
        if capacity <= self.capacity {
            return;
        }
        let (old, new) = (self.layout(self.capacity), self.layout(capacity));
        if new.size() > 0 {
            // SAFETY: `new` is not empty, and `data` was allocated with `old` unless that is empty.
            let data = unsafe {
                if old.size() == 0 {
                    alloc::alloc(new)
                } else {
                    alloc::realloc(self.data(), old, new.size())
                }
            };
            self.data = NonNull::new(data).unwrap_or_else(|| alloc::handle_alloc_error(new));
        }
        self.capacity = capacity;
    }

    fn layout(&self, capacity: usize) -> Layout {
        (self.size.checked_mul(capacity))
            .and_then(|size| Layout::from_size_align(size, self.ty.layout.align()).ok())
            .expect("a column must fit in the address space")
    }

    /// Moves the value of `row` to `new_row` of `target`, and that of row `last` into its place.
    ///
    /// # Safety
    /// Both rows hold values. `target` is of this type, and its row is within its capacity.
    #[inline(always)]
    pub(super) unsafe fn extract(
        &mut self,
        row: usize,
        last: usize,
        target: &mut Self,
        new_row: usize,
    ) {
        // SAFETY: the mover is that of this size, and two columns share no memory.
        unsafe { (self.mover.extract)(self.data(), row, last, self.size, target.at(new_row)) }
    }

    /// Puts the value of row `last` in `row`. The value that was there is left in `last` if it
    /// needs dropping, for `drop_rows` once the tables are whole again.
    ///
    /// # Safety
    /// Both rows hold values.
    #[inline(always)]
    pub(super) unsafe fn displace(&mut self, row: usize, last: usize) {
        if self.ty.drop.is_none() {
            // SAFETY: the same promise.
            unsafe { self.overwrite(row, last) }
        } else if row != last {
            // SAFETY: two different rows do not overlap.
            unsafe { ptr::swap_nonoverlapping(self.at(row), self.at(last), self.size) }
        }
    }

    /// Puts the value of row `last` in `row`, and forgets the one that was there.
    ///
    /// # Safety
    /// Both rows hold values.
    #[inline(always)]
    pub(super) unsafe fn overwrite(&mut self, row: usize, last: usize) {
        // SAFETY: the mover is that of this size.
        unsafe { self.mover.fill(self.data(), row, last, self.size) }
    }

    /// # Safety
    /// The rows hold values, if the type needs dropping, and count as empty from now on.
    #[inline(always)]
    pub(super) unsafe fn drop_rows(&self, first: usize, count: usize) {
        if let Some(drop) = self.ty.drop {
            // SAFETY: the function is that of the column's type, and the caller gives the values up.
            unsafe { drop(self.at(first), count) }
        }
    }
}

/// Frees the memory. The archetype has dropped the values by now.
impl Drop for Column {
    fn drop(&mut self) {
        let layout = self.layout(self.capacity);
        if layout.size() > 0 {
            // SAFETY: `grow` allocated `data` with this layout.
            unsafe { alloc::dealloc(self.data(), layout) }
        }
    }
}
