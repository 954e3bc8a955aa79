//! A frame leaves out what is not in view, and nothing else.

use flipstage::Stage;
use flipstage::draw::raster::Renderer;
use flipstage::draw::{Frame, SortByY};
use flipstage::prelude::*;

use super::image;

fn point(rng: &mut Rng) -> Vec2 {
    vec2(rng.range(-200.0..200.0), rng.range(-200.0..200.0))
}

fn place(rng: &mut Rng) -> Transform {
    let near = Transform::at(point(rng) * *rng.pick(&[0.1, 1.0]).unwrap());
    if rng.chance(0.7) {
        near
    } else {
        near.rotated(rng.range(0.0..TAU)).scaled(rng.range(0.2..3.0))
    }
}

fn looks(rng: &mut Rng) -> Node {
    let (color, size) = (Color::hex(rng.range(0..1 << 24)), rng.range(1.0..50.0));
    match rng.range(0..5) {
        0 => scene![Sprite::new(&image(3, 2, |_, _| color)).size(size, 9.0)],
        1 => scene![Text::new("far\naway").size(size).color(color)],
        2 => scene![Shape::rect(size, size).stroke(color, 9.0)],
        3 => scene![Shape::circle(size).fill(color)],
        _ => scene![],
    }
}

fn family(rng: &mut Rng, depth: u32) -> Node {
    let count = if depth == 0 { 0 } else { *rng.pick(&[0, 0, 2, 12]).unwrap() };
    scene![
        place(rng),
        looks(rng),
        for _ in 0..count {
            [family(rng, depth - 1)]
        }
    ]
}

fn edit(world: &mut World, rng: &mut Rng) {
    let nodes =
        Vec::from_iter(&world.query_filtered::<Entity, (With<WorldTransform>, Without<Camera>)>());
    let (Some(&node), Some(&other)) = (rng.pick(&nodes), rng.pick(&nodes)) else { return };
    let size = rng.range(1.0..300.0);
    // A cycle is refused.
    _ = match rng.range(0..19) {
        0..3 => world.insert(node, place(rng)),
        3 => world.insert(node, Shape::circle(size).fill(Color::GREEN.with_alpha(90))),
        4 => world.remove::<Transform>(node),
        5 => world.remove_parent(node),
        6 => world.set_parent(node, other),
        7 => world.despawn(node),
        8 => world.spawn_child(node, family(rng, 1)).map(drop),
        9 => Ok(_ = world.spawn(family(rng, 2))),
        10 if world.has::<Hidden>(node) => world.remove::<Hidden>(node),
        10 => world.insert(node, Hidden),
        11 => world.insert(node, Hud),
        12 => world.insert(node, Parallax::new(0.3, 0.0)),
        13 => world.insert(world.parent(node).unwrap_or(node), Effect::new().blur(1.0)),
        14 => world.insert(node, Light::new(size)),
        15 => world.insert(world.parent(node).unwrap_or(node), SortByY),
        16 => world.insert(node, Blend::Add),
        _ => {
            let parent = world.parent(node).unwrap_or(node);
            let mut children = Vec::from_iter(world.children(parent));
            rng.shuffle(&mut children);
            world.reorder_children(parent, children)
        }
    };
}

#[test]
fn a_frame_is_that_of_the_whole_list_whatever_was_drawn_before() {
    let (mut renderer, mut whole) = (Renderer::new(), Frame::default());
    for seed in 0..25 {
        let rng = &mut Rng::new(seed);
        let game = (0..12).fold(Game::new("yard", 48, 40), |game, _| game.spawn(family(rng, 2)));
        let mut stage = game.start(0).unwrap();
        let camera = stage.world_mut().spawn((Camera::default(), Transform::IDENTITY));
        let mut earlier = stage.world().snapshot();
        for step in 0..120 {
            match rng.range(0..40) {
                0 => stage.world_mut().restore(&earlier),
                1 => earlier = stage.world().snapshot(),
                2..12 => stage.world_mut().insert(camera, Transform::at(point(rng) / 2.0)).unwrap(),
                _ => {}
            }
            for _ in 0..rng.range(0..4) {
                edit(stage.world_mut(), rng);
                rng.chance(0.5).then(|| stage.tick(&[]).unwrap());
            }
            renderer.render(&stage.display_list().unwrap(), &mut whole).unwrap();
            assert!(*stage.frame().unwrap() == whole, "seed {seed}, step {step}");
        }
    }
}

#[test]
fn a_posed_frame_is_that_of_the_moved_nodes_and_leaves_no_trace() {
    let (mut renderer, mut whole) = (Renderer::new(), Frame::default());
    #[derive(Component, Clone, Default)]
    struct Seen(usize);
    let watch = |moved: Query<'_, (), Changed<Transform>>, mut seen: ResMut<'_, Seen>| {
        seen.0 = moved.iter().count();
    };
    for seed in 0..10 {
        let rng = &mut Rng::new(seed);
        let game = (0..12).fold(Game::new("yard", 48, 40), |game, _| game.spawn(family(rng, 2)));
        let game = game.spawn(Camera::default()).resource(Seen(0)).systems(watch);
        let mut stage = game.start(0).unwrap();
        let mut nodes = Vec::from_iter(&stage.world().query_filtered::<Entity, With<Transform>>());
        (0..2).for_each(|_| stage.tick(&[]).unwrap());
        let still = stage.clone().frame().unwrap().clone();
        for step in 0..60 {
            rng.shuffle(&mut nodes);
            let poses = nodes[..rng.range(0..12)].iter();
            let mut poses = Vec::from_iter(poses.map(|it| (*it, place(rng), rng.range(0.5..2.0))));
            let (mut moved, hash) = (stage.clone(), stage.world().state_hash());
            for &(node, place, zoom) in &poses {
                moved.world_mut().insert(node, place).unwrap();
                moved
                    .world_mut()
                    .get_mut(node)
                    .into_iter()
                    .for_each(|it: &mut Camera| it.zoom = zoom);
            }
            renderer.render(&moved.display_list().unwrap(), &mut whole).unwrap();
            for _ in 0..rng.range(1..4) {
                assert!(
                    *stage.posed_frame(&mut poses).unwrap() == whole,
                    "seed {seed}, step {step}"
                );
            }
            assert_eq!(stage.world().state_hash(), hash);
            stage.tick(&[]).unwrap();
            assert_eq!(stage.world().res::<Seen>().0, 0);
            assert!(
                rng.chance(0.5) || *stage.frame().unwrap() == still,
                "seed {seed}, step {step}"
            );
        }
    }
}

#[test]
fn a_slanted_crop_has_the_same_edge_whatever_is_out_of_view() {
    let (mut renderer, mut whole) = (Renderer::new(), Frame::default());
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let mask = Crop::new(Shape::rect(300.0, 20.0).anti_alias(seed % 2 == 0));
        let mask = mask.transform(Transform::IDENTITY.rotated(rng.range(0.0..TAU)));
        let far = (0..8).map(|_| scene![Transform::at(point(rng) * 3.0), Shape::rect(4.0, 4.0)]);
        let node = scene![mask, [Shape::rect(50.0, 50.0)], ..Vec::from_iter(far)];
        let mut stage = Game::new("slant", 96, 96).spawn(node).start(0).unwrap();
        renderer.render(&stage.display_list().unwrap(), &mut whole).unwrap();
        assert!(*stage.frame().unwrap() == whole, "seed {seed}");
    }
}

/// A few in view, and so many that are not: as roots, as children, and in small trees.
fn meadow(count: u32) -> Stage {
    let flower = |index: u32| {
        let at = Transform::xy(100.0 * (index % 50) as f32, 100.0 * (index / 50) as f32);
        scene![at, Shape::circle(4.0), [Text::new("daisy").size(4.0), LightLayers::UNLIT]]
    };
    let bed = scene![Name::new("bed"), Transform::IDENTITY, ..(0..count).map(flower)];
    let game =
        (0..count).fold(Game::new("meadow", 64, 64).spawn(bed), |game, it| game.spawn(flower(it)));
    let mut stage = game.start(0).unwrap();
    (0..3).for_each(|_| _ = stage.tick(&[]).and_then(|()| stage.frame()).unwrap());
    stage
}

#[test]
fn still_nodes_out_of_view_cost_a_frame_nothing_even_as_their_parent_moves() {
    let [few, many] = [200, 4000].map(|count| {
        let mut stage = meadow(count);
        let bed = stage.world().named("bed").unwrap();
        stage.world_mut().get_mut::<Transform>(bed).unwrap().position.x -= 90.0;
        stage.tick(&[]).unwrap();
        let before = flipstage::__private::visits().unwrap();
        assert_eq!(stage.frame().unwrap().pixel(42, 29), Color::WHITE);
        flipstage::__private::visits().unwrap() - before
    });
    assert_eq!(few, many);
}

#[test]
fn a_node_that_has_long_been_out_of_view_is_still_refused_when_it_goes_wrong() {
    let faults = [
        scene![Shape::circle(-1.0)],
        scene![Alpha(f32::NAN), Shape::circle(1.0)],
        scene![Text::new("a").size(-1.0)],
        scene![Sprite::new(&image(1, 1, |_, _| Color::RED)).region(Region::new(0, 0, 2, 2))],
    ];
    for fault in faults {
        let mut stage = meadow(20);
        let last = stage.world().children(stage.world().named("bed").unwrap()).last().unwrap();
        stage.world_mut().spawn_child(last, scene![Name::new("weed"), fault]).unwrap();
        for _ in 0..4 {
            stage.tick(&[]).unwrap();
            assert!(stage.frame().unwrap_err().to_string().contains("weed"));
        }
    }
}

#[test]
fn a_frame_is_new_only_if_something_in_view_has_changed() {
    let mut stage = meadow(20);
    let bed = stage.world().named("bed").unwrap();
    let shift = |stage: &mut Stage, by: f32| {
        stage.world_mut().get_mut::<Transform>(bed).unwrap().position.x += by;
        stage.tick(&[]).unwrap();
        stage.has_new_frame()
    };
    assert_eq!([0.0, 0.0, 1.0, 0.0].map(|by| shift(&mut stage, by)), [false, false, true, true]);
    assert!(!shift(&mut stage, -1.0) && shift(&mut stage, 2.0));
    stage.frame().unwrap();
    assert!(!stage.has_new_frame() && !shift(&mut stage, 0.0) && shift(&mut stage, -2.0));
}

#[test]
fn a_window_that_draws_only_what_changed_has_the_whole_frame_even_after_an_error() {
    let dots = scene![for row in 0..6 {
        [Transform::xy(0.0, 60.0 * row as f32 - 150.0), Shape::circle(9.0)]
    }];
    let (mut stage, mut rng) =
        (Game::new("dots", 32, 400).spawn(dots).start(0).unwrap(), Rng::new(1));
    let dots = Vec::from_iter(stage.world().query_filtered::<Entity, With<Shape>>());
    for _ in 0..300 {
        let radius = if rng.chance(0.05) { -1.0 } else { rng.range(1.0..30.0) };
        stage.world_mut().insert(*rng.pick(&dots).unwrap(), Shape::circle(radius)).unwrap();
        if rng.chance(0.2) {
            _ = stage.check();
        }
        if rng.chance(0.2) || stage.has_new_frame() && rng.chance(0.8) {
            assert_eq!(stage.clone().frame(), stage.frame());
        }
    }
}
