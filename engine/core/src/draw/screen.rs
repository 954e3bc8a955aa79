//! The frame, and how a window shows it.

use super::Color;
use super::raster::{MAX_SIDE, check_size};
use crate::ecs::Component;
use crate::math::{UVec2, Vec2};
use crate::state::State;

/// How many times its own width or height a game may grow to, to fill a window.
const MOST_GROWTH: u32 = 4;

/// A density that follows the window stops short of more pixels than this: a little over 4K.
const MOST_PIXELS: u32 = 1 << 23;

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
    /// As the game declared it.
    size: UVec2,
    /// In pixels, once that is known.
    window: Option<UVec2>,
    /// The colour behind everything.
    pub background: Color,
    /// How a window of another size shows the frame.
    pub scale_mode: ScaleMode,
    /// How many pixels of the frame make one of the game's units.
    pub density: Density,
    /// Whether the world is drawn at one pixel to the unit at any density, and enlarged with hard
    /// edges. The [`Hud`](super::Hud) still has every pixel.
    pub is_pixelated: bool,
    /// Whether [`size`](Self::size) grows to the shape of the window, so that there are no bars.
    pub fills_window: bool,
}

impl Screen {
    /// The width and height in the game's units, which are the frame's pixels at a density of 1.
    pub fn size(&self) -> Vec2 {
        self.units().as_vec2()
    }

    /// How many pixels of the frame make a unit at the moment.
    pub fn pixels_per_unit(&self) -> u32 {
        let most = match self.density {
            Density::Fixed(density) => return density,
            Density::UpTo(most) => most,
        };
        let size = self.units();
        let fitting = self.window.map_or(1, |window| (window / size).min_element());
        let affordable = (MOST_PIXELS / size.element_product()).isqrt();
        fitting.min(affordable).min(MAX_SIDE / size.max_element()).max(1).min(most)
    }

    /// Whether the game wants to be told its window's size.
    pub fn follows_window(&self) -> bool {
        self.fills_window || matches!(self.density, Density::UpTo(_))
    }

    /// Takes note of the window's size in pixels, as an input event gave it. A window that has no
    /// area, as when it is minimised, changes nothing.
    pub fn fit_window(&mut self, window: UVec2) {
        if window.min_element() > 0 {
            self.window = Some(window);
        }
    }

    pub(crate) fn new(size: UVec2) -> Self {
        Self {
            size,
            window: None,
            background: Color::BLACK,
            scale_mode: ScaleMode::default(),
            density: Density::Fixed(1),
            is_pixelated: false,
            fills_window: false,
        }
    }

    pub(super) fn units(&self) -> UVec2 {
        let Some(window) = self.window.filter(|_| self.fills_window) else { return self.size };
        let scale = (window.as_dvec2() / self.size.as_dvec2()).min_element();
        let grown = match self.scale_mode {
            ScaleMode::Integer if scale >= 1.0 => window / scale as u32,
            _ => (window.as_dvec2() / scale).round().as_uvec2(),
        };
        let grown = grown.clamp(self.size, self.size * MOST_GROWTH);
        let density = if let Density::Fixed(density) = self.density { density } else { 1 };
        let pixels = grown.saturating_mul(UVec2::splat(density));
        if check_size(pixels.x, pixels.y).is_ok() { grown } else { self.size }
    }
}

/// How many pixels of the frame make one of the game's units, along each axis. It is at least 1.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Density {
    /// This many, in any window.
    Fixed(u32),
    /// As many as fit the window, up to this many. Without a window it is 1.
    UpTo(u32),
}

/// How a window shows the frame. None of these changes the frame itself.
#[derive(
    State, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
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
