//! From gilrs's gamepads to our events, on every desktop but Linux.

use flipstage_core::input::{PadAxis, PadButton, PadEvent};
use flipstage_core::window::Rumble;
use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder};

use crate::console::tell;
use crate::window::queue::InputQueue;

/// The system's gamepads, if it lets us at them, and the last rumble of each. An effect ends when it
/// is dropped.
pub(super) struct Gamepads(Option<Gilrs>, Vec<(GamepadId, Effect)>);

impl Gamepads {
    pub fn open(queue: &mut InputQueue) -> Self {
        let report = |error: &gilrs::Error| {
            tell("note", format_args!("playing without gamepads: {error}"));
        };
        // Its filters would add a dead zone to that of `Controls`.
        let gilrs = GilrsBuilder::new()
            .with_default_filters(false)
            .set_update_state(false)
            .build()
            .inspect_err(report)
            .ok();
        // Not every system reports the pads that were there from the start.
        for (id, _) in gilrs.iter().flat_map(Gilrs::gamepads) {
            queue.pad(id.into(), PadEvent::Connect);
        }
        Self(gilrs, Vec::new())
    }

    /// A pad that has no motors stays still.
    pub fn rumble(&mut self, rumble: Rumble, queue: &InputQueue) {
        let Self(Some(gilrs), effects) = self else { return };
        let is_meant = |id: &GamepadId| {
            queue.pad_number((*id).into()).is_some_and(|it| rumble.pad.unwrap_or(it) == it)
        };
        let magnitude = (rumble.strength * f32::from(u16::MAX)) as u16;
        let motor = |kind| BaseEffect { kind, ..BaseEffect::default() };
        for id in Vec::from_iter(gilrs.gamepads().map(|(id, _)| id).filter(is_meant)) {
            effects.retain(|(other, _)| *other != id);
            let effect = EffectBuilder::new()
                .add_effect(motor(BaseEffectType::Strong { magnitude }))
                .add_effect(motor(BaseEffectType::Weak { magnitude }))
                .repeat(Repeat::For(Ticks::from_ms((rumble.seconds * 1e3) as u32)))
                .gamepads(&[id])
                .finish(gilrs);
            effects.extend(effect.ok().filter(|it| it.play().is_ok()).map(|it| (id, it)));
        }
    }

    pub fn poll(&mut self, queue: &mut InputQueue) {
        let Some(gilrs) = &mut self.0 else { return };
        while let Some(next) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&next);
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
