//! Remembering what is slow to make, within a bound in bytes.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A map that knows how many bytes it holds.
///
/// It forgets at random. Frames ask for the same things in the same order, so forgetting the oldest
/// would miss every time once they did not all fit. This way misses rise gently with the excess.
pub struct Cache<K, V> {
    entries: FxHashMap<K, (V, usize)>,
    bytes: usize,
    chance: u64,
}

impl<K: Eq + Hash, V> Cache<K, V> {
    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.entries.get(key).map(|(value, _)| value)
    }

    #[inline]
    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.entries.get_mut(key).map(|(value, _)| value)
    }

    /// A value that it has for the key stays.
    pub fn insert(&mut self, key: K, value: V, bytes: usize) -> &mut V {
        let new = || {
            self.bytes += bytes;
            (value, bytes)
        };
        &mut self.entries.entry(key).or_insert_with(new).0
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Forgets about an eighth at a time, until it holds no more than so many bytes. Returns whether
    /// it had to.
    pub fn shrink_to(&mut self, limit: usize) -> bool {
        let (is_over, mut chance) = (self.bytes > limit, self.chance);
        while self.bytes > limit {
            self.retain(|_| {
                chance = chance.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
                chance >> 61 != 0
            });
        }
        self.chance = chance;
        is_over
    }

    pub fn retain(&mut self, mut keeps: impl FnMut(&V) -> bool) {
        self.entries.retain(|_, (value, bytes)| {
            let is_kept = keeps(value);
            self.bytes -= if is_kept { 0 } else { *bytes };
            is_kept
        });
    }
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { entries: FxHashMap::default(), bytes: 0, chance: 0 }
    }
}

/// Which digests have come lately, at a bit each. It takes one in sixteen new ones for known, at most.
#[derive(Default)]
pub struct Seen {
    bits: Vec<u64>,
    count: usize,
}

impl Seen {
    const WORDS: usize = 1 << 12;

    /// Notes a digest, and tells whether it was known.
    pub fn insert(&mut self, digest: u64) -> bool {
        if self.count >= self.bits.len() * 4 {
            self.bits.clear();
            self.bits.resize(Self::WORDS, 0);
            self.count = 0;
        }
        let (word, bit) =
            (&mut self.bits[(digest / 64) as usize % Self::WORDS], 1 << (digest % 64));
        let is_known = std::mem::replace(word, *word | bit) & bit != 0;
        self.count += usize::from(!is_known);
        is_known
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn misses_rise_gently_as_a_frame_outgrows_it() {
        for (count, most_missed) in [(1000, 0.0), (1100, 0.35), (1500, 0.7)] {
            let (mut cache, mut misses) = (Cache::default(), 0);
            for turn in 0..21 * count {
                if cache.get(&(turn % count)).is_none() {
                    cache.shrink_to(999);
                    cache.insert(turn % count, (), 1);
                    misses += u32::from(turn >= count);
                }
                assert!(cache.bytes() == cache.entries.len() && cache.bytes() <= 1000);
            }
            assert!(f64::from(misses) <= most_missed * f64::from(20 * count), "{misses}");
        }
    }
}
