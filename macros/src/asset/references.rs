//! The files that a map or a sprite sheet names.
//!
//! A file that makes no sense names none here. The engine's own reader says what is wrong with it.

use std::io;

use encoding_rs::UTF_8;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::Value;

pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

/// For each file that it names, the paths to try in turn, from its own folder.
pub fn of(name: &str, read: impl FnOnce() -> io::Result<Vec<u8>>) -> io::Result<Vec<Vec<String>>> {
    Ok(match extension(name).as_str() {
        "tmx" | "tsx" | "tx" | "xml" => of_tiled(&UTF_8.decode(&read()?).0),
        "json" => of_sheet(name, &UTF_8.decode(&read()?).0).into_iter().collect(),
        _ => Vec::new(),
    })
}

/// On any system. The path has forward slashes.
pub fn is_full(path: &str) -> bool {
    path.starts_with('/') || path.contains(":/")
}

/// What a JSON file is, if it is a level and so no sprite sheet.
pub fn level_in(json: &[u8]) -> Option<&'static str> {
    let json: Value = serde_json::from_str(&UTF_8.decode(json).0).ok()?;
    let has = |key: &str| json.get(key).is_some();
    if has("frames") || has("textures") {
        None
    } else if json["type"] == "map" || has("layers") && has("tilewidth") {
        Some("a Tiled map in JSON")
    } else {
        (has("defs") && has("levels")).then_some("an LDtk project")
    }
}

fn file_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
}

fn of_tiled(text: &str) -> Vec<Vec<String>> {
    let mut reader = Reader::from_str(text);
    let mut found = Vec::new();
    loop {
        match reader.read_event() {
            Ok(Event::Start(element) | Event::Empty(element)) => found.extend(named_by(&element)),
            Ok(Event::Eof) | Err(_) => return found,
            Ok(_) => {}
        }
    }
}

fn named_by(element: &BytesStart<'_>) -> Option<Vec<String>> {
    let key: &str = match element.name().as_ref() {
        b"tileset" | b"image" => "source",
        b"object" => "template",
        _ => return None,
    };
    let attribute = element.try_get_attribute(key).ok()??;
    let path = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.replace('\\', "/");
    let beside = is_full(&path).then(|| file_name(&path));
    (!path.is_empty()).then(|| [path].into_iter().chain(beside).collect())
}

/// This follows the engine's reader of sheets.
fn of_sheet(name: &str, text: &str) -> Option<Vec<String>> {
    let sheet: Value = serde_json::from_str(text).ok()?;
    let image = match (sheet.get("frames"), sheet["textures"].as_array().map(Vec::as_slice)) {
        (Some(_), _) => &sheet["meta"]["image"],
        (None, Some([page])) => page.get("frames").and(Some(&page["image"]))?,
        _ => return None,
    };
    let namesake = format!("{}.png", file_name(name).rsplit_once('.')?.0);
    let named = match image.as_str().filter(|image| !image.is_empty()) {
        Some(image) if image.starts_with(['/', '\\']) || image.contains(':') => file_name(image),
        Some(image) => image.replace('\\', "/"),
        None => namesake.clone(),
    };
    let beside = file_name(&named);
    // Without `meta` it may be a game's own data, which needs no file but itself.
    let itself = sheet.get("meta").is_none().then(|| file_name(name));
    Some([named, beside, namesake].into_iter().chain(itself).collect())
}
