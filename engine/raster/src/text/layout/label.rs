//! Short plain texts, which need no paragraph.

use std::sync::Arc;

use super::{Line, OVERHEAD, Origin, Typesetter, key};
use crate::list::Text;

/// The most bytes in a label.
const LONGEST_LABEL: usize = 64;

/// Whether it is a few words of printable ASCII, in one face and without spans.
pub fn is_label(Text { string, markup, font, .. }: &Text) -> bool {
    let is_printable = || string.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    (1..=LONGEST_LABEL).contains(&string.len())
        && markup.is_none()
        && !font.has_fallback()
        && is_printable()
}

impl Typesetter {
    /// Many labels are numbers that are gone by the next frame. So one is kept only when it comes again.
    pub(super) fn with_label<T>(&mut self, text: &Text, visit: impl FnOnce(&Line) -> T) -> T {
        let (words, font) = (text.as_str(), &text.font);
        let key = key(text, 0..words.len(), f64::INFINITY);
        let is_kept = self.seen.insert(key[0]);
        if let Some(lines) = is_kept.then(|| self.lines.get(&key)).flatten() {
            return visit(&lines[0]);
        }
        self.make_room();
        let (mut shaped, placed) = std::mem::take(&mut self.spare);
        shaped.clear();
        font.first().shape_into(words, 0..words.len(), false, &mut shaped);
        let set = shaped.iter().map(|glyph| (*glyph, Origin::plain(glyph.cluster, font)));
        let mut line = self.line(set, font.metrics().trailing_gap, placed);
        let outcome = visit(&line);
        if is_kept {
            let kept = Line { glyphs: line.glyphs.drain(..).collect(), row: None, ..line };
            let cost = OVERHEAD + kept.cost();
            self.lines.insert(key, Arc::new([kept]), cost);
        }
        line.glyphs.clear();
        self.spare = (shaped, line.glyphs);
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_kept_only_once_it_comes_again() {
        let mut typesetter = Typesetter::default();
        let kept = [0, 1, 2].map(|_| {
            (0..100).for_each(|score| typesetter.with_label(&Text::new(score), |_| ()));
            typesetter.lines.bytes()
        });
        assert!(kept[0] == 0 && kept[1] > 100 * OVERHEAD && kept[2] == kept[1], "{kept:?}");
    }
}
