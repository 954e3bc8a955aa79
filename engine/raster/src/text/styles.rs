//! What the tags of a rich text mean.

use std::sync::Arc;

use flipstage_ecs::Component;
use flipstage_state::State;

use super::{Font, TextIcon};
use crate::color::Color;

/// The tags that [`Text::rich`](crate::Text::rich) knows. It is cheap to clone, and can be a
/// resource. One name may have a colour, a font and a weight.
///
/// ```
/// # use flipstage_raster::{Color, Font, Text, TextStyles};
/// let styles = TextStyles::new().color("item", Color::YELLOW).font("item", Font::pixel());
/// assert_eq!(Text::rich("Take the <item>key</item>", &styles).as_str(), "Take the key");
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct TextStyles(Arc<Vec<(String, Style)>>);

/// Where it has nothing, the text's own applies.
#[derive(State, Clone, Debug, Default, PartialEq)]
pub(super) struct Style {
    pub color: Option<Color>,
    pub font: Option<Font>,
    pub weight: Option<u16>,
    pub icon: Option<TextIcon>,
}

impl TextStyles {
    /// No tags.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives what stands between `<name>` and `</name>` a colour. It fades with the text's own.
    #[must_use]
    pub fn color(mut self, name: &str, color: Color) -> Self {
        self.named(name).color = Some(color);
        self
    }

    /// Gives it a font. The text's own is the fallback, and sets the height of the lines.
    #[must_use]
    pub fn font(mut self, name: &str, font: impl Into<Font>) -> Self {
        self.named(name).font = Some(font.into());
        self
    }

    /// Gives it a [weight](Font::weight), in whichever font it has.
    #[must_use]
    pub fn weight(mut self, name: &str, weight: u16) -> Self {
        self.named(name).weight = Some(weight);
        self
    }

    /// Makes `<name/>` stand for an image or a sprite.
    #[must_use]
    pub fn icon(mut self, name: &str, icon: impl Into<TextIcon>) -> Self {
        self.named(name).icon = Some(icon.into());
        self
    }

    pub(super) fn get(&self, name: &str) -> Option<&Style> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, style)| style)
    }

    fn named(&mut self, name: &str) -> &mut Style {
        let all = Arc::make_mut(&mut self.0);
        let index = all.iter().position(|(own, _)| own == name).unwrap_or(all.len());
        if index == all.len() {
            all.push((name.to_owned(), Style::default()));
        }
        &mut all[index].1
    }
}

impl Style {
    /// This inside `outer`, with no icon.
    pub fn within(&self, outer: &Self) -> Self {
        let font = self.font.as_ref().or(outer.font.as_ref()).cloned();
        Self {
            color: self.color.or(outer.color),
            font,
            weight: self.weight.or(outer.weight),
            icon: None,
        }
    }
}
