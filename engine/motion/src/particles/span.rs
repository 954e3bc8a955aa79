//! Ranges that a number is drawn from.

use std::ops::{Range, RangeInclusive};

use flipstage_core::Error;
use flipstage_core::ecs::Rng;
use flipstage_core::state::State;

/// The numbers that each particle draws one from. A number or a range converts into it.
///
/// ```
/// use flipstage::particles::Span;
///
/// assert_eq!(Span::from(1.0..3.0), Span { min: 1.0, max: 3.0 });
/// assert_eq!(Span::around(2.0, 1.0), Span::from(1.0..3.0));
/// ```
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// The least.
    pub min: f32,
    /// The greatest.
    pub max: f32,
}

impl Span {
    /// Up to `reach` to either side of `middle`.
    pub const fn around(middle: f32, reach: f32) -> Self {
        Self { min: middle - reach, max: middle + reach }
    }

    #[inline]
    pub(super) fn draw(self, rng: &mut Rng) -> f32 {
        if self.min == self.max { self.min } else { rng.range(self.min..=self.max) }
    }

    pub(super) fn check(self, what: &str) -> Result<(), Error> {
        let Self { min, max } = self;
        if min <= max && min.is_finite() && max.is_finite() {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{what} is from {min} to {max}, but must be finite, with the least first"
        )))
    }
}

impl From<f32> for Span {
    fn from(value: f32) -> Self {
        Self { min: value, max: value }
    }
}

impl From<Range<f32>> for Span {
    fn from(range: Range<f32>) -> Self {
        Self { min: range.start, max: range.end }
    }
}

impl From<RangeInclusive<f32>> for Span {
    fn from(range: RangeInclusive<f32>) -> Self {
        Self { min: *range.start(), max: *range.end() }
    }
}
