//! Sharing out the work on a canvas, among threads that use one instruction set.

use std::iter;
use std::sync::{Mutex, OnceLock, PoisonError};

use glam::IVec2;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::batch::Batch;
use super::blur::Blur;
use super::kernels::{Band, Kernels};
use super::lighting::Lighting;
use super::painter::Painter;
use super::pixel::paint;
use super::scalar::Scalar;
use super::{PADDING, vector};
use crate::list::{Pixel, Shading, Source};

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
    helpers: Helpers,
    /// The least work that is shared.
    pub shared_work: usize,
}

/// The threads besides the caller's, once they have been needed. The system may have none to give.
type Helpers = OnceLock<Option<ThreadPool>>;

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
        let painters = vec![Painter::new(kernels)];
        Self { kernels, painters, helpers: Helpers::new(), shared_work: SHARED_WORK }
    }

    pub fn instruction_set(&self) -> &'static str {
        self.kernels.name()
    }

    pub fn threads(&self) -> usize {
        self.painters.len()
    }

    /// The count includes the caller's thread, so it must not be zero.
    pub fn set_threads(&mut self, count: usize) {
        if count != self.painters.len() {
            self.helpers.take();
            self.painters.resize_with(count, || Painter::new(self.kernels));
        }
    }

    pub fn crew(&mut self) -> Crew<'_> {
        let helpers = Some((&self.helpers, self.shared_work)).filter(|_| self.painters.len() > 1);
        Crew { painters: &mut self.painters, helpers }
    }
}

/// The painters that may work on something: all of a compositor's, or one alone.
pub struct Crew<'a> {
    painters: &'a mut [Painter],
    /// With the least work that is shared.
    helpers: Option<(&'a Helpers, usize)>,
}

impl<'a> Crew<'a> {
    /// Draws `batch` on `canvas`, after clearing it to `background` if there is one. It leaves out each
    /// band whose rows are all among the `kept`.
    pub fn draw(
        &mut self,
        batch: &mut Batch,
        lighting: Option<&Lighting>,
        background: Option<u32>,
        (canvas, kept): (&mut [u32], &[bool]),
    ) {
        self.finish_layers(batch, lighting);
        let work = batch.work().saturating_add(background.map_or(0, |_| canvas.len() / 2));
        let bands = canvas.chunks_mut(batch.frame.width() * batch.band_height()).enumerate();
        let rows = |index: usize| kept.chunks(batch.band_height()).nth(index);
        let bands = bands.filter(|(index, _)| rows(*index).is_none_or(|it| it.contains(&false)));
        self.prepare(&|painter| painter.reserve(batch, lighting));
        self.share(work, bands, |painter, (index, pixels)| {
            painter.draw(batch, lighting, index, background, pixels);
        });
    }

    /// A layer that is most of the work is shared. The others go each to one thread.
    fn finish_layers(&mut self, batch: &mut Batch, lighting: Option<&Lighting>) {
        let total = batch.layer_work();
        for layer in &mut batch.layers {
            if layer.work() > total / 2 {
                layer.finish(self, lighting);
            } else {
                self.prepare(&|painter| layer.reserve(painter, lighting));
            }
        }
        let rest = batch.layer_work();
        if rest > 0 {
            self.share(rest, batch.layers.iter_mut(), |painter, layer| {
                let painters = std::slice::from_mut(painter);
                layer.finish(&mut Crew { painters, helpers: None }, lighting);
            });
        }
    }

    /// Blurs rows of this `width` across and then down, as if everything around them were clear.
    pub fn blur(&mut self, blurs: [Blur; 2], width: usize, pixels: &mut [u32]) {
        let mut memory = std::mem::take(&mut self.painters[0].spare);
        memory.reserve(pixels.len());
        let spare = &mut memory[..pixels.len()];
        let ([across, down], height) = (blurs, pixels.len() / width);
        let work = pixels.len().saturating_mul(Blur::WORK / 2);
        self.prepare(&|painter| painter.lines.reserve(blurs, width.max(height)));
        let rows = pixels.chunks(width * PADDING).zip(spare.chunks_mut(width * PADDING));
        self.share(work, rows, |painter, (from, to)| {
            painter.kernels().blur_across(across, width, from, to, &mut painter.lines);
        });
        // Each part also filters the rows that reach into it, so there are as few as can be.
        let parts = if self.pool(work).is_some() { self.painters.len() } else { 1 };
        let (rows, reach) = (height.div_ceil(parts), down.reach() as usize);
        let parts = pixels.chunks_mut(width * rows).zip((0_usize..).step_by(rows));
        self.share(work, parts, |painter, (to, top)| {
            let (first, end) = (top.saturating_sub(reach), height.min(top + rows + reach));
            let from = &spare[first * width..end * width];
            painter.kernels().blur_down(down, width, from, top - first, to, &mut painter.lines);
        });
        self.painters[0].spare = memory;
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
        let bands = pixels.chunks_mut(area.width() * SHADER_ROWS);
        self.share(work, bands.zip(area.rows().step_by(SHADER_ROWS)), |_, (pixels, top)| {
            for (row, y) in pixels.chunks_mut(area.width()).zip(top..) {
                let olds = row.iter_mut().zip(area.left..);
                for (old, x) in olds.filter(|(old, _)| shades_clear || **old != 0) {
                    let pixel = Pixel { index: IVec2::new(x, y), source };
                    *old = paint((shading.function)(&pixel), 255);
                }
            }
        });
    }

    /// Lights the `pixels` that `batch` is for.
    pub fn light(&mut self, batch: &Batch, lighting: &Lighting, layers: u32, pixels: &mut [u32]) {
        let (width, height) = (batch.frame.width(), batch.band_height());
        self.prepare(&|painter| painter.reserve(batch, Some(lighting)));
        let (work, bands) = (pixels.len().saturating_mul(4), pixels.chunks_mut(width * height));
        self.share(work, bands.zip((0..).step_by(height)), |painter, (pixels, top)| {
            painter.light(batch, lighting, layers, &mut Band::new(pixels, width, top));
        });
    }

    /// Chance decides who gets which part, and must not decide whether a frame allocates.
    fn prepare(&mut self, reserve: &dyn Fn(&mut Painter)) {
        self.painters.iter_mut().filter(|_| self.helpers.is_some()).for_each(reserve);
    }

    /// Has each part done, by all threads if there is enough work.
    fn share<T>(
        &mut self,
        work: usize,
        parts: impl Iterator<Item = T> + Send,
        job: impl Fn(&mut Painter, T) + Sync,
    ) {
        let parts = Mutex::new(parts);
        let take = || parts.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.run(work, &|painter| {
            while let Some(part) = take() {
                job(painter, part);
            }
        });
    }

    fn run(&mut self, work: usize, run: &(dyn Fn(&mut Painter) + Sync)) {
        let Some(pool) = self.pool(work) else { return run(&mut self.painters[0]) };
        let (own, helpers) = self.painters.split_first_mut().expect("the caller has a painter");
        pool.in_place_scope(|scope| {
            helpers.iter_mut().for_each(|painter| scope.spawn(|_| run(painter)));
            run(own);
        });
    }

    /// The helpers, if so much work is worth sharing.
    fn pool(&self, work: usize) -> Option<&'a ThreadPool> {
        // Saying so here keeps the pool's code out of a web build.
        let is_shared = |(_, least): &(_, usize)| !cfg!(target_family = "wasm") && work >= *least;
        let start = || {
            let builder = ThreadPoolBuilder::new().num_threads(self.painters.len() - 1);
            let pool = builder.thread_name(|_| "flipstage-draw".into()).build().ok();
            // A thread allocates as it starts, which should not spill into a later frame.
            pool.inspect(|pool| _ = pool.broadcast(|_| ()))
        };
        self.helpers.filter(is_shared)?.0.get_or_init(start).as_ref()
    }
}
