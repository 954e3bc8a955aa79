//! Evening out what the desktops report differently.

use flipstage_core::input::Button;
use winit::event::{DeviceEvent, ElementState, MouseScrollDelta, RawKeyEvent};
use winit::keyboard::PhysicalKey;

use super::keys;

/// How far a touchpad scrolls for one notch of a wheel, in points.
const NOTCH: f64 = 40.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum System {
    Apple,
    Windows,
    Unix,
}

pub(super) struct Quirks {
    system: System,
    /// Whether the next turn of the wheel is the release of one of X11's buttons for it.
    is_wheel_released: bool,
}

impl System {
    pub const OWN: Self = match (cfg!(target_vendor = "apple"), cfg!(windows)) {
        (true, _) => Self::Apple,
        (_, true) => Self::Windows,
        _ => Self::Unix,
    };
}

impl Quirks {
    pub fn of(system: System) -> Self {
        Self { system, is_wheel_released: false }
    }

    /// Takes in a device's raw event, and gives the key whose release the window will not hear of.
    pub fn hear(&mut self, event: &DeviceEvent) -> Option<Button> {
        match (self.system, event) {
            // A wheel without an axis, as under xdotool or VNC, has winit scroll at both ends of a click.
            (System::Unix, DeviceEvent::Button { button: 4 | 5, state }) => {
                self.is_wheel_released = !state.is_pressed();
                None
            }
            // Of two Shift keys that are held, Windows tells a window only of the last to go up.
            (
                System::Windows,
                DeviceEvent::Key(RawKeyEvent {
                    physical_key: PhysicalKey::Code(code),
                    state: ElementState::Released,
                }),
            ) => keys::key(*code).filter(|it| matches!(it, Button::ShiftLeft | Button::ShiftRight)),
            _ => None,
        }
    }

    /// The notches of a turn of the wheel, on a display with so many pixels to the point.
    pub fn notches(&mut self, turn: MouseScrollDelta, scale: f64) -> f32 {
        match turn {
            _ if std::mem::take(&mut self.is_wheel_released) => 0.0,
            // macOS sends each notch alone, with a length from a tenth of a line up, by the wheel's speed.
            MouseScrollDelta::LineDelta(_, lines)
                if self.system == System::Apple && lines != 0.0 =>
            {
                lines.signum()
            }
            MouseScrollDelta::LineDelta(_, lines) => lines,
            MouseScrollDelta::PixelDelta(pixels) => (pixels.y / scale / NOTCH) as f32,
        }
    }
}

#[cfg(test)]
mod tests {
    use winit::event::MouseScrollDelta::{LineDelta, PixelDelta};
    use winit::keyboard::KeyCode;

    use super::*;

    #[test]
    fn on_macos_a_notch_is_one_at_any_speed_and_a_touchpad_goes_by_points() {
        let mut quirks = Quirks::of(System::Apple);
        let turns = [
            LineDelta(0.0, 0.1),
            LineDelta(0.0, -7.3),
            LineDelta(0.1, 0.0),
            PixelDelta((0.0, 40.0).into()),
        ];
        assert_eq!(turns.map(|turn| quirks.notches(turn, 2.0)), [1.0, -1.0, 0.0, 0.5]);
        assert_eq!(Quirks::of(System::Windows).notches(LineDelta(0.0, 0.125), 1.0), 0.125);
    }

    #[test]
    fn a_click_of_x11s_wheel_button_is_one_notch() {
        let mut quirks = Quirks::of(System::Unix);
        let notches = [ElementState::Pressed, ElementState::Released].map(|state| {
            quirks.hear(&DeviceEvent::Button { button: 4, state });
            quirks.notches(LineDelta(0.0, 1.0), 1.0)
        });
        assert_eq!((notches, quirks.notches(LineDelta(0.0, 1.0), 1.0)), ([1.0, 0.0], 1.0));
    }

    #[test]
    fn on_windows_the_keyboard_itself_tells_of_a_shift_keys_release() {
        let hear = |code: KeyCode, state| {
            Quirks::of(System::Windows)
                .hear(&DeviceEvent::Key(RawKeyEvent { physical_key: code.into(), state }))
        };
        assert_eq!(hear(KeyCode::ShiftLeft, ElementState::Released), Some(Button::ShiftLeft));
        assert_eq!(hear(KeyCode::ShiftLeft, ElementState::Pressed), None);
        assert_eq!(hear(KeyCode::KeyA, ElementState::Released), None);
    }
}
