//! Seeded random numbers.
//!
//! Goldens and replays depend on every number drawn, so the generator and the way each kind of
//! value is made from it never change.

use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};

use flipstage_state::{State, Visitor};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Component;

/// The stream that PCG's author gives as the default.
const STREAM: u64 = 0x0a02_bdbf_7bb3_c0a7;

/// A generator that gives the same numbers on every platform (PCG32).
///
/// A system usually takes one as `Local<Rng>`.
///
/// ```
/// # use flipstage_ecs::Rng;
/// let mut rng = Rng::new(7);
/// let roll = rng.range(1..=6);
/// assert_eq!(roll, Rng::new(7).range(1..=6));
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct Rng(#[state(with = describe)] Pcg32);

fn describe(generator: &Pcg32, visitor: &mut Visitor) {
    generator.state().visit(visitor);
}

impl Rng {
    /// The generator with this seed.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, STREAM))
    }

    /// A number in the range, all being equally likely.
    ///
    /// # Panics
    /// If the range is empty, or is of floats and lacks a finite end.
    #[track_caller]
    pub fn range<T: Uniform>(&mut self, range: impl RangeBounds<T>) -> T {
        let bounds = (range.start_bound().cloned(), range.end_bound().cloned());
        let Some(value) = T::sample(self, bounds) else {
            panic!(
                "cannot draw a random number from {:?} to {:?}: the range is empty or endless",
                bounds.0, bounds.1
            )
        };
        value
    }

    /// True with this probability: never at 0 or less, always at 1 or more.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.range(0.0..1.0) < probability
    }

    /// One of the items, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.range(..items.len())])
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(..=last));
        }
    }

    /// A new generator, seeded from this one.
    #[must_use]
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    /// From 0 to `most`, by drawing as many bits as `most` has until they fit.
    fn up_to(&mut self, most: u64) -> u64 {
        let mask = u64::MAX.checked_shr(most.leading_zeros()).unwrap_or(0);
        loop {
            let bits =
                if most > u32::MAX.into() { self.0.next_u64() } else { self.0.next_u32().into() };
            if bits & mask <= most {
                return bits & mask;
            }
        }
    }
}

/// As its state, one `u64`.
impl Serialize for Rng {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u64(self.0.state())
    }
}

impl<'de> Deserialize<'de> for Rng {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        // Seeding adds the stream's increment and takes a step, and both are undone here.
        let mut rng = Self::new(u64::deserialize(from)?.wrapping_sub(STREAM << 1 | 1));
        rng.0.advance(u64::MAX);
        Ok(rng)
    }
}

/// A number that [`Rng::range`] can draw: a float, or an integer of up to 64 bits.
///
/// It is sealed: only the engine implements it.
pub trait Uniform: Copy + Debug + sealed::Sealed {
    #[doc(hidden)]
    fn sample(rng: &mut Rng, bounds: (Bound<Self>, Bound<Self>)) -> Option<Self>;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl sealed::Sealed for $type {}

        impl Uniform for $type {
            fn sample(rng: &mut Rng, (start, end): (Bound<Self>, Bound<Self>)) -> Option<Self> {
                let inclusive = |bound: Bound<Self>, inward: i128, extreme: Self| match bound {
                    Bound::Included(value) => value as i128,
                    Bound::Excluded(value) => value as i128 + inward,
                    Bound::Unbounded => extreme as i128,
                };
                let (first, last) = (inclusive(start, 1, Self::MIN), inclusive(end, -1, Self::MAX));
                Some((first + i128::from(rng.up_to(u64::try_from(last - first).ok()?))) as Self)
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

macro_rules! floats {
    ($($type:ty: $bits:ident)*) => {$(
        impl sealed::Sealed for $type {}

        impl Uniform for $type {
            fn sample(rng: &mut Rng, bounds: (Bound<Self>, Bound<Self>)) -> Option<Self> {
                let (first, last) = match bounds {
                    (Bound::Included(first), Bound::Included(last)) => (first, last),
                    (Bound::Included(first), Bound::Excluded(end)) if end.is_finite() => (first, end.next_down()),
                    _ => return None,
                };
                let bits = rng.0.$bits() >> (8 * size_of::<Self>() as u32 - Self::MANTISSA_DIGITS);
                let unit = bits as Self / (1_u64 << Self::MANTISSA_DIGITS) as Self;
                let is_valid = first <= last && first.is_finite() && last.is_finite();
                is_valid.then(|| (first * (1.0 - unit) + last * unit).clamp(first, last))
            }
        }
    )*};
}
floats!(f32: next_u32 f64: next_u64);
