//! Text as editors and shells save it.

use std::borrow::Cow;

/// UTF-16 if a byte order mark says so, and otherwise UTF-8. What is neither becomes U+FFFD, which
/// is harmless in a comment and refused anywhere else.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let unit = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(bytes),
    };
    let units = bytes.as_chunks().0.iter().map(|pair| unit(*pair));
    char::decode_utf16(units).map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Each line and its ending, which is LF, CRLF, CR, or nothing for an unfinished one.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = text.trim_start_matches('\u{feff}');
    std::iter::from_fn(move || {
        let had_more = !rest.is_empty();
        let (line, after) = rest.split_at(rest.find(['\n', '\r']).unwrap_or(rest.len()));
        let ending;
        (ending, rest) =
            after.split_at(if after.starts_with("\r\n") { 2 } else { after.len().min(1) });
        had_more.then_some((line, ending))
    })
}

/// A game's name as words that fit on one line and start no comment.
pub(super) fn plain_name(name: &str) -> String {
    let words = name.split(|it: char| it.is_whitespace() || it.is_control() || it == '#');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A piece of a file for a message: short, and with nothing in it for a terminal to act on.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
