//! Where a paragraph breaks into lines.

use std::ops::Range;

use super::paragraph::{Paragraph, Set};

/// A line that is too wide by less than this many ems still fits.
const SLACK: f64 = 1e-4;

/// No more syllables than this are narrower than a hyphen.
const LOOK_AHEAD: usize = 4;

const SOFT_HYPHEN: char = '\u{ad}';

/// The measures of a paragraph, were it set in one line.
pub struct Ruler<'a> {
    text: &'a str,
    /// At each byte and at the end, the advances of everything before it.
    distances: Vec<f64>,
    /// Whether a cluster of glyphs begins at a byte.
    is_boundary: Vec<bool>,
    /// The bytes between the places where a line may break, without the spaces that follow them.
    words: Vec<Range<usize>>,
    hyphen: f64,
    trailing_gap: f64,
}

impl<'a> Ruler<'a> {
    pub fn new(paragraph: &'a Paragraph<'_>) -> Self {
        let (text, length) = (&*paragraph.text, paragraph.text.len());
        let (mut distances, mut is_boundary) = (vec![0.0; length + 1], vec![false; length + 1]);
        for Set { glyph, .. } in paragraph.shape(0..length, false) {
            distances[glyph.cluster + 1] += glyph.advance;
            is_boundary[glyph.cluster] = true;
        }
        (1..=length).for_each(|index| distances[index] += distances[index - 1]);
        let hyphen = paragraph.font.face_for("-").shape("-", 0..1, false);
        let hyphen = hyphen.iter().map(|glyph| glyph.advance).sum();
        let trailing_gap = paragraph.font.metrics().trailing_gap;
        Self { text, distances, is_boundary, words: words(paragraph), hyphen, trailing_gap }
    }

    /// The least width at which no word breaks between its letters. An indent is part of the first.
    pub fn widest_word(&self) -> f64 {
        let widths = self.words.iter().enumerate().map(|(index, word)| {
            let hyphen = if is_hyphenated(self.text, word.end) { self.hyphen } else { 0.0 };
            self.width(if index == 0 { 0 } else { word.start }..word.end) + hyphen
        });
        widths.fold(0.0, |widest, width| widest.max(width - self.trailing_gap))
    }

    /// The bytes of each line of a paragraph, filled in turn. Spaces at a break belong to no line. A
    /// word that is wider than a line breaks between its letters.
    pub fn lines(&self, wrap: f64) -> Vec<Range<usize>> {
        let (Self { text, words, hyphen, .. }, mut lines) = (self, Vec::new());
        let limit = wrap + self.trailing_gap + SLACK;
        // A soft hyphen needs no room if the line can go on past it.
        let fits = |start: usize, rest: &[Range<usize>]| {
            let room = |end: usize| limit - self.width(start..end);
            let mut ends = rest
                .iter()
                .take(LOOK_AHEAD)
                .map(|word| word.end)
                .take_while(|end| room(*end) >= 0.0);
            ends.any(|end| !is_hyphenated(text, end) || room(end) >= *hyphen)
        };
        let mut line = 0..0;
        for (index, word) in words.iter().enumerate() {
            if !fits(line.start, &words[index..]) && !line.is_empty() {
                lines.push(std::mem::replace(&mut line, word.start..word.start));
            }
            let is_between_letters =
                |end: &usize| self.is_boundary[*end] && !text[*end..].starts_with(SOFT_HYPHEN);
            for end in (word.start + 1..word.end).filter(is_between_letters).chain([word.end]) {
                let is_over = match end == word.end {
                    true => !fits(line.start, &words[index..]),
                    false => self.width(line.start..end) > limit,
                };
                if is_over && !line.is_empty() {
                    lines.push(line.clone());
                    line.start = line.end;
                }
                line.end = end;
            }
        }
        lines.push(line);
        lines
    }

    fn width(&self, bytes: Range<usize>) -> f64 {
        self.distances[bytes.end] - self.distances[bytes.start]
    }
}

/// An icon stays with a number or a word that it touches.
fn words(paragraph: &Paragraph<'_>) -> Vec<Range<usize>> {
    let (text, mut start) = (&*paragraph.text, 0);
    let is_in_word = |byte: usize| text.as_bytes()[byte].is_ascii_alphanumeric();
    let sticks = |icon: usize, other: usize| paragraph.is_icon(icon) && is_in_word(other);
    let breaks = unicode_linebreak::linebreaks(text).map(|(next, _)| next);
    let breaks =
        breaks.filter(|&at| at == text.len() || !(sticks(at, at - 1) || sticks(at - 1, at)));
    let words = breaks.map(|next| {
        let start = std::mem::replace(&mut start, next);
        start..start + text[start..next].trim_end().len()
    });
    words.filter(|word| !word.is_empty()).collect()
}

/// Whether a line that ends at this byte breaks a word at a soft hyphen.
pub fn is_hyphenated(text: &str, end: usize) -> bool {
    text[..end].ends_with(SOFT_HYPHEN) && text[end..].starts_with(|it: char| !it.is_whitespace())
}
