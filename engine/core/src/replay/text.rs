//! Text as editors and shells save it.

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
