//! Bodies under `Speed` and `Paused`.

use flipstage::impact::HitStop;
use flipstage::prelude::*;

use super::lab::*;

fn group() -> Node {
    scene![
        [Name::new("ball"), ball(0.0, 300.0), Velocity::xy(100.0, 200.0).spin(2.0)],
        [Name::new("lift"), Body::kinematic(), Velocity::xy(30.0, 0.0)],
        [Name::new("crate"), block(-200.0, 8.0)],
    ]
}

#[test]
fn a_paused_subtree_stands_still_and_resumes_as_if_nothing_had_happened() {
    let mut lab = Lab::with_floor(500.0);
    lab.add("group", group());
    let mut unpaused = lab.run(10).clone();
    lab.insert("group", Paused);
    lab.edit::<Forces>("ball").impulse.x = 50.0;
    lab.run(100);
    for name in ["ball", "lift", "crate"] {
        assert_eq!(lab.get::<Transform>(name), unpaused.get::<Transform>(name));
        assert_eq!(lab.get::<Velocity>(name), unpaused.get::<Velocity>(name));
    }
    lab.remove::<Paused>("group");
    lab.run(30);
    unpaused.run(30);
    for name in ["ball", "lift", "crate"] {
        near_point(lab.at(name), unpaused.at(name), 0.01);
        near(lab.angle(name), unpaused.angle(name), 1e-3);
    }
    assert_eq!(lab.story("crate"), "+floor");
}

#[test]
fn a_paused_body_is_a_wall_to_others() {
    let mut lab = Lab::new(500.0);
    lab.add("frozen", scene![block(0.0, 0.0), Paused]);
    lab.add("ball", ball(0.0, 300.0));
    near(lab.run(120).at("ball").y, 16.0, 0.3);
    assert_eq!(lab.at("frozen"), Vec2::ZERO);
}

#[test]
fn at_half_speed_a_body_takes_twice_as_long_over_the_same_path() {
    let (mut normal, mut slow) = (Lab::with_floor(500.0), Lab::with_floor(500.0));
    normal.add("group", group());
    slow.add("group", scene![group(), Speed(0.5)]);
    for (lab, ticks) in [(&mut normal, 40), (&mut slow, 80)] {
        for _ in 0..ticks {
            lab.edit::<Forces>("ball").force.x = 20.0;
            lab.run(1);
        }
    }
    for name in ["ball", "lift"] {
        near_point(slow.at(name), normal.at(name), 0.5);
        near_point(slow.velocity(name), normal.velocity(name), 0.05);
    }
}

#[test]
fn a_pause_wakes_no_sleeper_and_puts_none_to_sleep() {
    let mut lab = Lab::new(500.0);
    let apple = scene![Name::new("apple"), ball(0.0, 0.0), Body::dynamic().asleep()];
    lab.add("tree", scene![[apple]]);
    lab.run(5).insert("tree", Paused);
    let (tree, pear) = (lab.id("tree"), lab.add("pear", ball(50.0, 0.0)));
    lab.world().set_parent(pear, tree).unwrap();
    lab.run(200).remove::<Paused>("tree");
    lab.run(5).world().trigger(HitStop::new(0.1));
    lab.run(30);
    assert!(lab.is_asleep("apple") && lab.at("apple") == Vec2::ZERO && lab.at("pear").y < -20.0);
}

#[test]
fn a_knock_in_a_hit_stop_comes_when_that_ends() {
    let mut lab = Lab::new(0.0);
    lab.add("enemy", scene![ball(0.0, 0.0), Mass::new(2.0)]);
    lab.run(1).world().trigger(HitStop::new(0.1));
    lab.run(1).insert("enemy", Action::impulse(300.0, 0.0, 0.0));
    lab.edit::<Forces>("enemy").force.y = 600.0;
    for _ in 0..3 {
        lab.run(1).edit::<Forces>("enemy").impulse.y = 100.0;
    }
    assert_eq!(lab.run(1).at("enemy"), Vec2::ZERO);
    near_point(lab.run(20).velocity("enemy"), (150.0, 0.0), 1e-3);
}

#[test]
fn a_field_that_comes_in_a_pause_moves_a_sleeper_after_it() {
    let mut lab = Lab::new(0.0);
    lab.add("apple", scene![ball(0.0, 0.0), Body::dynamic().asleep()]);
    lab.run(2).insert("apple", Paused);
    lab.run(2).add("wind", Field::linear_gravity(100.0, 0.0));
    assert_eq!(lab.run(200).at("apple"), Vec2::ZERO);
    lab.remove::<Paused>("apple");
    assert!(lab.run(30).at("apple").x > 5.0);
}
