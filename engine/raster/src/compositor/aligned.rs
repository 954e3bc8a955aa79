//! Working memory for vectors.

use std::ops::{Deref, DerefMut};

use super::PADDING;

/// Values that begin with a cache line. A vector that lies across two takes twice as long to store, and
/// an allocator gives no more than 16 bytes' alignment.
#[derive(Default)]
pub struct Aligned {
    values: Vec<u32>,
    start: usize,
}

impl Aligned {
    /// Makes room for at least so many. If it has to grow, all become zero.
    pub fn reserve(&mut self, count: usize) {
        if self.len() < count {
            self.values = vec![0; count.max(self.len() * 3 / 2) + PADDING];
            self.start = self.values.as_ptr().align_offset(size_of::<[u32; PADDING]>()) % PADDING;
            self.values.truncate(self.values.len() - PADDING + self.start);
        }
    }
}

impl Deref for Aligned {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.values[self.start..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.values[self.start..]
    }
}
