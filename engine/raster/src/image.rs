//! Images, and regions of them.

use std::fmt;
use std::sync::Arc;

use flipstage_state::{State, Visitor};

use crate::Error;
use crate::color::Color;
use crate::compositor::{PADDING, opaque_columns, pixel};
use crate::decode::{check_pixels, decode, in_buffer};
use crate::frame::{Compression, hash_pixels, rgb_encoder};

/// An immutable picture that is cheap to clone. Two images are equal, and hash alike, when they
/// have the same size and draw the same pixels, wherever they came from.
///
/// It is an `Asset`, so a PNG becomes one through `asset!`, `Image::load` or `Image::from_bytes`.
///
/// ```
/// # mod flipstage { pub use flipstage_raster as draw; }
/// use flipstage::draw::{Color, Image};
///
/// let image = Image::from_rgba(2, 1, &[255, 0, 0, 255, 0, 0, 255, 128])?;
/// assert_eq!((image.width(), image.height()), (2, 1));
/// assert_eq!(image.pixel(0, 0), Some(Color::RED));
/// # Ok::<(), flipstage_raster::Error>(())
/// ```
#[derive(Clone)]
pub struct Image(Arc<Texels>);

impl Image {
    /// Decodes a PNG of any colour type and depth, ignoring gamma and colour profiles. The name
    /// serves only in errors.
    #[doc(hidden)]
    pub fn from_png(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let png = decode(bytes, None).map_err(|error| error.cannot("load", name))?;
        Ok(Self::from_straight(png.width, png.height, png.pixels))
    }

    /// Takes four bytes a pixel (red, green, blue and straight alpha) in rows from the top.
    ///
    /// # Errors
    /// If there are too many bytes or too few, a side is not from 1 to 16,384, or the area is over
    /// 2²⁶ pixels.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, Error> {
        check_pixels(width, height, 4, bytes.len()).map_err(in_buffer)?;
        let pixels =
            bytes.as_chunks().0.iter().map(|&[r, g, b, a]| u32::from_be_bytes([a, r, g, b]));
        Ok(Self::from_straight(width, height, pixels.collect()))
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.height
    }

    /// The region that covers the whole image.
    pub fn region(&self) -> Region {
        Region::new(0, 0, self.width(), self.height())
    }

    /// The colour of a pixel, counted from the top left corner, or `None` outside the image. Images
    /// are kept premultiplied, so a translucent colour may be a little off the one that was given.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        (x < self.width() && y < self.height()).then(|| pixel::straighten(self.0.at(x, y)))
    }

    /// Encodes the image as an RGBA PNG, which decodes to an equal image.
    pub fn to_png(&self) -> Vec<u8> {
        let (width, height) = (self.width(), self.height());
        let texels = (0..height).flat_map(|y| (0..width).map(move |x| self.0.at(x, y)));
        let rgba: Vec<u8> =
            texels.map(pixel::straighten).flat_map(|Color { r, g, b, a }| [r, g, b, a]).collect();
        let mut bytes = Vec::new();
        let mut encoder = rgb_encoder(&mut bytes, width, height, Compression::Balanced);
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&rgba).and_then(|()| writer.finish()))
            .expect("a valid image encodes into memory");
        bytes
    }

    /// Whether one is a clone of the other.
    #[doc(hidden)]
    pub fn shares_memory_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    fn from_straight(width: u32, height: u32, mut pixels: Vec<u32>) -> Self {
        pixels.iter_mut().for_each(|straight| *straight = pixel::premultiply(*straight));
        Self::from_premultiplied(width, height, pixels)
    }

    pub(crate) fn from_premultiplied(width: u32, height: u32, mut pixels: Vec<u32>) -> Self {
        let digest = hash_pixels(width, height, &pixels);
        let alpha = Alpha::of(&pixels);
        let opaque_columns = if alpha == Alpha::CutOut {
            opaque_columns(width as usize, &pixels)
        } else {
            Vec::new()
        };
        pixels.reserve_exact(2 * PADDING);
        pixels.splice(0..0, [0; PADDING]);
        pixels.extend([0; PADDING]);
        Self(Arc::new(Texels { width, height, digest, alpha, opaque_columns, pixels }))
    }

    pub(crate) fn texels(&self) -> &Arc<Texels> {
        &self.0
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.region() == other.region() && self.0.digest == other.0.digest
    }
}

impl Eq for Image {}

impl State for Image {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.weigh_shared(&self.0, |inside| inside.weigh(size_of_val(&*self.0.pixels)));
        visitor.record(|fields| {
            fields.field("width", &self.0.width).field("height", &self.0.height);
            fields.field("digest", &self.0.digest);
        });
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{}, {:016x})", self.0.width, self.0.height, self.0.digest)
    }
}

/// A rectangle of whole pixels in an image, measured from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, State)]
pub struct Region {
    /// The leftmost column.
    pub x: u32,
    /// The top row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Region {
    /// The region with this top left corner and size.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// Whether all of it lies within the image.
    pub fn is_inside(self, image: &Image) -> bool {
        u64::from(self.x) + u64::from(self.width) <= u64::from(image.width())
            && u64::from(self.y) + u64::from(self.height) <= u64::from(image.height())
    }
}

/// An image as the compositor reads it.
pub(crate) struct Texels {
    pub width: u32,
    pub height: u32,
    pub digest: u64,
    pub alpha: Alpha,
    /// What [`opaque_columns`] gives for a cut-out, and otherwise empty.
    pub opaque_columns: Vec<u32>,
    /// Premultiplied `0xAARRGGBB`, with [`PADDING`] unused values before and after.
    pub pixels: Vec<u32>,
}

impl Texels {
    pub fn at(&self, x: u32, y: u32) -> u32 {
        self.pixels[PADDING + (y * self.width + x) as usize]
    }
}

/// How an image uses alpha. It chooses the fastest way to draw, and never changes the result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Alpha {
    Opaque,
    /// Mostly opaque or clear pixels, so that it pays to skip the clear and what the opaque hide.
    CutOut,
    Translucent,
}

impl Alpha {
    fn of(pixels: &[u32]) -> Self {
        let count = |alpha| pixels.iter().filter(|&pixel| pixel >> 24 == alpha).count();
        let (opaque, clear) = (count(255), count(0));
        if opaque == pixels.len() {
            Self::Opaque
        } else if (opaque + clear) * 4 >= pixels.len() * 3 {
            Self::CutOut
        } else {
            Self::Translucent
        }
    }
}
