//! Rules that put nodes in their place after actions and physics have moved them.

mod apply;
mod reach;
mod rule;

use std::ops::RangeBounds;

pub use reach::Reach;

use flipstage_core::Target;
use flipstage_core::ecs::{Component, World};
use flipstage_core::tick::ApplyConstraints;
use flipstage_core::transform::Transform;

use crate::span::Span;
use rule::Rule;

/// One or more rules for where a node may be and how it may be turned, applied in each tick after
/// physics. The rules of a node apply in order, and nodes in the order that they were spawned.
///
/// A rule whose target is missing does nothing until there is one. A name that no node has had after
/// five seconds gets a warning. A dynamic body loses the part of its velocity that a rule held back.
///
/// ```
/// use flipstage::prelude::*;
///
/// let paddle = Constraint::x(-140.0..=140.0);
/// let turret = Constraint::face("player").and(Constraint::rotation(0.0..=PI));
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct Constraint {
    rules: Vec<Rule>,
}

impl Constraint {
    /// Keeps the node's x, in its parent's space, within this range. Here and below, a range holds
    /// both its ends, and either may be left open.
    pub fn x(range: impl RangeBounds<f32>) -> Self {
        Self::of(Rule::X(Span::of(range)))
    }

    /// Keeps the node's y, in its parent's space, within this range.
    pub fn y(range: impl RangeBounds<f32>) -> Self {
        Self::of(Rule::Y(Span::of(range)))
    }

    /// Keeps the node's distance from the target, in the world, within this range.
    pub fn distance(target: impl Into<Target>, range: impl RangeBounds<f32>) -> Self {
        Self::of(Rule::Distance { target: target.into(), span: Span::of(range) })
    }

    /// Keeps the node's rotation, relative to its parent, within this range. It also limits how far
    /// a [`Reach`] turns the node.
    pub fn rotation(range: impl RangeBounds<f32>) -> Self {
        Self::of(Rule::Rotation(Span::of(range)))
    }

    /// Turns the node's x axis towards the target.
    pub fn face(target: impl Into<Target>) -> Self {
        Self::face_with(target, 0.0)
    }

    /// Turns the node so that the direction at this angle in its own space points at the target.
    /// For art that looks up, that is `PI / 2.0`.
    pub fn face_with(target: impl Into<Target>, front: f32) -> Self {
        Self::of(Rule::Face { target: target.into(), front })
    }

    /// These rules, and then the other's.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        self.rules.extend(other.rules);
        self
    }

    fn of(rule: Rule) -> Self {
        Self { rules: vec![rule] }
    }
}

/// Add it before physics, so that its schedule comes after that one's.
pub(crate) fn plugin(world: &mut World) {
    world.add_systems(ApplyConstraints, apply::constrain);
}
