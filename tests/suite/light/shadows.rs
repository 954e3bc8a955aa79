//! Shadows, against rays from the light.

use flipstage::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::in_the_dark;
use crate::draw::{assert_refused, center_of, grid, image};

fn flood() -> Light {
    Light::new(200.0).falloff(0.0)
}

fn crosses([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> bool {
    let parts = |from: Vec2, to: Vec2, p: Vec2, q: Vec2| {
        (to - from).perp_dot(p - from) * (to - from).perp_dot(q - from) < 0.0
    };
    parts(a, b, c, d) && parts(c, d, a, b)
}

/// Asserts that each pixel is dark or lit, wherever `is_hidden` says the same all over it.
#[track_caller]
fn assert_shadow(light: Vec2, caster: Node, is_hidden: impl Fn(Vec2) -> bool) {
    let frame = in_the_dark(scene![[Transform::at(light), flood()], ..[caster]]);
    let mut wrong = grid(64, 64).filter(|&(x, y)| {
        let is_dark = frame.pixel(x, y).r < 128;
        let offsets = grid(5, 5).map(|(i, j)| center_of(5, i, j) * 0.3);
        offsets.into_iter().all(|offset| is_hidden(center_of(64, x, y) + offset) != is_dark)
    });
    assert_eq!(wrong.next(), None);
}

fn point() -> impl Strategy<Value = Vec2> {
    (-40.0..40_f32, -40.0..40_f32).prop_map(Vec2::from)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 30, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_line_hides_what_lies_behind_any_of_it(light in point(), points in vec(point(), 2..6)) {
        let line = Shape::line(points.clone()).stroke(Color::TRANSPARENT, 1.0);
        assert_shadow(light, scene![line, CastsShadow], |point| {
            points.windows(2).any(|ends| crosses([light, point], [ends[0], ends[1]]))
        });
    }

    #[test]
    fn a_circle_hides_what_lies_beyond_its_far_side(
        (light, center, radius) in (point(), point(), 2.0..30_f32),
        mirror in prop::sample::select(vec![1.0, -1.0]),
    ) {
        let place = Transform::at(center).scaled_xy(mirror, 1.0);
        assert_shadow(light, scene![place, Shape::circle(radius), CastsShadow], |point| {
            let along = point - light;
            let share = ((center - light).dot(along) / along.length_squared()).clamp(0.0, 1.0);
            center.distance(light + along * share) < radius && center.distance(point) > radius
        });
    }
}

#[test]
fn shapes_colliders_and_sprites_of_one_outline_cast_one_shadow() {
    let with = |caster| {
        let lamp = scene![Transform::xy(-20.0, 0.0), flood()];
        in_the_dark(scene![..[lamp], [Transform::xy(4.0, 0.0), ..[caster]]])
    };
    let expected = with(scene![Shape::rect(8.0, 10.0), CastsShadow]);
    // The shadow's edge is the line from the light through (0, 5): a quarter of a pixel per column.
    let column = [21, 22, 23, 24].map(|y| expected.pixel(48, y).r);
    assert_eq!((column, expected.pixel(36, 32)), ([255, 223, 0, 0], Color::WHITE));
    let white = Sprite::new(&image(8, 10, |_, _| Color::WHITE)).anchor(0.0, 0.0);
    let clockwise = [(-4.0, -5.0), (-4.0, 5.0), (4.0, 5.0), (4.0, -5.0)];
    for caster in [
        scene![Shape::polygon(clockwise), CastsShadow],
        scene![Collider::rect(8.0, 10.0), CastsShadow],
        scene![Transform::xy(-4.0, -5.0), white, CastsShadow],
    ] {
        assert_eq!(with(caster), expected);
    }
}

#[test]
fn a_hidden_caster_and_a_shadowless_light_leave_no_shadow() {
    let wall = || scene![Transform::xy(9.0, 0.0), Shape::rect(2.0, 99.0), CastsShadow];
    let behind = |node| in_the_dark(node).pixel(60, 32);
    assert_eq!(behind(scene![flood(), ..[wall()]]), Color::BLACK);
    assert_eq!(behind(scene![flood().shadowless(), ..[wall()]]), Color::WHITE);
    assert_eq!(behind(scene![flood(), [Hidden, ..[wall()]]]), Color::WHITE);
}

fn solid_tiles() -> TileMap {
    TileMap::new(&Tileset::new(&image(8, 8, |_, _| Color::WHITE), 8, 8)).solid()
}

#[test]
fn tiles_and_slices_cast_the_shadow_of_their_outline() {
    let with = |caster| {
        let lamp = scene![Transform::xy(-20.0, 0.0), flood()];
        let frame = in_the_dark(scene![..[lamp], ..[caster]]);
        grid(64, 64).map(|(x, y)| frame.pixel(x, y) == Color::BLACK).collect::<Vec<_>>()
    };
    let expected = with(scene![Transform::xy(8.0, 0.0), Collider::rect(16.0, 16.0), CastsShadow]);
    let tiles = |x: i32, y: i32| {
        let mut map = solid_tiles();
        map.fill((x, y), (x + 1, y + 1), 0);
        scene![Transform::xy(x as f32 * -8.0, y as f32 * -8.0 - 8.0), map]
    };
    let blocks = flipstage::blocks::wall(flipstage::blocks::Axis::X, 2, 2);
    let slice = flipstage::blocks::Slice::new(&blocks, flipstage::blocks::Axis::Z, 0);
    let hero = scene![Transform::xy(-10.0, 9.0), Character::new(), Collider::rect(4.0, 4.0)];
    for level in [
        tiles(0, 0),
        tiles(31, 31),
        scene![Transform::IDENTITY, ..[tiles(0, 0), hero]],
        scene![slice.block_size(8.0).node().unwrap(), Transform::xy(0.0, -8.0)],
    ] {
        assert!(with(scene![level, CastsShadow]) == expected);
    }
    assert!(!with(scene![solid_tiles(), CastsShadow]).contains(&true));
    assert_refused(scene![solid_tiles().passable(), CastsShadow], "make its tiles solid");
}

#[test]
fn a_long_wall_of_tiles_is_lit_and_has_the_dark_behind_it() {
    let mut map = solid_tiles();
    map.fill((-900, -1), (900, 0), 0);
    for (side, behind) in [(1.0, 60), (-1.0, 4)] {
        let lamp = scene![Transform::xy(3.0, 20.0 * side), flood()];
        let frame = in_the_dark(scene![..[lamp], [map.clone(), CastsShadow]]);
        for x in 0..64 {
            let column = [behind, 32, 64 - behind].map(|y| frame.pixel(x, y));
            assert_eq!(column, [Color::BLACK, Color::WHITE, Color::WHITE]);
        }
    }
}
