//! Random games with restores, saves and recordings, against a simple model.

use std::collections::BTreeMap;
use std::process::ExitCode;

use flipstage::prelude::*;
use flipstage_golden::play;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::golden::verdicts::{assert_fails, run};

const KEYS: [Button; 6] = [Button::A, Button::B, Button::C, Button::D, Button::E, Button::F];

#[derive(Clone, Copy, Debug)]
enum Deed {
    Step,
    Drop,
    Earn,
    Die,
    Beep,
    Checkpoint,
    Undo,
    Retry,
}

/// A system that does something while a key is held, or as it goes down.
#[derive(Clone, Copy, Debug)]
struct Rule {
    key: Button,
    needs_press: bool,
    deed: Deed,
}

#[derive(Component, Clone, Default)]
struct Place(i32);

#[derive(Component, Clone, Default)]
struct Deaths(u32);

#[derive(Component, Clone)]
struct Crumb;

/// The coins that were earned at each place and number of crumbs.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Purse {
    coins: BTreeMap<(i32, usize), u32>,
}

fn beep() -> Sound {
    Sound::mono("beep", 8_000, [0.5]).unwrap()
}

fn act(deed: Deed, world: &mut World) {
    let at = (world.res::<Place>().0, world.query::<&Crumb>().iter().count());
    match deed {
        Deed::Step => world.res_mut::<Place>().0 += 1,
        Deed::Drop => _ = world.spawn(Crumb),
        Deed::Earn => *world.res_mut::<Purse>().coins.entry(at).or_default() += 1,
        Deed::Die => world.res_mut::<Deaths>().0 += 1,
        Deed::Beep => world.play_sound(beep()),
        Deed::Checkpoint => world.checkpoint(),
        Deed::Undo => world.undo(),
        Deed::Retry => world.retry(),
    }
}

fn game(rules: &[Rule], most: usize) -> Game {
    let controls = KEYS.into_iter().fold(Controls::new(), |all, key| all.bind(key, key));
    let game = Game::new("random", 24, 8).resource(controls).resource(Checkpoints::at_most(most));
    let game = game.resource(Place(0)).resource(Deaths(0)).keep::<Deaths>();
    let game = game.save(Save::<Purse>::new("purse"));
    let game = game.hud(|place: &Place| scene![[Text::new(place.0).font(Font::pixel()).size(8.0)]]);
    rules.iter().fold(game, |game, &Rule { key, needs_press, deed }| {
        game.systems(move |controls: Res<Controls<Button>>, mut commands: Commands| {
            if if needs_press { controls.just_pressed(key) } else { controls.pressed(key) } {
                commands.queue(move |world| act(deed, world));
            }
        })
    })
}

#[derive(Default)]
struct Model {
    /// The place, the crumbs and the game's time, which go back.
    now: (i32, usize, u64),
    checkpoints: Vec<(i32, usize, u64)>,
    purse: Purse,
    deaths: u32,
    beeps: usize,
}

impl Model {
    fn act(&mut self, deed: Deed, most: usize) {
        match deed {
            Deed::Step => self.now.0 += 1,
            Deed::Drop => self.now.1 += 1,
            Deed::Earn => *self.purse.coins.entry((self.now.0, self.now.1)).or_default() += 1,
            Deed::Die => self.deaths += 1,
            Deed::Beep => self.beeps += 1,
            Deed::Checkpoint => self.checkpoints.push(self.now),
            Deed::Undo => self.now = self.checkpoints.pop().unwrap_or(self.now),
            Deed::Retry => self.now = *self.checkpoints.last().unwrap_or(&self.now),
        }
        self.checkpoints.drain(..self.checkpoints.len().saturating_sub(most));
    }
}

#[test]
fn random_games_follow_the_model_from_run_to_run_and_their_recordings_hold() {
    use Deed::*;
    for seed in 0..12 {
        let mut rng = Rng::new(seed);
        let mut deeds = [Step, Step, Drop, Earn, Die, Beep, Checkpoint, Checkpoint, Undo, Retry];
        rng.shuffle(&mut deeds);
        let rules = deeds.map(|deed| Rule {
            key: *rng.pick(&KEYS).unwrap(),
            needs_press: rng.chance(0.7),
            deed,
        });
        let most = rng.range(1..6);
        let mut saves = Saves::new().with("purse", 1, &json!({"coins": {}, "pets": ["cat"]}));
        let mut purse = Purse::default();
        for _ in 0..2 {
            let mut model = Model { purse, ..Model::default() };
            let (mut play, mut held) = (play!(game(&rules, most).with_saves(saves)), [false; 6]);
            for _ in 0..130 {
                let before = held;
                for (key, is_held) in KEYS.into_iter().zip(&mut held).filter(|_| rng.chance(0.15)) {
                    *is_held = !*is_held;
                    if *is_held {
                        play.press(key)
                    } else {
                        play.release(key)
                    };
                }
                model.now.2 += 1;
                for Rule { key, needs_press, deed } in rules {
                    let key = KEYS.iter().position(|other| *other == key).unwrap();
                    if held[key] && !(needs_press && before[key]) {
                        model.act(deed, most);
                    }
                }
                let world = play.ticks(1).world();
                let crumbs = world.query::<&Crumb>().iter().count();
                let now = (world.res::<Place>().0, crumbs, world.res::<Time>().ticks());
                let counts = (world.res::<Deaths>().0, world.res::<Checkpoints>().len());
                assert_eq!(
                    (now, counts),
                    (model.now, (model.deaths, model.checkpoints.len())),
                    "{rules:?}"
                );
            }
            play.assert_played(&beep()).times(model.beeps);
            (saves, purse) = (play.assert_replays().saves(), model.purse);
            assert_eq!(saves.get::<Purse>("purse").unwrap(), purse);
            let file: Value = serde_json::from_str(saves.file("purse").unwrap()).unwrap();
            assert_eq!(file["data"]["pets"], json!(["cat"]));

            let (code, recording) = run(game(&rules, most), &play.recording().to_string(), false);
            assert_eq!((code, recording.matches(" check ").count()), (ExitCode::SUCCESS, 3));
            let first = || game(&rules, most).with_saves(play.recording().saves().clone());
            let end = play!(first()).replay(&recording).world().state_hash();
            assert_eq!(end, play.world().state_hash());
            play!(first().spawn(Name::new("unseen"))).replay(&recording);
            assert_fails(&["does not match"], || {
                _ = play!(first().background(Color::RED)).replay(&recording)
            });
        }
    }
}
