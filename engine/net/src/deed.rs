//! Input as it crosses the network. It has no way to name another player's pad or finger, or the window.

use flipstage_core::input::{Button, Devices, InputEvent, PadAxis, PadButton, PadEvent};
use flipstage_core::math::Vec2;
use serde::{Deserialize, Serialize};

/// How many fingers each player has.
const FINGERS: u8 = 5;

/// No screen reaches this far, and a game's arithmetic can bear it.
const FARTHEST: f32 = 1e6;

/// The input of one tick, each part after its player's number.
pub(crate) type Moves = Vec<(u8, Deed)>;

/// Something that one player did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Deed {
    Key(Button, bool),
    Pointer([f32; 2]),
    Motion([f32; 2]),
    Pad(PadButton, bool),
    Axis(PadAxis, f32),
    Plugged(bool),
    Touch(u8, [f32; 2]),
    Lift(u8),
    Point(u8),
    Type(char),
    Touchscreen,
    /// Only the host's counts, since no other machine writes saves.
    Unsaved(u32),
    /// It comes with a cast, and from no machine.
    Absent(bool),
}

impl Deed {
    /// Nothing for what concerns only this machine. All its pads count as one.
    pub fn of(event: InputEvent) -> Option<Self> {
        let deed = match event {
            InputEvent::Press(button) => Self::Key(button, true),
            InputEvent::Release(button) => Self::Key(button, false),
            InputEvent::Pointer(at) => Self::Pointer(at.into()),
            InputEvent::Motion(by) => Self::Motion(by.into()),
            InputEvent::Pad(_, PadEvent::Press(button)) => Self::Pad(button, true),
            InputEvent::Pad(_, PadEvent::Release(button)) => Self::Pad(button, false),
            InputEvent::Pad(_, PadEvent::Axis(axis, value)) => Self::Axis(axis, value),
            InputEvent::Pad(_, event) => Self::Plugged(event == PadEvent::Connect),
            InputEvent::Touch(finger, at) => Self::Touch(finger.try_into().ok()?, at.into()),
            InputEvent::Lift(finger) => Self::Lift(finger.try_into().ok()?),
            InputEvent::PointingFinger(finger) => Self::Point(finger.try_into().ok()?),
            InputEvent::Type(letter) => Self::Type(letter),
            InputEvent::Touchscreen => Self::Touchscreen,
            InputEvent::Unsaved(slot) => Self::Unsaved(slot),
            _ => return None,
        };
        deed.is_possible().then_some(deed)
    }

    /// Whether a device could give it.
    pub fn is_possible(self) -> bool {
        let is_near = |point: [f32; 2]| point.iter().all(|it| it.abs() <= FARTHEST);
        match self {
            Self::Pointer(point) | Self::Motion(point) => is_near(point),
            Self::Axis(_, value) => value.abs() <= 1.0,
            Self::Touch(finger, at) => finger < FINGERS && is_near(at),
            Self::Lift(finger) | Self::Point(finger) => finger < FINGERS,
            Self::Type(letter) => letter == '\n' || !letter.is_control(),
            Self::Key(..) | Self::Pad(..) | Self::Plugged(_) | Self::Touchscreen => true,
            Self::Unsaved(_) | Self::Absent(_) => true,
        }
    }

    /// Whether this player's machine has a say in it.
    pub fn is_up_to(self, player: u8) -> bool {
        !matches!((self, player), (Self::Absent(_), _) | (Self::Unsaved(_), 1..))
    }

    /// A player's pad has their number, and so do their fingers after those of the players before.
    pub fn event(self, player: u8) -> InputEvent {
        let pad = |event| InputEvent::Pad(player, event);
        let own = |finger: u8| u32::from(player * FINGERS + finger);
        match self {
            Self::Key(button, true) => InputEvent::Press(button),
            Self::Key(button, false) => InputEvent::Release(button),
            Self::Pointer(at) => InputEvent::Pointer(at.into()),
            Self::Motion(by) => InputEvent::Motion(by.into()),
            Self::Pad(button, true) => pad(PadEvent::Press(button)),
            Self::Pad(button, false) => pad(PadEvent::Release(button)),
            Self::Axis(axis, value) => pad(PadEvent::Axis(axis, value)),
            Self::Plugged(true) => pad(PadEvent::Connect),
            Self::Plugged(false) => pad(PadEvent::Disconnect),
            Self::Touch(finger, at) => InputEvent::Touch(own(finger), at.into()),
            Self::Lift(finger) => InputEvent::Lift(own(finger)),
            Self::Point(finger) => InputEvent::PointingFinger(own(finger)),
            Self::Type(letter) => InputEvent::Type(letter),
            Self::Touchscreen => InputEvent::Touchscreen,
            Self::Unsaved(slot) => InputEvent::Unsaved(slot),
            Self::Absent(true) => InputEvent::Absent,
            Self::Absent(false) => InputEvent::Present,
        }
    }

    /// What lets go of all that one player holds.
    pub fn letting_go(held: &Devices) -> impl Iterator<Item = Self> {
        let keys = held.held.iter().map(|button| Self::Key(*button, false));
        let fingers = held.fingers.keys().map(|it| Self::Lift((it % u32::from(FINGERS)) as u8));
        keys.chain(fingers).chain(held.pads.keys().map(|_| Self::Plugged(false)))
    }

    /// What takes hold of the keys and the pad from rest. A finger waits until it moves.
    pub fn taking_hold(held: &Devices) -> Vec<Self> {
        let mut events = Vec::from_iter(held.held.iter().copied().map(InputEvent::Press));
        events.extend((held.pointer != Vec2::ZERO).then_some(InputEvent::Pointer(held.pointer)));
        let rest = flipstage_core::input::PadState::default();
        for pad in held.pads.values() {
            let changes = std::iter::once(PadEvent::Connect).chain(rest.changes_to(pad));
            events.extend(changes.map(|event| InputEvent::Pad(0, event)));
        }
        events.into_iter().filter_map(Self::of).collect()
    }
}

/// The input of a tick as a game takes it. That of the first tells it that it is online.
pub(crate) fn events(tick: u64, moves: &[(u8, Deed)]) -> Vec<InputEvent> {
    let mut events =
        Vec::from_iter((tick == 0 && moves.is_empty()).then_some(InputEvent::Player(0)));
    for own in moves.chunk_by(|one, other| one.0 == other.0) {
        events.push(InputEvent::Player(own[0].0));
        events.extend(own.iter().map(|(player, deed)| deed.event(*player)));
    }
    events
}
