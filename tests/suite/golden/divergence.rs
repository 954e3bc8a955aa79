//! Games that are not deterministic, and what a rerun says of each.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use flipstage::prelude::*;
use flipstage_golden::{Play, play};

#[derive(Component, Clone, Default)]
struct Ghost {
    luck: u64,
    echo: u64,
}

system!(
    /// It spreads a difference, and must not be blamed for it.
    #[each]
    fn echo(ghost: &mut Ghost) {
        ghost.echo = ghost.luck;
    }

    fn idle() {}
);

fn haunted<M>(by: impl IntoSystems<M> + 'static) -> Game {
    let ghost = (Name::new("ghost"), Ghost::default());
    Game::new("haunted", 8, 8).spawn(ghost).systems(idle).systems(by).systems(echo)
}

/// The place, and the first field with its two values.
fn verdict(mut play: Play) -> (String, String, [String; 2]) {
    let caught = catch_unwind(AssertUnwindSafe(|| _ = play.ticks(40).assert_replays()));
    let message: Box<String> = caught.unwrap_err().downcast().unwrap();
    let mut lines = message.lines();
    let place = lines.next().unwrap().split_once("first differ ").unwrap().1;
    let (field, values) = lines.next().unwrap().trim().split_once(": ").unwrap();
    let (one, other) = values.split_once(" -> ").unwrap();
    assert_ne!(one, other);
    (place.into(), field.into(), [one.into(), other.into()])
}

#[test]
#[expect(clippy::disallowed_methods, reason = "this is the mistake to catch")]
fn a_clock_is_caught() {
    system!(
        #[each]
        fn read_clock(ghost: &mut Ghost, time: Res<Time>) {
            if time.ticks() > 7 {
                ghost.luck =
                    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_nanos() as u64;
            }
        }
    );
    let (place, field, _) = verdict(play!(haunted(read_clock)));
    assert_eq!([place, field], ["in tick 7, in system `read_clock`", "ghost (0v1).Ghost.luck"]);
}

#[test]
fn a_static_counter_is_caught() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    system!(
        #[each]
        fn count_calls(ghost: &mut Ghost, time: Res<Time>) {
            if time.ticks() == 30 {
                ghost.luck = CALLS.fetch_add(1, Ordering::Relaxed);
            }
        }
    );
    let (place, field, values) = verdict(play!(haunted(count_calls)));
    assert_eq!([place, field], ["in tick 29, in system `count_calls`", "ghost (0v1).Ghost.luck"]);
    let [one, other] = values.map(|value| value.parse::<u64>().unwrap());
    assert_eq!(one + 1, other);
}

#[test]
fn the_order_of_a_hash_map_is_caught() {
    system!(
        #[each]
        fn fold_map(ghost: &mut Ghost, time: Res<Time>) {
            let map: HashMap<u64, ()> = (0..16).map(|key| (key, ())).collect();
            if time.ticks() == 3 {
                ghost.luck = map.keys().fold(0, |digits, key| digits << 4 | key);
            }
        }
    );
    let (place, field, _) = verdict(play!(haunted(fold_map)));
    assert_eq!([place, field], ["in tick 2, in system `fold_map`", "ghost (0v1).Ghost.luck"]);
}

/// As with a clock of whole seconds, every rerun agrees with every other.
#[test]
fn a_difference_that_only_the_first_run_shows_is_placed_too() {
    static SEEN: AtomicU64 = AtomicU64::new(1);
    system!(
        #[each]
        fn remember(ghost: &mut Ghost, time: Res<Time>) {
            if time.ticks() == 5 {
                ghost.luck = SEEN.swap(2, Ordering::Relaxed);
            }
        }
    );
    let (place, field, values) = verdict(play!(haunted(remember)));
    assert_eq!([place, field], ["in tick 4, in system `remember`", "ghost (0v1).Ghost.luck"]);
    assert_eq!(values, ["1", "2"]);
}

#[test]
fn a_local_and_a_nameless_entity_are_named_for_what_they_are() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    system!(
        fn hoard(mut kept: Local<u64>) {
            *kept = CALLS.fetch_add(1, Ordering::Relaxed);
        }

        fn summon(mut commands: Commands) {
            commands.spawn(Ghost { luck: CALLS.fetch_add(1, Ordering::Relaxed), echo: 0 });
        }
    );
    assert_eq!(verdict(play!(haunted(hoard))).1, "locals.hoard");
    let (place, field, _) = verdict(play!(haunted(idle).systems_in(Startup, summon)));
    assert_eq!(
        [place, field],
        ["before the first tick, in system `summon`", "Ghost (1v1).Ghost.luck"]
    );
}

fn varied() -> Game {
    static GAMES: AtomicU64 = AtomicU64::new(0);
    Game::new("varied", 8, 8)
        .resource(Ghost { luck: GAMES.fetch_add(1, Ordering::Relaxed), echo: 0 })
}

#[test]
fn a_declaration_that_varies_is_caught() {
    let (place, field, values) = verdict(play!(varied()));
    assert_eq!(
        [place, field],
        ["before the first tick, as the game is declared", "resources.Ghost.luck"]
    );
    assert_eq!(values, ["0", "1"]);
}

#[test]
fn state_that_a_snapshot_shares_is_caught() {
    let game = || {
        let shared = std::sync::Arc::new(AtomicU64::new(0));
        haunted(move |mut ghosts: Query<&mut Ghost>| {
            ghosts.iter_mut().for_each(|ghost| ghost.luck = shared.fetch_add(1, Ordering::Relaxed));
        })
    };
    let (place, field, _) = verdict(play!(game()));
    assert!(place.starts_with("in tick 0, in system"), "{place}");
    assert_eq!(field, "ghost (0v1).Ghost.luck");
}
