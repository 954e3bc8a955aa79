//! Entities are objects, and their fields properties.

use flipstage::prelude::*;
use flipstage::tiles::{ObjectId, ObjectShape};
use serde_json::{Value, json};

use super::super::{assert_shows, stage, texel};
use super::{cave, door, field, first, layer, level, load, project};

fn holding(entities: Value) -> Value {
    json!([layer("Entities", json!({ "entityInstances": entities }))])
}

#[test]
fn an_entity_is_placed_by_its_pivot_and_has_every_kind_of_field() {
    let fields = json!([
        field("n", "Int", json!(-3)),
        field("speed", "Float", json!(2)),
        field("open", "Bool", json!(true)),
        field("glow", "Color", json!("#FF8000")),
        field("key", "LocalEnum.Key", json!("Gold")),
        field("none", "String", Value::Null),
        field("way", "Array<Point>", json!([{ "cx": 0, "cy": 1 }, null])),
        field("icon", "Tile", json!({ "tilesetUid": 1, "x": 8, "y": 0, "w": 16, "h": 8 })),
    ]);
    let mut layers = holding(json!([door(
        "a",
        json!({ "px": [12, 16], "__pivot": [0.5, 1], "height": 4, "fieldInstances": fields })
    )]));
    layers[0]["__pxTotalOffsetX"] = 1.into();
    let mut project = cave(layers);
    project["levels"][0]["fieldInstances"] = json!([field("dark", "Bool", json!(true))]);
    let door = first(project).objects().next().unwrap();
    assert_eq!(
        (door.class(), door.layer(), door.iid(), door.tags().collect()),
        ("Door", "Entities", "a", vec!["exit"])
    );
    assert_eq!(
        (door.shape(), door.position(), door.size()),
        (ObjectShape::Rect, vec2(13.0, 2.0), vec2(8.0, 4.0))
    );
    assert_eq!(
        (door.get("n"), door.get("speed"), door.get("open")),
        (Ok(-3), Ok(2.0_f32), Ok(true))
    );
    assert_eq!(
        (door.get("glow"), door.get("key")),
        (Ok(Color::hex(0xff8000)), Ok("Gold".to_owned()))
    );
    assert_eq!(door.get("way"), Ok(vec![Some(vec2(5.0, 4.0)), None]));
    assert_eq!(door.get::<Sprite>("icon").unwrap().region, Some(Region::new(8, 0, 16, 8)));
    assert_eq!(door.map().properties().get("dark"), Ok(true));
    let message = door.get::<String>("none").unwrap_err().to_string();
    assert!(message.starts_with("the Door at [12, 16] of level \"Cave\" in `"), "{message}");
}

#[test]
fn a_reference_leads_to_any_level() {
    let to = |iid| json!({ "entityIid": iid });
    let fields = json!([
        field("to", "EntityRef", to("b")),
        field("all", "Array<EntityRef>", json!([to("a"), to("b")])),
        field("gone", "EntityRef", to("c"))
    ]);
    let levels = json!([
        level("Cave", holding(json!([door("a", json!({ "fieldInstances": fields }))]))),
        level("Peak", holding(json!([door("b", json!({}))])))
    ]);
    let cave = first(project(levels));
    let door = cave.objects().next().unwrap();
    assert_eq!(door.linked("to").unwrap().map().name(), "Peak");
    let all = door
        .get::<Vec<ObjectId>>("all")
        .unwrap()
        .into_iter()
        .map(|id| cave.object(id).unwrap().iid().to_owned());
    assert_eq!(all.collect::<Vec<_>>(), ["a", "b"]);
    assert!(door.linked("gone").is_err());
}

#[test]
fn an_entitys_tile_is_drawn_in_its_render_mode() {
    // The entity is 12 by 4 pixels, and hangs by its lower right corner from the frame's.
    let shows = |mode: &str, tileset: u32, expected: &dyn Fn(u32, u32) -> Option<(u32, u32)>| {
        let tile = json!({ "tilesetUid": tileset, "x": 8, "y": 8, "w": 8, "h": 8 });
        let mut project = cave(holding(json!([door(
            "a",
            json!({ "px": [12, 16], "__pivot": [1, 1], "width": 12, "height": 4, "__tile": tile })
        )])));
        project["defs"]["entities"][0]["tileRenderMode"] = mode.into();
        let level = load(project).level("Cave").unwrap();
        assert_eq!(level.objects().next().unwrap().tile(), (tileset == 1).then_some(Tile::new(5)));
        assert_shows(&mut stage(12, 8, level.scenery()), |x, y| {
            expected(x, y).map(|(x, y)| texel(5, x, y))
        });
    };
    shows("FullSizeUncropped", 1, &|x, y| Some((x.checked_sub(4)?, y)));
    shows("FullSizeCropped", 1, &|x, y| Some((x.checked_sub(4)?, y)).filter(|_| y >= 4));
    shows("Repeat", 1, &|x, y| Some((x % 8, y.checked_sub(4)?)));
    shows("Stretch", 2, &|_, _| None);
}

#[test]
fn a_tile_is_scaled_to_fit_to_cover_or_in_nine_slices() {
    let sprite = |mode: &str| {
        let tile = json!({ "tilesetUid": 1, "srcRect": [8, 8, 8, 8] });
        let mut project =
            cave(holding(json!([door("", json!({ "width": 32, "height": 16, "__tile": tile }))])));
        project["defs"]["entities"][0]["tileRenderMode"] = mode.into();
        project["defs"]["entities"][0]["nineSliceBorders"] = json!([1, 2, 3, 4]);
        first(project).objects().next().unwrap().look().get::<Sprite>().unwrap().clone()
    };
    let (fitted, covering) = (sprite("FitInside"), sprite("Cover"));
    assert_eq!((fitted.drawn_size(), fitted.anchor), (vec2(16.0, 16.0), vec2(1.0, 0.5)));
    assert_eq!(
        (covering.drawn_size(), covering.region),
        (vec2(32.0, 16.0), Some(Region::new(8, 8, 8, 4)))
    );
    assert_eq!(
        sprite("NineSlice").nine_slice.map(|it| [it.top, it.right, it.bottom, it.left]),
        Some([1, 2, 3, 4])
    );
}
