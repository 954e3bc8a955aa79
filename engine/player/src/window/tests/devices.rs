use std::time::Duration;

use flipstage::prelude::*;
use flipstage_core::input::PadEvent::{Axis, Connect, Disconnect, Press, Release};
use flipstage_core::math::uvec2;
use flipstage_core::replay::Replay;

use crate::session::Session;
use crate::window::driver::Driver;
use crate::window::viewport::Viewport;

/// The lines of input that a script leaves in the recording, and the world at its end.
fn play(game: Game, script: impl FnOnce(&mut Driver<'_>)) -> (Vec<String>, World) {
    let mut session = Session::new(game.start(0).unwrap(), Replay::default());
    session.keep_log();
    script(&mut Driver::new(&mut session, None, true));
    let text = session.log().unwrap().to_string();
    (text.lines().skip(4).map(String::from).collect(), session.world().clone())
}

fn game() -> Game {
    Game::new("devices", 160, 240)
}

#[test]
fn a_pad_gets_the_lowest_free_number_and_keeps_it() {
    let (lines, _) = play(game(), |driver| {
        let events = [(70, Connect), (5, Connect), (5, Connect), (70, Disconnect), (9, Connect)];
        events.into_iter().for_each(|(id, event)| driver.queue().pad(id, event));
        [5, 70].into_iter().for_each(|id| driver.queue().pad(id, Press(PadButton::East)));
        driver.advance(1).unwrap();
    });
    let expected = ["0 connect", "1 connect", "0 disconnect", "0 connect", "1 press East"];
    assert_eq!(lines[..5], expected.map(|line| format!("0 pad {line}")));
    assert_eq!(lines[5..], ["0 end"]);
}

#[test]
fn a_tick_gets_one_rounded_value_of_an_axis_and_one_tap_of_a_button() {
    let (lines, _) = play(game(), |driver| {
        driver.queue().pad(0, Connect);
        for value in [0.1, 7.0, 0.504, f32::NAN] {
            driver.queue().pad(0, Axis(PadAxis::LeftStickX, value));
        }
        for event in [Press(PadButton::South), Release(PadButton::South)].repeat(2) {
            driver.queue().pad(0, event);
        }
        driver.advance(2).unwrap();
        driver.queue().pad(0, Axis(PadAxis::LeftStickX, 0.498));
        driver.advance(1).unwrap();
    });
    assert_eq!(
        lines[1..],
        ["0 axis LeftStickX 0.5", "0 pad 0 tap South", "1 pad 0 tap South", "2 end"]
    );
}

#[test]
fn without_the_focus_keys_and_pads_are_let_go_and_a_stick_is_taken_up_again() {
    let (lines, _) = play(game(), |driver| {
        driver.queue().button(Button::Right, true);
        driver.queue().pad(0, Connect);
        driver.queue().pad(0, Press(PadButton::South));
        driver.advance(1).unwrap();
        driver.queue().focus(false);
        driver.queue().pad(0, Release(PadButton::South));
        driver.queue().pad(0, Axis(PadAxis::LeftStickY, 1.0));
        driver.advance(2).unwrap();
        driver.queue().focus(true);
        driver.advance(1).unwrap();
    });
    assert_eq!(
        lines[3..],
        ["1 release Right", "1 pad 0 release South", "3 axis LeftStickY 1", "3 end"]
    );
}

#[test]
fn after_a_rewind_the_game_has_the_pads_as_they_are_now() {
    let (_, world) = play(game(), |driver| {
        driver.queue().pad(0, Connect);
        driver.queue().pad(1, Connect);
        driver.queue().pad(0, Press(PadButton::South));
        driver.advance(2).unwrap();
        driver.queue().pad(0, Release(PadButton::South));
        driver.queue().pad(0, Axis(PadAxis::LeftStickX, -1.0));
        driver.queue().pad(1, Disconnect);
        driver.advance(1).unwrap();
        driver.key(Button::F6, true, false).unwrap();
        driver.key(Button::F7, true, false).unwrap();
    });
    let (input, pad) = (world.res::<Input>(), world.res::<Input>().pad(0));
    assert_eq!(input.pads().count(), 1);
    assert_eq!((pad.pressed(PadButton::South), pad.axis(PadAxis::LeftStickX)), (false, -1.0));
}

#[test]
fn only_a_game_that_asks_gets_the_time_of_its_last_frame() {
    let script = |driver: &mut Driver<'_>| {
        driver.note_frame(Duration::from_millis(9));
        driver.note_frame(Duration::from_nanos(4_250_700));
        driver.advance(2).unwrap();
    };
    assert_eq!(play(game(), script).0, ["1 end"]);
    assert_eq!(play(game().measure_frames(), script).0, ["0 frametime 0.00425", "1 end"]);
}

#[test]
fn a_button_is_hit_at_display_scale_one_and_a_half_between_bars_and_can_end_the_run() {
    // 800 by 480 points. The frame is three times its size, so the button lies from 744 to 804
    // across and from 36 to 66 down, in pixels.
    let viewport = Viewport::new(uvec2(160, 240), uvec2(1200, 720), ScaleMode::Fit).unwrap();
    let ticks_after_click = |[x, y]: [f64; 2]| {
        let quit = MenuButton::new("x").size(20.0, 10.0).quit();
        let menu = scene![Menu::row().anchor(Anchor::TopRight), [quit]];
        let (_, world) = play(game().spawn(menu), |driver| {
            driver.queue().point(viewport.to_frame([x * 1.5, y * 1.5]));
            driver.queue().button(Button::MouseLeft, true);
            driver.queue().button(Button::MouseLeft, false);
            driver.advance(5).unwrap();
        });
        world.res::<Time>().ticks()
    };
    assert_eq!([[497.0, 25.0], [535.0, 43.0]].map(ticks_after_click), [1, 1]);
    assert_eq!(
        [[495.0, 25.0], [497.0, 23.0], [537.0, 43.0], [535.0, 45.0]].map(ticks_after_click),
        [5; 4]
    );
}

#[derive(State, Clone, PartialEq)]
struct Walk;

/// Counts the presses of the left button, and the clicks on nodes.
#[derive(Component, Clone, Default)]
struct Clicks(u32, u32);

fn counting() -> Game {
    let count = |input: Res<'_, Input>, mut clicks: ResMut<'_, Clicks>| {
        clicks.0 += u32::from(input.just_pressed(Button::MouseLeft));
    };
    let on_node =
        |_: On<'_, flipstage::pointer::PointerClick>, mut clicks: ResMut<'_, Clicks>| clicks.1 += 1;
    game().resource(Clicks::default()).systems(count).observe(on_node)
}

#[test]
fn the_first_finger_is_the_pointer_and_clicks_a_node_once() {
    let (lines, world) = play(counting().spawn((Pointable, Shape::circle(20.0))), |driver| {
        driver.touch(7, vec2(1.0, 2.0));
        driver.touch(9, vec2(50.0, 50.0));
        driver.advance(1).unwrap();
        assert!(driver.session().world().res::<Input>().pressed(Button::MouseLeft));
        driver.queue().lift(7);
        driver.touch(9, vec2(60.0, 50.0));
        driver.advance(1).unwrap();
    });
    assert_eq!(lines[..4], ["0 touchscreen", "0 point 0", "0 touch 0 1 2", "0 touch 1 50 50"]);
    let (input, &Clicks(presses, clicks)) = (world.res::<Input>(), world.res());
    assert_eq!((input.pointer(), input.pressed(Button::MouseLeft)), (vec2(1.0, 2.0), false));
    assert_eq!((presses, clicks, world.res::<Window>().has_touchscreen()), (1, 1, true));
}

#[test]
fn a_finger_on_a_stick_or_a_menu_is_no_click_and_leaves_the_pointer_to_the_next() {
    let menu =
        scene![Menu::row().anchor(Anchor::TopRight), [MenuButton::new("x").size(20.0, 10.0)]];
    let game = counting().resource(Controls::<Walk>::new()).spawn(TouchControls::new().stick(Walk));
    let (_, world) = play(game.spawn(menu), |driver| {
        driver.advance(1).unwrap();
        driver.touch(1, vec2(-50.0, -90.0));
        driver.touch(2, vec2(58.0, 103.0));
        driver.advance(1).unwrap();
        driver.queue().lift(2);
        driver.touch(1, vec2(50.0, -90.0));
        driver.advance(1).unwrap();
        assert_eq!(driver.session().world().res::<Clicks>().0, 0);
        driver.touch(3, vec2(5.0, 6.0));
        driver.advance(1).unwrap();
    });
    assert_eq!((world.res::<Clicks>().0, world.res::<Input>().pointer()), (1, vec2(5.0, 6.0)));
    assert_eq!(world.res::<Controls<Walk>>().vector(Walk), Vec2::X);
}

#[test]
fn a_game_can_keep_fingers_apart_from_the_pointer() {
    let apart = |world: &mut World| world.res_mut::<Window>().is_touch_only = true;
    let (lines, world) = play(counting().plugin(apart), |driver| {
        driver.touch(7, Vec2::ONE);
        driver.advance(1).unwrap();
    });
    assert_eq!((&*lines[1], world.res::<Clicks>().0), ("0 touch 0 1 1", 0));
}
