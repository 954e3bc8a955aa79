//! The window as it really is, and what passes between that and the game's [`Window`].
//!
//! The two are compared before each tick, and the differences become input. So they meet again
//! after a rewind or a replay, with no record of what either has missed.

use std::time::Duration;

use flipstage_core::draw::{Bounds, Screen};
use flipstage_core::ecs::World;
use flipstage_core::input::{Input, InputEvent};
use flipstage_core::math::UVec2;
use flipstage_core::window::{Cursor, Rumble, Window};

/// The most characters that are taken from one paste, or from an input method at once.
pub(super) const LONGEST_TEXT: usize = 4_096;

/// So many requests within so long close the window, whatever the game says.
const INSISTENCE: (usize, Duration) = (3, Duration::from_secs(10));

#[derive(Default)]
pub(super) struct Shell {
    /// As it is, or is about to be.
    pub is_fullscreen: bool,
    pub has_touchscreen: bool,
    /// What the game has asked for, until the window takes it.
    pub copied: Option<String>,
    pub rumbles: Vec<Rumble>,
    pub size: Option<UVec2>,
    composing: String,
    /// When the player asked to close it.
    closings: Vec<Duration>,
}

/// What a game may do to the pointer and the keyboard only while a person plays it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Grip {
    pub cursor: Cursor,
    pub captures_pointer: bool,
    pub typing: Option<Bounds>,
}

impl Shell {
    /// A minimised window keeps the size that it had.
    pub fn resize(&mut self, size: UVec2) {
        if size.min_element() > 0 {
            self.size = Some(size.min(UVec2::splat(InputEvent::LONGEST_SIDE)));
        }
    }

    pub fn compose(&mut self, text: &str) {
        self.composing = text.chars().filter(|it| !it.is_control()).take(LONGEST_TEXT).collect();
    }

    pub fn is_composing(&self) -> bool {
        !self.composing.is_empty()
    }

    /// Notes a request to close, and returns whether the player has now asked often enough.
    pub fn insists(&mut self, now: Duration) -> bool {
        self.closings.retain(|earlier| now.saturating_sub(*earlier) < INSISTENCE.1);
        self.closings.push(now);
        self.closings.len() >= INSISTENCE.0
    }

    /// The events that tell the game what it does not know yet.
    pub fn news(&mut self, world: &World) -> Vec<InputEvent> {
        let (window, known) = (world.res::<Window>(), &world.res::<Input>().real().now);
        let size = self.size.filter(|_| world.res::<Screen>().follows_window());
        let size = size.filter(|size| known.window_size != Some(*size));
        let mut news = Vec::from_iter(size.map(InputEvent::Resize));
        if window.is_fullscreen != self.is_fullscreen {
            news.push(InputEvent::Fullscreen(self.is_fullscreen));
        }
        news.extend((cfg!(web) && !window.is_in_page()).then_some(InputEvent::InPage));
        news.extend(
            (self.has_touchscreen && !window.has_touchscreen()).then_some(InputEvent::Touchscreen),
        );
        if window.typing.is_none() {
            self.composing.clear();
        }
        if known.composing != self.composing {
            news.extend(InputEvent::composition(&self.composing));
        }
        news
    }

    /// Takes up what the game asked for in a tick that a person played.
    pub fn listen(&mut self, window: &Window) {
        self.is_fullscreen = window.is_fullscreen;
        if let Some(text) = window.copied() {
            self.copied = Some(text.into());
        }
        self.rumbles.extend_from_slice(window.rumbles());
    }
}

/// Both winit and a page know a pointer by this.
pub(super) fn css_name(cursor: Cursor) -> &'static str {
    match cursor {
        Cursor::Hidden => "none",
        Cursor::Hand => "pointer",
        Cursor::Text => "text",
        Cursor::Crosshair => "crosshair",
        Cursor::Grab => "grab",
        Cursor::Grabbing => "grabbing",
        Cursor::Move => "move",
        Cursor::ResizeHorizontal => "ew-resize",
        Cursor::ResizeVertical => "ns-resize",
        Cursor::Forbidden => "not-allowed",
        Cursor::Wait => "wait",
        _ => "default",
    }
}
