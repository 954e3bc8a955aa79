//! How much room a full table asks for.

/// From this many rows on, unused room costs more than growing often does.
const LARGE: usize = 1 << 15;

/// The next capacity of a table that must hold `needed` rows. A large one grows by an eighth, which
/// keeps a world within twice the size of its components.
pub(super) fn next_capacity(capacity: usize, needed: usize) -> usize {
    let step = if capacity < LARGE { capacity } else { capacity / 8 };
    needed.max(capacity.saturating_add(step)).max(4)
}

/// Makes room for `needed` rows in all.
#[inline(always)]
pub(super) fn make_room<T>(table: &mut Vec<T>, needed: usize) {
    if needed > table.capacity() {
        grow(table, needed);
    }
}

#[cold]
fn grow<T>(table: &mut Vec<T>, needed: usize) {
    table.reserve_exact(next_capacity(table.capacity(), needed) - table.len());
}
