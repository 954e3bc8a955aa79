//! The text between two line ends: what each character is set in, and the glyphs of any part.

use std::borrow::Cow;
use std::ops::Range;

use glam::DVec2;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::face::Face;
use super::markup::Stretch;
use super::{Font, Shaped, TextIcon, letters};
use crate::color::Color;
use crate::list::Text;

/// Each turns into its partner in right-to-left text.
const BRACKETS: [[char; 2]; 5] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>'], ['«', '»']];

pub(super) struct Paragraph<'a> {
    /// With spaces for tabs, and without control characters.
    pub text: String,
    /// The text's own.
    pub font: &'a Font,
    pub direction: Level,
    /// Where it lies in the text's string.
    pub bytes: Range<usize>,
    /// Where each of its letters begins there.
    pub letters: Vec<usize>,
    /// One for each byte of `text`.
    origins: Vec<Origin<'a>>,
    /// The same, or none for ASCII. They depend on the words of other lines too.
    levels: Vec<Level>,
}

/// Where a character is in the text's string, and how it looks.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub at: usize,
    pub ink: Ink<'a>,
    pub color: Option<Color>,
    font: &'a Font,
}

impl<'a> Origin<'a> {
    /// Outside any span, in the font's first face.
    pub fn plain(at: usize, font: &'a Font) -> Self {
        Self { at, ink: Ink::Face(font.first()), color: None, font }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Ink<'a> {
    Face(&'a Face),
    Icon(&'a TextIcon),
}

/// A glyph in a line.
pub(super) struct Set<'a> {
    pub glyph: Shaped,
    pub origin: Origin<'a>,
    pub level: Level,
}

impl<'a> Paragraph<'a> {
    /// The spans are the text's, each with the font that it comes to.
    pub fn new(whole: &'a Text, spans: &'a [(&'a Stretch, Font)], bytes: Range<usize>) -> Self {
        let starts = letters::starts(&whole.string[bytes.clone()]);
        let letters: Vec<usize> = starts.map(|at| bytes.start + at).collect();
        let span_at = |at: usize| {
            let index = spans.partition_point(|(span, _)| span.bytes.end <= at);
            spans.get(index).filter(|(span, _)| span.bytes.contains(&at))
        };
        let (mut text, mut origins) =
            (String::with_capacity(bytes.len()), Vec::with_capacity(bytes.len()));
        for (index, &start) in letters.iter().enumerate() {
            let letter = &whole.string[start..*letters.get(index + 1).unwrap_or(&bytes.end)];
            let base = start + letter.find(|it| !letters::is_unseen(it)).unwrap_or(0);
            let span = span_at(base);
            let font = span.map_or(&whole.font, |(_, font)| font);
            let (face, color) = (font.face_for(letter), span.and_then(|it| it.0.style.color));
            for (offset, character) in letter.char_indices() {
                match character {
                    '\t' => text.push_str("    "),
                    _ if character.is_control() => {}
                    _ => text.push(character),
                }
                let at = start + offset;
                let icon = span_at(at).and_then(|(span, _)| span.style.icon.as_ref());
                let ink = icon.map_or(Ink::Face(face), Ink::Icon);
                origins.resize(text.len(), Origin { at, ink, color, font });
            }
        }
        let bidi = (!text.is_ascii()).then(|| ParagraphBidiInfo::new(&text, None));
        let (direction, levels) =
            bidi.map_or((Level::ltr(), Vec::new()), |bidi| (bidi.paragraph_level, bidi.levels));
        Self { text, font: &whole.font, direction, bytes, letters, origins, levels }
    }

    pub fn is_icon(&self, byte: usize) -> bool {
        matches!(self.origins[byte].ink, Ink::Icon(_))
    }

    /// Where a byte of `text` comes from in the text's string.
    pub fn source(&self, byte: usize) -> usize {
        self.origins.get(byte).map_or(self.bytes.end, |origin| origin.at)
    }

    /// The glyphs of these bytes as one line, from left to right. Clusters count from its start.
    pub fn shape(&self, bytes: Range<usize>, has_hyphen: bool) -> Vec<Set<'a>> {
        let mut line = Cow::from(&self.text[bytes.clone()]);
        let levels = self.levels.get(bytes.clone()).unwrap_or_default();
        let mut origins = Cow::from(&self.origins[bytes]);
        let Some(&last) = origins.last() else { return Vec::new() };
        if has_hyphen {
            line.to_mut().push('-');
            origins.to_mut().push(Origin { ink: Ink::Face(last.font.face_for("-")), ..last });
        }
        let runs = if levels.iter().all(|level| *level == Level::ltr()) {
            vec![(0..line.len(), self.direction)]
        } else {
            let mut bidi = ParagraphBidiInfo::new(&line, Some(self.direction));
            bidi.levels = levels.to_vec();
            bidi.levels.resize(line.len(), levels[levels.len() - 1]);
            let (levels, runs) = bidi.visual_runs(0..line.len());
            runs.into_iter().map(|run| (run.clone(), levels[run.start])).collect()
        };
        let mut set = Vec::with_capacity(line.len());
        for (run, level) in runs {
            let (text, origins) = (&line[run.clone()], &origins[run.clone()]);
            let mut parts = by_ink(origins);
            if level.is_rtl() {
                parts.reverse();
            }
            for part in parts {
                let origins = &origins[part.clone()];
                for glyph in self.shape_part(text, part.clone(), origins[0], level.is_rtl()) {
                    let cluster = run.start + part.start + glyph.cluster;
                    set.push(Set {
                        origin: origins[glyph.cluster],
                        glyph: Shaped { cluster, ..glyph },
                        level,
                    });
                }
            }
        }
        set
    }

    fn shape_part(
        &self,
        run: &str,
        part: Range<usize>,
        origin: Origin<'_>,
        is_right_to_left: bool,
    ) -> Vec<Shaped> {
        match origin.ink {
            Ink::Icon(icon) => {
                let advance = icon.width() + self.font.metrics().trailing_gap;
                vec![Shaped { id: 0, cluster: 0, advance, offset: DVec2::ZERO }]
            }
            // Its brackets stand around a fallback's words, so they must turn as that font's would.
            Ink::Face(face)
                if is_right_to_left && !face.mirrors() && origin.font.has_fallback() =>
            {
                let turned: String = run[part].chars().map(mirrored).collect();
                face.shape(&turned, 0..turned.len(), true)
            }
            Ink::Face(face) => face.shape(run, part, is_right_to_left),
        }
    }
}

/// Splits text at each icon and where its face changes. A colour splits nothing, so letters are
/// kerned and joined across it.
fn by_ink(origins: &[Origin<'_>]) -> Vec<Range<usize>> {
    let parts = origins.chunk_by(|one, next| match (one.ink, next.ink) {
        (Ink::Face(one), Ink::Face(next)) => one.digest == next.digest,
        _ => one.at == next.at,
    });
    let mut end = 0;
    let ranges = parts.map(|part| {
        end += part.len();
        end - part.len()..end
    });
    ranges.collect()
}

fn mirrored(character: char) -> char {
    match BRACKETS.into_iter().find(|pair| pair.contains(&character)) {
        Some([open, close]) if open == character => close,
        Some([open, _]) => open,
        None => character,
    }
}
