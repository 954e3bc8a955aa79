//! The text of a save. `docs/formats.md` defines it.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::marks::{Reader, mark};
use crate::{Error, ErrorKind};

/// The second version of the format adds marks to the first, and is written only where one is needed.
const PLAIN: u32 = 1;
const MARKED: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with `flipstage-save`, `version` and `data`")]
struct File<T> {
    #[serde(rename = "flipstage-save")]
    format: u32,
    version: u32,
    data: T,
}

/// What every later format will still have.
#[derive(Deserialize)]
#[serde(expecting = "an object with `flipstage-save`, `version` and `data`")]
struct Format {
    #[serde(rename = "flipstage-save")]
    format: u32,
}

pub(super) fn encode(version: u32, data: &impl Serialize) -> Result<String, Error> {
    let plain = print(&File { format: PLAIN, version, data });
    // Whatever JSON loses without an error, it writes as `null`.
    if plain.as_ref().is_ok_and(|text| !text.contains("null")) {
        return plain;
    }
    let mut is_needed = plain.is_err();
    let tree = serde_content::Serializer::new().human_readable().serialize(data);
    match tree.ok().and_then(|tree| mark(tree, &mut is_needed).ok()) {
        Some(data) if is_needed => print(&File { format: MARKED, version, data }),
        _ => plain,
    }
}

pub(super) fn print(file: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string_pretty(file).map(|text| text + "\n").map_err(invalid)
}

/// The version of the game's data.
pub(super) fn version(text: &str) -> Result<u32, Error> {
    match parse::<Format>(text)?.format {
        PLAIN | MARKED => Ok(parse::<File<IgnoredAny>>(text)?.version),
        other => Err(other_version(format!(
            "it has format version {other}, but this engine reads up to version {MARKED}"
        ))),
    }
}

pub(super) fn data<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    if parse::<Format>(text)?.format == PLAIN {
        return parse::<File<T>>(text).map(|file| file.data);
    }
    T::deserialize(Reader::new(parse::<File<_>>(text)?.data)).map_err(invalid)
}

/// Whether two texts say the same, however they are laid out.
pub(super) fn is_same(one: &str, other: &str) -> bool {
    let value = |text: &str| parse::<serde_json::Value>(text).ok();
    one == other || value(one).is_some_and(|one| Some(one) == value(other))
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(invalid)
}

/// For a save that may be sound, but is for another version of the game or the engine.
pub(super) fn other_version(cause: String) -> Error {
    Error::new(ErrorKind::Unsupported, cause)
}

fn invalid(error: serde_json::Error) -> Error {
    Error::invalid(error.to_string())
}
