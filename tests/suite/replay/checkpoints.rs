//! A recording's verdict rests on what a player sees and hears, and its checkpoints can be renewed.

use std::{env, fs};

use flipstage::prelude::*;
use flipstage_golden::play;

use crate::golden::trial::Trial;
use crate::golden::verdicts::{assert_fails, recorded_walk, replay_test, run, walker};

#[derive(Component, Clone)]
struct Unseen(u32);

fn tone(name: &str, level: f32) -> Sound {
    Sound::mono(name, 8_000, [level; 80]).unwrap()
}

/// It plays the cue in one tick.
fn beeper(cue: Cue, tick: u64) -> Game {
    walker(1.0).systems(move |time: Res<Time>, mut commands: Commands| {
        if time.ticks() == tick {
            commands.play_sound(cue.clone());
        }
    })
}

#[test]
fn a_change_that_no_player_could_notice_passes() {
    let count = |mut unseen: ResMut<Unseen>| unseen.0 += 1;
    let game = || walker(1.0).resource(Unseen(0)).spawn(Unseen(1)).systems(count);
    replay_test(game, &recorded_walk());
    assert_eq!(run(game(), &recorded_walk(), false).0, std::process::ExitCode::SUCCESS);
}

#[test]
fn the_state_says_where_a_visible_change_began() {
    let fade = |time: Res<Time>, mut screen: ResMut<Screen>| {
        screen.background = if time.ticks() > 100 { Color::RED } else { Color::BLACK };
    };
    let mut play = play!(walker(1.0).resource(Unseen(0)).systems(fade));
    let error = play.queue_replay(&recorded_walk()).until_error(120).to_string();
    let parts = ["tick 119 does not match: the frame", "first differs at that of tick 59"];
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn a_sound_that_is_another_or_late_or_gone_fails_and_a_renamed_one_passes() {
    let beep = tone("beep", 0.5);
    let recording = run(beeper(beep.volume(1.0), 10), "99 end", false).1;
    replay_test(|| beeper(tone("renamed", 0.5).volume(1.0), 10), &recording);
    play!(beeper(beep.volume(1.0), 17)).ticks(7).replay(&recording);
    assert_fails(&["the sound hash"], || {
        _ = play!(beeper(beep.volume(1.0), 10)).replay(&recorded_walk())
    });
    for (cue, tick) in [
        (tone("beep", 0.4).volume(1.0), 10),
        (beep.volume(1.0), 11),
        (beep.volume(1.0), 0),
        (beep.volume(0.5), 10),
        (beep.pan(1.0), 10),
    ] {
        assert_fails(&["the sound hash"], || _ = play!(beeper(cue, tick)).replay(&recording));
    }
}

#[test]
fn loops_and_music_count_by_what_is_heard_and_not_by_their_entities() {
    let [hum, rain] = [0.1, 0.2].map(|level| SoundLoop::new(tone("loop", level)));
    let game =
        |one: &SoundLoop, other: &SoundLoop| walker(1.0).spawn(one.clone()).spawn(other.clone());
    let recording = run(game(&hum, &rain), "9 end", false).1;
    play!(game(&rain, &hum).spawn(hum.clone().volume(0.0))).replay(&recording);
    for changed in [
        game(&hum, &hum),
        game(&hum, &rain).spawn(Music::new(tone("tune", 0.3))),
        game(&hum, &rain).resource(Volumes::default().effects(0.5)),
    ] {
        assert_fails(&["the sound hash"], || _ = play!(changed).replay(&recording));
    }
}

#[test]
fn a_game_that_no_longer_quits_fails() {
    let leave = |input: Res<Input>, mut commands: Commands| {
        if input.just_pressed(Button::Escape) {
            commands.insert_resource(Quit);
        }
    };
    let recording = run(walker(1.0).systems(leave), "5 tap Escape", false).1;
    replay_test(|| walker(1.0).systems(leave), &recording);
    assert_fails(&["had quit"], || _ = play!(walker(1.0)).replay(&recording));
}

/// Levels 0 and 1 play the file by its path at two speeds, and 2 and 3 by its text. Any other level is
/// the tick in which the script interferes.
#[test]
fn checkpoints_are_renewed_as_goldens_are_and_every_other_line_stays() {
    let Some(trial) = Trial::of(|level| {
        let speed = f32::from(level % 2 + 1);
        let file =
            std::path::Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("walk.replay");
        match level {
            0 | 1 => _ = play!(walker(speed), replay = "walk.replay").assert_replays(),
            2 | 3 => _ = play!(walker(speed)).replay(&fs::read_to_string(file).unwrap()),
            _ => {
                let mut play = play!(walker(2.0));
                play.queue_replay(&fs::read_to_string(file).unwrap()).ticks(level.into());
                play.release(Button::Right).ticks(120);
            }
        }
    }) else {
        return;
    };
    let typed = |text: String| {
        let text =
            text.replace("\n59 ", "\n\n# Halfway.\n59 ").replace("\n119 end", " # Last.\n119 end");
        text.replace("0 press Right", "0  PRESS right").replace('\n', "\r\n")
    };
    let [slow, fast] =
        [1.0, 2.0].map(|speed| typed(run(walker(speed), "0 press Right\n119 end", false).1));
    let file = trial.home.path().join("walk.replay");
    for level in [0, 2] {
        fs::write(&file, &slow).unwrap();
        trial.check(level).passes();
        let verdict =
            trial.check(level + 1).fails_with(&["tick 59 does not match", "flipstage review"]);
        assert!(verdict.path("frame:").is_file());
        assert_eq!(fs::read_to_string(&file).unwrap(), slow);
        trial.update(level + 1).passes();
        assert_eq!(fs::read_to_string(&file).unwrap(), fast);
    }
    fs::write(&file, &slow).unwrap();
    for tick in [10, 100] {
        trial.update(tick).fails_with(&["tick 59 does not match"]);
        assert_eq!(fs::read_to_string(&file).unwrap(), slow);
    }
}
