//! Each device has the id, keys and axes that its driver gives it. An event is written as
//! `evemu-record` does: type and code in hexadecimal, and then the value.

use flipstage_core::input::{InputEvent, PadEvent};

use super::layout::{Abilities, Layout};
use crate::window::queue::InputQueue;

const STICK: [i32; 2] = [-32_768, 32_767];
const BYTE: [i32; 2] = [0, 255];
const HAT: [(u16, [i32; 2]); 2] = [(0x10, [-1, 1]), (0x11, [-1, 1])];

fn device(id: [u16; 4], keys: &[u16], axes: &[(u16, [i32; 2])]) -> Abilities {
    Abilities {
        id,
        keys: keys.iter().copied().collect(),
        axes: axes.iter().copied().chain(HAT).collect(),
    }
}

fn xbox(id: [u16; 4]) -> Abilities {
    let keys = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];
    device(id, &keys, &[(0, STICK), (1, STICK), (2, BYTE), (3, STICK), (4, STICK), (5, BYTE)])
}

/// What a game hears, with a tick after each event.
fn heard(device: &Abilities, own: &str, events: &str) -> String {
    let (mut layout, mut queue) = (Layout::of(device, own).unwrap(), InputQueue::default());
    queue.pad(0, PadEvent::Connect);
    queue.take_tick();
    let mut heard = Vec::new();
    for event in events.split(';') {
        let words = Vec::from_iter(event.split_whitespace());
        let [kind, code] = [0, 1].map(|index| u16::from_str_radix(words[index], 16).unwrap());
        layout.hear((kind, code), words[2].parse().unwrap(), |event| queue.pad(0, event));
        heard.extend(queue.take_tick().iter().map(|event| match event {
            InputEvent::Pad(0, event) => format!("{event:?}"),
            other => panic!("{other:?}"),
        }));
    }
    heard.join(" ")
}

#[test]
fn an_xbox_pad_plays_the_same_whether_or_not_it_is_listed() {
    let events = "1 130 1; 0 0 0; 1 130 0; 1 133 1; 3 1 -32768; 3 3 1638; 3 5 255; 3 10 -1; 3 10 1; 3 10 0; 1 13c 1; 1 13b 1";
    let expected = "Press(South) Release(South) Press(West) Axis(LeftStickY, 1.0) Axis(RightStickX, 0.05) \
        Axis(RightTrigger, 1.0) Press(Left) Release(Left) Press(Right) Release(Right) Press(Start)";
    for id in [[3, 0x045e, 0x028e, 0x0114], [3, 0x28de, 0x11ff, 1], [3, 0xfffe, 1, 1]] {
        assert_eq!(heard(&xbox(id), "", events), expected, "{id:x?}");
    }
}

#[test]
fn a_playstation_pad_has_its_buttons_by_their_places_and_its_sensor_is_no_pad() {
    let keys =
        [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x138, 0x139, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];
    let axes = [0, 1, 2, 3, 4, 5].map(|axis| (axis, BYTE));
    for version in [0x8111, 0x8999] {
        let id = [3, 0x054c, 0x0ce6, version];
        let events = "1 133 1; 1 134 1; 1 138 1; 3 2 51; 3 0 128; 3 4 255; 1 13a 1";
        let expected =
            "Press(North) Press(West) Axis(LeftTrigger, 0.2) Axis(RightStickY, -1.0) Press(Select)";
        assert_eq!(heard(&device(id, &keys, &axes), "", events), expected);
        assert!(Layout::of(&device(id, &[], &axes), "").is_none());
    }
}

#[test]
fn a_plain_joystick_is_a_pad_only_if_it_is_listed() {
    let keys = Vec::from_iter(0x120..0x12c);
    let joystick = |id| device(id, &keys, &[0, 1, 2, 5].map(|axis| (axis, BYTE)));
    // A Logitech Dual Action, whose triggers are buttons, in a listed version and in another.
    for version in [0x0110, 0x0999] {
        let events = "1 121 1; 1 120 1; 1 126 1; 3 5 0; 3 11 1";
        let expected =
            "Press(South) Press(West) Axis(LeftTrigger, 1.0) Axis(RightStickY, 1.0) Press(Down)";
        assert_eq!(heard(&joystick([3, 0x046d, 0xc216, version]), "", events), expected);
    }
    assert!(Layout::of(&joystick([3, 0xfffe, 1, 1]), "").is_none());
}

#[test]
fn the_players_own_line_comes_first_and_may_be_damaged() {
    let own = "é\r\n0300abcd5e0400008e02000014010000,Mine,a:b1,b:b99,x:,y:é,-leftx:b2,+leftx:b3,lefty:a1~,dpup:-a0,\r\n";
    let events = "1 130 1; 1 131 1; 1 133 1; 1 134 1; 3 1 32767; 3 0 -30000";
    let expected =
        "Press(South) Axis(LeftStickX, -1.0) Axis(LeftStickX, 0.0) Axis(LeftStickY, 1.0) Press(Up)";
    assert_eq!(heard(&xbox([3, 0x045e, 0x028e, 0x0114]), own, events), expected);
}
