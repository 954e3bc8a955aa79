//! A refusal says what the file really is, whatever it is called.

use std::fs;

use flipstage::prelude::*;

const LFS: &[u8] = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n";

/// With the loaders that read such a file, and so have their own words for a broken one.
const FILES: &[(&[u8], &str, &str)] = &[
    (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "a JPEG picture", ""),
    (b"GIF89a\x01\0\x01\0", "a GIF picture", ""),
    (b"RIFF\x20\0\0\0WEBPVP8L", "a WebP picture", ""),
    (b"BM\x3a\0\0\0\0\0\0\0\x36\0\0\0", "a BMP picture", ""),
    (
        b"<?xml version='1.0'?>\n<!-- <map> -->\n<!DOCTYPE svg>\n<svg></svg>",
        "an SVG drawing",
        "image",
    ),
    (b"\x80\x01\0\0\xe0\xa5\x01\0", "an Aseprite file", ""),
    (b"ASEF\0\x01", "an Adobe palette", ""),
    (b"8BPS\0\x01", "a Photoshop", ""),
    (b"BMF\x03\x01", "a binary BMFont", ""),
    (b"info face=\"a\"", "a BMFont bitmap font", "font"),
    (b"<TextureAtlas/>", "an atlas in XML", ""),
    (b"ID3\x04\0\0\0\0\0\x02\0\0\xff\xfb\x90\0", "an MP3 file", ""),
    (b"\xff\xfb\x90\0", "an MP3 file", ""),
    (b"ID3\x04\0\0\0\0\0\x02\0\0fLaC\0", "a FLAC file", ""),
    (b"\xff\xf1\x50\x80", "an AAC file", ""),
    (b"\0\0\0\x20ftypM4A ", "an MP4 or M4A file", ""),
    (b"MThd\0\0\0\x06", "a MIDI file", ""),
    (b"\xef\xbb\xbf { \"layers\": [], \"type\": \"map\" }", "a Tiled map in JSON", "map"),
    (br#"{ "layers": [], "tilewidth": 8 }"#, "a Tiled map in JSON", "map"),
    (br#"{ "tilewidth": 8, "type": "tileset" }"#, "a Tiled tileset in JSON", ""),
    (br#"{ "__header__": {}, "defs": {}, "levels": [] }"#, "an LDtk project", "map"),
    (b"<tileset tilewidth='8' tileheight='8'/>", "a Tiled tileset", ""),
    (b"<!DOCTYPE html>\n<html lang='en'></html>", "an HTML page", ""),
    (LFS, "a Git LFS pointer", ""),
];

fn refusal<T: Asset>(name: &str, bytes: &[u8]) -> String {
    T::from_bytes(name, bytes).err().unwrap().to_string()
}

#[test]
fn every_loader_names_a_file_of_another_kind() {
    let loaders: [(&str, fn(&str, &[u8]) -> String); 5] = [
        ("image", refusal::<Image>),
        ("sound", refusal::<Sound>),
        ("font", refusal::<Font>),
        ("sheet", refusal::<SpriteSheet>),
        ("map", refusal::<TiledMap>),
    ];
    for (bytes, kind, reader) in FILES {
        for (_, refusal) in loaders.iter().filter(|(loader, _)| loader != reader) {
            let message = refusal("a.png", bytes);
            assert!(message.contains(&format!("`: it is {kind}")), "{kind}: {message}");
        }
    }
    assert!(refusal::<String>("story.txt", LFS).contains("git lfs pull"));
    assert!(refusal::<Image>("a.tga", &[0, 0, 2, 0]).contains("a TGA picture"));
    let png = Image::from_rgba(1, 1, &[0; 4]).unwrap().to_png();
    assert!(
        refusal::<SpriteSheet>("a.png", &png).contains("it is a PNG picture, not a sprite sheet")
    );
}

#[test]
fn a_file_that_a_map_or_a_sheet_names_is_named_too() {
    let folder = tempfile::tempdir().unwrap();
    let [map, sheet] = ["a.tmx", "a.json"].map(|name| folder.path().join(name));
    fs::write(&sheet, r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]}"#).unwrap();
    let with = |inside: &str| {
        let text = format!("<map width='1' height='1' tilewidth='8' tileheight='8'>{inside}</map>");
        fs::write(&map, text).unwrap();
        TiledMap::load(&map).unwrap_err().to_string()
    };
    for (bytes, kind, _) in FILES.iter().filter(|(_, _, reader)| *reader != "image") {
        fs::write(folder.path().join("a.png"), bytes).unwrap();
        for message in [
            SpriteSheet::load(&sheet).unwrap_err().to_string(),
            with("<imagelayer><image source='a.png'/></imagelayer>"),
            with("<objectgroup><object template='a.png'/></objectgroup>"),
        ] {
            assert!(message.contains(&format!("a.png`: it is {kind}")), "{kind}: {message}");
        }
    }
}

#[test]
#[should_panic = "cannot load `files/photo.png`: it is a JPEG picture, but cannot be decoded"]
fn a_built_in_file_under_a_wrong_extension_is_named() {
    asset!("files/photo.png");
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_in_the_wrong_case_is_pointed_out() {
    let error = Image::load(concat!(env!("CARGO_MANIFEST_DIR"), "/suite/asset/files/Torn.png"));
    assert!(error.unwrap_err().to_string().ends_with("but there is `torn.png`"));
}
