//! Sorted collections of a few items, which a tick can copy without allocating.

use crate::state::__private::Pooled;
use crate::state::{State, Visitor};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SmallMap<K: 'static, V: 'static>(Pooled<(K, V)>);

impl<K: Ord, V> SmallMap<K, V> {
    pub fn get(&self, key: &K) -> Option<&V> {
        self.find(key).ok().map(|index| &self.0[index].1)
    }

    pub fn contains_key(&self, key: &K) -> bool {
        self.find(key).is_ok()
    }

    /// Returns the value that it replaced.
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.find(&key) {
            Ok(index) => return Some(std::mem::replace(&mut self.0[index].1, value)),
            Err(index) => self.0.insert(index, (key, value)),
        }
        None
    }

    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        let index: usize = self.find(&key).unwrap_or_else(|index| {
            self.0.insert(index, (key, make()));
            index
        });
        &mut self.0[index].1
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        self.find(key).ok().map(|index| self.0.remove(index).1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.0.iter().map(|(key, value)| (key, value))
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.0.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.0.iter().map(|(_, value)| value)
    }

    fn find(&self, key: &K) -> Result<usize, usize> {
        self.0.binary_search_by(|(own, _)| own.cmp(key))
    }
}

impl<K, V> Default for SmallMap<K, V> {
    fn default() -> Self {
        Self(Pooled::new())
    }
}

impl<K: State, V: State> State for SmallMap<K, V> {
    fn visit(&self, visitor: &mut Visitor) {
        self.0.visit(visitor);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SmallSet<T: 'static>(SmallMap<T, ()>);

impl<T: Ord> SmallSet<T> {
    pub fn contains(&self, item: &T) -> bool {
        self.0.contains_key(item)
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, item: T) -> bool {
        self.0.insert(item, ()).is_none()
    }

    /// Returns whether it was there.
    pub fn remove(&mut self, item: &T) -> bool {
        self.0.remove(item).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.keys()
    }

    pub fn difference<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a T> {
        self.0.keys().filter(|item| !other.contains(item))
    }
}

impl<T> Default for SmallSet<T> {
    fn default() -> Self {
        Self(SmallMap::default())
    }
}

impl<T: State + Ord> State for SmallSet<T> {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.list(|list| self.0.keys().for_each(|item| item.visit(list)));
    }
}
