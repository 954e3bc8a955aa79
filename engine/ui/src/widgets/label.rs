//! Words that fit their menu.

use std::fmt::Display;

use flipstage_core::draw::{Align, Color, Text};
use flipstage_core::ecs::{Component, Node, scene};
use flipstage_core::math::Vec2;
use flipstage_core::setters;
use flipstage_core::transform::Transform;

use crate::{AsWidget, Look, Role, Widget};

/// Text in the theme's font, which wraps to the room that its menu has.
///
/// ```
/// use flipstage::menu::*;
/// use flipstage::prelude::*;
///
/// let page = scene![Menu::column(), [Label::new("Caves").scale(2.0)], [Label::new("Mind the bats.")]];
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(AsWidget<Self>)]
pub struct Label {
    text: Text,
    scale: f32,
    color: Option<Color>,
}

impl Label {
    /// Anything that prints, centred.
    pub fn new(content: impl Display) -> Self {
        Self::rich(Text::new(content))
    }

    /// A text with its spans, its alignment and as much as it reveals. The theme gives its font, size
    /// and colour.
    pub fn rich(text: Text) -> Self {
        Self { text, scale: 1.0, color: None }
    }

    setters! {
        /// Multiplies the theme's size.
        fn scale(scale: f32) { scale }
        /// Sets the colour, in place of the theme's.
        fn color(color: Color) { color: Some(color) }
    }

    /// Sets the side that its lines keep to.
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self { text: self.text.align(align), ..self }
    }

    fn dressed(&self, look: &Look<'_>) -> Text {
        let text = look.rich(self.text.clone()).size(look.unit() * self.scale);
        text.color(self.color.unwrap_or(look.ink()))
    }
}

impl Widget for Label {
    fn role(&self) -> Role {
        Role::Text
    }

    fn label(&self) -> &str {
        self.text.as_str()
    }

    fn measure(&self, look: &Look<'_>, width: Option<f32>) -> Vec2 {
        let text = self.dressed(look);
        match width.map(|width| width.max((text.min_width() / 2.0).ceil() * 2.0).max(1.0)) {
            Some(width) => text.wrap(width).measure(),
            None => text.measure(),
        }
    }

    fn view(&self, look: &Look<'_>) -> Node {
        let width = look.size().x;
        let side = match self.text.align {
            Align::Left => -0.5,
            Align::Right => 0.5,
            _ => 0.0,
        };
        scene![[Transform::xy(side * width, 0.0), self.dressed(look).wrap(width.max(1.0))]]
    }
}
