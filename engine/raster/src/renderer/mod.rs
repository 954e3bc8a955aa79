//! From a display list to a frame.

mod pass;

use pass::Pass;

use crate::compositor::{Batch, Compositor};
use crate::draw_error::{DrawError, Fault};
use crate::frame::Frame;
use crate::image::Image;
use crate::list::DisplayList;
use crate::plan::Planner;
use crate::size::check_size;

/// A band of this many rows stays in the processor's cache while everything is drawn on it.
const BAND_HEIGHT: u32 = 48;

/// Draws display lists. It keeps a bounded glyph cache and its working memory between frames, so
/// reuse one. Neither that nor any of its options changes a pixel.
///
/// ```
/// use flipstage_raster::{Color, DisplayList, Entry, Frame, Geometry, Renderer, Shape};
/// use glam::Affine2;
///
/// let mut list = DisplayList::new(32, 32, Color::BLACK);
/// list.push(Entry::new(9, Affine2::IDENTITY, Shape::new(Geometry::circle(-1.0))));
///
/// let error = Renderer::new().render(&list, &mut Frame::default()).unwrap_err();
/// assert_eq!(error.owner(), Some(9));
/// assert_eq!(error.to_string(), "the radius is -1, but must be zero or more");
/// ```
pub struct Renderer {
    planner: Planner,
    batch: Batch,
    compositor: Compositor,
    band_height: u32,
}

impl Renderer {
    /// A renderer that uses the fastest instructions this processor has.
    pub fn new() -> Self {
        Self {
            planner: Planner::default(),
            batch: Batch::default(),
            compositor: Compositor::fastest(),
            band_height: BAND_HEIGHT,
        }
    }

    /// A renderer that uses only the scalar definition, to check the vector path against.
    pub fn scalar() -> Self {
        Self { compositor: Compositor::scalar(), ..Self::new() }
    }

    /// The instructions in use: `"avx2"` or `"scalar"`.
    pub fn instruction_set(&self) -> &'static str {
        self.compositor.instruction_set()
    }

    /// Draws this many rows at a time, or one if given zero.
    #[must_use]
    pub fn band_height(self, rows: u32) -> Self {
        Self { band_height: rows.max(1), ..self }
    }

    /// Draws `list` on `frame`, which takes the list's size. After an error the frame holds no
    /// meaningful picture.
    pub fn render(&mut self, list: &DisplayList, frame: &mut Frame) -> Result<(), DrawError> {
        let (width, height) = checked_size(list)?;
        Pass::run(self, list, frame.canvas(width, height), true)
    }

    /// Draws `list` on a new image. Unlike a frame, that keeps the background's alpha, so it is
    /// clear wherever nothing is drawn on a clear background.
    ///
    /// ```
    /// use flipstage_raster::{Color, DisplayList, Renderer};
    ///
    /// let image = Renderer::new().render_image(&DisplayList::new(8, 8, Color::TRANSPARENT))?;
    /// assert_eq!(image.pixel(0, 0), Some(Color::TRANSPARENT));
    /// # Ok::<(), flipstage_raster::DrawError>(())
    /// ```
    pub fn render_image(&mut self, list: &DisplayList) -> Result<Image, DrawError> {
        let (width, height) = checked_size(list)?;
        let mut pixels: Vec<u32> = vec![0; width as usize * height as usize];
        Pass::run(self, list, &mut pixels, false)?;
        Ok(Image::from_premultiplied(width, height, pixels))
    }
}

fn checked_size(list: &DisplayList) -> Result<(u32, u32), DrawError> {
    check_size(list.width(), list.height())
        .map_err(|error| DrawError { owner: None, fault: Fault::FrameSize(error) })?;
    Ok((list.width(), list.height()))
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}
