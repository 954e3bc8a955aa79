//! The force and mass actions, against Newton's laws.

use flipstage::prelude::*;

use super::{Rig, assert_near};

/// A disc of mass 2, whose moment of inertia is 2 · 10² / 2.
fn disc(action: Action) -> Rig {
    Rig::new((Body::dynamic(), Collider::circle(10.0), Mass::new(2.0), action))
}

#[test]
fn a_force_or_a_torque_acts_for_exactly_its_time() {
    let mut rig = disc(Action::force(40.0, -20.0, 0.505).and(Action::torque(100.0, 1.0)));
    assert_near(rig.ticks(15).get::<Velocity>().x, 5.0);
    let Velocity { x, y, spin } = rig.ticks(60).get();
    [(x, 10.1), (y, -5.05), (spin, 1.0)].into_iter().for_each(|(a, b)| assert_near(a, b));
    assert_near(disc(Action::force(120.0, 0.0, 0.0)).ticks(5).get::<Velocity>().x, 1.0);
}

#[test]
fn an_impulse_is_spread_over_its_time() {
    let mut rig = disc(Action::impulse(40.0, 0.0, 0.5).and(Action::angular_impulse(200.0, 0.0)));
    assert_near(rig.ticks(1).get::<Velocity>().spin, 2.0);
    assert_near(rig.ticks(14).get::<Velocity>().x, 10.0);
    assert_near(rig.ticks(60).get::<Velocity>().x, 20.0);
}

#[test]
fn a_changed_mass_resists_the_next_push() {
    let grow = Action::mass_by(2.0, 0.5);
    let mut rig = disc(Action::sequence([
        grow.clone(),
        grow.reversed(),
        Action::mass_to(10.0, 0.5),
        Action::impulse(50.0, 0.0, 0.0),
    ]));
    assert_eq!(
        [15, 15, 30, 15].map(|ticks| rig.ticks(ticks).get::<Mass>().get()),
        [3.0, 4.0, 2.0, 6.0]
    );
    assert_near(rig.ticks(15).get::<Velocity>().x, 5.0);
}

#[test]
fn a_node_without_a_body_is_named() {
    for action in [Action::torque(1.0, 1.0), Action::mass_to(1.0, 1.0)] {
        let error = Rig::new(action).error();
        assert!(error.contains("\"node\"") && error.contains("needs a `Body`"), "{error}");
    }
}

#[test]
fn a_force_gives_the_same_push_at_any_speed() {
    for speed in [0.5, 2.0] {
        let mut rig = disc(Action::force(40.0, 0.0, 1.0).and(Action::torque(100.0, 1.0)));
        let node = rig.node;
        rig.world().insert(node, Speed(speed)).unwrap();
        let Velocity { x, spin, .. } = rig.ticks(130).get();
        [(x, 20.0), (spin, 1.0)].into_iter().for_each(|(a, b)| assert_near(a, b));
    }
}
