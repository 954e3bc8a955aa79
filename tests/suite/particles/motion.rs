//! Where particles are born, and how they move.

use flipstage::prelude::*;

use super::{advance, assert_near, edit, particles, run};

fn bullet() -> Emitter {
    Emitter::new().burst(1).lifetime(99.0).speed(100.0).angle(0.0)
}

#[test]
fn a_particle_flies_on_a_parabola() {
    let emitter = bullet().angle(PI / 6.0).acceleration(0.0, -40.0);
    let stage = run(scene![Transform::xy(3.0, 4.0), emitter], 120);
    let across = 50.0 * 3_f32.sqrt();
    assert_near(
        particles(&stage).positions()[0],
        vec2(3.0 + 2.0 * across, 4.0 + 100.0 - 80.0),
        1e-2,
    );
    assert_near(particles(&stage).velocities()[0], vec2(across, 50.0 - 80.0), 1e-2);
}

#[test]
fn births_fill_their_ranges_and_stay_inside_them() {
    let emitter = Emitter::new().burst(3000).area(20.0, 6.0).speed(10.0..20.0).direction(1.0, 0.5);
    let stage = run(scene![emitter], 1);
    let all = particles(&stage);
    let samples = all.positions().iter().zip(all.velocities()).map(|(position, velocity)| {
        let birthplace = position - velocity / 60.0;
        [birthplace.x, birthplace.y, velocity.length(), velocity.to_angle()]
    });
    for (index, (min, max)) in
        [(-10.0, 10.0), (-3.0, 3.0), (10.0, 20.0), (0.5, 1.5)].into_iter().enumerate()
    {
        let shares = samples.clone().map(|sample| (sample[index] - min) / (max - min));
        assert!(shares.clone().all(|share| (-1e-4..1.0001).contains(&share)));
        for quarter in 0..4 {
            let count = shares.clone().filter(|share| (share * 4.0) as u32 == quarter).count();
            assert!(count.abs_diff(750) < 80, "{count} in quarter {quarter} of range {index}");
        }
    }
}

#[test]
fn world_particles_start_as_the_node_lies_and_then_stay_behind() {
    let place = Transform::xy(5.0, 0.0).rotated(PI / 2.0).scaled(2.0);
    let mut stage = run(scene![place, [bullet().acceleration(8.0, 0.0)]], 1);
    edit::<Transform>(&mut stage).position = vec2(500.0, 0.0);
    advance(&mut stage, 29);
    assert_near(particles(&stage).positions()[0], vec2(6.0, 100.0), 1e-3);
}

#[test]
fn local_particles_are_drawn_wherever_their_node_goes() {
    let emitter = Emitter::new().rects(2.0, 2.0).burst(1).speed(60.0).angle(0.0);
    for (emitter, expected) in
        [(emitter.clone(), [19, 15, 21, 17]), (emitter.local(), [5, 11, 7, 13])]
    {
        let mut stage = run(scene![emitter], 4);
        *edit::<Transform>(&mut stage) = Transform::xy(-10.0, 0.0).rotated(PI / 2.0);
        assert_eq!(crate::draw::extent(stage.frame().unwrap(), |color| color.r > 0), expected);
    }
}

#[test]
fn a_stream_from_a_fast_node_is_evenly_spaced() {
    let mut stage = run(scene![Emitter::new().rate(240.0)], 0);
    for _ in 0..5 {
        edit::<Transform>(&mut stage).position.x += 40.0;
        advance(&mut stage, 1);
    }
    assert_eq!(particles(&stage).len(), 20);
    for (position, number) in particles(&stage).positions().iter().zip(1_u8..) {
        assert_near(*position, vec2(10.0 * f32::from(number), 0.0), 1e-3);
    }
}

#[test]
fn a_node_that_jumps_leaves_no_particles_on_the_way() {
    let torch = || Emitter::new().rate(600.0);
    for node in
        [scene![Name::new("it"), torch()], scene![Name::new("it"), Body::dynamic(), [torch()]]]
    {
        let mut stage = run(node, 10);
        let node = stage.world().named("it").unwrap();
        for x in [2000.0, 0.0] {
            stage.world_mut().get_mut::<Transform>(node).unwrap().position.x = x;
            advance(&mut stage, 1);
        }
        let count = |x| particles(&stage).positions().iter().filter(|at| at.x == x).count();
        assert_eq!((count(0.0), count(2000.0)), (110, 10));
    }
}

#[test]
fn a_very_fast_node_still_leaves_an_even_trail() {
    let torch = || Emitter::new().rate(240.0);
    let bullet = scene![Body::kinematic(), Velocity::xy(12_000.0, 0.0), [torch()]];
    // Without a velocity, only its second move shows that the first was no jump.
    for (node, first) in [(bullet, 0), (scene![torch(), Action::move_by(12_000.0, 0.0, 1.0)], 4)] {
        let stage = run(node, 3);
        assert_eq!(particles(&stage).len(), 12);
        for (position, number) in particles(&stage).positions().iter().zip(1_u8..).skip(first) {
            assert_near(*position, vec2(50.0 * f32::from(number), 0.0), 1e-2);
        }
    }
}

#[test]
fn particles_are_born_where_physics_has_just_put_their_node() {
    let stage =
        run(scene![Body::kinematic(), Velocity::xy(600.0, 0.0), [Emitter::new().rate(60.0)]], 3);
    assert_near(particles(&stage).positions()[2], vec2(30.0, 0.0), 1e-3);
}

#[test]
fn a_particle_in_a_drag_field_reaches_its_terminal_speed() {
    let stage = run(scene![[Field::drag(4.0)], [bullet().acceleration(0.0, -200.0)]], 240);
    assert_near(particles(&stage).velocities()[0], vec2(0.0, -50.0), 2.0);
}

#[test]
fn a_particle_orbits_in_a_radial_field_whichever_space_it_is_in() {
    // At 100 pixels a second, an acceleration of 200 holds a circle of radius 50.
    let place = Transform::xy(50.0, 0.0).rotated(PI / 2.0);
    for emitter in [bullet(), bullet().local()] {
        let to_world = if emitter.is_local { place } else { Transform::IDENTITY }.affine();
        let stage = run(scene![[Field::radial_gravity(200.0)], [place, emitter]], 94);
        assert_near(
            to_world.transform_point2(particles(&stage).positions()[0]),
            vec2(-50.0, 0.0),
            2.0,
        );
    }
}

#[test]
fn fields_heed_layers_charge_and_mass_and_miss_the_screen() {
    let field = || Field::electric(60.0).layers(Layers::one(3));
    let gain =
        |node: Node| particles(&run(scene![[field()], ..[node]], 61)).velocities()[0].x - 100.0;
    let charged = || bullet().charge(3.0).mass(2.0);
    assert!((gain(scene![charged()]) - 90.0).abs() < 0.01);
    assert_eq!(gain(scene![bullet()]), 0.0);
    assert_eq!(gain(scene![charged().layers(Layers::one(2))]), 0.0);
    assert_eq!(gain(scene![Hud, charged()]), 0.0);
}
