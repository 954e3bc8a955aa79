//! How large the frame is, and how sharp.

use super::Game;
use crate::draw::{Density, Screen};

impl Game {
    /// Draws so many pixels for each of the game's units, along each axis. [`Screen::size`] and all
    /// positions stay as they are.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let mut stage = Game::new("sharp", 160, 90).density(4).pixelated().start(0)?;
    /// assert_eq!(stage.world().res::<Screen>().size(), vec2(160.0, 90.0));
    /// assert_eq!(stage.frame()?.width(), 640);
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    pub fn density(self, pixels: u32) -> Self {
        self.setup(move |world| world.res_mut::<Screen>().density = Density::Fixed(pixels))
    }

    /// Has the [density](Self::density) follow the window: the highest that fits, up to `most`.
    pub fn density_up_to(self, most: u32) -> Self {
        self.setup(move |world| world.res_mut::<Screen>().density = Density::UpTo(most))
    }

    /// Keeps the world at one pixel to the unit at any [density](Self::density), for pixel art. Only
    /// what is under a [`Hud`](crate::draw::Hud) gets sharper.
    pub fn pixelated(self) -> Self {
        self.setup(|world| world.res_mut::<Screen>().is_pixelated = true)
    }

    /// Has [`Screen::size`] grow to the shape of the window, so that it shows more in place of bars.
    pub fn fill_window(self) -> Self {
        self.setup(|world| world.res_mut::<Screen>().fills_window = true)
    }
}
