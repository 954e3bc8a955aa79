//! Floors, walls, slopes and steps.

use super::*;

fn ramp(degrees: f32, height: f32) -> Collider {
    let run = height / math::tan(degrees.to_radians());
    Collider::polygon([(20.0, 0.0), (900.0, 0.0), (900.0, height), (20.0 + run, height)])
}

#[test]
fn it_falls_by_the_formula_and_rests_exactly_on_the_floor() {
    let mut lab = Lab::with_floor(GRAVITY);
    lab.add("hero", hero(3.0, 100.0));
    near(lab.run(20).feet().y, 100.0 - GRAVITY / 2.0 / 9.0, 1e-3);
    assert!(!lab.hero().is_grounded());
    assert_eq!((0..40).filter(|_| lab.run(1).hero().just_landed()).count(), 1);
    assert_eq!((lab.feet(), lab.velocity("hero")), (vec2(3.0, 0.0), Vec2::ZERO));
    let ground = lab.hero().ground().unwrap();
    assert_eq!((ground.other, ground.normal), (lab.id("floor"), Vec2::Y));
    near_point(ground.point, (3.0, 0.0), 1e-3);
}

#[test]
fn a_fall_is_no_faster_than_the_fastest() {
    let mut lab = Lab::new(GRAVITY);
    lab.add("hero", scene![hero(0.0, 0.0), Character::new().fastest_fall(200.0)]);
    assert_eq!(lab.run(60).velocity("hero"), vec2(0.0, -200.0));
}

#[test]
fn a_wall_stops_it_and_is_named() {
    let mut lab = Lab::with_hero();
    let wall = lab.add("wall", slab((30.0, 0.0), (46.0, 64.0)));
    assert_eq!((lab.walk(100.0, 30).feet(), lab.velocity("hero")), (vec2(25.0, 0.0), Vec2::ZERO));
    assert_eq!(lab.hero().wall().map(|hit| (hit.other, hit.normal)), Some((wall, -Vec2::X)));
    assert!(lab.stands_on("floor"));
    assert_eq!(lab.walk(-100.0, 1).hero().wall(), None);
}

#[test]
fn it_keeps_its_speed_and_its_footing_up_and_down_slopes() {
    for degrees in [5.0, 26.565, 45.0, 50.0] {
        let mut lab = Lab::with_hero();
        lab.add("ramp", ramp(degrees, 16.0));
        for speed in [150.0, -150.0] {
            for _ in 0..100 {
                let x = lab.feet().x + speed * TICK;
                let y = ((x - 15.0) * math::tan(degrees.to_radians())).clamp(0.0, 16.0);
                near_point(lab.walk(speed, 1).feet(), (x, y), 0.04);
                assert!(lab.hero().is_grounded() && lab.hero().wall().is_none());
            }
        }
    }
}

#[test]
fn it_stands_still_on_a_slope() {
    let mut lab = Lab::with_floor(GRAVITY);
    lab.add("ramp", ramp(45.0, 64.0));
    lab.add("hero", hero(45.0, 50.0));
    let rest = lab.run(30).feet();
    near_point(rest, (45.0, 30.0), 0.01);
    assert_eq!(lab.run(300).feet(), rest);
    near_point(lab.hero().ground().unwrap().normal, vec2(-1.0, 1.0).normalize(), 1e-4);
}

#[test]
fn a_slope_that_is_too_steep_is_a_wall_to_slide_down() {
    let mut lab = Lab::with_hero();
    lab.add("ramp", ramp(55.0, 200.0));
    near_point(lab.walk(100.0, 60).feet(), (15.0, 0.0), 0.04);
    assert!(lab.hero().wall().is_some() && lab.stands_on("floor"));
    for _ in 0..200 {
        lab.hero().jump(30.0);
        assert!(lab.walk(100.0, 1).feet().y < 30.1);
    }
    near_point(lab.walk(100.0, 90).feet(), (15.0, 0.0), 0.04);
    lab.hero().steepest_slope = 1.0;
    assert!(lab.walk(100.0, 30).feet().y > 70.0);
}

#[test]
fn it_can_jump_out_of_a_steep_crevice() {
    let mut lab = Lab::new(GRAVITY);
    lab.add("crevice", Collider::chain([(-30.0, 90.0), (0.0, 0.0), (30.0, 90.0)]));
    lab.add("hero", hero(8.0, 70.0));
    near_point(lab.run(60).feet(), (0.0, 15.0), 0.2);
    assert!(lab.stands_on("crevice"));
    lab.hero().jump(40.0);
    near(lab.peak(40), 55.0, 0.3);
}

#[test]
fn it_takes_steps_up_to_its_step_height_at_any_speed() {
    for (height, speed) in [(4.0, 200.0), (4.0, 12.0), (0.5, 60.0), (4.2, 200.0), (4.2, 12.0)] {
        let mut lab = Lab::with_hero();
        lab.add("step", slab((8.0, 0.0), (500.0, height)));
        let end = if height <= 4.0 { (speed, height) } else { (3.0, 0.0) };
        near_point(lab.walk(speed, 60).feet(), end, 0.15);
        assert!((0..70).all(|_| lab.walk(-speed, 1).hero().is_grounded()));
        assert_eq!(lab.feet().y, 0.0);
    }
}

#[test]
fn a_round_character_takes_slopes_and_steps_too() {
    let mut lab = Lab::with_hero();
    lab.insert("hero", Collider::capsule(10.0, 20.0));
    lab.add("ramp", ramp(45.0, 16.0));
    lab.add("step", slab((60.0, 16.0), (500.0, 20.0)));
    assert!((0..120).all(|_| lab.walk(50.0, 1).hero().is_grounded()));
    near(lab.feet().y, 20.0, 0.01);
    near(lab.feet().x, 100.0, 2.0);
}

#[test]
fn it_fits_gaps_of_exactly_its_size() {
    let mut lab = Lab::new(GRAVITY);
    lab.add("floor", slab((-100.0, -16.0), (100.0, 0.0)));
    lab.add("left", slab((-21.0, 0.0), (-5.0, 80.0)));
    lab.add("right", slab((5.0, 20.0), (60.0, 80.0)));
    lab.add("hero", hero(0.0, 90.0));
    assert_eq!(lab.run(40).feet(), Vec2::ZERO);
    near_point(lab.walk(80.0, 60).feet(), (80.0, 0.0), 1e-3);
}

#[test]
fn it_knows_an_edge_from_a_slope_a_step_and_a_seam() {
    let mut lab = Lab::new(GRAVITY);
    let ground = [(-20.0, 0.0), (20.0, 0.0), (36.0, 16.0), (52.0, 0.0), (70.0, 0.0)];
    lab.add("hill", Collider::chain(ground));
    lab.add("end", slab((70.0, -16.0), (100.0, -3.0)));
    lab.add("hero", hero(0.0, 0.0));
    assert!((0..200).any(|_| lab.walk(60.0, 1).hero().is_at_edge()));
    near_point(lab.feet(), (95.5, -3.0), 0.6);
    assert!(!lab.walk(-60.0, 1).hero().is_at_edge());
}

#[test]
fn without_gravity_it_slides_along_walls() {
    for shape in [Collider::rect(10.0, 10.0), Collider::circle(5.0)] {
        let mut lab = Lab::new(0.0);
        for row in -1..8 {
            let y = 16.0 * row as f32;
            lab.add("wall", slab((20.0, y), (36.0, y + 16.0)));
        }
        lab.add("hero", (Character::new(), shape));
        for _ in 0..60 {
            lab.insert("hero", Velocity::xy(60.0, 90.0));
            lab.run(1);
        }
        near_point(lab.at("hero"), (15.0, 90.0), 0.01);
        near_point(lab.velocity("hero"), (0.0, 90.0), 1e-3);
        assert!(lab.hero().wall().is_some() && !lab.hero().is_grounded());
    }
}

#[test]
fn up_is_against_gravity() {
    let mut lab = Lab::with_hero();
    lab.add("roof", slab((-200.0, 60.0), (200.0, 70.0)));
    lab.edit::<Body>("hero").gravity_scale = -1.0;
    near_point(lab.walk(60.0, 60).at("hero"), (60.0, 50.0), 1e-3);
    assert!(lab.stands_on("roof"));
}

#[test]
fn it_is_stopped_by_a_character_that_has_just_come_from_afar_however_many_do() {
    for count in [1, 40] {
        let mut lab = Lab::new(0.0);
        let lanes = || (0..count).map(|lane| (lane, 50.0 * lane as f32, 100.0 + 9.0 * lane as f32));
        for (lane, y, distance) in lanes() {
            lab.add(&format!("sprinter {lane}"), hero(12.0 + distance, y));
            lab.add(&format!("walker {lane}"), hero(0.0, y));
        }
        lab.run(1);
        for (lane, _, distance) in lanes() {
            lab.insert(&format!("sprinter {lane}"), Velocity::xy(-60.0 * distance, 0.0));
            lab.insert(&format!("walker {lane}"), Velocity::xy(300.0, 0.0));
        }
        lab.run(1);
        lanes().for_each(|(lane, ..)| near(lab.at(&format!("walker {lane}")).x, 2.0, 0.01));
    }
}
