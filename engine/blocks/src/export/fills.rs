//! Merging blocks into boxes that one command can fill.

use std::collections::BTreeSet;

use crate::{Axis, Block, BlockBounds, Blocks, Kind};

/// The most blocks that one `fill` may cover.
const FILL_LIMIT: u64 = 32_768;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fill {
    pub bounds: BlockBounds,
    pub kind: Kind,
}

/// Boxes that cover each block once. They come from the bottom up, so that sand lands on something,
/// and with whatever needs support after all else.
pub(super) fn fills(blocks: &Blocks) -> Vec<Fill> {
    let mut fills: Vec<Fill> = Vec::new();
    for Block { position, kind } in blocks.iter() {
        let fill = Fill { bounds: BlockBounds { min: position, max: position }, kind };
        if !fills.last_mut().is_some_and(|last| last.absorb(&fill, Axis::Z)) {
            fills.push(fill);
        }
    }
    for axis in [Axis::Y, Axis::X] {
        // Boxes that start in one row along the axis become neighbours in the list.
        fills.sort_unstable_by_key(|Fill { bounds, .. }| {
            (axis.set(bounds.min, 0).to_array(), axis.get(bounds.min))
        });
        fills.dedup_by(|next, last| last.absorb(next, axis));
    }
    let held: BTreeSet<_> = blocks.kinds().into_iter().filter(|it| it.needs_support()).collect();
    fills.sort_unstable_by_key(|Fill { bounds: BlockBounds { min, .. }, kind }| {
        (held.contains(kind), min.y, min.x, min.z)
    });
    fills.shrink_to_fit();
    fills
}

impl Fill {
    /// Grows over the box that follows along an axis, if the two make one that can be filled.
    fn absorb(&mut self, next: &Fill, axis: Axis) -> bool {
        let BlockBounds { min, max } = self.bounds;
        let joined = BlockBounds { min, max: next.bounds.max };
        let fits = next.bounds.min == axis.set(min, axis.get(max) + 1)
            && axis.set(joined.max, 0) == axis.set(max, 0)
            && next.kind == self.kind
            && joined.volume() <= FILL_LIMIT;
        if fits {
            self.bounds = joined;
        }
        fits
    }
}
