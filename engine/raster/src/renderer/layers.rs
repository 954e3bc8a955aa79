//! Opening and closing layers. They are kept on a stack of their own, so any depth is safe.

use std::mem::{replace, swap};

use glam::DVec2;

use super::Renderer;
use super::pass::Pass;
use crate::Error;
use crate::compositor::{Area, Batch, Blur, Finish, Offscreen, Pad};
use crate::refusal::{too_many, unbalanced};

/// The most pixels in the layers and masks that are open at once, which take 512 MiB.
const MAX_OPEN_PIXELS: usize = 1 << 27;

/// Closed layers are drawn once they have this many pixels for each thread. More would leave its cache.
const WAITING_PIXELS: usize = 1 << 18;

/// What a layer counts for at least, since it takes memory besides its pixels.
const LEAST_PIXELS: usize = 1 << 12;

/// The working memory of layers.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "each is large, and goes from list to list")]
pub struct Layers {
    /// The pad that is being drawn on holds the batch beneath, and the renderer has its own.
    pub(super) open: Vec<Box<Offscreen>>,
    /// They come back in the order that they were taken in, so each keeps to one use from frame to frame.
    spare: Vec<Box<Offscreen>>,
    /// What a shader reads.
    pub(super) unshaded: Vec<u32>,
}

impl Layers {
    /// One whose pixels are stale.
    pub(super) fn take(&mut self, area: Area, finish: Finish) -> Box<Offscreen> {
        let mut layer = self.spare.pop().unwrap_or_default();
        (layer.area, layer.finish, layer.masking, layer.is_finished) = (area, finish, None, false);
        (layer.content.is_begun, layer.mask.is_begun) = (false, false);
        layer
    }

    /// The pixels that are being drawn on.
    pub(super) fn target<'a>(&'a mut self, canvas: &'a mut [u32]) -> &'a mut [u32] {
        self.open.last_mut().map_or(canvas, |layer| &mut pad(layer).pixels)
    }

    pub(super) fn end_frame(&mut self) {
        if self.spare.iter().map(|it| it.weight()).sum::<usize>() > MAX_OPEN_PIXELS / 2 {
            self.spare.clear();
        }
    }

    fn put_back(&mut self, mut layer: Box<Offscreen>) {
        layer.content.batch.clear();
        layer.mask.batch.clear();
        self.spare.push(layer);
    }
}

impl Pass<'_> {
    /// The layer takes in what its blur and its shaders, which `reach` so far, may carry into view.
    pub(super) fn open(
        &mut self,
        [min, max]: [DVec2; 2],
        reach: i32,
        mut finish: Finish,
    ) -> Result<(), Error> {
        let (beneath, reach) = (self.area(), reach + finish.blur.map_or(0, Blur::reach));
        let margin = f64::from(reach);
        let area = beneath.grown(reach).clip_box([min - margin, max + margin]);
        let area = area.unwrap_or_else(|| {
            // Nothing shows, but the entries must still be checked.
            (finish.blur, finish.opacity) = (None, 0);
            Area { right: beneath.left + 1, bottom: beneath.top + 1, ..beneath }
        });
        let layer = self.renderer.layers.take(area, finish);
        self.renderer.layers.open.push(layer);
        self.enter_pad()
    }

    pub(super) fn start_mask(&mut self, is_inverted: bool) -> Result<(), Error> {
        self.leave_pad()?.masking = Some(is_inverted);
        self.enter_pad()
    }

    pub(super) fn close(&mut self) -> Result<(), Error> {
        self.leave_pad()?;
        let mut layer = self.renderer.layers.open.pop().ok_or_else(unbalanced)?;
        self.open_pixels -= layer.area.pixels() * (1 + usize::from(layer.masking.is_some()));
        if self.canvas.is_some() {
            layer.allocate();
            self.add_layer(layer);
        } else {
            self.renderer.layers.put_back(layer);
        }
        Ok(())
    }

    pub(super) fn add_layer(&mut self, layer: Box<Offscreen>) {
        self.waiting_pixels += layer.area.pixels().max(LEAST_PIXELS);
        self.renderer.batch.layer(layer);
        if self.waiting_pixels >= WAITING_PIXELS * self.renderer.compositor.threads() {
            self.flush();
        }
    }

    /// Where the pixels that are being drawn on lie in the frame.
    pub(super) fn area(&self) -> Area {
        self.renderer.layers.open.last().map_or(self.frame, |layer| layer.area)
    }

    /// Draws the steps that are waiting.
    pub(super) fn flush(&mut self) {
        let Renderer { batch, compositor, layers, lighting, .. } = self.renderer;
        if let Some(canvas) = &mut self.canvas {
            let background = match layers.open.last_mut() {
                Some(layer) => {
                    layer.allocate();
                    (!replace(&mut pad(layer).is_begun, true)).then_some(0)
                }
                None => self.background.take(),
            };
            let kept = if layers.open.is_empty() { self.kept_rows } else { &[] };
            compositor.crew().draw(
                batch,
                lighting.as_ref(),
                background,
                (layers.target(canvas), kept),
            );
        }
        self.discard();
    }

    /// Forgets the steps that are waiting.
    pub(super) fn discard(&mut self) {
        let Renderer { batch, layers, .. } = self.renderer;
        while let Some(layer) = batch.layers.pop() {
            self.waiting_pixels -= layer.area.pixels().max(LEAST_PIXELS);
            layers.put_back(layer);
        }
        batch.clear();
    }

    fn enter_pad(&mut self) -> Result<(), Error> {
        let Renderer { batch, layers, band_height, .. } = self.renderer;
        let layer = layers.open.last_mut().ok_or_else(unbalanced)?;
        self.open_pixels = self.open_pixels.saturating_add(layer.area.pixels());
        if self.open_pixels > MAX_OPEN_PIXELS {
            return Err(too_many("pixels in layers within each other", MAX_OPEN_PIXELS));
        }
        let is_lit = batch.is_lit;
        trade(batch, &mut pad(layer).batch);
        batch.start(layer.area, *band_height, is_lit);
        Ok(())
    }

    /// A layer that waits holds no other, so that finishing it does not recurse.
    fn leave_pad(&mut self) -> Result<&mut Offscreen, Error> {
        if !self.renderer.batch.layers.is_empty() {
            self.flush();
        }
        let layer = self.renderer.layers.open.last_mut().ok_or_else(unbalanced)?;
        trade(&mut self.renderer.batch, &mut pad(layer).batch);
        Ok(layer)
    }
}

fn pad(layer: &mut Offscreen) -> &mut Pad {
    if layer.masking.is_some() { &mut layer.mask } else { &mut layer.content }
}

/// The copies of images stay with the batch that is in use.
fn trade(in_use: &mut Batch, other: &mut Batch) {
    swap(in_use, other);
    swap(&mut in_use.copies, &mut other.copies);
}
