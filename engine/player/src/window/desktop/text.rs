//! What a key types, and the clipboard.

use arboard::Clipboard as SystemClipboard;
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::console::tell;

const IS_APPLE: bool = cfg!(target_vendor = "apple");

/// Whether these make a key a shortcut, which types nothing.
pub(super) fn is_shortcut(held: ModifiersState) -> bool {
    held.super_key()
        || match (held.control_key(), held.alt_key()) {
            // Windows takes the two together for AltGr.
            (true, true) => !cfg!(windows),
            // Apple's is the key for more characters.
            (false, true) => !IS_APPLE,
            (has_control, false) => has_control,
        }
}

pub(super) fn is_paste(key: &Key, place: PhysicalKey, held: ModifiersState) -> bool {
    let has_command = if IS_APPLE { held.super_key() } else { held.control_key() };
    match key {
        Key::Named(NamedKey::Paste) => true,
        Key::Named(NamedKey::Insert) => held.shift_key(),
        _ if !has_command || held.alt_key() => false,
        Key::Character(letter) if letter.is_ascii() => letter.eq_ignore_ascii_case("v"),
        // A layout without Latin letters has it where the US one does.
        _ => place == KeyCode::KeyV,
    }
}

/// It is opened at its first use, and then stays so: on X11 the program itself holds what it copied.
#[derive(Default)]
pub(super) struct Clipboard {
    system: Option<SystemClipboard>,
    /// Many compositors keep a window of Wayland's from the clipboard of X11.
    #[cfg(all(feature = "wayland", target_os = "linux"))]
    wayland: Option<(smithay_clipboard::Clipboard, winit::event_loop::OwnedDisplayHandle)>,
}

impl Clipboard {
    /// It has to be there before the window, to hear of the focus.
    #[cfg(all(feature = "wayland", target_os = "linux"))]
    #[expect(unsafe_code, reason = "the library shares winit's connection")]
    pub fn join_wayland(&mut self, display: winit::event_loop::OwnedDisplayHandle) {
        use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

        if let Ok(RawDisplayHandle::Wayland(raw)) = display.display_handle().map(|it| it.as_raw()) {
            // SAFETY: the handle keeps the connection open, and is dropped after the clipboard.
            let clipboard = unsafe { smithay_clipboard::Clipboard::new(raw.display.as_ptr()) };
            self.wayland = Some((clipboard, display));
        }
    }

    /// Empty if it holds no text.
    pub fn read(&mut self) -> String {
        #[cfg(all(feature = "wayland", target_os = "linux"))]
        if let Some((clipboard, _)) = &self.wayland {
            return clipboard.load().unwrap_or_default();
        }
        self.open().and_then(SystemClipboard::get_text).unwrap_or_default()
    }

    pub fn write(&mut self, text: String) {
        #[cfg(all(feature = "wayland", target_os = "linux"))]
        if let Some((clipboard, _)) = &self.wayland {
            return clipboard.store(text);
        }
        if let Err(error) = self.open().and_then(|clipboard| clipboard.set_text(text)) {
            tell("warning", format_args!("cannot copy to the clipboard: {error}"));
        }
    }

    fn open(&mut self) -> Result<&mut SystemClipboard, arboard::Error> {
        let clipboard = self.system.take().map_or_else(SystemClipboard::new, Ok)?;
        Ok(self.system.insert(clipboard))
    }
}

#[test]
#[cfg(target_os = "linux")]
fn paste_is_found_by_its_letter_or_else_by_its_place() {
    let pastes = |letter: &str, place: KeyCode, held| {
        is_paste(&Key::Character(letter.into()), place.into(), held)
    };
    assert!(pastes("v", KeyCode::Period, ModifiersState::CONTROL), "Dvorak");
    assert!(!pastes("k", KeyCode::KeyV, ModifiersState::CONTROL), "Dvorak");
    assert!(pastes("м", KeyCode::KeyV, ModifiersState::CONTROL), "Russian");
    assert!(!pastes("v", KeyCode::KeyV, ModifiersState::SHIFT));
}
