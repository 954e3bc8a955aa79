use std::fs;

use flipstage::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{actor, frames, start};
use crate::asset::write_png;

const LOUD: Color = Color::hex(0xff00ff);

/// A canvas of 16 by 14, with feet that stay put and a nose that grows with the frame.
fn drawing(frame: u32, x: u32, y: u32) -> Option<Color> {
    let is_drawn =
        (y == 12 && (2..4).contains(&x)) || (y == 11 - frame % 5 && (3..4 + frame).contains(&x));
    is_drawn.then(|| Color::hex(0x10ff00 + frame * 0x110000))
}

/// Twelve frames, each trimmed, with a pixel of inner padding and a loud gap around that.
fn frame(index: u32) -> Value {
    let (w, h) = (2 + index, 2 + index % 5);
    json!({
        "frame": { "x": 20 * index + 1, "y": 1, "w": w + 2, "h": h + 2 },
        "rotated": false,
        "trimmed": true,
        "spriteSourceSize": { "x": 2, "y": 13 - h, "w": w, "h": h },
        "sourceSize": { "w": 16, "h": 14 },
        "duration": 50,
    })
}

fn load(text: impl AsRef<[u8]>) -> Result<SpriteSheet, String> {
    let folder = tempfile::tempdir().unwrap();
    write_png(&folder.path().join("hero.png"), 240, 10, |x, y| {
        let (index, x) = (x / 20, x % 20);
        let (w, h) = (2 + index, 2 + index % 5);
        if !((1..w + 3).contains(&x) && (1..h + 3).contains(&y)) {
            return LOUD;
        }
        drawing(index, x, y + 11 - h).unwrap_or(Color::TRANSPARENT)
    });
    let path = folder.path().join("hero.json");
    fs::write(&path, text).unwrap();
    SpriteSheet::load(path).map_err(|error| error.to_string())
}

fn array_form(tag: Value) -> Value {
    let frames: Vec<Value> = (0..12).map(frame).collect();
    json!({ "frames": frames, "meta": { "image": "hero.png", "frameTags": [tag] } })
}

fn sway() -> Value {
    json!({ "name": "sway", "from": 0, "to": 11, "direction": "pingpong" })
}

fn hash_form() -> String {
    let frames: Vec<String> =
        (0..12).map(|at| format!("\"hero {at}.ase\": {}", frame(at))).collect();
    format!(
        "{{\"frames\": {{\n{}\n}}, \"meta\": {}}}",
        frames.join(",\n"),
        array_form(sway())["meta"]
    )
}

#[test]
fn trimmed_frames_in_hash_form_keep_their_order_and_anchor_and_turn_without_doubling() {
    let sheet = load(hash_form()).unwrap();
    for (flip_x, flip_y) in [(false, false), (true, false), (false, true), (true, true)] {
        let sprite = sheet.sprite(0).flip_x(flip_x).flip_y(flip_y).anchor(0.5, 0.0);
        let mut stage =
            start(scene![Transform::xy(0.0, -6.0), sprite, Animation::new(&sheet, "sway")]);
        for index in (0..12).chain((1..11).rev()).chain(0..2) {
            let shown = stage.frame().unwrap();
            for (x, y) in (0..16).flat_map(|x| (0..14).map(move |y| (x, y))) {
                let drawn = drawing(
                    index,
                    if flip_x { 15 - x } else { x },
                    if flip_y { 13 - y } else { y },
                );
                assert_eq!(
                    shown.pixel(x, y),
                    drawn.unwrap_or(Color::BLACK),
                    "frame {index} at {x}, {y}"
                );
            }
            assert_eq!(frames(&mut stage, 3), [index as usize; 3]);
        }
    }
}

#[test]
fn a_sheet_is_the_same_in_either_form_and_as_windows_saves_it() {
    let sheet = load(array_form(sway()).to_string()).unwrap();
    let marked = format!("\u{feff}{}\r\n", hash_form().replace('\n', "\r\n"));
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let far = hash_form().replace("hero.png", r"C:\\Art\\hero.png");
    let unnamed = hash_form().replace("\"image\"", "\"other\"");
    for text in [hash_form().into(), marked.into(), utf16, far.into(), unnamed.into()] {
        assert_eq!(load(text).as_ref(), Ok(&sheet));
    }
    assert_ne!(load(hash_form().replace(":50", ":51")).unwrap(), sheet);
}

#[test]
fn each_fault_names_the_file_and_the_cause() {
    for (place, value, words) in [
        ("/frames", json!([]), "it has no frames"),
        ("/frames", json!(3), "expected an array or an object of frames"),
        ("/frames/2/frame/x", json!(u32::MAX), "frame 2 is 6 by 6 pixels at (4294967295, 1)"),
        ("/frames/2/frame/w", json!(5), "but its source is 4 by 4"),
        ("/frames/11/rotated", json!(true), "frame 11 is 5 by 15 pixels at (221, 1)"),
        ("/frames/2/sourceSize/w", json!(5), "not inside its canvas of 5 by 14"),
        ("/frames/2/duration", json!(0), "lasts 0 milliseconds"),
        ("/meta/frameTags/0/to", json!(12), "\"sway\" runs from frame 0 to 12"),
        ("/meta/frameTags/0/direction", json!("sideways"), "unknown variant `sideways`"),
        ("", json!({ "score": 3 }), "not the JSON of an Aseprite sprite sheet"),
    ] {
        let mut export = array_form(sway());
        *export.pointer_mut(place).unwrap() = value;
        let message = load(export.to_string()).unwrap_err();
        assert!(message.contains("hero.json`") && message.contains(words), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(96) })]

    /// The model walks the tag as Aseprite does: pass by pass, a millisecond at a time.
    #[test]
    fn a_tag_plays_as_it_does_in_the_editor(
        from in 0..8_usize,
        count in 1..5_usize,
        direction in prop::sample::select(&["forward", "reverse", "pingpong", "pingpong_reverse"][..]),
        repeat in 0..5_usize,
        durations in prop::collection::vec(1..90_usize, 12),
    ) {
        let mut export = array_form(json!({
            "name": "tag", "from": from, "to": from + count - 1, "direction": direction, "repeat": repeat.to_string(),
        }));
        (0..12).for_each(|at| export["frames"][at]["duration"] = durations[at].into());
        let mut pass: Vec<usize> = (from..from + count).collect();
        if direction.ends_with("reverse") {
            pass.reverse();
        }
        let turns = direction.starts_with("pingpong") && count > 1;
        let mut milliseconds: Vec<usize> = Vec::new();
        for number in 0..if repeat == 0 { 1_100 } else { repeat } {
            for &frame in &pass[usize::from(turns && number > 0)..] {
                milliseconds.extend([frame].repeat(durations[frame]));
            }
            if turns {
                pass.reverse();
            }
        }
        let expected = (0..60).map(|tick| milliseconds[(tick * 1_000 / 60).min(milliseconds.len() - 1)]);
        let mut stage = start(scene![Animation::new(&load(export.to_string()).unwrap(), "tag")]);
        prop_assert_eq!(frames(&mut stage, 60), expected.collect::<Vec<_>>());
        prop_assert_eq!(actor(&mut stage).is_finished(), milliseconds.len() <= 1_000);
    }
}
