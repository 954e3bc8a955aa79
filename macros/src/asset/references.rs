//! The files that a map or a sprite sheet names.
//!
//! A file that makes no sense names none here. The engine's own reader says what is wrong with it.

use std::io;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::Value;

pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

/// Paths from the file's own folder, as they are written.
pub fn of(name: &str, read: impl FnOnce() -> io::Result<Vec<u8>>) -> io::Result<Vec<String>> {
    Ok(match extension(name).as_str() {
        "tmx" | "tsx" | "tx" | "xml" => of_tiled(&text(&read()?)),
        "json" => of_sheet(name, &text(&read()?)).into_iter().collect(),
        _ => Vec::new(),
    })
}

fn text(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes[2..].as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    }
}

fn of_tiled(text: &str) -> Vec<String> {
    let mut reader = Reader::from_str(text);
    let mut found: Vec<String> = Vec::new();
    loop {
        match reader.read_event() {
            Ok(Event::Start(element) | Event::Empty(element)) => found.extend(named_by(&element)),
            Ok(Event::Eof) | Err(_) => return found,
            Ok(_) => {}
        }
    }
}

fn named_by(element: &BytesStart<'_>) -> Option<String> {
    let key: &str = match element.name().as_ref() {
        b"tileset" | b"image" => "source",
        b"object" => "template",
        _ => return None,
    };
    let attribute = element.try_get_attribute(key).ok()??;
    let path = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
    (!path.is_empty()).then(|| path.into_owned())
}

/// This follows the engine's reader of Aseprite's files.
fn of_sheet(name: &str, text: &str) -> Option<String> {
    let sheet: Value = serde_json::from_str(text).ok()?;
    sheet.get("frames").and(sheet.get("meta"))?;
    let last = |path: &str| path.rsplit(['/', '\\']).next().map(str::to_owned);
    match sheet["meta"]["image"].as_str().filter(|image| !image.is_empty()) {
        Some(image) if image.starts_with(['/', '\\']) || image.contains(':') => last(image),
        Some(image) => Some(image.to_owned()),
        None => Some(format!("{}.png", last(name)?.rsplit_once('.')?.0)),
    }
}
