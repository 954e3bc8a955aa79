//! Sharing out the bands of a batch, among threads that use one instruction set.

use std::iter;
use std::sync::{Mutex, PoisonError};

use super::batch::Batch;
use super::kernels::Kernels;
use super::painter::Painter;
use super::pixel::scale;
use super::pool::Pool;
use super::scalar::Scalar;
use super::sheet::Sheet;
use super::steps::Area;
use super::vector;
use crate::list::Blend;

/// With fewer pixels to draw than this, waking other threads takes longer than it saves.
const SHARED_WORK: usize = 1 << 20;

pub struct Compositor {
    kernels: &'static dyn Kernels,
    /// One for each thread that may draw.
    painters: Vec<Painter>,
    /// The threads besides the caller's, once a batch has needed them.
    pool: Option<Pool>,
    /// The least work that is shared.
    pub shared_work: usize,
}

impl Compositor {
    /// One for each instruction set that this processor has, from the definition to the fastest.
    pub fn all() -> impl Iterator<Item = Self> {
        iter::once(&Scalar as &dyn Kernels).chain(vector::available()).map(Self::new)
    }

    /// The definition, without short cuts.
    pub fn scalar() -> Self {
        Self::new(&Scalar)
    }

    pub fn fastest() -> Self {
        Self::new(vector::available().last().unwrap_or(&Scalar))
    }

    fn new(kernels: &'static dyn Kernels) -> Self {
        Self {
            kernels,
            painters: vec![Painter::new(kernels)],
            pool: None,
            shared_work: SHARED_WORK,
        }
    }

    pub fn instruction_set(&self) -> &'static str {
        self.kernels.name()
    }

    /// The count includes the caller's thread, so it must not be zero.
    pub fn set_threads(&mut self, count: usize) {
        if count != self.painters.len() {
            self.pool = None;
            self.painters.resize_with(count, || Painter::new(self.kernels));
        }
    }

    /// Draws `batch` on `canvas`, after clearing it to `background` if there is one.
    pub fn draw(&mut self, batch: &Batch, background: Option<u32>, canvas: &mut [u32]) {
        let work: usize = batch.work().saturating_add(background.map_or(0, |_| canvas.len() / 2));
        let bands = canvas.chunks_mut(batch.frame.width() * batch.band_height()).enumerate();
        let helpers: usize = self.painters.len() - 1;
        if helpers == 0 || work < self.shared_work {
            let painter: &mut Painter = &mut self.painters[0];
            return bands
                .for_each(|(index, pixels)| painter.draw(batch, index, background, pixels));
        }
        // Chance decides who gets which band, and must not decide whether a frame allocates.
        self.painters.iter_mut().for_each(|painter| painter.reserve(batch));
        let (painters, bands) = (Mutex::new(self.painters.iter_mut()), Mutex::new(bands));
        self.pool.get_or_insert_with(|| Pool::new(helpers)).run(&|| {
            let Some(painter) = take(&painters) else { return };
            while let Some((index, pixels)) = take(&bands) {
                painter.draw(batch, index, background, pixels);
            }
        });
    }

    /// Blends a finished layer into the `pixels` that lie at `area`.
    pub fn lay(
        &self,
        sheet: &mut Sheet,
        opacity: u32,
        blend: Blend,
        area: Area,
        pixels: &mut [u32],
    ) {
        let Area { left, top, right, bottom } = sheet.area;
        let Some(shared) = area.clip(left.into()..right.into(), top.into()..bottom.into()) else {
            return;
        };
        for y in shared.top..shared.bottom {
            let row = |area: Area| {
                let start = (y - area.top) as usize * area.width();
                let start = start + (shared.left - area.left) as usize;
                start..start + shared.width()
            };
            let (sources, pixels) = (&mut sheet.pixels[row(sheet.area)], &mut pixels[row(area)]);
            if blend == Blend::Replace {
                let covered = pixels.iter_mut().zip(&*sources).filter(|(_, source)| **source != 0);
                covered.for_each(|(pixel, _)| *pixel = 0);
            }
            if opacity != 255 {
                sources.iter_mut().for_each(|source| *source = scale(*source, opacity));
            }
            self.kernels.combine(blend, sources, pixels);
        }
    }
}

fn take<T>(supply: &Mutex<impl Iterator<Item = T>>) -> Option<T> {
    supply.lock().unwrap_or_else(PoisonError::into_inner).next()
}
