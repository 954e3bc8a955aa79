//! A duration as the fraction that its author meant.

use crate::state::State;

/// Durations are held to within these, which keeps every product below within 128 bits.
const SHORTEST: f32 = 1e-6;
const LONGEST: f32 = 1e12;

/// A simple fraction that rounds to a given `f32`: `0.09` is 9/100, and `1.0 / 3.0` is 1/3. Counting
/// with the float itself would be off by a tick now and then.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seconds {
    numerator: u64,
    denominator: u64,
}

impl Seconds {
    /// `None` unless `seconds` is finite, and zero or more.
    pub fn new(seconds: f32) -> Option<Self> {
        if seconds == 0.0 {
            return Some(Self { numerator: 0, denominator: 1 });
        }
        (seconds > 0.0 && seconds.is_finite())
            .then(|| Self::nearest(seconds.clamp(SHORTEST, LONGEST)))
    }

    /// Panics unless it is finite and more than zero.
    #[track_caller]
    pub fn period(seconds: f32) -> Self {
        let Some(period) = Self::new(seconds).filter(|period| period.numerator > 0) else {
            panic!("a period must be finite and more than zero, but is {seconds} seconds")
        };
        period
    }

    /// The first convergent of the continued fraction that rounds back to `seconds`.
    fn nearest(seconds: f32) -> Self {
        // Within the limits, an `f32` times 2^48 is a whole number.
        let (mut dividend, mut divisor) =
            ((f64::from(seconds) * (1_u64 << 48) as f64) as u128, 1_u128 << 48);
        let (mut older, mut newer) = ((0, 1), (1, 0));
        loop {
            let whole = dividend / divisor;
            (older, newer) = (newer, (whole * newer.0 + older.0, whole * newer.1 + older.1));
            (dividend, divisor) = (divisor, dividend % divisor);
            let fraction = Self { numerator: newer.0 as u64, denominator: newer.1 as u64 };
            if divisor == 0 || fraction.as_f64() as f32 == seconds {
                return fraction;
            }
        }
    }

    /// The numerator and the denominator.
    pub fn fraction(self) -> (u64, u64) {
        (self.numerator, self.denominator)
    }

    /// The nearest `f64`.
    pub fn as_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// How many whole times this fits in `count` units, of which `rate` make a second. Zero fits any
    /// number of times.
    pub fn fits_in(self, count: u128, rate: u64) -> u128 {
        let length = u128::from(self.numerator) * u128::from(rate);
        count.saturating_mul(self.denominator.into()).checked_div(length).unwrap_or(u128::MAX)
    }
}
