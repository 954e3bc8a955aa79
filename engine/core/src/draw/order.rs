//! Putting entries into draw order. Each layer is sorted by itself, and then set into its parent.

use std::ops::Range;

use super::DisplayList;
use super::raster::Entry;

/// Where an entry belongs. Entries of equal depth keep the order in which they were added.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// The layer's number, or 0 for none.
    pub layer: usize,
    pub is_hud: bool,
    /// Never NaN.
    pub z: f32,
}

impl Depth {
    /// After all the content of a layer.
    pub fn end_of(layer: usize) -> Self {
        Self { layer, is_hud: true, z: f32::INFINITY }
    }
}

/// A depth and an entry's index, as one number that sorts in draw order. No two are equal, so the
/// sort need not be a stable one, which would allocate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u128);

impl Rank {
    #[inline]
    fn new(Depth { layer, is_hud, z }: Depth, index: usize) -> Self {
        let z = sortable(z);
        Self((layer as u128) << 97 | u128::from(is_hud) << 96 | u128::from(z) << 64 | index as u128)
    }

    fn layer(self) -> usize {
        (self.0 >> 97) as usize
    }

    fn index(self) -> usize {
        self.0 as u64 as usize
    }
}

/// A number that sorts as `z` does.
#[inline]
pub(super) fn sortable(z: f32) -> u32 {
    // Adding zero gives both zeros one sign. The bits of a negative number count backwards.
    let z = (z + 0.0).to_bits();
    if z >> 31 == 0 { z | 1 << 31 } else { !z }
}

/// Memory that is reused from frame to frame.
#[derive(Default)]
pub(super) struct Order {
    ranks: Vec<Rank>,
    /// The index of the entry that opens each layer.
    openers: Vec<usize>,
    unsorted: Vec<Option<Entry>>,
    /// What is left of each layer that is being set into its parent.
    open: Vec<Range<usize>>,
}

impl Order {
    pub fn clear(&mut self) {
        self.ranks.clear();
        self.openers.clear();
    }

    #[inline]
    pub fn push(&mut self, list: &mut DisplayList, depth: Depth, entry: Entry) {
        self.ranks.push(Rank::new(depth, self.ranks.len()));
        list.push(entry);
    }

    /// Adds the entry that opens a layer, and gives the layer's number. It must get an end.
    pub fn open(&mut self, list: &mut DisplayList, depth: Depth, entry: Entry) -> usize {
        self.openers.push(self.ranks.len());
        self.push(list, depth, entry);
        self.openers.len()
    }

    pub fn sort(&mut self, list: &mut DisplayList) {
        if self.openers.is_empty() && self.ranks.is_sorted() {
            return;
        }
        self.ranks.sort_unstable();
        self.unsorted.clear();
        self.unsorted.extend(list.drain().map(Some));
        self.open.push(self.members(0));
        while let Some(members) = self.open.last_mut() {
            let Some(member) = members.next() else {
                self.open.pop();
                continue;
            };
            let index = self.ranks[member].index();
            list.push(self.unsorted[index].take().expect("an entry is in one layer"));
            if let Ok(found) = self.openers.binary_search(&index) {
                self.open.push(self.members(found + 1));
            }
        }
    }

    fn members(&self, layer: usize) -> Range<usize> {
        let start = |layer| self.ranks.partition_point(|rank| rank.layer() < layer);
        start(layer)..start(layer + 1)
    }
}
