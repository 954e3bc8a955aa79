//! Ranges that a number is drawn from, or kept within.

use std::ops::{Bound, Range, RangeBounds, RangeInclusive};

use flipstage_core::ecs::Rng;
use flipstage_core::math::{TAU, wrap_angle};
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

    /// An open end is infinite.
    pub(crate) fn of(range: impl RangeBounds<f32>) -> Self {
        let end = |bound: Bound<&f32>, open| match bound {
            Bound::Included(end) | Bound::Excluded(end) => *end,
            Bound::Unbounded => open,
        };
        let min = end(range.start_bound(), f32::NEG_INFINITY);
        Self { min, max: end(range.end_bound(), f32::INFINITY) }
    }

    /// A range within one turn is a range of directions, so an angle outside goes to its nearer end.
    pub(crate) fn clamp_angle(self, angle: f32) -> f32 {
        if self.max - self.min >= TAU || (self.min..=self.max).contains(&angle) {
            return self.clamp(angle);
        }
        let middle = self.min.midpoint(self.max);
        self.clamp(middle + wrap_angle(angle - middle))
    }

    pub(crate) fn clamp(self, value: f32) -> f32 {
        value.clamp(self.min, self.max)
    }

    #[inline]
    pub(crate) fn draw(self, rng: &mut Rng) -> f32 {
        if self.min == self.max { self.min } else { rng.range(self.min..=self.max) }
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
