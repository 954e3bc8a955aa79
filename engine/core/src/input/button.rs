//! The buttons and axes, and their names.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::state::State;
use crate::{Error, ErrorKind};

/// An enum of plain variants that prints, and parses in any letter case, as their names. One
/// that is followed by `= "Name"` goes by that instead. A new variant comes last, so that the others
/// keep their numbers.
macro_rules! named {
    (@name $variant:ident) => { stringify!($variant) };
    (@name $variant:ident $text:literal) => { $text };
    ($(#[$doc:meta])* $name:ident, $noun:literal, $($variant:ident $(= $text:literal)?)*) => {
        $(#[$doc])*
        #[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", named!(@name $variant $($text)?), "` in a replay.")] $variant,)*
        }

        impl $name {
            /// Every one of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            const NAMES: &[&str] = &[$(named!(@name $variant $($text)?)),*];
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.pad(Self::NAMES[*self as usize])
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                position(Self::NAMES, text, $noun).map(|index| Self::ALL[index])
            }
        }
    };
}

named! {
    /// A physical key or button. Keys are named for their place on a US keyboard, whatever the
    /// player's layout, so `W`, `A`, `S` and `D` always lie together.
    Button, "button",
    Space Enter Escape Tab Backspace Left Right Up Down
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight CapsLock
    Insert Delete Home End PageUp PageDown
    Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
    MouseLeft MouseRight MouseMiddle MouseBack MouseForward WheelUp WheelDown
    IntlBackslash IntlRo IntlYen ContextMenu Convert NonConvert KanaMode Hiragana Katakana
    Lang1 Lang2 Lang3 Lang4 Lang5 NumLock NumpadComma NumpadEqual NumpadBackspace NumpadClear
    NumpadClearEntry NumpadHash NumpadStar NumpadParenLeft NumpadParenRight NumpadMemoryAdd
    NumpadMemoryClear NumpadMemoryRecall NumpadMemoryStore NumpadMemorySubtract
    F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25 F26 F27 F28 F29 F30 F31 F32 F33 F34 F35
    ScrollLock Pause PrintScreen Help FnLock Meta Hyper Turbo
    BrowserBack BrowserFavorites BrowserForward BrowserHome BrowserRefresh BrowserSearch BrowserStop
    AudioVolumeDown AudioVolumeMute AudioVolumeUp MediaPlayPause MediaSelect MediaStop
    MediaTrackNext MediaTrackPrevious LaunchApp1 LaunchApp2 LaunchMail Eject Power Sleep WakeUp
    Abort Resume Suspend Again Cut Find Open Paste Props Select Undo
    // After `use Button::*`, the plain names would hide the traits.
    CopyKey = "Copy" FnKey = "Fn"
}

named! {
    /// A gamepad's button. The four on the right are named for their place: `South` is A on an Xbox
    /// pad and the cross on a PlayStation's. `LeftStick` and `RightStick` are the sticks pressed in.
    PadButton, "pad button",
    South East West North Left Right Up Down LeftBumper RightBumper LeftStick RightStick Select Start
}

named! {
    /// One direction of a gamepad's stick, with right and up positive, or a trigger.
    PadAxis, "axis",
    LeftStickX LeftStickY RightStickX RightStickY LeftTrigger RightTrigger
}

impl PadAxis {
    /// The other axis of the same stick.
    pub(super) fn across(self) -> Option<Self> {
        match self {
            Self::LeftStickX => Some(Self::LeftStickY),
            Self::LeftStickY => Some(Self::LeftStickX),
            Self::RightStickX => Some(Self::RightStickY),
            Self::RightStickY => Some(Self::RightStickX),
            Self::LeftTrigger | Self::RightTrigger => None,
        }
    }
}

fn position(names: &[&str], text: &str, noun: &str) -> Result<usize, Error> {
    names.iter().position(|name| name.eq_ignore_ascii_case(text)).ok_or_else(|| {
        let typed: String = text.to_lowercase().chars().take(40).collect();
        // A name that holds the typed word, or is held by it, beats one that is merely spelled alike.
        let likeness = |name: &str| {
            let name = name.to_lowercase();
            let overlaps = name.len() > 1 && (name.ends_with(&typed) || typed.contains(&name));
            strsim::normalized_damerau_levenshtein(&typed, &name) + if overlaps { 0.4 } else { 0.0 }
        };
        let nearest =
            names.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(&"");
        let shown: String = text.chars().take(40).collect();
        Error::new(
            ErrorKind::Invalid,
            format!("there is no {noun} {shown:?}: the nearest is `{nearest}`"),
        )
    })
}
