//! Remembering what is slow to make, within a bound in bytes.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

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

    /// The key must be new.
    pub fn insert(&mut self, key: K, value: V, bytes: usize) -> &V {
        self.bytes += bytes;
        &self.entries.entry(key).or_insert((value, bytes)).0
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

/// The keys that were asked for lately, at a bit each. About one in sixteen new ones passes for known.
#[derive(Default)]
pub struct Sightings {
    bits: Vec<u64>,
    count: usize,
}

impl Sightings {
    const BITS: usize = 1 << 18;

    /// Returns whether it had the key already.
    pub fn note(&mut self, key: &impl Hash) -> bool {
        if self.count == 0 {
            self.bits.clear();
            self.bits.resize(Self::BITS / 64, 0);
        }
        self.count = (self.count + 1) % (Self::BITS / 8);
        let place = FxBuildHasher.hash_one(key) as usize % Self::BITS;
        let (word, bit) = (&mut self.bits[place / 64], 1 << (place % 64));
        std::mem::replace(word, *word | bit) & bit != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_known_the_second_time_and_seldom_the_first() {
        let (mut seen, digest) = (Sightings::default(), |it: u32| flipstage_state::hash(&it));
        let mut known =
            |keys: std::ops::Range<u32>| keys.filter(|it| seen.note(&digest(*it))).count();
        assert!(known(0..10_000) < 300);
        assert_eq!(known(0..10_000), 10_000);
        assert!(known(10_000..210_000) < 200_000 / 12);
    }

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
