//! What each rule does to a transform.

use std::ops::{Bound, RangeBounds};

use flipstage_core::Error;
use flipstage_core::Target;
use flipstage_core::math::{Mat2, TAU, Vec2, atan2, wrap_angle};
use flipstage_core::state::State;
use flipstage_core::transform::{Transform, WorldTransform};
use flipstage_core::validate::{finite, finite_vector, require};

#[derive(State, Clone, Debug, PartialEq)]
pub(super) enum Rule {
    X(Span),
    Y(Span),
    Distance { target: Target, span: Span },
    Rotation(Span),
    Face { target: Target, front: f32 },
}

/// An open end is infinite.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    low: f32,
    high: f32,
}

impl Rule {
    /// `locate` tells where a target is in the world.
    pub fn apply(
        &self,
        local: &mut Transform,
        parent: &WorldTransform,
        locate: impl Fn(&Target) -> Option<Vec2>,
    ) {
        let to_parent = || Some(parent.affine().matrix2.inverse()).filter(Mat2::is_finite);
        let own = parent.affine().transform_point2(local.position);
        match self {
            Self::X(span) => local.position.x = span.clamp(local.position.x),
            Self::Y(span) => local.position.y = span.clamp(local.position.y),
            Self::Rotation(span) => local.rotation = span.clamp_angle(local.rotation),
            Self::Distance { target, span } => {
                let (Some(centre), Some(to_parent)) = (locate(target), to_parent()) else { return };
                let (direction, distance) = (own - centre).normalize_and_length();
                local.position += to_parent * direction * (span.clamp(distance) - distance);
            }
            Self::Face { target, front } => {
                let (Some(goal), Some(to_parent)) = (locate(target), to_parent()) else { return };
                let front = local.affine().matrix2 * Vec2::from_angle(*front);
                local.rotation += turn_between(front, to_parent * (goal - own));
            }
        }
    }

    pub fn check(&self) -> Result<(), Error> {
        let check_target = |target: &Target| {
            finite_vector("its constraint's point", target.point().unwrap_or_default())
        };
        match self {
            Self::X(span) | Self::Y(span) | Self::Rotation(span) => span.check(),
            Self::Distance { target, span } => {
                require(
                    span.high >= 0.0,
                    "its constraint's greatest distance",
                    span.high,
                    "zero or more",
                )?;
                span.check().and_then(|()| check_target(target))
            }
            Self::Face { target, front } => {
                finite("its constraint's angle", *front).and_then(|()| check_target(target))
            }
        }
    }
}

impl Span {
    pub fn of(range: impl RangeBounds<f32>) -> Self {
        let end = |bound: Bound<&f32>, open| match bound {
            Bound::Included(end) | Bound::Excluded(end) => *end,
            Bound::Unbounded => open,
        };
        let low = end(range.start_bound(), f32::NEG_INFINITY);
        Self { low, high: end(range.end_bound(), f32::INFINITY) }
    }

    /// A range within one turn is a range of directions, so an angle outside goes to its nearer end.
    pub fn clamp_angle(self, angle: f32) -> f32 {
        if self.high - self.low >= TAU || (self.low..=self.high).contains(&angle) {
            return self.clamp(angle);
        }
        let middle = self.low.midpoint(self.high);
        self.clamp(middle + wrap_angle(angle - middle))
    }

    fn clamp(self, value: f32) -> f32 {
        value.clamp(self.low, self.high)
    }

    fn check(self) -> Result<(), Error> {
        let Self { low, high } = self;
        let is_sound = low <= high && low < f32::INFINITY && high > f32::NEG_INFINITY;
        let range = format_args!("{low}..={high}");
        require(is_sound, "its constraint's range", range, "from a lower number to a higher one")
    }
}

/// The shorter turn from one direction to another. One too small to see is zero, so that rounding
/// does not keep a node quivering, and so is a turn to or from no direction.
pub(super) fn turn_between(from: Vec2, to: Vec2) -> f32 {
    let turn = atan2(from.perp_dot(to), from.dot(to));
    if turn.abs() < 1e-6 || from == Vec2::ZERO || to == Vec2::ZERO { 0.0 } else { turn }
}
