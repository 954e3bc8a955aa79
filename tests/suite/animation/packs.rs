//! What TexturePacker adds to the JSON form, and Aseprite's slices in it.

use std::fs;

use flipstage::Error;
use flipstage::prelude::*;
use flipstage::state::hash;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{digits, every_frame, start, write_digits};
use crate::asset::{assert_mixed, mutations};

fn area(x: i32, y: i32, w: u32, h: u32) -> Value {
    json!({ "x": x, "y": y, "w": w, "h": h })
}

/// A column and a row were trimmed from its top left.
fn turned() -> Value {
    json!({
        "filename": "run/1.png", "frame": area(0, 0, 3, 2), "rotated": true,
        "spriteSourceSize": area(1, 1, 3, 2), "sourceSize": { "w": 4, "h": 3 },
    })
}

fn plain() -> Value {
    json!({ "filename": "run/2.png", "frame": area(0, 0, 2, 1) })
}

fn pages() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write_digits(&folder.path().join("a.png"), "41/52/63");
    write_digits(&folder.path().join("b.png"), "78");
    let meta = json!({ "image": "b.png", "related_multi_packs": ["a.json"] });
    let other = json!({ "frames": [plain()], "meta": meta });
    fs::write(folder.path().join("b.json"), other.to_string()).unwrap();
    folder
}

fn load_in(folder: &TempDir, text: impl AsRef<[u8]>) -> Result<SpriteSheet, Error> {
    fs::write(folder.path().join("a.json"), text).unwrap();
    SpriteSheet::load(folder.path().join("a.json"))
}

fn load(export: Value) -> SpriteSheet {
    load_in(&pages(), export.to_string()).unwrap()
}

fn pixi() -> Value {
    json!({
        "frames": [turned()], "animations": { "run": ["run/2.png", "run/1.png"] },
        "meta": { "image": "a.png", "related_multi_packs": ["b.json"] },
    })
}

#[test]
fn turned_frames_on_several_pages_make_one_sheet() {
    let phaser = load(json!({ "textures": [
        { "image": "a.png", "frames": [turned()] }, { "image": "b.png", "frames": [plain()] },
    ] }));
    for sheet in [&phaser, &load(pixi())] {
        assert_eq!(every_frame(sheet), ["..../.123/.456", "78"]);
        assert_eq!(
            ["run/2.png", "run/2", "run"].map(|it| sheet.frame_named(it)),
            [Some(1), Some(1), None]
        );
    }
    let stage = start(scene![Animation::new(&load(pixi()), "run")]);
    assert_eq!(digits(stage.world().get(stage.world().named("actor").unwrap()).unwrap()), "78");
}

#[test]
fn a_named_sprite_has_its_pivot_and_borders_which_leave_the_hash_alone() {
    let bare = load(json!({ "frames": [turned()] }));
    let borders = json!({ "left": 2, "right": 1, "top": 1, "bottom": 1 });
    for (pivot, key, value) in
        [("pivot", "scale9Borders", area(2, 1, 1, 1)), ("anchor", "borders", borders)]
    {
        let mut frame = turned();
        (frame[pivot], frame[key]) = (json!({ "x": 0.25, "y": 1 }), value);
        let sheet = load(json!({ "frames": [frame] }));
        let sprite = sheet.sprite_named("run/1");
        assert_eq!(sprite.anchor, vec2(0.25, 0.0));
        assert_eq!(digits(&sprite.size(5.0, 4.0)), "...../.1223/.1223/.4556");
        assert_eq!((sheet.sprite(0), hash(&sheet)), (bare.sprite(0), hash(&bare)));
        assert_ne!(sheet, bare);
    }
}

#[test]
fn a_slice_is_cut_from_the_whole_canvas() {
    let slice = |name: &str, bounds: Value| json!({ "name": name, "keys": [{ "frame": 0, "bounds": bounds }] });
    let slices = [
        slice("in", area(2, 1, 2, 2)),
        slice("over", area(-1, 2, 3, 2)),
        slice("off", area(9, 0, 2, 1)),
    ];
    let sheet = load(json!({ "frames": [turned()], "meta": { "slices": slices } }));
    assert_eq!(
        ["in", "over", "off"].map(|it| digits(&sheet.sprite_named(it))),
        ["23/56", "..4/...", ".."]
    );
}

#[test]
fn a_mangled_pack_is_refused_by_name_or_loads() {
    let (folder, text) = (pages(), pixi().to_string());
    assert_mixed("a.json", mutations(text.as_bytes(), 400).map(|it| load_in(&folder, it)));
}
