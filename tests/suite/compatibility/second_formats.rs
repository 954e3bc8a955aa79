//! The files in `samples/2` were written by version 0.2.0, and every later one must open them whole.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use flipstage::input::Seat;
use flipstage::net::players;
use flipstage::prelude::*;
use flipstage::replay::Replay;
use flipstage::save::Slots;
use flipstage_golden::play;
use flipstage_net::Desync;
use serde::{Deserialize, Serialize};

fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "suite/compatibility/samples/2", name].iter().collect()
}

fn text(name: &str) -> String {
    fs::read_to_string(sample(name)).unwrap()
}

/// Has each kind of mark.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Chart {
    depths: BTreeMap<(i8, i8), f32>,
    wreck: Option<Option<u8>>,
}

#[derive(Component, Clone, Serialize, Deserialize)]
struct Boat {
    tows: Option<Entity>,
}

fn boat(_: &Boat) -> Node {
    scene![Persistent, Shape::circle(3.0)]
}

fn ferry() -> Game {
    let horn = Sound::mono("horn", 8_000, [0.5; 80]).unwrap();
    let rules = move |input: Res<Input>, mut commands: Commands| {
        if input.player(Seat(1)).just_pressed(Button::H) {
            commands.play_sound(&horn);
            commands.spawn((Transform::xy(4.0, 0.0), Shape::rect(2.0, 2.0)));
        }
    };
    let persist = Persist::new().slots(1..=1).prefab("boat", boat).summary(|_| "at sea".to_owned());
    let game = Game::new("ferry", 32, 16).tick_rate(10).players(players!(2)).systems(rules);
    game.save(Save::<Chart>::new("chart")).persist(persist)
}

#[test]
fn a_save_with_marks_loads() {
    let play = play!(ferry().with_saves(Saves::new().with_file("chart", &text("chart.json"))));
    let depths = [((2, -3), f32::INFINITY), ((0, 0), 1.5)].into();
    assert_eq!(*play.world().res::<Chart>(), Chart { depths, wreck: Some(None) });
}

#[test]
fn a_slot_loads() {
    let mut play = play!(ferry().with_saves(Saves::new().with_file("1", &text("slot.json"))));
    assert_eq!(play.world().res::<Slots>().get(1).unwrap().summary(), Some(&"at sea".to_owned()));
    play.world_mut().load_slot(1);
    let world = play.ticks(1).world();
    let [tug, barge] = ["tug", "barge"].map(|name| world.named(name).unwrap());
    assert_eq!(
        (world.get::<Boat>(tug).unwrap().tows, world.parent(barge)),
        (Some(barge), Some(tug))
    );
    assert_eq!(world.get::<Transform>(barge).unwrap().position, vec2(-7.0, 0.5));
    assert!(world.has::<Shape>(barge));
}

#[test]
fn the_recording_of_a_match_plays_and_holds_the_game_to_its_sound() {
    let replay = Replay::load(sample("match.replay")).unwrap();
    let honk = [InputEvent::Player(1), InputEvent::Press(Button::H), InputEvent::Type('é')];
    assert_eq!((replay.input(3), replay.ticks()), (&honk[..], 12));
    assert_eq!(play!(ferry(), replay = sample("match.replay")).world().entity_count(), 1);
    let mut muted = ferry().start(7).unwrap();
    muted.world_mut().insert_resource(Volumes::default()).res_mut::<Volumes>().master = 0.0;
    let error = (0..12).find_map(|tick| {
        muted.tick(replay.input(tick)).and_then(|()| replay.check_tick(&mut muted)).err()
    });
    assert!(error.unwrap().to_string().contains("the sound hash"));
}

#[test]
fn the_files_of_a_desync_are_compared() {
    let [host, guest] = ["host.desync", "guest.desync"].map(|it| Desync::parse(&text(it)).unwrap());
    let expected = "the host and player 2 first differ in tick 200, in system `blow`\n  \
                    boat (0v1).Transform.position.x: 1.0 for the host, 1.5 for player 2";
    assert_eq!(host.compare(&guest).unwrap(), expected);
}
