//! Tiled's JSON gives the map that its XML does.

use flipstage::prelude::*;
use flipstage::tiles::{ObjectId, Properties};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::files::{Folder, TILESET, layer, map, mutations};
use super::importing::encodings;
use super::{game, seeded};

fn json_map(tilesets: Value, layers: Value) -> Value {
    json!({ "type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
        "infinite": false, "tilesets": tilesets, "layers": layers })
}

fn ground(data: Value) -> Value {
    json!({ "type": "tilelayer", "id": 1, "name": "ground", "width": 2, "height": 1, "x": 0, "y": 0, "data": data })
}

const EVERYTHING: &str = r##"
    <tileset firstgid="1" name="own" tilewidth="8" tileheight="8"><tileoffset x="1" y="2"/><image source="tiles.png" trans="281414"/>
    <tile id="1" type="lava"><properties><property name="heat" type="float" value="2"/></properties>
    <objectgroup><object width="8" height="4"/></objectgroup><animation><frame tileid="2" duration="10"/></animation></tile></tileset>
    <tileset firstgid="9" name="lone" tilewidth="8" tileheight="8"><tile id="0" width="8"><image source="tiles.png"/></tile></tileset>
    <group id="2" class="back" offsetx="1.5" opacity="0.5" visible="0" tintcolor="#80ff0000">
    <layer id="1" name="ground"><data encoding="csv">2147483650,9</data></layer></group>
    <imagelayer id="3" repeatx="1" parallaxx="0.5"><image source="tiles.png"/></imagelayer>
    <objectgroup id="4" draworder="index"><object id="1" x="1" y="2" width="3" height="4" rotation="5"><ellipse/></object>
    <object id="2" type="way"><polyline points="0,0 1.5,-2"/></object><object id="3"><point/></object><object id="4" gid="2"/>
    <object id="5" width="9" height="9"><text wrap="1" halign="right" color="#00ff00">hi</text><properties>
    <property name="on" type="bool" value="true"/><property name="to" type="object" value="2"/><property name="say" value="a"/>
    <property name="all" type="list"><item type="color" value="#ff010203"/></property>
    <property name="loot" type="class"><properties><property name="gold" type="int" value="3"/></properties></property>
    </properties></object></objectgroup>"##;

fn everything() -> Value {
    let lava = json!({ "id": 1, "type": "lava", "properties": [{ "name": "heat", "type": "float", "value": 2 }],
        "objectgroup": { "type": "objectgroup", "objects": [{ "width": 8, "height": 4 }] }, "animation": [{ "tileid": 2, "duration": 10 }] });
    let tilesets = json!([
        { "firstgid": 1, "name": "own", "tilewidth": 8, "tileheight": 8.0, "tileoffset": { "x": 1, "y": 2 },
            "image": "tiles.png", "transparentcolor": "#281414", "tiles": [lava] },
        { "firstgid": 9, "name": "lone", "tilewidth": 8, "tileheight": 8, "tiles": [{ "id": 0, "width": 8, "image": "tiles.png" }] },
    ]);
    let properties = json!([
        { "name": "on", "type": "bool", "value": true }, { "name": "to", "type": "object", "value": 2 },
        { "name": "say", "type": "string", "value": "a" },
        { "name": "all", "type": "list", "value": [{ "type": "color", "value": "#ff010203" }] },
        { "name": "loot", "type": "class", "value": { "gold": 3 } },
    ]);
    let objects = json!([
        { "id": 1, "x": 1, "y": 2, "width": 3, "height": 4, "rotation": 5, "ellipse": true, "type": "" },
        { "id": 2, "class": "way", "type": "", "polyline": [{ "x": 0, "y": 0 }, { "x": 1.5, "y": -2 }] },
        { "id": 3, "point": true }, { "id": 4, "gid": 2, "ellipse": false },
        { "id": 5, "width": 9, "height": 9, "properties": properties, "text": { "text": "hi", "wrap": true, "halign": "right", "color": "#00ff00" } },
    ]);
    json_map(
        tilesets,
        json!([
            { "type": "group", "id": 2, "class": "back", "offsetx": 1.5, "opacity": 0.5, "visible": false, "tintcolor": "#80ff0000",
                "layers": [ground(json!([2147483650_u32, 9]))] },
            { "type": "imagelayer", "id": 3, "repeatx": true, "parallaxx": 0.5, "image": "tiles.png" },
            { "type": "objectgroup", "id": 4, "draworder": "index", "objects": objects },
        ]),
    )
}

#[test]
fn every_part_of_a_map_reads_the_same() {
    let folder = Folder::new();
    let expected = folder.load(map(2, 1, EVERYTHING));
    assert_eq!(folder.load(everything().to_string()), expected);
    assert_eq!(folder.load(format!("\u{feff}{:#}", everything()).replace('\n', "\r\n")), expected);
}

#[test]
fn packed_cells_and_chunks_read_the_same() {
    let folder = Folder::new();
    let expected = folder.load(map(2, 1, &format!("{TILESET}{}", layer("", "1,2"))));
    let tilesets = json!([{ "firstgid": 1, "source": "tiles.tsx" }]);
    let packed = encodings(&[1, 2]).into_iter().filter(|it| it.0.contains("base64"));
    let packed = packed.map(|(attributes, cells)| {
        ("base64", attributes.split('"').nth(3).unwrap_or(""), json!(cells))
    });
    for (encoding, compression, cells) in packed.chain([("csv", "", json!([1, 2]))]) {
        let mut layer = ground(cells.clone());
        (layer["encoding"], layer["compression"]) = (encoding.into(), compression.into());
        assert_eq!(folder.load(json_map(tilesets.clone(), json!([layer])).to_string()), expected);
        layer["data"] = Value::Null;
        layer["chunks"] = json!([{ "x": 0, "y": 0, "width": 2, "height": 1, "data": cells }]);
        let mut endless = json_map(tilesets.clone(), json!([layer]));
        endless["infinite"] = true.into();
        assert_eq!(folder.load(endless.to_string()), expected);
    }
}

#[test]
fn a_map_in_xml_may_name_json_and_json_may_be_as_old_as_tiled_1_0() {
    let folder = Folder::new();
    let property = r#"<properties><property name="grip" type="float" value="1"/></properties>"#;
    folder.tileset(&format!(
        r#"<tile id="1" type="ice">{property}</tile><tile id="2">{property}</tile>"#
    ));
    let expected = folder.load(map(
        1,
        1,
        &format!(r#"{TILESET}<objectgroup><object gid="2" name="a"/></objectgroup>"#),
    ));
    let (grip, float) = (json!({ "grip": 1 }), json!({ "grip": "float" }));
    let old = json!({ "name": "stone", "tilewidth": 8, "tileheight": 8, "image": "tiles.png", "tiles": { "1": { "type": "ice" } },
        "tileproperties": { "1": grip, "2": grip }, "tilepropertytypes": { "1": float, "2": float } });
    let template = json!({ "type": "template", "tileset": { "firstgid": 5, "source": "old.json" }, "object": { "gid": 6, "name": "a" } });
    folder.write("old.json", old.to_string()).write("a.tj", template.to_string());
    assert_eq!(
        folder.load(map(1, 1, r#"<objectgroup><object template="a.tj"/></objectgroup>"#)),
        expected
    );
}

#[test]
fn the_members_of_a_class_take_their_types_from_the_project() {
    let class = |name, members| json!({ "name": name, "type": "class", "members": members });
    let key = class(
        "Key",
        json!([{ "name": "door", "type": "object", "value": 0 }, { "name": "size", "type": "int", "value": 4 }]),
    );
    let loot = class(
        "Loot",
        json!([{ "name": "glow", "type": "color", "value": "" }, { "name": "key", "type": "class", "propertyType": "Key", "value": {} }]),
    );
    let mut level = json_map(json!([]), json!([]));
    level["properties"] = json!([{ "name": "loot", "type": "class", "propertytype": "Loot", "value": { "glow": "#ffff0000", "key": { "door": 7 } } }]);
    let folder = Folder::new();
    folder.write("a.tiled-project", json!({ "propertyTypes": [key, loot] }).to_string());
    let loot: Properties = folder.load(level.to_string()).properties().get("loot").unwrap();
    let key: Properties = loot.get("key").unwrap();
    assert_eq!(
        (loot.get("glow"), key.get("door"), key.get("size")),
        (Ok(Color::hex(0xff0000)), Ok(ObjectId(7)), Ok(4))
    );
}

#[test]
fn a_map_in_json_is_built_in_with_what_it_names() {
    assert_eq!(asset!("assets/room.json").layer("floor").unwrap().get((1, 0)), Some(Tile::new(1)));
}

#[test]
fn a_fault_is_named_with_its_place() {
    let folder = Folder::new();
    for (place, value, words) in [
        (
            "/layers/0/layers/0/data/1",
            json!(-1),
            "`layers[0].layers[0].data[1]` must be a tile's number",
        ),
        ("/layers/0/layers/0/data", json!([1]), "has 1 cells, but its size calls for 2"),
        ("/layers/1/type", json!("mist"), "`layers[1]` must be a tilelayer"),
        ("/layers/2/objects/0/x", json!([]), "`layers[2].objects[0]`: `x` is \"[...]\""),
        ("/tilesets", json!(3), "`tilesets` must be a list"),
        ("", json!({ "type": "tileset" }), "it is a Tiled tileset in JSON"),
        (
            "",
            json!({ "defs": {}, "levels": [] }),
            "it is an LDtk project: load it as an `LdtkProject`",
        ),
    ] {
        let mut level = everything();
        *level.pointer_mut(place).unwrap() = value;
        let message = folder.shorten(folder.try_load(level.to_string()).unwrap_err());
        assert!(
            message.starts_with("cannot load `level.tmx`: ") && message.contains(words),
            "{message}"
        );
    }
    for text in ["{\n\"layers\": [".to_owned(), "{\"layers\":[".repeat(100_000)] {
        assert!(folder.try_load(text).unwrap_err().to_string().contains("its JSON is damaged"));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_value_anywhere_causes_a_panic(text in mutations(everything())) {
        match Folder::new().try_load(text) {
            Ok(map) => _ = game(16, 8, map.scenery()).start(0).and_then(|mut stage| stage.frame().map(drop)),
            Err(error) => prop_assert!(error.to_string().contains("level.tmx"), "{error}"),
        }
    }
}
