//! The input that a script gives.

use flipstage::input::{Button, InputEvent, PadAxis, PadButton, PadEvent};
use flipstage::math::vec2;

use super::Play;

/// Input, for the next tick.
impl Play {
    /// Presses a button and lets go of it within the tick.
    pub fn tap(&mut self, button: impl Pressable) -> &mut Self {
        self.press(button).release(button)
    }

    /// Holds a button down until it is released.
    pub fn press(&mut self, button: impl Pressable) -> &mut Self {
        self.input(button.events()[0])
    }

    /// Lets go of a button.
    pub fn release(&mut self, button: impl Pressable) -> &mut Self {
        self.input(button.events()[1])
    }

    /// Moves the pointer, in the units of `Screen::size` from the frame's centre, with y up.
    pub fn pointer(&mut self, x: f32, y: f32) -> &mut Self {
        self.input(InputEvent::Pointer(vec2(x, y)))
    }

    /// Moves a stick or a trigger of gamepad 0 to a value from -1 to 1.
    pub fn axis(&mut self, axis: PadAxis, value: f32) -> &mut Self {
        self.pad(0, PadEvent::Axis(axis, value))
    }

    /// Gives any event of the gamepad with this number.
    pub fn pad(&mut self, number: u8, event: PadEvent) -> &mut Self {
        self.input(InputEvent::Pad(number, event))
    }

    /// Puts a finger on the screen, or moves it.
    pub fn touch(&mut self, finger: u32, x: f32, y: f32) -> &mut Self {
        self.input(InputEvent::Touch(finger, vec2(x, y)))
    }

    /// Takes a finger off the screen.
    pub fn lift(&mut self, finger: u32) -> &mut Self {
        self.input(InputEvent::Lift(finger))
    }

    /// Says that the last frame took this many seconds, as a window would.
    pub fn frame_time(&mut self, seconds: f32) -> &mut Self {
        self.input(InputEvent::FrameTime(seconds))
    }

    /// Gives any input event.
    pub fn input(&mut self, event: InputEvent) -> &mut Self {
        self.pending.push(event);
        self
    }
}

/// A [`Button`], a [`PadButton`] of gamepad 0, or a gamepad's number and one of its buttons.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be pressed",
    label = "not a `Button`, a `PadButton` or `(number, PadButton)`",
    note = "a script presses what a control is bound to, never the control itself"
)]
pub trait Pressable: Copy + sealed::Events {}

impl Pressable for Button {}
impl Pressable for PadButton {}
impl Pressable for (u8, PadButton) {}

mod sealed {
    use super::{Button, InputEvent, PadButton, PadEvent};

    pub trait Events {
        /// The press and the release.
        fn events(self) -> [InputEvent; 2];
    }

    impl Events for Button {
        fn events(self) -> [InputEvent; 2] {
            [InputEvent::Press(self), InputEvent::Release(self)]
        }
    }

    impl Events for PadButton {
        fn events(self) -> [InputEvent; 2] {
            (0, self).events()
        }
    }

    impl Events for (u8, PadButton) {
        fn events(self) -> [InputEvent; 2] {
            let events: [PadEvent; 2] = [PadEvent::Press(self.1), PadEvent::Release(self.1)];
            events.map(|event| InputEvent::Pad(self.0, event))
        }
    }
}
