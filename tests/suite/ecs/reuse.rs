//! What the world keeps from one use to the next: the memory of commands, and the matches of queries.

use std::sync::{Arc, Mutex};

use flipstage::ecs::Profiler;
use flipstage::prelude::*;

use super::props::*;

#[derive(Clone, Copy)]
#[repr(align(128))]
struct Aligned([u8; 131]);

#[test]
fn commands_of_any_size_and_alignment_arrive_whole_and_in_order() {
    let mut world = logging_world();
    world.add_systems(Update, |mut commands: Commands| {
        let (byte, words, aligned) = (7_u8, String::from("words"), Aligned([3; 131]));
        commands.queue(|world| world.res_mut::<Log>().note("nothing"));
        commands.queue(move |world| world.res_mut::<Log>().note(byte));
        commands.queue(move |world| {
            let whole = &aligned;
            let sum: u32 = whole.0.iter().map(|byte| u32::from(*byte)).sum();
            world
                .res_mut::<Log>()
                .note(format!("{sum} at {}", std::ptr::from_ref(whole).addr() % 128));
        });
        commands.queue(move |world| world.res_mut::<Log>().note(words));
    });
    for _ in 0..3 {
        assert_eq!(update(&mut world), "nothing, 7, 393 at 0, words");
    }
}

#[test]
fn what_a_command_holds_is_dropped_once_whether_it_is_applied_or_not() {
    let (token, mut world) = (Arc::new(()), World::new());
    let held = token.clone();
    world.add_systems(Update, move |mut commands: Commands| {
        for turn in 0..5 {
            let held = held.clone();
            commands.queue(move |_| assert!(turn != 2 || Arc::strong_count(&held) == 0, "boom"));
        }
    });
    assert!(panic_of(|| world.update()).contains("boom"));
    assert_eq!(Arc::strong_count(&token), 2);
}

#[test]
fn a_query_of_the_world_finds_archetypes_that_came_after_its_first_use() {
    let healths = |world: &World| -> Vec<i32> {
        let (first, second) = (world.query::<&Health>(), world.query::<&Health>());
        assert!(first.iter().eq(&second));
        first.iter().map(|health| health.0).collect()
    };
    let mut world = World::new();
    world.spawn(Health(1));
    let earlier = world.snapshot();
    assert_eq!(healths(&world), [1]);
    world.spawn((Armor(9), Health(2)));
    assert_eq!(healths(&world), [1, 2]);
    world.restore(&earlier);
    world.spawn(Armor(9));
    world.spawn((Health(3), Player));
    assert_eq!(healths(&world), [1, 3]);
}

#[test]
fn changes_are_found_among_many_groups_of_rows() {
    #[derive(Component, Clone, Default)]
    struct Found(Vec<Entity>);

    let (mut world, mut rng) = (World::new(), Rng::new(3));
    let mut alive = world.spawn_batch((0..13_000).map(Health));
    world.insert_resource(Found::default());
    world.add_systems(Update, |new: Query<Entity, Changed<Health>>, mut found: ResMut<Found>| {
        found.0 = new.iter().collect();
        found.0.sort_unstable();
    });
    world.update().unwrap();
    for round in 0..40 {
        // The last row takes the place of one that is despawned, and brings its stamp.
        let last = world.query::<Entity>().iter().last().unwrap();
        let gone = alive.swap_remove(rng.range(0..alive.len()));
        let mut written = vec![*rng.pick(&alive).unwrap()];
        written.extend((round % 2 == 0 && last != gone && last != written[0]).then_some(last));
        written.iter().for_each(|entity| world.get_mut::<Health>(*entity).unwrap().0 += 1);
        world.despawn(gone).unwrap();
        world.update().unwrap();
        written.sort_unstable();
        assert_eq!(world.res::<Found>().0, written);
    }
}

#[test]
fn a_profiler_sees_turns_within_turns_until_it_is_taken_away() {
    #[derive(Default)]
    struct Turns(Mutex<String>);

    impl Profiler for Turns {
        fn enter(&self, system: &str) {
            *self.0.lock().unwrap() += &format!("{system}(");
        }

        fn leave(&self) {
            *self.0.lock().unwrap() += ")";
        }
    }

    fn inner() {}
    fn outer(world: &mut World) -> Result<(), flipstage::Error> {
        world.run_schedule(PostUpdate)
    }

    let (mut world, turns) = (World::new(), Arc::new(Turns::default()));
    world.add_systems(Update, outer).add_systems(PostUpdate, inner);
    world.set_profiler(Some(turns.clone())).clone().update().unwrap();
    world.update().unwrap();
    world.set_profiler(None).update().unwrap();
    assert_eq!(*turns.0.lock().unwrap(), "outer(inner())inner()");
}
