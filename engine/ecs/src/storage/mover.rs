//! Moving the bytes of one row, with code made for the size of its values.

use std::mem::MaybeUninit;
use std::ptr;

/// The functions for values of one size. Choosing them once spares each move a call to `memcpy`.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    fill: unsafe fn(data: *mut u8, row: usize, last: usize, size: usize),
    /// Copies `row` to the address `to`, outside the column, and then does as `fill`.
    pub extract: unsafe fn(data: *mut u8, row: usize, last: usize, size: usize, to: *mut u8),
}

/// In place of a size that is known only at run time.
const ANY: usize = usize::MAX;

impl Mover {
    pub fn for_size(size: usize) -> Self {
        macro_rules! sizes {
            ($($size:literal)*) => {
                match size {
                    $($size => Self::of::<$size>(),)*
                    _ => Self::of::<ANY>(),
                }
            };
        }
        sizes!(0 1 2 4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64)
    }

    /// Puts row `last` in `row`, which may be the same.
    ///
    /// # Safety
    /// Both rows lie in the column at `data`, whose values are of this size, as the mover's are.
    #[inline(always)]
    pub unsafe fn fill(self, data: *mut u8, row: usize, last: usize, size: usize) {
        type Word = MaybeUninit<u64>;
        // SAFETY: the caller vouches for the rows. Both words lie within one, and take any bytes.
        unsafe {
            // Two words, which may overlap, move a small value sooner than a call is made.
            if !(8..=16).contains(&size) {
                return (self.fill)(data, row, last, size);
            }
            let word = |row: usize, at: usize| data.add(row * size + at).cast::<Word>();
            let words = [0, size - 8].map(|at| (at, word(last, at).read_unaligned()));
            words.into_iter().for_each(|(at, value)| word(row, at).write_unaligned(value));
        }
    }

    fn of<const SIZE: usize>() -> Self {
        Self { fill: fill::<SIZE>, extract: extract::<SIZE> }
    }
}

/// # Safety
/// Both rows lie in the column at `data`, whose values are of this size.
#[inline(always)]
unsafe fn fill<const SIZE: usize>(data: *mut u8, row: usize, last: usize, size: usize) {
    let size = if SIZE == ANY { size } else { SIZE };
    if row != last {
        // SAFETY: the caller vouches for the rows, and two different ones do not overlap.
        unsafe { ptr::copy_nonoverlapping(data.add(last * size), data.add(row * size), size) }
    }
}

/// # Safety
/// As for `fill`, and there is room for a value at `to`.
unsafe fn extract<const SIZE: usize>(
    data: *mut u8,
    row: usize,
    last: usize,
    size: usize,
    to: *mut u8,
) {
    let size = if SIZE == ANY { size } else { SIZE };
    // SAFETY: the caller vouches for the rows, and `to` lies elsewhere.
    unsafe {
        ptr::copy_nonoverlapping(data.add(row * size), to, size);
        fill::<SIZE>(data, row, last, size);
    }
}
