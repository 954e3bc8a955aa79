//! Lights, shadows and normal maps, against computed pixels.

mod falloff;
mod normals;
mod shadows;

use flipstage::draw::Frame;
use flipstage::prelude::*;

use crate::draw::{assert_refused, face, image};

/// A scene of 64 by 64 pixels over a white background, with no light but its own.
fn in_the_dark(node: Node) -> Frame {
    let game = Game::new("test", 64, 64).background(Color::WHITE).resource(Ambient(Color::BLACK));
    game.spawn(node).start(0).unwrap().frame().unwrap().clone()
}

/// The normal map of half a ball.
fn dome(side: u32) -> Image {
    image(side, side, |x, y| {
        let across = crate::draw::center_of(side, x, y) / (side as f32 / 2.0);
        let normal = [across.x, across.y, (1.0 - across.length_squared()).max(0.0).sqrt()];
        let [r, g, b] = normal.map(|part| (128.5 + 127.0 * part) as u8);
        Color::rgb(r, g, b)
    })
}

#[test]
fn bad_lights_and_casters_name_their_entity() {
    assert_refused(scene![Light::new(-4.0)], "light's radius is -4");
    assert_refused(scene![Light::new(f32::NAN)], "light's radius is not finite");
    assert_refused(scene![Light::new(9.0).intensity(-1.0)], "intensity is -1");
    assert_refused(scene![Light::new(9.0).falloff(f32::INFINITY)], "falloff is not finite");
    assert_refused(scene![Light::new(9.0).height(-2.0)], "height is -2");
    assert_refused(scene![Light::new(1e9)], "limit of 1e7");
    assert_refused(scene![CastsShadow], "no shape, collider or sprite");
}

#[test]
fn lights_print() {
    let tree = scene![
        Ambient(Color::GRAY),
        [
            Name::new("lamp"),
            Light::new(20.0).color(Color::ORANGE).layers(Layers::one(0)).shadowless()
        ],
        [Name::new("post"), Collider::rect(2.0, 4.0), CastsShadow],
        [Name::new("boss"), Sprite::new(&face()).normal_map(&dome(8)), LightLayers(Layers::one(4))],
        [
            Name::new("flame"),
            Emitter::new().rects(1.0, 1.0).burst(2).prewarm(0.1),
            LightLayers::UNLIT
        ],
    ];
    insta::assert_snapshot!(crate::draw::stage(16, tree).display_list().unwrap());
}

#[test]
fn two_lamps_among_crates() {
    let crate_ = Shape::rect(10.0, 10.0).fill(Color::hex(0xc89050));
    let tree = scene![
        Ambient(Color::hex(0x282c40)),
        [
            Transform::xy(-24.0, 10.0),
            Light::new(80.0).color(Color::hex(0xffc880)),
            Shape::circle(2.0),
            LightLayers::UNLIT
        ],
        [
            Transform::xy(44.0, -18.0),
            Light::new(50.0).color(Color::hex(0x60a0ff)),
            Shape::circle(2.0),
            LightLayers::UNLIT
        ],
        [Transform::xy(0.0, 4.0).rotated(0.4), crate_, CastsShadow],
        [Transform::xy(-38.0, -10.0), Shape::circle(5.0).fill(Color::hex(0x70c070)), CastsShadow],
        [Transform::xy(30.0, 0.0), Shape::line([(0.0, 0.0), (14.0, 4.0)]), CastsShadow],
    ];
    let game = Game::new("cellar", 128, 64).background(Color::hex(0xb8b8b8)).spawn(tree);
    flipstage_golden::play!(game).golden("shadows");
}

#[test]
fn balls_with_a_normal_map() {
    let disc = image(24, 24, |x, y| {
        let is_inside = crate::draw::center_of(24, x, y).length() < 12.0;
        if is_inside { Color::hex(0xe0e0e0) } else { Color::TRANSPARENT }
    });
    let ball = Sprite::new(&disc).normal_map(&dome(24));
    let tree = scene![
        Ambient(Color::hex(0x202020)),
        [Transform::xy(0.0, 16.0), Light::new(150.0).height(14.0).color(Color::hex(0xffe0b0))],
        for (x, turn) in [(-32.0, 0.0), (0.0, 0.0), (32.0, PI)] {
            [Transform::xy(x, -4.0).rotated(turn), ball.clone()]
        },
    ];
    let game = Game::new("relief", 96, 40).background(Color::hex(0x303848)).spawn(tree);
    flipstage_golden::play!(game).golden("relief");
}

#[test]
fn a_light_fades_with_its_node_in_a_layer_too() {
    let lamp = || scene![Alpha(0.5), Light::new(40.0)];
    assert!(in_the_dark(scene![lamp(), Effect::new()]) == in_the_dark(lamp()));
}

#[test]
fn what_a_shader_pulls_in_from_beyond_the_frame_is_lit() {
    let pull = || Shader::new(|pixel| pixel.color_at(vec2(3.0, 0.0))).reach(3.0);
    let sea = scene![pull(), [pull(), Shape::rect(200.0, 200.0).fill(Color::BLUE)]];
    let frame = in_the_dark(scene![[Light::new(500.0).falloff(0.0)], ..[sea]]);
    assert_eq!(frame.pixel(63, 32), frame.pixel(32, 32));
}

#[test]
fn a_flash_comes_after_a_swap_of_colours_and_after_the_lights() {
    let swap = Shader::palette_swap([(Color::RED, Color::BLUE)]);
    let enemy = scene![Name::new("enemy"), Shape::rect(8.0, 8.0).fill(Color::RED), swap];
    let [lit, dark] = [Color::WHITE, Color::BLACK].map(|light| {
        let game = Game::new("test", 8, 8).resource(Ambient(light)).spawn(enemy.clone());
        let mut stage = game.start(0).unwrap();
        let enemy = stage.world().named("enemy").unwrap();
        stage.world_mut().trigger_at(enemy, flipstage::impact::Flash::new(Color::WHITE, 0.2));
        (0..4).for_each(|_| stage.tick(&[]).unwrap());
        stage.frame().unwrap().pixel(4, 4)
    });
    assert!(lit.b > lit.r && lit.r > 60 && dark.g > 60, "{lit:?} and {dark:?}");
}

#[test]
fn a_level_that_has_lost_its_last_wall_casts_nothing() {
    let level = scene![CastsShadow, [Name::new("wall"), Collider::rect(8.0, 8.0)]];
    let mut stage = Game::new("test", 8, 8).spawn(level).start(0).unwrap();
    let (mut loose, wall) = (stage.clone(), stage.world().named("wall").unwrap());
    stage.world_mut().despawn(wall).unwrap();
    loose.world_mut().insert(wall, Body::dynamic()).unwrap();
    assert!(stage.frame().unwrap() == loose.frame().unwrap());
}

#[test]
fn a_capture_has_the_shadows_of_a_level_far_beyond_the_frame() {
    let level = scene![CastsShadow, [Transform::xy(600.0, 0.0), Collider::rect(8.0, 8.0)]];
    let lamp = scene![Transform::xy(580.0, 0.0), Light::new(50.0).falloff(0.0)];
    let floor = scene![Ambient(Color::BLACK), Shape::rect(2000.0, 64.0).fill(Color::WHITE)];
    let stage = Game::new("test", 64, 64).spawn(scene![..[floor, level, lamp]]).start(0).unwrap();
    let area = Bounds::new((0.0, -32.0), (700.0, 32.0));
    let picture = flipstage::draw::capture(stage.world(), area, 1.0).unwrap();
    assert_eq!([590, 615].map(|x| picture.pixel(x, 32)), [Color::WHITE, Color::BLACK].map(Some));
}

#[test]
fn a_node_that_darkens_what_is_beneath_it_is_captured_as_it_is() {
    let mark = scene![Name::new("mark"), Shape::rect(4.0, 4.0).fill(Color::GRAY), Blend::Multiply];
    let stage = Game::new("test", 8, 8).spawn(mark).start(0).unwrap();
    let (mark, area) = (stage.world().named("mark").unwrap(), Bounds::new((0.0, 0.0), (1.0, 1.0)));
    let picture = flipstage::draw::capture_node(stage.world(), mark, area, 1.0).unwrap();
    assert_eq!(picture.pixel(0, 0), Some(Color::GRAY));
}
