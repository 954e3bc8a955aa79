//! From a folder's name to a package's.

use std::path::Path;

use flipstage_golden::__private::check_name;

use super::engine::LIBRARIES;

const LONGEST: usize = 50;

/// Rust's keywords and built-in crates, and the folders that Cargo keeps beside a program.
const RESERVED: &str = "\
    abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return \
    self static struct super trait true try type typeof unsafe unsized use virtual where while \
    yield alloc core proc-macro std test build deps examples incremental";

/// Any folder gives a name that builds on every platform.
pub fn of(folder: &Path) -> String {
    let text = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let text: String = text.chars().take(LONGEST).collect();
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if name.is_empty() || !name.is_ascii() {
        return "game".into();
    }
    let plain = name.replace('_', "-");
    let is_taken = RESERVED.split(' ').chain(LIBRARIES).any(|taken| taken == plain);
    let is_sound = name.starts_with(char::is_alphabetic) && check_name(&name).is_ok();
    if is_sound && !is_taken { name } else { format!("game-{name}") }
}
