//! What a script can press.

use flipstage::input::{Button, InputEvent, PadButton, PadEvent};

/// A [`Button`], a [`PadButton`] of gamepad 0, or a gamepad's number and one of its buttons.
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
