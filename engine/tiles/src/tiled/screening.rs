//! Checking a file's XML, and writing it again in the form that the `tiled` crate reads safely.
//!
//! The crate trusts the sizes that a file states, inflates without a bound, recurses as deep as the
//! XML goes, and has neither zstd nor `<tile>` data. It also refuses some files that Tiled opens.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flipstage_core::asset::{AssetError, AssetFile, Role};
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::layer_data::Content;
use crate::cells::FARTHEST;

/// The most cells in all the tile layers of a map.
const MOST_CELLS: u64 = 1 << 24;
const DEEPEST: usize = 64;
/// The most pixels in any position or size.
const LARGEST: f32 = 1e7;
/// The bits of a global id that are flags.
const FLAGS: u32 = 0xf000_0000;
/// The flag that only hexagonal maps use. Tiled leaves it set when a map's orientation changes.
const HEXAGONAL: u32 = 0x1000_0000;

const DECIMALS: [&str; 13] = [
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
    "probability",
];
const WHOLE_NUMBERS: [&str; 9] =
    ["id", "gid", "firstgid", "tilewidth", "tileheight", "margin", "spacing", "tileid", "duration"];

/// Gives the number by which the crate is to know a file that this one names.
type Refer<'a> = &'a mut dyn FnMut(&str, Role) -> Result<usize, AssetError>;

pub(super) fn screen(
    file: &AssetFile,
    role: Role,
    refer: Refer<'_>,
) -> Result<Vec<u8>, AssetError> {
    let text: String = file.text()?.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader: Reader<&[u8]> = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    let (out, open, facts) = Default::default();
    Screening { file, role, text: &text, reader, refer, out, open, facts, mark: 0 }.run()
}

struct Screening<'a> {
    file: &'a AssetFile,
    role: Role,
    text: &'a str,
    reader: Reader<&'a [u8]>,
    refer: Refer<'a>,
    out: String,
    /// The elements that have begun and not ended.
    open: Vec<Element>,
    facts: Facts,
    /// Where the last element began, in bytes.
    mark: u64,
}

/// What earlier elements have said.
#[derive(Default)]
struct Facts {
    is_infinite: bool,
    cells: u64,
    first_gids: Vec<u32>,
}

struct Element {
    name: String,
    attributes: BTreeMap<String, String>,
}

impl<'a> Screening<'a> {
    fn run(mut self) -> Result<Vec<u8>, AssetError> {
        loop {
            match self.event()? {
                Event::Start(start) => {
                    let element: Element = self.element(&start)?;
                    self.begin(element)?;
                }
                Event::End(_) => {
                    let name: String = self.open.pop().map(|it| it.name).unwrap_or_default();
                    self.out += &format!("</{name}>");
                    if self.open.is_empty() {
                        return Ok(self.out.into_bytes());
                    }
                }
                Event::Text(text) => self.out += &String::from_utf8_lossy(&text),
                Event::CData(text) => self.out += &escape(String::from_utf8_lossy(&text)),
                Event::GeneralRef(name) => {
                    self.out += &format!("&{};", String::from_utf8_lossy(&name))
                }
                _ => {}
            }
        }
    }

    fn event(&mut self) -> Result<Event<'a>, AssetError> {
        let position: u64 = self.reader.buffer_position();
        match self.reader.read_event() {
            Ok(Event::Eof) if self.out.contains('<') => {
                Err(self.file.error("its XML is cut short"))
            }
            Ok(Event::Eof) => Err(self.file.error("it holds no XML")),
            Ok(event) => {
                if let Event::Start(_) = event {
                    self.mark = position;
                }
                Ok(event)
            }
            Err(cause) => {
                self.mark = self.reader.error_position();
                Err(self.error(cause))
            }
        }
    }

    fn element(&self, start: &BytesStart<'_>) -> Result<Element, AssetError> {
        let name: String = String::from_utf8_lossy(start.local_name().as_ref()).into_owned();
        let mut attributes: BTreeMap<String, String> = BTreeMap::new();
        for attribute in start.attributes() {
            let attribute = attribute.map_err(|cause| self.error(cause))?;
            let key: String =
                String::from_utf8_lossy(attribute.key.local_name().as_ref()).into_owned();
            let value =
                attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|it| self.error(it))?;
            let trimmed: &str = value.trim();
            // Tiled takes these for no colour at all.
            if matches!(key.as_str(), "tintcolor" | "backgroundcolor") && !value.starts_with('#') {
                continue;
            }
            let rule: Option<(bool, &str)> = match key.as_str() {
                key if DECIMALS.contains(&key) => {
                    Some((is_decimal(trimmed), "a number of at most 10 million"))
                }
                key if WHOLE_NUMBERS.contains(&key) => {
                    Some((trimmed.parse::<u32>().is_ok(), "a whole number"))
                }
                _ => None,
            };
            if let Some((false, rule)) = rule {
                return Err(self.error(format_args!("`{key}` is {value:?}, but must be {rule}")));
            }
            attributes.insert(key, if rule.is_some() { trimmed } else { &value }.to_owned());
        }
        Ok(Element { name, attributes })
    }

    /// Writes an element's start, or deals with all of it.
    fn begin(&mut self, mut element: Element) -> Result<(), AssetError> {
        if self.open.len() >= DEEPEST {
            return Err(self.error(format_args!("elements lie more than {DEEPEST} deep")));
        }
        let root: &str = match self.role {
            Role::Tileset => "tileset",
            Role::Template => "template",
            _ => "map",
        };
        if self.open.is_empty() && element.name != root {
            return Err(self.error(format_args!("it begins with <{}>, not <{root}>", element.name)));
        }
        let is_in = |name: &str| self.open.last().is_some_and(|parent| parent.name == name);
        match element.name.as_str() {
            "editorsettings" | "wangsets" | "terraintypes" => return self.skip(),
            "property" | "item" if element.is_unset() => {
                // The crate refuses a colour that is not set, but takes a link to no object.
                element.set("type", "object");
                element.set("value", 0);
            }
            // Before Tiled 0.15, these were its offset.
            "imagelayer" if !element.has("offsetx") => {
                for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
                    if let Some(value) = element.attributes.remove(old) {
                        element.default(new, &value);
                    }
                }
            }
            "image"
                if element.get("source").is_empty()
                    && is_in("imagelayer")
                    && element.has("source") =>
            {
                return self.skip();
            }
            "data" if is_in("layer") => return self.data(&element),
            "tileset" => {
                self.tileset(&mut element)?;
                if element.has("source") {
                    // The crate would take an end tag here for that of the map.
                    self.out += &element.tag("/");
                    return self.skip();
                }
            }
            "map" => self.map(&mut element)?,
            "image" => self.image(&mut element)?,
            "object" => self.object(&mut element)?,
            "polygon" | "polyline" => self.points(&mut element)?,
            "layer" => {
                for side in ["width", "height"] {
                    element.default(side, self.open.first().map_or("", |map| map.get(side)));
                }
            }
            _ => {}
        }
        self.out += &element.tag("");
        self.open.push(element);
        Ok(())
    }

    fn map(&mut self, map: &mut Element) -> Result<(), AssetError> {
        map.default("version", "1.0");
        map.default("orientation", "orthogonal");
        if map.get("orientation") != "orthogonal" {
            let orientation: &str = map.get("orientation");
            return Err(self.file.error(format_args!(
                "its orientation is {orientation}, but only orthogonal maps are supported"
            )));
        }
        for (key, most) in [
            ("width", FARTHEST),
            ("height", FARTHEST),
            ("tilewidth", 16_384),
            ("tileheight", 16_384),
        ] {
            let least: i32 = i32::from(key.starts_with("tile"));
            if !map.get(key).parse().is_ok_and(|value: i32| (least..=most).contains(&value)) {
                let value: &str = if map.has(key) { map.get(key) } else { "missing" };
                return Err(self.error(format_args!(
                    "the map's `{key}` is {value}, but must be from {least} to {most}"
                )));
            }
        }
        self.facts.is_infinite = map.get("infinite") == "1";
        Ok(())
    }

    fn tileset(&mut self, tileset: &mut Element) -> Result<(), AssetError> {
        if !self.open.is_empty() {
            let first: u32 = self.number(tileset, "firstgid")?;
            if first <= self.facts.first_gids.last().copied().unwrap_or(0) {
                return Err(self.error(
                    "each tileset's `firstgid` must be more than the last one's, and than 0",
                ));
            }
            self.facts.first_gids.push(first);
        }
        if tileset.has("source") && !self.open.is_empty() {
            tileset.attributes.retain(|key, _| key == "source" || key == "firstgid");
            return self.resolve(tileset, "source", Role::Tileset);
        }
        self.number::<u32>(tileset, "tilewidth")?;
        self.number::<u32>(tileset, "tileheight")?;
        // The image says how many tiles there are, as it does in Tiled.
        tileset.attributes.remove("source");
        tileset.set("tilecount", 0);
        tileset.set("columns", 0);
        Ok(())
    }

    fn image(&mut self, image: &mut Element) -> Result<(), AssetError> {
        if image.get("source").is_empty() {
            return Err(self.error("an image names no file: save it as a PNG beside the map"));
        }
        // Zero stands for the size of the file's picture.
        image.set("width", 0);
        image.set("height", 0);
        self.resolve(image, "source", Role::Picture)
    }

    fn object(&mut self, object: &mut Element) -> Result<(), AssetError> {
        // Under the name `class`, the crate lets a template's win over the object's own.
        if let Some(class) = object.attributes.remove("class") {
            object.default("type", &class);
        }
        if object.has("gid") {
            let gid: u32 = self
                .gid(self.number(object, "gid")?)
                .map_err(|it| self.error(format_args!("an object {it}")))?;
            object.set("gid", gid);
        }
        if object.has("template") {
            self.resolve(object, "template", Role::Template)
        } else {
            Ok(())
        }
    }

    fn points(&self, line: &mut Element) -> Result<(), AssetError> {
        let points: Vec<&str> = line.get("points").split_whitespace().collect();
        let is_point =
            |it: &&str| it.split_once(',').is_some_and(|(x, y)| is_decimal(x) && is_decimal(y));
        if points.is_empty() || !points.iter().all(is_point) {
            return Err(self.error("`points` must be pairs of numbers, such as \"0,0 16,-8\""));
        }
        line.set("points", points.join(" "));
        Ok(())
    }

    /// Writes a layer's cells as plain Base64.
    fn data(&mut self, data: &Element) -> Result<(), AssetError> {
        self.out += "<data encoding=\"base64\">";
        let mark: u64 = self.mark;
        let content: Content = self.content(Some(data))?;
        self.mark = mark;
        match (self.facts.is_infinite, self.open.last()) {
            (false, Some(layer)) => {
                let size: [u32; 2] = [self.number(layer, "width")?, self.number(layer, "height")?];
                self.cells(content, data, size)?;
            }
            _ if content.is_blank() => {}
            _ => {
                return Err(
                    self.layer_error("is in an infinite map, but has cells outside any chunk")
                );
            }
        }
        self.out += "</data>";
        Ok(())
    }

    /// Reads to the end of an element. Chunks are written as they come, if `data` is given.
    fn content(&mut self, data: Option<&Element>) -> Result<Content, AssetError> {
        let mut content: Content = Content::default();
        loop {
            match self.event()? {
                Event::End(_) => return Ok(content),
                Event::Text(text) => content.text += &String::from_utf8_lossy(&text),
                Event::CData(text) => content.text += &String::from_utf8_lossy(&text),
                Event::GeneralRef(name) => {
                    content.text.push(name.resolve_char_ref().ok().flatten().unwrap_or('&'))
                }
                Event::Start(start) => match (self.element(&start)?, data) {
                    (chunk, Some(data)) if chunk.name == "chunk" => self.chunk(&chunk, data)?,
                    (other, _) => {
                        content.listed.extend(
                            (other.name == "tile").then(|| other.get("gid").parse().unwrap_or(0)),
                        );
                        self.skip()?;
                    }
                },
                _ => {}
            }
        }
    }

    fn chunk(&mut self, chunk: &Element, data: &Element) -> Result<(), AssetError> {
        if !self.facts.is_infinite {
            return Err(self.layer_error("has chunks, but the map is not infinite"));
        }
        let size: [u32; 2] = [self.number(chunk, "width")?, self.number(chunk, "height")?];
        self.out += &chunk.tag("");
        let content: Content = self.content(None)?;
        self.cells(content, data, size)?;
        self.out += "</chunk>";
        Ok(())
    }

    fn cells(
        &mut self,
        content: Content,
        data: &Element,
        [width, height]: [u32; 2],
    ) -> Result<(), AssetError> {
        // The crate keeps an infinite layer in squares of 16 cells.
        self.facts.cells += u64::from(width.max(16)) * u64::from(height.max(16));
        if self.facts.cells > MOST_CELLS {
            return Err(self.layer_error(format_args!(
                "makes the map too large with {width} by {height} cells: all layers together may have {MOST_CELLS}"
            )));
        }
        let count: usize = width as usize * height as usize;
        let cells = content.decode(data.get("encoding"), data.get("compression"), count);
        let mut bytes: Vec<u8> = Vec::with_capacity(4 * count);
        for gid in cells.map_err(|fault| self.layer_error(fault))? {
            bytes.extend(self.gid(gid).map_err(|fault| self.layer_error(fault))?.to_le_bytes());
        }
        STANDARD.encode_string(bytes, &mut self.out);
        Ok(())
    }

    /// The crate would take an id that is before every tileset for an empty cell.
    fn gid(&self, gid: u32) -> Result<u32, String> {
        match gid & !FLAGS {
            id if id == 0 || self.facts.first_gids.first().is_some_and(|first| id >= *first) => {
                Ok(gid & !HEXAGONAL)
            }
            id => Err(format!("has tile {id}, which is in no tileset")),
        }
    }

    fn resolve(&mut self, element: &mut Element, key: &str, role: Role) -> Result<(), AssetError> {
        let number: usize = (self.refer)(element.get(key), role)?;
        element.set(key, number);
        Ok(())
    }

    fn number<T: FromStr>(&self, element: &Element, key: &str) -> Result<T, AssetError> {
        let name: &str = &element.name;
        element
            .get(key)
            .parse()
            .map_err(|_| self.error(format_args!("a <{name}> needs a whole number as its `{key}`")))
    }

    /// Reads to the end of an element.
    fn skip(&mut self) -> Result<(), AssetError> {
        let mut depth: usize = 1;
        while depth > 0 {
            match self.event()? {
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    fn layer_error(&self, fault: impl Display) -> AssetError {
        let name: &str = self.open.last().map_or("", |layer| layer.get("name"));
        self.error(format_args!("layer {name:?} {fault}"))
    }

    fn error(&self, cause: impl Display) -> AssetError {
        let line: usize =
            1 + self.text.bytes().take(self.mark as usize).filter(|it| *it == b'\n').count();
        self.file.error(format_args!("line {line}: {cause}"))
    }
}

impl Element {
    fn has(&self, key: &str) -> bool {
        self.attributes.contains_key(key)
    }

    fn get(&self, key: &str) -> &str {
        self.attributes.get(key).map_or("", String::as_str)
    }

    fn set(&mut self, key: &str, value: impl Display) {
        self.attributes.insert(key.to_owned(), value.to_string());
    }

    fn default(&mut self, key: &str, value: &str) {
        self.attributes.entry(key.to_owned()).or_insert_with(|| value.to_owned());
    }

    /// Whether it is a property whose colour or object was never chosen.
    fn is_unset(&self) -> bool {
        matches!((self.get("type"), self.get("value")), ("color" | "object", ""))
    }

    fn tag(&self, end: &str) -> String {
        let pairs =
            self.attributes.iter().map(|(key, value)| format!(" {key}=\"{}\"", escape(value)));
        format!("<{}{}{end}>", self.name, pairs.collect::<String>())
    }
}

fn is_decimal(text: &str) -> bool {
    text.parse().is_ok_and(|value: f32| value.abs() <= LARGEST)
}
