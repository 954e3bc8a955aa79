//! The frames of a sound, one after another.

use std::ops::Range;
use std::sync::Arc;

use super::Sound;
use super::clip::Data;
#[cfg(feature = "files")]
use super::decode::Stream;

pub(super) struct Source {
    rate: u32,
    channels: usize,
    repeats: bool,
    supply: Supply,
    /// The next sample among the supply's.
    index: usize,
}

enum Supply {
    /// All samples, those of this pass, and where a later pass starts.
    Whole(Arc<[f32]>, Range<usize>, usize),
    #[cfg(feature = "files")]
    Stream(Box<Stream>),
}

impl Source {
    pub fn new(sound: &Sound, repeats: bool) -> Self {
        let supply = match sound.data() {
            Data::Samples(samples) => {
                let place = |frame: u64| frame as usize * sound.channels();
                let span = sound.loop_frames().filter(|_| repeats);
                let span = span.map_or(0..samples.len(), |it| place(it.start)..place(it.end));
                Supply::Whole(samples.clone(), 0..span.end, span.start)
            }
            #[cfg(feature = "files")]
            Data::Encoded(encoded) => match Stream::open(encoded) {
                Ok(stream) => Supply::Stream(Box::new(stream)),
                // The same bytes opened as they were loaded.
                Err(_) => Supply::Whole(Arc::default(), 0..0, 0),
            },
        };
        Self { rate: sound.rate(), channels: sound.channels(), repeats, supply, index: 0 }
    }

    /// A time past the end of a loop is one in a later round of it.
    pub fn starting_at(sound: &Sound, repeats: bool, seconds: f32) -> Self {
        let mut source = Self::new(sound, repeats);
        let mut frame = (f64::from(seconds) * f64::from(sound.rate())).round() as u64;
        let span = sound.loop_frames().unwrap_or(0..sound.length());
        if repeats && frame >= span.end {
            frame = span.start + (frame - span.start) % (span.end - span.start);
        }
        match &mut source.supply {
            _ if frame == 0 => {}
            supply if frame >= sound.length() => *supply = Supply::Whole(Arc::default(), 0..0, 0),
            Supply::Whole(_, pass, _) => {
                pass.start = pass.end.min(frame as usize * source.channels)
            }
            #[cfg(feature = "files")]
            Supply::Stream(stream) => {
                stream.begin_at(frame);
                // Reading up to there takes a while, which the device's thread does not have.
                source.refill();
            }
        }
        source
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Passes over so many frames, or all that are left.
    pub fn pass(&mut self, frames: usize) {
        self.index += frames * self.channels;
        while self.index > self.samples().len() && self.refill() {}
    }

    fn samples(&self) -> &[f32] {
        match &self.supply {
            Supply::Whole(samples, pass, _) => &samples[pass.clone()],
            #[cfg(feature = "files")]
            Supply::Stream(stream) => stream.block(),
        }
    }

    /// Moves on to the samples after these, and returns whether there are any.
    #[cold]
    fn refill(&mut self) -> bool {
        let used = self.samples().len();
        let has_more = match &mut self.supply {
            Supply::Whole(_, pass, again) => {
                pass.start = *again;
                self.repeats && used > 0
            }
            #[cfg(feature = "files")]
            Supply::Stream(stream) => stream.advance(self.repeats),
        };
        if has_more {
            self.index -= used;
        } else {
            (self.supply, self.index) = (Supply::Whole(Arc::default(), 0..0, 0), 0);
        }
        has_more
    }
}

impl Iterator for Source {
    type Item = [f32; 2];

    #[inline]
    fn next(&mut self) -> Option<[f32; 2]> {
        if self.index >= self.samples().len() && !self.refill() {
            return None;
        }
        let samples = self.samples();
        let frame = [samples[self.index], samples[self.index + self.channels - 1]];
        self.index += self.channels;
        Some(frame)
    }
}
