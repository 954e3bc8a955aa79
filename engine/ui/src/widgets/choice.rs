//! Picking one of a few options.

use std::fmt::Display;

use flipstage_core::draw::Shape;
use flipstage_core::ecs::{Component, Node, World, scene};
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::setters;
use flipstage_core::transform::Transform;

use crate::{AsWidget, Callback, Gesture, Look, Response, Widget};

/// One of several options. Left, right and its arrows step through them, and a click takes the next.
#[derive(Component, Clone, Debug)]
#[require(AsWidget<Self>)]
pub struct Choice {
    label: String,
    options: Vec<String>,
    /// The number of the option that is chosen, from 0.
    pub chosen: usize,
    is_enabled: bool,
    on_change: Callback<usize>,
}

impl Choice {
    /// With a label, its options, and the number of the one that is chosen.
    pub fn new(
        label: impl Display,
        options: impl IntoIterator<Item = impl Display>,
        chosen: usize,
    ) -> Self {
        let options = options.into_iter().map(|option| option.to_string()).collect();
        Self {
            label: label.to_string(),
            options,
            chosen,
            is_enabled: true,
            on_change: Callback::default(),
        }
    }

    setters! {
        /// Calls a function with the number of each option that is chosen.
        fn on_change(react: impl Fn(&mut World, usize) + Send + Sync + 'static) { on_change: Callback::new(react) }
        /// Sets whether it can be focused and changed.
        fn enabled(is_enabled: bool) { is_enabled }
    }

    fn shown(&self) -> &str {
        self.options.get(self.chosen).map_or("", String::as_str)
    }

    /// That of the widest option, with both arrows.
    fn width(&self, look: &Look<'_>) -> f32 {
        let widths = self.options.iter().map(|option| look.text(option).measure().x);
        (widths.fold(0.0, f32::max) / 2.0 + look.unit()).ceil() * 2.0
    }
}

impl Widget for Choice {
    labelled!(Choice);

    fn value(&self, _: &Look<'_>) -> Option<String> {
        Some(self.shown().into())
    }

    fn measure(&self, look: &Look<'_>, _: Option<f32>) -> Vec2 {
        look.row_size(&self.label, self.width(look))
    }

    fn view(&self, look: &Look<'_>) -> Node {
        let (half, size) = (self.width(look) / 2.0, (look.unit() * 0.3).round());
        let arrow = |way: f32| [vec2(0.0, 0.0), vec2(-way * size, size), vec2(-way * size, -size)];
        scene![
            look.row(&self.label),
            [
                Transform::xy(look.right() - half, 0.0),
                look.text(self.shown()),
                for way in [-1.0, 1.0] {
                    [Transform::xy(way * half, 0.0), Shape::polygon(arrow(way)).fill(look.ink())]
                },
            ],
        ]
    }

    fn handle(&mut self, gesture: Gesture, response: &mut Response<'_>) -> bool {
        let (look, count) = (response.look, self.options.len());
        let goes_back = match gesture {
            Gesture::Step(way) if way.x != 0.0 => way.x < 0.0,
            Gesture::Click(at) => {
                at.is_some_and(|at| (at.x - look.right() + self.width(&look)).abs() < look.unit())
            }
            _ => return false,
        };
        if count > 1 {
            self.chosen = (self.chosen % count + if goes_back { count - 1 } else { 1 }) % count;
            response.edit(&self.on_change, self.chosen);
        }
        true
    }
}
