//! How particles look over their life.

use flipstage::prelude::*;
use flipstage_raster::{Item, Particle};

use super::{assert_near, run};
use crate::draw::face;

/// The one particle of a life of 2 seconds, after half a second.
fn quarter_way(node: Transform, emitter: Emitter) -> Particle {
    let list = run(scene![node, emitter.burst(1).lifetime(2.0)], 30).display_list().unwrap();
    let Item::Particles(all) = &list.entries()[0].item else { panic!("{list}") };
    all.copies()[0]
}

fn look(emitter: Emitter) -> Particle {
    quarter_way(Transform::IDENTITY, emitter)
}

#[test]
fn rotation_and_scale_change_by_rate_and_by_keys() {
    let turning = Emitter::new().rotation(0.25).spin(1.0).rotation_keys([(0.0, 0.0), (0.5, 1.0)]);
    assert_near(look(turning).axis, Vec2::from_angle(1.25), 1e-5);
    let growing = Emitter::new().scale(2.0).scale_rate(4.0);
    assert_near(look(growing.clone()).axis, vec2(4.0, 0.0), 1e-5);
    assert_near(
        look(growing.clone().scale_keys([(0.0, 1.0), (1.0, 0.0)])).axis,
        vec2(3.0, 0.0),
        1e-5,
    );
    assert_near(
        look(growing.clone().scale_keys([(0.5, 3.0), (1.0, 0.0)])).axis,
        vec2(12.0, 0.0),
        1e-5,
    );
    assert_eq!(look(growing.scale_rate(-9.0)).axis, Vec2::ZERO);
}

#[test]
fn a_particle_takes_its_node_s_turn_and_size_or_faces_its_travel() {
    let node = Transform::IDENTITY.rotated(0.5).scaled(3.0);
    assert_near(quarter_way(node, Emitter::new()).axis, 3.0 * Vec2::from_angle(0.5), 1e-5);
    let falling = Emitter::new().speed(30.0).angle(0.0).acceleration(0.0, -80.0).facing_travel();
    assert_near(look(falling).axis, vec2(0.6, -0.8), 1e-5);
}

#[test]
fn colour_and_alpha_change_by_rate_and_by_keys() {
    let base = || Emitter::new().color(Color::rgb(200, 100, 0));
    let by_rate = base().color_rate(-100.0, 900.0, 20.0).alpha(0.9).alpha_rate(-1.0);
    assert_eq!(look(by_rate).tint, Color::rgba(150, 255, 10, 102));
    let by_keys = base().color_keys([(0.0, Color::WHITE), (1.0, Color::GREEN)]);
    assert_eq!(
        look(by_keys.alpha_keys([(0.0, 0.0), (0.1, 0.8)])).tint,
        Color::rgba(150, 100, 0, 204)
    );
}

#[test]
fn particles_draw_as_sprites_would_with_their_node_s_alpha_and_blend() {
    let sprite = Sprite::new(&face()).tint(Color::CYAN).anchor(0.25, 0.5);
    let emitter = Emitter::new().sprite(sprite.clone()).burst(12).area(24.0, 24.0).scale(1.5);
    let mut stage = run(scene![emitter, Alpha(0.6), Blend::Add], 1);
    let twins = super::particles(&stage).positions().iter().map(|position| {
        scene![Transform::at(*position).scaled(1.5), sprite.clone(), Alpha(0.6), Blend::Add]
    });
    let expected = crate::draw::frame(32, scene![..twins]);
    assert_eq!(*stage.frame().unwrap(), expected);
    assert!(expected.pixels().iter().filter(|pixel| **pixel != 0xff00_0000).count() > 300);
}

#[test]
fn fire_smoke_and_sparks() {
    let fade = [(0.0, 0.0), (0.2, 1.0), (1.0, 0.0)];
    let rising = Emitter::new().direction(PI / 2.0, 0.3).area(10.0, 2.0).prewarm(2.0);
    let fire = rising.clone().dots(16.0).rate(70.0).lifetime(0.5..0.9).speed(30.0..60.0);
    let fire = fire
        .scale_rate(-0.7)
        .color_keys([(0.0, Color::hex(0xff9030)), (1.0, Color::hex(0x601000))]);
    let smoke = rising.dots(14.0).rate(14.0).lifetime(2.0).speed(20.0).acceleration(6.0, 0.0);
    let smoke = smoke.scale_rate(0.7).color(Color::hex(0x9098a8)).alpha_keys(fade);
    let sparks =
        Emitter::new().rects(4.0, 1.0).burst(40).speed(20.0..70.0).acceleration(0.0, -120.0);
    let game = Game::new("particles", 144, 64).background(Color::hex(0x141824)).spawn(scene![
        [Transform::xy(-52.0, -22.0), fire, Blend::Add],
        [Transform::xy(-14.0, -24.0), smoke],
        [Transform::xy(42.0, 10.0), sparks.facing_travel().color(Color::hex(0xffd54a))],
    ]);
    flipstage_golden::play!(game, seed = 7).ticks(22).golden("effects").assert_replays();
}

#[test]
fn the_particles_of_a_node_that_faces_left_are_upright() {
    let node = Transform { scale: vec2(-2.0, 2.0), ..Transform::IDENTITY.rotated(0.25) };
    assert_near(quarter_way(node, Emitter::new()).axis, Vec2::from_angle(0.25) * 2.0, 1e-5);
}
