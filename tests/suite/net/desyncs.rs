use std::sync::atomic::{AtomicU32, Ordering};

use flipstage::net::{Players, players};
use flipstage::prelude::*;
use flipstage_golden::play;

use super::{KEYS, game, pair};

#[derive(Component, Clone)]
struct Wind(#[state(skip)] f32);

#[derive(Component, Clone, Default)]
struct Sail {
    reach: f32,
    pull: f32,
}

system!(
    #[each]
    fn blow(sail: &mut Sail, wind: Res<Wind>, time: Res<Time>) {
        sail.pull = if time.ticks() > 200 { wind.0 } else { 0.0 };
    }

    #[each]
    fn drift(sail: &mut Sail) {
        sail.reach += sail.pull;
    }
);

fn boat(wind: f32) -> Game {
    pair().resource(Wind(wind)).spawn((Name::new("boat"), Sail::default())).systems((blow, drift))
}

#[test]
fn a_desync_is_named_by_its_tick_system_entity_and_field() {
    for late in [0, 1] {
        let declare = |wind| boat(wind).players(players!(2).starts_with(2 - late));
        let mut play = play!(declare(1.0));
        let online = play.online().lag(0.15).loss(0.1).random(KEYS).late(1, u64::from(late) * 900);
        assert_eq!(
            online.game(1, declare(1.5)).run(2_000).unwrap_err().to_string(),
            [
                "the host and player 2 first differ in tick 200, in system `blow`\n  \
                 boat (2v1).Sail.pull: 1.0 for the host, 1.5 for player 2",
                "the host and a spectator first differ in tick 200, in system `blow`\n  \
                 boat (2v1).Sail.pull: 1.0 for the host, 1.5 for a spectator"
            ][usize::from(late)]
        );
    }
}

#[test]
fn one_that_does_not_happen_again_is_named_too() {
    static VISITS: AtomicU32 = AtomicU32::new(0);
    system!(
        #[each]
        fn gust(sail: &mut Sail, time: Res<Time>) {
            // The shown games come first, and then the host's confirmed one.
            let visit = (time.ticks() == 50).then(|| VISITS.fetch_add(1, Ordering::Relaxed));
            sail.reach += if visit == Some(3) { 7.0 } else { 1.0 };
        }
    );
    let game = pair().spawn((Name::new("boat"), Sail::default())).systems(gust);
    let error = play!(game).online().lag(0.1).run(100).unwrap_err().to_string();
    let expected =
        "in tick 49, in system `gust`\n  boat (2v1).Sail.reach: 50.0 for the host, 56.0 for";
    assert!(error.contains(expected), "{error}");
}

#[test]
fn another_build_is_refused_with_the_reason() {
    let of = |digests| game(Players::of_build(2, digests));
    let others = [
        (of([9, 2]), "the host has another build of the game: its source differs"),
        (of([1, 9]), "the host has another build of the game: its assets differ"),
        (
            Game::new("chess", 8, 8).players(players!(2)),
            r#"the host plays "tally", and not "chess""#,
        ),
        (
            of([1, 2]).spawn(Sprite::new(&Image::from_rgba(1, 1, &[9; 4]).unwrap())),
            "the host's game starts otherwise",
        ),
    ];
    for (other, reason) in others {
        let mut play = play!(of([1, 2]));
        let error =
            play.online().lag(0.1).loss(0.2).game(1, other).run(10).unwrap_err().to_string();
        assert!(error.starts_with(&format!("machine 1: {reason}")), "{error}");
        assert_eq!(play.recording().ticks(), 0);
    }
}
