//! Text.

use std::sync::Arc;

use flipstage_state::State;

use crate::color::Color;
use crate::text::Font;

/// Lines of text. In its own space y points down. A character that the font lacks shows as a box.
///
/// ```
/// use flipstage_raster::{Color, Text};
///
/// let text = Text { size: 24.0, color: Color::RED, ..Text::new("GAME\nOVER") };
/// assert_eq!(text.string.lines().count(), 2);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// The characters. Each `\n` or `\r\n` starts a new line.
    pub string: Arc<str>,
    /// The typeface.
    pub font: Font,
    /// The font size: the side of the em square.
    pub size: f32,
    /// The colour.
    pub color: Color,
    /// Which part of each line is at the origin.
    pub align: Align,
    /// Which part of the block of lines is at the origin.
    pub vertical_align: VerticalAlign,
    /// The width beyond which a line is broken, or `None` to break only at newlines.
    pub wrap: Option<f32>,
    /// The distance between lines, as a multiple of the font's own.
    pub line_spacing: f32,
}

impl Text {
    /// White, centred text of size 16 in the default font.
    pub fn new(string: impl Into<Arc<str>>) -> Self {
        Self {
            string: string.into(),
            font: Font::default(),
            size: 16.0,
            color: Color::WHITE,
            align: Align::Center,
            vertical_align: VerticalAlign::Center,
            wrap: None,
            line_spacing: 1.0,
        }
    }
}

/// Which part of a line of text is at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, State)]
#[non_exhaustive]
pub enum Align {
    /// Its left end.
    Left,
    /// Its middle.
    #[default]
    Center,
    /// Its right end.
    Right,
}

/// Which part of a block of text is at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, State)]
#[non_exhaustive]
pub enum VerticalAlign {
    /// The top of its first line.
    Top,
    /// Its middle.
    #[default]
    Center,
    /// The baseline of its first line.
    Baseline,
    /// The bottom of its last line.
    Bottom,
}
