//! Ranges, distances and facing.

use flipstage::prelude::*;

use crate::physics::lab::*;

#[test]
fn position_ranges_hold_in_the_parents_space_and_may_be_open() {
    let mut lab = Lab::new(0.0);
    let rules = Constraint::x(-10.0..=10.0).and(Constraint::y(5.0..));
    let node = scene![Name::new("node"), Transform::xy(99.0, -99.0), rules];
    lab.add("parent", scene![Transform::xy(100.0, 0.0).scaled(2.0), ..node]);
    assert_eq!(lab.run(1).at("node"), vec2(120.0, 10.0));
    lab.edit::<Transform>("node").position = vec2(-3.0, 1e6);
    assert_eq!(lab.run(1).get::<Transform>("node").position, vec2(-3.0, 1e6));
}

#[test]
fn a_distance_is_kept_from_a_point_or_a_node_in_the_world() {
    for (start, expected) in
        [((60.0, 80.0), (30.0, 40.0)), ((3.0, 4.0), (6.0, 8.0)), ((0.0, 0.0), (10.0, 0.0))]
    {
        for target in [Target::from(Vec2::ZERO), "post".into()] {
            let mut lab = Lab::new(0.0);
            lab.add("post", Transform::IDENTITY);
            let place = Transform::at(Vec2::from(start) / vec2(-2.0, 4.0));
            let goat = scene![Name::new("goat"), place, Constraint::distance(target, 10.0..=50.0)];
            lab.add("field", scene![Transform::IDENTITY.scaled_xy(-2.0, 4.0), ..goat]);
            near_point(lab.run(1).at("goat"), expected, 1e-3);
        }
    }
}

#[test]
fn a_tail_follows_its_head_within_one_tick() {
    let mut lab = Lab::new(0.0);
    let link = |index: u8| {
        scene![Name::new(index.to_string()), Constraint::distance(Target::Previous, ..=10.0)]
    };
    lab.add("snake", scene![[Body::kinematic(), Velocity::xy(6000.0, 0.0)], ..(1..=5).map(link)]);
    near_point(lab.run(1).at("5"), (50.0, 0.0), 1e-3);
}

#[test]
fn a_rotation_goes_to_the_nearer_end_of_its_range() {
    for (start, expected) in [(0.5, 0.5), (1.5, 1.0), (-2.0, 0.0), (6.0, 0.0), (0.5 + TAU, 0.5)] {
        let mut lab = Lab::new(0.0);
        lab.add("dial", (Transform::IDENTITY.rotated(start), Constraint::rotation(0.0..=1.0)));
        near(lab.run(1).angle("dial"), expected, 1e-5);
    }
}

#[test]
fn a_node_faces_where_its_target_is_after_physics_under_any_parent() {
    let parents = [Transform::IDENTITY, Transform::xy(9.0, 9.0).rotated(2.0).scaled_xy(-1.0, 3.0)];
    for (parent, front) in
        parents.into_iter().flat_map(|parent| [(parent, 0.0), (parent, PI / 2.0)])
    {
        let mut lab = Lab::new(0.0);
        let gun =
            scene![Name::new("gun"), Transform::xy(5.0, 0.0), Constraint::face_with("bird", front)];
        lab.add("tower", scene![parent, ..gun]);
        lab.add("bird", scene![ball(-80.0, 50.0), Velocity::xy(600.0, 0.0)]);
        let barrel =
            lab.run(5).get::<WorldTransform>("gun").affine().matrix2 * Vec2::from_angle(front);
        near_point(barrel.normalize(), (lab.at("bird") - lab.at("gun")).normalize(), 1e-4);
        let last = lab.angle("gun");
        lab.despawn("bird");
        assert_eq!(lab.run(5).angle("gun"), last);
    }
}

#[test]
fn later_rules_have_the_last_word() {
    let mut lab = Lab::new(0.0);
    lab.add("gun", Constraint::face(vec2(-9.0, -1.0)).and(Constraint::rotation(0.0..=3.0)));
    assert_eq!(lab.run(1).angle("gun"), 3.0);
}

#[test]
fn a_dynamic_body_loses_only_the_velocity_that_is_held_back() {
    let mut lab = Lab::new(500.0);
    let rules = Constraint::y(-20.0..).and(Constraint::rotation(..=1.0));
    lab.add("ball", scene![ball(0.0, 0.0), Velocity::xy(30.0, 0.0).spin(2.0), rules]);
    near_point(lab.run(120).at("ball"), (60.0, -20.0), 0.01);
    near_point(lab.velocity("ball"), (30.0, 0.0), 1e-4);
    assert_eq!(lab.get::<Velocity>("ball").spin, 0.0);
    assert_eq!(lab.angle("ball"), 1.0);
}

#[test]
fn a_rule_that_makes_no_sense_is_named() {
    let faults = [
        (scene![Constraint::x(1.0..=0.0)], "range"),
        (scene![Constraint::rotation(f32::NAN..)], "range"),
        (scene![Constraint::distance(Vec2::ZERO, ..=-1.0)], "distance"),
        (scene![Constraint::face(Vec2::NAN)], "point"),
        (scene![Reach::new(Vec2::ZERO, 1)], "ancestors"),
    ];
    for (node, cause) in faults {
        let mut lab = Lab::new(0.0);
        lab.add("culprit", node);
        let message = lab.failure();
        assert!(message.contains("\"culprit\"") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_name_finds_the_first_bearer_that_a_search_outwards_meets() {
    fn first(world: &World, top: Entity, own: Entity) -> Option<Entity> {
        let below = || world.children(top).find_map(|child| first(world, child, own));
        Some(top).filter(|it| *it != own && world.name(*it) == "twin").or_else(below)
    }
    for seed in 0..200 {
        let (mut world, mut nodes, rng) = (World::new(), Vec::new(), &mut Rng::new(seed));
        for _ in 0..40 {
            let node = world.spawn(Name::new(if rng.chance(seed as f32 / 600.0) {
                "twin"
            } else {
                "other"
            }));
            rng.pick(&nodes)
                .filter(|_| seed % 2 == 0 || nodes.len() % 9 != 0)
                .inspect(|it| world.set_parent(node, **it).unwrap());
            nodes.push(node);
        }
        let mut children = Vec::from_iter(world.children(nodes[0]));
        rng.shuffle(&mut children);
        world.reorder_children(nodes[0], children).unwrap();
        for &own in &nodes {
            let mut line = std::iter::successors(Some(own), |node| world.parent(*node));
            let earliest = || world.names().find_all("twin").find(|it| *it != own);
            let expected = line.find_map(|top| first(&world, top, own)).or_else(earliest);
            assert_eq!(
                Target::from("twin").find(own, &world.query(), world.names()).ok().flatten(),
                expected
            );
        }
    }
}

#[test]
fn a_chain_costs_in_proportion_to_its_links() {
    let [short, long] = [100, 1000].map(|links| {
        let link = |_| scene![Transform::IDENTITY, Constraint::distance(Target::Previous, ..=10.0)];
        let mut stage =
            Game::new("chain", 8, 8).spawn(scene![..(0..links).map(link)]).start(0).unwrap();
        let before = flipstage::__private::visits().unwrap();
        stage.tick(&[]).unwrap();
        flipstage::__private::visits().unwrap() - before
    });
    assert!(long <= 11 * short, "{short} and {long}");
}
