//! Tiles, stacks of them, and IntGrids.

use flipstage::prelude::*;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::super::files::Folder;
use super::super::{
    assert_shows, edit, game, picture, read, run, seeded, sheet, stage, texel, unflipped,
};
use super::{cave, first, layer, load, tile, try_load, with};

fn walls() -> Value {
    let tiles = json!([tile(4, 0, 8), tile(6, 8, 8)]);
    layer("IntGrid", json!({ "intGridCsv": [0, 0, 3, 1, 2, 0], "autoLayerTiles": tiles }))
}

#[test]
fn an_int_grid_holds_values_and_shows_its_rules_until_a_cell_is_dug_out() {
    let level = load(cave(json!([walls()]))).solid(["wall"]).unwrap().level("Cave").unwrap();
    let grid = level.layer("IntGrid").unwrap();
    assert_eq!(
        [(0, 0), (1, 0), (2, 1), (0, 1)].map(|it| grid.get(it).map(Tile::id)),
        [Some(1), Some(2), Some(3), None]
    );
    assert_eq!([4.0, 12.0].map(|x| grid.class_at(vec2(x, 4.0))), ["wall", "2"]);
    assert_eq!(grid.tileset().properties_of(1).get("color"), Ok(Color::hex(0xff0000)));

    let mut stage = stage(24, 16, level.scenery());
    let shown = |from: u32| {
        move |x: u32, y: u32| {
            (y >= 8 && (from..16).contains(&x)).then(|| texel(4 + x / 8 * 2, x % 8, y % 8))
        }
    };
    assert_shows(&mut stage, shown(0));
    assert_eq!(Colliders::of(stage.world()).at(vec2(4.0, 4.0)).len(), 1);
    edit::<TileMap>(&mut stage, "IntGrid").remove((0, 0));
    run(&mut stage, 1);
    assert_shows(&mut stage, shown(8));
    assert!(Colliders::of(stage.world()).at(vec2(4.0, 4.0)).is_empty());
}

#[test]
fn the_values_of_a_solid_int_grid_block_walking_and_some_of_them_sight() {
    let grid = layer("IntGrid", json!({ "intGridCsv": [0, 1, 0, 0, 2, 0] }));
    let level = load(cave(json!([grid]))).solid(["IntGrid"]).unwrap().level("Cave").unwrap();
    let walls = level.layer("IntGrid").unwrap();
    assert_eq!(walls.paths().route((0, 0), (2, 0)).unwrap().len(), 4);
    assert!(walls.paths().within(level.bounds()).route((0, 0), (2, 0)).is_err());
    assert_eq!(
        [0, 1].map(|y| walls.vision().see_through(2).sees((0, y), (2, y), 5)),
        [true, false]
    );
}

#[test]
fn only_what_is_named_is_solid() {
    let rock = layer("Tiles", json!({ "gridTiles": [tile(5, 16, 8), tile(0, 16, 8)] }));
    let project = load(cave(json!([walls(), rock])));
    let hits = |project: &LdtkProject| {
        let stage = stage(8, 8, project.level("Cave").unwrap().scenery());
        [4.0, 12.0, 20.0].map(|x| {
            Colliders::of(stage.world())
                .ray(vec2(x, 30.0), vec2(x, 1.0))
                .map(|it| it.point.y.round())
        })
    };
    assert_eq!(hits(&project), [None; 3]);
    for (name, expected) in [
        ("hard", [Some(8.0), None, None]),
        ("2", [None, Some(8.0), None]),
        ("Hot", [None, None, Some(8.0)]),
        ("IntGrid", [Some(8.0), Some(8.0), Some(16.0)]),
    ] {
        assert_eq!(hits(&project.solid([name]).unwrap()), expected, "{name}");
    }
    let stage = stage(8, 8, project.one_way(["ledge"]).unwrap().level("Cave").unwrap().scenery());
    assert!(stage.world().query::<&Collider>().single().unwrap().is_one_way);
    let message = project.solid(["Wall"]).unwrap_err().to_string();
    assert!(
        message.contains("no layer, IntGrid value or tag `Wall`") && message.contains("`wall`"),
        "{message}"
    );
}

#[test]
fn tags_and_custom_data_describe_a_tile() {
    let level = first(cave(json!([])));
    let properties = level.tileset().properties_of(5);
    assert_eq!(level.tileset().find("Rock"), Some(Tile::new(5)));
    assert_eq!(properties.get("tags"), Ok(vec!["Rock".to_owned(), "Hot".to_owned()]));
    assert_eq!(properties.get("data"), Ok("ouch".to_owned()));
}

#[test]
fn layers_keep_their_order_offset_and_opacity_in_a_level_of_any_height() {
    let one = |id, more| {
        layer(
            "Tiles",
            with(json!({ "gridTiles": [with(tile(id, 0, 0), json!({ "a": 0.5 }))] }), more),
        )
    };
    let icon = json!({ "__tilesetDefUid": 2, "__gridSize": 16 });
    let mut project = cave(json!([
        one(0, icon),
        one(1, json!({ "visible": false })),
        one(2, json!({ "__pxTotalOffsetX": 4, "__pxTotalOffsetY": 2, "__opacity": 0.5 })),
        layer("Tiles", json!({ "gridTiles": [tile(3, 0, 0)] })),
    ]));
    project["levels"][0]["pxHei"] = 12.into();
    let mut stage = stage(24, 12, first(project).scenery());
    let frame = stage.frame().unwrap();
    assert_eq!(frame.pixel(0, 0), texel(3, 0, 0));
    let (mixed, expected) = (frame.pixel(4, 2), texel(3, 4, 2).lerp(texel(2, 0, 0), 0.25));
    assert!(mixed.r.abs_diff(expected.r) <= 1 && mixed.g.abs_diff(expected.g) <= 1, "{mixed}");
}

#[test]
fn a_tileset_may_have_padding_spacing_and_a_last_column_that_is_cut_short() {
    let whole = sheet([8, 8], 2, 1);
    let folder = Folder::new();
    folder.image("tiles.png", &picture(33, 21, |x, y| whole.pixel(x, y).unwrap()));
    let tiles = json!([{ "px": [0, 0], "src": [11, 11] }, { "px": [8, 0], "src": [29, 2] }]);
    let mut project = cave(json!([layer("Tiles", json!({ "gridTiles": tiles }))]));
    let stone = &mut project["defs"]["tilesets"][0];
    *stone = with(stone.take(), json!({ "padding": 2, "spacing": 1, "pxWid": 33, "pxHei": 21 }));
    let level = try_load(&folder, project).unwrap().level("Cave").unwrap();
    assert_eq!(level.layer("Tiles").unwrap().class_at(vec2(4.0, 12.0)), "Rock");
    assert_shows(&mut stage(24, 16, level.scenery()), |x, y| {
        (x < 12 && y < 8).then(|| texel([5, 3][x as usize / 8], x % 8, y))
    });
}

#[test]
fn a_far_layer_scrolls_slowly_and_shrinks_towards_the_top_left() {
    let mut project = cave(json!([layer("Tiles", json!({ "gridTiles": [tile(5, 0, 0)] }))]));
    project["defs"]["layers"][0]["parallaxFactorX"] = 0.5.into();
    let shrunk = stage(
        24,
        16,
        load(project.clone()).solid(["Rock"]).unwrap().level("Cave").unwrap().scenery(),
    );
    assert_eq!(*read::<Parallax>(&shrunk, "Tiles"), Parallax::new(0.5, 1.0).origin(0.0, 16.0));
    assert_eq!(*read::<Transform>(&shrunk, "Tiles"), Transform::xy(0.0, 8.0).scaled(0.5));
    assert_eq!(shrunk.world().query::<&Collider>().into_iter().count(), 0);
    let in_place = |x, y| (x < 8 && y < 8).then(|| texel(5, x, y));
    assert_shows(&mut stage(24, 16, first(project.clone()).overview()), in_place);
    project["defs"]["layers"][0]["parallaxScaling"] = false.into();
    assert_shows(&mut stage(24, 16, first(project).scenery()), in_place);
}

#[test]
fn a_background_is_cropped_or_repeated_within_the_level() {
    let behind = |more: Value| {
        let mut project = cave(json!([]));
        project["levels"][0] =
            with(with(project["levels"][0].take(), json!({ "bgRelPath": "tiles.png" })), more);
        first(project)
    };
    let cropped = behind(
        json!({ "__bgPos": { "topLeftPx": [4, 0], "scale": [2, 2], "cropRect": [8, 8, 8, 8] } }),
    );
    assert_shows(&mut stage(24, 16, cropped.scenery()), |x, y| {
        (4..20).contains(&x).then(|| texel(5, (x - 4) / 2, y / 2))
    });
    assert_shows(&mut stage(24, 16, cropped.overview()), |_, _| None);
    assert_eq!(cropped.background(), Some(Color::hex(0x102030)));
    let repeated = behind(json!({ "bgPos": "Repeat", "bgPivotX": 1, "bgPivotY": 0, "pxWid": 40 }));
    assert_shows(&mut stage(48, 16, repeated.scenery()), |x, y| {
        (x < 40).then(|| texel((x / 8 + 3) % 4 + y / 8 * 4, x % 8, y % 8))
    });
}

#[test]
fn an_old_project_lists_only_the_cells_that_have_a_value() {
    let mut project =
        cave(json!([layer("IntGrid", json!({ "intGrid": [{ "coordId": 4, "v": 1 }] }))]));
    project["jsonVersion"] = "0.7.2".into();
    project["defs"]["layers"][1]["intGridValues"] =
        json!([{ "identifier": "air" }, { "identifier": "mud" }]);
    let level = first(project);
    let grid = level.layer("IntGrid").unwrap();
    assert_eq!((grid.len(), grid.class_at(vec2(12.0, 4.0))), (1, "mud"));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn tiles_are_painted_in_the_files_order_wherever_they_lie(
        tiles in prop::collection::vec((0_u32..8, 0..3, 0..2, -7..8, -7..8, 0_u32..4), 0..12),
        is_loose: bool, is_grid: bool, left in 0_u32..16,
    ) {
        let place = |&(id, x, y, right, down, flips): &(u32, i32, i32, i32, i32, u32)| {
            let shift = i32::from(is_loose && id % 2 == 0);
            (id, 8 * x + shift * right, 8 * y + shift * down, flips)
        };
        let tiles: Vec<_> = tiles.iter().map(place).collect();
        let listed: Vec<Value> = tiles.iter().map(|&(id, x, y, f)| with(tile(id, x, y), json!({ "f": f }))).collect();
        let layer = layer(if is_grid { "IntGrid" } else { "Tiles" }, json!({ "autoLayerTiles": listed, "intGridCsv": [1, 0, 1, 0, 1, 0] }));
        let level = scene![Transform::xy(-(left as f32), 0.0), first(cave(json!([layer]))).scenery()];
        assert_shows(&mut game(8, 16, level).start(0).unwrap(), |x, y| {
            tiles.iter().rev().find_map(|&(id, at_x, at_y, f)| {
                let [x, y] = [(x + left) as i32 - at_x, y as i32 - at_y].map(|it| u32::try_from(it).ok().filter(|it| *it < 8));
                let (x, y) = unflipped(f % 2 * 4 + f / 2 * 2, [8, 8], x?, y?);
                Some(texel(id, x, y))
            })
        });
    }
}
