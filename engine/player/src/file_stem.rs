//! Naming files after a game.

/// A game's name as the start of a file's name.
pub(crate) fn file_stem(game: &str) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
    game.chars().take(50).map(plain).collect()
}
