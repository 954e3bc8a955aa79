//! Cameras: what they show, how they follow, and that scrolling is clean.

use flipstage::Stage;
use flipstage::prelude::*;

use super::{extent, frame, grid, image, stage};

fn transform<'a>(stage: &'a mut Stage, name: &str) -> &'a mut Transform {
    let entity = stage.world().named(name).unwrap();
    stage.world_mut().get_mut(entity).unwrap()
}

fn block(width: u32, height: u32, color: Color) -> Sprite {
    Sprite::new(&image(width, height, |_, _| color))
}

fn chase(follow: Follow) -> Stage {
    let mut stage =
        stage(40, scene![[Name::new("hero"), Transform::IDENTITY], [Name::new("camera"), follow]]);
    stage.tick(&[]).unwrap();
    stage
}

/// Where the camera is, some ticks after the hero has jumped to a point.
fn after_jump(stage: &mut Stage, to: Vec2, ticks: u32) -> Vec2 {
    transform(stage, "hero").position = to;
    (0..ticks).for_each(|_| stage.tick(&[]).unwrap());
    transform(stage, "camera").position
}

#[test]
fn the_world_moves_turns_and_grows_while_the_camera_s_children_stay() {
    let camera = scene![
        Camera::zoom(2.0),
        Transform::xy(100.0, 50.0).rotated(PI / 2.0),
        [Transform::xy(-10.0, 12.0), block(4, 2, Color::BLUE)],
    ];
    let frame =
        frame(32, scene![[Transform::xy(100.0, 54.0), block(4, 2, Color::RED)], ..[camera]]);
    assert_eq!(extent(&frame, |color| color == Color::RED), [22, 12, 26, 20]);
    assert_eq!(extent(&frame, |color| color == Color::BLUE), [4, 3, 8, 5]);
}

#[test]
fn a_game_opens_on_the_followed_node() {
    let hero = scene![Name::new("hero"), Transform::xy(500.0, 9.0), block(2, 2, Color::RED)];
    let frame = frame(16, scene![[Follow::new("hero").lag(9.0).offset(3.0, 0.0)], ..[hero]]);
    assert_eq!(extent(&frame, |color| color == Color::RED), [4, 7, 6, 9]);
}

fn far_hero() -> Node {
    scene![Name::new("hero"), Transform::xy(1500.0, 400.0)]
}

fn lagging_camera() -> Node {
    scene![Name::new("camera"), Follow::new("hero").lag(0.3)]
}

/// Where the camera is in the tick after `later` has joined `first`.
fn camera_after(first: Node, later: Node) -> Vec2 {
    let mut stage = Game::new("late", 320, 180).spawn(first).start(0).unwrap();
    (0..30).for_each(|_| stage.tick(&[]).unwrap());
    stage.world_mut().spawn(later);
    stage.tick(&[]).unwrap();
    transform(&mut stage, "camera").position
}

#[test]
fn a_camera_opens_on_its_target_whichever_comes_later() {
    for (first, later) in [
        (scene![], scene![[far_hero()], [lagging_camera()]]),
        (lagging_camera(), far_hero()),
        (far_hero(), scene![lagging_camera(), Paused]),
    ] {
        assert_eq!(camera_after(first, later), vec2(1500.0, 400.0));
    }
}

#[test]
fn the_camera_of_a_view_or_of_the_first_mode_is_in_place_for_the_first_frame() {
    let level = || scene![[far_hero()], [lagging_camera()]];
    let game = || Game::new("first", 8, 8).mode(true);
    for game in [
        game().view(move |_: &Mode<bool>| level()),
        game().systems_in(OnEnter(true), move |world: &mut World| _ = world.spawn(level())),
    ] {
        assert_eq!(transform(&mut game.start(0).unwrap(), "camera").position, vec2(1500.0, 400.0));
    }
}

#[test]
fn a_camera_that_has_been_in_use_glides_to_a_new_target() {
    let game = Game::new("pan", 8, 8).spawn(far_hero());
    let mut stage = game.spawn((Name::new("camera"), Camera::default())).start(0).unwrap();
    (0..3).for_each(|_| stage.tick(&[]).unwrap());
    let camera = stage.world().named("camera").unwrap();
    stage.world_mut().insert(camera, Follow::new("hero").lag(0.25)).unwrap();
    let place = after_jump(&mut stage, vec2(100.0, 0.0), 30);
    assert!((place.x - 100.0 * (1.0 - math::exp(-2.0))).abs() < 1e-3, "{place}");
}

#[test]
fn lag_closes_the_distance_exponentially() {
    let camera = after_jump(&mut chase(Follow::new("hero").lag(0.25)), vec2(100.0, 0.0), 30);
    assert!((camera.x - 100.0 * (1.0 - math::exp(-2.0))).abs() < 1e-3, "{camera}");
}

#[test]
fn slack_lets_the_node_wander_and_limits_hold_the_view() {
    let mut stage = chase(Follow::new("hero").slack(20.0, 10.0));
    assert_eq!(after_jump(&mut stage, vec2(9.0, -8.0), 1), vec2(0.0, -3.0));
    let mut stage = chase(Follow::new("hero").within(Bounds::new((-50.0, 0.0), (100.0, 30.0))));
    assert_eq!(after_jump(&mut stage, vec2(95.0, 99.0), 1), vec2(80.0, 15.0));
}

#[test]
fn a_camera_waits_where_its_node_was_despawned() {
    let mut stage = chase(Follow::new("hero"));
    after_jump(&mut stage, vec2(7.0, 3.0), 1);
    let hero = stage.world().named("hero").unwrap();
    stage.world_mut().despawn(hero).unwrap();
    stage.tick(&[]).unwrap();
    assert_eq!(transform(&mut stage, "camera").position, vec2(7.0, 3.0));
}

#[test]
fn a_camera_that_follows_itself_or_its_child_is_refused() {
    let follow = || Follow::new("hero");
    for node in [
        scene![Name::new("hero"), follow()],
        scene![Name::new("eye"), follow(), [[Name::new("hero"), Transform::xy(5.0, 0.0)]]],
    ] {
        let name = format!("{:?}", &**node.get::<Name>().unwrap());
        let message = Game::new("test", 8, 8).spawn(node).start(0).err().unwrap().to_string();
        assert!(message.contains(&name) && message.contains("follows itself"), "{message}");
    }
}

#[test]
fn a_camera_can_be_sent_to_a_point_and_back() {
    let mut stage = chase(Follow::new("hero"));
    let camera = stage.world().named("camera").unwrap();
    let hero = vec2(7.0, 3.0);
    for (target, place) in [(vec2(-20.0, 4.0).into(), vec2(-20.0, 4.0)), ("hero".into(), hero)] {
        stage.world_mut().get_mut::<Follow>(camera).unwrap().target = target;
        assert_eq!(after_jump(&mut stage, hero, 1), place);
    }
}

#[test]
fn a_bad_lag_names_the_camera() {
    let game = Game::new("test", 8, 8).spawn((Name::new("eye"), Follow::new("hero").lag(-1.0)));
    let message = game.start(0).err().unwrap().to_string();
    assert!(message.contains("\"eye\"") && message.contains("lag of -1"), "{message}");
}

#[test]
fn tiles_from_an_atlas_show_no_seam_and_no_neighbour_at_any_position_or_zoom() {
    let inside = |texel| (8..16).contains(&texel);
    let atlas =
        image(24, 24, |x, y| if inside(x) && inside(y) { Color::GREEN } else { Color::MAGENTA });
    let mut rng = Rng::new(3);
    for sampling in [Sampling::Nearest, Sampling::Bilinear] {
        let tile = Sprite::new(&atlas).region(Region::new(8, 8, 8, 8)).sampling(sampling);
        let place = |x: u32, y: u32| Transform::xy(x as f32 * 8.0 - 36.0, y as f32 * 8.0 - 36.0);
        let tiles = grid(10, 10).map(|(x, y)| scene![place(x, y), tile.clone()]);
        let mut stage = stage(33, scene![[Name::new("camera"), Camera::default()], ..tiles]);
        let camera = stage.world().named("camera").unwrap();
        for _ in 0..400 {
            let zoom = *[1.0, 1.5, 2.0, rng.range(0.7..4.0)].get(rng.range(0..4)).unwrap();
            let place = Transform::xy(rng.range(-9.0..9.0), rng.range(-36..36) as f32 / 4.0);
            let lens =
                if rng.chance(0.3) { Camera::zoom(zoom).snapped() } else { Camera::zoom(zoom) };
            stage.world_mut().insert(camera, (lens, place)).unwrap();
            let is_clean =
                stage.frame().unwrap().pixels().iter().all(|pixel| *pixel == 0xff00_ff00);
            assert!(is_clean, "{lens:?} at {}", place.position);
        }
    }
}

#[test]
fn panning_past_an_odd_sprite_at_a_fractional_height_shows_no_jitter_and_no_gap() {
    // A body comes to rest a hair above or below the ground.
    for (ground, error) in [(0.0, 0.01), (0.0, -0.01), (0.3, 0.01), (-0.25, 0.0)] {
        let mut stage = stage(
            96,
            scene![
                [Name::new("camera"), Camera::default().snapped()],
                [Transform::xy(0.4, ground - 5.0), block(40, 10, Color::GREEN)],
                [Transform::xy(3.2, ground + 15.5 + error), block(31, 31, Color::RED)],
            ],
        );
        let mut last_left = u32::MAX;
        for step in (0..200_u8).map(f32::from) {
            transform(&mut stage, "camera").position = vec2(step * 0.07 - 7.0, step * 0.03);
            let frame = stage.frame().unwrap();
            let [left, top, right, bottom] = extent(frame, |color| color == Color::RED);
            let floor = extent(frame, |color| color == Color::GREEN);
            assert_eq!((right - left, bottom - top, bottom), (31, 31, floor[1]));
            assert!(left - floor[0] == 8 && left <= last_left);
            last_left = left;
        }
    }
}

#[test]
fn a_snapped_camera_holds_its_sprite_still_whatever_the_sizes() {
    for (side, size, zoom, is_child) in
        [(96, 31, 1.0, false), (97, 31, 1.0, true), (96, 16, 1.0, false), (97, 15, 3.0, false)]
    {
        let camera = Camera::zoom(zoom).snapped();
        let hero = scene![
            Name::new("hero"),
            block(size, size, Color::RED),
            if is_child {
                [camera]
            }
        ];
        let follower = (!is_child).then(|| scene![camera, Follow::new("hero").offset(0.3, 0.0)]);
        let mut stage = stage(side, scene![..[hero], ..follower]);
        let first = stage.frame().unwrap().clone();
        for step in (0..100_u8).map(f32::from) {
            transform(&mut stage, "hero").position = vec2(step * 0.37, step * -0.11);
            stage.tick(&[]).unwrap();
            assert_eq!(*stage.frame().unwrap(), first, "size {size} at step {step}");
        }
    }
}
