//! Making, moving, ending and copying entities.

use flipstage_ecs::{Entity, World};

use super::COUNT;
use super::body::{Count, Matrix, Position, Rotation, Velocity, body};
use crate::measure::{Times, compare};

/// Sizes that fall at different points of either side's growth.
const WORLDS: [usize; 5] = [1_300, 4_500, 10_000, 22_000, 47_000];
pub const SPAWNED: usize = WORLDS[0] + WORLDS[1] + WORLDS[2] + WORLDS[3] + WORLDS[4];

/// Each size starts from a new world, and neither side reserves, so growing its tables counts.
pub fn spawn(size: usize) -> Times {
    compare(
        |stopwatch| {
            for count in WORLDS.map(|count| count * size) {
                let mut world = World::new();
                stopwatch.time_thread(|| (0..count).for_each(|index| _ = world.spawn(body(index))));
                check_ours(&world, count);
            }
        },
        |stopwatch| {
            for count in WORLDS.map(|count| count * size) {
                let mut world = hecs::World::new();
                stopwatch.time_thread(|| (0..count).for_each(|index| _ = world.spawn(body(index))));
                check_hecs(&world, count);
            }
        },
    )
}

pub fn spawn_batch(size: usize) -> Times {
    let count = COUNT * size;
    compare(
        |stopwatch| {
            let mut world = World::new();
            stopwatch.time_thread(|| world.spawn_batch((0..count).map(body)));
            check_ours(&world, count);
        },
        |stopwatch| {
            let mut world = hecs::World::new();
            stopwatch.time_thread(|| drop(world.spawn_batch((0..count).map(body))));
            check_hecs(&world, count);
        },
    )
}

/// The time is that of one insert and one removal.
pub fn add_remove(size: usize) -> Times {
    let count = COUNT * size;
    let ((mut ours, our_ids), (mut peer, peer_ids)) = (our_crowd(count), hecs_crowd(count));
    compare(
        |stopwatch| {
            stopwatch
                .time_thread(|| our_ids.iter().for_each(|id| ours.insert(*id, Count(1)).unwrap()));
            assert_eq!(ours.query::<&Count>().iter().count(), count);
            stopwatch
                .time_thread(|| our_ids.iter().for_each(|id| ours.remove::<Count>(*id).unwrap()));
            assert!(ours.query::<&Count>().is_empty());
            check_ours(&ours, count);
        },
        |stopwatch| {
            stopwatch.time_thread(|| {
                peer_ids.iter().for_each(|id| peer.insert_one(*id, Count(1)).unwrap())
            });
            assert_eq!(peer.query::<&Count>().iter().count(), count);
            stopwatch.time_thread(|| {
                peer_ids.iter().for_each(|id| _ = peer.remove_one::<Count>(*id).unwrap())
            });
            assert_eq!(peer.query::<&Count>().iter().count(), 0);
            check_hecs(&peer, count);
        },
    )
}

pub fn despawn(size: usize) -> Times {
    let count = COUNT * size;
    compare(
        |stopwatch| {
            let (mut world, ids) = our_crowd(count);
            stopwatch.time_thread(|| ids.iter().for_each(|id| world.despawn(*id).unwrap()));
            assert_eq!(world.entity_count(), 0);
        },
        |stopwatch| {
            let (mut world, ids) = hecs_crowd(count);
            stopwatch.time_thread(|| ids.iter().for_each(|id| world.despawn(*id).unwrap()));
            assert!(world.is_empty());
        },
    )
}

pub fn snapshot(size: usize) -> Times {
    let count = COUNT * size;
    let (world, _) = our_crowd(count);
    let columns: (Vec<Matrix>, Vec<Position>, Vec<Rotation>, Vec<Velocity>) =
        (0..count).map(body).collect();
    compare(
        |stopwatch| check_ours(stopwatch.time_thread(|| world.snapshot()).world(), count),
        |stopwatch| check(stopwatch.time_thread(|| columns.clone()).1.iter(), count),
    )
}

fn our_crowd(count: usize) -> (World, Vec<Entity>) {
    let mut world = World::new();
    let ids = world.spawn_batch((0..count).map(body));
    (world, ids)
}

fn hecs_crowd(count: usize) -> (hecs::World, Vec<hecs::Entity>) {
    let mut world = hecs::World::new();
    let ids = world.spawn_batch((0..count).map(body)).collect();
    (world, ids)
}

fn check_ours(world: &World, count: usize) {
    check(world.query::<&Position>().into_iter(), count);
}

fn check_hecs(world: &hecs::World, count: usize) {
    check(world.query::<&Position>().iter(), count);
}

fn check<'a>(positions: impl Iterator<Item = &'a Position>, count: usize) {
    let sum: usize = positions.map(|position| position.0[0] as usize).sum();
    assert_eq!(sum, count * (count - 1) / 2);
}
