//! Each fault names its file or entity, and its cause.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flipstage::prelude::*;
use proptest::prelude::*;

use super::files::{Folder, TILESET, layer, map, properties, zstd};
use super::importing::encodings;
use super::{game, seeded, sheet, tileset};

#[track_caller]
fn refused(folder: &Folder, text: &str, file: &str, cause: &str) {
    let message = folder.shorten(folder.try_load(text).unwrap_err());
    assert!(
        message.starts_with(&format!("cannot load `{file}`: ")) && message.contains(cause),
        "{message}"
    );
}

fn with_data(attributes: &str, cells: &str) -> String {
    map(
        2,
        1,
        &format!(
            r#"{TILESET}<layer name="a" width="2" height="1"><data {attributes}>{cells}</data></layer>"#
        ),
    )
}

#[test]
fn a_faulty_map_is_refused() {
    let (folder, good) = (Folder::new(), map(2, 1, &format!("{TILESET}\n{}", layer("", "1,2"))));
    let mistyped = format!("{}<data", properties(&[("solid", "string", "yes")]));
    let cases = [
        ("tiles.tsx", "gone.tsx", "it names `gone.tsx`, which cannot be read"),
        (
            "1,2",
            "1,9",
            "layer \"ground\" at column 1, row 0 has tile 8 of the tileset \"stone\", whose last is 7",
        ),
        (
            "firstgid=\"1\"",
            "firstgid=\"2\"",
            "line 4: layer \"ground\" has tile 1, which is in no tileset",
        ),
        (
            "</map>",
            "<objectgroup><object id=\"3\" gid=\"99\"/></objectgroup></map>",
            "object 3 has tile 98",
        ),
        ("</map>", "<objectgroup><object x=\"NaN\"/></objectgroup></map>", "`x` is \"NaN\""),
        ("orthogonal", "oblique", "its orientation is oblique"),
        ("orthogonal", "hexagonal\" hexsidelength=\"9", "the side of its hexagons is 9"),
        ("orthogonal", "staggered\" staggeraxis=\"z", "`staggeraxis` is \"z\""),
        ("1,2", "1", "has 1 cells, but its size calls for 2"),
        ("1,2", "1,2,3", "has more than the 2 cells"),
        ("1,2", "1,two", "\"two\" where a tile's number must be"),
        ("csv", "hex", "the encoding \"hex\""),
        (
            "ground\" width=\"2\" height=\"1\"",
            "ground\" width=\"5000\" height=\"5000\"",
            "too large with 5000 by 5000 cells",
        ),
        (
            "orthogonal\" width=\"2\"",
            "orthogonal\" width=\"99999\"",
            "`width` is 99999, but must be from 0 to 65536",
        ),
        ("tilewidth=\"8\"", "tilewidth=\"0\"", "`tilewidth` is 0"),
        ("<layer ", "<layer mode=\"overlay\" ", "the blend mode overlay"),
        ("infinite", "renderorder=\"up\" infinite", "is \"up\", but must be one of right-down, "),
        ("<layer ", "<layer tintcolor=\"#12\" ", "line 4: `tintcolor` is \"#12\", but must be a"),
        ("firstgid=\"1\"", "", "line 3: a <tileset> needs a whole number as its `firstgid`"),
        ("1,2", "1,&two;", "line 5: "),
        ("infinite=\"0\"", "infinite=\"1\"", "has cells outside any chunk"),
        ("1,2", "<chunk/>", "has chunks, but the map is not infinite"),
        ("<data", &mistyped, "the property `solid` of layer \"ground\""),
        ("</map>", "", "cut short"),
        ("</layer>", "</group>", "line 6: "),
        ("</map>", &"<group>".repeat(100_000), "more than 64 deep"),
        (&good, "{\"type\": \"map\"}", "a <map> needs a whole number as its `width`"),
        (&good, "<level/>", "it begins with <level>, not <map>"),
        (&good, "\n", "no XML"),
        (&good, "", "the file is empty"),
    ];
    for (old, new, cause) in cases {
        refused(&folder, &good.replace(old, new), "level.tmx", cause);
    }
}

#[test]
fn a_fault_in_a_file_that_the_map_names_is_blamed_on_that_file() {
    let (folder, level) = (Folder::new(), map(1, 1, TILESET));
    let frame = r#"<tile id="0"><animation><frame tileid="8" duration="1"/></animation></tile>"#;
    refused(folder.tileset(frame), &level, "tiles.tsx", "tile 8, but has no picture");
    refused(
        folder.tileset(&properties(&[("a", "int", "x")])),
        &level,
        "tiles.tsx",
        "Invalid property value",
    );
    refused(
        folder.tileset(r#"<image source="gone.png"/>"#),
        &level,
        "tiles.tsx",
        "it names `gone.png`",
    );
    refused(folder.tileset("").write("tiles.png", "text"), &level, "tiles.png", "PNG");
    let object = map(1, 1, r#"<objectgroup><object template="a.tx"/></objectgroup>"#);
    refused(folder.write("a.tx", "<template/>"), &object, "a.tx", "no object");
    refused(
        folder.write("a.tx", "<template>\n<object width='wide'/></template>"),
        &object,
        "a.tx",
        "line 2: `width` is \"wide\"",
    );
}

#[test]
fn files_that_name_each_other_in_a_circle_are_refused() {
    let folder = Folder::new();
    let level = map(1, 1, r#"<objectgroup><object template="a.tx"/></objectgroup>"#);
    refused(
        folder.write("a.tx", r#"<template><object template="./a.tx"/></template>"#),
        &level,
        "a.tx",
        "in a circle",
    );
    folder.write("a.tx", format!("<template>{TILESET}<object/></template>"));
    folder.tileset(r#"<tile id="0"><objectgroup><object template="a.tx"/></objectgroup></tile>"#);
    refused(&folder, &level, "a.tx", "in a circle");
}

#[test]
fn data_is_not_unpacked_beyond_its_layer_nor_memory_taken_for_a_stated_size() {
    let folder = Folder::new();
    let [.., zlib, gzip, _] = encodings(&vec![0; 1 << 19]);
    let gigabyte = STANDARD.encode(zstd(&vec![(&[0][..], 1 << 17); 1 << 13]));
    for (attributes, cells) in [zlib, gzip, (r#"encoding="base64" compression="zstd""#, gigabyte)] {
        let text = with_data(attributes, &cells);
        let memory = allocation_counter::measure(|| {
            refused(&folder, &text, "level.tmx", "more than the 2 cells")
        });
        assert!(memory.bytes_max < 1_500_000, "{attributes}: {memory:?}");
    }
    let tileset = r#"<tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="4000000000"><image source="tiles.png"/></tileset>"#;
    assert!(!folder.load(map(1, 1, tileset)).tileset().contains(8));
}

#[test]
fn a_faulty_map_in_code_fails_the_game_and_names_its_node() {
    let edited = |change: fn(&mut TileMap)| {
        let mut map = TileMap::new(&tileset());
        change(&mut map);
        map
    };
    let cases = [
        (
            edited(|map| _ = map.set((1, 2), 8)),
            "its cell [1, 2] was set to tile 8, which its tileset lacks",
        ),
        (edited(|map| _ = map.set((i32::MIN, 0), 0)), "the farthest is 65536 away"),
        (edited(|map| map.fill((i32::MIN, i32::MIN), (i32::MAX, i32::MAX), 0)), "filled at once"),
        (TileMap::new(&tileset()).rows([('#', 0)], ["#?"]), "'?', which its legend lacks"),
        (TileMap::new(&tileset()).cell_size(0, 8), "the size of its cells"),
        (
            TileMap::new(&tileset()).layout(TileLayout::Hexagonal(Stagger::OddRows, u32::MAX)),
            "side of its hexagons",
        ),
        (TileMap::new(&Tileset::new(&sheet([4, 4], 0, 0), 0, 99)), "holds no tile of 0 by 99"),
        (TileMap::new(&tileset().class(8, "lava")), "describes tile 8"),
        (TileMap::new(&tileset().animation(0, [1], f32::NAN)), "more than zero seconds"),
        (
            TileMap::new(&tileset().shape(0, [(0.0, 0.0), (1.0, 1.0)])),
            "corners of a shape of its tile 0 is 2",
        ),
        (TileMap::new(&tileset().shape(0, [(0.0, 0.0), (1.0, 1.0), (-1e30, 0.0)])), "sticks out"),
    ];
    for (map, cause) in cases {
        let message = game(8, 8, (Name::new("cave"), map)).start(0).err().unwrap().to_string();
        assert!(message.contains("cave") && message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_value_of_any_attribute_causes_a_panic(
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(vec![
            "", "0", "-1", "1", "3", "0.001", "-9999999", "9999999", "65536", "2147483647", "4294967295", "1e39", "é", "level.tmx",
        ])), 1..4),
        orientation in prop::sample::select(vec!["orthogonal", "isometric", "staggered", "hexagonal\" hexsidelength=\"4"]),
    ) {
        let text = map(2, 1, r##"
            <tileset firstgid="1" tilewidth="8" tileheight="8" margin="0" spacing="0"><tileoffset x="1" y="1"/><image source="tiles.png"/>
            <tile id="0"><objectgroup><object x="0" y="0" width="8" height="4" rotation="5"><ellipse/></object></objectgroup>
            <animation><frame tileid="1" duration="10"/></animation></tile></tileset>
            <tileset firstgid="9" tilewidth="8" tileheight="8"><tile id="0" x="0" width="8"><image source="tiles.png"/></tile></tileset>
            <group offsetx="1" parallaxy="1" opacity="1"><layer id="1" width="2" height="1"><data encoding="csv">
            <chunk x="0" y="0" width="2" height="1">1,9</chunk></data></layer></group>
            <imagelayer repeatx="1" offsety="0" tintcolor="#ffffff"><image source="tiles.png" trans="000000"/></imagelayer>
            <objectgroup><object id="1" gid="9" x="1" width="4" height="4"/><object width="5"><text pixelsize="9" wrap="1">a</text></object></objectgroup>"##);
        let text = text.replace("infinite=\"0\"", "infinite=\"1\"").replace("orthogonal", orientation);
        let mut parts: Vec<&str> = text.split('"').collect();
        for (index, value) in changes {
            let at = 2 * index.index(parts.len() / 2) + 1;
            parts[at] = value;
        }
        match Folder::new().try_load(parts.join("\"")) {
            Ok(map) => _ = game(16, 8, map.scenery()).start(0).and_then(|mut stage| stage.tick(&[]).and(stage.frame().map(drop))),
            Err(error) => prop_assert!(error.to_string().contains("level.tmx"), "{error}"),
        }
    }
}
