//! Fonts, and the way from a string to glyphs in lines. Lengths are in ems, with y down.

mod bitmap_font;
mod breaking;
mod carets;
mod color_tables;
mod face;
mod font;
mod font_file;
mod glyph;
mod icon;
mod layout;
mod letters;
mod markup;
mod measures;
mod paragraph;
mod pixel_font;
mod setting;
mod shaping;
mod styles;

pub use bitmap_font::{BitmapFont, Letter};
pub use font::Font;
pub(crate) use glyph::{Glyph, Picture};
pub use icon::TextIcon;
pub(crate) use layout::{Placed, Typesetter};
pub(crate) use markup::Markup;
pub(crate) use setting::Setting;
pub use styles::TextStyles;

/// A glyph as a font shapes it.
#[derive(Clone, Copy)]
struct Shaped {
    id: u32,
    /// Where its characters begin in the string, in bytes.
    cluster: usize,
    advance: f64,
    offset: glam::DVec2,
}

/// For fonts that have no rules of their own: each visible character and the byte at which it
/// begins. A letter and its accents are one, if Unicode has that.
fn characters(run: &str) -> impl Iterator<Item = (usize, char)> {
    let compose = |letter: char, mark: char| {
        char::from_u32(harfrust::unicode::compose(letter.into(), mark.into())?)
    };
    let mut rest = run.char_indices().filter(|(_, it)| !is_invisible(*it)).peekable();
    std::iter::from_fn(move || {
        let (cluster, mut character) = rest.next()?;
        while let Some(both) = rest.peek().and_then(|(_, mark)| compose(character, *mark)) {
            character = both;
            rest.next();
        }
        Some((cluster, character))
    })
}

/// Unicode's default ignorable characters, such as soft hyphens, joiners, marks of direction,
/// variation selectors and tags.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
            | '\u{ffa0}' | '\u{fff0}'..='\u{fff8}' | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}'
    )
}
