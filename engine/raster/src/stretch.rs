//! Stretching a frame over a window's pixels.
//!
//! A window's pixel that lies within one of the frame's has exactly its colour, and one that lies
//! across an edge mixes the two by area. So whole multiples are exact, and others stay sharp and even.
//! It is here, and not in the player, so that a game's dev build optimises it.

use std::ops::Range;

use crate::frame::Frame;

/// How a frame fits a window along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    /// The frame's length.
    pub frame: i64,
    /// The window's.
    pub window: i64,
    /// How many of the window's pixels the frame is stretched over. It may be more than there are.
    pub length: i64,
}

impl Fit {
    /// The window's pixel at which the frame begins. It is negative where the frame is cut off.
    pub fn start(self) -> i64 {
        (self.window - self.length).div_euclid(2)
    }
}

/// Fills `window`, in rows of `0x00RRGGBB`, with the frame and the black around it.
pub fn stretch(frame: &Frame, across: Fit, down: Fit, window: &mut [u32]) {
    let (width, frame_width) = (across.window as usize, frame.width() as usize);
    let (columns, rows) = (covered(across), covered(down));
    let samples: Vec<Sample> = columns.clone().map(|x| Sample::of(across, x)).collect();
    let source = |y: usize| &frame.pixels()[y * frame_width..][..frame_width];
    let (mut mixed, mut previous) = (Vec::from_iter(std::iter::repeat_n(0, frame_width)), None);
    window[..rows.start * width].fill(0);
    window[rows.end * width..].fill(0);
    for y in rows {
        let row = Sample::of(down, y);
        if previous.replace(row) == Some(row) {
            window.copy_within((y - 1) * width..y * width, y * width);
            continue;
        }
        for (pixel, (upper, lower)) in
            mixed.iter_mut().zip(source(row.first).iter().zip(source(row.second)))
        {
            *pixel = mix(*upper, *lower, row.share);
        }
        let line = &mut window[y * width..][..width];
        line[..columns.start].fill(0);
        line[columns.end..].fill(0);
        for (pixel, sample) in line[columns.clone()].iter_mut().zip(&samples) {
            *pixel = mix(mixed[sample.first], mixed[sample.second], sample.share);
        }
    }
}

/// The window's pixels that show the frame.
fn covered(fit: Fit) -> Range<usize> {
    fit.start().max(0) as usize..(fit.start() + fit.length).min(fit.window) as usize
}

/// The two of the frame's pixels that one of the window's shows, along one axis.
#[derive(Clone, Copy, PartialEq)]
struct Sample {
    first: usize,
    second: usize,
    /// Of the second, out of 256.
    share: u32,
}

impl Sample {
    fn of(fit: Fit, pixel: usize) -> Self {
        // In these units a window's pixel is `fit.frame` long, and a frame's is `fit.length`.
        let start = (pixel as i64 - fit.start()) * fit.frame;
        let first = start / fit.length;
        let beyond = (start + fit.frame - (first + 1) * fit.length).max(0);
        Self {
            first: first as usize,
            second: first as usize + usize::from(beyond > 0),
            share: (beyond * 256 / fit.frame) as u32,
        }
    }
}

#[inline]
fn mix(first: u32, second: u32, share: u32) -> u32 {
    let channels =
        |mask: u32| (((first & mask) * (256 - share) + (second & mask) * share) >> 8) & mask;
    channels(0xff_00ff) | channels(0x00_ff00)
}
