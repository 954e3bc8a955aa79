//! Files, with errors that name them.

use std::fs;
use std::path::{Path, PathBuf};

use flipstage::Error;
pub use flipstage_golden::__private::write;
use flipstage_golden::__private::{Picture, VERSION};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Result;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| Error::from(error).cannot("read", path))
}

pub fn read_picture(path: &Path) -> Result<Picture> {
    Picture::from_png(&path.to_string_lossy(), &read(path)?)
}

/// A file of a results folder, whose version is checked before its layout.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let name = path.display();
    let damaged =
        |error| Error::invalid(format!("`{name}` is damaged ({error}): run the tests again"));
    let value: Value = serde_json::from_slice(&read(path)?).map_err(damaged)?;
    if value["version"] != VERSION {
        return Err(Error::invalid(format!(
            "`{name}` has format version {}, but this program reads version {VERSION}: \
             install the cargo-flipstage that matches your flipstage-golden",
            value["version"]
        )));
    }
    serde_json::from_value(value).map_err(damaged)
}

/// Whether both paths lead to one file that exists.
pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).map_err(|error| Error::from(error).cannot("remove", path))
}

/// Every plain file at any depth, in order of path. Links are not followed.
pub fn all_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut waiting = Vec::from_iter(folder.exists().then(|| folder.to_owned()));
    let mut files = Vec::new();
    while let Some(folder) = waiting.pop() {
        let unreadable = |error| Error::from(error).cannot("read the folder", &folder);
        for entry in fs::read_dir(&folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            match entry.file_type().map_err(unreadable)? {
                kind if kind.is_dir() => waiting.push(entry.path()),
                kind if kind.is_file() => files.push(entry.path()),
                _ => {}
            }
        }
    }
    files.sort();
    Ok(files)
}
