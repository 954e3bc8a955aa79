//! Where things fall in the frame, and how large they may be.

use glam::{DAffine2, DMat2, DVec2};

use crate::Error;
use crate::compositor::{Area, NUDGE, ceil};
use crate::list::Entry;
use crate::refusal::{not_finite, too_large};

/// The farthest that a visible item may reach. `f64` still resolves a subpixel there.
pub const MAX_REACH: f64 = 1e12;

/// The first pixel that is sampled at or after `position`.
#[inline]
pub fn first_pixel(position: f64) -> i64 {
    ceil(position - (0.5 + NUDGE))
}

/// Whether a box in an item's own space may touch the frame. One that may, and that reaches too far
/// to be drawn exactly, is a fault.
#[inline]
pub fn is_visible(
    transform: &DAffine2,
    [min, max]: [DVec2; 2],
    frame: Area,
) -> Result<bool, Error> {
    let spread = |size: DVec2| {
        transform.matrix2.x_axis.abs() * size.x + transform.matrix2.y_axis.abs() * size.y
    };
    let reach = (spread(min.abs().max(max.abs())) + transform.translation.abs()).max_element();
    let center = transform.transform_point2((min + max) * 0.5);
    // Leave room for snapping, and for the rounding in the lines above.
    let half = spread((max - min) * 0.5) + (2.0 + reach * 1e-14);
    let size = DVec2::new(frame.right.into(), frame.bottom.into());
    if (center + half).cmplt(DVec2::ZERO).any() || (center - half).cmpgt(size).any() {
        Ok(false)
    } else if reach > MAX_REACH {
        Err(too_large("extent", MAX_REACH))
    } else {
        Ok(true)
    }
}

/// The least and the most that `matrix` stretches any length.
pub fn stretches(matrix: DMat2) -> [f64; 2] {
    let [a, b, c, d] = matrix.to_cols_array();
    let turning = DVec2::new(a + d, b - c).length_squared().sqrt();
    let mirroring = DVec2::new(a - d, b + c).length_squared().sqrt();
    [(turning - mirroring).abs() * 0.5, (turning + mirroring) * 0.5]
}

/// The way from an entry's own space to a sheet whose corner is at `origin`, and its opacity.
#[inline(always)]
pub fn place(entry: &Entry, origin: DVec2) -> Result<(DAffine2, u32), Error> {
    if !entry.transform.is_finite() {
        return Err(not_finite("transform"));
    }
    if !entry.opacity.is_finite() {
        return Err(not_finite("opacity"));
    }
    let mut transform = entry.transform.as_daffine2();
    transform.translation -= origin;
    Ok((transform, (entry.opacity.clamp(0.0, 1.0) * 255.0 + 0.5) as u32))
}
