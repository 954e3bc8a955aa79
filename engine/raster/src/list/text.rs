//! Text on nodes.

use std::cell::Cell;
use std::fmt::{Display, Write};
use std::sync::Arc;

use flipstage_ecs::transform::Transform;
use flipstage_ecs::{Component, setters};
use flipstage_state::State;

use crate::color::Color;
use crate::text::{Font, Markup};

/// Draws lines of text, centred on its node. Each line break, such as `\n`, starts a new line, and
/// a character that the font lacks shows as a box. [`Text::rich`] makes one with spans and icons.
///
/// ```
/// # use flipstage_raster::{Color, Text};
/// let mut score = Text::new(0).size(24.0).color(Color::YELLOW);
/// score.set(10);
/// assert_eq!(score.as_str(), "10");
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct Text {
    pub(crate) string: Arc<str>,
    pub(crate) markup: Option<Arc<Markup>>,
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
    /// How many of its [`letters`](Self::letters) are drawn, or `None` for all. The others keep
    /// their room.
    pub reveal: Option<usize>,
}

impl Text {
    /// Anything that prints, in white, at size 16.
    pub fn new(content: impl Display) -> Self {
        Self::of(shared(content))
    }

    /// What [`new`](Self::new) makes of the same words and spans, which it shares rather than copies.
    pub fn restarted(&self) -> Self {
        Self { markup: self.markup.clone(), ..Self::of(self.string.clone()) }
    }

    setters! {
        /// Sets the typeface: one that was loaded, or [`Font::pixel`].
        fn font(font: impl Into<Font>) { font: font.into() }
        /// Sets the font size, in pixels.
        fn size(size: f32) { size }
        /// Sets the colour.
        fn color(color: Color) { color }
        /// Sets which part of each line lies on the node.
        fn align(align: Align) { align }
        /// Sets which part of the block of lines lies on the node.
        fn vertical_align(vertical_align: VerticalAlign) { vertical_align }
        /// Breaks lines that would be wider than this, between words where it can.
        fn wrap(width: f32) { wrap: Some(width) }
        /// Sets the distance between lines, as a multiple of the font's own.
        fn line_spacing(line_spacing: f32) { line_spacing }
        /// Draws only so many [`letters`](Self::letters), each where it lies in the whole text.
        fn reveal(letters: usize) { reveal: Some(letters) }
    }

    /// What it says, without tags. An icon is the character U+FFFC.
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// Replaces what it says with plain words.
    pub fn set(&mut self, content: impl Display) {
        (self.string, self.markup) = (shared(content), None);
    }

    fn of(string: Arc<str>) -> Self {
        Self {
            string,
            markup: None,
            font: Font::default(),
            size: 16.0,
            color: Color::WHITE,
            align: Align::Center,
            vertical_align: VerticalAlign::Center,
            wrap: None,
            line_spacing: 1.0,
            reveal: None,
        }
    }
}

/// Prints into a buffer that is used again, so that only the result is allocated.
fn shared(content: impl Display) -> Arc<str> {
    thread_local!(static BUFFER: Cell<String> = const { Cell::new(String::new()) });
    let mut buffer = BUFFER.take();
    write!(buffer, "{content}").expect("a `Display` implementation returned an error");
    let string = Arc::from(&*buffer);
    buffer.clear();
    buffer.shrink_to(1024);
    BUFFER.set(buffer);
    string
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
