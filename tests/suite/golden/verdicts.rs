//! A test or a replay fails when the game is broken, and never passes by checking nothing.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::sync::atomic::{AtomicU32, Ordering};

use flipstage::prelude::*;
use flipstage::run::Options;
use flipstage_golden::play;

/// Asserts that the script fails, with a message that has one of these words.
#[track_caller]
pub fn assert_fails(words: &[&str], script: impl FnOnce()) {
    let Err(panic) = catch_unwind(AssertUnwindSafe(script)) else { panic!("the script passed") };
    let plain = panic.downcast_ref::<&str>().map(ToString::to_string);
    let message = panic.downcast_ref::<String>().cloned().or(plain).unwrap_or_default();
    assert!(words.iter().any(|word| message.contains(word)), "{message}");
}

/// What `replay_test!` does with a file of this text.
pub fn replay_test(game: impl Fn() -> Game, text: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("case.replay");
    fs::write(&path, text).unwrap();
    play!(game(), replay = &path).assert_replays();
}

/// Runs a replay as `--headless --replay --record` does, and gives the exit code and the recording.
pub fn run(game: Game, text: &str, films: bool) -> (ExitCode, String) {
    let folder = tempfile::tempdir().unwrap();
    let [input, output, movie] = ["in", "out", "movie.png"].map(|name| folder.path().join(name));
    fs::write(&input, text).unwrap();
    let options = Options::new().headless().replay(input).record(&output);
    let code = game.run_with(if films { options.movie(movie) } else { options });
    (code, fs::read_to_string(output).unwrap_or_default())
}

/// Its frame cannot be drawn while Space is down, which ends a player's game.
fn shrinker() -> Game {
    system!(
        #[each]
        fn shrink(shape: &mut Shape, input: Res<Input>) {
            *shape = Shape::circle(if input.pressed(Button::Space) { -1.0 } else { 4.0 });
        }
    );
    Game::new("shrink", 16, 16).spawn(Shape::circle(4.0)).systems(shrink)
}

pub fn walker(speed: f32) -> Game {
    let walk = move |mut dots: Query<&mut Transform>, input: Res<Input>| {
        for dot in &mut dots {
            dot.position.x += speed * input.direction(Button::Left, Button::Right);
        }
    };
    Game::new("walk", 512, 64).spawn(Shape::circle(4.0)).systems(walk)
}

/// Two seconds of walking right at speed 1, with a checkpoint after each.
pub fn recorded_walk() -> String {
    run(walker(1.0), "0 press Right\n119 end", false).1
}

#[derive(Component, Clone)]
struct Ticket(u32);

/// It differs from run to run.
fn take_ticket(mut ticket: ResMut<Ticket>) {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    ticket.0 = NEXT.fetch_add(1, Ordering::Relaxed);
}

#[test]
fn the_recording_of_an_undrawable_frame_fails_as_a_test() {
    let (code, recording) = run(shrinker(), "5 press Space\n20 end", true);
    assert_eq!(code, ExitCode::FAILURE);
    assert_fails(&["draw"], || replay_test(shrinker, &recording));
}

#[test]
fn assert_replays_notices_an_undrawable_frame() {
    assert_fails(&["draw"], || _ = play!(shrinker()).tap(Button::Space).ticks(30).assert_replays());
}

#[test]
fn explore_finds_an_undrawable_frame() {
    assert_fails(&["draw"], || {
        play!(shrinker()).explore([Button::Space]).runs(5).assert_always(|_| true);
    });
}

#[test]
fn the_replay_of_a_broken_invariant_fails_while_the_bug_is_there() {
    let in_view = |world: &World| world.query::<&Transform>().iter().all(|it| it.position.x < 32.0);
    let finding = play!(walker(1.0)).explore([Button::Right]).find(in_view).unwrap();
    assert_fails(&["invariant"], || replay_test(|| walker(1.0), &finding.replay().to_string()));
}

#[test]
fn a_run_that_quits_before_its_checkpoints_fails() {
    fn quit_early(world: &mut World) {
        if world.res::<Time>().ticks() == 10 {
            world.insert_resource(Quit);
        }
    }
    assert_eq!(run(walker(1.0).systems(quit_early), &recorded_walk(), false).0, ExitCode::FAILURE);
    assert_fails(&["not reached"], || {
        replay_test(|| walker(1.0).systems(quit_early), &recorded_walk())
    });
}

#[test]
fn checkpoints_of_a_replay_that_starts_late_are_not_skipped() {
    let recording = recorded_walk();
    assert_fails(&["check"], || _ = play!(walker(2.0)).replay(&recording));
    assert_fails(&["check"], || _ = play!(walker(2.0)).ticks(1).replay(&recording));
    play!(walker(1.0)).ticks(1).replay(&recording);
}

#[test]
fn a_checkpoint_on_the_last_line_is_not_dropped() {
    let text = "flipstage-replay 1\n0 press Right\n\
                59 check state 0123456789abcdef frame 0123456789abcdef";
    assert_fails(&["check"], || replay_test(|| walker(1.0), &format!("{text}\n")));
    assert_fails(&["does not match"], || replay_test(|| walker(1.0), text));
    assert_eq!(run(walker(1.0), text, false).0, ExitCode::FAILURE);
    assert_fails(&["cut off"], || replay_test(|| walker(1.0), &text[..text.len() - 1]));
}

#[test]
fn an_empty_replay_fails_as_a_test() {
    for text in ["", "# nothing\n", "flipstage-replay 1\nseed 0\n"] {
        assert_fails(&["empty"], || replay_test(|| walker(1.0), text));
        assert_fails(&["empty"], || _ = play!(walker(1.0)).replay(text));
        assert_eq!(run(walker(1.0), text, false).0, ExitCode::FAILURE);
    }
}

#[test]
fn assert_replays_after_world_mut_does_not_pass_on_nothing() {
    let game = || Game::new("queue", 8, 8).resource(Ticket(0)).systems(take_ticket);
    assert_fails(&["does not replay"], || _ = play!(game()).ticks(30).assert_replays());
    assert_fails(&["does not replay"], || {
        let mut play = play!(game());
        play.ticks(30).world_mut().spawn(Name::new("marker"));
        play.assert_replays();
    });
}

#[test]
fn assert_replays_checks_as_much_of_a_game_in_a_variable() {
    let game = || Game::new("queue", 8, 8).resource(Ticket(0)).systems_in(Startup, take_ticket);
    assert_fails(&["does not replay"], || _ = play!(game()).ticks(30).assert_replays());
    let variable = game();
    assert_fails(&["does not replay"], || {
        play!(variable).ticks(30).assert_replays();
    });
}

#[test]
fn a_headless_run_fails_at_an_undrawable_frame_between_its_checkpoints() {
    assert_eq!(run(shrinker(), "5 tap Space\n20 end", false).0, ExitCode::FAILURE);
}

#[test]
fn an_undrawable_frame_before_the_first_tick_fails() {
    let game = || shrinker().spawn(Shape::circle(-1.0));
    assert_fails(&["after 0 ticks: cannot draw"], || _ = play!(game()).ticks(1));
    assert_fails(&["after 0 ticks: cannot draw"], || _ = play!(game()).assert_replays());
}

#[test]
fn a_test_that_ends_before_a_checkpoint_fails() {
    let recording = recorded_walk();
    let script = || _ = play!(walker(1.0)).queue_replay(&recording).ticks(100);
    assert_fails(&["the checkpoint of tick 119 is not reached"], script);
    play!(walker(1.0)).queue_replay("0 press Right\n500 end").ticks(100);
}

#[test]
fn a_run_that_is_stopped_before_a_checkpoint_fails_unless_it_is_there_to_make_something() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("walk"), recorded_walk()).unwrap();
    let options = Options::new().headless().replay(folder.path().join("walk")).ticks(100);
    assert_eq!(walker(1.0).run_with(options.clone()), ExitCode::FAILURE);
    assert_eq!(walker(1.0).run_with(options.png(folder.path().join("a.png"))), ExitCode::SUCCESS);
}

#[test]
fn the_replay_of_a_broken_invariant_passes_with_that_once_the_bug_is_gone() {
    let in_view = |world: &World| world.query::<&Transform>().iter().all(|it| it.position.x < 32.0);
    let finding = play!(walker(1.0)).explore([Button::Right]).find(in_view).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, finding.replay().to_string()).unwrap();
    let test = |speed| _ = play!(walker(speed), replay = &file, always = in_view).assert_replays();
    assert_fails(&["after 32 ticks, the invariant is false"], || test(1.0));
    test(0.5);
}

#[test]
fn the_replay_of_a_failure_in_an_arranged_world_does_not_pass_without_the_arrangement() {
    let game = || walker(1.0).systems(|all: Query<&Name>| assert!(all.iter().count() == 0));
    let mut play = play!(game());
    play.world_mut().spawn(Name::new("bug"));
    let finding = play.explore([Button::Right]).find(|_| true).unwrap();
    assert_fails(&["world_mut"], || replay_test(game, &finding.replay().to_string()));
}

#[test]
fn a_game_that_has_quit_cannot_be_explored() {
    let explore = || _ = play!(walker(1.0).resource(Quit)).explore([]).assert_always(|_| true);
    assert_fails(&["has quit"], explore);
}

#[test]
fn assert_replays_checks_the_ticks_between_two_arrangements_and_before_an_error() {
    let game = || {
        Game::new("queue", 8, 8).systems(take_ticket.run_if(|it: Option<Res<Ticket>>| it.is_some()))
    };
    assert_fails(&["does not replay"], || {
        let mut play = play!(game());
        play.ticks(5).world_mut().insert_resource(Ticket(0));
        play.ticks(5).world_mut().remove_resource::<Ticket>();
        play.ticks(5).assert_replays();
    });
    let fail = |time: Res<Time>| match time.ticks() {
        9 => Err(flipstage::Error::new(flipstage::ErrorKind::Invalid, "late")),
        _ => Ok(()),
    };
    let test = |game: Game| {
        let mut play = play!(game.systems(fail));
        play.until_error(20);
        play.assert_replays();
    };
    test(game());
    assert_fails(&["does not replay"], || test(game().resource(Ticket(0))));
}

#[test]
fn play_evaluates_its_game_once() {
    let level = scene![Name::new("level")];
    play!(walker(1.0).spawn(level)).ticks(3).assert_replays();
    // It has the name of a function of this module, which must not be taken for it.
    let level = scene![Name::new("level")];
    let shrinker = || walker(1.0).spawn(level);
    play!(shrinker()).ticks(3).assert_replays();
}
