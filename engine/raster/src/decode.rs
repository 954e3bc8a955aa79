//! Reading any PNG as straight RGBA8, and what can go wrong with pixel data.

use std::fmt;
use std::io::{self, Cursor};

use png::{ColorType, DecodingError, Transformations};

use crate::size::{SizeError, check_size};

/// Why a file or buffer gave no [`Image`](crate::Image) or [`Frame`](crate::Frame). The message
/// names the file and the cause.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("cannot load {name}: {cause}")]
pub struct ImageError {
    name: String,
    cause: Cause,
}

impl ImageError {
    pub(crate) fn in_file(name: &str, cause: impl Into<Cause>) -> Self {
        Self { name: format!("`{name}`"), cause: cause.into() }
    }

    pub(crate) fn in_buffer(cause: impl Into<Cause>) -> Self {
        Self { name: "the given pixels".to_owned(), cause: cause.into() }
    }
}

/// The message alone, since this is what `unwrap` prints.
impl fmt::Debug for ImageError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("it is not a valid PNG ({0}): export it again as a PNG")]
    Corrupt(String),
    #[error("{0}")]
    Size(#[from] SizeError),
    #[error("the size calls for {expected} values, but there are {found}")]
    Length { expected: usize, found: usize },
    #[error("the pixel at ({x}, {y}) has alpha {alpha}, but a frame is opaque throughout")]
    Translucent { x: usize, y: usize, alpha: u32 },
}

impl From<DecodingError> for Cause {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Self::Corrupt("it ends too early".to_owned())
            }
            other => Self::Corrupt(other.to_string().trim_end_matches('.').to_owned()),
        }
    }
}

/// The most bytes of text or other metadata that a PNG may hold or expand to.
const MAX_METADATA: usize = 256 << 20;

pub(crate) struct Decoded {
    pub width: u32,
    pub height: u32,
    /// Straight `0xAARRGGBB`.
    pub pixels: Vec<u32>,
    pub text: Option<String>,
}

/// Decodes a PNG's default image, and the text stored under `keyword` if one is asked for.
pub(crate) fn decode(file: &[u8], keyword: Option<&str>) -> Result<Decoded, Cause> {
    let mut decoder =
        png::Decoder::new_with_limits(Cursor::new(file), png::Limits { bytes: MAX_METADATA });
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_ignore_text_chunk(keyword.is_none());
    let (width, height) = decoder.read_header_info()?.size();
    check_size(width, height)?;

    let mut reader = decoder.read_info()?;
    let channels = reader.output_color_type().0.samples();
    let mut bytes = vec![0; width as usize * height as usize * channels];
    let output = reader.next_frame(&mut bytes)?;
    if (output.width, output.height) != (width, height) {
        return Err(Cause::Corrupt("its first frame does not fill it".to_owned()));
    }
    // Text may follow the pixels, and so may the damage of a file that was cut short.
    reader.finish()?;

    let pixels = bytes.chunks_exact(channels).map(|pixel| pack(output.color_type, pixel)).collect();
    let text = keyword.and_then(|keyword| find_text(reader.info(), keyword));
    Ok(Decoded { width, height, pixels, text })
}

fn pack(color_type: ColorType, pixel: &[u8]) -> u32 {
    u32::from_be_bytes(match color_type {
        ColorType::Grayscale => [255, pixel[0], pixel[0], pixel[0]],
        ColorType::GrayscaleAlpha => [pixel[1], pixel[0], pixel[0], pixel[0]],
        ColorType::Rgb => [255, pixel[0], pixel[1], pixel[2]],
        ColorType::Rgba => [pixel[3], pixel[0], pixel[1], pixel[2]],
        ColorType::Indexed => unreachable!("the decoder expands palettes"),
    })
}

/// An optimiser may move the text to any of PNG's three kinds of text chunk.
fn find_text(info: &png::Info<'_>, keyword: &str) -> Option<String> {
    if let Some(mut chunk) = info.utf8_text.iter().find(|it| it.keyword == keyword).cloned() {
        chunk.decompress_text_with_limit(MAX_METADATA).ok()?;
        return chunk.get_text().ok();
    }
    let mut compressed = info.compressed_latin1_text.iter();
    if let Some(mut chunk) = compressed.find(|it| it.keyword == keyword).cloned() {
        chunk.decompress_text_with_limit(MAX_METADATA).ok()?;
        return chunk.get_text().ok();
    }
    info.uncompressed_latin1_text.iter().find(|it| it.keyword == keyword).map(|it| it.text.clone())
}
