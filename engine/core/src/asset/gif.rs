//! GIF files, whose frames are patches on one canvas.

use std::fmt::Display;

use gif::{ColorOutput, DecodeOptions, DecodingError, DisposalMethod, Frame, Repeat};

use super::flipbook::{Flipbook, Wanted, check_frames};
use crate::Error;
use crate::draw::Image;
use crate::draw::raster::check_size;

/// What browsers give each frame of an animation that states no time.
const USUAL_MILLISECONDS: u32 = 100;

/// The most that compression can make of a byte.
const MOST_PIXELS_IN_A_BYTE: u64 = 2_731;

/// In all patches together.
const MOST_PIXELS: u64 = 1 << 30;

pub(super) fn read(bytes: &[u8], wanted: Wanted<'_>) -> Result<Flipbook, Error> {
    let mut options = DecodeOptions::new();
    options.allow_unknown_blocks(true);
    options.set_color_output(ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(unreadable)?;
    let (width, height) = (u32::from(decoder.width()), u32::from(decoder.height()));
    let passes = match decoder.repeat() {
        Repeat::Infinite => 0,
        Repeat::Finite(repeats) => u32::from(repeats) + 1,
    };
    let times = times(bytes, passes != 1)?;
    check_frames(times.iter().flatten().count().min(wanted.most_frames), width, height)?;

    let mut canvas = Canvas { width: width as usize, pixels: vec![[0; 4]; (width * height) as _] };
    let mut frames: Vec<(Image, u32)> = Vec::new();
    for time in times {
        let Some(patch) = decoder.next_frame_info().map_err(unreadable)?.cloned() else { break };
        let mut pixels = vec![[0; 4]; usize::from(patch.width) * usize::from(patch.height)];
        if !pixels.is_empty() {
            decoder.read_into_buffer(pixels.as_flattened_mut()).map_err(unreadable)?;
        }
        // Each pixel of the patch then holds what it has covered.
        canvas.lay(&patch, &mut pixels, |below, own| {
            *own = if own[3] == 0 { *below } else { std::mem::replace(below, *own) };
        });
        if let Some(time) = time {
            frames.push((Image::from_rgba(width, height, canvas.pixels.as_flattened())?, time));
        }
        match patch.dispose {
            _ if frames.len() == wanted.most_frames => break,
            DisposalMethod::Background => canvas.lay(&patch, &mut pixels, |it, _| *it = [0; 4]),
            DisposalMethod::Previous => canvas.lay(&patch, &mut pixels, |it, old| *it = *old),
            DisposalMethod::Any | DisposalMethod::Keep => {}
        }
    }
    if frames.is_empty() {
        return Err(damaged("it has no picture"));
    }
    Ok(Flipbook { frames, passes, ..Flipbook::default() })
}

/// The milliseconds for which the canvas shows after each patch, or `None` if the next is part of
/// the same frame. It decodes nothing, so it finds a file that is too large or cut short at once.
fn times(bytes: &[u8], repeats: bool) -> Result<Vec<Option<u32>>, Error> {
    let mut options = DecodeOptions::new();
    options.allow_unknown_blocks(true);
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(unreadable)?;
    let (mut times, mut pixels) = (Vec::new(), 0_u64);
    while let Some(patch) = decoder.next_frame_info().map_err(unreadable)? {
        check_size(patch.width.max(1).into(), patch.height.max(1).into())?;
        pixels += u64::from(patch.width) * u64::from(patch.height);
        times.push((patch.delay > 0).then(|| u32::from(patch.delay) * 10));
    }
    if pixels > bytes.len() as u64 * MOST_PIXELS_IN_A_BYTE {
        return Err(damaged("it is too short for the pixels that it claims"));
    }
    if pixels > MOST_PIXELS {
        return Err(Error::limit(format!("it draws {pixels} pixels, over {MOST_PIXELS}")));
    }
    if repeats && times.iter().all(Option::is_none) {
        times.fill(Some(USUAL_MILLISECONDS));
    }
    if let Some(last) = times.last_mut() {
        last.get_or_insert(USUAL_MILLISECONDS);
    }
    Ok(times)
}

struct Canvas {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Canvas {
    /// Visits each of its pixels that the patch covers, together with the patch's.
    fn lay(
        &mut self,
        patch: &Frame<'_>,
        own: &mut [[u8; 4]],
        visit: fn(&mut [u8; 4], &mut [u8; 4]),
    ) {
        let rows = self.pixels.chunks_mut(self.width).skip(patch.top.into());
        for (row, own) in rows.zip(own.chunks_mut(patch.width.max(1).into())) {
            row.iter_mut().skip(patch.left.into()).zip(own).for_each(|(it, own)| visit(it, own));
        }
    }
}

fn unreadable(error: DecodingError) -> Error {
    match error {
        DecodingError::UnexpectedEof => damaged("it is cut short"),
        other => damaged(other),
    }
}

fn damaged(how: impl Display) -> Error {
    Error::invalid(format!("it is a GIF picture, but damaged ({how}): export it again"))
}
