//! The limit on the size of images and frames.

use flipstage_state::{Error, ErrorKind};

/// The greatest width or height of an image or frame, in pixels.
pub const MAX_SIDE: u32 = 16_384;

/// The most pixels in an image or frame: 8,192 by 8,192, which takes 256 MiB.
pub const MAX_PIXELS: u32 = 1 << 26;

/// Checks that an image or frame may have this size, without allocating.
///
/// ```
/// use flipstage_raster::check_size;
///
/// assert!(check_size(3840, 2160).is_ok());
/// assert!(check_size(100_000, 1).is_err());
/// ```
pub fn check_size(width: u32, height: u32) -> Result<(), Error> {
    let sides = 1..=MAX_SIDE;
    if sides.contains(&width) && sides.contains(&height) && width * height <= MAX_PIXELS {
        return Ok(());
    }
    let message = format!(
        "a size of {width} by {height} pixels is not allowed: \
         keep each side from 1 to {MAX_SIDE}, and the area within {MAX_PIXELS} pixels"
    );
    Err(Error::new(
        if width.min(height) == 0 { ErrorKind::Invalid } else { ErrorKind::Limit },
        message,
    ))
}
