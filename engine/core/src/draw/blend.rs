//! Blend modes.

use super::{Styled, raster};
use crate::ecs::Component;

/// How a node's colours combine with what lies behind them. Descendants keep their own, unless the
/// node has an [`Effect`](super::Effect) or a [`Crop`](super::Crop), which blends as a whole.
///
/// ```
/// use flipstage::prelude::*;
///
/// let beam = scene![Shape::rect(8.0, 8.0).fill(Color::RED), Blend::Add];
/// let mut stage = Game::new("beam", 8, 8).background(Color::BLUE).spawn(beam).start(0)?;
/// assert_eq!(stage.frame()?.pixel(4, 4), Color::MAGENTA);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[require(Styled)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, as far as the node is opaque.
    #[default]
    Alpha,
    /// Is added to it: for fire and light.
    Add,
    /// Is taken from it.
    Subtract,
    /// Darkens it: for shade and stains. White changes nothing.
    Multiply,
    /// Lightens it, more gently than `Add`. Black changes nothing.
    Screen,
    /// Takes its place, so that translucent parts show black rather than what was behind.
    Replace,
}

impl Blend {
    pub(super) fn to_item(self) -> raster::Blend {
        match self {
            Self::Alpha => raster::Blend::Alpha,
            Self::Add => raster::Blend::Add,
            Self::Subtract => raster::Blend::Subtract,
            Self::Multiply => raster::Blend::Multiply,
            Self::Screen => raster::Blend::Screen,
            Self::Replace => raster::Blend::Replace,
        }
    }
}
