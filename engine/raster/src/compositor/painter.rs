//! Drawing the steps of one band.

use super::aligned::Aligned;
use super::batch::Step;
use super::kernels::prelude::*;
use super::lighting::Lighting;
use super::pixel::WHITE;
use super::prefetch::prefetch;
use super::style::Stylist;

/// The kernels and the working memory of one thread.
pub struct Painter {
    brush: Brush,
    stylist: Stylist,
    occlusion: Occlusion,
    pub(super) lines: Lines,
    /// Pixels that have been blurred across, and not yet down.
    pub(super) spare: Aligned,
}

impl Painter {
    pub fn new(kernels: &'static dyn Kernels) -> Self {
        let brush = Brush { kernels, scratch: Box::new(Scratch::new()) };
        let (stylist, occlusion, lines, spare) = Default::default();
        Self { brush, stylist, occlusion, lines, spare }
    }

    pub(super) fn kernels(&self) -> &'static dyn Kernels {
        self.brush.kernels
    }

    /// Makes room for any band of `batch`.
    pub fn reserve(&mut self, batch: &Batch, lighting: Option<&Lighting>) {
        let (width, height) = (batch.frame.width(), batch.band_height());
        let steps = batch.queues.iter().map(|queue| queue.steps.len());
        self.occlusion.reserve(width, steps.max().unwrap_or(0));
        let lamps = lighting.iter().flat_map(|it| &it.lamps).map(|lamp| lamp.area.width());
        self.brush.scratch.cells.reserve(lamps.fold(width, usize::max), height);
        self.stylist.reserve(width, height, lighting);
    }

    /// Draws band number `index`, after clearing it to `background` if there is one.
    pub fn draw(
        &mut self,
        batch: &Batch,
        lighting: Option<&Lighting>,
        index: usize,
        background: Option<u32>,
        pixels: &mut [u32],
    ) {
        let (kernels, queue, width) =
            (self.brush.kernels, &batch.queues[index], batch.frame.width());
        let (top, rows) = ((index * batch.band_height()) as i32, (pixels.len() / width) as i32);
        if queue.steps.is_empty() && background.is_none() {
            return;
        }
        let mut band = Band::new(pixels, width, top);
        self.stylist.light_maps.start_band();
        kernels.survey(&mut self.occlusion, &band, batch, queue);
        if let Some(color) = background {
            self.clear(batch, lighting, color, &mut band);
        }
        for (index, step) in queue.steps.iter().enumerate() {
            let showing = self.occlusion.rows(index);
            if showing.is_empty() {
                if self.occlusion.has_samples(index) {
                    kernels.replay(&self.occlusion, &mut band, index);
                }
                continue;
            }
            // A queue is read in order, but the edges and the warps of its steps lie far apart.
            if let Some(Step::Warp { index, .. }) =
                queue.steps.get(index + 4).map(|it| queue.bare(it))
            {
                prefetch(&batch.warps[*index as usize..][..1]);
            }
            if let Some(Step::Fill(next)) = queue.steps.get(index + 1) {
                prefetch(&batch.edges[next.edges.clone()]);
            }
            band.wanted = top + showing.start..top + showing.end.min(rows);
            if let Step::Styled { step, style, .. } = step {
                let (step, style) = (&queue.styled[*step], &batch.styles[*style as usize]);
                self.stylist.draw(&mut self.brush, (batch, lighting), step, style, &mut band);
            } else {
                self.brush.draw(batch, step, None, &mut band);
            }
        }
    }

    /// Lights what has been drawn on a band.
    pub fn light(&mut self, batch: &Batch, lighting: &Lighting, layers: u32, band: &mut Band<'_>) {
        self.stylist.light_maps.start_band();
        self.stylist.relight(&mut self.brush, (batch, lighting), layers, band);
    }

    fn clear(
        &mut self,
        batch: &Batch,
        lighting: Option<&Lighting>,
        color: u32,
        band: &mut Band<'_>,
    ) {
        let (rows, mut shows) = (band.pixels.chunks_mut(band.width).enumerate(), false);
        for (_, row) in rows.filter(|(index, _)| self.occlusion.shows_background(*index)) {
            row.fill(color);
            shows = true;
        }
        if let Some(lighting) = lighting.filter(|_| shows && color & 0xff_ffff != 0) {
            self.stylist.relight(&mut self.brush, (batch, lighting), 1, band);
        }
    }
}

/// Draws plain steps.
pub struct Brush {
    pub kernels: &'static dyn Kernels,
    pub scratch: Box<Scratch>,
}

impl Brush {
    /// Draws a step, in another `color` if it paints one.
    #[inline(always)]
    pub fn draw(&mut self, batch: &Batch, step: &Step, color: Option<u32>, band: &mut Band<'_>) {
        match step {
            Step::Blit(blit) => self.kernels.blit(band, blit, batch.texels(blit.image)),
            Step::Tiles(row) => self.kernels.tiles(band, row, batch),
            Step::Mosaic(mosaic) => self.kernels.mosaic(band, mosaic, batch),
            Step::Layer { area, index } => {
                self.kernels.lay(band, *area, &batch.layers[*index as usize], batch);
            }
            Step::Warp { index, .. } => {
                let warp: &Warp = &batch.warps[*index as usize];
                self.kernels.warp(band, warp, batch.texels(warp.image), false);
            }
            Step::Triangle { index, .. } => batch.triangles[*index as usize].draw(batch, band),
            Step::Disc(disc) => {
                let disc = Disc { color: color.unwrap_or(disc.color), ..*disc };
                self.kernels.disc(band, &disc, &mut self.scratch);
            }
            Step::Fill(fill) => {
                let edges: &[Edge] = &batch.edges[fill.edges.clone()];
                let fill = Fill { color: color.unwrap_or(fill.color), ..fill.clone() };
                self.kernels.fill(band, &fill, edges, &mut self.scratch);
            }
            Step::Stamp(stamp) => {
                let stamp = Stamp { color: color.unwrap_or(stamp.color), ..*stamp };
                self.kernels.stamp(band, &stamp, &batch.masks[stamp.mask as usize]);
            }
            Step::Styled { .. } => unreachable!("styles do not nest"),
        }
    }

    /// Draws a sprite's step untinted, with another image of the same size.
    pub fn draw_image(&self, batch: &Batch, step: &Step, image: &Texels, band: &mut Band<'_>) {
        match step {
            Step::Blit(blit) => self.kernels.blit(band, &Blit { tint: WHITE, ..*blit }, image),
            Step::Warp { index, .. } => {
                let warp = Warp { tint: WHITE, ..batch.warps[*index as usize] };
                self.kernels.warp(band, &warp, image, false);
            }
            _ => unreachable!("only sprites have normal maps"),
        }
    }
}
