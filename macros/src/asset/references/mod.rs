//! The files that a map or a sprite sheet names.
//!
//! A file that makes no sense names none here. The engine's own reader says what is wrong with it.

pub mod maps;
mod sheets;

use std::io;

use encoding_rs::UTF_8;

/// The extensions of the files that may name others.
const NAMING: [&str; 14] = [
    "atlas", "fnt", "json", "ldtk", "ldtkl", "pack", "txt", "tj", "tmj", "tmx", "tsj", "tsx", "tx",
    "xml",
];

pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

/// For each file that it names, the paths to try in turn, from its own folder.
pub fn of(name: &str, read: impl FnOnce() -> io::Result<Vec<u8>>) -> io::Result<Vec<Vec<String>>> {
    let extension = extension(name);
    if !NAMING.contains(&extension.as_str()) {
        return Ok(Vec::new());
    }
    let bytes = read()?;
    let text = UTF_8.decode(&bytes).0;
    Ok(maps::of(&extension, &text).unwrap_or_else(|| sheets::of(name, &extension, &text)))
}

/// On any system. The path has forward slashes.
pub fn is_full(path: &str) -> bool {
    path.starts_with('/') || path.contains(":/")
}

fn file_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
}
