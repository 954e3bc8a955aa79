//! A string's paragraphs, and its letters: what a reader takes for one character.

use std::ops::Range;

use unicode_bidi::{BidiClass, bidi_class};
use unicode_linebreak::{BreakClass, break_property};

use super::is_invisible;

/// The characters at which Unicode has a line end.
const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// Those that join the consonant before them and the one after.
const VIRAMAS: [char; 8] =
    ['\u{94d}', '\u{9cd}', '\u{acd}', '\u{b4d}', '\u{c4d}', '\u{d4d}', '\u{1039}', '\u{17d2}'];

const JOINER: char = '\u{200d}';

/// The bytes between the line ends.
pub fn paragraphs(string: &str) -> impl Iterator<Item = Range<usize>> {
    paragraphs_in(string, 0..string.len())
}

/// The same, for a part of the string.
pub fn paragraphs_in(string: &str, bytes: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    // A line that was split from a Windows file still ends in half of its `\r\n`.
    let parts =
        string[bytes].split('\n').flat_map(|line| line.trim_end_matches('\r').split(LINE_ENDS));
    parts.map(|part| {
        let start = part.as_ptr().addr() - string.as_ptr().addr();
        start..start + part.len()
    })
}

/// The least bytes in a section that is not the last.
pub const SECTION: usize = 2048;

/// Runs of whole paragraphs. What is known of one is remembered, so a frame only hashes most of a long text.
pub fn sections(string: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let (start, from) = (next?, string.ceil_char_boundary(next? + SECTION));
        let end = string[from..].find('\n').map(|at| from + at);
        next = end.map(|end| end + 1);
        Some(start..end.unwrap_or(string.len()))
    })
}

/// The byte at which each letter begins. No font has a say in this. An unseen character is part
/// of the letter before it, or of the one after it at the start of a line.
pub fn starts(string: &str) -> impl Iterator<Item = usize> {
    let (mut last, mut is_blank, mut is_half_flag) = ('\n', true, false);
    string.char_indices().filter_map(move |(at, next)| {
        let before = std::mem::replace(&mut last, next);
        if LINE_ENDS.contains(&before) || LINE_ENDS.contains(&next) {
            (is_blank, is_half_flag) = (is_unseen(next), is_flag(next));
            return ((before, next) != ('\r', '\n')).then_some(at);
        }
        if is_unseen(next) {
            return None;
        }
        let ends_flag = is_half_flag && is_flag(next);
        is_half_flag = is_flag(next) && !ends_flag;
        (!(std::mem::take(&mut is_blank) || ends_flag || continues(before, next))).then_some(at)
    })
}

/// Whether a character within a line takes no room.
pub fn is_unseen(character: char) -> bool {
    is_invisible(character) || character.is_control() && character != '\t'
}

fn is_flag(character: char) -> bool {
    ('\u{1f1e6}'..='\u{1f1ff}').contains(&character)
}

fn continues(before: char, next: char) -> bool {
    use BreakClass::{
        CombiningMark, EmojiModifier, HangulLJamo as Lead, HangulLvSyllable as Open,
        HangulLvtSyllable as Closed, HangulTJamo as Tail, HangulVJamo as Vowel,
    };
    if next.is_ascii() {
        return false;
    }
    // The vowels of Thai, Lao, Burmese and Khmer that take room, but cannot stand alone.
    let is_vowel_sign = matches!(
        next,
        '\u{e33}' | '\u{eb3}' | '\u{1031}' | '\u{103b}' | '\u{103c}' | '\u{17b6}'..='\u{17c8}'
    );
    let is_attached = matches!(
        (break_property(before.into()), break_property(next.into())),
        (_, CombiningMark | EmojiModifier)
            | (Lead, Lead | Vowel | Open | Closed)
            | (Open | Vowel, Vowel | Tail)
            | (Closed | Tail, Tail)
    );
    is_vowel_sign
        || is_attached
        || bidi_class(next) == BidiClass::NSM
        || before == JOINER && !next.is_alphanumeric()
        || VIRAMAS.contains(&before) && next.is_alphabetic()
}
