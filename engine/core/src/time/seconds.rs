//! Lengths of time as fractions, so that adding them up never drifts.

use std::cmp::Ordering;
use std::num::NonZeroU64;
use std::ops::{AddAssign, Rem};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Pace;
use crate::state::State;

/// An `f32` is held to within these, which keeps every product below within 128 bits.
const SHORTEST: f32 = 1e-6;
const LONGEST: f32 = 1e12;

/// A length of time as an exact fraction, for a plugin that counts time itself. Counting with an
/// `f32` would be off by a tick now and then.
///
/// It adds with `+=`, compares, and wraps with `%`, which panics on a period of zero. It is exact
/// while the fraction fits in 64 bits, which only steps of many unrelated lengths outgrow.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::time::Seconds;
///
/// #[derive(Component, Clone)]
/// struct Age(Seconds);
///
/// system!(
///     #[each]
///     fn grow_old(age: &mut Age, pace: Option<&Pace>, time: Res<Time>) {
///         age.0 += time.exact_delta().at(pace);
///     }
/// );
///
/// let game = Game::new("snail", 8, 8).spawn((Age(Seconds::ZERO), Speed(0.7))).systems(grow_old);
/// let mut stage = game.start(0)?;
/// (0..180).try_for_each(|_| stage.tick(&[]))?;
/// assert_eq!(stage.world().query::<&Age>().single()?.0, Seconds::new(2.1));
/// # Ok::<(), flipstage::Error>(())
/// ```
// It is not kept in lowest terms, so that equal steps add without a division.
#[derive(State, Clone, Copy, Debug, Eq)]
pub struct Seconds {
    numerator: u64,
    denominator: u64,
}

impl Seconds {
    /// No time.
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };

    /// The fraction that its author meant: `0.09` is 9/100, and `1.0 / 3.0` is 1/3. Any but zero is
    /// kept from 10⁻⁶ to 10¹².
    ///
    /// # Panics
    /// Unless `seconds` is finite, and zero or more.
    #[track_caller]
    pub fn new(seconds: f32) -> Self {
        let Some(time) = Self::try_new(seconds) else {
            panic!("a time must be finite, and zero or more, but is {seconds} seconds")
        };
        time
    }

    /// Like [`new`](Self::new), but `None` where that panics.
    #[inline]
    pub fn try_new(seconds: f32) -> Option<Self> {
        // Nearly every step of a wire is one tick, and this finds its fraction without a search.
        let rate = (1.0 / seconds + 0.5) as u16;
        if (1..u16::MAX).contains(&rate) && 1.0 / f32::from(rate) == seconds {
            return Some(Self { numerator: 1, denominator: rate.into() });
        }
        (seconds >= 0.0 && seconds.is_finite()).then(|| Self::nearest(seconds))
    }

    /// Like [`new`](Self::new), for the time between two repeats.
    ///
    /// # Panics
    /// Unless `seconds` is finite and more than zero.
    #[track_caller]
    pub fn period(seconds: f32) -> Self {
        let Some(period) = Self::try_new(seconds).filter(|period| !period.is_zero()) else {
            panic!("a period must be finite and more than zero, but is {seconds} seconds")
        };
        period
    }

    /// The time of `count` ticks, samples or other parts, of which `rate` make a second.
    ///
    /// # Panics
    /// If `rate` is zero.
    #[track_caller]
    pub fn of(count: u64, rate: u32) -> Self {
        assert!(rate > 0, "a rate must be more than zero");
        Self { numerator: count, denominator: rate.into() }
    }

    /// How many whole parts it holds, of which `rate` make a second, up to `u64::MAX`.
    pub fn count(self, rate: u32) -> u64 {
        let count = u128::from(self.numerator) * u128::from(rate) / u128::from(self.denominator);
        count.try_into().unwrap_or(u64::MAX)
    }

    /// The time that passes meanwhile for a node at this pace, which a system gets as `Option<&Pace>`.
    #[inline]
    #[must_use]
    pub fn at(self, pace: Option<&Pace>) -> Self {
        let Some(speed) = pace.and_then(|pace| Self::try_new(pace.speed())) else { return self };
        Self::fit(
            u128::from(self.numerator) * u128::from(speed.numerator),
            u128::from(self.denominator) * u128::from(speed.denominator),
        )
    }

    /// Whether it is no time.
    #[inline]
    pub fn is_zero(self) -> bool {
        self.numerator == 0
    }

    /// The nearest `f32`.
    #[inline]
    pub fn as_f32(self) -> f32 {
        self.as_f64() as f32
    }

    /// The nearest `f64`.
    #[inline]
    pub fn as_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// How many whole times this fits in `count` units, of which `rate` make a second. Zero fits any
    /// number of times.
    pub(super) fn fits_in(self, count: u128, rate: u64) -> u128 {
        let length = u128::from(self.numerator) * u128::from(rate);
        count.saturating_mul(self.denominator.into()).checked_div(length).unwrap_or(u128::MAX)
    }

    /// The first convergent of the continued fraction that rounds back to `seconds`.
    fn nearest(seconds: f32) -> Self {
        if seconds == 0.0 {
            return Self::ZERO;
        }
        let seconds = seconds.clamp(SHORTEST, LONGEST);
        // Within the limits, an `f32` times 2^48 is a whole number.
        let (mut dividend, mut divisor) =
            ((f64::from(seconds) * (1_u64 << 48) as f64) as u128, 1_u128 << 48);
        let (mut older, mut newer) = ((0, 1), (1, 0));
        loop {
            let whole = dividend / divisor;
            (older, newer) = (newer, (whole * newer.0 + older.0, whole * newer.1 + older.1));
            (dividend, divisor) = (divisor, dividend % divisor);
            let fraction = Self { numerator: newer.0 as u64, denominator: newer.1 as u64 };
            if divisor == 0 || fraction.as_f32() == seconds {
                return fraction;
            }
        }
    }

    /// Both numerators over the least common denominator, and that.
    fn align(self, other: Self) -> (u128, u128, u128) {
        let (ours, theirs) = (u128::from(self.denominator), u128::from(other.denominator));
        let shared = greatest_divisor(ours, theirs);
        let (widen_ours, widen_theirs) = (theirs / shared, ours / shared);
        (
            u128::from(self.numerator) * widen_ours,
            u128::from(other.numerator) * widen_theirs,
            ours * widen_ours,
        )
    }

    /// This fraction, reduced if it is too wide, and rounded if it still is.
    fn fit(numerator: u128, denominator: u128) -> Self {
        let excess = |number: u128| u64::BITS.saturating_sub(number.leading_zeros());
        let divisor = match excess(numerator | denominator) {
            0 => 1,
            _ => greatest_divisor(numerator, denominator),
        };
        let (numerator, denominator) = (numerator / divisor, denominator / divisor);
        let shift = excess(numerator | denominator);
        Self {
            numerator: (numerator >> shift) as u64,
            denominator: ((denominator >> shift) as u64).max(1),
        }
    }

    fn add_unlike(self, other: Self) -> Self {
        let (ours, theirs, denominator) = self.align(other);
        match ours.checked_add(theirs) {
            Some(sum) => Self::fit(sum, denominator),
            None => Self::fit(ours.midpoint(theirs), denominator / 2),
        }
    }
}

/// As its numerator and its denominator.
impl Serialize for Seconds {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.numerator, self.denominator).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Seconds {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (numerator, denominator) = <(u64, NonZeroU64)>::deserialize(from)?;
        Ok(Self { numerator, denominator: denominator.get() })
    }
}

impl AddAssign for Seconds {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        match self.numerator.checked_add(other.numerator) {
            Some(sum) if self.denominator == other.denominator => self.numerator = sum,
            _ if self.is_zero() => *self = other,
            _ => *self = self.add_unlike(other),
        }
    }
}

impl Rem for Seconds {
    type Output = Self;

    fn rem(self, period: Self) -> Self {
        let (ours, period, denominator) = self.align(period);
        Self::fit(ours % period, denominator)
    }
}

impl PartialEq for Seconds {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Seconds {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let ours = u128::from(self.numerator) * u128::from(other.denominator);
        ours.partial_cmp(&(u128::from(other.numerator) * u128::from(self.denominator)))
    }
}

fn greatest_divisor(mut first: u128, mut second: u128) -> u128 {
    while second != 0 {
        (first, second) = (second, first % second);
    }
    first
}
