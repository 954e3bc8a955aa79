//! Ground is solid inside, whatever it is made of.

use flipstage::blocks::{Axis, Slice, wall};
use flipstage::prelude::*;
use proptest::prelude::*;

use super::lab::*;

pub fn tileset() -> Tileset {
    Tileset::new(&Image::from_rgba(32, 16, &[255; 32 * 16 * 4]).unwrap(), 16, 16)
        .shape(1, [(0.0, 0.0), (16.0, 0.0), (16.0, 8.0), (0.0, 8.0)])
        .shape(1, [(0.0, 8.0), (16.0, 8.0), (16.0, 16.0), (0.0, 16.0)])
}

fn tiles(id: u32, from: (i32, i32), to: (i32, i32)) -> TileMap {
    let mut map = TileMap::new(&tileset()).solid();
    map.fill(from, to, id);
    map
}

/// Each covers the rectangle from the origin to (128, 48).
fn grounds() -> [(&'static str, Node); 7] {
    let corners = [(0.0, 0.0), (128.0, 0.0), (128.0, 48.0), (0.0, 48.0)];
    let notched = corners.into_iter().chain([(0.0, 30.0), (9.0, 24.0), (0.0, 20.0)]);
    let place = |at: u8| Transform::xy(f32::from(at % 8 * 16 + 8), f32::from(at / 8 * 16 + 8));
    let squares = (0..24).map(|at| (place(at), Collider::rect(16.0, 16.0)));
    [
        ("tiles", scene![tiles(0, (0, 0), (7, 2))]),
        ("tile shapes", scene![tiles(1, (0, 0), (7, 2))]),
        ("a slice", Slice::new(&wall(Axis::X, 8, 3), Axis::Z, 0).node().unwrap()),
        ("a loop", scene![Collider::chain_loop(corners).one_sided()]),
        ("a concave polygon", scene![Collider::polygon(notched)]),
        ("a compound", scene![Collider::compound(squares.clone())]),
        (
            "rectangles",
            scene![for square in squares {
                [square]
            }],
        ),
    ]
}

#[test]
fn a_body_that_is_placed_in_ground_comes_out_on_top() {
    let shapes = [Collider::rect(12.0, 12.0), Collider::circle(6.0), Collider::capsule(20.0, 12.0)];
    for (kind, ground) in grounds() {
        for (shape, y) in
            shapes.iter().flat_map(|it| [47.0, 48.0, 36.0, 24.0, 14.0].map(|y| (it, y)))
        {
            for x in [60.0, 64.0] {
                let mut lab = Lab::new(900.0);
                lab.add("ground", ground.clone());
                lab.add("body", (Transform::xy(x, y), Body::dynamic(), shape.clone()));
                let end = lab.run(120).at("body");
                assert!(
                    (end - vec2(x, 54.0)).abs().cmplt(vec2(16.0, 0.3)).all(),
                    "{shape:?} at {x}, {y} in {kind}: {end}"
                );
            }
        }
    }
}

#[test]
fn a_body_comes_up_through_chunks_that_have_no_border() {
    let mut lab = Lab::new(900.0);
    lab.add("ground", tiles(0, (-40, -40), (70, 33)));
    lab.add("body", block(250.0, 250.0));
    near_point(lab.run(300).at("body"), (250.0, 34.0 * 16.0 + 8.0), 0.3);
    assert!(lab.run(120).is_asleep("body"));
}

#[test]
fn a_body_that_sticks_out_of_a_wall_or_a_ceiling_leaves_that_way() {
    for (start, way) in [(vec2(2.0, 24.0), Vec2::NEG_X), (vec2(60.0, 2.0), Vec2::NEG_Y)] {
        let mut lab = Lab::new(100.0);
        lab.add("ground", tiles(0, (0, 0), (7, 2)));
        lab.add("body", block(start.x, start.y));
        assert!((lab.run(30).at("body") - start).dot(way) > 9.5, "{}", lab.at("body"));
    }
}

#[test]
fn tiles_that_are_put_on_a_sleeping_body_lift_it() {
    let mut lab = Lab::new(900.0);
    lab.add("ground", tiles(0, (0, 0), (7, 0)));
    lab.add("body", block(60.0, 24.0));
    assert!(lab.run(200).is_asleep("body"));
    lab.edit::<TileMap>("ground").fill((0, 1), (7, 5), 0);
    near_point(lab.run(120).at("body"), (60.0, 104.0), 0.3);
}

#[test]
fn a_character_within_ground_stays_there_or_comes_out_on_top() {
    for (kind, ground) in grounds() {
        for y in [12.0, 24.0, 36.0, 47.0] {
            let mut lab = Lab::new(900.0);
            lab.add("ground", ground.clone());
            lab.add("hero", (Transform::xy(60.0, y), Character::new(), Collider::rect(10.0, 20.0)));
            let (end, hero) = (lab.run(120).at("hero").y, lab.get::<Character>("hero"));
            assert!(end >= y && end <= 58.0 && hero.is_grounded(), "{y} in {kind}: {end}");
            assert_eq!(hero.is_crushed(), end < 58.0, "{y} in {kind}: {end}");
        }
    }
}

#[test]
fn queries_and_sensors_find_the_inside() {
    let (inside, probe) = (vec2(60.0, 24.0), Collider::circle(2.0));
    for (kind, ground) in grounds() {
        let mut lab = Lab::new(0.0);
        lab.add("ground", ground);
        lab.add("sensor", (Transform::at(inside), probe.clone().sensor()));
        let watcher = probe.clone().reports(Layers::ALL);
        lab.add("shot", (Transform::xy(90.0, 24.0), Body::kinematic(), watcher));
        assert!(lab.run(2).heard("sensor").len() == 1 && lab.heard("shot").len() == 1, "{kind}");
        let colliders = Colliders::of(lab.world());
        assert_eq!(colliders.at(inside).len(), 1, "{kind}");
        assert_eq!(colliders.at(vec2(60.0, 48.0)).len(), 1, "{kind}");
        assert_eq!(colliders.at(vec2(60.0, 48.1)), [], "{kind}");
        assert_eq!(colliders.overlapping(&probe, Transform::at(inside)).len(), 1, "{kind}");
        assert_eq!(colliders.ray(inside, inside + 1.0).unwrap().distance, 0.0, "{kind}");
    }
}

#[test]
fn a_chunk_without_a_border_answers_queries() {
    let mut lab = Lab::new(0.0);
    lab.add("ground", (Transform::IDENTITY.scaled_xy(-1.0, 1.0), tiles(0, (-9, -9), (40, 40))));
    let (inside, probe) = (vec2(-250.0, 250.0), Collider::circle(2.0));
    lab.add("sensor", (Transform::at(inside), probe.clone().sensor()));
    assert_eq!(lab.run(2).heard("sensor").len(), 1);
    let colliders = Colliders::of(lab.world());
    assert_eq!((colliders.at(inside).len(), colliders.in_rect(inside, inside + 5.0).len()), (1, 1));
    assert_eq!(colliders.cast(&probe, Transform::at(inside), Vec2::X).unwrap().distance, 0.0);
    assert_eq!(colliders.ray(vec2(-250.0, 700.0), inside).unwrap().point.y.round(), 656.0);
    assert!(colliders.cast(&probe, Transform::xy(-250.0, 700.0), vec2(0.0, -600.0)).is_some());
}

#[test]
fn a_cave_is_hollow() {
    let mut map = tiles(0, (0, 0), (4, 4));
    map.remove((2, 2));
    let rock = wall(Axis::X, 5, 5) + flipstage::blocks::block("air").translate(2, 2, 0);
    for ground in [scene![map], Slice::new(&rock, Axis::Z, 0).node().unwrap()] {
        let mut lab = Lab::new(900.0);
        lab.add("ground", ground);
        lab.add("body", scene![ball(40.0, 42.0), Collider::circle(3.0)]);
        near_point(lab.run(60).at("body"), (40.0, 35.0), 0.3);
        assert_eq!(Colliders::of(lab.world()).at(vec2(40.0, 45.0)), []);
    }
}

#[test]
fn a_snapshot_of_a_buried_body_goes_on_as_the_original() {
    let mut lab = Lab::new(900.0);
    lab.add("ground", (tiles(0, (0, 0), (7, 5)), Body::kinematic(), Velocity::xy(9.0, 3.0)));
    lab.add("body", block(60.0, 40.0));
    let mut copy = lab.run(10).clone();
    let end = lab.run(80).world().state_hash();
    near(lab.at("body").y - lab.at("ground").y, 104.0, 0.3);
    drop(lab);
    assert_eq!(copy.run(80).world().state_hash(), end);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_tiles_that_are_put_on_something_send_it_through_a_thin_floor(
        cells in prop::collection::vec(prop::bool::weighted(0.7), 24),
        (x, kind) in (-16..16_i8, 0..4_usize),
    ) {
        let mut lab = Lab::new(900.0);
        lab.add("ground", tiles(0, (-30, -1), (30, -1)));
        let victims = [
            block(0.0, 0.0),
            ball(0.0, 0.0),
            scene![Character::new(), Collider::rect(10.0, 20.0)],
            scene![Character::new(), Collider::rect(24.0, 40.0)],
        ];
        lab.add("victim", scene![victims[kind].clone(), Transform::xy(x.into(), 21.0)]);
        lab.run(20);
        for (index, _) in (0..).zip(cells).filter(|(_, is_set)| *is_set) {
            lab.edit::<TileMap>("ground").set((index % 6 - 3, index / 6), 0);
        }
        prop_assert!(lab.run(90).at("victim").y > 0.0, "at {}", lab.at("victim"));
    }
}
