//! Every form of collider.

use flipstage::prelude::*;
use proptest::prelude::{ProptestConfig, prop, proptest};

use super::lab::*;

const CUP: [(f32, f32); 8] = [
    (-30.0, 0.0),
    (30.0, 0.0),
    (30.0, 40.0),
    (20.0, 40.0),
    (20.0, 10.0),
    (-20.0, 10.0),
    (-20.0, 40.0),
    (-30.0, 40.0),
];

fn landing(ground: Node, x: f32) -> f32 {
    let mut lab = Lab::with_floor(500.0);
    lab.add("ground", ground);
    lab.add("probe", scene![ball(x, 100.0), Collider::rect(4.0, 4.0)]);
    lab.run(90).at("probe").y - 2.0
}

/// In square pixels, by way of the mass.
fn area(collider: Collider) -> f32 {
    let mut lab = Lab::new(0.0);
    lab.add("body", (Body::dynamic(), collider));
    lab.run(1).get::<Mass>("body").get() * 1024.0
}

fn sprite(rows: &[&str]) -> Sprite {
    let pixels = rows.iter().flat_map(|row| row.bytes());
    let bytes: Vec<u8> =
        pixels.flat_map(|one| [9, 9, 9, if one == b'#' { 128 } else { 127 }]).collect();
    Sprite::new(&Image::from_rgba(rows[0].len() as u32, rows.len() as u32, &bytes).unwrap())
}

#[test]
fn a_concave_polygon_holds_things_in_either_winding_and_mirrored() {
    let (forwards, backwards) = (Collider::polygon(CUP), Collider::polygon(CUP.into_iter().rev()));
    for (cup, scale) in [(forwards.clone(), 1.0), (backwards, 1.0), (forwards, -1.0)] {
        let ground = scene![cup, Transform::IDENTITY.scaled_xy(scale, 1.0)];
        near(landing(ground.clone(), 0.0), 10.0, 0.3);
        near(landing(ground, 25.0), 40.0, 0.3);
    }
}

#[test]
fn every_solid_form_weighs_its_area_and_rests_on_its_underside() {
    let parts = [-20.0, 20.0].map(|x| (Transform::xy(x, 0.0), Collider::circle(5.0)));
    let forms = [
        (Collider::capsule(40.0, 10.0), 300.0 + 25.0 * PI, 5.0),
        (Collider::capsule(10.0, 40.0), 300.0 + 25.0 * PI, 20.0),
        (Collider::capsule(10.0, 10.0), 25.0 * PI, 5.0),
        (Collider::polygon(CUP), 1200.0, 0.0),
        (Collider::compound(parts), 50.0 * PI, 5.0),
    ];
    for (collider, expected, depth) in forms {
        near(area(collider.clone()), expected, 0.01);
        let mut lab = Lab::with_floor(500.0);
        lab.add("body", (Transform::xy(0.0, 50.0), Body::dynamic().lock_rotation(), collider));
        near(lab.run(90).at("body").y, depth, 0.3);
    }
}

#[test]
fn a_polygon_may_touch_itself_at_a_point() {
    let hourglass = [(0, 0), (8, 0), (4, 4), (8, 8), (0, 8), (4, 4)];
    let on_a_side = [(0, 0), (8, 0), (8, 8), (4, 0), (0, 8)];
    let with_a_hole = [(0, 0), (4, 0), (2, 4), (6, 4), (4, 0), (8, 0), (8, 8), (0, 8)];
    for (corners, expected) in [(&hourglass[..], 32.0), (&on_a_side, 32.0), (&with_a_hole, 56.0)] {
        let corners = corners.iter().map(|corner| IVec2::from(*corner).as_vec2());
        near(area(Collider::polygon(corners.clone())), expected, 0.01);
        near(area(Collider::polygon(corners.rev())), expected, 0.01);
    }
}

#[test]
fn a_stretched_circle_is_an_ellipse() {
    let ground = scene![Collider::circle(10.0), Transform::IDENTITY.scaled_xy(20.0, 3.0)];
    near(landing(ground.clone(), 0.0), 30.0, 0.3);
    near(landing(ground, 100.0), 30.0 * 0.75_f32.sqrt(), 0.5);
}

#[test]
fn lines_stop_things_and_a_loop_is_hollow() {
    near(landing(scene![Collider::edge((-9.0, 30.0), (9.0, 30.0))], 0.0), 30.0, 0.3);
    near(landing(scene![Collider::chain(CUP)], 0.0), 10.0, 0.3);
    let room = [(-50.0, 20.0), (50.0, 20.0), (50.0, 150.0), (-50.0, 150.0)];
    near(landing(scene![Collider::chain_loop(room)], 0.0), 20.0, 0.3);
    let mixed =
        [Collider::chain(CUP), Collider::circle(3.0)].map(|part| (Transform::IDENTITY, part));
    near(landing(scene![Collider::compound(mixed)], 25.0), 40.0, 0.3);
}

#[test]
fn a_one_sided_line_is_solid_on_its_left_even_when_mirrored() {
    let line = |from, to| Collider::edge((from, 30.0), (to, 30.0)).one_sided();
    let mirror = Transform::IDENTITY.scaled_xy(-1.0, 1.0);
    near(landing(scene![line(50.0, -50.0)], 0.0), 30.0, 0.3);
    near(landing(scene![line(50.0, -50.0), mirror], 0.0), 30.0, 0.3);
    near(landing(scene![line(-50.0, 50.0)], 0.0), 0.0, 0.3);
}

#[test]
fn a_box_slides_along_a_chain_of_a_hundred_links_without_a_snag() {
    let points = || (0..=100).rev().map(|link| (16.0 * link as f32, 0.0));
    for ground in [Collider::chain(points()), Collider::chain(points()).one_sided()] {
        let mut lab = Lab::new(500.0);
        lab.add("ground", ground.friction(0.0));
        let slider = Collider::rect(16.0, 16.0).friction(0.0);
        lab.add("box", scene![block(20.0, 8.0), slider, Velocity::xy(300.0, 0.0)]);
        near_point(lab.run(300).at("box"), (1520.0, 8.0), 0.5);
    }
}

#[test]
fn a_sprites_collider_follows_its_alpha_size_anchor_and_flip() {
    let steps = sprite(&["####....", "####....", "####....", "########", "########", "########"]);
    let steps = steps.size(80.0, 60.0).anchor(0.5, 0.0);
    let landings = |sprite: &Sprite| {
        [-20.0, 20.0].map(|x| landing(scene![Collider::from_sprite(sprite)], x).round())
    };
    assert_eq!(landings(&steps), [60.0, 30.0]);
    assert_eq!(landings(&steps.clone().flip_x(true)), [30.0, 60.0]);
    assert_eq!(landings(&steps.clone().flip_y(true)), [60.0, 60.0]);
    near(area(Collider::from_sprite(&steps)), 3600.0, 0.1);
    near(area(Collider::from_sprite(&steps.region(Region::new(4, 0, 4, 6)))), 2400.0, 0.1);
}

#[test]
fn outlines_run_counter_clockwise_around_each_part() {
    let mirrored = Transform::xy(100.0, 0.0).scaled_xy(-1.0, 1.0);
    let parts = [
        (Transform::IDENTITY, Collider::circle(10.0)),
        (Transform::IDENTITY, Collider::capsule(10.0, 40.0)),
        (mirrored, Collider::polygon(CUP)),
        (mirrored, Collider::chain(CUP)),
    ];
    let outlines = Collider::compound(parts).outlines();
    for (outline, expected) in outlines.iter().zip([100.0 * PI, 300.0 + 25.0 * PI, 1200.0]) {
        let sides = outline.points.iter().zip(outline.points.iter().cycle().skip(1));
        near(sides.map(|(from, to)| from.perp_dot(*to) / 2.0).sum(), expected, 1.0);
        assert!(outline.is_closed && outline.is_solid);
    }
    assert!(!outlines[3].is_closed && outlines[3].points.contains(&vec2(130.0, 0.0)));
    assert_eq!(Collider::circle(-1.0).outlines(), []);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_star_weighs_what_its_triangles_do(radii in prop::collection::vec(2.0_f32..80.0, 4..40)) {
        let step = TAU / radii.len() as f32;
        let corners = (0..).zip(&radii).map(|(at, radius)| Vec2::from_angle(step * at as f32) * radius);
        let neighbours = radii.iter().zip(radii.iter().cycle().skip(1));
        let expected: f32 = neighbours.map(|(one, next)| one * next * math::sin(step) / 2.0).sum();
        near(area(Collider::polygon(corners)), expected, expected * 1e-3);
    }

    #[test]
    fn any_speckled_sprite_makes_a_collider(rows in prop::collection::vec("#[#.]{11}", 12)) {
        let opaque = rows.concat().matches('#').count() as f32;
        let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
        let area = area(Collider::from_sprite(&sprite(&rows)));
        assert!(area >= 0.7 * opaque && area <= 160.0, "{area} for {opaque} pixels");
    }
}
