//! From the browser's keys and mouse buttons to ours.

use flipstage_core::input::Button;

/// In the order of an event's `button`, each with its bit in `buttons`.
pub(super) const MOUSE: [(Button, u16); 5] = [
    (Button::MouseLeft, 1),
    (Button::MouseMiddle, 4),
    (Button::MouseRight, 2),
    (Button::MouseBack, 8),
    (Button::MouseForward, 16),
];

/// Our names are those of an event's `code`, but for three prefixes and what older browsers say.
pub(super) fn key(code: &str) -> Option<Button> {
    match code {
        "MetaLeft" | "OSLeft" => Some(Button::SuperLeft),
        "MetaRight" | "OSRight" => Some(Button::SuperRight),
        "VolumeDown" => Some(Button::AudioVolumeDown),
        "VolumeMute" => Some(Button::AudioVolumeMute),
        "VolumeUp" => Some(Button::AudioVolumeUp),
        "LaunchMediaPlayer" => Some(Button::MediaSelect),
        _ => code.trim_start_matches("Key").trim_start_matches("Arrow").parse().ok(),
    }
}

/// Whether a text field needs the key with this value to type or to paste.
pub(super) fn is_for_text(key: &str) -> bool {
    let is_named = key.len() > 1 && key.bytes().all(|byte| byte.is_ascii_alphanumeric());
    !is_named || matches!(key, "Dead" | "Compose" | "Unidentified" | "Insert" | "Paste")
}

/// Whether the browser should act on a key too, as to reload. Those that scroll never count.
pub(super) fn is_shortcut(button: Button, has_command_key: bool, has_alt: bool) -> bool {
    use Button::*;
    match button {
        // These go back and forward.
        Left | Right => has_alt,
        Space | Up | Down | Home | End => false,
        F5 | F11 | F12 | PrintScreen | Eject | Power | Sleep | WakeUp => true,
        BrowserBack | BrowserFavorites | BrowserForward | BrowserHome => true,
        BrowserRefresh | BrowserSearch | BrowserStop => true,
        AudioVolumeDown | AudioVolumeMute | AudioVolumeUp => true,
        MediaPlayPause | MediaSelect | MediaStop | MediaTrackNext | MediaTrackPrevious => true,
        LaunchApp1 | LaunchApp2 | LaunchMail => true,
        _ => has_command_key,
    }
}
