//! The files that a level names.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::Value;

use super::{file_name, is_full};

/// Whether this JSON is a level, and so no sprite sheet.
pub fn is_level(text: &str) -> bool {
    let json: Value = serde_json::from_str(text).unwrap_or_default();
    let has = |key: &str| json.get(key).is_some();
    !has("frames")
        && !has("textures")
        && (json["type"] == "map" || has("layers") && has("tilewidth"))
}

/// `None` if it is no file of a level.
pub fn of(extension: &str, text: &str) -> Option<Vec<Vec<String>>> {
    matches!(extension, "tmx" | "tsx" | "tx" | "xml").then(|| of_tiled(text))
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
