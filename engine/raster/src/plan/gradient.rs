//! From a gradient to a table of colours and a way into it.

use glam::{DAffine2, DMat2, DVec2};

use crate::Error;
use crate::color::Color;
use crate::compositor::{RAMP_LENGTH, Ramp, Route};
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
        Spread::TwoPoint { from, from_radius, to, to_radius } => {
            length("gradient's radius", from_radius).and(length("gradient's radius", to_radius))?;
            from.is_finite() && to.is_finite()
        }
        Spread::Sweep { center, angle } => center.is_finite() && angle.is_finite(),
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
    let (start, axis, route) = match gradient.spread {
        Spread::Linear { from, to } => (from, to.as_dvec2() - from.as_dvec2(), Route::Along),
        Spread::Radial { center, radius } => {
            (center, DVec2::X * f64::from(radius), Route::Outwards)
        }
        Spread::Sweep { center, angle } => (center, DVec2::from_angle(angle.into()), Route::Around),
        Spread::TwoPoint { from, from_radius, to, to_radius } => {
            let (way, radius) = (to.as_dvec2() - from.as_dvec2(), f64::from(from_radius));
            (from, DVec2::X, Route::Circles { way, radius, growth: f64::from(to_radius) - radius })
        }
    };
    let matrix = if axis == DVec2::ZERO {
        // Every point is beyond the end of a gradient without length.
        DAffine2::from_mat2_translation(DMat2::ZERO, DVec2::X)
    } else {
        (transform * DAffine2::from_cols(axis, axis.perp(), start.as_dvec2())).inverse()
            * DAffine2::from_translation(DVec2::splat(0.5))
    };
    let color = |index| color_at(gradient, index as f32 / (RAMP_LENGTH - 1) as f32);
    Ramp { matrix, route, colors: std::array::from_fn(color) }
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
