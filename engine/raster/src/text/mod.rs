//! Fonts, and the way from a string to glyphs in lines. Lengths are in ems, with y down.

mod color_tables;
mod font;
mod font_file;
mod glyph;
mod layout;
mod pixel_font;
mod shaping;

pub use font::Font;
pub(crate) use glyph::Glyph;
pub(crate) use layout::Typesetter;

/// A glyph as a font shapes it.
#[derive(Clone, Copy)]
struct Shaped {
    id: u32,
    /// Where its characters begin in the string, in bytes.
    cluster: usize,
    advance: f64,
    offset: glam::DVec2,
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
