//! The frame, and how a window shows it.

use super::Color;
use crate::ecs::Component;
use crate::math::{UVec2, Vec2};
use crate::state::State;

/// The resource that describes the frame.
///
/// ```
/// use flipstage::prelude::*;
///
/// let mut stage = Game::new("dusk", 64, 48).start(0)?;
/// assert_eq!(stage.world().res::<Screen>().size(), vec2(64.0, 48.0));
/// stage.world_mut().res_mut::<Screen>().background = Color::ORANGE;
/// assert_eq!(stage.frame()?.pixel(0, 0), Color::ORANGE);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Screen {
    pub(super) size: UVec2,
    /// The colour behind everything.
    pub background: Color,
    /// How a window of another size shows the frame.
    pub scale_mode: ScaleMode,
}

impl Screen {
    /// The frame's width and height, in pixels.
    pub fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    /// Whether the game wants to be told its window's size.
    pub fn follows_window(&self) -> bool {
        false
    }

    /// Takes note of the window's size in pixels, as an input event gave it.
    pub fn fit_window(&mut self, _window: UVec2) {}

    pub(crate) fn new(size: UVec2) -> Self {
        Self { size, background: Color::BLACK, scale_mode: ScaleMode::default() }
    }
}

/// How a window shows the frame. None of these changes the frame itself.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScaleMode {
    /// The largest whole multiple that fits, with black around it: for pixel art. In a window
    /// smaller than the frame, it acts as `Fit`.
    Integer,
    /// As large as fits, with black bars on two sides.
    #[default]
    Fit,
    /// As small as covers the window, with two sides cut off.
    Fill,
    /// To the window's shape.
    Stretch,
}
