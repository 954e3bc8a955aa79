//! Bodies slide over a surface in pieces as over a whole one.

use flipstage::prelude::*;
use proptest::prelude::*;

use super::inside::tileset;
use super::lab::*;

fn pieces(piece: impl Fn(f32) -> Node) -> Node {
    scene![Transform::IDENTITY, ..(0..60_u8).map(|index| piece(f32::from(index) * 16.0))]
}

/// Each has its top at zero, from 0 to 960.
fn floors() -> [(&'static str, Node); 8] {
    let rect = |x: f32| scene![Transform::xy(x + 8.0, -8.0), Collider::rect(16.0, 16.0)];
    let uneven = |x: f32| {
        Collider::polygon([(x, 0.0), (x, -9.0 - x % 5.0), (x + 16.0, -20.0), (x + 16.0, 0.0)])
    };
    let parts = (0..60_u8).map(|index| (Transform::IDENTITY, uneven(f32::from(index) * 16.0)));
    let map = TileMap::new(&tileset()).solid().rows([('#', 0)], ["#"]);
    let ledge = |x: f32| scene![rect(x), Collider::rect(16.0, 16.0).one_way()];
    [
        ("rectangles", pieces(rect)),
        ("polygons", pieces(|x| scene![uneven(x)])),
        ("a compound", scene![Collider::compound(parts)]),
        ("edges", pieces(|x| scene![Collider::edge((x, 0.0), (x + 16.0, 0.0))])),
        ("maps", pieces(|x| scene![Transform::xy(x, -16.0), map.clone()])),
        ("kinematic bodies", pieces(|x| scene![rect(x), Body::kinematic()])),
        ("overlaps", pieces(|x| scene![rect(x), Collider::rect(20.0, 16.0)])),
        ("ledges and rectangles", pieces(|x| if x % 32.0 == 0.0 { rect(x) } else { ledge(x) })),
    ]
}

/// How far and how high a body gets that is driven along a floor for a second, in a turned world.
fn drive(floor: &Node, body: &Node, speed: f32, turn: f32) -> Vec2 {
    let (mut lab, place) = (Lab::new(0.0), Transform::IDENTITY.rotated(turn));
    let (along, up) = (place.forward(), place.forward().perp());
    lab.world().insert_resource(Gravity(up * -900.0));
    lab.add("floor", scene![floor.clone(), place]);
    lab.add("body", scene![body.clone(), Transform::at(along * 24.0 + up * 7.0).rotated(turn)]);
    let mut highest = lab.run(20).at("body").dot(up);
    for _ in 0..60 {
        let rise = lab.velocity("body").dot(up);
        lab.insert("body", Velocity::from(along * speed + up * rise));
        highest = highest.max(lab.run(1).at("body").dot(up));
    }
    vec2(lab.at("body").dot(along), highest)
}

#[test]
fn a_body_goes_as_far_over_pieces_as_over_a_slab() {
    let slab = scene![[Transform::xy(480.0, -8.0), Collider::rect(960.0, 16.0)]];
    let bodies = [
        scene![Body::dynamic().lock_rotation(), Collider::rect(14.0, 14.0)],
        scene![Body::dynamic(), Collider::rect(24.0, 14.0).friction(0.1)],
        scene![Body::dynamic(), Collider::circle(7.0)],
        scene![Body::dynamic().lock_rotation(), Collider::capsule(30.0, 14.0)],
    ];
    let trips =
        [(40.0, 0.0), (100.0, PI), (160.0, PI / 2.0), (220.0, 0.0), (430.0, 0.4), (800.0, 0.0)];
    for (index, body) in bodies.iter().enumerate() {
        for (speed, turn) in trips {
            let expected = drive(&slab, body, speed, turn);
            for (kind, floor) in floors() {
                let miss = drive(&floor, body, speed, turn) - expected;
                let is_alike = miss.x.abs() < 0.02 * speed && miss.y < 0.3;
                assert!(is_alike, "body {index} at {speed} on {kind} is {miss} off");
            }
        }
    }
}

#[test]
fn a_box_slides_over_narrow_gaps() {
    let floor =
        |width| pieces(|x| scene![Transform::xy(x + 8.0, -8.0), Collider::rect(width, 16.0)]);
    let body = scene![Body::dynamic().lock_rotation(), Collider::rect(14.0, 14.0)];
    for (width, speed) in [(15.9, 40.0), (15.0, 100.0), (12.0, 300.0)] {
        let [found, expected] = [width, 16.0].map(|width| drive(&floor(width), &body, speed, 0.0));
        near_point(found, expected, 0.02 * speed);
    }
}

#[test]
fn a_box_that_lands_on_a_seam_keeps_its_speed() {
    for start in 0..32_u8 {
        let mut lab = Lab::new(900.0);
        lab.add("floor", floors()[0].1.clone());
        let body = (Body::dynamic().lock_rotation(), Collider::rect(14.0, 14.0).friction(0.0));
        lab.add("box", (Transform::xy(20.0 + f32::from(start) / 2.0, 17.0), body));
        lab.insert("box", Velocity::xy(120.0, 0.0));
        assert!(lab.run(12).velocity("box").x > 60.0, "from {start}: {}", lab.velocity("box"));
    }
}

#[test]
fn a_box_takes_the_foot_of_a_ramp_and_stops_at_a_step_or_a_wall() {
    let ramp = Collider::polygon([(60.0, 0.0), (400.0, 0.0), (400.0, 100.0)]);
    let step = |top| Collider::polygon([(60.0, -9.0), (90.0, -9.0), (90.0, top), (60.0, top)]);
    let wall = Collider::polygon([(60.0, 0.0), (62.0, 0.0), (62.0, 40.0), (60.0, 40.0)]);
    for (obstacle, passes) in [(ramp, true), (step(2.0), false), (wall, false)] {
        for speed in [50.0, 73.0, 110.0, 900.0] {
            let mut lab = Lab::with_floor(900.0);
            lab.add("obstacle", obstacle.clone());
            lab.add("box", scene![block(30.0, 8.0), Body::dynamic().lock_rotation()]);
            for _ in 0..60 {
                lab.edit::<Velocity>("box").x = speed;
                lab.run(1);
            }
            let x = lab.at("box").x;
            assert!(if passes { x > 60.0 } else { x < 53.0 }, "{obstacle:?} at {speed}: {x}");
        }
    }
}

#[test]
fn an_elastic_ball_bounces_off_a_seam_as_off_a_flat_wall() {
    for start in 0..32_u8 {
        let mut lab = Lab::new(0.0);
        lab.add("floor", floors()[0].1.clone());
        let rubber = Collider::circle(8.0).restitution(1.0);
        let place = ball(100.0 + f32::from(start) / 2.0, 30.0);
        lab.add("ball", scene![place, rubber, Velocity::xy(0.0, -200.0)]);
        near_point(lab.run(20).velocity("ball"), (0.0, 200.0), 2.5);
    }
}

#[test]
fn a_piece_that_is_taken_away_leaves_a_real_corner() {
    let mut lab = Lab::new(0.0);
    lab.add("near", (Transform::xy(-20.0, -8.0), Collider::rect(40.0, 16.0)));
    lab.add("far", (Transform::xy(20.0, -8.0), Collider::rect(40.0, 16.0)));
    lab.run(1).despawn("near");
    lab.add("box", scene![block(-30.0, 5.0), Body::dynamic().lock_rotation()]);
    lab.insert("box", Velocity::xy(60.0, 0.0));
    near_point(lab.run(60).at("box"), (-8.0, 5.0), 0.3);
}

#[test]
fn a_box_slides_over_the_bends_of_a_line() {
    for speed in [40.0, 73.0, 110.0] {
        let mut lab = Lab::new(900.0);
        let points = (0..40_u8).map(|at| (f32::from(at) * 16.0, f32::from(at % 2)));
        lab.add("line", Collider::chain(points).friction(0.0));
        let slider = (Body::dynamic().lock_rotation(), Collider::rect(6.0, 6.0).friction(0.0));
        lab.add("box", (Transform::xy(8.0, 4.0), slider));
        for _ in 0..120 {
            lab.edit::<Velocity>("box").x = speed;
            lab.run(1);
        }
        near(lab.at("box").x, 8.0 + 2.0 * speed, 0.1 * speed);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Each cell is a square, a triangle that lacks one of its corners, or empty.
    #[test]
    fn no_true_corner_of_a_cave_in_pieces_is_taken_for_a_seam(
        kinds in prop::collection::vec(0..12_usize, 48),
        shape in 0..3_usize,
        kicks in prop::collection::vec((-500.0..500_f32, -500.0..500_f32), 20),
    ) {
        let mut lab = Lab::new(900.0);
        for (column, row) in (-1..9).flat_map(|column| (-1..9).map(move |row| (column, row))) {
            let is_wall = [column, row].iter().any(|at| !(0..8).contains(at));
            let kind = if is_wall { 0 } else { *kinds.get((row * 8 + column) as usize).unwrap_or(&9) };
            let square = [(0.0, 0.0), (16.0, 0.0), (16.0, 16.0), (0.0, 16.0)].into_iter().zip(1..);
            let corners = square.filter(|(_, number)| *number != kind).map(|(corner, _)| corner);
            let place = Transform::at(IVec2::new(column, row).as_vec2() * 16.0);
            if kind <= 4 {
                lab.add("piece", (place, Collider::polygon(corners)));
            }
        }
        let shapes = [Collider::rect(12.0, 12.0), Collider::circle(6.0), Collider::capsule(18.0, 12.0)];
        lab.add("body", (Transform::xy(64.0, 112.0), Body::dynamic(), shapes[shape].clone()));
        for (x, y) in kicks {
            lab.insert("body", Velocity::xy(x, y));
            for _ in 0..10 {
                let at = lab.run(1).at("body");
                let met = Colliders::of(lab.world()).without(lab.id("body")).at(at);
                prop_assert!(met.is_empty() && (at - 64.0).abs().max_element() < 64.0, "at {}", at);
            }
        }
    }
}
