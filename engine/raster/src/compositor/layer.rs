//! Layers on their way into a batch.
//!
//! A layer is planned into a batch of its own, and is one step of the batch beneath. It is drawn only
//! when that is, so threads can share many small layers as well as one large one.

use super::batch::Batch;
use super::blur::Blur;
use super::crew::Crew;
use super::lighting::Lighting;
use super::painter::Painter;
use super::pixel::scale;
use super::steps::Area;
use crate::list::{Blend, ColorMatrix};

/// A layer. Its memory serves one after another.
#[derive(Default)]
pub struct Offscreen {
    /// Where it lies in the frame, or partly beyond it.
    pub area: Area,
    pub content: Pad,
    pub mask: Pad,
    /// Whether its mask is inverted, if it has one.
    pub masking: Option<bool>,
    pub finish: Finish,
    /// Whether the content has all been drawn, masked and blurred.
    pub is_finished: bool,
}

/// Steps, and the pixels that they are for.
#[derive(Default)]
pub struct Pad {
    pub batch: Batch,
    pub pixels: Vec<u32>,
    /// Until then the pixels are those of an earlier layer.
    pub is_begun: bool,
}

/// How a layer gets onto what is beneath it.
#[derive(Clone, Copy, Default)]
pub struct Finish {
    pub blur: Option<Blur>,
    pub color_matrix: ColorMatrix,
    pub opacity: u32,
    pub blend: Blend,
}

impl Offscreen {
    /// Makes room for all its pixels.
    pub fn allocate(&mut self) {
        self.content.pixels.resize(self.area.pixels(), 0);
        if self.masking.is_some() {
            self.mask.pixels.resize(self.area.pixels(), 0);
        }
    }

    /// The memory that it keeps, counted in pixels.
    pub fn weight(&self) -> usize {
        size_of::<Self>() + self.content.pixels.capacity() + self.mask.pixels.capacity()
    }

    /// Roughly how long it takes to finish, in blended pixels.
    pub(super) fn work(&self) -> usize {
        let each = 1 + self.finish.blur.map_or(0, |_| Blur::WORK);
        let steps = self.content.batch.work().saturating_add(self.mask.batch.work());
        let all = steps.saturating_add(self.area.pixels().saturating_mul(each));
        if self.is_finished { 0 } else { all }
    }

    pub(super) fn reserve(&self, painter: &mut Painter, lighting: Option<&Lighting>) {
        painter.reserve(&self.content.batch, lighting);
        painter.reserve(&self.mask.batch, lighting);
        if let Some(blur) = self.finish.blur {
            painter.lines.reserve([blur; 2], self.area.width().max(self.area.rows().len()));
            painter.spare.reserve(self.area.pixels());
        }
    }

    pub(super) fn finish(&mut self, crew: &mut Crew<'_>, lighting: Option<&Lighting>) {
        if std::mem::replace(&mut self.is_finished, true) {
            return;
        }
        self.content.draw(crew, lighting);
        if let Some(is_inverted) = self.masking {
            self.mask.draw(crew, lighting);
            let inversion = if is_inverted { 255 } else { 0 };
            for (pixel, mask) in self.content.pixels.iter_mut().zip(&self.mask.pixels) {
                *pixel = scale(*pixel, (mask >> 24) ^ inversion);
            }
        }
        if let Some(blur) = self.finish.blur {
            crew.blur([blur; 2], self.area.width(), &mut self.content.pixels);
        }
    }
}

impl Pad {
    fn draw(&mut self, crew: &mut Crew<'_>, lighting: Option<&Lighting>) {
        crew.draw(
            &mut self.batch,
            lighting,
            (!self.is_begun).then_some(0),
            (&mut self.pixels, &[]),
        );
    }
}
