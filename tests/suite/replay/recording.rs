use std::fs;
use std::panic::catch_unwind;
use std::process::ExitCode;

use flipstage::prelude::*;
use flipstage::replay::Replay;
use flipstage::run::Options;
use flipstage_golden::play;
use tempfile::NamedTempFile;

#[derive(Component, Clone)]
struct Unseen(u32);

fn game() -> Game {
    Game::new("dot", 8, 8).spawn(Shape::circle(2.0))
}

fn record(game: Game, ticks: u64) -> (Option<ExitCode>, String) {
    let file = NamedTempFile::new().unwrap();
    let options = Options::new().headless().ticks(ticks).record(file.path());
    let code = catch_unwind(std::panic::AssertUnwindSafe(|| game.run_with(options)));
    (code.ok(), fs::read_to_string(&file).unwrap())
}

#[test]
fn a_recording_has_a_header_a_checkpoint_each_second_and_an_end() {
    let (code, text) = record(game().tick_rate(10), 25);
    let starts: Vec<_> = text.lines().map(|line| line.split(" state").next().unwrap()).collect();
    let header = ["flipstage-replay 2", concat!("engine ", env!("CARGO_PKG_VERSION")), "game dot"];
    assert_eq!(starts[..3], header);
    assert_eq!(starts[3..], ["seed 0", "9 check", "19 check", "24 check", "24 end"]);
    assert_eq!(code, Some(ExitCode::SUCCESS));
    assert_eq!(Replay::parse("dot", &text).unwrap().to_string(), text);
}

#[test]
fn a_recording_ends_with_the_tick_that_failed_or_panicked() {
    let panics = |time: Res<Time>| assert!(time.ticks() < 8);
    let (code, text) = record(game().systems(panics), 50);
    assert_eq!((code, text.lines().last()), (None, Some("7 end")));

    let (code, text) = record(game().systems(|_: Res<Unseen>| {}), 50);
    assert_eq!((code, text.lines().last()), (Some(ExitCode::FAILURE), Some("0 end")));
}

#[test]
fn another_engines_recording_warns_and_is_held_to_its_frames() {
    let ours = record(game(), 5).1;
    let theirs = ours.replace(concat!("engine ", env!("CARGO_PKG_VERSION")), "engine 0.0.1");
    let replay = Replay::parse("dot", &theirs).unwrap();
    assert!(replay.warnings().any(|warning| warning.contains("engine version \"0.0.1\"")));

    play!(game().resource(Unseen(1))).replay(&theirs);
    let error = play!(game().background(Color::RED)).queue_replay(&theirs).until_error(5);
    assert!(error.to_string().contains("the frame hash is"), "{error}");
}
