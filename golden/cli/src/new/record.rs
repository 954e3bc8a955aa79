//! Where this program came from, by the record that `cargo install` keeps above its `bin` folder.

use std::path::Path;
use std::{env, fs};

use flipstage::Error;

use super::engine::{Engine, VERSION};
use super::git::{self, Repository};
use super::manifest;
use crate::Result;

/// The engine from the same source.
pub fn engine() -> Result<Engine> {
    let source =
        source().ok_or(Error::invalid("cargo has no record of how this command was installed"))?;
    let unknown = || {
        Error::invalid(format!("this command was installed from `{source}`, which holds no engine"))
    };
    match source.split_once('+').ok_or_else(unknown)? {
        ("git", url) => {
            let without_commit = url.rsplit_once('#').map_or(url, |(url, _)| url);
            Repository::parse(without_commit).map(Engine::Git)
        }
        ("path", url) => {
            // The command lies two folders deep in a checkout, and one among unpacked archives.
            let command = git::folder(url).ok_or_else(unknown)?;
            let mut around = command.ancestors().skip(1).take(2);
            around.find_map(|folder| Engine::in_folder(folder).ok()).ok_or_else(unknown)
        }
        ("registry", index) if index.ends_with("/crates.io-index") => Ok(Engine::Registry(None)),
        ("registry", index) => Ok(Engine::Registry(Some(index.into()))),
        ("sparse", _) => Ok(Engine::Registry(Some(source.clone()))),
        _ => Err(unknown()),
    }
}

/// An installation is listed as `NAME VERSION (SOURCE)`.
fn source() -> Option<String> {
    let program = env::current_exe().ok()?.canonicalize().ok()?;
    let root = program.parent().filter(|folder| folder.ends_with("bin"))?.parent()?;
    let ours = format!("{} {VERSION} (", env!("CARGO_PKG_NAME"));
    let mut listed = in_toml(root).into_iter().chain(in_json(root)).flatten();
    listed.find_map(|entry| Some(entry.strip_prefix(&ours)?.strip_suffix(')')?.to_owned()))
}

fn in_toml(root: &Path) -> Option<Vec<String>> {
    let record = manifest::read(&root.join(".crates.toml"))?;
    Some(record.get("v1")?.as_table()?.keys().cloned().collect())
}

fn in_json(root: &Path) -> Option<Vec<String>> {
    let bytes = fs::read(root.join(".crates2.json")).ok()?;
    let record: serde_json::Value = serde_json::from_slice(&bytes).ok()?;
    Some(record["installs"].as_object()?.keys().cloned().collect())
}
