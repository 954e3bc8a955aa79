//! Nothing passes through anything, however fast either is.

use flipstage::prelude::*;

use super::lab::*;

fn pellet(x: f32, speed: f32) -> Node {
    scene![ball(x, 0.0), Collider::circle(2.0).restitution(1.0), Velocity::xy(speed, 0.0)]
}

#[test]
fn a_fast_ball_bounces_off_a_thin_paddle_of_every_kind_and_speed() {
    let heavy = Body::dynamic().lock_rotation();
    let paddles = [(Body::fixed(), 0.0), (Body::kinematic(), 0.0), (heavy, 0.0)].into_iter();
    let moving =
        [Body::kinematic(), heavy].map(|body| [-3000.0, -200.0, 200.0].map(|by| (body, by)));
    for (body, own_speed) in paddles.chain(moving.into_iter().flatten()) {
        for speed in [700.0, 2_300.0, 20_000.0] {
            for shape in [Collider::rect(2.0, 60.0), Collider::edge((0.0, -30.0), (0.0, 30.0))] {
                let mut lab = Lab::new(0.0);
                lab.add("paddle", (body, shape, Mass::new(1e6), Velocity::xy(own_speed, 0.0)));
                lab.add("ball", pellet(-131.0, speed));
                let case = format!("{:?} at {own_speed}, ball at {speed}", body.kind);
                for _ in 0..30 {
                    assert!(lab.run(1).at("ball").x < lab.at("paddle").x, "{case}");
                }
                near(lab.velocity("ball").x, 2.0 * own_speed - speed, 0.02 * speed);
                assert_eq!(lab.story("ball"), "+paddle -paddle", "{case}");
            }
        }
    }
}

#[test]
fn a_paddle_that_is_dragged_fast_strikes_a_sleeping_ball() {
    let mut lab = Lab::new(0.0);
    lab.add("paddle", Collider::rect(2.0, 60.0));
    lab.add("ball", pellet(110.0, 0.0));
    assert!(lab.run(60).is_asleep("ball"));
    for _ in 0..6 {
        lab.edit::<Transform>("paddle").position.x += 40.0;
        assert!(lab.run(1).at("ball").x > lab.at("paddle").x);
    }
    near(lab.velocity("ball").x, 2.0 * 40.0 * 60.0, 50.0);
}

#[test]
fn a_swinging_flipper_strikes_a_ball() {
    let mut lab = Lab::new(0.0);
    let blade = scene![Transform::xy(40.0, 0.0), Collider::rect(80.0, 2.0)];
    let start = Transform::IDENTITY.rotated(-0.8);
    lab.add("flipper", scene![start, Body::kinematic(), Velocity::ZERO.spin(20.0), ..blade]);
    lab.add("ball", pellet(60.0, 0.0));
    near(lab.run(6).velocity("ball").length(), 2.0 * 20.0 * 60.0, 100.0);
}

#[test]
fn a_fast_ball_that_only_just_misses_is_untouched() {
    let mut lab = Lab::new(0.0);
    let paddle = (Body::kinematic(), Velocity::xy(-300.0, 0.0), Collider::rect(2.0, 60.0));
    lab.add("paddle", (Transform::xy(0.0, 33.0), paddle));
    lab.add("ball", pellet(-131.0, 3000.0));
    near_point(lab.run(10).at("ball"), (369.0, 0.0), 0.01);
    assert_eq!(lab.story("ball"), "");
}

#[test]
fn a_discrete_body_may_pass_through_what_moves() {
    let mut lab = Lab::new(0.0);
    lab.add("paddle", (Body::kinematic(), Collider::rect(2.0, 60.0)));
    lab.add("ball", scene![pellet(-131.0, 3000.0), Body::dynamic().discrete()]);
    near(lab.run(10).at("ball").x, 369.0, 0.01);
}

#[test]
fn a_box_of_fast_balls_and_a_stirrer_loses_none() {
    let mut lab = Lab::new(0.0);
    let corners = [(-100.0, -100.0), (100.0, -100.0), (100.0, 100.0), (-100.0, 100.0)];
    lab.add("box", Collider::chain_loop(corners));
    lab.add("stirrer", (Body::kinematic(), Velocity::ZERO.spin(6.0), Collider::rect(120.0, 2.0)));
    let mut rng = Rng::new(3);
    for index in 0..30 {
        let velocity = Velocity::from(Vec2::from_angle(rng.range(0.0..TAU)) * 1500.0);
        let place = Transform::xy(-90.0 + 6.0 * index as f32, 80.0);
        let collider = Collider::circle(2.0).restitution(0.95).friction(0.0);
        lab.add(&index.to_string(), (place, Body::dynamic(), collider, velocity));
    }
    lab.run(300);
    for index in 0..30 {
        assert!(lab.at(&index.to_string()).abs().max_element() < 100.0, "ball {index} got out");
    }
}

#[test]
fn a_fast_body_that_is_only_a_line_stops_at_a_thin_wall() {
    let mut lab = Lab::new(0.0);
    lab.add("wall", Collider::rect(4.0, 90.0));
    let hoop = Collider::chain_loop([(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0)]);
    lab.add("hoop", scene![pellet(-131.0, 3000.0), hoop]);
    near(lab.run(3).at("hoop").x, -7.0, 0.7);
    assert!(lab.run(10).at("hoop").x < -6.5);
    near(lab.velocity("hoop").x, 0.0, 0.02 * 3000.0);
}

#[test]
fn a_sensor_is_crossed_once_whatever_the_ids() {
    for reuses_an_id in [false, true] {
        let mut lab = Lab::new(0.0);
        lab.add("dummy", Transform::IDENTITY);
        lab.add("gate", (Transform::xy(137.0, 0.0), Collider::rect(2.0, 80.0).sensor()));
        if reuses_an_id {
            lab.despawn("dummy");
        }
        lab.add("ball", pellet(0.0, 5400.0));
        assert_eq!(lab.run(6).story("gate"), "+ball -ball");
    }
}

#[test]
fn a_kinematic_shot_hits_at_point_blank() {
    for x in [0.0, 9.0, 15.0] {
        let mut lab = Lab::new(0.0);
        lab.add("enemy", (Transform::xy(x, 0.0), Collider::rect(4.0, 20.0)));
        let shot = (Body::kinematic(), Velocity::xy(1200.0, 0.0), Collider::circle(2.0).sensor());
        lab.run(1).add("shot", shot);
        assert_eq!(lab.run(4).story("shot"), "+enemy -enemy", "{x}");
        near(lab.at("shot").x, 80.0, 1e-3);
    }
}
