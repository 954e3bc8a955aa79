//! The default values in a Tiled project, and properties that were cleared.

use flipstage::prelude::*;
use flipstage::tiles::{ObjectId, Properties};
use serde_json::{Value, json};

use super::files::{Folder, TILESET, layer, map, properties};
use super::{read, stage};

fn member(name: &str, kind: &str, value: impl Into<Value>) -> Value {
    json!({ "name": name, "type": kind, "value": value.into() })
}

fn class(name: &str, use_as: &[&str], members: &[Value]) -> Value {
    json!({ "name": name, "type": "class", "useAs": use_as, "members": members })
}

fn project(types: &[Value]) -> String {
    json!({ "folders": ["."], "propertyTypes": types }).to_string()
}

fn objects(inside: &str) -> String {
    map(1, 1, &format!("{TILESET}<objectgroup>{inside}</objectgroup>"))
}

#[test]
fn a_class_gives_what_the_object_its_template_and_its_tile_leave_out() {
    let folder = Folder::new();
    let int = |name, value| properties(&[(name, "int", value)]);
    let members = ["a", "b", "c", "d"].map(|name| member(name, "int", 0));
    folder
        .write("game.tiled-project", project(&[class("coin", &["object", "tile"], &members)]))
        .tileset(&format!(r#"<tile id="0" class="coin">{}</tile>"#, int("b", "1")))
        .write(
            "a.tx",
            format!(r#"<template>{TILESET}<object gid="1">{}</object></template>"#, int("c", "2")),
        );
    let map =
        folder.load(objects(&format!(r#"<object template="a.tx">{}</object>"#, int("d", "3"))));
    let values = |of: &Properties| ["a", "b", "c", "d"].map(|name| of.get::<i32>(name).unwrap());
    assert_eq!(values(map.objects().next().unwrap().properties()), [0, 1, 2, 3]);
    assert_eq!(values(&map.tileset().properties_of(0)), [0, 1, 0, 0]);
}

#[test]
fn maps_and_layers_take_the_class_that_is_meant_for_them() {
    let folder = Folder::new();
    let classes = [
        class("ice", &["map"], &[member("tune", "file", "cold.ogg")]),
        class("ice", &["layer"], &[member("solid", "bool", true), member("friction", "float", 0)]),
    ];
    folder.write("game.tiled-project", project(&classes));
    let inside = format!(
        r#"{TILESET}{}<objectgroup><object type="ice"/></objectgroup>"#,
        layer(r#"class="ice""#, "1")
    );
    let map = folder.load(map(1, 1, &inside).replace("infinite", "class=\"ice\" infinite"));
    assert_eq!(map.properties().get("tune"), Ok("cold.ogg".to_owned()));
    assert!(map.objects().next().unwrap().properties().is_empty());
    let stage = stage(8, 8, map.scenery());
    assert_eq!(read::<Properties>(&stage, "ground").iter().count(), 2);
    assert_eq!(stage.world().query::<&Collider>().single().unwrap().friction, 0.0);
}

#[test]
fn members_of_every_type_have_defaults_at_any_depth() {
    let folder = Folder::new();
    let mut loot = member("loot", "class", json!({ "gold": 5 }));
    loot["propertyType"] = "Loot".into();
    let chest = [
        loot,
        member("glow", "color", "#ffff0000"),
        member("unset", "color", ""),
        member("key", "object", 0),
        member("stops", "list", json!([{ "type": "float", "value": 1.5 }])),
    ];
    let classes = [
        json!({ "name": "Metal", "type": "enum", "values": ["tin"], "storageType": "string" }),
        class("Loot", &["property"], &[member("gold", "int", 1), member("metal", "string", "tin")]),
        class("chest", &["object"], &chest),
    ];
    folder.write("game.tiled-project", project(&classes));
    let own = format!(
        r#"<properties><property name="bonus" type="class" propertytype="Loot">{}</property></properties>"#,
        properties(&[("metal", "string", "iron")])
    );
    let map = folder.load(objects(&format!(r#"<object type="chest">{own}</object>"#)));
    let chest = map.objects().next().unwrap();
    let loot = ["loot", "bonus"].map(|name| chest.get::<Properties>(name).unwrap());
    assert_eq!(
        loot.map(|it| (it.get("gold").unwrap(), it.get("metal").unwrap())),
        [(5, "tin".to_owned()), (1, "iron".to_owned())]
    );
    assert_eq!(
        (chest.get("glow"), chest.get("stops")),
        (Ok(Color::hex(0xff0000)), Ok(vec![1.5_f32]))
    );
    assert_eq!(chest.properties().iter().count(), 4);
}

#[test]
fn a_built_in_map_finds_the_project_in_a_folder_above() {
    let built_in = flipstage::asset!("assets/project/levels/lift.tmx");
    assert_eq!(built_in.objects().next().unwrap().get("speed"), Ok(40.0_f32));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/suite/tiles/assets/project/levels/lift.tmx");
    assert_eq!(built_in, &TiledMap::load(path).unwrap());
}

#[test]
#[cfg(debug_assertions)]
fn a_project_that_is_made_or_edited_reaches_the_running_game() {
    let folder = Folder::new();
    let map = folder.load(objects(r#"<object name="lift" type="lift"/>"#));
    let mut stage = stage(8, 8, map.scene(|it| Ok(scene![Speed(it.get_or("speed", 1.0)?)])));
    for speed in [2.0, 3.0] {
        let lift = class("lift", &["object"], &[member("speed", "float", speed)]);
        folder.write("game.tiled-project", project(&[lift]));
        stage.reload_assets().unwrap();
        assert_eq!(read::<Speed>(&stage, "lift").0, speed);
    }
}

#[test]
fn a_faulty_project_stops_only_the_maps_that_need_it() {
    let lift =
        |speed: Value| project(&[class("lift", &["object"], &[member("speed", "int", speed)])]);
    let mut inner = member("inner", "class", json!({}));
    inner["propertyType"] = "lift".into();
    for (one, other, words) in [
        ("<<<<<<< HEAD".to_owned(), project(&[]), "`a.tiled-project`: it is not a Tiled project"),
        (lift("fast".into()), project(&[]), "`speed` is \"fast\", but its type is int"),
        (lift(1.into()), lift(2.into()), "give the class \"lift\" different defaults"),
        (
            project(&[class("lift", &["object", "property"], &[inner])]),
            project(&[]),
            "holds itself",
        ),
    ] {
        let folder = Folder::new();
        folder
            .write("a.tiled-project", one)
            .write("b.tiled-project", other)
            .load(objects("<object/>"));
        let message =
            folder.shorten(folder.try_load(objects(r#"<object type="lift"/>"#)).unwrap_err());
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_cleared_property_hides_the_inherited_one() {
    let folder = Folder::new();
    let set = properties(&[("glow", "color", "#ffff0000"), ("key", "object", "7")]);
    let members = [member("glow", "color", "#ffff0000"), member("key", "object", 7)];
    folder
        .write("game.tiled-project", project(&[class("lamp", &["object"], &members)]))
        .tileset(&format!(r#"<tile id="0">{set}</tile>"#))
        .write("a.tx", format!("<template><object>{set}</object></template>"));
    let cleared = properties(&[("glow", "color", ""), ("key", "object", "0")]);
    for source in [r#"gid="1""#, r#"template="a.tx""#, r#"type="lamp""#] {
        let map =
            folder.load(objects(&format!("<object {source}/><object {source}>{cleared}</object>")));
        let counts: Vec<usize> = map.objects().map(|it| it.properties().iter().count()).collect();
        assert_eq!(counts, [2, 0], "{source}");
    }
}

#[test]
fn a_list_may_hold_items_that_are_not_set() {
    let lists = r##"<properties><property name="palette" type="list">
        <item type="color" value="#ffff0000"/><item type="color" value=""/><item type="color" value="#ff0000ff"/>
        </property><property name="doors" type="list"><item type="object" value="0"/><item type="object" value="4"/>
        </property></properties>"##;
    let all = Folder::new().load(map(1, 1, lists)).properties().clone();
    let (red, blue) = (Color::hex(0xff0000), Color::hex(0x0000ff));
    assert_eq!(all.get("palette"), Ok(vec![red, blue]));
    assert_eq!(all.get("palette"), Ok(vec![Some(red), None, Some(blue)]));
    assert_eq!(all.get("doors"), Ok(vec![ObjectId(4)]));
}
