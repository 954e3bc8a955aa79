//! From a display list to a frame.

mod changes;
mod inset;
mod layers;
mod pass;

use inset::Insets;
use layers::Layers;
use pass::Pass;

use crate::Error;
use crate::compositor::{Batch, Compositor, Lighting, MAX_BAND_HEIGHT};
use crate::frame::Frame;
use crate::image::Image;
use crate::list::{DisplayList, Inset};
use crate::plan::Planner;
use crate::size::check_size;

/// More threads than this would find no band to draw in any ordinary frame.
const MAX_THREADS: usize = 64;

/// Draws display lists. It keeps a bounded glyph cache and its working memory between frames, so
/// reuse one. Once that has grown to fit a scene, drawing allocates only to lay out new text
/// and to hand work to other threads. Neither its memory nor its options change a pixel.
///
/// ```
/// use flipstage_raster::{Color, DisplayList, Entry, Frame, Geometry, Renderer, Shape};
/// use glam::Affine2;
///
/// let mut list = DisplayList::new(32, 32, Color::BLACK);
/// list.push(Entry::new(9, Affine2::IDENTITY, Shape::from(Geometry::circle(-1.0))));
///
/// let error = Renderer::new().render(&list, &mut Frame::default()).unwrap_err();
/// assert_eq!(error.entity(), Some(9_u64));
/// assert_eq!(error.to_string(), "the radius is -1, but must be zero or more");
/// ```
pub struct Renderer {
    planner: Planner,
    /// That of the innermost layer, or else of the frame.
    batch: Batch,
    lighting: Option<Lighting>,
    layers: Layers,
    insets: Insets,
    compositor: Compositor,
    band_height: u32,
    /// Only its memory lasts.
    kept_rows: Vec<bool>,
}

impl Renderer {
    /// A renderer that uses the fastest instructions this processor has, on the caller's thread.
    pub fn new() -> Self {
        Self::with(Compositor::fastest())
    }

    /// A renderer that uses only the scalar definition, to check the others against.
    pub fn scalar() -> Self {
        Self::with(Compositor::scalar())
    }

    /// A renderer for each instruction set that this processor has, from the scalar definition to
    /// the fastest.
    pub fn all() -> impl Iterator<Item = Self> {
        Compositor::all().map(Self::with)
    }

    /// The instructions in use: `"scalar"`, `"sse2"`, `"avx2"`, `"avx512"`, `"neon"` or `"simd128"`.
    pub fn instruction_set(&self) -> &'static str {
        self.compositor.instruction_set()
    }

    /// Lets up to this many threads draw a frame, the caller's among them.
    ///
    /// The others start with the first frame that has enough in it to share, sleep between frames,
    /// and end when the renderer is dropped. WebAssembly has no others.
    ///
    /// ```
    /// use flipstage_raster::Renderer;
    ///
    /// let cores = std::thread::available_parallelism().map_or(1, usize::from);
    /// let renderer = Renderer::new().threads(cores);
    /// ```
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self {
        self.compositor.set_threads(count.clamp(1, MAX_THREADS));
        self
    }

    /// Shares even the smallest frame among the threads, to check them.
    #[must_use]
    pub fn always_shared(mut self) -> Self {
        self.compositor.shared_work = 0;
        self
    }

    /// Draws this many rows at a time: a power of two, and no more than usual unless it is scalar.
    #[cfg(test)]
    pub(crate) fn band_height(self, band_height: u32) -> Self {
        Self { band_height, ..self }
    }

    fn with(compositor: Compositor) -> Self {
        let (planner, batch, lighting, layers, insets, kept_rows) = Default::default();
        Self {
            planner,
            batch,
            lighting,
            layers,
            insets,
            compositor,
            band_height: MAX_BAND_HEIGHT as u32,
            kept_rows,
        }
    }

    /// Draws `list` on `frame`, which takes the list's size. After an error the frame holds no
    /// meaningful picture. Its message leaves it to the caller to name the owner of the entry at
    /// fault, who is its [`entity`](Error::entity).
    pub fn render(&mut self, list: &DisplayList, frame: &mut Frame) -> Result<(), Error> {
        check_size(list.width(), list.height())?;
        self.run(list, Some(frame.canvas(list.width(), list.height())), true)
    }

    /// The same, for a frame that has `shown` on it. It leaves most of the rows that stay as they are.
    #[doc(hidden)]
    pub fn render_changes(
        &mut self,
        shown: &DisplayList,
        list: &DisplayList,
        frame: &mut Frame,
    ) -> Result<(), Error> {
        check_size(list.width(), list.height())?;
        let mut kept = std::mem::take(&mut self.kept_rows);
        kept.clear();
        if changes::find_kept_rows(shown, list, &mut kept).is_none() {
            kept.clear();
        }
        self.batch.copies.start_frame();
        let canvas = Some(frame.canvas(list.width(), list.height()));
        let ground = Inset { is_opaque: true, ..list.ground() };
        let outcome = Pass::run(self, ground, list.entries(), (canvas, &kept));
        self.kept_rows = kept;
        outcome
    }

    /// Gives the error that [`render`](Self::render) would, and touches no pixel.
    pub fn check(&mut self, list: &DisplayList) -> Result<(), Error> {
        check_size(list.width(), list.height())?;
        self.run(list, None, true)
    }

    /// Draws `list` on a new image. Unlike a frame, that keeps the background's alpha, so it is
    /// clear wherever nothing is drawn on a clear background.
    ///
    /// ```
    /// use flipstage_raster::{Color, DisplayList, Renderer};
    ///
    /// let image = Renderer::new().render_image(&DisplayList::new(8, 8, Color::TRANSPARENT))?;
    /// assert_eq!(image.pixel(0, 0), Some(Color::TRANSPARENT));
    /// # Ok::<(), flipstage_raster::Error>(())
    /// ```
    pub fn render_image(&mut self, list: &DisplayList) -> Result<Image, Error> {
        let (width, height) = (list.width(), list.height());
        check_size(width, height)?;
        Image::painted(width, height, |pixels| self.run(list, Some(pixels), false))
    }

    /// Draws `list` on a new image, just as on a frame.
    pub fn render_opaque_image(&mut self, list: &DisplayList) -> Result<Image, Error> {
        check_size(list.width(), list.height())?;
        Image::painted(list.width(), list.height(), |pixels| self.run(list, Some(pixels), true))
    }

    fn run(
        &mut self,
        list: &DisplayList,
        canvas: Option<&mut [u32]>,
        is_opaque: bool,
    ) -> Result<(), Error> {
        self.batch.copies.start_frame();
        Pass::run(self, Inset { is_opaque, ..list.ground() }, list.entries(), (canvas, &[]))
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}
