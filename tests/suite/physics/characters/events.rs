//! Contact events and layers.

use super::*;

#[test]
fn it_is_told_of_a_sensor_however_fast_it_passes() {
    for speed in [60.0, 700.0, 9000.0] {
        let mut lab = Lab::with_hero();
        lab.add("coin", (Transform::xy(40.0, 10.0), Collider::circle(3.0).sensor()));
        lab.walk(speed, (6000.0 / speed) as u32 + 2);
        assert_eq!(lab.story("coin"), "+hero -hero", "at {speed}");
        assert_eq!(lab.story("hero"), "+floor +coin -coin");
    }
}

#[test]
fn a_stomp_and_a_hit_in_the_side_differ_in_their_normals() {
    for (start, normal) in [(vec2(22.0, 50.0), Vec2::Y), (vec2(0.0, 0.0), -Vec2::X)] {
        for names in [["hero", "slime"], ["slime", "hero"]] {
            let mut lab = Lab::with_floor(GRAVITY);
            for name in names {
                let slime = scene![hero(30.0, 0.0), Velocity::xy(-30.0, 0.0)];
                lab.add(name, if name == "hero" { hero(start.x, start.y) } else { slime });
            }
            lab.run(60);
            for (name, other, normal) in [("hero", "slime", normal), ("slime", "hero", -normal)] {
                let heard = lab.heard(name).into_iter().filter(|one| one.other_name == other);
                assert_eq!(heard.map(|one| one.contact.normal).collect::<Vec<_>>(), [normal]);
            }
        }
    }
}

#[test]
fn floor_tiles_are_only_ever_touched_from_above() {
    let mut lab = Lab::new(GRAVITY);
    for column in -1..20 {
        lab.add("tile", slab((16.0 * column as f32, -16.0), (16.0 * (column + 1) as f32, 0.0)));
    }
    lab.add("hero", hero(0.0, 0.0));
    let heard = lab.walk(60.0, 280).heard("hero");
    assert!(heard.iter().all(|one| one.contact.normal == Vec2::Y));
    assert_eq!(heard.iter().filter(|one| one.is_start).count(), 19);
    assert_eq!(heard.iter().filter(|one| !one.is_start).count(), 18);
}

#[test]
fn a_landing_is_told_in_its_own_tick_with_its_impulse() {
    let mut lab = Lab::with_floor(GRAVITY);
    lab.add("hero", scene![hero(0.0, 50.0), Mass::new(2.0)]);
    assert!((0..60).any(|_| lab.run(1).hero().is_grounded()));
    near(lab.heard("floor")[0].contact.impulse, 2.0 * 300.0, 31.0);
    assert!(lab.simulation().touches(lab.id("hero"), lab.id("floor")));
    lab.hero().jump(20.0);
    assert_eq!(lab.run(3).story("hero"), "+floor -floor");
}

#[test]
fn layers_let_it_pass_and_can_still_report() {
    const GHOSTS: Layers = Layers::one(1);
    let mut lab = Lab::with_hero();
    lab.insert("hero", Collider::rect(10.0, 20.0).collides_with(!GHOSTS));
    let ghost = Collider::rect(10.0, 20.0).layers(GHOSTS);
    lab.add("veil", (Transform::xy(20.0, 10.0), ghost.clone()));
    lab.add("ghost", scene![hero(50.0, 0.0), ghost.reports(Layers::one(0))]);
    near_point(lab.walk(100.0, 60).feet(), (100.0, 0.0), 1e-3);
    assert_eq!((lab.story("veil"), lab.story("ghost")), ("".into(), "+floor +hero -hero".into()));
}
