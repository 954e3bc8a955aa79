//! The text of a save. `docs/formats.md` defines it.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::marks::{Reader, mark};
use crate::{Error, ErrorKind};

/// The second version of the format adds marks to the first, and is written only where one is needed.
const PLAIN: u32 = 1;
pub(super) const MARKED: u32 = 2;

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

/// One value of a file that has marks.
pub(super) fn to_json(value: &impl Serialize) -> Result<Json, Error> {
    marked(serde_content::Serializer::new().human_readable().serialize(value))
}

fn marked(tree: Result<serde_content::Value<'_>, serde_content::Error>) -> Result<Json, Error> {
    let tree = tree.map_err(|error| Error::invalid(error.to_string()))?;
    mark(tree, &mut false).and_then(serde_json::to_value).map_err(invalid)
}

pub(super) fn from_json<T: DeserializeOwned>(json: &Json) -> Result<T, Error> {
    T::deserialize(Reader::new(json.clone())).map_err(invalid)
}

/// Whether two texts say the same, however they are laid out.
pub(super) fn is_same(one: &str, other: &str) -> bool {
    let value = |text: &str| parse::<Json>(text).ok();
    one == other || value(one).is_some_and(|one| Some(one) == value(other))
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(invalid)
}

/// For a save that may be sound, but is for another version of the game or the engine.
pub(super) fn other_version(cause: String) -> Error {
    Error::new(ErrorKind::Unsupported, cause)
}

pub(super) fn no_migration(found: u32, own: u32, method: &str) -> Error {
    other_version(match found > own {
        true => format!("it has version {found}, which is newer than this game's {own}"),
        false => {
            format!("it has version {found}, and the game has no `{method}` from that to its {own}")
        }
    })
}

pub(super) fn early_migration(from: u32, own: u32) -> String {
    format!(
        "it migrates from version {from}, but has version {own} itself: raise that with `version`"
    )
}

pub(super) fn invalid(error: serde_json::Error) -> Error {
    Error::invalid(error.to_string())
}
