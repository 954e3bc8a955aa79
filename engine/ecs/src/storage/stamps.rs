//! When each row of a column was added and last changed, kept in levels.
//!
//! Reading skips a column, a group of 64 chunks, or a chunk of 64 rows, whose newest stamp is old.
//! Writing has two shortcuts that touch no row: a pass over the first rows is one `sweep`, and rows
//! pushed with the same stamp share one `tail`. Either is spelled out into `rows` only when it has to be.

use std::ops::Range;

use super::growth::make_room;

/// A count of system runs. It orders writes and reads, and has nothing to do with game time.
pub(crate) type Tick = u32;

/// The rows in a chunk, and the chunks in a group: the bits of a mask.
pub(crate) const CHUNK: usize = 64;

#[derive(Clone, Copy, Default, Debug)]
#[repr(C)]
pub(crate) struct Stamp {
    pub added: Tick,
    pub changed: Tick,
}

/// In one comparison, since each move of a row makes one for each column.
impl PartialEq for Stamp {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let bits = |stamp: &Self| u64::from(stamp.added) | u64::from(stamp.changed) << 32;
        bits(self) == bits(other)
    }
}

/// Which half of a stamp a filter looks at.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Moment {
    Added,
    Changed,
}

impl Stamp {
    #[inline(always)]
    pub fn at(tick: Tick) -> Self {
        Self { added: tick, changed: tick }
    }

    #[inline(always)]
    pub fn get(self, moment: Moment) -> Tick {
        match moment {
            Moment::Added => self.added,
            Moment::Changed => self.changed,
        }
    }

    #[inline(always)]
    fn raise(&mut self, other: Self) {
        *self =
            Self { added: self.added.max(other.added), changed: self.changed.max(other.changed) };
    }
}

#[derive(Clone, Default)]
pub struct Stamps {
    /// No row is newer.
    newest: Stamp,
    /// The first `swept` rows changed at `sweep`, or later if `rows` says so.
    sweep: Tick,
    swept: usize,
    /// The stamp of every row past the end of `rows`.
    tail: Stamp,
    rows: Vec<Stamp>,
    /// For each chunk of `rows`, a stamp that none of them is newer than.
    chunks: Vec<Stamp>,
    /// One for each of `chunks`.
    touches: Vec<Touches>,
    /// For each group of `chunks`, a stamp that none of them is newer than.
    groups: Vec<Stamp>,
}

/// The last writes to a chunk. They tell a reader that has seen all others what changed, without a
/// look at `rows`.
#[derive(Clone, Copy, Default)]
struct Touches {
    /// The rows that changed at the chunk's newest tick, if that is later than `others`.
    latest: u64,
    /// No other row changed after this.
    others: Tick,
}

impl Stamps {
    #[inline]
    pub(crate) fn get(&self, row: usize) -> Stamp {
        let mut stamp = self.rows.get(row).copied().unwrap_or(self.tail);
        if row < self.swept {
            stamp.changed = stamp.changed.max(self.sweep);
        }
        stamp
    }

    /// False when no row can be newer than `since`.
    #[inline]
    pub(crate) fn any_since(&self, moment: Moment, since: Tick) -> bool {
        self.newest.get(moment) > since
    }

    /// A bit for each row of the chunk that is newer than `since`. Bits past the last row mean nothing.
    #[inline]
    pub(crate) fn mask(&self, moment: Moment, chunk: usize, since: Tick) -> u64 {
        let start = chunk * CHUNK;
        let mut bits = 0;
        if moment == Moment::Changed && self.sweep > since {
            bits |= low_bits(self.swept.saturating_sub(start));
        }
        if self.tail.get(moment) > since {
            bits |= !low_bits(self.rows.len().saturating_sub(start));
        }
        if self.chunks.get(chunk).is_some_and(|newest| newest.get(moment) > since) {
            let Touches { latest, others } = self.touches[chunk];
            bits |= match moment == Moment::Changed && others <= since {
                true => latest & low_bits(self.rows.len().saturating_sub(start)),
                false => scan(&self.rows, moment, start, since),
            };
        }
        bits
    }

    /// A bit for each chunk of the group that may have a row newer than `since`.
    #[inline]
    pub(crate) fn chunk_mask(&self, moment: Moment, group: usize, since: Tick) -> u64 {
        let start = group * CHUNK;
        let has_news = self.groups.get(group).is_some_and(|newest| newest.get(moment) > since);
        let mut bits = if has_news { scan(&self.chunks, moment, start, since) } else { 0 };
        if moment == Moment::Changed && self.sweep > since {
            bits |= low_bits(self.swept.div_ceil(CHUNK).saturating_sub(start));
        }
        if self.tail.get(moment) > since {
            bits |= !low_bits((self.rows.len() / CHUNK).saturating_sub(start));
        }
        bits
    }

    /// Notes a write to one row. `now` is never older than an earlier stamp.
    #[inline(always)]
    pub(crate) fn touch(&mut self, row: usize, now: Tick) {
        if row >= self.rows.len() {
            self.spell_out_tail(row + 1);
        }
        self.rows[row].changed = now;
        let (newest, touches) = (&mut self.chunks[row / CHUNK], &mut self.touches[row / CHUNK]);
        if newest.changed != now {
            *touches = Touches { latest: 0, others: std::mem::replace(&mut newest.changed, now) };
            self.groups[row / CHUNK / CHUNK].changed = now;
        }
        touches.latest |= 1 << (row % CHUNK);
        self.newest.changed = now;
    }

    /// Notes a write to each of the first `count` rows.
    #[inline]
    pub(crate) fn sweep(&mut self, count: usize, now: Tick) {
        if count < self.swept {
            self.spell_out_sweep(count);
        }
        (self.sweep, self.swept, self.newest.changed) = (now, count, now);
    }

    /// Adds a row to the `len` that there are.
    #[inline(always)]
    pub(super) fn push(&mut self, len: usize, stamp: Stamp) {
        if stamp != self.tail {
            self.start_tail(len, stamp);
        }
    }

    #[inline(never)]
    fn start_tail(&mut self, len: usize, stamp: Stamp) {
        self.spell_out_tail(len);
        self.tail = stamp;
        self.newest.raise(stamp);
    }

    /// Replaces `row` by the `last` one, and returns the stamp that it had.
    #[inline(always)]
    pub(super) fn swap_remove(&mut self, row: usize, last: usize) -> Stamp {
        if self.rows.len() | self.swept == 0 {
            self.tail
        } else {
            self.swap_remove_mixed(row, last)
        }
    }

    #[inline(never)]
    fn swap_remove_mixed(&mut self, row: usize, last: usize) -> Stamp {
        let (removed, moved) = (self.get(row), self.get(last));
        if moved != removed {
            self.set(row, moved);
        }
        self.rows.truncate(last);
        self.swept = self.swept.min(last);
        removed
    }

    fn set(&mut self, row: usize, stamp: Stamp) {
        if row < self.swept && stamp.changed < self.sweep {
            self.spell_out_sweep(0);
        }
        self.spell_out_tail(row + 1);
        self.rows[row] = stamp;
        self.raise_chunks(row..row + 1, stamp);
    }

    /// Gives each of the first `len` rows a stamp of its own.
    fn spell_out_tail(&mut self, len: usize) {
        let first = self.rows.len();
        if first < len {
            make_room(&mut self.rows, len);
            self.rows.resize(len, self.tail);
            let chunks = len.div_ceil(CHUNK);
            if self.chunks.len() < chunks {
                self.chunks.resize(chunks, Stamp::default());
                self.touches.resize(chunks, Touches::default());
                self.groups.resize(chunks.div_ceil(CHUNK), Stamp::default());
            }
            self.raise_chunks(first..len, self.tail);
        }
    }

    /// Shortens the sweep to `keep` rows. This costs less than the pass that made it did.
    #[cold]
    fn spell_out_sweep(&mut self, keep: usize) {
        self.spell_out_tail(self.swept);
        let sweep = Stamp { added: 0, changed: self.sweep };
        self.rows[keep..self.swept].iter_mut().for_each(|row| row.raise(sweep));
        self.raise_chunks(keep..self.swept, sweep);
        self.swept = keep;
    }

    /// Notes that any of these rows may now have `stamp`, in place of an older or a newer one.
    fn raise_chunks(&mut self, rows: Range<usize>, stamp: Stamp) {
        for chunk in rows.start / CHUNK..rows.end.div_ceil(CHUNK) {
            self.chunks[chunk].raise(stamp);
            self.groups[chunk / CHUNK].raise(stamp);
            self.touches[chunk].others = self.chunks[chunk].changed;
        }
    }

    /// Moves every stamp `by` ticks back. The oldest stop at 1, which is still new to a first run.
    pub(super) fn rebase(&mut self, by: Tick) {
        let back = |tick: Tick| tick.saturating_sub(by).max(1);
        let levels = self.rows.iter_mut().chain(&mut self.chunks).chain(&mut self.groups);
        for stamp in levels.chain([&mut self.newest, &mut self.tail]) {
            *stamp = Stamp { added: back(stamp.added), changed: back(stamp.changed) };
        }
        self.touches.iter_mut().for_each(|touches| touches.others = back(touches.others));
        self.sweep = back(self.sweep);
    }
}

/// A bit for each of the 64 stamps from `start` on that is newer than `since`.
fn scan(stamps: &[Stamp], moment: Moment, start: usize, since: Tick) -> u64 {
    let stamps = stamps.get(start..).unwrap_or_default();
    // A byte for each stamp first, which the compiler vectorises.
    let mut flags = [0_u8; CHUNK];
    let pairs = flags.iter_mut().zip(stamps);
    match moment {
        Moment::Added => pairs.for_each(|(flag, stamp)| *flag = u8::from(stamp.added > since)),
        Moment::Changed => pairs.for_each(|(flag, stamp)| *flag = u8::from(stamp.changed > since)),
    }
    // The product gathers the lowest bit of each of eight bytes in its highest byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight))
}

/// A mask of the lowest `count` bits, or of all 64.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count >= CHUNK { u64::MAX } else { (1 << count) - 1 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn the_levels_agree_with_a_stamp_for_each_row() {
        for seed in 0..60 {
            let (mut rng, mut stamps, mut model, mut now) =
                (Rng::new(seed), Stamps::default(), Vec::new(), 1);
            for _ in 0..150 {
                let len = model.len();
                match rng.range(0..6) {
                    0 => now += 1,
                    1 => {
                        let changed = rng.range(1..=now);
                        let stamp = Stamp { added: rng.range(1..=changed), changed };
                        for _ in 0..rng.range(1..40) {
                            stamps.push(model.len(), stamp);
                            model.push(stamp);
                        }
                    }
                    _ if len == 0 => {}
                    2 => {
                        let row = rng.range(0..len);
                        stamps.touch(row, now);
                        model[row].changed = now;
                    }
                    3 => {
                        let count = rng.range(1..=len);
                        stamps.sweep(count, now);
                        model[..count].iter_mut().for_each(|stamp| stamp.changed = now);
                    }
                    _ => {
                        let row = rng.range(0..len);
                        assert_eq!(stamps.swap_remove(row, len - 1), model.swap_remove(row));
                    }
                }
                let (since, moment) =
                    (rng.range(0..=now), *rng.pick(&[Moment::Added, Moment::Changed]).unwrap());
                for (row, stamp) in model.iter().enumerate() {
                    let is_new = stamp.get(moment) > since;
                    assert_eq!(stamps.get(row), *stamp);
                    assert_eq!(
                        stamps.mask(moment, row / CHUNK, since) >> (row % CHUNK) & 1 == 1,
                        is_new
                    );
                    assert!(
                        stamps.chunk_mask(moment, 0, since) >> (row / CHUNK) & 1 == 1 || !is_new
                    );
                    assert!(stamps.any_since(moment, since) || !is_new);
                }
            }
        }
    }
}
