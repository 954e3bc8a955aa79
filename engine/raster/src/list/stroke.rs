//! Lines along outlines.

use flipstage_state::State;

use crate::color::Color;

/// A line centred on an outline. Its lengths are in the shape's own space, so they scale with it.
///
/// ```
/// # mod flipstage { pub use flipstage_raster as draw; }
/// use flipstage::draw::{Cap, Color, Stroke};
///
/// let dotted = Stroke::new(Color::WHITE, 2.0).cap(Cap::Round).dash(0.0, 4.0);
/// assert_eq!(dotted.dash.unwrap().gap, 4.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, State)]
#[non_exhaustive]
pub struct Stroke {
    /// The colour.
    pub color: Color,
    /// The width. Zero draws nothing.
    pub width: f32,
    /// How open lines and dashes end.
    pub cap: Cap,
    /// How corners look.
    pub join: Join,
    /// The pattern of dashes, or `None` for an unbroken line.
    pub dash: Option<Dash>,
}

impl Stroke {
    /// An unbroken stroke with flat ends and mitred corners.
    pub const fn new(color: Color, width: f32) -> Self {
        Self { color, width, cap: Cap::Butt, join: Join::Miter, dash: None }
    }

    /// Sets the ends.
    #[must_use]
    pub const fn cap(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the corners.
    #[must_use]
    pub const fn join(self, join: Join) -> Self {
        Self { join, ..self }
    }

    /// Breaks it into dashes of this length, with this gap between them.
    #[must_use]
    pub const fn dash(self, length: f32, gap: f32) -> Self {
        Self { dash: Some(Dash { length, gap, offset: 0.0 }), ..self }
    }
}

/// The pattern of a broken [`Stroke`]. Caps reach into the gaps.
#[derive(Clone, Copy, Debug, PartialEq, State)]
#[non_exhaustive]
pub struct Dash {
    /// The length of a dash. Zero with round caps gives dots.
    pub length: f32,
    /// The length between dashes.
    pub gap: f32,
    /// How far into the pattern each contour starts. Changing it makes the dashes march.
    pub offset: f32,
}

/// How a [`Stroke`] ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, State)]
#[non_exhaustive]
pub enum Cap {
    /// Flat, at the end of the line.
    #[default]
    Butt,
    /// With half a circle.
    Round,
    /// Flat, half a width beyond the end of the line.
    Square,
}

/// How a [`Stroke`] turns a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, State)]
#[non_exhaustive]
pub enum Join {
    /// With a point, or as `Bevel` where that would be longer than four widths.
    #[default]
    Miter,
    /// With an arc.
    Round,
    /// With the point cut off.
    Bevel,
}
