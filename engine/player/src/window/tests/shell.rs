use std::time::Duration;

use flipstage::prelude::*;
use flipstage_core::draw::ScaleMode;
use flipstage_core::math::uvec2;
use flipstage_core::replay::Replay;
use flipstage_core::window::{Cursor, DevKeys, Window};

use crate::session::Session;
use crate::window::driver::Driver;
use crate::window::shell::{Grip, LONGEST_TEXT};
use crate::window::viewport::Viewport;

#[derive(Component, Clone, Default)]
struct Written(String);

system!(
    fn obey(input: Res<Input>, mut window: ResMut<Window>, mut written: ResMut<Written>) {
        written.0 += &input.typed();
        window.is_fullscreen ^= input.just_pressed(Button::F);
        if input.just_pressed(Button::T) {
            window.typing = window.typing.xor(Some(Bounds::new((0.0, 0.0), (4.0, 2.0))));
        }
        if input.just_pressed(Button::G) {
            (window.captures_pointer, window.cursor) = (true, Cursor::Hidden);
            window.copy("mine");
            window.rumble(0.5, 0.1);
        }
    }
);

fn game() -> Game {
    Game::new("desk", 8, 8).resource(Written::default()).systems(obey)
}

/// The events of the run's recording, which must lead to the same end.
fn play(game: fn() -> Game, source: &str, script: impl FnOnce(&mut Driver<'_>)) -> Vec<String> {
    let mut session = Session::new(game().start(0).unwrap(), Replay::parse("", source).unwrap());
    session.keep_log();
    script(&mut Driver::new(&mut session, None, true));
    let text = session.log().unwrap().to_string();
    let (log, mut rerun) = (Replay::parse("", &text).unwrap(), game().start(0).unwrap());
    (0..log.ticks()).for_each(|tick| rerun.tick(log.input(tick)).unwrap());
    assert_eq!(rerun.world().state_hash(), session.world().state_hash());
    text.lines().skip(4).filter(|line| !line.ends_with("end")).map(String::from).collect()
}

#[test]
fn text_is_sent_only_to_a_game_that_takes_it_and_a_paste_is_tidied() {
    let lines = play(game, "", |driver| {
        driver.write("lost");
        driver.tap(Button::T).wait(1).write("a\r\nb\rc\n\n\td\0\u{1b}");
        driver.wait(1);
    });
    assert_eq!(lines, ["0 tap T", r#"1 type "a\nb\nc\n\n d""#]);
    play(game, "", |driver| {
        driver.tap(Button::T).wait(1).write(&"é".repeat(10 * LONGEST_TEXT));
        let written = &driver.wait(2).session().world().res::<Written>().0;
        assert_eq!(written.chars().count(), LONGEST_TEXT);
    });
}

#[test]
fn an_input_method_keeps_its_keys_and_its_text_ends_with_the_focus() {
    let lines = play(game, "", |driver| {
        driver.tap(Button::T).hold(Button::N, true).wait(1).shell.compose("に");
        driver.hold(Button::N, false).tap(Button::Enter).tap(Button::F7).wait(2).shell.compose("");
        driver.write("二");
        driver.wait(1).shell.compose("ほ");
        driver.wait(1).focus(false);
        driver.tap(Button::Enter).wait(1);
    });
    let first = ["0 tap T", "0 press N", "1 compose \"に\"", "1 release N", "3 compose \"\""];
    let rest = ["3 type \"二\"", "4 compose \"ほ\"", "5 compose \"\"", "5 tap Enter"];
    assert_eq!(lines, [&first[..], &rest].concat());
}

#[test]
fn alt_enter_is_told_as_full_screen_and_not_as_enter() {
    let lines = play(game, "", |driver| {
        driver.hold(Button::AltLeft, true).hold(Button::Enter, true);
        driver.key(Button::Enter, true, true).unwrap();
        driver.hold(Button::AltLeft, false).key(Button::Enter, true, true).unwrap();
        assert!(driver.hold(Button::Enter, false).wait(1).window().is_fullscreen);
        assert!(!driver.tap(Button::F).wait(2).shell.is_fullscreen);
    });
    assert_eq!(lines, ["0 fullscreen on", "0 tap AltLeft", "1 tap F"]);
}

#[test]
fn a_rewind_leaves_the_window_as_it_is_and_the_game_hears_of_that() {
    let lines = play(game, "", |driver| {
        driver.wait(1).tap(Button::F).wait(1).tap(Button::F6);
        assert!(driver.shell.is_fullscreen && !driver.window().is_fullscreen);
        assert!(driver.tap(Button::F5).wait(1).window().is_fullscreen);
    });
    assert_eq!(lines, ["1 fullscreen on"]);
}

#[test]
fn a_replay_does_nothing_to_the_window_of_its_viewer() {
    let lines = play(game, "0 tap G\n0 tap T\n0 tap F\n1 fullscreen on\n2 end", |driver| {
        assert_eq!(driver.wait(2).grip(), Grip::default());
        let shell = &driver.wait(2).shell;
        assert!(!shell.is_fullscreen && shell.copied.is_none() && shell.rumbles.is_empty());
        let shell = &driver.tap(Button::G).wait(3).shell;
        assert_eq!((shell.copied.as_deref(), shell.rumbles.len()), (Some("mine"), 1));
        assert!(driver.grip().captures_pointer);
        assert_eq!(driver.tap(Button::F5).grip(), Grip::default());
    });
    assert_eq!(lines[4], "3 fullscreen off");
}

#[test]
fn a_game_that_never_answers_is_closed_by_the_third_request_in_ten_seconds() {
    play(game, "", |driver| assert!(driver.close(Duration::ZERO)));
    let answering = || game().answer_close();
    play(answering, "5 end", |driver| assert!(driver.close(Duration::ZERO)));
    play(answering, "", |driver| assert!(driver.tap(Button::F5).close(Duration::ZERO)));
    let lines = play(answering, "", |driver| {
        let closes = [0, 9, 11, 12].map(|second| driver.wait(1).close(Duration::from_secs(second)));
        assert_eq!(closes, [false, false, false, true]);
    });
    assert_eq!(lines, ["1 close", "2 close", "3 close"]);
}

#[test]
fn dev_keys_can_be_moved_or_given_to_the_game() {
    let moved = || game().title("a\0b").dev_keys(DevKeys::NONE.pause(Button::P));
    let lines = play(moved, "", |driver| {
        driver.tap(Button::F5).tap(Button::F8).wait(1).tap(Button::P).wait(5);
        assert_eq!(driver.title(), "a b: paused after 1 ticks (P play)");
    });
    assert_eq!(lines, ["0 tap F5", "0 tap F8"]);
    let unpausable = || game().dev_keys(DevKeys::default().pause(None));
    play(unpausable, "", |driver| assert!(!driver.wait(2).tap(Button::F6).is_paused()));
}

#[test]
fn the_motion_between_two_ticks_is_one_event_with_y_up() {
    let lines = play(game, "", |driver| {
        [[1.0, 2.0], [f64::NAN, 0.0], [3.0, 0.0]]
            .into_iter()
            .for_each(|it| driver.queue().nudge(it));
        driver.wait(1);
    });
    assert_eq!(lines, ["0 motion 4 -2"]);
}

#[test]
fn a_frame_is_placed_by_its_units_however_many_pixels_each_has() {
    // Six of the window's pixels to a unit, between bars of 100.
    let view = Viewport::new(uvec2(100, 50), uvec2(800, 300), ScaleMode::Integer).unwrap();
    let corners = view.to_window(Bounds::new((-25.0, 0.0), (1e30, 25.0)));
    assert_eq!(corners, [vec2(250.0, 0.0), vec2(800.0, 150.0)]);
    let across = view.of_pixels(uvec2(400, 200)).across;
    assert_eq!((across.frame, across.start(), across.length), (400, 100, 600));
}

#[test]
fn only_a_frame_that_follows_the_window_hears_its_size_and_hears_it_again_after_a_rewind() {
    let script = |driver: &mut Driver<'_>| {
        driver.shell.resize(uvec2(32, 16));
        driver.wait(3).shell.resize(uvec2(16, 48));
        driver.wait(2).shell.resize(uvec2(0, 0));
        driver.tap(Button::F6).tap(Button::F6).tap(Button::F6).tap(Button::F7);
    };
    assert_eq!(play(game, "", script), [""; 0]);
    assert_eq!(play(|| game().fill_window(), "", script), ["0 resize 32 16", "2 resize 16 48"]);
}
