//! Reading any PNG as straight RGBA8, and what can go wrong with pixel data.

use std::io::{self, Cursor};

use png::{ColorType, DecodingError, Transformations};

use crate::Error;
use crate::size::check_size;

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
pub(crate) fn decode(file: &[u8], keyword: Option<&str>) -> Result<Decoded, Error> {
    let mut decoder =
        png::Decoder::new_with_limits(Cursor::new(file), png::Limits { bytes: MAX_METADATA });
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_ignore_text_chunk(keyword.is_none());
    let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
    check_size(width, height)?;

    let mut reader = decoder.read_info().map_err(unreadable)?;
    let channels = reader.output_color_type().0.samples();
    let mut bytes = vec![0; width as usize * height as usize * channels];
    let output = reader.next_frame(&mut bytes).map_err(unreadable)?;
    if (output.width, output.height) != (width, height) {
        return Err(corrupt("its first frame does not fill it"));
    }
    // Text may follow the pixels, and so may the damage of a file that was cut short.
    reader.finish().map_err(unreadable)?;

    let pixels = bytes.chunks_exact(channels).map(|pixel| pack(output.color_type, pixel)).collect();
    let text = keyword.and_then(|keyword| find_text(reader.info(), keyword));
    Ok(Decoded { width, height, pixels, text })
}

/// Checks a size, and that `found` values are `per_pixel` for each of its pixels.
pub(crate) fn check_pixels(
    width: u32,
    height: u32,
    per_pixel: usize,
    found: usize,
) -> Result<(), Error> {
    check_size(width, height)?;
    let expected = width as usize * height as usize * per_pixel;
    if found == expected {
        return Ok(());
    }
    Err(Error::invalid(format!("the size calls for {expected} values, but there are {found}")))
}

/// For pixels that come from no file.
pub(crate) fn in_buffer(error: Error) -> Error {
    error.within("cannot load the given pixels")
}

fn unreadable(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            corrupt("it ends too early")
        }
        other => corrupt(other.to_string().trim_end_matches('.')),
    }
}

fn corrupt(cause: &str) -> Error {
    Error::invalid(format!("it is not a valid PNG ({cause}): export it again as a PNG"))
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
