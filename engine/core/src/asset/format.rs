//! Telling what a file really is, once it has failed to load as what was asked for.

use serde_json::Value;

use super::AssetFile;
use crate::{Error, ErrorKind};

/// What a file is for.
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Role {
    /// An `Image`.
    Picture,
    /// A `Sound`.
    Sound,
    /// A `Font`.
    Font,
    /// A `SpriteSheet`.
    Sheet,
    /// A `TiledMap`.
    Map,
    /// A map's tileset.
    Tileset,
    /// The template of a map's object.
    Template,
}

/// A kind of file, by its name in a message.
enum Format {
    /// The role's own reader knows best what is wrong with one.
    Read(&'static str, Role),
    Unread(&'static str, Role),
    Unrelated(&'static str),
}

use Format::{Read, Unread, Unrelated};

impl AssetFile {
    /// An error that says what the file is, if that is not what the role takes.
    pub fn mistaken_for(&self, wanted: Role) -> Option<Error> {
        if let Err(error) = self.check_fetched() {
            return Some(error);
        }
        if self.bytes().is_empty() {
            return Some(self.error("the file is empty"));
        }
        let format = of_bytes(self.bytes())
            .or_else(|| of_text(&self.text().ok()?))
            .or_else(|| of_extension(self.name()))?;
        let (noun, advice) = wanted.words();
        let cause = match format {
            Read(_, role) if role == wanted => return None,
            Unread(name, role) if role == wanted => format!("it is {name}: {advice}"),
            Read(name, _) | Unread(name, _) | Unrelated(name) => {
                format!("it is {name}, not {noun}")
            }
        };
        Some(Error::new(ErrorKind::Unsupported, cause).cannot("load", self.name()))
    }

    /// A clone made without Git LFS has a few lines of text in place of each large file.
    pub(super) fn check_fetched(&self) -> Result<(), Error> {
        if self.bytes().starts_with(b"version https://git-lfs") {
            return Err(self.error("it is a Git LFS pointer, not the file: run `git lfs pull`"));
        }
        Ok(())
    }
}

impl Role {
    /// What it takes, and how to get that from a file that has the role but another format.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Picture => ("a picture", "export it as a PNG"),
            Self::Sound => ("a sound", "save it as WAV or Ogg Vorbis"),
            Self::Font => ("a font", "export it in BMFont's text or XML form"),
            Self::Sheet => ("a sprite sheet", "export it with JSON data, or as a libGDX atlas"),
            Self::Map => ("a map", "export it as a .tmx file"),
            Self::Tileset => ("a Tiled tileset", "export it as a .tsx file"),
            Self::Template => ("a Tiled template", "save it as a .tx file"),
        }
    }
}

/// What follows an ID3 tag, which taggers put before any kind of sound.
pub fn untagged(bytes: &[u8]) -> &[u8] {
    let [b'I', b'D', b'3', _, _, flags, a, b, c, d, rest @ ..] = bytes else { return bytes };
    let size = [a, b, c, d].iter().fold(0, |size, byte| size << 7 | usize::from(**byte & 0x7f));
    let footer = if flags & 0x10 == 0 { 0 } else { 10 };
    rest.get(size + footer..).unwrap_or_default()
}

fn of_bytes(file: &[u8]) -> Option<Format> {
    let bytes = untagged(file);
    let at =
        |offset: usize, mark: &[u8]| bytes.get(offset..).is_some_and(|it| it.starts_with(mark));
    let (picture, sound) = (|name| Unread(name, Role::Picture), |name| Unread(name, Role::Sound));
    Some(match bytes {
        _ if at(0, b"\x89PNG") => Read("a PNG picture", Role::Picture),
        _ if at(0, b"RIFF") && at(8, b"WAVE") => Read("a WAV sound", Role::Sound),
        _ if at(0, b"OggS") => Read("an Ogg file", Role::Sound),
        _ if at(0, b"OTTO") || at(0, b"ttcf") || at(0, b"\0\x01\0\0\0") && !at(4, b"\0\0") => {
            Read("a TrueType or OpenType font", Role::Font)
        }
        _ if at(0, b"wOF") => Read("a WOFF web font", Role::Font),
        _ if at(4, b"\xe0\xa5") => Read("an Aseprite file", Role::Sheet),
        _ if at(0, b"ASEF") => Unrelated("an Adobe palette"),
        _ if at(0, b"\xff\xd8\xff") => Read("a JPEG picture", Role::Picture),
        _ if at(0, b"GIF8") => Read("a GIF picture", Role::Picture),
        _ if at(0, b"RIFF") && at(8, b"WEBP") => picture("a WebP picture"),
        _ if at(0, b"BMF\x03") => Unread("a binary BMFont", Role::Font),
        _ if at(0, b"BM") && bytes.contains(&0) => picture("a BMP picture"),
        _ if at(0, b"II*\0") || at(0, b"MM\0*") => picture("a TIFF picture"),
        _ if at(0, b"\0\0\x01\0") => picture("an ICO icon"),
        _ if at(0, b"qoif") => picture("a QOI picture"),
        _ if at(0, b"DDS ") => picture("a DDS texture"),
        _ if at(0, b"8BPS") => picture("a Photoshop (PSD) file"),
        _ if at(0, b"gimp xcf") => picture("a GIMP (XCF) file"),
        _ if at(4, b"ftypavi") => picture("an AVIF picture"),
        _ if at(4, b"ftyphei") || at(4, b"ftypmif") => picture("a HEIC picture"),
        _ if at(4, b"ftyp") => sound("an MP4 or M4A file"),
        _ if at(0, b"fLaC") => Read("a FLAC file", Role::Sound),
        _ if at(0, b"FORM") => sound("an AIFF file"),
        _ if at(0, b"RF64") => sound("an RF64 file"),
        _ if at(0, b"MThd") => sound("a MIDI file"),
        _ if at(0, b"\x1a\x45\xdf\xa3") => sound("a WebM or Matroska file"),
        _ if at(0, b"\x30\x26\xb2\x75") => sound("a WMA file"),
        [0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9, ..] => sound("an AAC file"),
        [0xff, 0xe0..=0xfd, ..] => Read("an MP3 file", Role::Sound),
        _ if file.starts_with(b"ID3") => Read("an MP3 file", Role::Sound),
        _ if at(0, b"PK\x03\x04") => Unrelated("a ZIP archive"),
        _ if at(0, b"%PDF") => Unrelated("a PDF document"),
        _ => return None,
    })
}

fn of_text(text: &str) -> Option<Format> {
    match text.trim_start() {
        text if text.starts_with('{') => {
            Some(of_json(&serde_json::from_str(text).unwrap_or_default()))
        }
        text if text.starts_with("info face=") => Some(Read("a BMFont bitmap font", Role::Font)),
        text if text.starts_with("images {") => Some(Unread("a Defold atlas", Role::Sheet)),
        text => of_xml(text),
    }
}

fn of_json(json: &Value) -> Format {
    let has = |key: &str| json.get(key).is_some();
    match json["type"].as_str() {
        _ if has("frames") || has("textures") => Read("the JSON of a sprite sheet", Role::Sheet),
        Some("template") => Read("a Tiled template in JSON", Role::Template),
        kind if kind == Some("map") || has("layers") && has("tilewidth") => {
            Read("a Tiled map in JSON", Role::Map)
        }
        kind if kind == Some("tileset") || has("tilewidth") => {
            Read("a Tiled tileset in JSON", Role::Tileset)
        }
        _ if has("layerInstances") => Read("an LDtk level", Role::Map),
        _ if has("__header__") || has("defs") && has("levels") => {
            Read("an LDtk project", Role::Map)
        }
        _ if has("propertyTypes") || has("automappingRulesFile") => Unrelated("a Tiled project"),
        _ if has("maps") || json["type"] == "world" => Unrelated("a Tiled world of several maps"),
        _ if has("chars") && has("common") => Unread("a BMFont in JSON", Role::Font),
        _ if has("skeleton") => Unrelated("a Spine skeleton"),
        _ => Read("JSON", Role::Sheet),
    }
}

fn of_xml(mut text: &str) -> Option<Format> {
    while text.starts_with("<?") || text.starts_with("<!") {
        let end = if text.starts_with("<!--") { "-->" } else { ">" };
        let rest = text.split_once(end)?.1;
        text = &rest[rest.find('<')?..];
    }
    let root = text.strip_prefix('<')?.split(|it: char| !it.is_alphanumeric()).next()?;
    Some(match root {
        "map" => Read("a Tiled map", Role::Map),
        "tileset" => Read("a Tiled tileset", Role::Tileset),
        "template" => Read("a Tiled template", Role::Template),
        "svg" => Read("an SVG drawing", Role::Picture),
        "TextureAtlas" | "plist" => Unread("an atlas in XML", Role::Sheet),
        "font" => Read("a BMFont bitmap font", Role::Font),
        "html" | "HTML" => Unrelated("an HTML page"),
        _ => return None,
    })
}

/// The formats that have no mark at their start.
fn of_extension(name: &str) -> Option<Format> {
    Some(match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "tga" => Unread("a TGA picture", Role::Picture),
        "atlas" => Read("a libGDX or Spine atlas", Role::Sheet),
        "mp3" => Read("an MP3 file", Role::Sound),
        "mod" | "xm" | "it" | "s3m" => Unread("a tracker module", Role::Sound),
        _ => return None,
    })
}
