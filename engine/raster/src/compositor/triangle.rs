//! One triangle: which pixels it covers, and the colour of each. All instruction sets use this.

use std::array;

use glam::{DMat2, DVec2};

use super::kernels::Band;
use super::pixel::{mix, over, tint};
use super::steps::{Area, ceil};
use super::{Batch, NUDGE};
use crate::image::Texels;

pub struct Triangle {
    pub area: Area,
    /// From the top down.
    corners: [DVec2; 3],
    /// Premultiplied alpha, red, green and blue, and then the texel's column and row: at the first
    /// corner, and their changes with each column and each row.
    planes: [[f64; 3]; 6],
    /// An index into the batch's images, and whether to sample it bilinearly.
    image: Option<(u32, bool)>,
}

impl Triangle {
    /// Takes each corner's place in the frame and its values. It gives none that covers no pixel.
    pub fn new(
        mut corners: [(DVec2, [f64; 6]); 3],
        image: Option<(u32, bool)>,
        frame: Area,
    ) -> Option<Self> {
        corners.sort_unstable_by(|one, other| one.0.y.total_cmp(&other.0.y));
        let [(a, at_a), (b, at_b), (c, at_c)] = corners;
        let inverse = DMat2::from_cols(b - a, c - a).transpose().inverse();
        let (left, right) = (a.x.min(b.x).min(c.x), a.x.max(b.x).max(c.x));
        let area = frame.clip(first(left)..first(right), first(a.y)..first(c.y))?;
        let planes = array::from_fn(|index| {
            let slope = inverse * (DVec2::new(at_b[index], at_c[index]) - at_a[index]);
            [at_a[index], slope.x, slope.y]
        });
        inverse.is_finite().then_some(Self { area, corners: [a, b, c], planes, image })
    }

    /// The first column that is covered in a row and the one after the last, from its area's left.
    /// An edge is always followed from its top, so its two triangles agree on it.
    pub(super) fn columns(&self, y: i32) -> [u32; 2] {
        let ([a, b, c], sample) = (self.corners, f64::from(y) + (0.5 + NUDGE));
        let cross = |from: DVec2, to: DVec2| {
            first(from.x + (sample - from.y) / (to.y - from.y) * (to.x - from.x))
        };
        let (long, short) =
            (cross(a, c), if i64::from(y) < first(b.y) { cross(a, b) } else { cross(b, c) });
        let Area { left, right, .. } = self.area;
        [long.min(short), long.max(short)]
            .map(|x| (x.clamp(left.into(), right.into()) - i64::from(left)) as u32)
    }

    pub(super) fn draw(&self, batch: &Batch, band: &mut Band<'_>) {
        let image = self.image.map(|(index, is_smooth)| (batch.texels(index), is_smooth));
        for y in band.rows(self.area) {
            let [start, end] = self.columns(y).map(|column| self.area.left + column as i32);
            let from = DVec2::new(0.0, y.into()) + (0.5 + NUDGE) - self.corners[0];
            let row = self
                .planes
                .map(|[value, across, down]| (value + from.x * across + from.y * down, across));
            for (pixel, x) in band.from(start, y).iter_mut().zip(start..end) {
                let [alpha, red, green, blue, u, v] =
                    row.map(|(value, across)| value + f64::from(x) * across);
                let [alpha, red, green, blue] =
                    [alpha, red, green, blue].map(|it| (it + 0.5) as u8);
                let color = u32::from_be_bytes([alpha, red, green, blue].map(|it| it.min(alpha)));
                let source = image.map_or(color, |(image, is_smooth)| {
                    tint(sample(image, [u, v], is_smooth), color)
                });
                *pixel = over(source, *pixel);
            }
        }
    }
}

/// The first pixel that is sampled at or after a position.
fn first(position: f64) -> i64 {
    ceil((position - (0.5 + NUDGE)).clamp(-1e15, 1e15))
}

fn sample(image: &Texels, [u, v]: [f64; 2], is_smooth: bool) -> u32 {
    let at = |x: u32, y: u32| image.at(x.min(image.width - 1), y.min(image.height - 1));
    if !is_smooth {
        return at(u as u32, v as u32);
    }
    let [u, v] = [u, v].map(|it| ((it - 0.5) * 256.0) as u32);
    let row = |y| mix(at(u >> 8, y), at((u >> 8) + 1, y), u & 255);
    mix(row(v >> 8), row((v >> 8) + 1), v & 255)
}
