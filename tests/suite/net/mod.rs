//! Online play, over networks that the tests make up.

mod bench;
mod desyncs;
mod matches;
mod players;
mod strangers;

use flipstage::input::Seat;
use flipstage::net::{Players, players};
use flipstage::prelude::*;

const KEYS: [Button; 3] = [Button::Left, Button::Right, Button::Space];

/// A sum in which every tick of a player's input counts.
#[derive(Component, Clone, Default)]
struct Tally(u64);

system!(
    #[each]
    fn count(controls: &Controls<u8>, tally: &mut Tally, place: &mut Transform) {
        let held = (0..3).map(|it| u64::from(controls.pressed(it)) << it).sum::<u64>();
        tally.0 = tally.0.wrapping_mul(31).wrapping_add(held);
        place.position.x += controls.value(1) - controls.value(0);
    }
);

fn game(players: Players) -> Game {
    let controls = (0..).zip(KEYS).fold(Controls::<u8>::new(), |all, it| all.bind(it.0, it.1));
    let walker = |it| (Seat(it), controls.clone(), Tally::default(), Transform::IDENTITY);
    let game = Game::new("tally", 32, 32).players(players).systems(count);
    (0..players.count()).map(walker).fold(game, Game::spawn)
}

fn pair() -> Game {
    game(players!(2))
}

fn tally(world: &World, player: u8) -> u64 {
    world.query::<(&Seat, &Tally)>().iter().find(|it| it.0.0 == player).unwrap().1.0
}

/// A player's random input as a replay's text, and their tally after it, worked out without the engine.
fn script(seed: u64, ticks: u64) -> (String, u64) {
    let (mut rng, mut text, mut held, mut tally) = (Rng::new(seed), String::new(), 0_u64, 0_u64);
    for tick in 0..ticks {
        for (bit, key) in KEYS.into_iter().enumerate() {
            if rng.chance(0.08) {
                held ^= 1 << bit;
                text +=
                    &format!("{tick} {} {key}\n", ["release", "press"][held as usize >> bit & 1]);
            }
        }
        tally = tally.wrapping_mul(31).wrapping_add(held);
    }
    (text, tally)
}
