//! Sheets as exporters and formatters leave them. Each picture is a row of frames 4 pixels wide.

use std::fs;

use flipstage::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::asset::write_png;

type Tags<'a> = &'a [(&'a str, usize, usize)];

fn frame(place: usize, name: &str) -> Value {
    json!({ "filename": name, "frame": { "x": 4 * place, "y": 0, "w": 4, "h": 4 } })
}

/// The array form, with the frames in a row.
fn export(names: &[impl AsRef<str>], tags: Tags<'_>) -> Value {
    let frames = names.iter().enumerate().map(|(place, name)| frame(place, name.as_ref()));
    let tags = tags.iter().map(|(name, from, to)| json!({ "name": name, "from": from, "to": to }));
    let meta = json!({
        "app": "https://www.aseprite.org/", "image": "strip.png", "size": { "w": 256, "h": 4 },
        "frameTags": tags.collect::<Value>(),
    });
    json!({ "frames": frames.collect::<Value>(), "meta": meta })
}

/// The hash form, with its keys in the order of the alphabet.
fn sorted(mut export: Value) -> Value {
    let frames = export["frames"].as_array().unwrap().iter();
    let mut frames: Vec<_> =
        frames.map(|it| (it["filename"].as_str().unwrap().to_owned(), it.clone())).collect();
    frames.sort_by(|one, other| one.0.cmp(&other.0));
    export["frames"] = frames.into_iter().collect();
    export
}

fn load_beside(picture: &str, width: u32, export: &Value) -> Result<SpriteSheet, String> {
    let folder = tempfile::tempdir().unwrap();
    write_png(&folder.path().join(picture), width, 4, |_, _| Color::RED);
    fs::write(folder.path().join("knight.json"), export.to_string()).unwrap();
    SpriteSheet::load(folder.path().join("knight.json")).map_err(|error| error.to_string())
}

fn load(export: &Value) -> Result<SpriteSheet, String> {
    load_beside("strip.png", 256, export)
}

/// The places in the picture's row that a clip shows, in order.
fn places(sheet: &SpriteSheet, clip: &str) -> Vec<usize> {
    let place = |frame| sheet.sprite(frame).region.unwrap().x as usize / 4;
    sheet.frames_of(clip).unwrap().map(place).collect()
}

fn knight(numbers: impl IntoIterator<Item = usize>) -> Vec<String> {
    numbers.into_iter().map(|number| format!("knight {number}.aseprite")).collect()
}

#[test]
fn a_hash_with_sorted_keys_keeps_its_clips_and_the_numbers_of_its_frames() {
    for tags in [&[("walk", 0, 3), ("fall", 8, 11)][..], &[]] {
        let export = export(&knight(0..12), tags);
        assert_eq!(load(&sorted(export.clone())).unwrap(), load(&export).unwrap());
    }
}

#[test]
fn an_export_with_split_tags_gives_each_tag_its_own_frames() {
    let names =
        ["attack 0", "attack 1", "attack 2", "recover 0", "recover 1", "hit2", "walk 0", "walk 1"];
    let names = names.map(|name| format!("knight #{name}.aseprite"));
    let tags = [("attack", 0, 2), ("recover", 1, 2), ("hit2", 3, 3), ("walk", 6, 7)];
    let sheet = load(&export(&names, &tags)).unwrap();
    assert_eq!(
        tags.map(|it| places(&sheet, it.0)),
        [vec![0, 1, 2], vec![3, 4], vec![5], vec![6, 7]]
    );
    let only_walk = load(&export(&names[6..], &tags)).unwrap();
    assert_eq!(only_walk.clips().collect::<Vec<_>>(), ["walk"]);
    assert_eq!(places(&only_walk, "walk"), [0, 1]);
}

#[test]
fn an_export_without_its_empty_frames_keeps_its_clips() {
    let sheet = load(&export(&knight([0, 1, 3, 4, 5]), &[("idle", 0, 1), ("walk", 3, 4)]));
    assert_eq!(places(&sheet.unwrap(), "walk"), [2, 3]);
    let without_first = load(&export(&knight(1..6), &[("walk", 1, 2)]));
    assert_eq!(places(&without_first.unwrap(), "walk"), [0, 1]);
    let mut adjusted = export(&knight([0, 1, 3, 4, 5]), &[("walk", 2, 3)]);
    adjusted["meta"]["version"] = "1.2.25-x64".into();
    assert_eq!(places(&load(&adjusted).unwrap(), "walk"), [2, 3]);
}

#[test]
fn a_sheet_whose_tags_cannot_be_followed_is_refused_with_the_option_to_change() {
    let layers =
        ["(body) 0", "(body) 1", "(sword) 0", "(sword) 1"].map(|it| format!("knight {it}.ase"));
    for (export, words) in [
        (export(&knight([0, 2, 3]), &[("blink", 0, 2)]), "\"blink\" lacks frame 1"),
        (export(&knight(0..3), &[("vanish", 1, 3)]), "the empty ones too"),
        (export(&["a #hit 0", "a #hit 2"], &[("hit", 4, 6)]), "\"hit\" lacks frame 5"),
        (export(&["a #hit 0", "a #hit 1", "a #hit 2"], &[("hit", 4, 5)]), "without Split Tags"),
        (export(&["1", "2", "4", "5"], &[("walk", 0, 1)]), "from 0 or from 1"),
        (export(&layers, &[("walk", 0, 1)]), "without Split Layers"),
    ] {
        let message = load(&export).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(load(&export(&layers, &[])).unwrap().frame_count(), 4);
}

#[test]
fn a_sheet_that_was_renamed_or_moved_finds_its_picture() {
    for (named, picture) in [
        ("Sprite-0001.png", "knight.png"),
        (r"D:\art\export\Sprite-0001.png", "knight.png"),
        ("../export/strip.png", "strip.png"),
    ] {
        let mut export = export(&knight(0..2), &[]);
        export["meta"]["image"] = named.into();
        assert_eq!(load_beside(picture, 256, &export).unwrap().frame_count(), 2);
        let other = load_beside(picture, 128, &export).unwrap_err();
        assert!(other.contains("is not 256 by 4 pixels"), "{other}");
        let none = load_beside("unrelated.png", 256, &export).unwrap_err();
        assert!(none.contains(".png`, which cannot be read"), "{none}");
    }
}

#[test]
fn the_forms_of_texture_packer_load() {
    let frames = export(&["coin_0.png", "coin_1.png", "coin_2.png"], &[])["frames"].take();
    let page = json!({ "image": "strip.png", "scale": 1, "frames": frames });
    let phaser = load(&json!({ "textures": [page], "meta": { "version": "3.0" } })).unwrap();
    assert_eq!((phaser.frame_count(), phaser.sprite(2).region), (3, Some(Region::new(8, 0, 4, 4))));
    assert_eq!(load(&json!({ "textures": [page, page] })).unwrap().frame_count(), 6);
    let spin = json!({ "spin": ["coin_2.png", "coin_0.png"] });
    let pixi = json!({ "frames": frames, "animations": spin, "meta": { "image": "strip.png" } });
    assert_eq!(places(&load(&sorted(pixi)).unwrap(), "spin"), [2, 0]);
}

#[test]
fn whole_numbers_may_have_a_decimal_point() {
    let plain = export(&knight(0..2), &[("walk", 0, 1)]);
    let mut pointed = plain.clone();
    pointed["frames"][1]["frame"]["x"] = 4.0.into();
    pointed["frames"][1]["duration"] = 100.0.into();
    pointed["meta"]["frameTags"][0]["to"] = 1.0.into();
    assert_eq!(load(&pointed).unwrap(), load(&plain).unwrap());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(256) })]

    /// The model exports a timeline on which untagged frames, which may be empty, lie between tags.
    #[test]
    fn each_way_to_export_a_timeline_gives_its_clips(
        runs in prop::collection::vec((0..3_usize, 1..13_usize), 1..4),
        format in 0..7_usize,
        ignores_empty: bool,
        is_sorted: bool,
    ) {
        let (mut names, mut tags, mut expected, mut at) = (Vec::new(), Vec::new(), Vec::new(), 0);
        let name = |tag: &str, at: usize, within: usize, length: usize| match format {
            0 => format!("walk {at}.aseprite"),
            1 if length == 1 => format!("knight #{tag}.aseprite"),
            1 => format!("knight #{tag} {within}.aseprite"),
            2 => format!("{tag}-{within}"),
            3 => format!("knight_{tag}_{at}"),
            4 => format!("knight (Layer 1) {at}.ase"),
            5 => format!("{at}"),
            _ => format!("knight{:03}.png", at + 1),
        };
        for (tag, (gap, length)) in ["walk", "fast walk", "attack 2b"].into_iter().zip(runs) {
            if format != 1 && !(ignores_empty && format < 5) {
                names.extend((at..at + gap).map(|at| name("", at, at, 0)));
            }
            at += gap;
            tags.push((tag, at, at + length - 1));
            expected.push((names.len()..names.len() + length).collect::<Vec<_>>());
            names.extend((0..length).map(|within| name(tag, at + within, within, length)));
            at += length;
        }
        let export = export(&names, &tags);
        let sheet = load(&if is_sorted { sorted(export) } else { export }).unwrap();
        prop_assert_eq!(tags.iter().map(|it| places(&sheet, it.0)).collect::<Vec<_>>(), expected);
    }
}
