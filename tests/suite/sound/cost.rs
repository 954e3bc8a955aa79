use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use allocation_counter::measure;
use flipstage::asset::Asset;
use flipstage::prelude::*;

use super::*;

#[test]
fn a_game_without_sound_runs_no_system_for_it() {
    let systems = |game: Game| {
        let (mut studio, count) = (Studio::of(game), Arc::new(AtomicUsize::new(0)));
        let counter = count.clone();
        studio.world().trace(move |_, system| {
            let is_ours = ["check_loops", "swap_sounds"].iter().any(|name| system.contains(name));
            counter.fetch_add(is_ours.into(), Ordering::Relaxed);
        });
        studio.ticks(3);
        count.load(Ordering::Relaxed)
    };
    assert_eq!(systems(game()), 0);
    assert_eq!(systems(game().spawn(Music::new(ruler())).spawn(SoundLoop::new(ruler()))), 3);
}

#[test]
fn steady_sound_adds_no_allocation_to_a_tick() {
    let allocations = |game: Game| {
        let mut studio = Studio::of(game);
        studio.ticks(5);
        measure(|| _ = studio.ticks(50)).count_total
    };
    let music = Sound::from_bytes("long.ogg", LONG_OGG).unwrap();
    let loud = game().resource(Volumes::default()).spawn(Music::new(ruler()));
    let loud = loud.spawn(Music::new(music)).spawn(SoundLoop::new(ruler()));
    assert_eq!(allocations(loud), allocations(game()));
}

/// Decoded, the six seconds would take 2,304,000 bytes beside those of the decoder.
#[test]
fn long_music_is_never_in_memory_whole() {
    let load = || Sound::from_bytes("long.ogg", LONG_OGG).unwrap();
    let first = load();
    let mut kept: Option<Sound> = None;
    let loading = measure(|| kept = Some(load()));
    assert!(loading.bytes_current < LONG_OGG.len() as i64 + 1_000, "{loading:?}");
    let playing = measure(|| assert_eq!(first.frames().count(), 288_000));
    assert!(loading.bytes_max.max(playing.bytes_max) < 2_304_000, "{loading:?} {playing:?}");
}
