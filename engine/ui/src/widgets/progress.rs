//! Bars that show a share.

use std::fmt::Display;

use flipstage_core::draw::Color;
use flipstage_core::ecs::{Component, Node, scene};
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::setters;
use flipstage_core::transform::Transform;

use crate::{AsWidget, Look, Role, Widget};

/// A bar that is partly full, such as a boss's health. It fills the room that it is given.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(AsWidget<Self>)]
pub struct ProgressBar {
    label: String,
    /// How full it is, from 0 to 1.
    pub fraction: f32,
    color: Option<Color>,
}

impl ProgressBar {
    /// With a label, which only tests read, and so full.
    pub fn new(label: impl Display, fraction: f32) -> Self {
        Self { label: label.to_string(), fraction, color: None }
    }

    setters! {
        /// Sets the colour of the full part, in place of the theme's.
        fn color(color: Color) { color: Some(color) }
    }
}

impl Widget for ProgressBar {
    fn role(&self) -> Role {
        Role::Progress
    }

    fn label(&self) -> &str {
        &self.label
    }

    fn value(&self, _: &Look<'_>) -> Option<String> {
        Some(format!("{:.0}%", share(self.fraction) * 100.0))
    }

    fn measure(&self, look: &Look<'_>, _: Option<f32>) -> Vec2 {
        vec2(8.0, 0.5) * look.unit()
    }

    fn view(&self, look: &Look<'_>) -> Node {
        bar(look, look.size(), self.fraction, self.color)
    }
}

/// From 0 to 1, even for what 0 / 0 gives.
pub(super) fn share(fraction: f32) -> f32 {
    if fraction > 0.0 { fraction.min(1.0) } else { 0.0 }
}

pub(super) fn bar(look: &Look<'_>, size: Vec2, fraction: f32, color: Option<Color>) -> Node {
    let ((track, filling), full) = (look.bar_colors(), (size.x * share(fraction)).ceil());
    let filled = look.bar(vec2(full, size.y), color.unwrap_or(filling));
    scene![look.bar(size, track), [Transform::xy((full - size.x) / 2.0, 0.0), filled]]
}
