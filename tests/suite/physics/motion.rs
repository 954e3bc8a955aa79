//! Bodies that touch nothing, and sleep.

use flipstage::prelude::*;

use super::lab::*;

#[test]
fn free_fall_covers_half_g_t_squared_at_every_tick_rate() {
    for rate in [30, 60, 144] {
        let game = Game::new("fall", 8, 8).tick_rate(rate).gravity(0.0, -500.0);
        let mut lab = Lab(game.start(0).unwrap());
        lab.add("ball", ball(0.0, 0.0));
        lab.run(2 * rate);
        near(lab.velocity("ball").y, -1000.0, 0.1);
        // Four first-order substeps a tick overshoot by g t dt / 8.
        near(lab.at("ball").y, -1000.0, 130.0 / rate as f32);
    }
}

#[test]
fn a_projectile_lands_at_its_range() {
    let (mut lab, launch) = (Lab::new(500.0), Vec2::from_angle(0.6) * 400.0);
    lab.add("ball", scene![ball(0.0, 0.0), Velocity::from(launch)]);
    let mut last = lab.run(1).at("ball");
    while lab.run(1).at("ball").y > 0.0 {
        last = lab.at("ball");
    }
    let landing = last.lerp(lab.at("ball"), last.y / (last.y - lab.at("ball").y));
    near(landing.x, 400.0 * 400.0 * math::sin(1.2) / 500.0, 2.0);
}

#[test]
fn gravity_is_scaled_and_needs_no_collider() {
    let mut lab = Lab::new(600.0);
    lab.add("bare", Body::dynamic());
    lab.add("balloon", scene![ball(50.0, 0.0), Body::dynamic().gravity_scale(-0.5)]);
    lab.add("ghost", scene![ball(100.0, 0.0), Collider::circle(8.0).sensor()]);
    lab.run(60);
    near(lab.velocity("bare").y, -600.0, 0.1);
    near(lab.velocity("balloon").y, 300.0, 0.1);
    near(lab.velocity("ghost").y, -600.0, 0.1);
}

#[test]
fn neither_speed_nor_spin_is_capped() {
    let mut lab = Lab::new(0.0);
    lab.add("shot", scene![ball(0.0, 0.0), Velocity::xy(1e6, 0.0).spin(120.0)]);
    lab.run(60);
    near(lab.at("shot").x, 1e6, 10.0);
    near(lab.get::<Velocity>("shot").spin, 120.0, 0.01);
}

#[test]
fn rotation_counts_whole_turns() {
    let mut lab = Lab::new(0.0);
    lab.add("wheel", scene![ball(0.0, 0.0), Velocity::ZERO.spin(10.0)]);
    near(lab.run(120).angle("wheel"), 20.0, 0.02);
}

#[test]
fn a_slow_drift_goes_on() {
    let mut lab = Lab::new(0.0);
    lab.add("ship", scene![ball(0.0, 0.0), Velocity::xy(1.0, 0.0)]);
    near(lab.run(600).at("ship").x, 10.0, 0.01);
}

#[test]
fn damping_decays_exponentially() {
    let mut lab = Lab::new(0.0);
    let body = Body::dynamic().damping(1.0).spin_damping(2.0);
    lab.add("puck", scene![ball(0.0, 0.0), body, Velocity::xy(100.0, 0.0).spin(10.0)]);
    lab.run(60);
    near(lab.velocity("puck").x, 100.0 * math::exp(-1.0), 0.5);
    near(lab.get::<Velocity>("puck").spin, 10.0 * math::exp(-2.0), 0.06);
}

#[test]
fn a_kinematic_body_follows_its_velocity_and_a_fixed_one_does_not() {
    let mut lab = Lab::new(500.0);
    lab.add("lift", (Body::kinematic(), Velocity::xy(30.0, 60.0).spin(1.0)));
    lab.add("wall", (Body::fixed(), Velocity::xy(30.0, 60.0)));
    lab.run(60);
    near_point(lab.at("lift"), (30.0, 60.0), 1e-3);
    near(lab.angle("lift"), 1.0, 1e-4);
    assert_eq!(lab.at("wall"), Vec2::ZERO);
}

#[test]
fn setting_the_rotation_in_every_tick_leaves_the_fall_alone() {
    let mut lab = Lab::new(500.0);
    lab.add("bird", ball(0.0, 0.0));
    lab.add("stone", ball(50.0, 0.0));
    for tick in 0..60 {
        lab.edit::<Transform>("bird").rotation = tick as f32 * -0.01;
        near(lab.run(1).angle("bird"), tick as f32 * -0.01, 1e-6);
    }
    assert_eq!(lab.at("bird").y, lab.at("stone").y);
}

#[test]
fn a_body_changes_kind_in_place() {
    let mut lab = Lab::new(600.0);
    lab.add("icicle", scene![block(0.0, 0.0), Body::fixed()]);
    assert_eq!(lab.run(10).at("icicle"), Vec2::ZERO);
    lab.insert("icicle", Body::dynamic());
    near(lab.run(10).velocity("icicle").y, -100.0, 0.01);
    lab.insert("icicle", Body::kinematic());
    let height = lab.at("icicle").y;
    near(lab.run(60).at("icicle").y, height - 100.0, 0.01);
}

fn sleeping_crate(gravity: f32) -> Lab {
    let mut lab = Lab::with_floor(gravity);
    lab.add("crate", block(300.0, 8.0));
    assert!(lab.run(90).is_asleep("crate"));
    assert_eq!(lab.velocity("crate"), Vec2::ZERO);
    lab
}

#[test]
fn a_sleeping_crate_falls_when_the_floor_shrinks_moves_or_goes() {
    let changes: [fn(&mut Lab); 6] = [
        |lab| lab.insert("floor", Collider::rect(100.0, 20.0)),
        |lab| lab.edit::<Transform>("floor").scale.x = 0.05,
        |lab| lab.edit::<Transform>("floor").position.y = -90.0,
        |lab| lab.edit::<Transform>("floor").position.y = -900.0,
        |lab| lab.edit::<Collider>("floor").collides_with = Layers::NONE,
        |lab| lab.despawn("floor"),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut lab = sleeping_crate(500.0);
        change(&mut lab);
        assert!(lab.run(30).at("crate").y < -40.0, "change {index}: {}", lab.at("crate"));
    }
}

#[test]
fn a_sleeping_crate_falls_when_gravity_is_switched_on() {
    let mut lab = sleeping_crate(0.0);
    lab.world().insert_resource(Gravity(vec2(0.0, 600.0)));
    near(lab.run(30).velocity("crate").y, 300.0, 0.1);
}

#[test]
fn writing_equal_values_wakes_nothing() {
    let mut lab = sleeping_crate(500.0);
    lab.edit::<Transform>("crate");
    lab.edit::<Velocity>("crate");
    lab.edit::<Body>("crate");
    lab.edit::<Collider>("crate");
    lab.edit::<Mass>("crate");
    lab.edit::<Forces>("crate");
    lab.edit::<Transform>("floor");
    assert!(lab.run(1).is_asleep("crate"));
    assert_eq!(lab.simulation().census().awake, 0);
}

#[test]
fn a_stack_stands_and_falls_asleep_unless_told_not_to() {
    let mut lab = Lab::with_floor(500.0);
    for level in 0..10 {
        lab.add(&format!("crate {level}"), block(0.0, 8.0 + 16.0 * level as f32));
    }
    lab.add("guard", scene![block(99.0, 8.0), Body::dynamic().never_asleep()]);
    lab.run(240);
    near_point(lab.at("crate 9"), (0.0, 152.0), 2.0);
    assert!(lab.is_asleep("crate 9") && !lab.is_asleep("guard"));
}

#[test]
fn a_body_that_starts_asleep_hangs_until_it_is_hit() {
    let mut lab = Lab::new(500.0);
    lab.add("apple", scene![ball(0.0, 0.0), Body::dynamic().asleep()]);
    assert_eq!(lab.run(30).at("apple"), Vec2::ZERO);
    lab.add("stone", ball(0.0, 30.0));
    assert!(lab.run(40).at("apple").y < -20.0);
}

#[test]
fn the_speed_of_physics_scales_time() {
    for (speed, ticks) in [(0.25, 240), (3.0, 20)] {
        let mut lab = Lab::new(500.0);
        lab.world().res_mut::<PhysicsSettings>().speed = speed;
        lab.add("ball", ball(0.0, 0.0));
        lab.add("lift", (Body::kinematic(), Velocity::xy(30.0, 0.0)));
        near(lab.run(ticks).velocity("ball").y, -500.0, 0.1);
        near(lab.at("ball").y, -250.0, 1.5);
        near(lab.at("lift").x, 30.0, 0.01);
        let before = lab.at("ball");
        lab.world().res_mut::<PhysicsSettings>().speed = 0.0;
        assert_eq!(lab.run(60).at("ball"), before);
        near(lab.velocity("ball").y, -500.0, 0.1);
    }
}

#[test]
fn a_gliding_body_stays_with_its_node_and_stops_with_it() {
    let mut lab = Lab::new(500.0);
    let deck = (Transform::xy(20.0, 0.0), Collider::rect(200.0, 10.0).friction(2.0));
    lab.add("lift", scene![Body::kinematic(), Velocity::xy(7.3, 31.7), [deck]]);
    lab.add("crate", block(0.0, 13.0));
    let offset = |lab: &mut Lab| lab.at("crate") - lab.at("lift");
    let rest = offset(lab.run(60));
    near_point(offset(lab.run(3_000)), rest, 0.1);
    lab.insert("lift", Velocity::ZERO.spin(0.01));
    near(lab.run(600).angle("crate"), 0.1, 0.002);
    lab.insert("lift", Velocity::ZERO);
    assert!(lab.run(120).is_asleep("crate"));
}
