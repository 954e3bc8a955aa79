//! Stretching a frame over a window's pixels.
//!
//! A window's pixel that lies within one of the frame's has exactly its colour, and one that lies
//! across an edge mixes the two by area. So whole multiples are exact, and others stay sharp and even.
//! It is here, and not in the player, so that a game's dev build optimises it.

use std::collections::VecDeque;
use std::ops::Range;

use crate::frame::Frame;

const RGB: u32 = 0xff_ffff;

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

/// How many earlier pictures a window's buffer may hold, as with double or triple buffering.
const OLDEST: usize = 3;

/// Stretches frame after frame over a window, and writes only the rows that have changed.
#[derive(Default)]
pub struct Stretcher {
    fits: Option<[Fit; 2]>,
    columns: Vec<Sample>,
    /// The last frame. It is not kept for a window that is hardly larger, where that saves nothing.
    last: Vec<u32>,
    /// The window's rows that each of the latest frames changed, from the last backwards.
    changes: VecDeque<Range<usize>>,
    mixed: Vec<u32>,
}

impl Stretcher {
    /// Makes `window`, in rows of `0x00RRGGBB`, show the frame with black around it. It holds what it
    /// was given `age` calls ago, or anything if that is zero. Returns the rows that differ from those
    /// of the last call.
    pub fn stretch(
        &mut self,
        frame: &Frame,
        [across, down]: [Fit; 2],
        window: &mut [u32],
        age: usize,
    ) -> Range<usize> {
        let (width, whole) = (across.window as usize, 0..down.window as usize);
        let mut changed = self.compare(frame, down, window.len());
        if self.fits.replace([across, down]) != Some([across, down]) {
            self.columns = covered(across).map(|x| Sample::of(across, x)).collect();
            self.changes.clear();
            changed = whole.clone();
        }
        // A buffer from before the last change of place has its bars elsewhere.
        let is_known = (1..=self.changes.len()).contains(&age);
        self.changes.push_front(changed.clone());
        self.changes.truncate(OLDEST);
        let (columns, mut rows) = (covered(across), covered(down));
        if is_known {
            let stale = self.changes.iter().take(age).filter(|it| !it.is_empty()).cloned();
            let stale = stale.reduce(|all, it| all.start.min(it.start)..all.end.max(it.end));
            rows = stale.unwrap_or_default();
        } else {
            window[..rows.start * width].fill(0);
            window[rows.end * width..].fill(0);
        }
        let mut previous = None;
        for y in rows {
            let (row, start) = (Sample::of(down, y), y * width);
            if previous.replace(row) == Some(row) {
                let line = start - width + columns.start..start - width + columns.end;
                window.copy_within(line, start + columns.start);
            } else {
                self.fill(frame, row, across, &mut window[start..][columns.clone()]);
            }
            if !is_known {
                window[start..][..columns.start].fill(0);
                window[start..][columns.end..width].fill(0);
            }
        }
        changed
    }

    /// Has the next call write all of the window, as after something else has drawn on it.
    pub fn forget(&mut self) {
        self.fits = None;
    }

    /// The window's rows that show those of the frame that are new.
    fn compare(&mut self, frame: &Frame, down: Fit, window: usize) -> Range<usize> {
        let (width, pixels, shown) = (frame.width() as usize, frame.pixels(), covered(down));
        if self.last.len() != pixels.len() {
            self.last.clear();
            self.last.extend_from_slice(if window >= 3 * pixels.len() { pixels } else { &[] });
            return shown;
        }
        let differ =
            || self.last.chunks(width).zip(pixels.chunks(width)).map(|(old, new)| old != new);
        let (Some(first), Some(last)) = (differ().position(|it| it), differ().rposition(|it| it))
        else {
            return 0..0;
        };
        let new = first * width..(last + 1) * width;
        self.last[new.clone()].copy_from_slice(&pixels[new]);
        let row = |edge: usize, slack: i64| {
            let row = down.start() + edge as i64 * down.length / down.frame + slack;
            row.clamp(shown.start as i64, shown.end as i64) as usize
        };
        row(first, 0)..row(last + 1, 1)
    }

    fn fill(&mut self, frame: &Frame, row: Sample, across: Fit, line: &mut [u32]) {
        let width = frame.width() as usize;
        let source = |y: usize| &frame.pixels()[y * width..][..width];
        let mut mixed = source(row.first);
        if row.share > 0 {
            let pairs = mixed.iter().zip(source(row.second));
            self.mixed.clear();
            self.mixed.extend(pairs.map(|(upper, lower)| mix(*upper, *lower, row.share)));
            mixed = &self.mixed;
        }
        let is_whole = line.len() as i64 == across.length && across.length % across.frame == 0;
        match if is_whole { line.len() / width } else { 0 } {
            0 => line.iter_mut().zip(&self.columns).for_each(|(pixel, sample)| {
                *pixel = mix(mixed[sample.first], mixed[sample.second], sample.share);
            }),
            1 => line.iter_mut().zip(mixed).for_each(|(pixel, color)| *pixel = color & RGB),
            scale => {
                line.chunks_exact_mut(scale).zip(mixed).for_each(|(run, it)| run.fill(it & RGB))
            }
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
