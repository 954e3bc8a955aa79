//! From a gradient to a table of colours and a way into it.

use glam::{DAffine2, DMat2, DVec2};

use crate::Error;
use crate::color::Color;
use crate::compositor::{RAMP_LENGTH, Ramp};
use crate::list::{Gradient, Spread};
use crate::refusal::{length, not_finite};

pub fn check(gradient: &Gradient) -> Result<(), Error> {
    let Gradient { spread, colors, positions } = gradient;
    let is_finite = match *spread {
        Spread::Linear { from, to } => from.is_finite() && to.is_finite(),
        Spread::Radial { center, radius } => {
            length("gradient's radius", radius)?;
            center.is_finite()
        }
    };
    let is_in_order = positions.is_sorted() && positions.iter().all(|it| (0.0..=1.0).contains(it));
    if !is_finite {
        Err(not_finite("position of the gradient"))
    } else if colors.is_empty() || colors.len() != positions.len() || !is_in_order {
        Err(Error::invalid(format!(
            "the gradient has {} colours at {positions:?}, but needs at least one colour, \
             and a position for each, in order from 0 to 1",
            colors.len()
        )))
    } else {
        Ok(())
    }
}

/// The ramp of a checked gradient, under a transform that has an inverse.
pub fn ramp(gradient: &Gradient, transform: DAffine2) -> Ramp {
    let (start, axis) = match gradient.spread {
        Spread::Linear { from, to } => (from.as_dvec2(), to.as_dvec2() - from.as_dvec2()),
        Spread::Radial { center, radius } => (center.as_dvec2(), DVec2::X * f64::from(radius)),
    };
    let matrix = if axis == DVec2::ZERO {
        // Every point is beyond the end of a gradient without length.
        DAffine2::from_mat2_translation(DMat2::ZERO, DVec2::X)
    } else {
        (transform * DAffine2::from_cols(axis, axis.perp(), start)).inverse()
            * DAffine2::from_translation(DVec2::splat(0.5))
    };
    let is_radial = matches!(gradient.spread, Spread::Radial { .. });
    let color = |index| color_at(gradient, index as f32 / (RAMP_LENGTH - 1) as f32);
    Ramp { matrix, is_radial, colors: std::array::from_fn(color) }
}

/// Colours are mixed premultiplied, so that a clear one lends no hue to its neighbour.
fn color_at(Gradient { colors, positions, .. }: &Gradient, position: f32) -> u32 {
    let passed = positions.partition_point(|stop| *stop <= position);
    let (before, after) = (passed.saturating_sub(1), passed.min(positions.len() - 1));
    let gap = positions[after] - positions[before];
    let share = if gap > 0.0 { (position - positions[before]) / gap } else { 0.0 };
    let [from, to] = [colors[before], colors[after]].map(|Color { r, g, b, a }| {
        [255, r, g, b].map(|channel| f32::from(channel) * f32::from(a) / 255.0)
    });
    let mixed: [u8; 4] = std::array::from_fn(|channel| {
        (from[channel] * (1.0 - share) + to[channel] * share + 0.5) as u8
    });
    u32::from_be_bytes(mixed)
}
