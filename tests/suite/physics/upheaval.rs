//! Random edits of every kind to a crowded world.

use std::collections::BTreeSet;

use flipstage::prelude::*;

use super::lab::*;

const TICKS: u32 = 80;

fn random_collider(rng: &mut Rng) -> Collider {
    let size = rng.range(4.0..30.0);
    let collider = match rng.range(0..6) {
        0 => Collider::circle(size / 2.0),
        1 => Collider::capsule(size, 8.0),
        2 => Collider::polygon([(0.0, 0.0), (size, -size), (0.0, size), (-size, -size)]),
        3 => Collider::chain([(-size, 5.0), (0.0, 0.0), (size, 5.0)]),
        _ => Collider::rect(size, 12.0),
    };
    match rng.range(0..8) {
        0 | 1 => collider.sensor(),
        2 => collider.one_way(),
        3 => collider.layers(Layers::one(1)).collides_with(Layers::NONE).reports(Layers::ALL),
        _ => collider.restitution(rng.range(0.0..0.8)),
    }
}

fn random_body(rng: &mut Rng) -> Body {
    let dynamic = Body::dynamic();
    *rng.pick(&[dynamic, dynamic, dynamic, dynamic.pinned(), Body::kinematic(), Body::fixed()])
        .unwrap()
}

fn random_joint(rng: &mut Rng, target: Entity) -> Joint {
    match rng.range(0..6) {
        0 => Joint::pin(target).limits(-0.2..=0.9),
        1 => Joint::fixed(target).breaking_force(300.0),
        2 => Joint::sliding(target, Vec2::X).motor(9.0, 50.0),
        3 => Joint::wheel(target, 3.0, 0.5),
        4 => Joint::spring(target, 2.0, 0.3),
        _ => Joint::rope(target),
    }
}

fn random_point(rng: &mut Rng, reach: f32) -> Vec2 {
    vec2(rng.range(-reach..reach), rng.range(-reach..reach))
}

fn nodes(world: &World) -> Vec<Entity> {
    world.query_filtered::<Entity, (With<Transform>, Without<Name>)>().iter().collect()
}

fn edit(world: &mut World, rng: &mut Rng) {
    let nodes = nodes(world);
    let choice = rng.range(0..14);
    let (Some(&one), Some(&other), 3..) = (rng.pick(&nodes), rng.pick(&nodes), choice) else {
        let place = Transform::at(random_point(rng, 40.0) + vec2(0.0, 40.0));
        let body = rng.chance(0.75).then(|| random_body(rng));
        let (velocity, collider) = (Velocity::from(random_point(rng, 500.0)), random_collider(rng));
        world.spawn(scene![
            place,
            velocity,
            collider,
            if let Some(body) = body {
                body
            }
        ]);
        return;
    };
    let scales = [vec2(1.0, 1.0), vec2(1.3, 1.3), vec2(-1.0, 1.0), vec2(0.6, 1.2), Vec2::ZERO];
    // Making a node its own ancestor is refused, and changes nothing.
    _ = match choice {
        3 => world.despawn(one),
        4 | 5 => world.set_parent(one, other),
        6 => world.remove_parent(one),
        7 => world.insert(one, random_collider(rng)),
        8 if rng.chance(0.5) => world.remove::<Collider>(one),
        8 => world.remove::<Body>(one),
        9 => world.insert(one, random_body(rng)),
        10 if rng.chance(0.4) => world.insert(one, Paused),
        10 => world.remove::<Paused>(one),
        _ => {
            let transform = world.get_mut::<Transform>(one).unwrap();
            transform.position += random_point(rng, 25.0);
            transform.scale =
                *rng.pick(&scales).filter(|_| choice == 11).unwrap_or(&transform.scale);
            Ok(())
        }
    };
}

fn owner(world: &World, node: Entity) -> Entity {
    let mut line = std::iter::successors(Some(node), |node| world.parent(*node));
    line.find(|node| world.get::<Body>(*node).is_some()).unwrap_or(node)
}

/// One tick, whose edits follow from the seed and the tick's number alone.
fn advance(lab: &mut Lab, seed: u64) -> u64 {
    let mut rng = Rng::new(seed * 1_000 + lab.0.ticks());
    let world = lab.world();
    (0..rng.range(0..4)).for_each(|_| edit(world, &mut rng));
    let nodes = nodes(world);
    if let (Some(&one), Some(&other), true) = (rng.pick(&nodes), rng.pick(&nodes), rng.chance(0.2))
        && owner(world, one) != owner(world, other)
    {
        world.insert(one, random_joint(&mut rng, other)).unwrap();
    }
    lab.run(1).world().state_hash()
}

/// Rapier's objects are those that the components call for.
fn assert_nothing_leaks(lab: &mut Lab) {
    let (census, world) = (lab.simulation().census(), &*lab.world());
    let has_size = |node: &Entity| WorldTransform::of(world, *node).scale() != Vec2::ZERO;
    let colliders = world.query_filtered::<Entity, With<Collider>>().into_iter().filter(has_size);
    assert_eq!(census.colliders, colliders.count());
    let bodies = world.query::<&Body>();
    let pins = bodies.iter().filter(|body| body.is_pinned).count();
    assert!(census.joints <= pins + world.query::<&Joint>().iter().count());
    assert!(census.bodies >= bodies.iter().count() && census.bodies <= nodes(world).len() + 1);
}

/// Returns how many starts there were.
fn assert_each_start_has_one_end(heard: &[Hearing]) -> usize {
    let mut open = BTreeSet::new();
    for Hearing { target, is_start, contact, .. } in heard {
        let key = (*target, contact.collider, contact.other);
        assert!(if *is_start { open.insert(key) } else { open.remove(&key) }, "{contact:?}");
    }
    assert_eq!(open, BTreeSet::new());
    heard.len() / 2
}

#[test]
fn contacts_pair_up_nothing_leaks_and_any_snapshot_goes_on_alike() {
    let seeds = std::env::var("UPHEAVAL_SEEDS").map_or(24, |seeds| seeds.parse().unwrap());
    let mut starts = 0;
    // In the last, rapier's kept arrangement of the joints is not the one that it would make afresh.
    for seed in (0..seeds).chain([195]) {
        let mut lab = Lab::with_floor(400.0);
        let (mut twin, mut heard) = (lab.clone(), Vec::new());
        for tick in 0..TICKS {
            // The twin is a snapshot of a snapshot, and so on, in every tick.
            twin = twin.clone();
            assert_eq!(
                advance(&mut lab, seed),
                advance(&mut twin, seed),
                "seed {seed}, tick {tick}"
            );
            assert_nothing_leaks(&mut lab);
            heard.append(&mut lab.world().res_mut::<Heard>().0);
            twin.world().res_mut::<Heard>().0.clear();
        }
        lab.despawn("floor");
        nodes(lab.world()).into_iter().for_each(|node| _ = lab.world().despawn(node));
        assert_eq!(lab.run(1).simulation().census(), Default::default(), "seed {seed}");
        heard.append(&mut lab.world().res_mut::<Heard>().0);
        starts += assert_each_start_has_one_end(&heard);
    }
    assert!(starts > 50 * seeds as usize, "only {starts} contacts");
}
