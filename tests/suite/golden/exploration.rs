//! Random play against planted bugs.

use flipstage::prelude::*;
use flipstage::replay::Replay;
use flipstage_golden::play;

use super::trial::Trial;

const BUTTONS: [Button; 8] = {
    use Button::*;
    [Left, Right, Up, Down, A, B, Space, Enter]
};
const CODE: [Button; 3] = [Button::Down, Button::B, Button::Left];

/// It opens to the code, with each press within 30 ticks of the last and no other press between.
#[derive(Component, Clone, Default)]
struct Lock {
    progress: usize,
    last_press: u64,
}

system!(
    fn pick(mut lock: ResMut<Lock>, input: Res<Input>, time: Res<Time>) {
        for event in input.events() {
            let InputEvent::Press(button) = *event else { continue };
            let is_in_time = time.ticks() - lock.last_press <= 30;
            lock.progress = match CODE.get(lock.progress) {
                None => lock.progress,
                Some(next) if *next == button && is_in_time => lock.progress + 1,
                Some(_) => usize::from(button == CODE[0]),
            };
            lock.last_press = time.ticks();
        }
    }
);

fn game() -> Game {
    Game::new("lock", 64, 64).resource(Lock::default()).systems(pick)
}

fn is_shut(world: &World) -> bool {
    world.res::<Lock>().progress < CODE.len()
}

fn lines(replay: &Replay) -> Vec<String> {
    replay.to_string().lines().skip(4).map(String::from).collect()
}

#[test]
fn three_presses_among_eight_buttons_are_found_and_shrunk_to_just_those() {
    let findings =
        (0..10).filter_map(|seed| play!(game(), seed = seed).explore(BUTTONS).find(is_shut));
    let findings: Vec<_> = findings.collect();
    assert!(findings.len() >= 9, "found for only {} seeds", findings.len());
    for finding in findings {
        assert_eq!(
            lines(finding.replay()),
            ["needs invariant", "0 tap Down", "1 tap B", "2 tap Left", "2 end"]
        );
    }
}

#[test]
fn a_sound_game_passes_and_is_left_as_it_was() {
    let mut play = play!(game());
    let before = play.ticks(3).world().state_hash();
    let mut looks = 0;
    let play = play.explore([Button::Down, Button::B]).runs(4).ticks(50).assert_always(|world| {
        looks += 1;
        is_shut(world)
    });
    assert_eq!((play.world().state_hash(), looks), (before, 4 * 51));
}

#[test]
fn a_finding_fails_the_test_and_leaves_a_replay_that_begins_with_the_script() {
    let Some(trial) = Trial::of(|_| {
        let fragile = |lock: Res<Lock>| assert!(lock.progress < 3, "the lock fell open");
        let mut play = play!(game().systems(fragile), seed = 3);
        play.tap(Button::A).ticks(50).explore(BUTTONS).assert_always(|_| true);
    }) else {
        return;
    };
    let shortest = "found:\n  50 tap Down\n  51 tap B\n  52 tap Left\n";
    trial.check(0).fails_with(&["After 53 ticks, a panic at", "the lock fell open", shortest]);
    let replay = Replay::load(trial.result("run.replay")).unwrap();
    assert_eq!(lines(&replay), ["0 tap A", "50 tap Down", "51 tap B", "52 tap Left", "52 end"]);
}

#[test]
fn a_hold_is_shrunk_to_the_length_that_matters() {
    let charge = |mut lock: ResMut<Lock>, input: Res<Input>, time: Res<Time>| {
        if input.just_pressed(Button::Up) {
            lock.last_press = time.ticks();
        }
        assert!(!input.just_released(Button::Up) || time.ticks() - lock.last_press < 45);
    };
    let mut play = play!(Game::new("charge", 8, 8).resource(Lock::default()).systems(charge));
    let finding = play.explore(BUTTONS).find(|_| true).unwrap();
    assert_eq!(lines(finding.replay()), ["0 press Up", "45 release Up", "45 end"]);
}

#[test]
fn the_pointer_and_the_sticks_are_explored_if_asked() {
    let is_calm = |world: &World| {
        let input = world.res::<Input>();
        input.pointer().x < 25.0 || input.pad(0).axis(PadAxis::LeftStickX) > -1.0
    };
    assert!(play!(game()).explore([]).pointer().runs(5).find(is_calm).is_none());
    let finding = play!(game()).explore([]).pointer().axes([PadAxis::LeftStickX]).find(is_calm);
    assert_eq!(finding.unwrap().replay().ticks(), 2);
}
