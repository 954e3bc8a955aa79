//! One-way and moving platforms.

use super::*;

#[derive(Component, Clone)]
struct Swing;

system!(
    #[each(With<Swing>)]
    fn swing(transform: &mut Transform, time: Res<Time>) {
        transform.position = circuit(time.elapsed());
    }
);

fn circuit(time: f32) -> Vec2 {
    vec2(60.0 * math::sin(2.0 * time), 80.0 * math::sin(3.0 * time))
}

#[test]
fn it_stands_on_a_lift_for_600_ticks_whatever_moves_that() {
    fn shuttle(x: f32, y: f32) -> Action {
        Action::move_by(x, y, 0.5).then(Action::move_by(-x, -y, 0.5)).forever()
    }
    let drives: [fn(&mut Lab); 7] = [
        |lab| lab.insert("lift", shuttle(0.0, 200.0)),
        |lab| lab.insert("lift", shuttle(-90.0, 0.0)),
        |lab| lab.insert("lift", (Body::kinematic(), shuttle(50.0, -70.0))),
        |lab| lab.insert("lift", (Body::kinematic(), Velocity::xy(20.0, -300.0))),
        |lab| lab.insert("lift", (Body::kinematic(), Velocity::xy(0.0, 45.0))),
        |lab| {
            lab.insert(
                "lift",
                Wire::constant(1.0).integral(0.0).map(|time| Transform::at(circuit(time))),
            )
        },
        |lab| lab.insert("lift", Swing),
    ];
    for (index, drive) in drives.into_iter().enumerate() {
        for deck in [Collider::rect(60.0, 4.0), Collider::rect(60.0, 4.0).one_way()] {
            let mut lab = Lab::new(GRAVITY);
            lab.world().add_systems(Update, swing);
            lab.add("lift", deck);
            lab.add("hero", hero(7.0, 2.0));
            drive(lab.run(1));
            let (mut travel, story) = (0.0, lab.run(1).story("hero"));
            for tick in 0..600 {
                let before = lab.at("lift");
                assert!(lab.run(1).stands_on("lift"), "drive {index}, tick {tick}");
                near_point(lab.feet() - lab.at("lift"), (7.0, 2.0), 0.05);
                travel += before.distance(lab.at("lift"));
            }
            assert!(travel > 400.0);
            assert_eq!((lab.story("hero"), lab.velocity("hero")), (story, Vec2::ZERO));
        }
    }
}

#[test]
fn it_jumps_through_a_ledge_from_below_and_lands() {
    for shape in [Collider::rect(60.0, 4.0), Collider::edge((-30.0, 2.0), (30.0, 2.0))] {
        let mut lab = Lab::with_hero();
        lab.add("ledge", scene![ledge(0.0, 32.0), shape.one_way()]);
        lab.hero().jump(31.0);
        near(lab.peak(60), 31.0, 0.05);
        assert!(lab.stands_on("floor"));
        lab.hero().jump(40.0);
        near(lab.peak(60), 40.0, 0.05);
        assert!(lab.stands_on("ledge"));
        assert_eq!(lab.feet(), vec2(0.0, 32.0));
        assert_eq!(lab.story("ledge"), "+hero");
    }
}

#[test]
fn it_walks_through_a_ledge_from_the_side() {
    let mut lab = Lab::with_hero();
    lab.add("ledge", ledge(50.0, 8.0));
    near_point(lab.walk(100.0, 60).feet(), (100.0, 0.0), 1e-3);
    assert_eq!(lab.story("ledge"), "");
}

#[test]
fn it_drops_through_one_ledge_at_a_time_and_never_the_floor() {
    let mut lab = Lab::with_floor(GRAVITY);
    let ledges =
        [16.0, 32.0].map(|y| (Transform::xy(0.0, y), Collider::edge((-30.0, 0.0), (30.0, 0.0))));
    lab.add("ledges", Collider::compound(ledges).one_way());
    lab.add("hero", hero(0.0, 32.0));
    for height in [16.0, 0.0, 0.0] {
        lab.run(1).hero().drop_through();
        assert_eq!(lab.run(40).feet().y, height);
    }
}

#[test]
fn it_drops_through_a_lift_that_goes_up_or_down() {
    for speed in [-200.0, 200.0] {
        let mut lab = Lab::new(GRAVITY);
        lab.add("lift", scene![ledge(0.0, 0.0), Body::kinematic(), Velocity::xy(0.0, speed)]);
        lab.add("hero", hero(0.0, 0.0));
        assert!(lab.run(40).stands_on("lift"));
        lab.hero().drop_through();
        assert!((0..30).all(|_| !lab.run(1).hero().is_grounded()));
    }
}

#[test]
fn slow_motion_that_starts_in_the_air_slows_what_a_platform_gave_too() {
    let mut lab = Lab::new(GRAVITY);
    lab.add("lift", scene![ledge(0.0, 0.0), Body::kinematic(), Velocity::xy(120.0, 0.0)]);
    lab.add("hero", hero(0.0, 0.0));
    lab.run(10).hero().jump(30.0);
    lab.run(5).insert("hero", Speed(0.1));
    let before = lab.run(1).feet().x;
    near(lab.run(10).feet().x - before, 2.0, 0.01);
}

#[test]
fn a_jump_on_a_moving_platform_lands_on_the_same_spot() {
    for (speed, ticks) in [(Speed(1.0), 60), (Speed(0.5), 120)] {
        let mut lab = Lab::new(GRAVITY);
        lab.add(
            "lift",
            scene![ledge(0.0, 0.0), Body::kinematic(), Velocity::xy(120.0, 90.0), speed],
        );
        lab.add("hero", scene![hero(0.0, 0.0), speed]);
        let above = |lab: &mut Lab| lab.feet() - lab.at("lift") - vec2(0.0, 2.0);
        let before = above(lab.run(10));
        lab.hero().jump(30.0);
        near((0..ticks).map(|_| above(lab.run(1)).y).fold(0.0, f32::max), 30.0, 0.1);
        near_point(above(&mut lab), before, 0.05);
    }
}

#[test]
fn a_lift_takes_it_from_the_floor_and_leaves_it_there_again() {
    for (deck, seconds) in [(ledge(0.0, -40.0), 0.05), (slab((-30.0, -44.0), (30.0, -40.0)), 1.0)] {
        let mut lab = Lab::with_hero();
        let (up, down) =
            (Action::move_by(0.0, 120.0, seconds), Action::move_by(0.0, -120.0, seconds));
        lab.add("lift", deck);
        lab.run(1).insert("lift", up);
        near(lab.run(70).feet().y, 80.0, 0.01);
        lab.insert("lift", down);
        assert!((0..70).all(|_| lab.run(1).hero().is_grounded()));
        assert!(lab.stands_on("floor") && lab.feet() == Vec2::ZERO);
    }
}

#[test]
fn it_stays_on_a_platform_that_tilts() {
    for deck in [Collider::rect(90.0, 4.0), Collider::rect(90.0, 4.0).one_way()] {
        let mut lab = Lab::new(GRAVITY);
        let tilt = |angle| Action::rotate_to(angle, 0.5);
        lab.add("deck", scene![deck, tilt(0.6).then(tilt(-0.6)).forever()]);
        lab.add("hero", hero(20.0, 2.0));
        assert!((0..300).all(|_| lab.run(1).stands_on("deck")));
        near(lab.feet().length(), 20.0, 4.0);
    }
}

#[test]
fn a_moving_wall_pushes_it_however_fast() {
    for speed in [30.0, 3000.0] {
        let mut lab = Lab::with_hero();
        lab.add("wall", scene![slab((-12.0, 0.0), (-10.0, 40.0)), Body::kinematic()]);
        lab.run(1).insert("wall", Velocity::xy(speed, 0.0));
        near_point(lab.run(18).feet(), (speed * 0.3 - 5.0, 0.0), 0.04);
        assert!(!lab.hero().is_crushed());
        assert_eq!(lab.story("wall"), "+hero");
    }
}

#[test]
fn a_press_crushes_it_and_does_not_push_it_through_the_floor() {
    let mut lab = Lab::with_hero();
    let press = slab((-40.0, 30.0), (40.0, 90.0));
    lab.add("press", scene![press, Body::kinematic(), Velocity::xy(0.0, -60.0)]);
    assert!(!lab.run(10).hero().is_crushed());
    assert!(lab.run(2).hero().is_crushed());
    assert_eq!(lab.run(18).feet(), Vec2::ZERO);
}

#[test]
fn a_platform_that_jumps_leaves_its_rider_behind() {
    let mut lab = Lab::new(GRAVITY);
    lab.add("lift", ledge(0.0, 0.0));
    lab.add("hero", hero(0.0, 0.0));
    lab.run(5).edit::<Transform>("lift").position.x = 300.0;
    assert_eq!(lab.run(10).feet().x, 0.0);
    assert!(!lab.hero().is_grounded());
}

#[test]
fn a_child_of_its_platform_is_not_carried_twice() {
    let mut lab = Lab::new(GRAVITY);
    let rider = scene![Name::new("hero"), hero(0.0, 2.0)];
    lab.add("lift", scene![Collider::rect(200.0, 4.0), Action::move_by(90.0, -50.0, 2.0), ..rider]);
    assert!((0..60).all(|_| lab.walk(30.0, 1).stands_on("lift")));
    near_point(lab.feet() - lab.at("lift"), (30.0, 2.0), 0.05);
}

#[test]
fn characters_ride_side_by_side_and_on_each_other() {
    let mut lab = Lab::new(GRAVITY);
    lab.add("hero", hero(0.0, 20.0));
    lab.add("left", hero(-10.0, 0.0));
    lab.add("porter", hero(0.0, 0.0));
    lab.add("lift", scene![ledge(0.0, 0.0), Body::kinematic()]);
    lab.run(2).insert("lift", Velocity::xy(100.0, 80.0));
    lab.run(30).insert("porter", Velocity::xy(30.0, 0.0));
    assert!((0..30).all(|_| lab.run(1).stands_on("porter")));
    near_point(lab.at("left"), (90.0, 90.0), 0.05);
    near_point(lab.at("porter"), (115.0, 90.0), 0.05);
    near_point(lab.at("hero"), (115.0, 110.0), 0.05);
}
