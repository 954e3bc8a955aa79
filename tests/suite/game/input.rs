use flipstage::Stage;
use flipstage::prelude::{InputEvent::*, *};

fn after(stage: &mut Stage, events: &[InputEvent]) -> Input {
    stage.tick(events).unwrap();
    stage.world().res::<Input>().clone()
}

fn stage() -> Stage {
    Game::new("input", 8, 8).start(0).unwrap()
}

#[test]
fn a_tap_within_one_tick_is_seen_once_and_a_repeat_is_no_news() {
    let (mut stage, key) = (stage(), Button::A);
    let mut see = |events: &[InputEvent]| {
        let input = after(&mut stage, events);
        (input.just_pressed(key), input.pressed(key), input.just_released(key))
    };
    assert_eq!(see(&[Press(key), Release(key)]), (true, true, true));
    assert_eq!(see(&[Release(key)]), (false, false, false));
    assert_eq!(see(&[Press(key)]), (true, true, false));
    assert_eq!(see(&[Press(key)]), (false, true, false));
    assert_eq!(see(&[Release(key)]), (false, false, true));
}

#[test]
fn axes_and_touches_hold_until_they_change() {
    let mut stage = stage();
    let stick = PadAxis::LeftStickX;
    let push = Pad(0, flipstage::input::PadEvent::Axis(stick, -0.5));
    after(&mut stage, &[push, Touch(2, vec2(1.0, 2.0)), Touch(1, Vec2::ONE)]);
    let input = after(&mut stage, &[Lift(1)]);
    assert_eq!(input.pad(0).axis(stick), -0.5);
    assert!(input.touches().eq([(2, vec2(1.0, 2.0))]));
}

#[test]
fn the_pointer_is_found_in_the_world_through_the_camera() {
    let mut stage = stage();
    stage.world_mut().spawn((Camera::zoom(2.0), Transform::xy(100.0, 0.0).rotated(PI / 2.0)));
    let input = after(&mut stage, &[Pointer(vec2(10.0, 0.0))]);
    assert_eq!(input.pointer(), vec2(10.0, 0.0));
    assert!(input.world_pointer().abs_diff_eq(vec2(100.0, 5.0), 1e-4));
}

#[test]
fn a_number_that_no_device_gives_is_refused_and_nothing_changes() {
    let mut stage = stage();
    let before = stage.world().state_hash();
    let error = stage.tick(&[Press(Button::A), Pointer(Vec2::NAN)]).unwrap_err();
    assert_eq!(error.to_string(), "tick 0: the position [NaN, NaN] is not finite");
    assert_eq!(stage.world().state_hash(), before);
}
