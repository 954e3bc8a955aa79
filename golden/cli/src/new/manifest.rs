//! Reading Cargo's TOML files. One that is missing or damaged says nothing.

use std::fs;
use std::path::Path;

use toml::Table;

pub fn read(path: &Path) -> Option<Table> {
    fs::read_to_string(path).ok()?.parse().ok()
}

/// A key of the `[package]` in a folder.
pub fn package(folder: &Path, key: &str) -> Option<String> {
    Some(read(&folder.join("Cargo.toml"))?.get("package")?.get(key)?.as_str()?.to_owned())
}

pub fn is_workspace(folder: &Path) -> bool {
    read(&folder.join("Cargo.toml")).is_some_and(|manifest| manifest.contains_key("workspace"))
}
