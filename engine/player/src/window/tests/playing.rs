use flipstage::prelude::*;
use flipstage_core::Stage;
use flipstage_core::replay::Replay;
use tempfile::NamedTempFile;

use crate::session::Session;
use crate::window::driver::Driver;

/// What a game that looks once a tick has seen.
#[derive(Component, Clone, Default)]
struct Seen {
    presses: u32,
    ticks_held: u32,
    notches: u32,
    ticks_touched: u32,
    clicks: Vec<Vec2>,
}

system!(
    fn watch(input: Res<Input>, mut seen: ResMut<Seen>) {
        seen.presses += u32::from(input.just_pressed(Button::Space));
        seen.ticks_held += u32::from(input.pressed(Button::Right));
        seen.notches += u32::from(input.just_pressed(Button::WheelUp));
        seen.ticks_touched += input.touches().count() as u32;
        if input.just_pressed(Button::MouseLeft) {
            seen.clicks.push(input.pointer());
        }
    }
);

fn stage() -> Stage {
    Game::new("watch", 64, 64).resource(Seen::default()).systems(watch).start(5).unwrap()
}

/// Plays with the developer's keys, and checks that the recording and the log lead to the same end.
fn play(source: &str, script: impl FnOnce(&mut Driver<'_>)) -> (Stage, String) {
    let file = NamedTempFile::new().unwrap();
    let mut session = Session::new(stage(), Replay::parse("source", source).unwrap());
    session.record(file.path()).unwrap();
    session.keep_log();
    script(&mut Driver::new(&mut session, None, true));
    let (log, end) = (session.log().unwrap(), session.finish().unwrap());
    for replay in [Replay::load(file.path()).unwrap(), log] {
        let mut rerun = Session::new(stage(), replay);
        while rerun.is_replaying() {
            rerun.tick(&[]).unwrap();
        }
        assert_eq!(rerun.world().state_hash(), end.world().state_hash());
    }
    (end, std::fs::read_to_string(file.path()).unwrap())
}

fn seen(script: impl FnOnce(&mut Driver<'_>)) -> Seen {
    play("", script).0.world().res::<Seen>().clone()
}

impl Driver<'_> {
    pub(super) fn hold(&mut self, button: Button, is_down: bool) -> &mut Self {
        self.key(button, is_down, false).unwrap();
        self
    }

    pub(super) fn tap(&mut self, button: Button) -> &mut Self {
        self.hold(button, true).hold(button, false)
    }

    pub(super) fn wait(&mut self, ticks: u32) -> &mut Self {
        self.advance(ticks).unwrap();
        self
    }
}

#[test]
fn a_press_between_ticks_or_before_a_catch_up_is_seen_once() {
    assert_eq!(seen(|driver| _ = driver.tap(Button::Space).wait(1).wait(1)).presses, 1);
    assert_eq!(seen(|driver| _ = driver.hold(Button::Space, true).wait(3)).presses, 1);
}

#[test]
fn two_taps_between_ticks_are_two_presses_and_repeats_are_none() {
    let seen = seen(|driver| {
        driver.tap(Button::Space).tap(Button::Space).wait(3);
        driver.key(Button::Space, true, true).unwrap();
        driver.wait(1);
    });
    assert_eq!(seen.presses, 2);
}

#[test]
fn losing_the_focus_lets_go_of_keys_in_the_recording_too() {
    let (end, recording) = play("", |driver| {
        driver.hold(Button::Right, true).wait(2).queue().release_all();
        driver.wait(5).hold(Button::Right, false).wait(1);
    });
    assert_eq!(end.world().res::<Seen>().ticks_held, 2);
    assert!(recording.contains("\n0 press Right\n2 release Right\n7 check"), "{recording}");
}

#[test]
fn clicks_and_touches_between_ticks_keep_their_places() {
    let seen = seen(|driver| {
        for x in [1.0, 2.0] {
            driver.queue().point(vec2(x, 0.0));
            driver.tap(Button::MouseLeft).queue().point(vec2(9.0, 9.0));
        }
        driver.queue().touch(u64::MAX, Vec2::ONE, || false);
        driver.queue().lift(u64::MAX);
        driver.wait(9);
    });
    assert_eq!((seen.clicks, seen.ticks_touched), (vec![vec2(1.0, 0.0), vec2(2.0, 0.0)], 1));
}

#[test]
fn a_wheel_taps_for_each_notch_and_stops_when_it_does() {
    let notches = |turns: &[f32]| {
        let script = |driver: &mut Driver<'_>| {
            turns.iter().for_each(|turn| driver.queue().scroll(*turn));
            driver.wait(100);
        };
        seen(script).notches
    };
    assert_eq!(notches(&[0.75, 0.75, f32::NAN, 0.75]), 2);
    assert_eq!(notches(&[1e9, 1.0]), 4);
}

#[test]
fn a_paused_game_moves_only_by_steps() {
    let (end, recording) = play("", |driver| {
        driver.wait(3).tap(Button::F5).wait(50).tap(Button::Space).tap(Button::F7).wait(50);
        assert!(driver.title().starts_with("watch: paused after 4 ticks"));
        assert_eq!(driver.tap(Button::F5).wait(2).title(), "watch");
    });
    assert_eq!(end.ticks(), 6);
    assert!(recording.contains("seed 5\n3 tap Space\n5 check"), "{recording}");
}

#[test]
fn a_rewind_undoes_input_and_lets_go_of_what_is_no_longer_held() {
    let (end, recording) = play("", |driver| {
        driver.hold(Button::Right, true).wait(59).hold(Button::Right, false);
        driver.tap(Button::Space).wait(3);
        for _ in 0..12 {
            driver.tap(Button::F6);
        }
        driver.tap(Button::F5).wait(5);
    });
    let seen = end.world().res::<Seen>();
    assert_eq!((end.ticks(), seen.presses, seen.ticks_held), (55, 0, 50));
    assert!(recording.contains("seed 5\n0 press Right\n50 release Right\n54 check"), "{recording}");
}

#[test]
fn random_play_with_rewinds_leaves_a_true_recording() {
    let keys = [Button::Space, Button::Right, Button::F5, Button::F6, Button::F6, Button::F7];
    for seed in 0..20 {
        let mut rng = Rng::new(seed);
        play("3 press Right\n20 tap Space", |driver| {
            for _ in 0..200 {
                let key = *rng.pick(&keys).unwrap();
                driver.key(key, rng.chance(0.6), rng.chance(0.3)).unwrap();
                driver.wait(rng.range(0..8));
            }
        });
    }
}

#[test]
fn a_rewind_reaches_any_tick_of_a_long_run() {
    let (end, _) = play("", |driver| {
        driver.hold(Button::Right, true).wait(3000);
        (0..700).for_each(|_| _ = driver.key(Button::F6, true, true).unwrap());
        assert!(driver.history.as_ref().unwrap().stages().count() <= 120);
    });
    assert_eq!((end.ticks(), end.world().res::<Seen>().ticks_held), (200, 200));
}

#[test]
fn a_heavy_world_has_as_many_snapshots_as_its_bytes_allow() {
    #[derive(Component, Clone)]
    struct Terrain(Vec<u8>);

    let stage = Game::new("heavy", 8, 8).resource(Terrain(vec![0; 10 << 20])).start(0).unwrap();
    let mut session = Session::new(stage, Replay::default());
    let mut driver = Driver::new(&mut session, None, true);
    let kept =
        Vec::from_iter(driver.wait(300).history.as_ref().unwrap().stages().map(Stage::ticks));
    // Six snapshots of 10 MiB fit in 64.
    assert_eq!((kept.len(), kept[0], kept[5]), (6, 0, 285));
}

#[test]
fn the_player_takes_over_from_a_replay_with_nothing_stuck() {
    let (end, _) = play("0 press Right\n4 end", |driver| {
        driver.tap(Button::Space).wait(10).tap(Button::Space).wait(1);
    });
    let seen = end.world().res::<Seen>();
    assert_eq!((seen.presses, seen.ticks_held), (1, 5));
}

#[test]
fn the_overlay_changes_the_picture_and_not_the_game() {
    let (mut end, _) = play("", |driver| {
        let plain = driver.frame(0.0).unwrap().clone();
        assert_ne!(driver.tap(Button::F8).frame(0.0).unwrap(), &plain);
        assert_eq!(driver.tap(Button::F8).frame(0.0).unwrap(), &plain);
        driver.tap(Button::F8).wait(60);
    });
    assert!(end.frame().unwrap().pixels().iter().all(|pixel| *pixel == 0xff00_0000));
}

#[test]
fn a_release_build_gives_every_key_to_the_game_and_stops_at_the_limit() {
    let mut session = Session::new(stage(), Replay::default());
    assert!(Driver::new(&mut session, Some(2), false).hold(Button::F5, true).wait(6).is_over());
    assert_eq!(session.ticks(), 2);
    assert!(session.world().res::<Input>().pressed(Button::F5));
}
