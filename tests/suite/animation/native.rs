//! Aseprite's own files, written here by its specification.

use std::fs;
use std::io::Write;

use flipstage::ErrorKind;
use flipstage::prelude::*;

use super::{digits, every_frame, shade};
use crate::asset::{assert_mixed, mutations, pixels};

/// The flags and kinds of a layer.
const VISIBLE: i32 = 1;
const BACKGROUND: i32 = 9;
const REFERENCE: i32 = 65;
const GROUP: i32 = 1;
const TILEMAP: i32 = 2;

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as u16).to_le_bytes()).collect()
}

fn longs(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as i32]), text.into()].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn chunk(kind: i32, parts: &[Vec<u8>]) -> Vec<u8> {
    [longs(&[parts.concat().len() as i32 + 6]), words(&[kind]), parts.concat()].concat()
}

/// Frame n lasts 50 (n + 1) milliseconds. Flag 2 gives groups an opacity and a blend mode.
fn file([width, height]: [i32; 2], depth: i32, flags: i32, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xa5e0, frames.len() as i32, width, height, depth, flags]);
    file.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        file.extend(chunk(
            0xf1fa,
            &[words(&[chunks.len() as i32, 50 * number, 0, 0, 0]), chunks.concat()],
        ));
    }
    file
}

fn styled(name: &str, [flags, kind, level]: [i32; 3], mode: i32, opacity: i32) -> Vec<u8> {
    chunk(
        0x2004,
        &[words(&[flags, kind, level, 0, 0, mode, opacity, 0]), string(name), longs(&[0])],
    )
}

fn layer(name: &str, flags: i32, kind: i32, level: i32) -> Vec<u8> {
    styled(name, [flags, kind, level], 0, 255)
}

fn any_cel([layer, x, z]: [i32; 3], kind: i32, content: &[Vec<u8>]) -> Vec<u8> {
    chunk(
        0x2005,
        &[words(&[layer, x, 0]), vec![255], words(&[kind, z]), vec![0; 5], content.concat()],
    )
}

/// One row of pixels, on a layer at an x and a z.
fn row(place: [i32; 3], width: usize, bytes: &[u8]) -> Vec<u8> {
    any_cel(place, 2, &[words(&[width as i32, 1]), packed(bytes)])
}

fn rgba(digits: &str) -> Vec<u8> {
    digits.bytes().map(shade).flat_map(|Color { r, g, b, a }| [r, g, b, a]).collect()
}

fn cel(place: [i32; 3], digits: &str) -> Vec<u8> {
    row(place, digits.len(), &rgba(digits))
}

fn load(file: &[u8]) -> SpriteSheet {
    SpriteSheet::from_bytes("a.ase", file).unwrap()
}

fn hero(arm: &str) -> Vec<u8> {
    let tag = |name: &str, ends: [i32; 2], direction: u8| {
        [words(&ends), vec![direction], vec![0; 12], string(name)].concat()
    };
    let keys = longs(&[
        0, 0, 0, 4, 1, 1, 0, 2, 1, 1, 1, 1, 2, 0, 2, 1, 0, 0, 1, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0,
    ]);
    let first = [
        layer("body", VISIBLE, 0, 0),
        layer("gear", VISIBLE, GROUP, 0),
        layer("arm", VISIBLE, 0, 1),
        layer("spare", 0, GROUP, 1),
        layer("hat", VISIBLE, 0, 2),
        layer("sketch", REFERENCE, 0, 0),
        // User data, whose properties claim to be shorter than their own header.
        chunk(0x2020, &[longs(&[4, 1, 1])]),
        chunk(0x2018, &[words(&[2, 0, 0, 0, 0]), tag("sway", [0, 2], 3), tag("end", [1, 9], 0)]),
        chunk(0x2022, &[longs(&[3, 3, 0]), string("box"), keys]),
        cel([0, -1, 0], "9123"),
        cel([2, 2, 0], arm),
        cel([4, 0, 0], "7"),
        cel([5, 0, 0], "8888"),
    ];
    let link = |layer: i32, x: i32, z: i32| any_cel([layer, x, z], 1, &[words(&[0])]);
    let raw = any_cel([0, 1, 0], 0, &[words(&[1, 1]), rgba("6")]);
    file([4, 1], 32, 1, &[&first, &[link(0, -1, 2), link(2, 2, 0)], &[raw]])
}

#[test]
fn visible_layers_are_drawn_in_the_order_of_their_cels() {
    let sheet = load(&hero("459"));
    assert_eq!(every_frame(&sheet), ["1245", "1235", ".6.."]);
    assert_eq!([0, 1, 2].map(|frame| sheet.duration(frame)), [0.05, 0.1, 0.15]);
    assert_eq!(sheet.frames_of("sway").unwrap().collect::<Vec<_>>(), [2, 1, 0, 1]);
    assert_eq!(sheet.frames_of("end").unwrap().collect::<Vec<_>>(), [1, 2]);
    assert_eq!(Image::from_bytes("a.ase", &hero("459")).unwrap(), sheet.sprite(0).image);
}

#[test]
fn layers_can_be_chosen_by_name_or_path() {
    let sheet = load(&hero("45")).with_clip("still", [0], 1.0);
    assert_eq!(
        sheet.layers().collect::<Vec<_>>(),
        ["body", "gear", "arm", "spare", "hat", "sketch"]
    );
    for (names, wanted) in
        [(&["gear"][..], "..45"), (&["spare", "body"], "723."), (&["gear/spare/hat"], "7...")]
    {
        assert_eq!(digits(&sheet.with_layers(names).unwrap().sprite_named("still")), wanted);
    }
    let message = sheet.with_layers(&["leg"]).unwrap_err().to_string();
    assert!(message.contains("`a.ase`: it has no layer \"leg\", only [\"body\", "), "{message}");
    assert!(SpriteSheet::grid(sheet.image(), 1, 1).with_layers(&["body"]).is_err());
}

#[test]
fn a_slice_moves_hides_and_has_a_pivot_and_borders() {
    let sheet = load(&hero("45"));
    assert_eq!(
        [0, 1, 2].map(|frame| sheet.slice("box", frame).map(|it| it.corner.x)),
        [Some(0), Some(2), None]
    );
    let sprite = sheet.sprite_named("box");
    assert_eq!(sprite.anchor, vec2(0.25, 0.0));
    assert_eq!(digits(&sprite.size(6.0, 1.0)), "122445");
}

/// The model is PDF's formula, in floats.
#[test]
fn blend_modes_follow_their_formulas() {
    fn hard_light(b: f32, s: f32) -> f32 {
        if s < 0.5 { 2.0 * b * s } else { 1.0 - 2.0 * (1.0 - b) * (1.0 - s) }
    }
    let modes: [(i32, fn(f32, f32) -> f32); 14] = [
        (1, |b, s| b * s),
        (2, |b, s| b + s - b * s),
        (3, |b, s| hard_light(s, b)),
        (4, f32::min),
        (5, f32::max),
        (6, |b, s| b / (1.0 - s)),
        (7, |b, s| 1.0 - (1.0 - b) / s),
        (8, hard_light),
        (9, |b, s| b + (2.0 * s - 1.0) * if s < 0.5 { b * (1.0 - b) } else { b.sqrt() - b }),
        (10, |b, s| (b - s).abs()),
        (11, |b, s| b + s - 2.0 * b * s),
        (16, |b, s| b + s),
        (17, |b, s| b - s),
        (18, |b, s| b / s),
    ];
    let (below, above) = ([200, 90, 140], [60, 120, 230]);
    let mixed = |mode: i32, opacity: i32| {
        let layers = [layer("a", VISIBLE, 0, 0), styled("b", [VISIBLE, 0, 0], mode, opacity)];
        let cels =
            [(0, below), (1, above)].map(|(at, [r, g, b])| row([at, 0, 0], 1, &[r, g, b, 255]));
        let color = pixels(load(&file([1, 1], 32, 1, &[&[layers, cels].concat()])).image())[0];
        [color.r, color.g, color.b].map(|it| f32::from(it) / 255.0)
    };
    let [below, above] = [below, above].map(|it| it.map(|it| f32::from(it) / 255.0));
    for ((mode, formula), at) in modes.into_iter().flat_map(|it| [(it, 0), (it, 1), (it, 2)]) {
        let wanted = 0.2 * below[at] + 0.8 * formula(below[at], above[at]).clamp(0.0, 1.0);
        assert!((mixed(mode, 204)[at] - wanted).abs() < 0.008, "mode {mode}");
    }
    // Each of the others takes its brightness, its chroma and its order of channels from one layer.
    let brightness = |[r, g, b]: [f32; 3]| 0.3 * r + 0.59 * g + 0.11 * b;
    let chroma = |[r, g, b]: [f32; 3]| r.max(g).max(b) - r.min(g).min(b);
    for (mode, [light, spread, hue]) in (12..).zip([
        [below, below, above],
        [below, above, below],
        [below, above, above],
        [above, below, below],
    ]) {
        let found = mixed(mode, 255);
        assert!((brightness(found) - brightness(light)).abs() < 0.008, "mode {mode}");
        assert!((chroma(found) - chroma(spread)).abs() < 0.008, "mode {mode}");
        assert_eq!(found[0] > found[2], hue[0] > hue[2], "mode {mode}");
    }
}

#[test]
fn a_group_has_an_opacity_only_where_the_file_says_so() {
    let chunks = [
        layer("floor", VISIBLE, 0, 0),
        styled("ghost", [VISIBLE, GROUP, 0], 0, 128),
        layer("a", VISIBLE, 0, 1),
        layer("b", VISIBLE, 0, 1),
        cel([0, 0, 0], "00"),
        cel([2, 0, 0], "88"),
        cel([3, 1, 0], "4"),
    ];
    assert_eq!(
        [1, 3].map(|flags| digits(&load(&file([2, 1], 32, flags, &[&chunks])).sprite(0))),
        ["84", "42"]
    );
}

#[test]
fn grey_and_indexed_pixels_become_colours() {
    let grey =
        file([2, 1], 16, 1, &[&[layer("a", VISIBLE, 0, 0), row([0, 0, 0], 2, &[80, 255, 9, 0])]]);
    assert_eq!(pixels(load(&grey).image()), [Color::hex(0x505050), Color::TRANSPARENT]);
    let palette = |first: i32, digits: &str| {
        let entries = digits.bytes().flat_map(|it| [0, 0, shade(it).r, 0, 0, 255]).collect();
        chunk(0x2019, &[longs(&[300, first, first + digits.len() as i32 - 1, 0, 0]), entries])
    };
    let old = chunk(4, &[words(&[1]), vec![0, 3, 25, 0, 0, 50, 0, 0, 75, 0, 0]]);
    let indices = row([0, 0, 0], 3, &[0, 1, 2]);
    for (flags, colors, wanted) in [
        (VISIBLE, old.clone(), [".23", ".29"]),
        (BACKGROUND, palette(0, &"456".repeat(100)), ["456", "459"]),
    ] {
        let first = [colors, old.clone(), layer("a", flags, 0, 0), indices.clone()];
        assert_eq!(
            every_frame(&load(&file([3, 1], 8, 1, &[&first, &[palette(2, "9"), indices.clone()]]))),
            wanted
        );
    }
}

fn tilemap(tileset_flags: i32) -> Vec<u8> {
    let tiles = packed(&rgba("....1234"));
    let size = [longs(&[0, tileset_flags, 2]), words(&[2, 2, 1]), vec![0; 14], string("set")];
    let [x, y, swap] = [1 << 31, 1 << 30, 1 << 29];
    let cells = packed(&longs(&[1, 0, 1 | x, 1 | y, 1 | swap, 1 | swap | x]));
    let map = [words(&[6, 1, 32]), longs(&[swap - 1, x, y, swap]), vec![0; 10], cells];
    let tileset = chunk(0x2023, &[size.concat(), longs(&[tiles.len() as i32]), tiles]);
    file(
        [12, 2],
        32,
        1,
        &[&[tileset, layer("ground", VISIBLE, TILEMAP, 0), any_cel([0, 0, 0], 3, &map)]],
    )
}

#[test]
fn tiles_are_flipped_and_turned() {
    assert_eq!(every_frame(&load(&tilemap(6))), ["12..21341331/34..43122442"]);
    let message = SpriteSheet::from_bytes("a.ase", &tilemap(5)).unwrap_err().to_string();
    assert!(message.contains("its layer \"ground\" has its tileset in another file"), "{message}");
}

#[test]
fn a_file_that_is_cut_short_or_too_large_is_refused() {
    let whole = hero("45");
    for length in 6..whole.len() {
        let message = Image::from_bytes("a.ase", &whole[..length]).unwrap_err().to_string();
        assert!(message.contains("`a.ase`: it is an Aseprite file, but damaged"), "{message}");
    }
    let deep: Vec<Vec<u8>> = (0..99).map(|level| layer("a", VISIBLE, GROUP, level)).collect();
    let vast =
        [layer("a", VISIBLE, 0, 0), any_cel([0, 0, 0], 2, &[words(&[65_535; 2]), packed(&[0])])];
    for huge in [
        file([65_535; 2], 32, 1, &[&[]]),
        file([4_096; 2], 32, 1, &[&[][..]; 9]),
        file([1; 2], 32, 3, &[&deep]),
        file([1; 2], 32, 1, &[&vast]),
    ] {
        assert_eq!(SpriteSheet::from_bytes("a.ase", &huge).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_mangled_file_is_refused_by_name_or_gives_sprites() {
    let cut_all = |sheet: SpriteSheet| {
        let shown = sheet.slices().iter().filter(|it| sheet.slice(&it.name, 0) == Some(it));
        shown.map(|it| sheet.sprite_named(&it.name)).collect::<Vec<_>>()
    };
    for file in [hero("45"), tilemap(6)] {
        assert_mixed(
            "a.ase",
            mutations(&file, 2_000).map(|it| SpriteSheet::from_bytes("a.ase", &it).map(cut_all)),
        );
    }
}

#[test]
fn sprites_slices_and_chosen_layers_follow_a_saved_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hero.aseprite");
    fs::write(&path, hero("45")).unwrap();
    let sheet = SpriteSheet::load(&path).unwrap();
    let game = Game::new("test", 4, 4)
        .spawn((Name::new("frame"), sheet.sprite(1)))
        .spawn((Name::new("slice"), sheet.sprite_named("box")))
        .spawn((Name::new("layer"), Animation::all(&sheet.with_layers(&["arm"]).unwrap())));
    let mut play = flipstage_golden::play!(game);
    fs::write(&path, hero("67")).unwrap();
    let world = play.reload_assets().world();
    let shown =
        ["frame", "slice", "layer"].map(|it| digits(world.get(world.named(it).unwrap()).unwrap()));
    assert_eq!(shown, ["1237", "1267", "..67"]);
}
