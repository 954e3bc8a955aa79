//! The keys that a window keeps from the game.

use crate::ecs::Component;
use crate::input::Button;

/// The keys of a dev build's tools, for `Game::dev_keys`. The game never sees them, and a tool
/// without a key is off. The window reads them once, as it opens.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::window::DevKeys;
///
/// let keys = DevKeys { pause: Some(Button::Pause), frame_times: None, ..DevKeys::default() };
/// let game = Game::new("quick save", 64, 64).dev_keys(keys);
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Default for DevKeys {
    fn default() -> Self {
        let [pause, rewind, step, overlay, frame_times, inspector] =
            [Button::F5, Button::F6, Button::F7, Button::F8, Button::F9, Button::F12].map(Some);
        Self { pause, rewind, step, overlay, frame_times, inspector }
    }
}
