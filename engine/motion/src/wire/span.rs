//! Lengths of time as fractions, so that adding up steps never drifts.

use std::cmp::Ordering;
use std::ops::{AddAssign, Mul, Rem};
use std::panic::Location;

use flipstage_core::state::State;
use flipstage_core::time::Seconds;
use flipstage_core::{Error, ErrorKind};

/// A number of seconds. It is not kept in lowest terms, so that equal steps add without a division.
///
/// It is exact while the fraction fits in 64 bits. Only steps of many unrelated lengths outgrow that.
#[derive(State, Clone, Copy, Debug)]
pub struct Span {
    numerator: u64,
    denominator: u64,
}

impl Span {
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };

    /// The length of one tick.
    pub fn tick(rate: u32) -> Self {
        Self { numerator: 1, denominator: rate.into() }
    }

    /// The fraction that `seconds` stands for. `None` unless it is finite, and zero or more.
    #[inline]
    pub fn new(seconds: f32) -> Option<Self> {
        // Nearly every step is one tick, and this finds its fraction without a search.
        let rate = (1.0 / seconds + 0.5) as u16;
        if (1..u16::MAX).contains(&rate) && 1.0 / f32::from(rate) == seconds {
            return Some(Self { numerator: 1, denominator: rate.into() });
        }
        let (numerator, denominator) = Seconds::new(seconds)?.fraction();
        Some(Self { numerator, denominator })
    }

    /// Checks the duration that was given to `method`.
    #[track_caller]
    pub fn duration(method: &str, seconds: f32) -> Result<Self, Error> {
        match Self::new(seconds) {
            Some(span) => Ok(span),
            None => Err(refuse(method, "the duration must be finite, and zero or more", seconds)),
        }
    }

    /// Checks the period that was given to `method`.
    #[track_caller]
    pub fn period(method: &str, seconds: f32) -> Result<Self, Error> {
        match Self::new(seconds) {
            Some(span) if !span.is_zero() => Ok(span),
            _ => Err(refuse(method, "the period must be finite and more than zero", seconds)),
        }
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.numerator == 0
    }

    #[inline]
    pub fn seconds(self) -> f32 {
        (self.numerator as f64 / self.denominator as f64) as f32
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

#[track_caller]
fn refuse(method: &str, rule: &str, seconds: f32) -> Error {
    Error::new(ErrorKind::Invalid, format!("{rule}, but is {seconds} seconds"))
        .within(format_args!("`{method}` at {}", Location::caller()))
}

fn greatest_divisor(mut first: u128, mut second: u128) -> u128 {
    while second != 0 {
        (first, second) = (second, first % second);
    }
    first
}

impl AddAssign for Span {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        match self.numerator.checked_add(other.numerator) {
            Some(sum) if self.denominator == other.denominator => self.numerator = sum,
            _ if self.is_zero() => *self = other,
            _ => *self = self.add_unlike(other),
        }
    }
}

impl Mul for Span {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::fit(
            u128::from(self.numerator) * u128::from(other.numerator),
            u128::from(self.denominator) * u128::from(other.denominator),
        )
    }
}

/// The period must not be zero.
impl Rem for Span {
    type Output = Self;

    fn rem(self, period: Self) -> Self {
        let (ours, period, denominator) = self.align(period);
        Self::fit(ours % period, denominator)
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Span {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let ours = u128::from(self.numerator) * u128::from(other.denominator);
        ours.partial_cmp(&(u128::from(other.numerator) * u128::from(self.denominator)))
    }
}
