//! Switches.

use std::fmt::Display;

use flipstage_core::ecs::{Component, Node, World, scene};
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::setters;
use flipstage_core::transform::Transform;

use crate::{AsWidget, Callback, Gesture, Look, Response, Widget};

/// A setting that a click turns on or off.
#[derive(Component, Clone, Debug)]
#[require(AsWidget<Self>)]
pub struct Toggle {
    label: String,
    /// Whether it is on.
    pub is_on: bool,
    is_enabled: bool,
    on_change: Callback<bool>,
}

impl Toggle {
    /// With a label, and on or off.
    pub fn new(label: impl Display, is_on: bool) -> Self {
        Self { label: label.to_string(), is_on, is_enabled: true, on_change: Callback::default() }
    }

    setters! {
        /// Calls a function with each new value.
        fn on_change(react: impl Fn(&mut World, bool) + Send + Sync + 'static) { on_change: Callback::new(react) }
        /// Sets whether it can be focused and changed.
        fn enabled(is_enabled: bool) { is_enabled }
    }
}

impl Widget for Toggle {
    labelled!(Toggle);

    fn value(&self, _: &Look<'_>) -> Option<String> {
        Some(if self.is_on { "on" } else { "off" }.into())
    }

    fn measure(&self, look: &Look<'_>, _: Option<f32>) -> Vec2 {
        look.row_size(&self.label, 2.0 * look.unit())
    }

    fn view(&self, look: &Look<'_>) -> Node {
        let (unit, (track, filling)) = (look.unit(), look.bar_colors());
        let (side, color, knob) =
            if self.is_on { (0.5, filling, track) } else { (-0.5, track, look.ink()) };
        scene![
            look.row(&self.label),
            [
                Transform::xy(look.right() - unit, 0.0),
                look.bar(vec2(2.0 * unit, unit), color),
                [Transform::xy(side * unit, 0.0), look.bar(Vec2::splat(unit * 0.75), knob)],
            ],
        ]
    }

    fn handle(&mut self, gesture: Gesture, response: &mut Response<'_>) -> bool {
        self.is_on = !self.is_on;
        response.edit(&self.on_change, self.is_on);
        matches!(gesture, Gesture::Click(_))
    }
}
