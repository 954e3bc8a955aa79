//! Sharing out the bands of a batch, among threads that use one instruction set.

use std::iter::{self, Enumerate};
use std::slice::ChunksMut;
use std::sync::{Mutex, PoisonError};

use glam::IVec2;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::batch::Batch;
use super::kernels::Kernels;
use super::lighting::{Levels, Lighting, Surface};
use super::painter::Painter;
use super::pixel::{paint, scale};
use super::scalar::Scalar;
use super::sheet::Sheet;
use super::steps::Area;
use super::vector;
use crate::list::{Blend, Pixel, Shading, Source};

/// With fewer pixels to draw than this, waking other threads takes longer than it saves.
const SHARED_WORK: usize = 1 << 20;

/// About how many blended pixels take as long as one of a shader.
const SHADER_WORK: usize = 64;

/// The rows that a thread shades at a time.
const SHADER_ROWS: usize = 8;

pub struct Compositor {
    kernels: &'static dyn Kernels,
    /// One for each thread that may draw.
    painters: Vec<Painter>,
    /// The threads besides the caller's, once a batch has needed them.
    pool: Option<ThreadPool>,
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
        let work = batch.work().saturating_add(background.map_or(0, |_| canvas.len() / 2));
        let bands = canvas.chunks_mut(batch.frame.width() * batch.band_height()).enumerate();
        // Chance decides who gets which band, and must not decide whether a frame allocates.
        let reserve = |painter: &mut Painter| painter.reserve(batch);
        self.share(work, bands, &reserve, &|painter, index, pixels| {
            painter.draw(batch, index, background, pixels)
        });
    }

    /// Gives each pixel of the source's area the colour that a shader makes of it. Without `shades_clear`
    /// it is not asked about clear ones.
    pub fn shade(
        &mut self,
        shading: &Shading,
        source: &Source<'_>,
        shades_clear: bool,
        pixels: &mut [u32],
    ) {
        let (area, work) = (source.area, pixels.len().saturating_mul(SHADER_WORK));
        let bands = pixels.chunks_mut(area.width() * SHADER_ROWS).enumerate();
        self.share(work, bands, &|_| (), &|_, band, pixels| {
            for (row, y) in
                pixels.chunks_mut(area.width()).zip(area.top + (band * SHADER_ROWS) as i32..)
            {
                for (old, x) in
                    row.iter_mut().zip(area.left..).filter(|(old, _)| shades_clear || **old != 0)
                {
                    *old =
                        paint((shading.function)(&Pixel { index: IVec2::new(x, y), source }), 255);
                }
            }
        });
    }

    /// Lights the `pixels` that lie at `area`.
    pub fn light(&self, lighting: &Lighting, layers: u32, area: Area, pixels: &mut [u32]) {
        let mut levels = Levels::default();
        for (row, y) in pixels.chunks_mut(area.width()).zip(area.rows()) {
            self.kernels.shade(
                lighting,
                &Surface { x: area.left, y, layers, normals: None },
                row,
                &mut levels,
            );
        }
    }

    /// Has each band drawn, by all threads if there is enough work. They are prepared first.
    fn share(
        &mut self,
        work: usize,
        bands: Enumerate<ChunksMut<'_, u32>>,
        prepare: &(dyn Fn(&mut Painter) + Sync),
        draw: &(dyn Fn(&mut Painter, usize, &mut [u32]) + Sync),
    ) {
        // Saying so here keeps the pool's code out of a web build.
        let is_shared = !cfg!(target_family = "wasm") && work >= self.shared_work;
        if is_shared && self.pool.is_none() && self.painters.len() > 1 {
            self.start_helpers();
        }
        let (own, helpers) = self.painters.split_first_mut().expect("the caller has a painter");
        let Some(pool) = self.pool.as_ref().filter(|_| is_shared) else {
            return bands.for_each(|(index, pixels)| draw(own, index, pixels));
        };
        let bands = Mutex::new(bands);
        let take = || bands.lock().unwrap_or_else(PoisonError::into_inner).next();
        let run = |painter: &mut Painter| {
            prepare(painter);
            while let Some((index, pixels)) = take() {
                draw(painter, index, pixels);
            }
        };
        pool.in_place_scope(|scope| {
            helpers.iter_mut().for_each(|painter| scope.spawn(|_| run(painter)));
            run(own);
        });
    }

    /// If the system has no threads to give, the caller draws alone from now on.
    fn start_helpers(&mut self) {
        let builder = ThreadPoolBuilder::new().num_threads(self.painters.len() - 1);
        self.pool = builder.thread_name(|_| "flipstage-draw".into()).build().ok();
        match &self.pool {
            // A thread allocates as it starts, which should not spill into a later frame.
            Some(pool) => _ = pool.broadcast(|_| ()),
            None => self.set_threads(1),
        }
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
        let Some(shared) = area.and(sheet.area) else { return };
        for y in shared.rows() {
            let sources = &mut sheet.pixels[sheet.area.row_of(shared, y)];
            let pixels = &mut pixels[area.row_of(shared, y)];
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
