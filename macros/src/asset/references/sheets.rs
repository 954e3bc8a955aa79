//! The files that a sprite sheet, an atlas or a bitmap font names. This follows the engine's readers.

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};
use serde_json::Value;

use super::file_name;

pub fn of(name: &str, extension: &str, text: &str) -> Vec<Vec<String>> {
    let start = text.trim_start();
    let pages = match extension {
        "json" => return of_export(name, &serde_json::from_str(text).unwrap_or_default()),
        "atlas" | "pack" => of_atlas(text),
        "txt" if name.to_ascii_lowercase().ends_with(".atlas.txt") => of_atlas(text),
        _ if start.starts_with('<') && (extension == "fnt" || text.contains("<common")) => {
            of_xml_font(text)
        }
        _ if extension == "fnt" || start.starts_with("info face=") => {
            lines(text).filter_map(of_font_line).collect()
        }
        _ => Vec::new(),
    };
    pages.iter().map(|path| there_or_here(path)).collect()
}

fn there_or_here(path: &str) -> Vec<String> {
    vec![path.replace('\\', "/"), file_name(path)]
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r')).map(str::trim)
}

fn of_export(name: &str, sheet: &Value) -> Vec<Vec<String>> {
    let list = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let pages = list(&sheet["textures"]).into_iter().filter(|page| page.get("frames").is_some());
    let pages: Vec<Value> = match sheet.get("frames") {
        Some(_) => vec![sheet["meta"].clone()],
        None => pages.collect(),
    };
    let own = file_name(name);
    let namesake = format!("{}.png", own.rsplit_once('.').map_or(&*own, |(stem, _)| stem));
    let pictures = pages.iter().map(|page| {
        let named = match page["image"].as_str().filter(|image| !image.is_empty()) {
            Some(image) if image.starts_with(['/', '\\']) || image.contains(':') => {
                file_name(image)
            }
            Some(image) => image.to_owned(),
            None => namesake.clone(),
        };
        let namesake = (pages.len() == 1).then(|| namesake.clone());
        // Without `meta` it may be a game's own data, which needs no file but itself.
        let itself = sheet.get("meta").is_none().then(|| own.clone());
        there_or_here(&named).into_iter().chain(namesake).chain(itself).collect()
    });
    let related = list(&sheet["meta"]["related_multi_packs"]);
    pictures.chain(related.iter().filter_map(Value::as_str).map(there_or_here)).collect()
}

/// A page is a line without a field at the start or after a blank line, and has no place.
fn of_atlas(text: &str) -> Vec<String> {
    let (mut pages, mut may_be_page, mut is_in_page) = (Vec::new(), true, false);
    if text.trim_start().starts_with(['{', '[', '<']) {
        return pages;
    }
    for line in lines(text) {
        match line.split_once(':').map(|(key, _)| key.trim()) {
            _ if line.is_empty() => may_be_page = true,
            Some("bounds" | "xy") if is_in_page && pages.len() > 1 => {
                pages.pop();
                is_in_page = false;
            }
            Some(key) if !(may_be_page && key.len() == 1) => {}
            _ => {
                pages.extend(may_be_page.then(|| line.to_owned()));
                is_in_page = std::mem::take(&mut may_be_page);
            }
        }
    }
    pages
}

fn of_font_line(line: &str) -> Option<String> {
    let (_, after) = line.strip_prefix("page")?.split_once("file")?;
    let value = after.trim_start().strip_prefix('=')?.trim_start();
    match value.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => value.split_whitespace().next(),
    }
    .map(str::to_owned)
}

fn of_xml_font(text: &str) -> Vec<String> {
    let (mut reader, mut pages) = (Reader::from_str(text), Vec::new());
    loop {
        match reader.read_event() {
            Ok(Event::Start(page) | Event::Empty(page)) if page.name().as_ref() == b"page" => {
                let Ok(Some(file)) = page.try_get_attribute("file") else { continue };
                pages.extend(file.normalized_value(XmlVersion::Implicit1_0).map(String::from));
            }
            Ok(Event::Eof) | Err(_) => return pages,
            Ok(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    fn first_choices(name: &str, text: &str) -> Vec<String> {
        let named = crate::asset::references::of(name, || Ok(text.into())).unwrap();
        named.into_iter().map(|choices| choices[0].clone()).collect()
    }

    #[test]
    fn an_atlas_names_its_pages_and_no_region() {
        let atlas = "\r\na.png\r\nsize:4,4\r\nhero\r\nbounds:0,0,1,1\r\n\r\nstray\r\n  xy: 1, 1\r\n\
            \r\nart\\b c.png\r\nfilter: Linear,Linear\r\nkey\r\nbounds:0,0,1,1";
        assert_eq!(first_choices("a.atlas", atlas), ["a.png", "art/b c.png"]);
    }

    #[test]
    fn a_font_names_its_pages_in_either_form() {
        let text = "info face=\"page file=x\"\npage id=0 file=\"a & b.png\"\npage id=1 file=c.png";
        let xml = r#"<font><pages><page file="a &amp; b.png"/><page file='c.png'/></pages></font>"#;
        for font in [text, xml] {
            assert_eq!(first_choices("a.fnt", font), ["a & b.png", "c.png"]);
        }
    }

    #[test]
    fn a_pack_names_its_other_pages() {
        let phaser =
            r#"{"textures": [{"image": "a.png", "frames": []}, {"image": "b.png", "frames": []}]}"#;
        assert_eq!(first_choices("a.json", phaser), ["a.png", "b.png"]);
        let pixi =
            r#"{"frames": {}, "meta": {"image": "a.png", "related_multi_packs": ["b.json"]}}"#;
        assert_eq!(first_choices("a.json", pixi), ["a.png", "b.json"]);
    }
}
