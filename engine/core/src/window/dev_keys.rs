//! The keys that a window keeps from the game.

use crate::ecs::Component;
use crate::input::Button;
use crate::setters;

/// The keys of a dev build's tools, for `Game::dev_keys`. The game never sees them, and a tool
/// without a key is off. The window reads them once, as it opens.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::window::DevKeys;
///
/// let keys = DevKeys::default().pause(Button::Pause).frame_times(None);
/// let game = Game::new("quick save", 64, 64).dev_keys(keys);
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DevKeys {
    /// Pauses and plays on: F5.
    pub pause: Option<Button>,
    /// Goes back a tick: F6.
    pub rewind: Option<Button>,
    /// Runs one tick: F7.
    pub step: Option<Button>,
    /// Shows colliders and counters: F8.
    pub overlay: Option<Button>,
    /// Shows what frames cost: F9.
    pub frame_times: Option<Button>,
    /// Opens the inspector, on a desktop: F12.
    pub inspector: Option<Button>,
}

impl DevKeys {
    /// Leaves every key to the game.
    pub const NONE: Self = Self {
        pause: None,
        rewind: None,
        step: None,
        overlay: None,
        frame_times: None,
        inspector: None,
    };

    setters! {
        /// Sets the key of [`pause`](field@Self::pause), or `None`.
        fn pause(key: impl Into<Option<Button>>) { pause: key.into() }
        /// Sets the key of [`rewind`](field@Self::rewind), or `None`.
        fn rewind(key: impl Into<Option<Button>>) { rewind: key.into() }
        /// Sets the key of [`step`](field@Self::step), or `None`.
        fn step(key: impl Into<Option<Button>>) { step: key.into() }
        /// Sets the key of [`overlay`](field@Self::overlay), or `None`.
        fn overlay(key: impl Into<Option<Button>>) { overlay: key.into() }
        /// Sets the key of [`frame_times`](field@Self::frame_times), or `None`.
        fn frame_times(key: impl Into<Option<Button>>) { frame_times: key.into() }
        /// Sets the key of [`inspector`](field@Self::inspector), or `None`.
        fn inspector(key: impl Into<Option<Button>>) { inspector: key.into() }
    }
}

impl Default for DevKeys {
    fn default() -> Self {
        let [pause, rewind, step, overlay, frame_times, inspector] =
            [Button::F5, Button::F6, Button::F7, Button::F8, Button::F9, Button::F12].map(Some);
        Self { pause, rewind, step, overlay, frame_times, inspector }
    }
}
