//! Fills whose colour changes from place to place.

use std::sync::Arc;

use flipstage_state::State;
use glam::Vec2;

use crate::color::Color;

/// Colours that run into each other, in a shape's own space. The first and last go on beyond the
/// ends. It is cheap to clone.
///
/// ```
/// # mod flipstage { pub use flipstage_raster as draw; }
/// use flipstage::draw::{Color, Gradient};
///
/// let sky = Gradient::linear((0.0, -60.0), (0.0, 60.0), [Color::ORANGE, Color::BLUE]);
/// let sun = Gradient::radial((0.0, 0.0), 20.0, [Color::WHITE, Color::YELLOW, Color::TRANSPARENT])
///     .positions([0.0, 0.8, 1.0]);
/// ```
#[derive(Clone, Debug, PartialEq, State)]
pub struct Gradient {
    pub(crate) spread: Spread,
    pub(crate) colors: Arc<[Color]>,
    pub(crate) positions: Arc<[f32]>,
}

#[derive(Clone, Copy, Debug, PartialEq, State)]
pub(crate) enum Spread {
    Linear { from: Vec2, to: Vec2 },
    Radial { center: Vec2, radius: f32 },
    TwoPoint { from: Vec2, from_radius: f32, to: Vec2, to_radius: f32 },
    Sweep { center: Vec2, angle: f32 },
}

impl Gradient {
    /// Evenly spaced colours along a line.
    pub fn linear(
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        colors: impl IntoIterator<Item = Color>,
    ) -> Self {
        Self::new(Spread::Linear { from: from.into(), to: to.into() }, colors)
    }

    /// Evenly spaced colours from a point outwards.
    pub fn radial(
        center: impl Into<Vec2>,
        radius: f32,
        colors: impl IntoIterator<Item = Color>,
    ) -> Self {
        Self::new(Spread::Radial { center: center.into(), radius }, colors)
    }

    /// Evenly spaced colours from one circle to another, each given by its centre and radius. With a
    /// small one off the middle of a large one, it shades a ball. It is clear outside their cone.
    pub fn two_point(
        (from, from_radius): (impl Into<Vec2>, f32),
        (to, to_radius): (impl Into<Vec2>, f32),
        colors: impl IntoIterator<Item = Color>,
    ) -> Self {
        Self::new(
            Spread::TwoPoint { from: from.into(), from_radius, to: to.into(), to_radius },
            colors,
        )
    }

    /// Evenly spaced colours once around a point. They start at an angle in radians from the x
    /// axis, and turn from x towards y.
    pub fn sweep(
        center: impl Into<Vec2>,
        angle: f32,
        colors: impl IntoIterator<Item = Color>,
    ) -> Self {
        Self::new(Spread::Sweep { center: center.into(), angle }, colors)
    }

    /// Says where each colour lies, in order from 0 to 1. Two at one position make a hard edge.
    #[must_use]
    pub fn positions(self, positions: impl IntoIterator<Item = f32>) -> Self {
        Self { positions: positions.into_iter().collect(), ..self }
    }

    fn new(spread: Spread, colors: impl IntoIterator<Item = Color>) -> Self {
        let colors: Arc<[Color]> = colors.into_iter().collect();
        let gaps = (colors.len().max(2) - 1) as f32;
        let positions = (0..colors.len()).map(|index| index as f32 / gaps).collect();
        Self { spread, colors, positions }
    }
}
