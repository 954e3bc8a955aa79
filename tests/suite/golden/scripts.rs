//! Input, time and reruns.

use flipstage::prelude::*;
use flipstage::{Error, ErrorKind};
use flipstage_golden::{play, replay_test};

#[derive(Component, Clone, Default)]
struct Tally {
    taps: u32,
    held: u32,
    luck: u32,
}

system!(
    fn count(input: Res<Input>, mut tally: ResMut<Tally>, mut rng: Local<Rng>) {
        tally.taps += u32::from(input.just_pressed(Button::Space));
        tally.held += u32::from(input.pressed(Button::Right));
        tally.luck = rng.range(..);
    }

    fn refuse_escape(input: Res<Input>) -> Result<(), Error> {
        if input.just_pressed(Button::Escape) {
            return Err(Error::new(ErrorKind::Invalid, "no way out"));
        }
        Ok(())
    }
);

fn game() -> Game {
    Game::new("tally", 8, 8).resource(Tally::default()).systems((count, refuse_escape))
}

#[test]
fn a_script_is_the_replay_that_says_the_same() {
    let mut scripted = play!(game(), seed = 7);
    scripted.tap(Button::Space).ticks(2).press(Button::Right).pointer(1.5, -2.0).ticks(3);
    scripted.release(Button::Right).axis(PadAxis::LeftStickX, -0.5).touch(1, 3.0, 4.0).ticks(1);
    scripted.lift(1).ticks(1).assert_replays();
    let tally = scripted.world().res::<Tally>();
    assert_eq!((tally.taps, tally.held), (1, 3));

    let lines = "0 tap Space\n2 press Right\n2 pointer 1.5 -2\n5 release Right\n\
                 5 axis LeftStickX -0.5\n5 touch 1 3 4\n6 lift 1\n";
    assert!(scripted.recording().to_string().ends_with(&format!("seed 7\n{lines}6 end\n")));
    let hash = play!(game(), seed = 7).replay(lines).world().state_hash();
    assert_eq!(hash, scripted.world().state_hash());
    assert_ne!(hash, play!(game(), seed = 8).replay(lines).world().state_hash());
}

#[test]
fn a_replay_counts_from_the_tick_that_it_is_queued_in() {
    let mut play = play!(game());
    play.ticks(10).queue_replay("3 tap Space\n5 tap Space");
    play.until(4, |world| world.res::<Tally>().taps == 1);
    assert_eq!(play.world().res::<Time>().ticks(), 14);
    assert_eq!(play.ticks(9).world().res::<Tally>().taps, 2);
}

#[test]
#[should_panic(expected = "the checkpoint of tick 1 does not match")]
fn a_replay_is_held_to_its_checkpoints() {
    play!(game()).replay("1 check state 0 frame 0");
}

#[test]
#[should_panic(expected = "made with the seed 3, but the game has the seed 4")]
fn a_replay_is_held_to_its_seed() {
    play!(game(), seed = 4).replay("seed 3");
}

#[test]
#[should_panic(expected = "did not come true within 3 ticks")]
fn until_is_bounded() {
    play!(game()).until(3, |world| world.res::<Time>().ticks() == 4);
}

#[test]
#[should_panic(expected = "no way out")]
fn a_failed_tick_fails_the_test() {
    play!(game()).tap(Button::Escape).ticks(1);
}

#[test]
fn a_failed_tick_can_be_expected() {
    let error = play!(game()).queue_replay("4 tap Escape").until_error(5).to_string();
    assert!(error.starts_with("tick 4: system `refuse_escape`"), "{error}");
}

#[test]
#[should_panic(expected = "did not fail within 5 ticks")]
fn an_expected_failure_must_come() {
    play!(game()).until_error(5);
}

#[test]
fn reruns_follow_arranged_worlds_and_games_in_variables() {
    let game = game();
    let mut play = play!(game, seed = 1);
    play.tap(Button::Space).ticks(40).assert_replays();
    play.world_mut().res_mut::<Tally>().taps = 10;
    play.assert_replays().tap(Button::Space).ticks(40).assert_replays();
    assert_eq!(play.world().res::<Tally>().taps, 11);
}

replay_test!(a_replay_file_is_a_test, game(), "suite/golden/taps.replay");

replay_test!(
    #[should_panic(expected = "taps.replay: it is a replay of the game \"tally\"")]
    a_replay_file_is_held_to_its_game,
    Game::new("other", 8, 8),
    "suite/golden/taps.replay"
);

#[test]
fn a_replay_file_brings_its_seed_and_is_played_to_its_end() {
    let play = play!(game(), replay = "suite/golden/taps.replay");
    assert_eq!((play.world().seed(), play.recording().ticks()), (41, 10));
    assert_eq!(play.world().res::<Tally>().taps, 2);
}
