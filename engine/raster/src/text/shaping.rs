//! Choosing and placing a font's glyphs, by its own rules for kerning, ligatures and marks.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use glam::DVec2;
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};

use super::{Shaped, is_invisible};
use crate::cache::Cache;

/// The most plans that are kept. Each takes a few kilobytes.
const MOST_PLANS: usize = 64;

/// The buffer of a longer run is not kept for the next.
const LONGEST_KEPT: usize = 4096;

thread_local! {
    /// Choosing a font's rules takes longer than shaping a few words by them.
    static PLANS: RefCell<Cache<(u64, Option<Script>, bool), ShapePlan>> = RefCell::default();
    static BUFFER: Cell<Option<Box<Buffer>>> = const { Cell::new(None) };
}

/// Appends the glyphs of text in one direction, from left to right. The font comes with its digest.
/// The context is what stands before and after the text in another font.
pub fn shape(
    (font, digest): (&harfrust::Font, u64),
    run: &str,
    [before, after]: [&str; 2],
    is_right_to_left: bool,
    glyphs: &mut Vec<Shaped>,
) {
    let (shaper, em) = (ShaperFont::new(font), f64::from(font.units_per_em()));
    let ((mut parts, last), mut direction) = (by_script(run), Direction::LeftToRight);
    let mut ends = [None, Some(last)];
    if is_right_to_left {
        parts.reverse();
        ends.reverse();
        direction = Direction::RightToLeft;
    }
    let [first, last] = ends;
    let mut buffer = BUFFER.take().unwrap_or_default();
    for (part, script) in first.into_iter().chain(parts).chain(last) {
        buffer.clear();
        buffer.push_str(&run[part.clone()]);
        buffer.set_pre_context(if part.start == 0 { before } else { "" });
        buffer.set_post_context(if part.end == run.len() { after } else { "" });
        buffer.set_direction(direction);
        buffer.set_script(script);
        let outcome = PLANS.with_borrow_mut(|plans| {
            let key = (digest, script, is_right_to_left);
            if plans.get(&key).is_none() {
                plans.shrink_to(MOST_PLANS);
                plans.insert(key, ShapePlan::new(font, direction, script, None, &[]), 1);
            }
            harfrust::shape(&shaper, &mut buffer, ShapeOptions::new().plan(plans.get(&key)))
        });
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
    if run.len() <= LONGEST_KEPT {
        BUFFER.set(Some(buffer));
    }
}

/// Some bytes, and their script.
type Part = (Range<usize>, Option<Script>);

/// Splits text where its script changes. Spaces, digits and marks stay with what is before them. The last
/// part comes apart, so that text of one script needs no list.
fn by_script(text: &str) -> (Vec<Part>, Part) {
    let (mut parts, mut start, mut current) = (Vec::new(), 0, None);
    for (index, character) in
        text.char_indices().filter(|(_, it)| !it.is_ascii() || it.is_ascii_alphabetic())
    {
        let script = harfrust::unicode::script(character.into());
        let is_neutral = matches!(script, Script::COMMON | Script::INHERITED | Script::UNKNOWN);
        if !is_neutral && let Some(before) = current.replace(script).filter(|it| *it != script) {
            parts.push((std::mem::replace(&mut start, index)..index, Some(before)));
        }
    }
    (parts, (start..text.len(), current))
}
