//! What each rule does to a transform.

use flipstage_core::math::{Mat2, Vec2, atan2};
use flipstage_core::state::State;
use flipstage_core::transform::{Transform, WorldTransform};
use flipstage_core::validate::{finite, finite_vector, require};
use flipstage_core::{Error, Target};

use crate::span::Span;

#[derive(State, Clone, Debug, PartialEq)]
pub(super) enum Rule {
    X(Span),
    Y(Span),
    Distance { target: Target, span: Span },
    Rotation(Span),
    Face { target: Target, front: f32 },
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
            Self::X(span) | Self::Y(span) | Self::Rotation(span) => check_range(span),
            Self::Distance { target, span } => {
                let what = "its constraint's greatest distance";
                require(span.max >= 0.0, what, span.max, "zero or more")?;
                check_range(span).and_then(|()| check_target(target))
            }
            Self::Face { target, front } => {
                finite("its constraint's angle", *front).and_then(|()| check_target(target))
            }
        }
    }
}

fn check_range(&Span { min, max }: &Span) -> Result<(), Error> {
    let is_sound = min <= max && min < f32::INFINITY && max > f32::NEG_INFINITY;
    let range = format_args!("{min}..={max}");
    require(is_sound, "its constraint's range", range, "from a lower number to a higher one")
}

/// The shorter turn from one direction to another. One too small to see is zero, so that rounding
/// does not keep a node quivering, and so is a turn to or from no direction.
pub(super) fn turn_between(from: Vec2, to: Vec2) -> f32 {
    let turn = atan2(from.perp_dot(to), from.dot(to));
    if turn.abs() < 1e-6 || from == Vec2::ZERO || to == Vec2::ZERO { 0.0 } else { turn }
}
