//! Putting, pausing, restoring and removing characters.

use super::*;

#[test]
fn writing_its_transform_puts_it_there_past_walls_and_sensors() {
    for x in [40.0, 700.0] {
        let mut lab = Lab::with_hero();
        lab.add("wall", slab((10.0, 0.0), (20.0, 90.0)));
        lab.add("coin", (Transform::xy(25.0, 10.0), Collider::circle(3.0).sensor()));
        lab.run(2).edit::<Transform>("hero").position.x = x;
        assert_eq!(lab.run(3).feet(), vec2(x, 0.0));
        assert_eq!(lab.story("hero"), "+floor");
    }
}

#[test]
fn it_steps_out_of_ground_that_it_is_put_into() {
    let line = Collider::chain([(50.0, 0.0), (-50.0, 0.0)]).one_sided();
    let boxes = [-8.0, 8.0].map(|x| (Transform::xy(x, -8.0), Collider::rect(16.0, 16.0)));
    for (ground, depth) in [(line, 14.0), (Collider::compound(boxes), 7.0)] {
        let mut lab = Lab::new(GRAVITY);
        lab.add("ground", ground);
        lab.add("hero", hero(4.0, -depth));
        assert_eq!(lab.run(1).feet(), vec2(4.0, 0.0));
        assert!(lab.stands_on("ground") && !lab.hero().is_crushed());
    }
}

#[test]
fn it_obeys_speed_and_pause() {
    let mut lab = Lab::with_hero();
    lab.add("slow", scene![hero(100.0, 0.0), Speed(0.5), Velocity::xy(30.0, 0.0)]);
    lab.edit::<Character>("slow").jump(40.0);
    lab.hero().jump(40.0);
    lab.walk(30.0, 10).insert("hero", Paused);
    let place = lab.at("hero");
    near_point(lab.run(10).at("slow"), place + vec2(100.0, 0.0), 1e-3);
    assert_eq!(lab.at("hero"), place);
    lab.remove::<Paused>("hero");
    near(lab.peak(30), 40.0, 0.05);
}

#[test]
fn mirroring_it_and_its_ground_changes_nothing() {
    let mut lab = Lab::with_hero();
    for name in ["hero", "floor"] {
        lab.walk(60.0, 10).edit::<Transform>(name).scale.x = -1.0;
    }
    near_point(lab.walk(60.0, 10).feet(), (30.0, 0.0), 1e-3);
    assert_eq!(lab.story("hero"), "+floor");
}

#[test]
fn its_contacts_end_with_its_ground_its_component_or_itself() {
    let lab = Lab::with_hero();
    let [mut one, mut two, mut three] = [(); 3].map(|()| lab.clone());
    one.despawn("floor");
    assert!(!one.run(2).hero().is_grounded());
    two.walk(60.0, 1).remove::<Character>("hero");
    near_point(two.run(9).feet(), (10.0, 0.0), 1e-3);
    assert_eq!([one.story("hero"), two.story("hero")], ["+floor -floor"; 2]);
    three.despawn("hero");
    assert_eq!(three.run(2).story("floor"), "+hero -hero");
}

#[test]
fn a_snapshot_goes_on_exactly_as_the_original() {
    let mut lab = Lab::with_hero();
    lab.add("crate", block(30.0, 8.0));
    lab.add("lift", scene![ledge(60.0, 20.0), Body::kinematic(), Velocity::xy(10.0, 2.0)]);
    lab.add("slime", scene![hero(160.0, 0.0), Velocity::xy(-30.0, 0.0)]);
    let play = |lab: &mut Lab, tick: u32| {
        if tick % 70 == 20 {
            lab.hero().jump(36.0);
        }
        lab.walk(if tick % 150 < 100 { 50.0 } else { -40.0 }, 1).world().state_hash()
    };
    for start in (0..300).step_by(30) {
        let snapshot = lab.world().snapshot();
        let hashes =
            |lab: &mut Lab| (start..start + 30).map(|tick| play(lab, tick)).collect::<Vec<_>>();
        let uninterrupted = hashes(&mut lab);
        lab.world().restore(&snapshot);
        assert_eq!(hashes(&mut lab), uninterrupted);
    }
    assert!(["+crate", "+lift"].iter().all(|word| lab.story("hero").contains(word)));
}

#[test]
fn bad_settings_are_named() {
    let mut leaper = Character::new();
    leaper.jump(f32::NAN);
    for (node, words) in [
        (scene![Character::new().steepest_slope(45.0)], "from 0 to 1.5 radians"),
        (scene![Character::new().step_height(-1.0)], "step height is -1"),
        (scene![leaper], "height of its jump is NaN"),
        (scene![Body::dynamic()], "its body must be kinematic"),
        (scene![Velocity::xy(f32::NAN, 0.0)], "its velocity"),
        (scene![Transform::xy(0.0, 90.0), Velocity::xy(3e38, 3e38)], "its body's position"),
    ] {
        let mut lab = Lab::with_floor(GRAVITY);
        lab.add("hero", scene![hero(0.0, 0.0), node]);
        let failure = lab.failure();
        assert!(failure.contains("hero") && failure.contains(words), "{failure}");
    }
}
