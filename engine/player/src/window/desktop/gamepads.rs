//! From gilrs's gamepads to our events.

use flipstage_core::input::{PadAxis, PadButton, PadEvent};
use gilrs::{Axis, Button, EventType, Gilrs};

use crate::console::tell;
use crate::window::queue::InputQueue;

/// The system's gamepads, if it lets us at them.
pub(super) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open(queue: &mut InputQueue) -> Self {
        let report = |error: &gilrs::Error| {
            tell("note", format_args!("playing without gamepads: {error}"));
        };
        let gilrs: Option<Gilrs> = Gilrs::new().inspect_err(report).ok();
        // Not every system reports the pads that were there from the start.
        for (id, _) in gilrs.iter().flat_map(Gilrs::gamepads) {
            queue.pad(id.into(), PadEvent::Connect);
        }
        Self(gilrs)
    }

    pub fn poll(&mut self, queue: &mut InputQueue) {
        while let Some(next) = self.0.as_mut().and_then(Gilrs::next_event) {
            if let Some(event) = translate(next.event) {
                queue.pad(next.id.into(), event);
            }
        }
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::Connected => PadEvent::Connect,
        EventType::Disconnected => PadEvent::Disconnect,
        EventType::ButtonPressed(pressed, _) => PadEvent::Press(button(pressed)?),
        EventType::ButtonReleased(released, _) => PadEvent::Release(button(released)?),
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
            PadEvent::Axis(PadAxis::LeftTrigger, value)
        }
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            PadEvent::Axis(PadAxis::RightTrigger, value)
        }
        EventType::AxisChanged(moved, value, _) => PadEvent::Axis(axis(moved)?, value),
        _ => return None,
    })
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        _ => return None,
    })
}

fn axis(axis: Axis) -> Option<PadAxis> {
    Some(match axis {
        Axis::LeftStickX => PadAxis::LeftStickX,
        Axis::LeftStickY => PadAxis::LeftStickY,
        Axis::RightStickX => PadAxis::RightStickX,
        Axis::RightStickY => PadAxis::RightStickY,
        _ => return None,
    })
}
