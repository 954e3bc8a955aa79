//! Each fault names its file and its cause.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::super::files::{Folder, mutations};
use super::super::{game, seeded};
use super::{cave, door, field, layer, level, project, tile, try_load, with};

fn everything() -> Value {
    let part = json!({ "tilesetUid": 1, "x": 8, "y": 0, "w": 8, "h": 8 });
    let fields = json!([
        field("n", "Int", json!(1)),
        field("way", "Array<Point>", json!([{ "cx": 1, "cy": 1 }])),
        field("icon", "Tile", part.clone())
    ]);
    let mut project = cave(json!([
        layer("Tiles", json!({ "gridTiles": [tile(1, 0, 0), tile(5, 3, 2)] })),
        layer(
            "IntGrid",
            json!({ "intGridCsv": [1, 0, 3, 0, 0, 0], "autoLayerTiles": [tile(2, 8, 8)] })
        ),
        layer(
            "Entities",
            json!({ "entityInstances": [door("a", json!({ "__tile": part, "fieldInstances": fields }))] })
        ),
    ]));
    let backdrop = json!({ "bgRelPath": "tiles.png", "bgPos": "Repeat", "__bgPos": { "topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 8, 8] } });
    project["levels"][0] = with(project["levels"][0].take(), backdrop);
    project
}

#[test]
fn a_faulty_project_is_refused() {
    let folder = Folder::new();
    let refused = |text: String, words: &str| {
        let message = folder.shorten(try_load(&folder, text).unwrap_err());
        assert!(
            message.starts_with("cannot load `game.ldtk`: ") && message.contains(words),
            "{message}"
        );
    };
    let layers = "/levels/0/layerInstances";
    for (place, value, words) in [
        ("/jsonVersion".to_owned(), json!("0.2.1"), "save it with a newer LDtk"),
        ("/defs/tilesets/0/relPath".to_owned(), json!("gone.png"), "it names `gone.png`"),
        ("/defs/tilesets/0/tileGridSize".to_owned(), json!(0), "\"Stone\" has a grid of 0"),
        ("/defs/tilesets/0/tileGridSize".to_owned(), json!(16384), "far larger than its picture"),
        ("/defs/tilesets/1/pxWid".to_owned(), json!(4e9 as u32), "has too many tiles"),
        ("/levels/0/pxWid".to_owned(), json!(1e39), "a number is over 10 million at line 1"),
        (layers.to_owned(), Value::Null, "level \"Cave\" has no `layerInstances`"),
        (format!("{layers}/0/__type"), json!("Mist"), "unknown variant `Mist`"),
        (format!("{layers}/1/__cWid"), json!(60000), "has 6 values, but its size calls for 120000"),
        (format!("{layers}/1/intGridCsv/1"), json!(4), "at column 1, row 0 has the value 4"),
        (
            format!("{layers}/2/entityInstances/0/fieldInstances/0/__value"),
            json!("x"),
            "the field `n` of the Door",
        ),
    ] {
        let mut project = everything();
        *project.pointer_mut(&place).unwrap() = value;
        refused(project.to_string(), words);
    }
    refused(everything().to_string()[..99].to_owned(), "its JSON is damaged");
    refused("<map/>".into(), "it is not the JSON of an LDtk project");
    let apart = |name| with(level(name, Value::Null), json!({ "externalRelPath": "a.ldtkl" }));
    folder.write("a.ldtkl", level("A", json!([])).to_string());
    refused(
        project(json!([apart("A"), apart("B")])).to_string(),
        "level \"B\" is in `a.ldtkl`, as another level is",
    );
}

#[test]
fn tiles_far_apart_are_refused_before_they_take_a_chunk_each() {
    let tiles: Vec<Value> = (0..66_000)
        .map(|at| json!({ "px": [at % 256 * 256, at / 256 * 256], "src": [0, 0] }))
        .collect();
    let (folder, text) =
        (Folder::new(), cave(json!([layer("Tiles", json!({ "gridTiles": tiles }))])).to_string());
    let memory = allocation_counter::measure(|| {
        assert_eq!(try_load(&folder, &text).unwrap_err().kind(), flipstage::ErrorKind::Limit);
    });
    assert!(memory.bytes_max < 30_000_000, "{memory:?}");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_value_anywhere_causes_a_panic(text in mutations(everything())) {
        match try_load(&Folder::new(), text) {
            Ok(project) => for level in project.solid(["wall"]).unwrap_or(project).levels() {
                _ = game(24, 16, level.scenery()).start(0).and_then(|mut stage| stage.frame().map(drop));
            },
            Err(error) => prop_assert!(error.to_string().contains("game.ldtk"), "{error}"),
        }
    }
}

#[test]
fn a_tile_that_its_tileset_has_lost_is_left_out() {
    let count = |source: Value| {
        let mut project = everything();
        project["levels"][0]["layerInstances"][0]["gridTiles"] =
            json!([{ "px": [0, 0], "src": source }]);
        let project = try_load(&Folder::new(), project.to_string()).unwrap();
        project.level("Cave").unwrap().layer("Tiles").unwrap().tiles().count()
    };
    assert_eq!([json!([0, 0]), json!([32, 0]), json!([-1, -1])].map(count), [1, 0, 0]);
}

#[test]
fn the_pixels_that_are_made_up_for_tilesets_have_one_limit() {
    let mut project = everything();
    let wide = with(project["defs"]["tilesets"][0].clone(), json!({ "tileGridSize": 1000 }));
    project["defs"]["tilesets"] = json!(vec![wide; 100]);
    let message = try_load(&Folder::new(), project.to_string()).unwrap_err().to_string();
    assert!(message.contains("pixels in all"), "{message}");
}
