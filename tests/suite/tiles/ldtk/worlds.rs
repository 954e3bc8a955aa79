//! Several levels, their files, and saving them while the game runs.

use flipstage::prelude::*;
use flipstage::tiles::Side;
use serde_json::{Value, json};

use super::super::files::Folder;
use super::super::{assert_shows, edit, read, run, stage, texel};
use super::{door, layer, level, load, project, tile, try_load, with};

fn neighbours(level: &TiledMap) -> Vec<(Side, String)> {
    level.neighbours().map(|(side, it)| (side, it.name().to_owned())).collect()
}

#[test]
fn levels_that_touch_are_neighbours() {
    let at = |name, x, y, depth| {
        with(level(name, json!([])), json!({ "worldX": x, "worldY": y, "worldDepth": depth }))
    };
    let levels = json!([
        at("A", 0, 0, 0),
        at("B", 5, -16, 0),
        at("C", -24, 16, 0),
        at("D", 25, 0, 0),
        at("E", 9, 9, 1),
        at("F", 0, 0, 2)
    ]);
    let project = load(project(levels));
    let expected = [(Side::North, "B"), (Side::SouthWest, "C"), (Side::Above, "E")];
    assert_eq!(
        neighbours(&project.level("A").unwrap()),
        expected.map(|it| (it.0, it.1.to_owned()))
    );
    assert_eq!(project.level("B").unwrap().world_bounds(), Bounds::new((5.0, 0.0), (29.0, 16.0)));
    assert!(
        project.level("G").unwrap_err().to_string().contains("has no level `G`, but has `A`, `B`")
    );
}

#[test]
fn worlds_are_apart_and_those_in_a_line_are_laid_end_to_end() {
    let world = |name, layout, last| json!({ "identifier": name, "worldLayout": layout, "levels": [level("Start", json!([])), level(last, json!([]))] });
    let worlds =
        json!([world("Earth", "LinearHorizontal", "Sea"), world("Moon", "LinearVertical", "Pit")]);
    let project = load(with(project(json!([])), json!({ "worlds": worlds, "worldLayout": null })));
    assert_eq!(project.worlds().collect::<Vec<_>>(), ["Earth", "Moon"]);
    assert_eq!(
        neighbours(&project.level("Earth/Start").unwrap()),
        [(Side::East, "Sea".to_owned())]
    );
    assert_eq!(neighbours(&project.level("Pit").unwrap()), [(Side::North, "Start".to_owned())]);
    assert!(project.level("Start").unwrap_err().to_string().contains("as in `Earth/Start`"));
}

#[test]
fn a_project_is_built_in_with_its_level_files_and_pictures() {
    let keep: &LdtkProject = asset!("../assets/keep.ldtk");
    assert_shows(&mut stage(2, 2, keep.level("Hall").unwrap().scenery()), |_, _| Some(Color::BLUE));
}

#[test]
fn saving_a_levels_file_changes_only_what_was_edited_and_keeps_what_is_solid() {
    let own = |values: Value, id, doors: &[&str]| {
        let doors: Vec<Value> = doors.iter().map(|iid| door(iid, json!({}))).collect();
        let walls =
            layer("IntGrid", json!({ "intGridCsv": values, "autoLayerTiles": [tile(id, 8, 0)] }));
        level("Cave", json!([layer("Entities", json!({ "entityInstances": doors })), walls]))
            .to_string()
    };
    let folder = Folder::new();
    folder.write("game/Cave.ldtkl", own(json!([1, 0, 0, 0, 0, 0]), 1, &["old"]));
    let outline = with(level("Cave", Value::Null), json!({ "externalRelPath": "game/Cave.ldtkl" }));
    let cave = try_load(&folder, project(json!([outline])))
        .unwrap()
        .solid(["wall"])
        .unwrap()
        .level("Cave")
        .unwrap();
    let mut stage = stage(24, 16, cave.scene(|it| Ok(scene![Name::new(it.iid())])));
    edit::<Transform>(&mut stage, "old").position.x = 50.0;
    edit::<TileMap>(&mut stage, "IntGrid").remove((0, 1));
    for id in [2, 3] {
        folder.write("game/Cave.ldtkl", own(json!([1, 0, 0, 0, 0, 1]), id, &["new", "old"]));
        stage.reload_assets().unwrap();
        run(&mut stage, 1);
        assert_eq!(
            ["old", "new"].map(|name| read::<Transform>(&stage, name).position.x),
            [50.0, 12.0]
        );
        assert_eq!(
            [vec2(4.0, 12.0), vec2(20.0, 4.0)].map(|it| Colliders::of(stage.world()).at(it).len()),
            [0, 1]
        );
        assert_eq!(stage.frame().unwrap().pixel(8, 0), texel(id, 0, 0));
    }
}
