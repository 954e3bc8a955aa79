//! The matches of the queries that a world makes, kept from one use to the next.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::matches::{Locate, Matches};
use crate::storage::Store;

/// A query's types may borrow, so it is known by its width and the address of the function that
/// locates its columns. Queries that share those share their matches too.
///
/// It is only ever searched, so the order of addresses shows nowhere.
#[derive(Default)]
pub(crate) struct MatchCache(Mutex<FxHashMap<(usize, usize), Arc<Matches>>>);

impl MatchCache {
    /// The matches in `store`, up to date.
    pub(super) fn find(store: &Store, width: usize, locate: Locate) -> &Matches {
        let mut known = store.matches.0.lock().unwrap_or_else(PoisonError::into_inner);
        let matches = known.entry((locate as usize, width)).or_default();
        if matches.is_behind(store) {
            Arc::get_mut(matches).expect("it is never shared").catch_up(store, width, locate);
        }
        // SAFETY: an entry is never removed, and its `Arc` keeps it in one place. It is written only
        // after the store has gained an archetype, which it cannot while it is borrowed.
        unsafe { &*Arc::as_ptr(matches) }
    }
}

/// A copy starts empty, which keeps snapshots small.
impl Clone for MatchCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}
