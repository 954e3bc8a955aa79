//! From winit's keys and mouse buttons to ours.

use flipstage_core::input::Button;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

macro_rules! keys {
    (alike: $($alike:ident)*; renamed: $($code:ident $button:ident,)*) => {
        pub(super) fn key(code: KeyCode) -> Option<Button> {
            Some(match code {
                $(KeyCode::$alike => Button::$alike,)*
                $(KeyCode::$code => Button::$button,)*
                _ => return None,
            })
        }

        #[test]
        fn every_button_is_on_the_keyboard_or_the_mouse() {
            let keys = [$(KeyCode::$alike,)* $(KeyCode::$code,)*].map(key);
            for button in Button::ALL {
                let name = button.to_string();
                let is_key = !name.starts_with("Mouse") && !name.starts_with("Wheel");
                assert_eq!(keys.contains(&Some(*button)), is_key, "{name}");
            }
        }
    };
}

keys! {
    alike:
    Space Enter Escape Tab Backspace
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight CapsLock
    Insert Delete Home End PageUp PageDown
    Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
    IntlBackslash IntlRo IntlYen ContextMenu Convert NonConvert KanaMode Hiragana Katakana
    Lang1 Lang2 Lang3 Lang4 Lang5 NumLock NumpadComma NumpadEqual NumpadBackspace NumpadClear
    NumpadClearEntry NumpadHash NumpadStar NumpadParenLeft NumpadParenRight NumpadMemoryAdd
    NumpadMemoryClear NumpadMemoryRecall NumpadMemoryStore NumpadMemorySubtract
    F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25 F26 F27 F28 F29 F30 F31 F32 F33 F34 F35
    ScrollLock Pause PrintScreen Help FnLock Meta Hyper Turbo
    BrowserBack BrowserFavorites BrowserForward BrowserHome BrowserRefresh BrowserSearch BrowserStop
    AudioVolumeDown AudioVolumeMute AudioVolumeUp MediaPlayPause MediaSelect MediaStop
    MediaTrackNext MediaTrackPrevious LaunchApp1 LaunchApp2 LaunchMail Eject Power Sleep WakeUp
    Abort Resume Suspend Again Cut Find Open Paste Props Select Undo;
    renamed:
    ArrowLeft Left, ArrowRight Right, ArrowUp Up, ArrowDown Down, Copy CopyKey, Fn FnKey,
    KeyA A, KeyB B, KeyC C, KeyD D, KeyE E, KeyF F, KeyG G, KeyH H, KeyI I,
    KeyJ J, KeyK K, KeyL L, KeyM M, KeyN N, KeyO O, KeyP P, KeyQ Q, KeyR R,
    KeyS S, KeyT T, KeyU U, KeyV V, KeyW W, KeyX X, KeyY Y, KeyZ Z,
}

pub(super) fn mouse_button(button: MouseButton) -> Option<Button> {
    Some(match button {
        MouseButton::Left => Button::MouseLeft,
        MouseButton::Right => Button::MouseRight,
        MouseButton::Middle => Button::MouseMiddle,
        MouseButton::Back => Button::MouseBack,
        MouseButton::Forward => Button::MouseForward,
        MouseButton::Other(_) => return None,
    })
}
