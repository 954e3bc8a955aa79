//! Text on nodes.

use std::fmt::Display;
use std::ops::{Deref, DerefMut};

use super::{Align, Color, Font, VerticalAlign, raster};
use crate::ecs::Component;
use crate::transform::Transform;

/// Draws lines of text, centred on its node. It dereferences to its fields.
///
/// ```
/// use flipstage::prelude::*;
///
/// let mut score = Text::new(0).size(24.0).color(Color::YELLOW);
/// score.set(10);
/// assert_eq!(&*score.string, "10");
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct Text(raster::Text);

impl Text {
    /// Anything that prints, in white, at size 16.
    pub fn new(content: impl Display) -> Self {
        Self(raster::Text::new(content.to_string()))
    }

    /// What [`new`](Self::new) makes of the same words, which it shares rather than copies.
    pub(crate) fn restarted(&self) -> Self {
        Self(raster::Text::new(self.string.clone()))
    }

    /// Sets the typeface: one that was loaded, or [`Font::pixel`].
    #[must_use]
    pub fn font(self, font: impl Into<Font>) -> Self {
        Self(self.0.font(font))
    }

    /// Sets the font size, in pixels.
    #[must_use]
    pub fn size(self, size: f32) -> Self {
        Self(self.0.size(size))
    }

    /// Sets the colour.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self(self.0.color(color))
    }

    /// Sets which part of each line lies on the node.
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self(self.0.align(align))
    }

    /// Sets which part of the block of lines lies on the node.
    #[must_use]
    pub fn vertical_align(self, vertical_align: VerticalAlign) -> Self {
        Self(self.0.vertical_align(vertical_align))
    }

    /// Breaks lines that would be wider than this, between words where it can.
    #[must_use]
    pub fn wrap(self, width: f32) -> Self {
        Self(self.0.wrap(width))
    }

    /// Sets the distance between lines, as a multiple of the font's own.
    #[must_use]
    pub fn line_spacing(self, line_spacing: f32) -> Self {
        Self(self.0.line_spacing(line_spacing))
    }

    /// Replaces what it says.
    pub fn set(&mut self, content: impl Display) {
        self.0.string = content.to_string().into();
    }

    pub(super) fn to_item(&self) -> raster::Text {
        self.0.clone()
    }
}

impl Deref for Text {
    type Target = raster::Text;

    fn deref(&self) -> &raster::Text {
        &self.0
    }
}

impl DerefMut for Text {
    fn deref_mut(&mut self) -> &mut raster::Text {
        &mut self.0
    }
}
