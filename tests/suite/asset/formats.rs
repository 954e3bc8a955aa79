//! A refusal says what the file really is, whatever it is called.

use std::fs;

use flipstage::prelude::*;

const LFS: &[u8] = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n";

const FILES: &[(&[u8], &str)] = &[
    (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "a JPEG picture"),
    (b"GIF89a\x01\0\x01\0", "a GIF picture"),
    (b"RIFF\x20\0\0\0WEBPVP8L", "a WebP picture"),
    (b"BM\x3a\0\0\0\0\0\0\0\x36\0\0\0", "a BMP picture"),
    (b"<?xml version='1.0'?>\n<!-- <map> -->\n<!DOCTYPE svg>\n<svg></svg>", "an SVG drawing"),
    (b"\x80\x01\0\0\xe0\xa5\x01\0", "an Aseprite file"),
    (b"8BPS\0\x01", "a Photoshop"),
    (b"ID3\x04\0\0\0\0\0\x02\0\0\xff\xfb\x90\0", "an MP3 file"),
    (b"\xff\xfb\x90\0", "an MP3 file"),
    (b"ID3\x04\0\0\0\0\0\x02\0\0fLaC\0", "a FLAC file"),
    (b"\xff\xf1\x50\x80", "an AAC file"),
    (b"\0\0\0\x20ftypM4A ", "an MP4 or M4A file"),
    (b"MThd\0\0\0\x06", "a MIDI file"),
    (b"\xef\xbb\xbf { \"layers\": [], \"type\": \"map\" }", "a Tiled map in JSON"),
    (br#"{ "layers": [], "tilewidth": 8 }"#, "a Tiled map in JSON"),
    (br#"{ "tilewidth": 8, "type": "tileset" }"#, "a Tiled tileset in JSON"),
    (br#"{ "__header__": {}, "defs": {}, "levels": [] }"#, "an LDtk project"),
    (b"<tileset tilewidth='8' tileheight='8'/>", "a Tiled tileset"),
    (b"<!DOCTYPE html>\n<html lang='en'></html>", "an HTML page"),
    (LFS, "a Git LFS pointer"),
];

fn refusal<T: Asset>(name: &str, bytes: &[u8]) -> String {
    T::from_bytes(name, bytes).err().unwrap().to_string()
}

#[test]
fn every_loader_names_a_file_of_another_kind() {
    for (bytes, kind) in FILES {
        for message in [
            refusal::<Image>("a.png", bytes),
            refusal::<Sound>("a.wav", bytes),
            refusal::<Font>("a.ttf", bytes),
            refusal::<SpriteSheet>("a.json", bytes),
            refusal::<TiledMap>("a.tmx", bytes),
        ] {
            assert!(message.contains(&format!("`: it is {kind}")), "{kind}: {message}");
        }
    }
    assert!(refusal::<String>("story.txt", LFS).contains("git lfs pull"));
    assert!(refusal::<Image>("a.tga", &[0, 0, 2, 0]).contains("a TGA picture"));
    let png = Image::from_rgba(1, 1, &[0; 4]).unwrap().to_png();
    assert!(refusal::<SpriteSheet>("a.png", &png).contains("it is a PNG picture, not the JSON"));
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
    for (bytes, kind) in FILES {
        fs::write(folder.path().join("a.png"), bytes).unwrap();
        for message in [
            SpriteSheet::load(&sheet).unwrap_err().to_string(),
            with("<imagelayer><image source='a.png'/></imagelayer>"),
            with("<objectgroup><object template='a.png'/></objectgroup>"),
        ] {
            assert!(message.contains(&format!("a.png`: it is {kind}")), "{kind}: {message}");
        }
    }
    fs::write(folder.path().join("a.tsj"), r#"{"type": "tileset"}"#).unwrap();
    assert!(with("<tileset firstgid='1' source='a.tsj'/>").ends_with("export it as a .tsx file"));
}

#[test]
#[should_panic = "cannot load `files/photo.png`: it is a JPEG picture: export it as a PNG"]
fn a_built_in_file_under_a_wrong_extension_is_named() {
    asset!("files/photo.png");
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_in_the_wrong_case_is_pointed_out() {
    let error = Image::load(concat!(env!("CARGO_MANIFEST_DIR"), "/suite/asset/files/Torn.png"));
    assert!(error.unwrap_err().to_string().ends_with("but there is `torn.png`"));
}
