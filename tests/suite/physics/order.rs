//! Entities that take no part in physics change nothing in it, whatever ids they leave behind.

use flipstage::prelude::*;

#[derive(Component, Clone)]
struct Ghost;

/// What the game was told, in order.
#[derive(Component, Clone, Default)]
struct Story(Vec<String>);

/// Leaves the ids to come in an order that the seed decides.
fn haunt(world: &mut World, rng: &mut Rng) {
    let mut ghosts: Vec<_> = (0..120).map(|_| world.spawn(Ghost)).collect();
    rng.shuffle(&mut ghosts);
    ghosts.into_iter().skip(rng.range(0..3)).for_each(|ghost| world.despawn(ghost).unwrap());
}

fn yard(round: u32) -> Node {
    let mut rng = Rng::new(round.into());
    let name = |what: &str, number: u8| Name::new(format!("{what} {round}.{number}"));
    let x = |number: u8| f32::from(number) * 16.0 - 88.0;
    scene![
        for number in 0..12 {
            [name("slab", number), Transform::xy(x(number), -8.0), Collider::rect(16.0, 16.0)];
            let at = Transform::xy(x(number) * 0.3, rng.range(10.0..90.0));
            [name("crate", number), at, Body::dynamic(), Collider::rect(9.0, 9.0).restitution(0.3)];
        },
        for number in 0..4 {
            let velocity = Velocity::xy(rng.range(-60.0..60.0), 0.0);
            let at = Transform::xy(x(number) * 0.5 + 90.0, 8.0);
            [name("walker", number), at, Character::new(), velocity, Collider::rect(7.0, 14.0)];
            let at = Transform::xy(-150.0, 5.0 + 4.0 * f32::from(number));
            [
                name("bullet", number),
                at,
                Body::dynamic(),
                Velocity::xy(3000.0, 0.0),
                Collider::circle(1.0),
            ];
            let at = Transform::xy(x(number) * 0.9, 30.0);
            [
                name("lift", number),
                at,
                Body::kinematic(),
                Velocity::xy(40.0, -9.0),
                Collider::rect(14.0, 3.0),
            ];
            let at = Transform::xy(x(number) * 0.2, 40.0);
            [name("vane", number), at, Body::dynamic().pinned(), Collider::rect(12.0, 2.0)];
        },
    ]
}

fn story(ghosts: u64) -> Vec<String> {
    let started = |on: On<ContactStart>, names: Names, mut story: ResMut<Story>| {
        story.0.push(format!("{} + {}", names.of(on.collider), names.of(on.other)));
    };
    let ended = |on: On<ContactEnd>, names: Names, mut story: ResMut<Story>| {
        story.0.push(format!("{} - {}", names.of(on.collider), names.of(on.other)));
    };
    let game = Game::new("yard", 8, 8).gravity(0.0, -500.0).resource(Story::default());
    let mut stage = game.observe(started).observe(ended).start(0).unwrap();
    let (mut rng, mut lines) = (Rng::new(ghosts), Vec::new());
    for round in 0..3 {
        if ghosts > 0 {
            haunt(stage.world_mut(), &mut rng);
        }
        let level = stage.world_mut().spawn(yard(round));
        (0..90).for_each(|_| stage.tick(&[]).unwrap());
        let world = stage.world();
        for (entity, name, place) in world.query::<(Entity, &Name, &Transform)>() {
            let contacts =
                world.res::<Simulation>().contacts(entity).map(|it| world.name(it.other));
            lines.push(format!("{name} {:?} {:?}", place.position, contacts.collect::<Vec<_>>()));
        }
        // Two slabs are equally near.
        let hits = Colliders::of(world).ray_all(vec2(-80.0, -40.0), vec2(-80.0, -9.0));
        assert_eq!(hits.len(), 2);
        lines.extend(hits.into_iter().map(|hit| world.name(hit.collider).into_owned()));
        stage.world_mut().despawn(level).unwrap();
    }
    [lines, stage.world().res::<Story>().0.clone()].concat()
}

#[test]
fn unseen_entities_change_no_motion_contact_or_query() {
    let plain = story(0);
    for ghosts in 1..6 {
        let haunted = story(ghosts);
        assert_eq!(plain.iter().zip(&haunted).find(|(one, other)| one != other), None);
        assert_eq!(plain.len(), haunted.len());
    }
}
