//! Running systems over entities that stay where they are.

use std::hint::black_box;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy_ecs::change_detection::ContiguousRef;
use bevy_ecs::prelude as bevy;
use flipstage_ecs::{Changed, Query, Rng, Update, World, system};

use super::body::{Count, Kind, Position, Velocity, Watched, body};
use super::{COUNT, PASSES, SYSTEMS};
use crate::measure::{Times, compare};

pub const LOOKUPS: usize = 100_000;
const WATCHED: usize = 1_000_000;

system!(
    #[each]
    fn advance(position: &mut Position, velocity: &Velocity) {
        position.advance(velocity);
    }

    #[each]
    fn increment(count: &mut Count) {
        count.0 += 1;
    }
);

/// Our side is a whole update of the world.
pub fn iterate(size: usize) -> Times {
    let mut world = World::new();
    world.add_systems(Update, advance).spawn_batch((0..COUNT * size).map(body));
    let (mut positions, velocities): (Vec<Position>, Vec<Velocity>) =
        (0..COUNT * size).map(body).map(|(_, position, _, velocity)| (position, velocity)).unzip();
    let times = compare(
        |stopwatch| stopwatch.time_thread(|| (0..PASSES).for_each(|_| world.update().unwrap())),
        |stopwatch| {
            stopwatch.time_thread(|| {
                for _ in 0..PASSES {
                    let pairs = black_box(&mut positions).iter_mut().zip(black_box(&velocities));
                    pairs.for_each(|(position, velocity)| position.advance(velocity));
                }
            })
        },
    );
    assert!(positions[0].0[1] > 0.0 && world.query::<&Position>().iter().eq(&positions));
    times
}

pub fn fragmented(size: usize) -> Times {
    let (mut ours, mut peer) = (World::new(), Bevy::default());
    macro_rules! archetypes {
        ($($index:literal)*) => {$(
            ours.spawn_batch(vec![(Kind::<$index>(0.0), Count(0)); 20 * size]);
            peer.world.spawn_batch(vec![(Kind::<$index>(0.0), Count(0)); 20 * size]);
        )*};
    }
    archetypes!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25);
    ours.add_systems(Update, |mut counts: Query<&mut Count>| {
        for _ in 0..PASSES {
            black_box(&mut counts).iter_mut().for_each(|count| count.0 += 1);
        }
    });
    peer.schedule.add_systems(|mut counts: bevy::Query<&mut Count>| {
        for _ in 0..PASSES {
            black_box(&mut counts).iter_mut().for_each(|mut count| count.0 += 1);
        }
    });
    let times = compare(
        |stopwatch| stopwatch.time_thread(|| ours.update().unwrap()),
        |stopwatch| stopwatch.time_thread(|| peer.update()),
    );
    check_counts(&ours, &mut peer);
    times
}

pub fn get(size: usize) -> Times {
    let count = LOOKUPS * size;
    let (mut ours, mut peer) = (World::new(), Bevy::default());
    let mut our_ids = ours.spawn_batch((0..count).map(body));
    let mut peer_ids: Vec<_> = peer.world.spawn_batch((0..count).map(body)).collect();
    Rng::new(1).shuffle(&mut our_ids);
    Rng::new(1).shuffle(&mut peer_ids);
    let expected: u64 = (0..count).map(|index| u64::from((index as f32).to_bits())).sum();
    let check = move |sum: u64| assert_eq!(sum, expected);
    ours.add_systems(Update, move |positions: Query<&Position>| {
        check(our_ids.iter().map(|id| u64::from(positions.get(*id).unwrap().0[0].to_bits())).sum());
    });
    peer.schedule.add_systems(move |positions: bevy::Query<&Position>| {
        check(
            peer_ids.iter().map(|id| u64::from(positions.get(*id).unwrap().0[0].to_bits())).sum(),
        );
    });
    compare(
        |stopwatch| stopwatch.time_thread(|| ours.update().unwrap()),
        |stopwatch| stopwatch.time_thread(|| peer.update()),
    )
}

/// Before each run, `writes` of the entities are written at random. Writing and finding them are timed.
pub fn changed(size: usize, writes: usize) -> Times {
    let (watched, writes) = (WATCHED * size, writes * size);
    let (mut ours, mut peer) = (World::new(), Bevy::default());
    let counts = || (0..watched as u32).map(Watched);
    let our_ids = ours.spawn_batch(counts());
    let peer_ids: Vec<_> = peer.world.spawn_batch(counts()).collect();
    let found = Arc::new(AtomicUsize::new(0));
    let (our_found, peer_found) = (found.clone(), found.clone());
    ours.add_systems(Update, move |changed: Query<&Watched, Changed<Watched>>| {
        our_found.store(changed.iter().map(|count| count.0 as usize).sum(), Ordering::Relaxed);
    });
    peer.schedule.add_systems(move |all: bevy::Query<bevy::Ref<Watched>>| {
        // Only this way of iterating looks at a table's summary tick.
        let tables = all.contiguous_iter().unwrap().map(ContiguousRef::split);
        let tables = tables.filter(|(_, ticks)| ticks.summary_tick_is_changed() != Some(false));
        let sums = tables.map(|(counts, ticks)| {
            let changed = counts.iter().zip(ticks.is_changed_iter()).filter(|(_, is_new)| *is_new);
            changed.map(|(count, _)| count.0 as usize).sum::<usize>()
        });
        peer_found.store(sums.sum(), Ordering::Relaxed);
    });
    ours.update().unwrap();
    peer.update();

    let (mut our_rng, mut peer_rng) = (Rng::new(1), Rng::new(1));
    compare(
        |stopwatch| {
            let rows = distinct_rows(&mut our_rng, writes, watched);
            stopwatch.time_thread(|| {
                for row in &rows {
                    ours.get_mut::<Watched>(our_ids[*row]).unwrap().0 = *row as u32;
                }
                ours.update().unwrap();
            });
            assert_eq!(found.load(Ordering::Relaxed), rows.iter().sum::<usize>());
        },
        |stopwatch| {
            let rows = distinct_rows(&mut peer_rng, writes, watched);
            stopwatch.time_thread(|| {
                for row in &rows {
                    peer.world.get_mut::<Watched>(peer_ids[*row]).unwrap().0 = *row as u32;
                }
                peer.update();
            });
            assert_eq!(found.load(Ordering::Relaxed), rows.iter().sum::<usize>());
        },
    )
}

pub fn systems(size: usize) -> Times {
    let (mut ours, mut peer) = (World::new(), Bevy::default());
    ours.spawn(Count(0));
    peer.world.spawn(Count(0));
    for _ in 0..SYSTEMS * size {
        ours.add_systems(Update, increment);
        peer.schedule.add_systems(|mut counts: bevy::Query<&mut Count>| {
            counts.iter_mut().for_each(|mut count| count.0 += 1);
        });
    }
    let times = compare(
        |stopwatch| stopwatch.time_thread(|| (0..PASSES).for_each(|_| ours.update().unwrap())),
        |stopwatch| stopwatch.time_thread(|| (0..PASSES).for_each(|_| peer.update())),
    );
    check_counts(&ours, &mut peer);
    times
}

/// Without the `multi_threaded` feature, a schedule runs on the calling thread.
#[derive(Default)]
struct Bevy {
    world: bevy::World,
    schedule: bevy::Schedule,
}

impl Bevy {
    fn update(&mut self) {
        self.schedule.run(&mut self.world);
    }
}

fn check_counts(ours: &World, peer: &mut Bevy) {
    let expected: Vec<Count> = peer.world.query::<&Count>().iter(&peer.world).copied().collect();
    assert!(expected[0].0 > 0 && ours.query::<&Count>().iter().eq(&expected));
}

fn distinct_rows(rng: &mut Rng, count: usize, among: usize) -> Vec<usize> {
    let mut rows = std::collections::BTreeSet::new();
    while rows.len() < count {
        rows.insert(rng.range(0..among));
    }
    rows.into_iter().collect()
}
