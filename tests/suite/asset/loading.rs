use std::fs;

use flipstage::ErrorKind;
use flipstage::asset::{AssetError, AssetFile};
use flipstage::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A file that holds the path of another.
#[derive(Clone, Debug, PartialEq)]
struct Link(String);

impl Asset for Link {
    fn read(file: &AssetFile) -> Result<Self, AssetError> {
        file.beside(&file.text()?)?.decode().map(Link)
    }
}

#[test]
fn a_file_names_another_from_its_own_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("my links")).unwrap();
    fs::write(folder.path().join("né.txt"), "found").unwrap();
    let link = folder.path().join("my links/link");
    for path in ["../né.txt", r"..\né.txt", "./../my links/../né.txt"] {
        fs::write(&link, path).unwrap();
        assert_eq!(Link::load(&link).unwrap().0, "found");
    }
    fs::write(&link, "../lost.txt").unwrap();
    let error = Link::load(&link).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    let message = error.to_string();
    assert!(message.contains("link`: it names `") && message.contains("/lost.txt`"), "{message}");
}

#[test]
fn what_cannot_be_read_is_named() {
    let message = |error: AssetError| error.to_string();
    assert!(
        message(Image::load("no/such.png").unwrap_err()).starts_with("cannot load `no/such.png`: ")
    );
    assert_eq!(message(Image::load(".").unwrap_err()), "cannot load `.`: it is not a file");
    let lone = message(Link::from_bytes("a", b"b").unwrap_err());
    assert!(lone.contains("names `b`") && lone.contains("only the bytes of one file"), "{lone}");
    let latin = message(String::from_bytes("a", b"one\ncaf\xe9").unwrap_err());
    assert!(latin.contains("line 2 is not UTF-8"), "{latin}");
    assert!(message(String::from_bytes("a", b"\xff\xfea").unwrap_err()).contains("UTF-16"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

    #[test]
    fn text_reads_the_same_however_it_was_saved(lines in prop::collection::vec("\\PC{0,8}", 0..4)) {
        let marked = format!("\u{feff}{}", lines.join("\r\n"));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        let text = lines.join("\n");
        for bytes in [text.clone().into_bytes(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            prop_assert_eq!(&String::from_bytes("a", &bytes).unwrap(), &text);
        }
    }
}
