//! The things that a player holds and lets go of.

use super::devices::Devices;
use super::{Button, InputEvent, PadAxis, PadButton, PadEvent, Source};
use crate::math::{Vec2, vec2};
use crate::state::State;

/// What belongs as a whole either to the game or to the menus.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// A key or a mouse button.
    Button(Button),
    /// A button, after its gamepad's number.
    PadButton(u8, PadButton),
    /// A trigger, or a whole stick by its x axis.
    Stick(u8, PadAxis),
    /// A finger, by its number.
    Finger(u32),
}

impl Part {
    /// The one that an event presses, moves or releases.
    pub fn of(event: InputEvent) -> Option<Self> {
        match event {
            InputEvent::Press(button) | InputEvent::Release(button) => Some(Self::Button(button)),
            InputEvent::Pad(pad, PadEvent::Press(button) | PadEvent::Release(button)) => {
                Some(Self::PadButton(pad, button))
            }
            InputEvent::Pad(pad, PadEvent::Axis(axis, _)) => Some(Self::stick(pad, axis)),
            InputEvent::Touch(finger, _) | InputEvent::Lift(finger) => Some(Self::Finger(finger)),
            _ => None,
        }
    }

    /// Those that are not at rest. A stick may come twice.
    pub(super) fn held_in(devices: &Devices) -> impl Iterator<Item = Self> {
        let on_pads = devices.pads.iter().flat_map(|(&number, pad)| {
            let moved = PadAxis::ALL.iter().filter(|axis| pad.axis(**axis) != 0.0);
            let buttons = pad.held.iter().map(move |button| Self::PadButton(number, *button));
            buttons.chain(moved.map(move |axis| Self::stick(number, *axis)))
        });
        let fingers = devices.fingers.keys().copied().map(Self::Finger);
        devices.held.iter().copied().map(Self::Button).chain(on_pads).chain(fingers)
    }

    /// Whether it presses a place on the screen.
    pub(super) fn points(self) -> bool {
        matches!(self, Self::Button(Button::MouseLeft) | Self::Finger(_))
    }

    /// Whether it is the key, button or stick of this source, on the only pad that counts or on any.
    pub(super) fn moves(self, source: Source, only: Option<u8>) -> bool {
        match (self, source) {
            (Self::Button(own), Source::Button(button)) => own == button,
            (Self::PadButton(pad, own), Source::Pad(button)) => {
                own == button && only.unwrap_or(pad) == pad
            }
            (Self::Stick(pad, _), Source::Positive(axis) | Source::Negative(axis)) => {
                self == Self::stick(only.unwrap_or(pad), axis)
            }
            _ => false,
        }
    }

    /// How far a stick is pushed. Anything else that is down has a length of 1.
    pub(super) fn push(self, devices: &Devices) -> Vec2 {
        let is_down = match self {
            Self::Button(button) => devices.held.contains(&button),
            Self::PadButton(pad, button) => {
                devices.pads.get(&pad).is_some_and(|pad| pad.held.contains(&button))
            }
            Self::Finger(finger) => devices.fingers.contains_key(&finger),
            Self::Stick(pad, axis) => {
                let value = |axis| devices.pads.get(&pad).map_or(0.0, |pad| pad.axis(axis));
                return vec2(value(axis), axis.across().map_or(0.0, value));
            }
        };
        vec2(is_down.into(), 0.0)
    }

    /// The events that put it as it is in `goal`, whether or not they are news.
    pub(super) fn events_to(self, goal: &Devices) -> impl Iterator<Item = InputEvent> {
        let push = self.push(goal);
        let (is_down, mut second) = (push != Vec2::ZERO, None);
        let first = match self {
            Self::Button(button) if is_down => InputEvent::Press(button),
            Self::Button(button) => InputEvent::Release(button),
            Self::PadButton(pad, it) if is_down => InputEvent::Pad(pad, PadEvent::Press(it)),
            Self::PadButton(pad, it) => InputEvent::Pad(pad, PadEvent::Release(it)),
            Self::Finger(number) => match goal.fingers.get(&number) {
                Some(finger) => InputEvent::Touch(number, finger.position),
                None => InputEvent::Lift(number),
            },
            Self::Stick(pad, x) => {
                second = x.across().map(|y| InputEvent::Pad(pad, PadEvent::Axis(y, push.y)));
                InputEvent::Pad(pad, PadEvent::Axis(x, push.x))
            }
        };
        std::iter::once(first).chain(second)
    }

    fn stick(pad: u8, axis: PadAxis) -> Self {
        Self::Stick(pad, axis.across().map_or(axis, |other| axis.min(other)))
    }
}
