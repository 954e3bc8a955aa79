//! The files that a level names.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::Value;

use super::{file_name, is_full};

/// Whether this JSON is a Tiled map, and so no sprite sheet.
pub fn is_level(text: &str) -> bool {
    is_map(&serde_json::from_str(text).unwrap_or_default())
}

/// Whether this file is a Tiled map, whose classes may be in a project.
pub fn has_classes(extension: &str, text: impl FnOnce() -> String) -> bool {
    matches!(extension, "tmx" | "tmj" | "xml") || extension == "json" && is_level(&text())
}

/// `None` if it is no file of a level. As for the engine, the content tells XML from JSON.
pub fn of(extension: &str, text: &str) -> Option<Vec<Vec<String>>> {
    let is_certain =
        matches!(extension, "ldtk" | "ldtkl" | "tj" | "tmj" | "tmx" | "tsj" | "tsx" | "tx");
    if !text.trim_start().starts_with('{') {
        let found = (is_certain || extension == "xml").then(|| of_xml(text))?;
        return (is_certain || !found.is_empty()).then_some(found);
    }
    let json: Value = serde_json::from_str(text).unwrap_or_default();
    let has = |key: &str| json.get(key).is_some();
    let is_part = !is_sheet(&json) && (has("tilewidth") || json["type"] == "template");
    let mut paths = Vec::new();
    if has("jsonVersion") && has("defs") {
        of_ldtk(&json, &mut paths);
    } else if is_certain || is_part || is_map(&json) {
        of_tiled(&json, &mut paths);
    } else if !has("layerInstances") {
        return None;
    }
    Some(paths.into_iter().filter_map(|path| choices(path.as_str()?)).collect())
}

fn is_sheet(json: &Value) -> bool {
    json.get("frames").is_some() || json.get("textures").is_some()
}

fn is_map(json: &Value) -> bool {
    let has = |key: &str| json.get(key).is_some();
    !is_sheet(json) && (json["type"] == "map" || has("layers") && has("tilewidth"))
}

/// All count from the project, so a level's own file names none.
fn of_ldtk<'a>(project: &'a Value, paths: &mut Vec<&'a Value>) {
    paths.extend(items(&project["defs"]["tilesets"]).map(|tileset| &tileset["relPath"]));
    for level in items(&project["worlds"]).chain([project]).flat_map(|it| items(&it["levels"])) {
        paths.push(&level["bgRelPath"]);
        paths.extend(level["layerInstances"].is_null().then(|| &level["externalRelPath"]));
    }
}

/// Properties are not entered, since a class may have a member called `image`.
fn of_tiled<'a>(part: &'a Value, paths: &mut Vec<&'a Value>) {
    paths.extend(["source", "image", "template"].iter().filter_map(|key| part.get(key)));
    let lists = ["tilesets", "tiles", "layers", "objects"].iter().flat_map(|key| items(&part[key]));
    let single = ["tileset", "object", "objectgroup"].iter().filter_map(|key| part.get(key));
    lists.chain(single).for_each(|inner| of_tiled(inner, paths));
}

/// Those of a list, or of the object that old versions of Tiled have in its place.
fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array()
        .into_iter()
        .flatten()
        .chain(list.as_object().into_iter().flat_map(|it| it.values()))
}

fn of_xml(text: &str) -> Vec<Vec<String>> {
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
    choices(&attribute.normalized_value(XmlVersion::Implicit1_0).ok()?)
}

fn choices(path: &str) -> Option<Vec<String>> {
    let path = path.replace('\\', "/");
    let beside = is_full(&path).then(|| file_name(&path));
    (!path.is_empty()).then(|| [path].into_iter().chain(beside).collect())
}

#[cfg(test)]
mod tests {
    use super::{has_classes, of};

    fn named(extension: &str, text: &str) -> Option<String> {
        Some(of(extension, text)?.concat().join(" "))
    }

    #[test]
    fn tileds_json_names_its_tilesets_images_and_templates() {
        let map = r#"{"type": "map", "properties": [{"value": {"image": "no.png"}}],
            "tilesets": [{"source": "a.tsx"}, {"image": "C:\\art\\b.png"}, {"tiles": {"0": {"image": "c.png"}}}],
            "layers": [{"image": ""}, {"layers": [{"objects": [{"template": "d.tj"}]}]}]}"#;
        for extension in ["json", "tmj", "tmx"] {
            assert_eq!(named(extension, map).unwrap(), "a.tsx C:/art/b.png b.png c.png d.tj");
            assert!(has_classes(extension, || map.into()));
        }
        let template = r#"{"type": "template", "tileset": {"source": "a.json"}, "object": {}}"#;
        assert_eq!(named("json", template).unwrap(), "a.json");
        assert_eq!(named("json", r#"{"tilewidth": 8, "image": "a.png"}"#).unwrap(), "a.png");
    }

    #[test]
    fn an_ldtk_project_names_its_pictures_and_level_files() {
        let project = r#"{"jsonVersion": "1.5.3", "defs": {"tilesets": [{"relPath": "a.ase"}, {"relPath": null}]},
            "worlds": [{"levels": [{"bgRelPath": "sky.png", "externalRelPath": "p/one.ldtkl"}]}],
            "levels": [{"layerInstances": [], "externalRelPath": "stale.ldtkl"}]}"#;
        for extension in ["ldtk", "json"] {
            assert_eq!(named(extension, project).unwrap(), "a.ase sky.png p/one.ldtkl");
        }
        assert_eq!(
            named("ldtkl", r#"{"bgRelPath": "sky.png", "layerInstances": []}"#).unwrap(),
            ""
        );
    }

    #[test]
    fn sheets_and_fonts_are_left_to_their_own_reader() {
        let sheet = r#"{"frames": [], "image": "a.png", "tilewidth": 8}"#;
        assert_eq!(named("json", sheet), None);
        assert!(!has_classes("json", || sheet.into()));
        assert_eq!(named("xml", r#"<font><pages><page file="a.png"/></pages></font>"#), None);
        assert_eq!(named("atlas", "a.png"), None);
    }
}
