//! Several cameras at once.

use flipstage::draw::{CameraLayers, Monitor, Viewport, nodes_at, nodes_on_screen, world_point_at};
use flipstage::prelude::*;
use flipstage_golden::play;
use proptest::prelude::*;

use super::{block, frame, grid, names, scenery, seeded};

const MAP: Layers = Layers::one(1);

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_viewport_shows_what_a_game_of_its_size_would(
        (left, top, width, height) in (0..20_u32, 0..20_u32, 1..20_u32, 1..20_u32),
        (x, zoom, turn) in (-9.0..9.0_f32, 0.5..2.0_f32, -1.0..1.0_f32),
        (density, is_monitor, is_snapped) in (1..3_u32, any::<bool>(), any::<bool>()),
    ) {
        let mut camera = Camera::zoom(zoom);
        camera.is_snapped = is_snapped;
        let camera = scene![
            Name::new("second"),
            camera,
            Transform::xy(x, 1.0).rotated(turn),
            [Transform::xy(2.0, 2.0), Shape::circle(2.0).fill(Color::CYAN)],
        ];
        let game = |width, height| {
            Game::new("views", width, height).background(Color::GRAY).density(density).spawn(scenery())
        };
        let (alone, plain) = (frame(game(width, height).spawn(camera.clone())), frame(game(40, 40)));
        let (corner, size) = (vec2(left as f32 - 20.0, 20.0 - top as f32), vec2(width as f32, height as f32));
        let area = Bounds::new(corner, corner + size * vec2(1.0, -1.0));
        let both = frame(match is_monitor {
            false => game(40, 40).spawn(camera.with(Viewport::new(area))),
            true => game(40, 40)
                .spawn(camera.with(Viewport::on_monitor()))
                .spawn((Hud, Transform::at(area.center()), Monitor::new("second", size.x, size.y))),
        });
        for (x, y) in grid(both.width(), both.height()) {
            let (across, down) = (x.wrapping_sub(left * density), y.wrapping_sub(top * density));
            let is_inside = across < alone.width() && down < alone.height();
            let expected = if is_inside { alone.pixel(across, down) } else { plain.pixel(x, y) };
            prop_assert_eq!(both.pixel(x, y), expected, "at {}, {}", x, y);
        }
    }
}

/// A dark field with a hero, and in the upper right a round map of it, a quarter as large.
fn field() -> Game {
    let ground = scene![block("ground", 0.0, 0.0, 200.0, Color::GREEN), CameraLayers(Layers::ALL)];
    let marker = scene![block("marker", 0.0, 0.0, 16.0, Color::RED), CameraLayers(MAP)];
    let camera = (Name::new("map"), Camera::zoom(0.25).sees(MAP), Viewport::on_monitor().unlit());
    let minimap = scene![
        Hud,
        Name::new("minimap"),
        Transform::xy(16.0, 16.0),
        Monitor::new("map", 24.0, 24.0),
        Crop::new(Shape::circle(12.0)),
        [block("needle", 0.0, 8.0, 2.0, Color::YELLOW)],
    ];
    let game = Game::new("field", 64, 64).resource(Ambient(Color::GRAY)).spawn(ground);
    game.spawn(scene![block("hero", -16.0, 0.0, 4.0, Color::WHITE), [marker]])
        .spawn(camera)
        .spawn(minimap)
}

#[test]
fn each_camera_sees_its_own_layers_in_its_own_light() {
    let frame = frame(field());
    let dim = frame.pixel(0, 0);
    assert!(dim != Color::GREEN && dim.g > 0);
    assert_eq!((frame.pixel(16, 32), frame.pixel(11, 32)), (Color::GRAY, dim));
    assert_eq!((frame.pixel(44, 16), frame.pixel(50, 16)), (Color::RED, Color::GREEN));
    assert_eq!((frame.pixel(48, 8), frame.pixel(37, 5)), (Color::YELLOW, dim));
}

#[test]
fn points_go_through_the_viewport_that_is_seen_there() {
    let mut play = play!(field());
    let mut at = |x, y| {
        let world = play.pointer(x, y).ticks(1).world();
        let point = world.res::<Input>().world_pointer();
        assert_eq!(world_point_at(world, vec2(x, y)), Some(point));
        assert_eq!(nodes_on_screen(world, vec2(x, y)), nodes_at(world, point));
        (point, names(world, nodes_at(world, point)))
    };
    assert_eq!(at(12.0, 16.0), (vec2(-16.0, 0.0), "marker ground minimap".into()));
    assert_eq!(at(16.0, 24.0), (vec2(0.0, 32.0), "needle ground minimap".into()));
    assert_eq!(at(5.0, 27.0), (vec2(5.0, 27.0), "ground".into()));
    assert_eq!(at(-16.0, 0.0), (vec2(-16.0, 0.0), "hero ground".into()));
}

#[test]
fn a_monitor_turns_fades_and_hides_as_any_node() {
    let mut stage = field().start(0).unwrap();
    let (minimap, camera) =
        (stage.world().named("minimap").unwrap(), stage.world().named("map").unwrap());
    let dim = stage.frame().unwrap().pixel(0, 0);
    stage.world_mut().get_mut::<Transform>(minimap).unwrap().rotation = PI / 2.0;
    assert_eq!(stage.frame().unwrap().pixel(48, 20), Color::RED);
    assert!(
        world_point_at(stage.world(), vec2(16.0, 12.0))
            .unwrap()
            .abs_diff_eq(vec2(-16.0, 0.0), 1e-3)
    );
    stage.world_mut().remove::<Crop>(minimap).unwrap();
    stage.world_mut().insert(minimap, (Transform::xy(16.0, 16.0), Alpha(0.5))).unwrap();
    assert_eq!(stage.frame().unwrap().pixel(44, 16).r, 128 + dim.r / 2);
    for node in [minimap, camera] {
        stage.world_mut().insert(node, Hidden).unwrap();
        assert_eq!(stage.frame().unwrap().pixel(44, 16), dim);
        assert_eq!(world_point_at(stage.world(), vec2(12.0, 16.0)), Some(vec2(12.0, 16.0)));
        stage.world_mut().remove::<Hidden>(node).unwrap();
    }
}

#[test]
fn the_halves_of_a_split_screen_follow_their_own_heroes_and_the_window() {
    let level = Bounds::new((-100.0, -100.0), (100.0, 100.0));
    let game = Game::new("duel", 40, 20).fill_window().spawn(scene![
        [block("centre", 0.0, 0.0, 30.0, Color::WHITE)],
        [block("red", -50.0, 0.0, 2.0, Color::RED)],
        [block("blue", 99.0, 0.0, 2.0, Color::BLUE)],
        [Viewport::split(0.0..0.45, 0.0..1.0), Follow::new("red")],
        [
            Name::new("right"),
            Viewport::split(0.55..1.0, 0.0..1.0),
            Follow::new("blue").within(level)
        ],
    ]);
    let mut play = play!(game);
    for width in [40, 80] {
        let frame = play.resize(width, 20).ticks(1).frame();
        let row = [width * 9 / 40, width / 2, width - 1].map(|x| frame.pixel(x, 10));
        assert_eq!(row, [Color::RED, Color::BLACK, Color::BLUE]);
    }
    assert_eq!(Scene::of(play.world()).get::<Transform>("right").unwrap().position.x, 82.0);
    assert_eq!(nodes_on_screen(play.world(), Vec2::ZERO), []);
}

#[test]
fn mistakes_are_named() {
    let camera = (Name::new("eye"), Viewport::on_monitor());
    let backwards = Viewport::split(0.5..0.0, 0.0..1.0);
    let faults = [
        (scene![Monitor::new("eye", 8.0, 8.0)], "under a `Hud`"),
        (scene![Hud, Monitor::new("stone", 8.0, 8.0)], "no camera with a `Viewport`"),
        (scene![Hud, Monitor::new("eye", f32::NAN, 8.0)], "its viewport's size"),
        (scene![Hud, Monitor::new("eye", 1e9, 8.0)], "is not allowed"),
        (scene![backwards], "its viewport's size"),
        (scene![Viewport::split(0.0..1.0, 0.0..1.0), Camera::zoom(0.0)], "zoom"),
    ];
    for (node, words) in faults {
        let game = Game::new("wrong", 16, 16).spawn(camera.clone()).spawn(Name::new("stone"));
        let mut stage = game.spawn(node.with(Name::new("culprit"))).start(0).unwrap();
        let error = stage.frame().unwrap_err().to_string();
        assert!(error.contains("\"culprit\"") && error.contains(words), "{error}");
    }
}

#[test]
fn a_round_minimap_and_a_label_over_a_pixelated_world() {
    let label = scene![Hud, Transform::xy(0.0, -22.0), Text::new("Sharp text").size(8.0)];
    let rim = scene![Hud, Transform::xy(16.0, 16.0), Shape::circle(12.0).stroke(Color::WHITE, 1.0)];
    play!(field().density(3).pixelated().spawn(scenery()).spawn(label).spawn(rim))
        .golden("minimap");
}
