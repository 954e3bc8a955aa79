//! What a player does to the window, and the text that they enter in it.

use flipstage::input::{Input, InputEvent};
use flipstage::math::{uvec2, vec2};
use flipstage::window::Window;

use super::Play;

/// Text and the window, for the next tick.
impl Play {
    /// Enters text, as typing, pasting or an input method does, and presses no key. It ends any
    /// text that is being [composed](Self::compose).
    ///
    /// # Panics
    /// If no window would send it, because [`Window::typing`] is not set and no input comes before
    /// it that might set it.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.assert_is_typing();
        let is_composing = !self.world().res::<Input>().composing().is_empty();
        if is_composing || self.pending.contains(&InputEvent::ClearComposition) {
            self.input(InputEvent::ClearComposition);
        }
        self.pending.extend(text.chars().map(InputEvent::Type));
        self
    }

    /// Sets the unfinished text of an input method. An empty one cancels it.
    ///
    /// # Panics
    /// As [`type_text`](Self::type_text).
    #[track_caller]
    pub fn compose(&mut self, text: &str) -> &mut Self {
        if !text.is_empty() {
            self.assert_is_typing();
        }
        self.pending.extend(InputEvent::composition(text));
        self
    }

    /// Gives the window this size in pixels. Only a frame that follows its window changes.
    pub fn resize(&mut self, width: u32, height: u32) -> &mut Self {
        self.input(InputEvent::Resize(uvec2(width, height)))
    }

    /// Enters or leaves full screen, as the player does with Alt+Enter.
    pub fn fullscreen(&mut self, is_on: bool) -> &mut Self {
        self.input(InputEvent::Fullscreen(is_on))
    }

    /// Moves the mouse by so much while the pointer is captured, with y up.
    pub fn motion(&mut self, x: f32, y: f32) -> &mut Self {
        self.input(InputEvent::Motion(vec2(x, y)))
    }

    /// Closes the window, which quits a game that does not [answer](Window::answers_close) that.
    pub fn request_close(&mut self) -> &mut Self {
        self.input(InputEvent::Close)
    }

    #[track_caller]
    fn assert_is_typing(&self) {
        assert!(
            self.world().res::<Window>().typing.is_some() || !self.scripted(0).is_empty(),
            "a window would send no text now: give a text field the focus, or set `Window::typing`"
        );
    }
}
