//! Saving a map changes the running game.

use flipstage::asset::Asset;
use flipstage::prelude::*;
use flipstage_golden::play;

use super::files::{Folder, TILESET, layer, map};
use super::{edit, game, picture, read, sheet, stage, texel};

#[test]
fn only_what_was_edited_changes() {
    let level = |tiles, door, more| {
        let objects = format!(
            r#"<object id="1" name="hero"/><object id="2" name="coin"/><object id="3" name="door" x="{door}"/>{more}"#
        );
        map(
            2,
            1,
            &format!(r#"{TILESET}{}<objectgroup id="2">{objects}</objectgroup>"#, layer("", tiles)),
        )
    };
    let folder = Folder::new();
    let map = folder.load(level("1,1", 1, ""));
    let mut game = play!(game(16, 8, map.scenery()));
    let [hero, coin, door] = ["hero", "coin", "door"].map(|name| game.world().named(name).unwrap());
    game.world_mut().get_mut::<Transform>(hero).unwrap().position.x = 50.0;
    game.world_mut().despawn(coin).unwrap();

    folder.write("level.tmx", level("1,4", 7, r#"<object id="4" name="key"/>"#));
    game.reload_assets();
    let x = |entity| game.world().get::<Transform>(entity).unwrap().position.x;
    assert_eq!((x(hero), x(door)), (50.0, 7.0));
    assert!(game.world().named("coin").is_none() && game.world().named("key").is_some());
    assert_eq!(game.frame().pixel(8, 0), texel(3, 0, 0));

    folder.image("tiles.png", &picture(32, 16, |_, _| Color::CYAN));
    game.reload_assets();
    assert_eq!(game.frame().pixel(8, 0), Color::CYAN);
}

#[test]
fn a_map_made_in_code_takes_its_new_image() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, sheet([8, 8], 0, 0).to_png()).unwrap();
    let tileset = Tileset::new(&<Image as Asset>::load(&file).unwrap(), 8, 8);
    let mut game = play!(game(8, 8, TileMap::new(&tileset).rows([('#', 7)], ["#"])));
    std::fs::write(&file, picture(32, 16, |_, _| Color::CYAN).to_png()).unwrap();
    game.reload_assets();
    assert_eq!(game.frame().pixel(0, 0), Color::CYAN);
}

#[test]
fn a_camera_within_the_map_takes_its_new_edges_and_any_other_keeps_its_own() {
    let folder = Folder::new();
    let level = folder.load(map(4, 1, ""));
    let room = Bounds::new((0.0, 0.0), (24.0, 8.0));
    let camera =
        |name, limits| scene![Name::new(name), Follow::new(vec2(500.0, 0.0)).within(limits)];
    let cameras = scene![..[camera("whole", level.bounds()), camera("room", room)]];
    let mut game = play!(game(16, 8, level.scenery()).spawn(cameras.clone()));
    for columns in [6, 9, 3] {
        folder.write("level.tmx", map(columns, 1, ""));
        game.reload_assets();
        let world = game.ticks(1).world();
        let x = |name| world.get::<Transform>(world.named(name).unwrap()).unwrap().position.x;
        assert_eq!((x("whole"), x("room")), (columns as f32 * 8.0 - 8.0, 16.0));
    }
}

#[test]
fn the_games_own_edits_stay_in_the_cells_that_the_file_leaves_alone() {
    let level = |tiles| map(4, 1, &format!("{TILESET}<group>{}</group>", layer("", tiles)));
    let folder = Folder::new();
    let mut stage = stage(32, 8, folder.load(level("1,1,1,1")).scenery());
    let ground = edit::<TileMap>(&mut stage, "ground");
    ground.remove((0, 0));
    ground.fill((1, 0), (2, 0), 5);
    folder
        .write("level.tmx", level("1,1,3,4"))
        .image("tiles.png", &picture(32, 16, |_, _| Color::CYAN));
    stage.reload_assets().unwrap();
    let ids = [0, 1, 2, 3].map(|x| read::<TileMap>(&stage, "ground").get((x, 0)).map(Tile::id));
    assert_eq!(ids, [None, Some(5), Some(2), Some(3)]);
    assert_eq!(stage.frame().unwrap().pixel(8, 0), Color::CYAN);
}

#[test]
fn a_version_that_the_prefabs_refuse_leaves_the_level_as_it_was() {
    let level = |tiles, more| {
        map(
            2,
            1,
            &format!(r#"{TILESET}{}<objectgroup id="2">{more}</objectgroup>"#, layer("", tiles)),
        )
    };
    let folder = Folder::new();
    let lift = |object: &MapObject| Ok(scene![Speed(object.get("speed")?)]);
    let mut stage = stage(16, 8, folder.load(level("1,1", "")).scene(lift));
    for (more, shown) in [(r#"<object id="1"/>"#, 0), ("", 3)] {
        folder.write("level.tmx", level("1,4", more));
        stage.reload_assets().unwrap();
        assert_eq!(read::<TileMap>(&stage, "ground").get((1, 0)).map(Tile::id), Some(shown));
    }
}

#[test]
fn a_door_stays_open_and_a_layer_tinted_when_another_tile_is_painted() {
    let door = r#"<object id="1" name="door"><polygon points="0,0 8,0 8,8"/></object>"#;
    let level = |tiles| {
        map(
            2,
            1,
            &format!(r#"{TILESET}{}<objectgroup id="2">{door}</objectgroup>"#, layer("", tiles)),
        )
    };
    let folder = Folder::new();
    let mut stage = stage(16, 8, folder.load(level("1,1")).scene(|it| Ok(scene![it.collider()])));
    edit::<Collider>(&mut stage, "door").is_sensor = true;
    let ground = edit::<TileMap>(&mut stage, "ground");
    *ground = ground.clone().tint(Color::RED).solid().layers(Layers::one(3));
    let mut expected = ground.clone();
    expected.set((1, 0), 3);
    folder.write("level.tmx", level("1,4"));
    stage.reload_assets().unwrap();
    assert!(read::<Collider>(&stage, "door").is_sensor);
    assert_eq!(*read::<TileMap>(&stage, "ground"), expected);
}
