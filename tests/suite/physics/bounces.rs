//! A bounce makes no energy.

use flipstage::prelude::*;

use super::lab::*;

fn rubber(x: f32, y: f32, radius: f32) -> Node {
    scene![ball(x, y), Collider::circle(radius).restitution(1.0).friction(0.0)]
}

fn brick(x: f32, y: f32, width: f32, height: f32) -> Node {
    scene![Transform::xy(x, y), Collider::rect(width, height).friction(0.0)]
}

#[test]
fn an_elastic_ball_gains_no_speed_from_two_bricks_at_once() {
    let speed_after = |x: f32| {
        let mut lab = Lab::new(0.0);
        lab.add("left", brick(-52.5, 0.0, 100.0, 30.0));
        lab.add("right", brick(52.5, 0.0, 100.0, 30.0));
        lab.add("ball", scene![rubber(x, -100.0, 15.0), Velocity::xy(-136.047, 376.153)]);
        lab.run(30).velocity("ball").length()
    };
    near(
        (0..200_u8).map(|step| speed_after(f32::from(step) / 4.0)).fold(0.0, f32::max),
        400.0,
        0.1,
    );
}

#[test]
fn elastic_balls_among_bricks_and_wedges_gain_no_energy() {
    let names = ["a", "b", "c", "d", "e", "f"];
    for count in [1, 6] {
        let mut lab = Lab::new(0.0);
        let room = [(-100.0, -80.0), (160.0, -80.0), (60.0, 80.0), (-100.0, 80.0)];
        lab.add("room", Collider::chain_loop(room).friction(0.0));
        for x in -4..3_i8 {
            lab.add("brick", brick(f32::from(x) * 20.0, 40.0, 16.0, 10.0));
        }
        for (name, index) in names[..count].iter().zip(0_u8..) {
            let velocity = Velocity::from(Vec2::from_angle(f32::from(index) + 0.7) * 300.0);
            lab.add(name, scene![rubber(f32::from(index) * 25.0 - 70.0, 0.0, 10.0), velocity]);
        }
        let energy = |lab: &Lab| {
            names[..count].iter().map(|it| lab.velocity(it).length_squared()).sum::<f32>()
        };
        let start = energy(&lab);
        for tick in 0..3000 {
            assert!(energy(lab.run(1)) < 1.005 * start, "{count} balls at tick {tick}");
        }
        assert!(energy(&lab) > 0.98 * start, "{count} balls have {} of {start}", energy(&lab));
    }
}

#[test]
fn an_elastic_ball_never_rises_above_where_it_fell_from() {
    for height in [5.0, 20.0, 47.0, 100.0, 333.0] {
        let mut lab = Lab::with_floor(900.0);
        lab.add("ball", rubber(0.0, height + 8.0, 8.0));
        let mut peak =
            |ticks| (0..ticks).map(|_| lab.run(1).at("ball").y - 8.0).fold(0.0, f32::max);
        let (highest, last) = (peak(3600), peak(200));
        assert!(highest < height + 0.5 && last > 0.9 * height, "{height}: {highest}, {last}");
    }
}

#[test]
fn a_paddle_and_a_bumper_still_hasten_a_ball() {
    let paddle = scene![brick(0.0, 0.0, 60.0, 10.0), Body::kinematic(), Velocity::xy(0.0, 50.0)];
    let bumper = scene![Collider::rect(60.0, 10.0).restitution(1.5)];
    for (bat, speed) in [(paddle, 200.0), (bumper, 150.0)] {
        let mut lab = Lab::new(0.0);
        lab.add("bat", bat);
        lab.add("ball", scene![rubber(0.0, 40.0, 8.0), Velocity::xy(0.0, -100.0)]);
        near(lab.run(40).velocity("ball").y, speed, 0.5);
    }
}

#[test]
fn a_ball_that_strikes_two_at_once_keeps_momentum_and_makes_no_energy() {
    let mut lab = Lab::new(0.0);
    lab.add("cue", scene![rubber(-40.0, 0.0, 8.0), Velocity::xy(200.0, 0.0)]);
    lab.add("upper", rubber(0.0, 8.5, 8.0));
    lab.add("lower", rubber(0.0, -8.5, 8.0));
    lab.run(30);
    let velocities = ["cue", "upper", "lower"].map(|name| lab.velocity(name));
    near_point(velocities.iter().sum(), (200.0, 0.0), 0.01);
    assert!(velocities.iter().map(|it| it.length_squared()).sum::<f32>() < 40_010.0);
}
