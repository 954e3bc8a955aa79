//! Animated PNGs.

use std::io::{self, Write};

use crate::frame::{Compression, Frame, append_rgb, rgb_encoder};
use crate::image::Region;
use crate::size::check_size;

/// Browsers show a frame of under 11 ms for a tenth of a second.
const HIGHEST_RATE: u16 = 90;

/// Streams frames into a looping animated PNG, storing only the rectangle that changed in each.
/// Above 90 frames a second it stores every second, third or later one, up to the last.
///
/// ```
/// use flipstage_raster::{Frame, Movie};
///
/// let mut bytes = Vec::new();
/// let mut movie = Movie::new(&mut bytes, 8, 8, 2, 60)?;
/// movie.push(&Frame::from_pixels(8, 8, vec![0xff00_0000; 64])?)?;
/// movie.push(&Frame::from_pixels(8, 8, vec![0xffff_ffff; 64])?)?;
/// movie.finish()?;
/// assert!(bytes.starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Movie<W: Write> {
    writer: png::Writer<W>,
    whole: Region,
    frames_left: u32,
    /// One in so many frames is stored.
    stride: u32,
    /// Empty before the first frame.
    previous: Vec<u32>,
    rgb: Vec<u8>,
}

impl<W: Write> Movie<W> {
    /// Starts a movie of exactly `frames` frames, shown at `rate` (1 to 65,535) frames a second.
    pub fn new(sink: W, width: u32, height: u32, frames: u32, rate: u32) -> io::Result<Self> {
        check_size(width, height).map_err(|error| misuse(error.to_string()))?;
        if frames == 0 {
            return Err(misuse("a movie needs at least one frame"));
        }
        let Ok(rate @ 1..) = u16::try_from(rate) else {
            return Err(misuse(format!("a movie shows 1 to 65535 frames a second, not {rate}")));
        };
        let mut encoder = rgb_encoder(sink, width, height, Compression::Balanced);
        let stride = rate.div_ceil(HIGHEST_RATE);
        encoder.set_animated(frames.div_ceil(stride.into()), 0).map_err(to_io)?;
        encoder.set_frame_delay(stride, rate).map_err(to_io)?;
        encoder.validate_sequence(true);
        Ok(Self {
            writer: encoder.write_header().map_err(to_io)?,
            whole: Region::new(0, 0, width, height),
            frames_left: frames,
            stride: stride.into(),
            previous: Vec::new(),
            rgb: Vec::new(),
        })
    }

    /// Writes the next frame, which must have the movie's size.
    pub fn push(&mut self, frame: &Frame) -> io::Result<()> {
        let (Region { width, height, .. }, size) = (self.whole, (frame.width(), frame.height()));
        if size != (width, height) {
            let (w, h) = size;
            return Err(misuse(format!(
                "a {w} by {h} frame is not the movie's {width} by {height}"
            )));
        }
        if self.frames_left == 0 {
            return Err(misuse("the movie already has all its frames"));
        }
        if (self.frames_left - 1).is_multiple_of(self.stride) {
            let changed = if self.previous.is_empty() { self.whole } else { self.changes(frame) };
            self.write(frame, changed).map_err(to_io)?;
            frame.pixels().clone_into(&mut self.previous);
        }
        self.frames_left -= 1;
        Ok(())
    }

    /// Ends the file and flushes the sink. It is an error if frames are missing.
    pub fn finish(self) -> io::Result<()> {
        match self.frames_left {
            0 => self.writer.finish().map_err(to_io),
            missing => Err(misuse(format!("the movie still lacks {missing} of its frames"))),
        }
    }

    /// The bounds of what differs from the previous frame. The format has no empty frames, so one
    /// pixel stands in for no change.
    fn changes(&self, frame: &Frame) -> Region {
        let width = self.whole.width as usize;
        let rows = self.previous.chunks(width).zip(frame.pixels().chunks(width));
        let changed_rows = rows.enumerate().filter(|(_, (old, new))| old != new);
        let bounds = changed_rows.map(|(y, (old, new))| {
            let columns = || old.iter().zip(new).map(|(old, new)| old == new);
            let left = columns().take_while(|&same| same).count();
            let right = width - columns().rev().take_while(|&same| same).count();
            [left, y, right, y + 1].map(|value| value as u32)
        });
        let [left, top, right, bottom] = bounds
            .reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]])
            .unwrap_or([0, 0, 1, 1]);
        Region::new(left, top, right - left, bottom - top)
    }

    fn write(&mut self, frame: &Frame, region: Region) -> Result<(), png::EncodingError> {
        self.rgb.clear();
        for y in region.y..region.y + region.height {
            let start = (y * frame.width() + region.x) as usize;
            append_rgb(&mut self.rgb, &frame.pixels()[start..][..region.width as usize]);
        }
        // The writer checks a new size against the old position, and a new position likewise.
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(region.width, region.height)?;
        self.writer.set_frame_position(region.x, region.y)?;
        self.writer.write_image_data(&self.rgb)
    }
}

fn misuse(message: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message.into())
}

fn to_io(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other.to_string()),
    }
}
