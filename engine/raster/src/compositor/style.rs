//! Steps that are more than a colour over the canvas.
//!
//! Most such steps are drawn on a clear band by the plain kernels, shaded there, and then blended in.
//! So those kernels need know nothing of gradients or lights, and lose no time to them.

use glam::Mat2;

use super::PADDING;
use super::aligned::Aligned;
use super::batch::{Batch, Step};
use super::kernels::Band;
use super::light_map::{LightMaps, Wanted};
use super::lighting::Lighting;
use super::painter::Brush;
use super::pixel::{WHITE, scale, tint};
use super::steps::{Area, Blit};
use super::vector::RUN_WIDTH;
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
    sources: Aligned,
    normals: Aligned,
    pub light_maps: LightMaps,
}

impl Stylist {
    /// Makes room for bands of this size, and for their light.
    pub fn reserve(&mut self, width: usize, height: usize, lighting: Option<&Lighting>) {
        for band in [&mut self.sources, &mut self.normals] {
            band.reserve(width * height + PADDING);
        }
        lighting.inspect(|lighting| self.light_maps.reserve(width, height, lighting));
    }

    #[inline(never)]
    pub fn draw(
        &mut self,
        brush: &mut Brush,
        (batch, lighting): (&Batch, Option<&Lighting>),
        step: &Step,
        style: &Style,
        band: &mut Band<'_>,
    ) {
        let (is_replacing, rows) = (style.blend == Blend::Replace, band.rows(step.area()));
        let area = Area { top: rows.start, bottom: rows.end, ..step.area() };
        let (origin, layers) = (batch.origin, style.light_layers);
        let lighting = lighting.filter(|_| layers != 0);
        let wanted = lighting.map(|lighting| Wanted { lighting, origin, layers, normals: None });
        if !is_replacing
            && style.normals.is_none()
            && self.draw_in_place(brush, batch, (step, area), (style.blend, wanted), band)
        {
            return;
        }
        // These two need a shape's coverage apart from its colour, which white gives.
        let color = step.color().filter(|_| is_replacing || style.ramp.is_some());
        brush.draw(batch, step, color.map(|_| WHITE), &mut band.on(&mut self.sources));
        if let Some(color) = color {
            let ramp = style.ramp.map(|index| &batch.ramps[index]);
            for y in rows.clone() {
                let sources = &mut self.sources[band.index(area.left, y)..][..area.width()];
                paint(sources, band.from(area.left, y), is_replacing, |column| match ramp {
                    Some(ramp) => tint(ramp.color(area.left + column, y), color),
                    None => color,
                });
            }
        } else if is_replacing {
            erase(batch, step, band);
        }
        let normals = style.normals.as_ref().map(|(image, axes)| {
            brush.draw_image(batch, step, image.texels(), &mut band.on(&mut self.normals));
            (&self.normals[..], *axes)
        });
        let light =
            wanted.map(|it| self.light_maps.get(brush, band, area, Wanted { normals, ..it }));
        brush.kernels.settle(band, area, style.blend, &mut self.sources, light);
        for y in rows.filter(|_| style.normals.is_some()) {
            self.normals[band.index(area.left, y)..][..area.width()].fill(0);
        }
    }

    /// Draws the steps that games have thousands of without a clear band, and tells whether it is one.
    #[inline(always)]
    fn draw_in_place(
        &mut self,
        brush: &mut Brush,
        batch: &Batch,
        (step, area): (&Step, Area),
        (blend, wanted): (Blend, Option<Wanted<'_>>),
        band: &mut Band<'_>,
    ) -> bool {
        // A wide one is quicker aside, where its runs are found. So is a row of opaque tiles.
        let suits = |blit: &Blit| blit.column_step == 1 && blit.area.width() <= RUN_WIDTH;
        match step {
            Step::Warp { index, .. } if blend == Blend::Add && wanted.is_none() => {
                let warp = &batch.warps[*index as usize];
                brush.kernels.warp(band, warp, batch.texels(warp.image), true);
            }
            Step::Blit(blit) if suits(blit) => {
                let light = wanted.map(|it| self.light_maps.get(brush, band, area, it));
                brush.kernels.settle_blit(band, blit, batch.texels(blit.image), (blend, light));
            }
            Step::Tiles(row) if !row.is_opaque => {
                let (image, slots) = (batch.texels(row.image), row.slots(batch).iter().enumerate());
                let blits = slots.filter_map(|(column, slot)| row.blit(column, *slot, image));
                if !blits.clone().all(|it| suits(&it)) {
                    return false;
                }
                let light = wanted.map(|it| self.light_maps.get(brush, band, area, it));
                blits.for_each(|it| brush.kernels.settle_blit(band, &it, image, (blend, light)));
            }
            _ => return false,
        }
        true
    }

    /// Lights all the pixels of a band.
    pub fn relight(
        &mut self,
        brush: &mut Brush,
        (batch, lighting): (&Batch, &Lighting),
        layers: u32,
        band: &mut Band<'_>,
    ) {
        let (area, length) = (band.area(), band.pixels.len());
        band.on(&mut self.sources).pixels[..length].swap_with_slice(band.pixels);
        let wanted = Wanted { lighting, origin: batch.origin, layers, normals: None };
        let light = self.light_maps.get(brush, band, area, wanted);
        brush.kernels.settle(band, area, Blend::Add, &mut self.sources, Some(light));
    }
}

/// Clears exactly the pixels that a sprite or a triangle covers.
fn erase(batch: &Batch, step: &Step, band: &mut Band<'_>) {
    let area = step.area();
    let mapping = match step {
        Step::Warp { index, .. } => Some(batch.warps[*index as usize].mapping()),
        _ => None,
    };
    for y in band.rows(area) {
        let [start, end] = match (step, &mapping) {
            (Step::Triangle { index, .. }, _) => batch.triangles[*index as usize].columns(y),
            (_, Some(mapping)) => mapping.columns(y - area.top),
            _ => [0, area.width() as u32],
        };
        band.from(area.left + start as i32, y)[..end.saturating_sub(start) as usize].fill(0);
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
