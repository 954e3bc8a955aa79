//! Projects from LDtk, written as the editor would.

mod bad_input;
mod entities;
mod layers;
mod worlds;

use flipstage::prelude::*;
use serde_json::{Value, json};

use super::files::Folder;

/// The first with the members of the second.
fn with(mut json: Value, more: Value) -> Value {
    json.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json
}

/// Tileset 1 is the eight tiles of 8 pixels in `tiles.png`, and 2 the editor's icons.
fn project(levels: Value) -> Value {
    let stone = json!({ "uid": 1, "identifier": "Stone", "relPath": "tiles.png", "pxWid": 32, "pxHei": 16, "tileGridSize": 8,
        "spacing": 0, "padding": 0, "enumTags": [{ "enumValueId": "Rock", "tileIds": [5] }, { "enumValueId": "Hot", "tileIds": [5, 99] }],
        "customData": [{ "tileId": 5, "data": "ouch" }] });
    let icons = json!({ "uid": 2, "identifier": "Icons", "relPath": null, "embedAtlas": "LdtkIcons", "pxWid": 512, "pxHei": 1024, "tileGridSize": 16 });
    let values = json!([{ "value": 1, "identifier": "wall", "color": "#FF0000", "groupUid": 1 }, { "value": 3, "identifier": "ledge" }, { "value": 2, "identifier": null }]);
    let layers = json!([
        { "uid": 10, "tilePivotX": 0, "parallaxFactorX": 0, "parallaxScaling": true },
        { "uid": 11, "intGridValues": values, "intGridValuesGroups": [{ "uid": 1, "identifier": "hard" }] },
        { "uid": 12 },
    ]);
    let door = json!({ "uid": 20, "width": 8, "height": 8, "tags": ["exit"], "tileRenderMode": "Stretch", "nineSliceBorders": [] });
    json!({ "jsonVersion": "1.5.3", "bgColor": "#102030", "worldLayout": "Free", "worlds": [], "levels": levels,
        "defs": { "tilesets": [stone, icons], "layers": layers, "entities": [door] } })
}

/// 24 by 16 pixels.
fn level(name: &str, layers: Value) -> Value {
    let uid = name.bytes().map(u32::from).sum::<u32>();
    json!({ "identifier": name, "uid": uid, "pxWid": 24, "pxHei": 16, "worldX": 0, "worldY": 0, "layerInstances": layers })
}

fn layer(kind: &str, more: Value) -> Value {
    let uid = 10 + ["Tiles", "IntGrid", "Entities"].iter().position(|it| *it == kind).unwrap();
    let layer = json!({ "__identifier": kind, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 8, "__opacity": 1,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": 1, "layerDefUid": uid, "visible": true });
    with(layer, more)
}

fn tile(id: u32, x: i32, y: i32) -> Value {
    json!({ "px": [x, y], "src": [id % 4 * 8, id / 4 * 8], "f": 0, "t": id, "a": 1 })
}

fn door(iid: &str, more: Value) -> Value {
    with(
        json!({ "__identifier": "Door", "defUid": 20, "iid": iid, "px": [8, 0], "__pivot": [0, 0], "width": 8, "height": 8 }),
        more,
    )
}

fn field(name: &str, kind: &str, value: Value) -> Value {
    json!({ "__identifier": name, "__type": kind, "__value": value })
}

fn try_load(folder: &Folder, project: impl ToString) -> Result<LdtkProject, flipstage::Error> {
    LdtkProject::load(folder.write("game.ldtk", project.to_string()).path("game.ldtk"))
}

#[track_caller]
fn load(project: Value) -> LdtkProject {
    try_load(&Folder::new(), project).unwrap()
}

/// A project with one level, called "Cave".
fn cave(layers: Value) -> Value {
    project(json!([level("Cave", layers)]))
}

#[track_caller]
fn first(project: Value) -> TiledMap {
    load(project).levels().next().unwrap()
}
