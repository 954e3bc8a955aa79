//! What an instruction set must be able to do, and the rows that it does it on.

use std::ops::Range;

use prelude::*;

use super::aligned::Aligned;
use super::{MAX_BAND_HEIGHT, PADDING};

/// The types in the signatures of [`Kernels`].
pub mod prelude {
    pub(in crate::compositor) use super::{Band, Kernels};
    pub(in crate::compositor) use crate::compositor::batch::{Batch, Queue};
    pub(in crate::compositor) use crate::compositor::blur::{Blur, Lines};
    pub(in crate::compositor) use crate::compositor::cells::Edge;
    pub(in crate::compositor) use crate::compositor::layer::Offscreen;
    pub(in crate::compositor) use crate::compositor::light_map::{Rooms, Surface};
    pub(in crate::compositor) use crate::compositor::steps::{Area, Blit, Disc, Fill, Mask, Stamp};
    pub(in crate::compositor) use crate::compositor::tiles::{Mosaic, TileRow};
    pub(in crate::compositor) use crate::compositor::vector::{Occlusion, Scratch};
    pub(in crate::compositor) use crate::compositor::warp::Warp;
    pub(in crate::compositor) use crate::image::Texels;
    pub(in crate::compositor) use crate::list::Blend;
}

/// The inner loops for one instruction set. Each draws the part of a step that lies in the band.
pub trait Kernels: Sync {
    fn name(&self) -> &'static str;
    fn blit(&self, band: &mut Band<'_>, blit: &Blit, image: &Texels);
    fn tiles(&self, band: &mut Band<'_>, row: &TileRow, batch: &Batch);
    fn mosaic(&self, band: &mut Band<'_>, mosaic: &Mosaic, batch: &Batch);
    /// It is blended by alpha, unless it `is_added`.
    fn warp(&self, band: &mut Band<'_>, warp: &Warp, image: &Texels, is_added: bool);
    fn disc(&self, band: &mut Band<'_>, disc: &Disc, scratch: &mut Scratch);
    fn fill(&self, band: &mut Band<'_>, fill: &Fill, edges: &[Edge], scratch: &mut Scratch);
    fn stamp(&self, band: &mut Band<'_>, stamp: &Stamp, mask: &Mask);
    /// Blends in the part of a finished layer that lies in `area`, on a canvas at `batch.origin`.
    fn lay(&self, band: &mut Band<'_>, area: Area, layer: &Offscreen, batch: &Batch);
    /// Lights a band of `sources`, blends them in and clears them. They are clear outside `area`.
    fn settle(
        &self,
        band: &mut Band<'_>,
        area: Area,
        blend: Blend,
        sources: &mut [u32],
        light: Option<&Rooms>,
    );
    /// The same for the texels of a blit that is neither mirrored nor transposed, where they lie.
    fn settle_blit(
        &self,
        band: &mut Band<'_>,
        blit: &Blit,
        image: &Texels,
        style: (Blend, Option<&Rooms>),
    );
    fn illuminate(&self, surface: &Surface<'_>, rooms: &mut Rooms);
    /// Gives clear rows, each followed by [`PADDING`], the coverage of the edges in `area`.
    fn shadow(&self, edges: &[Edge], area: Area, covers: &mut [u8], scratch: &mut Scratch);
    fn blur_across(
        &self,
        blur: Blur,
        width: usize,
        from: &[u32],
        to: &mut [u32],
        lines: &mut Lines,
    );
    /// `to` takes the rows of the result after the first `skipped`.
    fn blur_down(
        &self,
        blur: Blur,
        width: usize,
        from: &[u32],
        skipped: usize,
        to: &mut [u32],
        lines: &mut Lines,
    );
    /// Finds what is hidden in a band. The definition finds nothing, and so draws every step in full.
    fn survey(&self, _: &mut Occlusion, _: &Band<'_>, _: &Batch, _: &Queue) {}
    /// Draws a step that the survey has sampled.
    fn replay(&self, _: &Occlusion, _: &mut Band<'_>, _step: usize) {}
}

/// Consecutive whole rows of the canvas.
pub struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub width: usize,
    pub top: i32,
    /// The rows in which the current step may show.
    pub wanted: Range<i32>,
}

impl<'a> Band<'a> {
    /// With all its rows wanted.
    pub fn new(pixels: &'a mut [u32], width: usize, top: i32) -> Self {
        Self { wanted: top..top + (pixels.len() / width) as i32, pixels, width, top }
    }

    pub fn area(&self) -> Area {
        let bottom = self.top + (self.pixels.len() / self.width) as i32;
        Area { left: 0, top: self.top, right: self.width as i32, bottom }
    }

    /// The same rows of other pixels, which grow to the band's size and [`PADDING`] more.
    pub fn on<'b>(&self, pixels: &'b mut Aligned) -> Band<'b> {
        pixels.reserve(self.pixels.len() + PADDING);
        Band { pixels, width: self.width, top: self.top, wanted: self.wanted.clone() }
    }

    /// The rows of `area` that are to be drawn in this band.
    #[inline]
    pub fn rows(&self, area: Area) -> Range<i32> {
        area.top.max(self.wanted.start)..area.bottom.min(self.wanted.end)
    }

    /// The same rows as bits, from the band's top. There must be some.
    #[inline(always)]
    pub fn row_bits(&self, area: Area) -> u32 {
        let Range { start, end } = self.rows(area);
        u32::MAX >> (MAX_BAND_HEIGHT as i32 - (end - start)) << (start - self.top)
    }

    /// The pixels from (`x`, `y`) to the end of the band.
    #[inline]
    pub fn from(&mut self, x: i32, y: i32) -> &mut [u32] {
        let start = self.index(x, y);
        &mut self.pixels[start..]
    }

    /// Where (`x`, `y`) is in `pixels`.
    #[inline]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * self.width + x as usize
    }
}
