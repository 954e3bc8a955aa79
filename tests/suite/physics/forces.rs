//! Forces, impulses and mass.

use flipstage::prelude::*;

use super::lab::*;

/// The moment of inertia of `block`.
const INERTIA: f32 = 0.25 * 16.0 * 16.0 / 6.0;

#[test]
fn a_force_and_a_torque_last_one_tick() {
    let mut lab = Lab::new(0.0);
    lab.add("block", block(0.0, 0.0));
    let forces = lab.edit::<Forces>("block");
    (forces.force, forces.torque) = (vec2(600.0, 0.0), 1200.0);
    for _ in 0..2 {
        near(lab.run(1).velocity("block").x, 600.0 / 0.25 * TICK, 1e-3);
        near(lab.get::<Velocity>("block").spin, 1200.0 / INERTIA * TICK, 1e-3);
        assert_eq!(*lab.get::<Forces>("block"), Forces::default());
    }
}

#[test]
fn impulses_add_to_a_velocity_that_was_written_in_the_same_tick() {
    let mut lab = Lab::new(0.0);
    lab.add("block", block(0.0, 0.0));
    assert!(lab.run(60).is_asleep("block"));
    lab.edit::<Velocity>("block").x = 5.0;
    lab.edit::<Forces>("block").impulse += vec2(10.0, -5.0);
    lab.edit::<Forces>("block").angular_impulse += 32.0;
    near_point(lab.run(1).velocity("block"), (45.0, -20.0), 1e-3);
    near(lab.get::<Velocity>("block").spin, 32.0 / INERTIA, 1e-3);
}

#[test]
fn a_push_at_a_point_turns_a_body_about_its_centre_of_mass() {
    for (offset, lever) in [(20.0, 0.0), (28.0, 8.0), (0.0, -20.0)] {
        let mut lab = Lab::new(0.0);
        let head = scene![Transform::xy(20.0, 0.0), Collider::rect(16.0, 16.0)];
        lab.add("hammer", scene![Transform::xy(500.0, 0.0), Body::dynamic(), ..head]);
        lab.edit::<Forces>("hammer").add_impulse_at(vec2(0.0, 1.0), vec2(offset, 0.0));
        lab.edit::<Forces>("hammer").add_force_at(vec2(0.0, 60.0), vec2(offset, 0.0));
        near(lab.run(1).velocity("hammer").y, 2.0 / 0.25, 1e-3);
        near(lab.get::<Velocity>("hammer").spin, 2.0 * lever / INERTIA, 1e-3);
    }
}

#[test]
fn mass_follows_area_density_and_scale_but_not_sensors() {
    let mut lab = Lab::new(0.0);
    let body = scene![
        Body::dynamic(),
        Collider::rect(32.0, 64.0).density(3.0),
        [Transform::xy(90.0, 0.0), Collider::circle(32.0)],
        [Collider::circle(100.0).sensor()],
        [Transform::xy(0.0, 400.0), Body::dynamic(), Collider::circle(9.0)],
    ];
    let body = lab.add("body", body);
    near(Mass::of(lab.world(), body).unwrap(), 6.0 + PI, 1e-4);
    near(lab.run(1).get::<Mass>("body").get(), 6.0 + PI, 1e-4);
    lab.edit::<Transform>("body").scale = Vec2::splat(2.0);
    near(lab.run(1).get::<Mass>("body").get(), 4.0 * (6.0 + PI), 1e-3);
}

#[test]
fn a_mass_that_is_set_holds_until_it_is_made_automatic_again() {
    let mut lab = Lab::new(0.0);
    lab.add("block", scene![block(0.0, 0.0), Mass::new(4.0), Forces::impulse(8.0, 0.0)]);
    near(lab.run(1).velocity("block").x, 2.0, 1e-4);
    lab.edit::<Mass>("block").set(8.0);
    lab.insert("block", (Collider::rect(32.0, 32.0), Forces::impulse(8.0, 0.0)));
    near(lab.run(1).velocity("block").x, 3.0, 1e-4);
    lab.insert("block", (Mass::AUTOMATIC, Forces::impulse(8.0, 0.0)));
    near(lab.run(1).velocity("block").x, 11.0, 1e-4);
}

#[test]
fn a_body_feels_a_steady_field_in_the_tick_that_wakes_it() {
    let wakes: [fn(&mut Lab); 3] = [
        |lab| lab.insert("ball", Velocity::xy(1.0, 0.0)),
        |lab| lab.insert("ball", Forces::impulse(1.0, 0.0)),
        |lab| lab.edit::<Transform>("ball").position.x = 5.0,
    ];
    for wake in wakes {
        let mut lab = Lab::new(0.0);
        lab.add("field", Field::linear_gravity(0.0, 600.0));
        lab.run(1).add("ball", scene![ball(0.0, 0.0), Body::dynamic().asleep()]);
        assert!(lab.run(3).is_asleep("ball"));
        wake(&mut lab);
        near(lab.run(1).velocity("ball").y, 10.0, 1e-3);
    }
}
