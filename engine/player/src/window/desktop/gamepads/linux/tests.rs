//! Each device has the id, keys and axes that its driver gives it. An event is written as
//! `evemu-record` does: type and code in hexadecimal, and then the value.

use flipstage_core::input::{InputEvent, PadEvent};

use super::layout::{Abilities, Layout};
use crate::window::queue::InputQueue;

const STICK: [i32; 3] = [-32_768, 32_767, 0];
const BYTE: [i32; 3] = [0, 255, 0];
const SMALL_STICK: [i32; 3] = [0, 255, 128];
const HAT: [(u16, [i32; 3]); 2] = [(0x10, [-1, 1, 0]), (0x11, [-1, 1, 0])];

fn device(id: [u16; 4], keys: &[u16], axes: &[(u16, [i32; 3])]) -> Abilities {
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

/// From what `evtest` showed jbdemonte, in `docs/Creation.md` of the project `virtual-device`.
#[test]
fn a_recorded_xbox_one_pad_plays() {
    let mut pad = xbox([3, 0x045e, 0x02ea, 0x0408]);
    pad.axes.extend([2, 5].map(|axis| (axis, [0, 1023, 0])));
    let events = "1 134 0; 1 131 1; 1 131 0; 1 130 1; 1 130 0; 3 11 -1; 3 11 0; 3 11 1; 3 11 0; 3 10 1; 3 10 0; \
        3 3 200; 3 3 349; 3 3 497; 3 0 30734; 3 1 15468; 3 0 30925; 3 1 14386; 3 1 13289; 3 0 31044";
    let expected = "Press(East) Release(East) Press(South) Release(South) Press(Up) Release(Up) Press(Down) Release(Down) \
        Press(Right) Release(Right) Axis(RightStickX, 0.01) Axis(RightStickX, 0.02) Axis(LeftStickX, 0.94) \
        Axis(LeftStickY, -0.47) Axis(LeftStickY, -0.44) Axis(LeftStickY, -0.41) Axis(LeftStickX, 0.95)";
    assert_eq!(heard(&pad, "", events), expected);
}

/// From what `evtest` showed thesquaregroot, in a report to Godot. The pad is an EasySMX.
#[test]
fn a_recorded_stick_comes_back_to_rest_a_little_beside_its_middle() {
    let events = "3 1 23936; 0 0 0; 3 1 16874; 0 0 0; 3 1 7018; 0 0 0; 3 1 -1; 0 0 0; 3 3 658";
    let expected = "Axis(LeftStickY, -0.73) Axis(LeftStickY, -0.51) Axis(LeftStickY, -0.21) Axis(LeftStickY, 0.0) \
        Axis(RightStickX, 0.02)";
    assert_eq!(heard(&xbox([3, 0x045e, 0x028e, 0x0178]), "", events), expected);
}

/// From what `evtest` showed deejayses, in a report to Batocera.
#[test]
fn a_recorded_retro_pad_has_its_cross_on_two_axes() {
    let axes = [0, 1].map(|axis| (axis, [0, 255, 127])).into();
    let pad = Abilities { id: [3, 0x79, 0x11, 0x0110], keys: (0x120..0x12a).collect(), axes };
    assert_eq!(heard(&pad, "", "3 1 0; 3 1 127; 3 1 255"), "Press(Up) Release(Up) Press(Down)");
}

#[test]
fn an_unlisted_pad_has_its_right_stick_on_the_axes_that_rest_in_their_middle() {
    let pad = |sticks: [u16; 2], triggers: &[u16]| {
        let sticks = [0, 1].iter().chain(&sticks).map(|axis| (*axis, SMALL_STICK));
        let axes = Vec::from_iter(sticks.chain(triggers.iter().map(|axis| (*axis, BYTE))));
        device([5, 0xfffe, 1, 1], &Vec::from_iter(0x130..0x13f), &axes)
    };
    for ([x, y], triggers) in
        [([3, 4], &[2, 5][..]), ([2, 5], &[3, 4]), ([2, 5], &[10, 9]), ([2, 5], &[10, 9, 3, 4])]
    {
        let pad = pad([x, y], triggers);
        let rest = pad.axes.iter().map(|(axis, [.., now])| format!("3 {axis:x} {now}"));
        assert_eq!(heard(&pad, "", &Vec::from_iter(rest).join(";")), "", "{triggers:?}");
        let events = format!("3 {x} 255; 3 {y} 0; 3 {:x} 51; 3 {:x} 255", triggers[0], triggers[1]);
        let expected = "Axis(RightStickX, 1.0) Axis(RightStickY, 1.0) Axis(LeftTrigger, 0.2) Axis(RightTrigger, 1.0)";
        assert_eq!(heard(&pad, "", &events), expected);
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
