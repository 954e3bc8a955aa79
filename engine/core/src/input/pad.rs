//! Gamepads: what they report, and what a game sees of one.

use super::{Input, InputEvent, PadAxis, PadButton};
use crate::state::State;

/// Something that happened on one gamepad.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PadEvent {
    /// It was plugged in. Any other event of an unknown pad implies this one.
    Connect,
    /// It was unplugged, which releases its buttons and centres its axes.
    Disconnect,
    /// A button went down.
    Press(PadButton),
    /// A button came up.
    Release(PadButton),
    /// A stick or trigger moved to this value, from -1 to 1.
    Axis(PadAxis, f32),
}

/// One gamepad in this tick, from [`Input::pad`]. One that is not connected is at rest.
///
/// ```
/// use flipstage::input::PadEvent;
/// use flipstage::prelude::*;
///
/// let mut stage = Game::new("pads", 8, 8).start(0)?;
/// stage.tick(&[InputEvent::Pad(1, PadEvent::Press(PadButton::South))])?;
/// let input = stage.world().res::<Input>();
/// assert!(input.pad(1).just_pressed(PadButton::South));
/// assert!(!input.pad(0).is_connected());
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pad<'a> {
    pub(super) input: &'a Input,
    pub(super) number: u8,
}

impl Pad<'_> {
    /// Its number. A pad that is plugged in gets the lowest that is free.
    pub fn number(self) -> u8 {
        self.number
    }

    /// Whether it is plugged in.
    pub fn is_connected(self) -> bool {
        self.input.game.now.pads.contains_key(&self.number)
    }

    /// Whether the button is down. One that went down and up again within this tick counts.
    pub fn pressed(self, button: PadButton) -> bool {
        self.input.game.now.pads.get(&self.number).is_some_and(|pad| pad.held.contains(&button))
            || self.just_pressed(button)
    }

    /// Whether the button went down in this tick.
    pub fn just_pressed(self, button: PadButton) -> bool {
        let press = InputEvent::Pad(self.number, PadEvent::Press(button));
        self.input.game.fresh().any(|event| event == press)
    }

    /// Whether the button came up in this tick.
    pub fn just_released(self, button: PadButton) -> bool {
        self.input.events().contains(&InputEvent::Pad(self.number, PadEvent::Release(button)))
    }

    /// The value of a stick, from -1 to 1, or of a trigger, from 0 to 1. Unlike
    /// [`Controls`](super::Controls), this adds no dead zone.
    pub fn axis(self, axis: PadAxis) -> f32 {
        self.input.game.now.pads.get(&self.number).map_or(0.0, |pad| pad.axis(axis))
    }
}
