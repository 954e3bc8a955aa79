//! The line of a printed display list that describes a text.

use std::fmt::{self, Formatter};

use super::print::Quoted;
use super::{Align, Text, VerticalAlign};
use crate::text::Font;

pub(super) fn write_text(f: &mut Formatter<'_>, text: &Text) -> fmt::Result {
    let align = match text.align {
        Align::Left => "left",
        Align::Center => "center",
        Align::Right => "right",
    };
    let Text { string, font, size, color, .. } = text;
    write!(f, "text {} size {size} color {color} align {align}", Quoted(string))?;
    f.write_str(match text.vertical_align {
        VerticalAlign::Top => " top",
        VerticalAlign::Center => "",
        VerticalAlign::Baseline => " baseline",
        VerticalAlign::Bottom => " bottom",
    })?;
    if *font == Font::pixel() {
        f.write_str(" font pixel")?;
    } else if *font != Font::default() {
        write!(f, " font {:016x}", font.digest())?;
    }
    if let Some(width) = text.wrap {
        write!(f, " wrap {width}")?;
    }
    if text.line_spacing != 1.0 {
        write!(f, " spacing {}", text.line_spacing)?;
    }
    if let Some(markup) = &text.markup {
        write!(f, " spans {:016x}", markup.digest)?;
    }
    if let Some(letters) = text.reveal {
        write!(f, " reveal {letters}")?;
    }
    Ok(())
}
