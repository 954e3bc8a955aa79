//! Steps that are more than a colour over the canvas.
//!
//! Such a step is drawn on a clear band by the plain kernels, shaded there, and then blended in.
//! So the kernels know nothing of blend modes, gradients or lights, and lose no time to them.

use std::ops::Range;

use glam::Mat2;

use super::PADDING;
use super::batch::{Batch, Step};
use super::kernels::Band;
use super::lighting::{Levels, Surface};
use super::painter::Brush;
use super::pixel::{WHITE, scale, tint};
use crate::image::Image;
use crate::list::Blend;

#[derive(Clone, Default)]
pub struct Style {
    pub blend: Blend,
    /// Zero if the step is unlit.
    pub light_layers: u32,
    /// Which of the batch's ramps multiplies the colour of a shape.
    pub ramp: Option<usize>,
    /// A sprite's normal map, and the directions in the frame of its red and green.
    pub normals: Option<(Image, Mat2)>,
}

/// Working memory. Both bands are clear between steps.
#[derive(Default)]
pub(super) struct Stylist {
    sources: Vec<u32>,
    normals: Vec<u32>,
    pub levels: Levels,
}

impl Stylist {
    /// Makes room for bands of this size.
    pub fn reserve(&mut self, width: usize, height: usize) {
        for band in [&mut self.sources, &mut self.normals] {
            band.reserve((width * height).saturating_sub(band.len()));
        }
        self.levels.reserve(width);
    }

    #[inline(never)]
    pub fn draw(
        &mut self,
        brush: &mut Brush,
        batch: &Batch,
        step: &Step,
        style: &Style,
        band: &mut Band<'_>,
    ) {
        let is_replacing = style.blend == Blend::Replace;
        // These two need a shape's coverage apart from its colour, which white gives.
        let color = step.color().filter(|_| is_replacing || style.ramp.is_some());
        let whiten = color.map(|_| WHITE);
        brush.draw(batch, step, whiten, &mut band.on(&mut self.sources));
        if let Some((normals, _)) = &style.normals {
            brush.draw_image(batch, step, normals.texels(), &mut band.on(&mut self.normals));
        }
        let (area, ramp) = (step.area(), style.ramp.map(|index| &batch.ramps[index]));
        let mapping = match step {
            Step::Warp { index, .. } => Some(batch.warps[*index as usize].mapping()),
            _ => None,
        };
        for y in band.rows(area) {
            // For a sprite or a triangle, these are exactly the columns that it covers.
            let [start, end] = match (step, &mapping) {
                (Step::Triangle { index, .. }, _) => batch.triangles[*index as usize].columns(y),
                (_, Some(mapping)) => mapping.columns(y - area.top),
                _ => [0, area.width() as u32],
            };
            let (x, length) = (area.left + start as i32, end.saturating_sub(start) as usize);
            let span = band.index(x, y)..band.index(x, y) + length;
            match color {
                Some(color) => {
                    let (sources, pixels) = (&mut self.sources[span.clone()], band.from(x, y));
                    paint(sources, pixels, is_replacing, |column| match ramp {
                        Some(ramp) => tint(ramp.color(x + column, y), color),
                        None => color,
                    });
                }
                None if is_replacing => band.pixels[span.clone()].fill(0),
                None => {}
            }
            if style.light_layers != 0 {
                self.light(brush, batch, style, [x, y], span.clone());
            }
            // Going on to a whole vector is quicker, and what lies there is clear.
            let padded = length.next_multiple_of(PADDING).min(band.width - x as usize);
            let sources = &mut self.sources[span.start..][..padded];
            brush.kernels.combine(style.blend, sources, band.from(x, y));
            sources.fill(0);
        }
    }

    fn light(
        &mut self,
        brush: &Brush,
        batch: &Batch,
        style: &Style,
        [x, y]: [i32; 2],
        span: Range<usize>,
    ) {
        let Some(lighting) = &batch.lighting else { return };
        let sources = &mut self.sources[span.clone()];
        let end = sources.iter().rposition(|source| *source != 0).map_or(0, |last| last + 1);
        let start = sources[..end].iter().take_while(|source| **source == 0).count();
        let normals = style.normals.as_ref();
        let surface = Surface {
            x: batch.origin.x + x + start as i32,
            y: batch.origin.y + y,
            layers: style.light_layers,
            normals: normals.map(|(_, axes)| (&self.normals[span.start + start..], *axes)),
        };
        brush.kernels.shade(lighting, &surface, &mut sources[start..end], &mut self.levels);
        if normals.is_some() {
            self.normals[span].fill(0);
        }
    }
}

/// Turns white coverage into colour, and erases as much of `pixels` if asked to.
#[inline]
fn paint(sources: &mut [u32], pixels: &mut [u32], erases: bool, color: impl Fn(i32) -> u32) {
    for ((source, pixel), column) in sources.iter_mut().zip(pixels).zip(0..) {
        let coverage = *source & 255;
        if coverage != 0 {
            *source = scale(color(column), coverage);
            if erases {
                *pixel = scale(*pixel, 255 - coverage);
            }
        }
    }
}
