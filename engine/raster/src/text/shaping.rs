//! Choosing and placing a font's glyphs, by its own rules for kerning, ligatures and marks.

use std::ops::Range;

use glam::DVec2;
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShaperFont};

use super::{Shaped, is_invisible};

/// Appends the glyphs of text in one direction, from left to right. The context is what
/// stands before and after it in another font.
pub fn shape(
    font: &harfrust::Font,
    run: &str,
    [before, after]: [&str; 2],
    is_right_to_left: bool,
    glyphs: &mut Vec<Shaped>,
) {
    let (shaper, em) = (ShaperFont::new(font), f64::from(font.units_per_em()));
    let (mut parts, mut direction) = (by_script(run), Direction::LeftToRight);
    if is_right_to_left {
        parts.reverse();
        direction = Direction::RightToLeft;
    }
    for part in parts {
        let mut buffer = Buffer::new();
        buffer.push_str(&run[part.clone()]);
        buffer.set_pre_context(if part.start == 0 { before } else { "" });
        buffer.set_post_context(if part.end == run.len() { after } else { "" });
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let outcome = harfrust::shape(&shaper, &mut buffer, ShapeOptions::new());
        if outcome.is_err() || !buffer.allocation_successful() {
            // The font's rules ran away, so its characters count as missing.
            let missing = |cluster| Shaped { id: 0, cluster, advance: 0.5, offset: DVec2::ZERO };
            glyphs.extend(part.filter(|byte| run.is_char_boundary(*byte)).map(missing));
            continue;
        }
        // The shaper leaves a few invisible characters to the font, which may lack them.
        let is_unseen =
            |cluster: u32| run[part.start + cluster as usize..].starts_with(is_invisible);
        let shaped = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        let shaped = shaped.filter(|(glyph, _)| glyph.glyph_id != 0 || !is_unseen(glyph.cluster));
        glyphs.extend(shaped.map(|(glyph, position)| Shaped {
            id: glyph.glyph_id,
            cluster: part.start + glyph.cluster as usize,
            advance: f64::from(position.x_advance) / em,
            offset: DVec2::new(position.x_offset.into(), -f64::from(position.y_offset)) / em,
        }));
    }
}

/// Splits text where its script changes. Spaces, digits and marks stay with what is before them.
fn by_script(text: &str) -> Vec<Range<usize>> {
    let (mut parts, mut start, mut current) = (Vec::new(), 0, None);
    for (index, character) in text.char_indices() {
        let script = harfrust::unicode::script(character.into());
        let is_neutral = matches!(script, Script::COMMON | Script::INHERITED | Script::UNKNOWN);
        if !is_neutral && current.replace(script).is_some_and(|before| before != script) {
            parts.push(std::mem::replace(&mut start, index)..index);
        }
    }
    parts.push(start..text.len());
    parts
}
