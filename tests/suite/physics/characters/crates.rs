//! Characters among dynamic bodies.

use super::*;

#[test]
fn it_pushes_a_sleeping_crate_steadily_and_not_into_a_wall() {
    let mut lab = Lab::with_hero();
    lab.add("crate", block(30.0, 8.0));
    lab.add("wall", slab((150.0, 0.0), (166.0, 60.0)));
    assert!(lab.run(200).is_asleep("crate"));
    lab.walk(60.0, 30);
    for _ in 0..60 {
        let before = lab.feet().x;
        // Friction takes half of 0.5 * 900 / 60 from the mean speed of each tick.
        near((lab.walk(60.0, 1).feet().x - before) / TICK, 56.0, 3.0);
    }
    near_point(lab.walk(60.0, 200).at("crate"), (142.0, 8.0), 0.3);
    near_point(lab.feet(), (129.0, 0.0), 0.3);
    near(lab.angle("crate"), 0.0, 0.01);
    assert_eq!(lab.story("hero"), "+floor +crate");
}

#[test]
fn it_cannot_push_what_grips_with_more_than_its_force() {
    for (force, moves) in [(800.0, false), (1_100.0, true)] {
        let mut lab = Lab::with_hero();
        // It grips with 0.5 * 900 * 2.
        lab.add("crate", scene![block(30.0, 8.0), Collider::rect(40.0, 16.0), Mass::new(2.0)]);
        lab.hero().push_force = force;
        assert_eq!(lab.walk(60.0, 120).at("crate").x > 45.0, moves, "{}", lab.at("crate"));
    }
}

#[test]
fn it_stands_on_a_stack_of_crates_which_falls_asleep() {
    let mut lab = Lab::with_floor(GRAVITY);
    lab.add("lower", block(0.0, 8.0));
    lab.add("upper", block(0.0, 24.0));
    lab.add("hero", hero(9.0, 60.0));
    lab.run(30);
    assert!((0..300).all(|_| lab.run(1).stands_on("upper")));
    near_point(lab.feet(), (9.0, 32.0), 0.4);
    assert!(lab.is_asleep("upper"));
    lab.hero().jump(20.0);
    near(lab.peak(40), 52.0, 0.4);
}

#[test]
fn it_rides_a_crate_that_rides_a_lift() {
    let mut lab = Lab::new(GRAVITY);
    lab.add("lift", scene![slab((-40.0, -8.0), (40.0, 0.0)), Body::kinematic()]);
    lab.add("crate", block(0.0, 8.0));
    lab.add("hero", hero(0.0, 16.0));
    lab.run(10).insert("lift", Velocity::xy(20.0, 60.0));
    assert!((0..200).all(|_| lab.run(1).stands_on("crate")));
    near_point(lab.feet() - lab.at("crate"), (0.0, 8.0), 0.3);
    near(lab.at("crate").y - lab.at("lift").y, 12.0, 0.3);
}

#[test]
fn its_weight_tips_a_seesaw() {
    let mut lab = Lab::new(GRAVITY);
    lab.add("floor", slab((-100.0, -30.0), (100.0, -14.0)));
    lab.add("plank", (Body::dynamic().pinned(), Collider::rect(80.0, 4.0)));
    lab.add("hero", hero(25.0, 2.0));
    assert!((0..120).all(|_| lab.run(1).stands_on("plank")));
    near(lab.angle("plank"), -0.307, 0.02);
}

#[test]
fn a_crate_rests_on_its_head_until_it_walks_away() {
    let mut lab = Lab::with_hero();
    lab.add("crate", block(0.0, 90.0));
    near_point(lab.run(240).at("crate"), (0.0, 28.0), 0.3);
    assert_eq!((lab.feet(), lab.is_asleep("crate")), (Vec2::ZERO, true));
    assert_eq!(lab.story("hero"), "+floor +crate");
    assert!(lab.walk(200.0, 90).at("crate").y < 12.0);
    assert_eq!(lab.story("hero"), "+floor +crate -crate");
}

#[test]
fn a_ball_bounces_off_it_and_both_are_told() {
    let mut lab = Lab::with_hero();
    let shot = (Body::dynamic().gravity_scale(0.0), Collider::circle(2.0).restitution(1.0));
    lab.add("shot", scene![Transform::xy(-80.0, 10.0), shot, Velocity::xy(900.0, 0.0)]);
    assert!(lab.run(20).velocity("shot").x < -100.0);
    assert_eq!((lab.story("shot"), lab.feet()), ("+hero -hero".into(), Vec2::ZERO));
}

#[test]
fn a_shot_meets_it_once_whichever_way_it_walks() {
    let solid = scene![Body::dynamic().gravity_scale(0.0), Collider::circle(2.0).restitution(1.0)];
    let sensor = scene![Body::kinematic(), Collider::circle(2.0).sensor()];
    for (shot, speed) in [solid, sensor].iter().flat_map(|it| [(it, -100.0), (it, 60.0)]) {
        for start in (0..40).map(|step| -80.0 - step as f32 / 2.0) {
            let mut lab = Lab::with_hero();
            let flight = (Transform::xy(start, 10.0), Velocity::xy(1200.0, 0.0));
            lab.add("shot", scene![shot.clone(), flight]);
            assert_eq!(lab.walk(speed, 15).story("shot"), "+hero -hero", "{speed} from {start}");
        }
    }
}

#[test]
fn at_half_speed_it_pushes_a_crate_as_far_in_twice_the_time() {
    let [normal, slow] = [(1.0, 60), (0.5, 120)].map(|(speed, ticks)| {
        let mut lab = Lab::with_floor(GRAVITY);
        lab.add("hero", scene![hero(0.0, 0.0), Speed(speed)]);
        lab.add("crate", scene![block(14.0, 8.0), Speed(speed)]);
        lab.walk(60.0, ticks).at("crate").x
    });
    assert!(normal > 60.0, "{normal}");
    near(slow, normal, 2.0);
}
