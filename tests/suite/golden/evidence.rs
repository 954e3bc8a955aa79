//! What a failing test leaves behind.

use std::fs;

use flipstage::draw::Frame;
use flipstage::prelude::*;
use flipstage_golden::play;
use serde_json::{Value, json};

use super::trial::Trial;

fn game() -> Game {
    let ball =
        scene![Name::new("ball"), Body::dynamic(), Collider::circle(2.0), Shape::circle(2.0)];
    let floor = scene![Name::new("floor"), Transform::xy(0.0, -10.0), Collider::rect(30.0, 2.0)];
    let fragile = |input: Res<Input>| assert!(!input.pressed(Button::Escape), "it broke");
    Game::new("drop", 32, 32).gravity(0.0, -500.0).spawn(ball).spawn(floor).systems(fragile)
}

fn read(trial: &Trial, file: &str) -> Value {
    serde_json::from_slice(&fs::read(trial.result(file)).unwrap()).unwrap()
}

#[test]
fn a_panic_in_a_tick_leaves_the_replay_and_the_command_that_shows_it() {
    let Some(trial) = Trial::of(|level| {
        let last = if level == 0 { Button::Enter } else { Button::Escape };
        play!(game(), seed = 9).tap(Button::Space).ticks(30).press(last).ticks(5);
    }) else {
        return;
    };
    let verdict = trial.check(1).fails_with(&["it broke", "Inspect this run in a window:"]);
    let replay = fs::read_to_string(trial.result("run.replay")).unwrap();
    assert!(replay.ends_with("seed 9\n0 tap Space\n30 press Escape\n30 end\n"), "{replay}");
    let failure = &read(&trial, "record.json")["failures"][0];
    assert!(failure["message"].as_str().unwrap().ends_with("it broke"), "{failure}");

    // The folder's name has a quote and a space, which the shell must get as they are.
    let word = verdict.path("cargo run -p flipstage-tests -- --replay");
    if cfg!(unix) {
        let script =
            format!("set -- {} && [ \"$2 $3\" = \"--inspect 31\" ] && cat \"$1\"", word.display());
        let shown = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(shown.stdout, replay.as_bytes());
    }
    trial.check(0).passes();
    assert!(!trial.result("run.replay").exists() && !trial.result("record.json").exists());
}

#[test]
fn the_timeline_has_the_frames_the_contacts_and_the_state() {
    let Some(trial) = Trial::of(|_| _ = play!(game()).ticks(700).golden("rest").ticks(300)) else {
        return;
    };
    trial.check(0).fails_with(&["no golden yet"]);
    let timeline = read(&trial, "run.timeline.json");
    let moments = timeline["moments"].as_array().unwrap();
    let at = |ticks: u64| moments.iter().find(|moment| moment["ticks"] == ticks).unwrap();
    assert!(moments.len() < 300 && at(699) != at(1000));

    let [start, end] = [0, 1].map(|side| at(700)["frame"][side].as_u64().unwrap() as usize);
    let frames = fs::read(trial.result("run.frames")).unwrap();
    assert_eq!(
        &Frame::from_png("", &frames[start..end]).unwrap(),
        play!(game()).ticks(700).frame()
    );

    // It falls 7 pixels, which takes sqrt(2 * 7 / 500) seconds, or 10 ticks.
    let contact = &timeline["contacts"][0];
    assert_eq!(contact["between"], json!(["ball (0v1)", "floor (1v1)"]));
    assert!((8..=12).contains(&contact["tick"].as_u64().unwrap()), "{contact}");
    assert_eq!(timeline["notes"], json!([]));

    let fields = timeline["fields"].as_array().unwrap();
    let ticks = fields.iter().position(|field| *field == json!(["resources", "Time.ticks"]));
    assert!(at(700)["changes"].as_array().unwrap().contains(&json!([ticks, "700"])));
}

#[test]
fn a_replay_does_not_pretend_to_hold_what_the_test_arranged() {
    let Some(trial) = Trial::of(|_| {
        let mut play = play!(game());
        play.ticks(2).world_mut().spawn(Shape::circle(1.0));
        play.ticks(2).golden("arranged");
    }) else {
        return;
    };
    trial.check(0).fails_with(&["without what `world_mut` changed"]);
    assert_eq!(read(&trial, "run.timeline.json")["moments"][0]["ticks"], 2);
}
