//! From the browser's gamepads to our events. It tells only how they are, and the queue finds the news.

use std::collections::BTreeSet;

use flipstage_core::input::{PadAxis, PadButton, PadEvent};
use flipstage_core::window::Rumble;
use js_sys::Object;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton, GamepadMappingType};

use crate::web;
use crate::web::{call, get, set};
use crate::window::queue::InputQueue;

/// Each by its place in the standard layout.
const BUTTONS: [(u32, PadButton); 14] = [
    (0, PadButton::South),
    (1, PadButton::East),
    (2, PadButton::West),
    (3, PadButton::North),
    (4, PadButton::LeftBumper),
    (5, PadButton::RightBumper),
    (8, PadButton::Select),
    (9, PadButton::Start),
    (10, PadButton::LeftStick),
    (11, PadButton::RightStick),
    (12, PadButton::Up),
    (13, PadButton::Down),
    (14, PadButton::Left),
    (15, PadButton::Right),
];

/// The browser counts these among the buttons.
const TRIGGERS: [(u32, PadAxis); 2] = [(6, PadAxis::LeftTrigger), (7, PadAxis::RightTrigger)];

/// The browser's y points down.
const STICKS: [(PadAxis, f64); 4] = [
    (PadAxis::LeftStickX, 1.0),
    (PadAxis::LeftStickY, -1.0),
    (PadAxis::RightStickX, 1.0),
    (PadAxis::RightStickY, -1.0),
];

/// The browser's numbers for the pads that are plugged in.
#[derive(Default)]
pub(super) struct Gamepads(BTreeSet<usize>);

impl Gamepads {
    pub fn poll(&mut self, queue: &mut InputQueue) {
        let mut gone = std::mem::take(&mut self.0);
        for pad in standard_pads() {
            let id = pad.index() as usize;
            self.0.insert(id);
            if !gone.remove(&id) {
                queue.pad(id, PadEvent::Connect);
            }
            read(&pad, |event| queue.pad(id, event));
        }
        gone.into_iter().for_each(|id| queue.pad(id, PadEvent::Disconnect));
    }
}

/// A pad stays still if it has no motors, or the browser cannot work them.
pub(super) fn rumble(rumble: Rumble, queue: &InputQueue) {
    let effect = Object::new();
    set(&effect, "duration", rumble.seconds * 1e3);
    set(&effect, "strongMagnitude", rumble.strength);
    set(&effect, "weakMagnitude", rumble.strength);
    let arguments = ["dual-rumble".into(), effect.into()];
    for pad in standard_pads() {
        if queue.pad_number(pad.index() as usize).is_some_and(|it| rumble.pad.unwrap_or(it) == it) {
            call(&get(&pad, "vibrationActuator"), "playEffect", &arguments);
        }
    }
}

/// A page that may not use gamepads has none.
fn standard_pads() -> impl Iterator<Item = Gamepad> {
    let slots = web::window().ok().and_then(|window| window.navigator().get_gamepads().ok());
    let pads = slots.into_iter().flatten().filter(|slot| slot.is_object());
    pads.map(Gamepad::unchecked_from_js).filter(|pad| pad.mapping() == GamepadMappingType::Standard)
}

fn read(pad: &Gamepad, mut tell: impl FnMut(PadEvent)) {
    let buttons = pad.buttons();
    let at = |index: u32| {
        Some(buttons.get(index)).filter(|it| it.is_object()).map(GamepadButton::unchecked_from_js)
    };
    for (index, button) in BUTTONS {
        let is_down = at(index).is_some_and(|button| button.pressed());
        tell(if is_down { PadEvent::Press(button) } else { PadEvent::Release(button) });
    }
    for (index, axis) in TRIGGERS {
        tell(PadEvent::Axis(axis, at(index).map_or(0.0, |button| button.value() as f32)));
    }
    for (value, (axis, sign)) in pad.axes().iter().zip(STICKS) {
        tell(PadEvent::Axis(axis, (sign * value.as_f64().unwrap_or(0.0)) as f32));
    }
}
