//! Going back in time.

use flipstage::prelude::*;

use super::props::*;

system!(
    fn breed(mut rng: Local<Rng>, mut born: Local<i32>, mut commands: Commands) {
        for _ in 0..rng.range(0..4) {
            *born += 1;
            let parent = commands.spawn((Health(rng.range(1..9)), Name::new(born.to_string())));
            if rng.chance(0.4) {
                commands.spawn_child(parent, (Health(20), Enemy));
            }
        }
    }

    #[each]
    fn age(entity: Entity, mut health: Mut<Health>, mut rng: Local<Rng>, mut commands: Commands) {
        if rng.chance(0.5) {
            health.0 -= 2;
        }
        if health.0 <= 0 {
            commands.send(Hit(health.0));
            commands.despawn(entity);
        }
    }

    fn read_one(mut hits: Messages<Hit>, mut log: ResMut<Log>) {
        log.note(format!("{:?} then {}", hits.next(), hits.len()));
    }

    fn mourn(on: On<Remove<Health>>, mut deaths: Local<u32>, mut log: ResMut<Log>) {
        *deaths += 1;
        log.note(format!("death {} is {}", *deaths, on.entity()));
    }

    fn every_third(mut runs: Local<u32>) -> bool {
        *runs += 1;
        runs.is_multiple_of(3)
    }
);

fn colony() -> World {
    let mut world = World::with_seed(5);
    world.insert_resource(Log::default()).observe(mourn);
    let seldom = (read_one, list::<Changed<Health>>, list::<Added<Enemy>>).run_if(every_third);
    world.add_systems(Update, (seldom, breed, age, list::<()>));
    world
}

fn history(world: &mut World) -> Vec<(String, u64)> {
    (0..30).map(|_| (update(world), world.state_hash())).collect()
}

#[test]
fn a_rewind_replays_the_same_ids_order_events_and_changes() {
    let mut world = colony();
    history(&mut world);
    update(&mut world);
    assert!(world.dump().get("messages").unwrap().get("Hit").is_some(), "some are unread");
    let snapshot = world.snapshot();
    let first = history(&mut world);
    for _ in 0..2 {
        world.restore(&snapshot);
        assert_eq!(history(&mut world), first);
    }
    let mut stranger = World::new();
    stranger.restore(&snapshot);
    assert_eq!(history(&mut stranger), first);
}

#[test]
fn taking_snapshots_disturbs_nothing() {
    let mut world = colony();
    let interrupted: Vec<_> = (0..30)
        .map(|_| {
            world.restore(&world.snapshot());
            (update(&mut world), world.state_hash())
        })
        .collect();
    assert_eq!(interrupted, history(&mut colony()));
}

#[test]
fn a_query_is_right_when_the_archetypes_come_in_another_order_after_a_restore() {
    let mut world = logging_world();
    world.add_systems(Update, |all: Query<&Health>, mut log: ResMut<Log>| {
        all.iter().for_each(|health| log.note(health.0));
    });
    let empty = world.snapshot();
    world.spawn((Armor(1), Health(2)));
    assert_eq!(update(&mut world), "2");
    world.restore(&empty);
    world.spawn(Armor(3));
    world.spawn(Health(4));
    assert_eq!(update(&mut world), "4");
}

#[test]
fn systems_observers_and_names_go_back_too() {
    let mut world = logging_world();
    let hero = world.spawn(Name::new("hero"));
    let observer = world.observe(|_: On<Hit>, mut log: ResMut<Log>| log.note("hit"));
    let snapshot = world.snapshot();
    [hero, observer].into_iter().for_each(|entity| world.despawn(entity).unwrap());
    world.add_systems(Update, list::<()>);
    assert_eq!(snapshot.world().named("hero"), Some(hero));
    world.restore(&snapshot);
    world.trigger(Hit(1));
    assert_eq!((update(&mut world), world.named("hero")), ("hit".into(), Some(hero)));
}

#[test]
fn a_restore_from_a_command_drops_the_commands_behind_it() {
    let replacements: [fn(&mut World); 3] = [
        |world| world.restore(&World::new().snapshot()),
        |world| *world = World::new(),
        |world| {
            let start_over = |world: &mut World| *world = World::new();
            world.add_systems(Startup, start_over).run_schedule(Startup).unwrap();
        },
    ];
    for replace in replacements {
        let mut world = World::new();
        world.add_systems(Update, move |mut commands: Commands| {
            commands.queue(replace);
            commands.spawn(Enemy);
        });
        world.update().unwrap();
        let hero = world.spawn(Player);
        assert_eq!(world.query::<Entity>().iter().collect::<Vec<_>>(), [hero]);
    }
}

#[test]
fn a_restore_in_the_middle_of_a_scene_drops_the_edits_behind_it() {
    // The later edit would free the id that it had reserved, or spawn with it.
    let edits: [fn(Scene) -> Scene; 2] =
        [|scene| scene.spawn_child("nest", Enemy), |scene| scene.spawn(Enemy)];
    for later in edits {
        let mut other = World::new();
        let gone = other.spawn_batch([Player; 2]);
        gone.into_iter().for_each(|entity| other.despawn(entity).unwrap());
        let (snapshot, expected) = (other.snapshot(), other.state_hash());

        let mut world = World::new();
        world.spawn(Name::new("nest"));
        world.observe(move |_: On<Hit>, mut commands: Commands| {
            let snapshot = snapshot.clone();
            commands.queue(move |world| world.restore(&snapshot));
        });
        world.apply(|scene| later(scene.trigger(Hit(0)))).unwrap();
        let hash = world.state_hash();
        world.spawn_batch([Health(1); 3]);
        world.query_mut::<&mut Health>().for_each_pair(|a, b| assert!(!std::ptr::eq(a, b)));
        assert_eq!(hash, expected);
    }
}

#[test]
fn modes_and_timers_go_back_too() {
    system!(
        #[each]
        fn ring(timer: &mut Timer, time: Res<Time>, mut mode: ResMut<Mode<u32>>) {
            if timer.tick(&time) > 0 {
                mode.set(timer.periods() as u32);
            }
        }
    );
    // Two and a half periods pass in each tick.
    let game = Game::new("alarm", 8, 8).mode(0_u32).spawn(Timer::repeating(1.0 / 150.0));
    let mut stage = game.systems(ring).start(0).unwrap();
    stage.tick(&[]).unwrap();
    let snapshot = stage.world().snapshot();
    for _ in 0..2 {
        let modes = [(); 3].map(|()| {
            stage.tick(&[]).unwrap();
            *stage.world().res::<Mode<u32>>().get()
        });
        assert_eq!(modes, [2, 5, 7]);
        stage.world_mut().restore(&snapshot);
    }
}
