//! Images: fixed ones in rows, as the compositor reads them, and changed ones in a tree.

mod change;
mod copies;
mod region;
mod texels;
mod tree;

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

pub(crate) use copies::Copies;
use flipstage_state::{State, Visitor};
use glam::DAffine2;
pub use region::Region;
pub(crate) use texels::{Alpha, Texels};
use tree::Tree;

use crate::Error;
use crate::color::Color;
use crate::compositor::{Area, PADDING, Sheet, pixel};
use crate::decode::{check_pixels, decode, in_buffer};
use crate::frame::{Compression, hash_pixels, rgb_encoder};

/// A picture that is cheap to clone. Two images are equal when they have the same size and draw the
/// same pixels, wherever they came from. One from an SVG file is drawn again at the size at which it
/// shows, so it equals only those from the same text.
///
/// A game can change its own clone with [`set_pixel`](Self::set_pixel), [`update`](Self::update) or a
/// [`canvas`](Self::canvas). A change costs its own size, in a tick, a snapshot and a hash alike.
///
/// It is an `Asset`, so a file becomes one through `asset!`, `Image::load` or `Image::from_bytes`.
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
pub struct Image(Arc<Picture>);

struct Picture {
    width: u32,
    height: u32,
    form: Form,
    /// If it is changed, the digest of a fixed image with its pixels, once a dump has asked.
    dumped: OnceLock<u64>,
}

enum Form {
    Fixed { texels: Texels, digest: u64, drawing: Option<Arc<Drawing>>, tree: OnceLock<Tree> },
    Changed(Tree),
}

/// Draws an area of vector art, under a transform from the pixels of its image.
pub(crate) type Drawing =
    dyn Fn(DAffine2, Area) -> Result<Sheet, Error> + Send + Sync + RefUnwindSafe;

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
        (x < self.width() && y < self.height()).then(|| pixel::straighten(self.texel(x, y)))
    }

    /// Encodes the image as an RGBA PNG, which decodes to an equal image.
    pub fn to_png(&self) -> Vec<u8> {
        let (width, height) = (self.width(), self.height());
        let texels = self.read(self.area()).pixels.into_iter();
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
    #[inline]
    pub fn shares_memory_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    fn from_straight(width: u32, height: u32, mut pixels: Vec<u32>) -> Self {
        pixels.iter_mut().for_each(|straight| *straight = pixel::premultiply(*straight));
        Self::of_sheet(Sheet { area: Area::of_size(width, height), pixels })
    }

    pub(crate) fn of_sheet(Sheet { area, pixels }: Sheet) -> Self {
        let (width, height) = (area.width() as u32, area.rows().len() as u32);
        let digest = hash_pixels(width, height, &pixels);
        Self::of_texels(Texels::new(width, height, pixels), digest, None)
    }

    /// An image whose pixels `paint` draws where they are to stay.
    pub(crate) fn painted(
        width: u32,
        height: u32,
        paint: impl FnOnce(&mut [u32]) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let count = width as usize * height as usize;
        let mut pixels = vec![0; count + 2 * PADDING];
        paint(&mut pixels[PADDING..][..count])?;
        let texels = Texels::of_padded(width, height, pixels);
        let digest = hash_pixels(width, height, texels.inside());
        Ok(Self::of_texels(texels, digest, None))
    }

    #[cfg(feature = "svg")]
    pub(crate) fn of_drawing(
        Sheet { area, pixels }: Sheet,
        digest: u64,
        drawing: Arc<Drawing>,
    ) -> Self {
        Self::of_texels(
            Texels::new(area.right as u32, area.bottom as u32, pixels),
            digest,
            Some(drawing),
        )
    }

    fn of_texels(texels: Texels, digest: u64, drawing: Option<Arc<Drawing>>) -> Self {
        let (width, height, tree) = (texels.width, texels.height, OnceLock::new());
        Self(Arc::new(Picture {
            width,
            height,
            form: Form::Fixed { texels, digest, drawing, tree },
            dumped: OnceLock::new(),
        }))
    }

    /// The premultiplied colour of a pixel that is inside it.
    #[inline]
    pub(crate) fn texel(&self, x: u32, y: u32) -> u32 {
        match &self.0.form {
            Form::Fixed { texels, .. } => texels.at(x, y),
            Form::Changed(tree) => tree.at(x as i32, y as i32),
        }
    }

    pub(crate) fn area(&self) -> Area {
        Area::of_size(self.width(), self.height())
    }

    /// Changed images with the same pixels have the same one, but not that of a fixed image.
    pub(crate) fn digest(&self) -> u64 {
        match &self.0.form {
            Form::Fixed { digest, .. } => *digest,
            Form::Changed(tree) => tree.digest(),
        }
    }

    #[inline]
    pub(crate) fn drawing(&self) -> Option<&Drawing> {
        if let Form::Fixed { drawing, .. } = &self.0.form { drawing.as_deref() } else { None }
    }

    /// Only for an image that [`Copies::fixed`] has given.
    #[inline]
    pub(crate) fn texels(&self) -> &Texels {
        let Form::Fixed { texels, .. } = &self.0.form else {
            unreachable!("a changed image is copied first")
        };
        texels
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.region() == other.region()
            && match (&self.0.form, &other.0.form) {
                (Form::Fixed { drawing: None, .. }, Form::Changed(_))
                | (Form::Changed(_), Form::Fixed { drawing: None, .. }) => {
                    self.tree().digest() == other.tree().digest()
                }
                _ => self.digest() == other.digest(),
            }
    }
}

impl Eq for Image {}

impl State for Image {
    fn visit(&self, visitor: &mut Visitor) {
        match &self.0.form {
            Form::Fixed { texels, .. } => {
                visitor.weigh_shared(&self.0, |inside| inside.weigh(size_of_val(&*texels.pixels)));
            }
            Form::Changed(tree) if visitor.is_weighing() => tree.weigh(visitor),
            Form::Changed(_) => {}
        }
        // In a dump, a changed image reads as it does once it has been saved and loaded.
        let digest = match &self.0.form {
            Form::Changed(_) if visitor.is_dumping() => *self.0.dumped.get_or_init(|| {
                hash_pixels(self.width(), self.height(), &self.read(self.area()).pixels)
            }),
            _ => self.digest(),
        };
        visitor.record(|fields| {
            fields.field("width", &self.0.width).field("height", &self.0.height);
            fields.field("digest", &digest);
        });
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{}, {:016x})", self.0.width, self.0.height, self.digest())
    }
}
