//! The opaque canvas, its hash and its PNG form.

use std::fmt;
use std::io::Write;

use png::text_metadata::ITXtChunk;
use xxhash_rust::xxh3::Xxh3Default;

use crate::Error;
use crate::color::Color;
use crate::decode::{check_pixels, decode, in_buffer};

/// The keyword of the PNG text chunk that travels with a frame.
const KEYWORD: &str = "flipstage";

/// An opaque picture: one `0xFFRRGGBB` a pixel, in rows from the top left. `Stage::frame` draws one.
///
/// ```
/// # mod flipstage { pub use flipstage_raster as draw; }
/// use flipstage::draw::{Color, Frame};
///
/// let frame = Frame::from_pixels(2, 1, vec![0xffff_0000, 0xff00_00ff])?;
/// assert_eq!(frame.pixel(1, 0), Color::BLUE);
/// assert_eq!(Frame::from_png("pair.png", &frame.to_png())?, frame);
/// # Ok::<(), flipstage_raster::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    width: u32,
    height: u32,
    pixels: Vec<u32>,
}

impl Frame {
    /// A frame of these pixels, in rows from the top left.
    ///
    /// # Errors
    /// If one is not `0xFFRRGGBB`, there are too many or too few, or an [`Image`](crate::Image) may
    /// not have this size.
    pub fn from_pixels(width: u32, height: u32, pixels: Vec<u32>) -> Result<Self, Error> {
        Self::checked(width, height, pixels).map_err(in_buffer)
    }

    /// The same, but it makes the pixels opaque. Like [`append_bytes`](Self::append_bytes), it is here
    /// and not in the player so that a game's dev build optimises it.
    #[doc(hidden)]
    pub fn from_rgb(width: u32, height: u32, mut pixels: Vec<u32>) -> Result<Self, Error> {
        pixels.iter_mut().for_each(|pixel| *pixel |= 0xff00_0000);
        Self::from_pixels(width, height, pixels)
    }

    /// Appends each pixel in little-endian order.
    #[doc(hidden)]
    pub fn append_bytes(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.pixels.iter().flat_map(|pixel| pixel.to_le_bytes()));
    }

    /// Decodes a PNG of any kind, such as a golden. The name serves only in errors.
    ///
    /// # Errors
    /// If the file is damaged or too large, or has a pixel that is not opaque.
    pub fn from_png(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::from_png_with_text(name, bytes).map(|(frame, _)| frame)
    }

    /// Also gives the text of `to_png_with`, if that is still there and readable.
    #[doc(hidden)]
    pub fn from_png_with_text(name: &str, bytes: &[u8]) -> Result<(Self, Option<String>), Error> {
        decode(bytes, Some(KEYWORD))
            .and_then(|png| Ok((Self::checked(png.width, png.height, png.pixels)?, png.text)))
            .map_err(|error| error.cannot("load", name))
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Every pixel as `0xFFRRGGBB`, in rows from the top left.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// The colour in column `x` and row `y`, counted from the top left.
    ///
    /// # Panics
    /// If the pixel is outside the frame.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        let Self { width, height, .. } = *self;
        assert!(x < width && y < height, "pixel ({x}, {y}) is outside a {width} by {height} frame");
        Color::hex(self.pixels[(y * width + x) as usize] & 0xff_ffff)
    }

    /// A hash of the size and pixels that is the same on every platform.
    pub fn hash(&self) -> u64 {
        hash_pixels(self.width, self.height, &self.pixels)
    }

    /// Encodes the frame as an RGB PNG.
    ///
    /// The bytes may differ between builds, so compare decoded frames rather than files.
    pub fn to_png(&self) -> Vec<u8> {
        self.to_png_with(Compression::Balanced, None)
    }

    /// Puts `text` in a compressed chunk.
    #[doc(hidden)]
    pub fn to_png_with(&self, compression: Compression, text: Option<&str>) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.encode(&mut bytes, compression, text).expect("a valid frame encodes into memory");
        bytes
    }

    fn encode(
        &self,
        bytes: &mut Vec<u8>,
        compression: Compression,
        text: Option<&str>,
    ) -> Result<(), png::EncodingError> {
        let mut writer = rgb_encoder(bytes, self.width, self.height, compression).write_header()?;
        if let Some(text) = text {
            let mut chunk = ITXtChunk::new(KEYWORD, text);
            chunk.compressed = true;
            writer.write_text_chunk(&chunk)?;
        }
        let mut rgb = Vec::new();
        append_rgb(&mut rgb, &self.pixels);
        writer.write_image_data(&rgb)?;
        writer.finish()
    }

    fn checked(width: u32, height: u32, pixels: Vec<u32>) -> Result<Self, Error> {
        check_pixels(width, height, 1, pixels.len())?;
        if let Some(index) = pixels.iter().position(|pixel| pixel >> 24 != 255) {
            let (x, y, alpha) = (index as u32 % width, index as u32 / width, pixels[index] >> 24);
            return Err(Error::invalid(format!(
                "the pixel at ({x}, {y}) has alpha {alpha}, but a frame is opaque throughout"
            )));
        }
        Ok(Self { width, height, pixels })
    }

    /// Gives the frame a size that has passed `check_size`, and lends its pixels for drawing.
    pub(crate) fn canvas(&mut self, width: u32, height: u32) -> &mut [u32] {
        (self.width, self.height) = (width, height);
        self.pixels.resize(width as usize * height as usize, 0xff00_0000);
        &mut self.pixels
    }
}

/// One black pixel.
impl Default for Frame {
    fn default() -> Self {
        Self { width: 1, height: 1, pixels: vec![0xff00_0000] }
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frame({}x{}, {:016x})", self.width, self.height, self.hash())
    }
}

/// How hard a PNG is compressed. The pixels are the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    /// Small files, for those that are kept.
    Balanced,
    /// Quick encoding, for scratch files.
    Fast,
}

pub(crate) fn rgb_encoder<W: Write>(
    sink: W,
    width: u32,
    height: u32,
    compression: Compression,
) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(sink, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(match compression {
        Compression::Balanced => png::Compression::Balanced,
        Compression::Fast => png::Compression::Fast,
    });
    encoder
}

pub(crate) fn append_rgb(bytes: &mut Vec<u8>, pixels: &[u32]) {
    bytes.extend(pixels.iter().flat_map(|pixel| {
        let [_, r, g, b] = pixel.to_be_bytes();
        [r, g, b]
    }));
}

/// XXH3 of the width, the height and each pixel, as little-endian 32-bit words.
pub(crate) fn hash_pixels(width: u32, height: u32, pixels: &[u32]) -> u64 {
    let mut hasher = Xxh3Default::new();
    let mut buffer = [[0; 4]; 1024];
    for words in [&[width, height][..]].into_iter().chain(pixels.chunks(buffer.len())) {
        buffer.iter_mut().zip(words).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
        hasher.update(buffer[..words.len()].as_flattened());
    }
    hasher.digest()
}
