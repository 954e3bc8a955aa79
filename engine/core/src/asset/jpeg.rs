//! JPEG pictures.

use std::fmt::Display;

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::draw::Image;
use crate::draw::raster::check_size;
use crate::{Error, ErrorKind};

/// A block of 64 pixels takes at least a bit.
const MOST_PIXELS_IN_A_BYTE: usize = 512;

/// The tag of EXIF that says how the camera was held.
const ORIENTATION: usize = 0x112;

pub(super) fn read(bytes: &[u8]) -> Result<Image, Error> {
    // The vector paths may round differently, and any crate in a build can compile them in.
    let options = DecoderOptions::default().set_use_unsafe(false);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    // Stray bytes among the headers are harmless, but lost pixels must not turn grey in silence.
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers().map_err(unreadable)?;
    decoder.set_options(options.set_strict_mode(true));
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size(width as u32, height as u32)?;
    if width * height / MOST_PIXELS_IN_A_BYTE > bytes.len() {
        return Err(damaged("it is too short for the pixels that it claims"));
    }
    let samples = decoder.decode().map_err(unreadable)?;
    let (pixels, _) = samples.as_chunks::<3>();
    if pixels.len() != width * height {
        return Err(damaged("its colours are neither grey, RGB nor CMYK"));
    }
    let orientation = decoder.exif().and_then(|exif| orientation(exif)).unwrap_or(1);
    upright(pixels, width, height, orientation)
}

fn upright(
    pixels: &[[u8; 3]],
    width: usize,
    height: usize,
    orientation: usize,
) -> Result<Image, Error> {
    let is_on_its_side = matches!(orientation, 5..=8);
    let (columns, rows) = if is_on_its_side { (height, width) } else { (width, height) };
    let mut rgba: Vec<u8> = Vec::with_capacity(4 * pixels.len());
    for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let (x, y) = if is_on_its_side { (y, x) } else { (x, y) };
        let x = if matches!(orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
        let y = if matches!(orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
        let [red, green, blue] = pixels[y * width + x];
        rgba.extend([red, green, blue, 255]);
    }
    Image::from_rgba(columns as u32, rows as u32, &rgba)
}

/// From the first directory of the TIFF data that EXIF is.
fn orientation(exif: &[u8]) -> Option<usize> {
    let number = |at: usize, size: usize| {
        let bytes = exif.get(at..)?.get(..size)?.iter();
        let push = |number: usize, byte: &u8| number << 8 | usize::from(*byte);
        Some(if exif.starts_with(b"MM") { bytes.fold(0, push) } else { bytes.rfold(0, push) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + 12 * index);
    number(entries.find(|entry| number(*entry, 2) == Some(ORIENTATION))? + 8, 2)
}

fn unreadable(error: DecodeErrors) -> Error {
    match error {
        DecodeErrors::ExhaustedData | DecodeErrors::IoErrors(_) => damaged("it is cut short"),
        DecodeErrors::Unsupported(kind) => Error::new(
            ErrorKind::Unsupported,
            format!("it is a JPEG picture of a rare kind ({kind:?}): save it as a baseline one"),
        ),
        other => damaged(other.to_string().trim().trim_matches('"')),
    }
}

fn damaged(how: impl Display) -> Error {
    Error::invalid(format!("it is a JPEG picture, but cannot be decoded ({how}): export it again"))
}
