//! A vector whose memory is used again, so that a steady tick or frame allocates nothing.

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::ops::{Deref, DerefMut};

use crate::{State, Visitor};

/// What a thread keeps for each type of item: so many vectors, of so many bytes together.
const MOST_SPARES: usize = 256;
const MOST_BYTES: usize = 16 << 20;

thread_local! {
    /// A `Spares` for each type of item.
    static POOLS: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

struct Spares<T> {
    /// All are empty.
    vectors: Vec<Vec<T>>,
    bytes: usize,
}

impl<T: 'static> Spares<T> {
    /// `None` once the thread has begun to end.
    fn with<R>(change: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let find = |pools: &RefCell<Vec<Box<dyn Any>>>| {
            let mut pools = pools.borrow_mut();
            let index = pools.iter().position(|pool| pool.is::<Self>()).unwrap_or_else(|| {
                pools.push(Box::new(Self { vectors: Vec::new(), bytes: 0 }));
                pools.len() - 1
            });
            pools[index].downcast_mut().map(change)
        };
        POOLS.try_with(find).ok()?
    }

    fn take(&mut self) -> Vec<T> {
        let vector = self.vectors.pop().unwrap_or_default();
        self.bytes -= vector.capacity() * size_of::<T>();
        vector
    }

    fn keep(&mut self, vector: Vec<T>) {
        let bytes = self.bytes + vector.capacity() * size_of::<T>();
        if self.vectors.len() < MOST_SPARES && bytes <= MOST_BYTES {
            self.vectors.push(vector);
            self.bytes = bytes;
        }
    }
}

/// A `Vec` that, when it is first written to, takes the memory of one that this thread dropped earlier.
#[derive(PartialEq)]
pub struct Pooled<T: 'static>(Vec<T>);

impl<T> Pooled<T> {
    /// An empty one.
    pub fn new() -> Self {
        Self(Vec::new())
    }
}

impl<T> Drop for Pooled<T> {
    fn drop(&mut self) {
        // The items go first, since they may be pooled too.
        self.0.clear();
        if self.0.capacity() > 0 {
            Spares::with(|spares| spares.keep(std::mem::take(&mut self.0)));
        }
    }
}

impl<T> Default for Pooled<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> FromIterator<T> for Pooled<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let (mut all, mut items) = (Self::new(), items.into_iter());
        // Most of a tick's lists are empty, and those need not look for memory.
        if let Some(first) = items.next() {
            all.push(first);
            all.0.extend(items);
        }
        all
    }
}

impl<T: Clone> Clone for Pooled<T> {
    fn clone(&self) -> Self {
        self.iter().cloned().collect()
    }
}

impl<T> Deref for Pooled<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Pooled<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        if self.0.capacity() == 0 {
            self.0 = Spares::with(Spares::take).unwrap_or_default();
        }
        &mut self.0
    }
}

impl<'a, T> IntoIterator for &'a Pooled<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Pooled<T> {
    type Item = &'a mut T;
    type IntoIter = std::slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

#[doc(hidden)]
impl<T: State> State for Pooled<T> {
    fn visit(&self, visitor: &mut Visitor) {
        self.0.visit(visitor);
    }
}

impl<T: fmt::Debug> fmt::Debug for Pooled<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
