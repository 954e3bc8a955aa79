//! Drawing the steps of one band.

use super::batch::Step;
use super::kernels::prelude::*;
use super::pixel::WHITE;
use super::prefetch::prefetch;
use super::style::Stylist;

/// The kernels and the working memory of one thread.
pub struct Painter {
    brush: Brush,
    stylist: Stylist,
    occlusion: Occlusion,
}

impl Painter {
    pub fn new(kernels: &'static dyn Kernels) -> Self {
        let brush = Brush { kernels, scratch: Box::new(Scratch::new()) };
        Self { brush, stylist: Stylist::default(), occlusion: Occlusion::default() }
    }

    /// Makes room for any band of `batch`.
    pub fn reserve(&mut self, batch: &Batch) {
        let (width, height) = (batch.frame.width(), batch.band_height());
        let steps = batch.queues.iter().map(|queue| queue.steps.len());
        self.occlusion.reserve(width, steps.max().unwrap_or(0));
        self.brush.scratch.cells.reserve(width, height);
        self.stylist.reserve(width, height);
    }

    /// Draws band number `index`, after clearing it to `background` if there is one.
    pub fn draw(
        &mut self,
        batch: &Batch,
        index: usize,
        background: Option<u32>,
        pixels: &mut [u32],
    ) {
        let (kernels, queue, width) =
            (self.brush.kernels, &batch.queues[index], batch.frame.width());
        let (top, rows) = ((index * batch.band_height()) as i32, (pixels.len() / width) as i32);
        let mut band = Band { pixels, width, top, wanted: top..top + rows };
        kernels.survey(&mut self.occlusion, &band, batch, queue);
        if let Some(color) = background {
            self.clear(batch, color, &mut band);
        }
        for (index, step) in queue.steps.iter().enumerate() {
            let showing = self.occlusion.rows(index);
            if showing.is_empty() {
                if self.occlusion.has_samples(index) {
                    kernels.replay(&self.occlusion, &mut band, index);
                }
                continue;
            }
            // A queue is read in order, but the edges of its steps lie far apart.
            if let Some(Step::Fill(next)) = queue.steps.get(index + 1) {
                prefetch(&batch.edges[next.edges.clone()]);
            }
            band.wanted = top + showing.start..top + showing.end.min(rows);
            if let Step::Styled { step, style, .. } = step {
                let (step, style) = (&queue.styled[*step], &batch.styles[*style as usize]);
                self.stylist.draw(&mut self.brush, batch, step, style, &mut band);
            } else {
                self.brush.draw(batch, step, None, &mut band);
            }
        }
    }

    fn clear(&mut self, batch: &Batch, color: u32, band: &mut Band<'_>) {
        let rows = band.pixels.chunks_mut(band.width).enumerate();
        for (index, row) in rows.filter(|(index, _)| self.occlusion.shows_background(*index)) {
            row.fill(color);
            if let Some(lighting) = &batch.lighting {
                let surface =
                    Surface { x: 0, y: band.top + index as i32, layers: 1, normals: None };
                self.brush.kernels.shade(lighting, &surface, row, &mut self.stylist.levels);
            }
        }
    }
}

/// Draws plain steps.
pub struct Brush {
    pub kernels: &'static dyn Kernels,
    scratch: Box<Scratch>,
}

impl Brush {
    /// Draws a step, in another `color` if it paints one.
    #[inline(always)]
    pub fn draw(&mut self, batch: &Batch, step: &Step, color: Option<u32>, band: &mut Band<'_>) {
        match step {
            Step::Blit(blit) => self.kernels.blit(band, blit, batch.texels(blit.image)),
            Step::Tiles(row) => self.kernels.tiles(band, row, batch),
            Step::Warp { index, .. } => {
                let warp: &Warp = &batch.warps[*index as usize];
                self.kernels.warp(band, warp, batch.texels(warp.image));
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
            Step::Stamp(stamp) => match color {
                Some(color) => self.kernels.stamp(band, &Stamp { color, ..stamp.clone() }),
                None => self.kernels.stamp(band, stamp),
            },
            Step::Styled { .. } => unreachable!("styles do not nest"),
        }
    }

    /// Draws a sprite's step untinted, with another image of the same size.
    pub fn draw_image(&self, batch: &Batch, step: &Step, image: &Texels, band: &mut Band<'_>) {
        match step {
            Step::Blit(blit) => self.kernels.blit(band, &Blit { tint: WHITE, ..*blit }, image),
            Step::Warp { index, .. } => {
                let warp = Warp { tint: WHITE, ..batch.warps[*index as usize] };
                self.kernels.warp(band, &warp, image);
            }
            _ => unreachable!("only sprites have normal maps"),
        }
    }
}
