use flipstage::input::PadEvent::{Axis, Connect, Disconnect, Press, Release};
use flipstage::prelude::*;
use flipstage::replay::Replay;
use flipstage_golden::play;

#[test]
fn pads_are_apart_and_an_unplugged_one_releases_everything() {
    let mut play = play!(Game::new("pads", 8, 8));
    play.press(PadButton::East).press((2, PadButton::South));
    let input = play.pad(2, Axis(PadAxis::LeftStickY, 0.5)).ticks(1).world().res::<Input>();
    assert!(input.pads().map(|pad| pad.number()).eq([0, 2]));
    assert_eq!(input.events()[0], InputEvent::Pad(0, Connect));
    assert!(input.pad(2).just_pressed(PadButton::South) && !input.pad(0).pressed(PadButton::South));

    let input = play.pad(2, Disconnect).pad(7, Disconnect).ticks(1).world().res::<Input>();
    let told = [Release(PadButton::South), Axis(PadAxis::LeftStickY, 0.0), Disconnect];
    assert_eq!(input.events(), told.map(|event| InputEvent::Pad(2, event)));
    assert!(!input.pad(2).is_connected() && input.pad(2).just_released(PadButton::South));
    assert_eq!(input.pad(2).axis(PadAxis::LeftStickY), 0.0);
    assert!(input.pad(0).pressed(PadButton::East));
}

#[test]
fn a_pads_lines_give_its_events_and_a_wrong_one_says_what_is_expected() {
    let replay = Replay::parse("r", "0 PAD 1 Tap south\n0 pad 1 connect").unwrap();
    let events = [Press(PadButton::South), Release(PadButton::South), Connect];
    assert_eq!(replay.input(0), events.map(|event| InputEvent::Pad(1, event)));
    for (line, expected) in [
        ("0 pad tap South", "expected a pad's number from 0 to 255"),
        ("0 pad 0 tap Sout", "the nearest is `South`"),
        ("0 pad 0 hold South", "expected one of tap, press"),
        ("0 pad 0 axis LeftStickX 2", "must be from -1 to 1"),
    ] {
        let error = Replay::parse("r", line).unwrap_err().to_string();
        assert!(error.starts_with("r:1: ") && error.contains(expected), "{error}");
    }
}
