//! A change to one part of a game leaves the random numbers of the other parts as they were.

use flipstage::ecs::Spawn;
use flipstage::prelude::*;
use flipstage::state::hash;
use flipstage_golden::play;

/// The node whose numbers a test looks at.
#[derive(Component, Clone)]
struct Watched;

#[derive(Component, Clone, Default)]
struct Roll(u32);

#[derive(Component, Clone, Default)]
struct Loot(Vec<u32>);

fn game() -> Game {
    Game::new("dice", 64, 64).resource(Loot::default())
}

fn smoke() -> Emitter {
    Emitter::new().dots(6.0).rate(30.0).speed(10.0..30.0)
}

fn twinkle() -> Action {
    Action::wait_between(0.0..0.1).then(Action::rotate_by(1.0, 0.05)).forever()
}

fn noise() -> Wire<(), u32> {
    Wire::noise(0.1, 0..1_000_000).hold()
}

fn shake() -> Wire<(), Transform> {
    Wire::noise(0.1, -20.0..20.0_f32).hold().map(|x| Transform::xy(x, 0.0))
}

/// A node for each use of chance.
fn users() -> [Node; 4] {
    [scene![smoke()], scene![twinkle()], scene![noise().map(Roll)], scene![EntityRng::default()]]
}

/// A digest of what chance has done to each watched node in half a second.
fn fates(game: Game, seed: u64) -> Vec<u64> {
    let mut stage = game.start(seed).unwrap();
    (0..30).for_each(|_| stage.tick(&[]).unwrap());
    let world = stage.world();
    let fate = |node| {
        hash(&(
            world.get::<Particles>(node).map(Particles::velocities),
            world.get::<Transform>(node).map(|place| place.rotation),
            world.get::<Roll>(node),
            world.get::<EntityRng>(node),
        ))
    };
    let mut nodes: Vec<Entity> = world.query_filtered::<Entity, With<Watched>>().iter().collect();
    nodes.sort_by_key(|node| world.spawn_order(*node));
    nodes.into_iter().map(fate).collect()
}

/// Spawns the node in the fifth tick.
fn later(game: Game, node: impl Spawn) -> Game {
    let node = scene![node];
    game.update(
        move |scene, time| if time.ticks() == 5 { scene.spawn(node.clone()) } else { scene },
    )
}

#[test]
fn no_other_node_changes_the_numbers_of_one_however_it_is_spawned() {
    let ways: [fn(Game, Node) -> Game; 3] = [
        |game, node| game.spawn(node),
        |game, node| later(game, node),
        |game, node| game.view(move |_: &Loot| scene![[node.clone()]]),
    ];
    for (user, add) in users().into_iter().flat_map(|user| ways.map(|add| (user.clone(), add))) {
        for name in [scene![], scene![Name::new("torch")]] {
            let twin = scene![name.clone(), user.clone()];
            let watched = scene![twin.clone(), Watched];
            let alone = fates(add(game(), watched.clone()), 1);
            for other in [
                scene![Name::new("x")],
                name,
                scene![twin.clone(), Name::new("other")],
                scene![twin.clone(), Transform::xy(9.0, 0.0)],
                scene![Transform::xy(9.0, 0.0), [twin]],
                scene![smoke().rate(5.0), Action::wait_between(1.0..2.0), shake()],
            ] {
                assert_eq!(fates(add(add(game(), other.clone()), watched.clone()), 1), alone);
                assert_eq!(fates(add(game(), scene![[other], [watched.clone()]]), 1), alone);
            }
        }
    }
}

#[test]
fn twins_later_copies_and_other_games_get_other_numbers() {
    for user in users() {
        let twin = scene![Name::new("twin"), Watched, user];
        let twins = fates(game().spawn(twin.clone()).spawn(twin.clone()), 1);
        assert_ne!(twins[0], twins[1]);
        assert_ne!(fates(game().spawn(twin.clone()), 2)[0], twins[0]);
        assert_eq!(fates(game().spawn(twin.clone()), 1)[0], twins[0]);
    }
    let burst = || scene![Watched, smoke().rate(0.0).burst(3)];
    let bursts = fates(later(game().spawn(burst()), burst()), 1);
    assert_ne!(bursts[0], bursts[1]);
}

#[test]
fn an_unseen_entity_leaves_the_frame_as_it_was() {
    let smoke = || scene![Name::new("smoke"), smoke()];
    let frame = |game: Game| play!(game).ticks(30).frame().hash();
    assert_eq!(frame(game().spawn(smoke())), frame(game().spawn(Name::new("x")).spawn(smoke())));
}

#[test]
fn one_use_of_chance_leaves_the_others_on_its_node_as_they_were() {
    let blink = || Action::wait_between(0.1..0.2).forever();
    let drift = || Wire::noise(0.2, 0.0..1.0).hold().map(Alpha);
    for user in users() {
        let fate = |extra: Node| fates(game().spawn(scene![extra, user.clone(), Watched]), 1);
        let plain = fate(scene![Transform::IDENTITY]);
        assert_eq!(fate(scene![Transform::IDENTITY, blink().keyed("blink"), drift()]), plain);
    }
    let fate = |action: Action| fates(game().spawn((Watched, action)), 1);
    assert_eq!(fate(blink().and(twinkle())), fate(twinkle()));
    let fate = |above: Node| fates(game().spawn(scene![above, [Watched, twinkle()]]), 1);
    assert_eq!(fate(scene![shake()]), fate(scene![]));
}

#[test]
fn a_cosmetic_noise_leaves_the_wires_of_the_game_as_they_were() {
    let roll = |game: Game| play!(game).ticks(30).world().res::<Roll>().0;
    let plain = roll(game().wire(noise().map(Roll)));
    assert_eq!(roll(game().wire(shake().zip(noise()).map(|(_, roll)| Roll(roll)))), plain);
    assert_eq!(roll(game().wire(noise().map(|it| Loot(vec![it]))).wire(noise().map(Roll))), plain);

    let view = || noise().map(|roll| scene![Watched, Roll(roll)]);
    let cosmetic = shake().map(|place| scene![place]);
    let alone = fates(game().wire_view(view()), 1);
    assert_eq!(fates(game().wire_view(cosmetic).wire_view(view()), 1), alone);
}

#[test]
fn renaming_the_component_of_a_wire_leaves_its_numbers_as_they_were() {
    #[derive(Component, Clone)]
    struct Throw(u32);

    let mut before = play!(game().spawn(noise().map(Roll)));
    let mut after = play!(game().spawn(noise().map(Throw)));
    let roll = before.ticks(9).world().query::<&Roll>().single().unwrap().0;
    assert_eq!(after.ticks(9).world().query::<&Throw>().single().unwrap().0, roll);
}

#[test]
fn a_cosmetic_wait_leaves_the_games_rolls_as_they_were() {
    fn roll(scene: Scene, _: Time) -> Scene {
        let (scene, item) = scene.random(0..100);
        scene.edit_res(|Loot(items)| Loot([items, vec![item]].concat()))
    }

    let mut play = play!(game().update(roll).spawn(twinkle()), seed = 3);
    let mut rng = Rng::new(3);
    assert_eq!(play.ticks(20).world().res::<Loot>().0, [(); 20].map(|()| rng.range(0..100)));
}

#[test]
fn a_restarted_emitter_repeats_its_numbers() {
    let mut play = play!(game().spawn(smoke()));
    let velocities =
        |world: &World| world.query::<&Particles>().single().unwrap().velocities().to_vec();
    let first = velocities(play.ticks(10).world());
    play.world_mut().query_mut::<&mut Particles>().into_iter().for_each(Particles::restart);
    assert_eq!(velocities(play.ticks(10).world()), first);
}

#[test]
fn an_entity_s_generator_is_ready_for_its_first_observer_and_survives_a_rewind() {
    #[derive(Component, Clone)]
    #[require(EntityRng)]
    struct Chest;

    let fill = |on: On<Add<Chest>>, mut chests: Query<&mut EntityRng>, mut loot: ResMut<Loot>| {
        loot.0.push(chests.get_mut(on.entity()).unwrap().range(..));
    };
    let mut world = World::with_seed(4);
    world.insert_resource(Loot::default()).observe(fill);
    let chest = world.spawn(Chest);
    let mut copy = world.clone();
    for world in [&mut world, &mut copy] {
        world.spawn(Chest);
        world.insert(chest, EntityRng::default()).unwrap();
        assert!(world.get_mut::<EntityRng>(chest).unwrap().chance(1.0));
    }
    let loot = &world.res::<Loot>().0;
    assert!(loot[0] != loot[1] && *loot == copy.res::<Loot>().0);
}

#[test]
#[should_panic = "not yet on an entity"]
fn a_generator_that_is_on_no_entity_refuses_to_draw() {
    EntityRng::default().chance(0.5);
}
