//! From objects to the game's prefabs.

use flipstage::Error;
use flipstage::prelude::*;
use flipstage::tiles::{ObjectShape, Properties};
use flipstage_golden::play;

use super::files::{Folder, TILESET, layer, map, properties};
use super::{game, read, run, stage};

fn with_objects(folder: &Folder, objects: &str) -> TiledMap {
    folder.load(map(
        8,
        4,
        &format!(
            r#"{TILESET}<objectgroup name="things" draworder="index">{objects}</objectgroup>"#
        ),
    ))
}

#[test]
fn a_tile_object_and_a_rectangle_that_the_editor_shows_side_by_side_are_so() {
    let objects = r#"<object gid="1" x="8" y="24" width="16" height="8"/><object x="24" y="16" width="16" height="8"/>"#;
    let bounds: Vec<Bounds> =
        with_objects(&Folder::new(), objects).objects().map(|it| it.bounds()).collect();
    assert_eq!(
        bounds,
        [Bounds::new((8.0, 8.0), (24.0, 16.0)), Bounds::new((24.0, 8.0), (40.0, 16.0))]
    );
}

#[test]
fn each_shape_turns_about_the_point_that_the_editor_keeps() {
    let objects = r#"<object x="8" y="8" width="16" height="4" rotation="90"/>
        <object gid="1" x="8" y="8" width="16" height="4" rotation="90"/>
        <object x="8" y="8" width="6" height="4"><ellipse/></object>
        <object x="8" y="8" rotation="90"><polyline points="2,0 12,0 12,-5"/></object>
        <object x="8" y="8"><point/></object>"#;
    let objects: Vec<MapObject> = with_objects(&Folder::new(), objects).objects().collect();
    let expected = [
        (ObjectShape::Rect, (6.0, 16.0)),
        (ObjectShape::Tile, (10.0, 16.0)),
        (ObjectShape::Ellipse, (11.0, 22.0)),
        (ObjectShape::Polyline, (8.0, 22.0)),
        (ObjectShape::Point, (8.0, 24.0)),
    ];
    for (object, (shape, position)) in objects.iter().zip(expected) {
        assert!(
            object.shape() == shape && object.position().distance(position.into()) < 1e-4,
            "{object:?}"
        );
    }
    assert_eq!(objects[0].rotation(), -PI / 2.0);
    assert!(objects[3].points()[2].distance(vec2(13.0, 12.0)) < 1e-4);
    assert!((objects[3].path().length() - 15.0).abs() < 1e-4);
    assert!(objects[2].bounds().size().distance(vec2(6.0, 4.0)) < 1e-4);
}

#[test]
fn an_object_overrides_its_template_and_that_its_tile() {
    let folder = Folder::new();
    let ints = |all: &[(&str, &str)]| {
        properties(&all.iter().map(|(name, value)| (*name, "int", *value)).collect::<Vec<_>>())
    };
    folder.tileset(&format!(
        r#"<tile id="2" type="coin">{}</tile>"#,
        ints(&[("a", "1"), ("b", "1"), ("c", "1")])
    ));
    let template = format!(
        r#"<object name="gold" gid="3" width="4" height="6">{}</object>"#,
        ints(&[("b", "2"), ("c", "2")])
    );
    folder.write(
        "kinds/gold.tx",
        format!(r#"<template><tileset firstgid="1" source="../tiles.tsx"/>{template}</template>"#),
    );
    let objects = format!(
        r#"<object template="kinds/gold.tx">{}</object><object template="kinds/gold.tx" class="gem"/>"#,
        ints(&[("c", "3")])
    );
    let objects: Vec<MapObject> = with_objects(&folder, &objects).objects().collect();
    let gold = &objects[0];
    assert_eq!(
        (gold.name(), gold.class(), gold.layer(), objects[1].class()),
        ("gold", "coin", "things", "gem")
    );
    assert_eq!((gold.tile(), gold.size()), (Some(Tile::new(2)), vec2(4.0, 6.0)));
    assert_eq!(["a", "b", "c"].map(|name| gold.get(name)), [Ok(1), Ok(2), Ok(3)]);
}

#[test]
fn a_template_gives_its_shape_and_size_but_not_its_id_or_place() {
    let folder = Folder::new();
    let model = r#"<object id="9" x="50" y="50" width="4" height="6"><ellipse/></object>"#;
    folder.write("a.tx", format!("<template>{model}</template>"));
    let map = with_objects(&folder, r#"<object template="a.tx" width="2"/>"#);
    let egg = map.objects().next().unwrap();
    assert_eq!((egg.id().0, egg.shape()), (0, ObjectShape::Ellipse));
    assert_eq!((egg.position(), egg.size()), (vec2(1.0, 29.0), vec2(2.0, 6.0)));
}

#[test]
fn properties_of_every_type_are_read() {
    let all = properties(&[
        ("open", "bool", "true"),
        ("speed", "int", "-4"),
        ("tint", "color", "#80ff0000"),
        ("unset", "color", ""),
        ("to", "file", "next.tmx"),
        ("route", "object", "2"),
    ]);
    let nested = format!(
        r#"<property name="loot" type="class">{}</property>
        <property name="stops" type="list"><item type="int" value="1"/><item type="float" value="2.5"/></property></properties>"#,
        properties(&[("gold", "int", "9")])
    );
    let objects = format!(
        r#"<object id="1">{}</object><object id="2" name="rail"/>"#,
        all.replace("</properties>", &nested)
    );
    let door = with_objects(&Folder::new(), &objects).objects().next().unwrap();
    assert_eq!(
        (door.get("open"), door.get("speed"), door.get("speed")),
        (Ok(true), Ok(-4), Ok(-4.0_f32))
    );
    assert_eq!(
        (door.get("tint"), door.get_or("unset", Color::BLUE)),
        (Ok(Color::RED.with_alpha(128)), Ok(Color::BLUE))
    );
    assert_eq!(
        (door.get("to"), door.get("stops")),
        (Ok("next.tmx".to_owned()), Ok(vec![1.0_f32, 2.5]))
    );
    assert_eq!(door.get::<Properties>("loot").unwrap().get("gold"), Ok(9));
    assert_eq!(door.linked("route").unwrap().name(), "rail");
    assert!(door.get::<u32>("speed").is_err() && door.get_or("open", 1).is_err());
}

#[test]
fn a_missing_or_mistyped_property_fails_the_spawn_and_names_the_object() {
    let folder = Folder::new();
    let cases = [
        (
            ("sped", "int", "3"),
            "object 7 (lift) in `level.tmx` needs the property `speed`, a float or an int, but has `sped`",
        ),
        (
            ("speed", "string", "fast"),
            "the property `speed` of object 7 (lift) in `level.tmx` is the string \"fast\", but must be a float or an int",
        ),
    ];
    for (property, expected) in cases {
        let map = with_objects(
            &folder,
            &format!(r#"<object id="7" type="lift">{}</object>"#, properties(&[property])),
        );
        let level = map.scene(|object| Ok(scene![Speed(object.get("speed")?)]));
        let message = folder.shorten(game(8, 8, level).start(0).err().unwrap());
        assert!(message.ends_with(expected), "{message}");
    }
}

#[test]
fn a_prefab_takes_from_the_editor_what_it_does_not_say_itself() {
    let objects = r#"<objectgroup name="hero" offsetx="100">
        <object name="hero" x="2" y="4" opacity="0.5" visible="0"/><object name="other" type="own" x="2" y="4"/></objectgroup>"#;
    let level = Folder::new().load(map(1, 1, objects)).scene(|object| {
        Ok(match object.class() {
            "own" => scene![Name::new("mine"), Transform::xy(1.0, 1.0)],
            _ => scene![Transform::IDENTITY.z(3.0).scaled(2.0)],
        })
    });
    let stage = stage(8, 8, level);
    assert_eq!(*read::<Transform>(&stage, "hero"), Transform::xy(102.0, 4.0).z(3.0).scaled(2.0));
    assert_eq!(
        (read::<Alpha>(&stage, "hero").0, stage.world().query::<&Hidden>().iter().count()),
        (0.5, 1)
    );
    assert_eq!(read::<WorldTransform>(&stage, "mine").position(), Vec2::ONE);
}

#[test]
fn a_view_keeps_its_map_until_it_shows_another_or_none() {
    #[derive(Component, Clone)]
    struct Level(usize, u32);

    let folder = Folder::new();
    let maps =
        [1, 2].map(|x| with_objects(&folder, &format!(r#"<object id="1" name="coin" x="{x}"/>"#)));
    let game = Game::new("levels", 8, 8)
        .resource(Level(0, 0))
        .view(move |level: &Level| maps.get(level.0).map_or(Node::new(), TiledMap::scenery));
    let mut stage = game.start(0).unwrap();
    let coin = stage.world().named("coin").unwrap();
    stage.world_mut().despawn(coin).unwrap();
    stage.world_mut().res_mut::<Level>().1 += 1;
    run(&mut stage, 1);
    assert_eq!(stage.world().named("coin"), None);
    stage.world_mut().res_mut::<Level>().0 = 1;
    run(&mut stage, 1);
    assert_eq!(read::<Transform>(&stage, "coin").position.x, 2.0);
    assert_eq!(stage.world().query::<&Properties>().iter().count(), 1);
    stage.world_mut().res_mut::<Level>().0 = 2;
    run(&mut stage, 1);
    assert_eq!(stage.world().named("coin"), None);
}

fn prefab(object: &MapObject) -> Result<Node, Error> {
    Ok(match object.class() {
        "crate" => scene![object.look(), object.collider(), Body::dynamic()],
        "lift" => {
            scene![Shape::rect(12.0, 2.0), Action::follow_at(&object.path(), object.get("speed")?)]
        }
        _ => object.look(),
    })
}

#[test]
fn a_level_plays_and_replays() {
    let folder = Folder::new();
    folder.tileset(r#"<tile id="5" type="crate"><objectgroup><object x="0" y="0" width="8" height="6"/></objectgroup></tile>"#);
    let ground = layer("", "0,0,0,0,0,0,0,0 0,0,0,0,0,0,0,0 0,0,0,0,0,0,0,0 1,1,1,1,1,1,1,1");
    let ground =
        ground.replace("<data", &format!("{}<data", properties(&[("solid", "bool", "true")])));
    let objects = format!(
        r##"<objectgroup><object name="box" gid="6" x="4" y="10" width="8" height="8"/>
        <object name="lift" type="lift" x="30" y="20">{}<polyline points="0,0 20,0 20,-10"/></object>
        <object x="14" y="0" width="30" height="12"><text pixelsize="10" color="#ffff00">Exit</text></object></objectgroup>"##,
        properties(&[("speed", "float", "30")])
    );
    let map = folder.load(map(8, 4, &format!("{TILESET}{ground}{objects}")));
    let mut game = play!(game(64, 32, map.scene(prefab)));
    game.ticks(70).golden("end").assert_replays();
    let at =
        |name| game.world().get::<Transform>(game.world().named(name).unwrap()).unwrap().position;
    assert!(at("box").distance(vec2(8.0, 10.0)) < 0.2, "it rests on its tile's shape");
    assert!(at("lift").distance(vec2(50.0, 22.0)) < 1e-3);
}

#[test]
fn the_collider_of_a_one_way_tile_is_one_way() {
    let (folder, flag) = (Folder::new(), properties(&[("one_way", "bool", "true")]));
    let shape =
        format!(r#"<objectgroup><object width="8" height="2">{flag}</object></objectgroup>"#);
    folder.tileset(&format!(r#"<tile id="0">{flag}</tile><tile id="1">{shape}</tile>"#));
    let objects = [1, 2, 3].map(|gid| format!(r#"<object gid="{gid}" width="8" height="8"/>"#));
    let map = with_objects(&folder, &objects.concat());
    assert_eq!(
        Vec::from_iter(map.objects().map(|it| it.collider().is_one_way)),
        [true, true, false]
    );
}
