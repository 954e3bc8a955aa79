//! Text on nodes.

use std::fmt::Display;
use std::sync::Arc;

use super::{Align, Color, Font, VerticalAlign, raster};
use crate::ecs::Component;
use crate::transform::Transform;

/// Draws lines of text, centred on its node. Each line break, such as `\n`, starts a new line, and
/// a character that the font lacks shows as a box.
///
/// ```
/// use flipstage::prelude::*;
///
/// let mut score = Text::new(0).size(24.0).color(Color::YELLOW);
/// score.set(10);
/// assert_eq!(score.as_str(), "10");
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct Text {
    string: Arc<str>,
    /// The typeface.
    pub font: Font,
    /// The font size, in pixels: the side of the em square.
    pub size: f32,
    /// The colour.
    pub color: Color,
    /// Which part of each line lies on the node.
    pub align: Align,
    /// Which part of the block of lines lies on the node.
    pub vertical_align: VerticalAlign,
    /// The width beyond which a line is broken, or `None` to break only at newlines.
    pub wrap: Option<f32>,
    /// The distance between lines, as a multiple of the font's own.
    pub line_spacing: f32,
}

impl Text {
    /// Anything that prints, in white, at size 16.
    pub fn new(content: impl Display) -> Self {
        Self::of(content.to_string().into())
    }

    /// What [`new`](Self::new) makes of the same words, which it shares rather than copies.
    pub fn restarted(&self) -> Self {
        Self::of(self.string.clone())
    }

    /// Sets the typeface: one that was loaded, or [`Font::pixel`].
    #[must_use]
    pub fn font(self, font: impl Into<Font>) -> Self {
        Self { font: font.into(), ..self }
    }

    /// Sets the font size, in pixels.
    #[must_use]
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets the colour.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets which part of each line lies on the node.
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Sets which part of the block of lines lies on the node.
    #[must_use]
    pub fn vertical_align(self, vertical_align: VerticalAlign) -> Self {
        Self { vertical_align, ..self }
    }

    /// Breaks lines that would be wider than this, between words where it can.
    #[must_use]
    pub fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// Sets the distance between lines, as a multiple of the font's own.
    #[must_use]
    pub fn line_spacing(self, line_spacing: f32) -> Self {
        Self { line_spacing, ..self }
    }

    /// What it says.
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// Replaces what it says.
    pub fn set(&mut self, content: impl Display) {
        self.string = content.to_string().into();
    }

    fn of(string: Arc<str>) -> Self {
        let raster::Text { string, font, size, color, align, vertical_align, wrap, line_spacing } =
            raster::Text::new(string);
        Self { string, font, size, color, align, vertical_align, wrap, line_spacing }
    }

    /// What the rasterizer draws for it.
    pub fn to_item(&self) -> raster::Text {
        let Self { string, font, size, color, align, vertical_align, wrap, line_spacing } =
            self.clone();
        raster::Text { string, font, size, color, align, vertical_align, wrap, line_spacing }
    }
}
