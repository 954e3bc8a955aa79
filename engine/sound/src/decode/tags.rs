//! What a file's tags say about its loop.

use std::ops::Range;

use crate::clip::Format;

/// The names that are of use, in capitals and without underscores.
const KNOWN: [&str; 4] = ["LOOPSTART", "LOOPLENGTH", "LOOPEND", "ITUNSMPB"];

/// The value of each known name.
#[derive(Default)]
pub(super) struct Tags([Option<String>; KNOWN.len()]);

impl Tags {
    pub fn add(&mut self, name: &[u8], value: &[u8]) {
        let name = || name.iter().filter(|it| !b"_- ".contains(it)).map(u8::to_ascii_uppercase);
        if let Some(index) = KNOWN.iter().position(|known| known.bytes().eq(name())) {
            self.0[index] = Some(String::from_utf8_lossy(value).trim().to_owned());
        }
    }

    /// Adds Vorbis comments, as far as they are whole.
    pub fn add_comments(&mut self, mut rest: &[u8]) -> Option<()> {
        let number =
            |rest: &mut &[u8]| Some(u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?));
        let vendor = number(&mut rest)?;
        rest.split_off(..vendor as usize)?;
        for _ in 0..number(&mut rest)? {
            let size = number(&mut rest)?;
            let mut parts = rest.split_off(..size as usize)?.splitn(2, |byte| *byte == b'=');
            self.add(parts.next()?, parts.next().unwrap_or_default());
        }
        Some(())
    }

    /// The frames to repeat, if those are some of the sound's.
    pub fn repeat(&self, format: Format) -> Option<Range<u64>> {
        let frame = |index: usize| frame_at(self.0[index].as_ref()?, format.rate);
        let (start, length, end) = (frame(0), frame(1), frame(2));
        let end =
            length.filter(|it| *it > 0).map(|it| it.saturating_add(start.unwrap_or(0))).or(end);
        let end = end.filter(|end| *end > 0).map_or(format.frames, |end| end.min(format.frames));
        Some(start.unwrap_or(0)..end).filter(|span| !span.is_empty() && *span != (0..format.frames))
    }

    /// The frames that iTunes' encoder has put first, and the count of those that it was given.
    #[cfg(feature = "mp3")]
    pub fn itunes_gap(&self) -> Option<(u64, u64)> {
        let mut numbers = self.0[3].as_ref()?.split_whitespace();
        let mut second = || u64::from_str_radix(numbers.nth(1)?, 16).ok();
        Some((second().filter(|delay| *delay < 1 << 16)?, second().filter(|length| *length > 0)?))
    }
}

/// A count of frames, or a time such as `12.5` or `1:02.5`.
fn frame_at(text: &str, rate: u32) -> Option<u64> {
    text.parse().ok().or_else(|| {
        let add = |sum: f64, part: &str| Some(60.0 * sum + part.parse::<f64>().ok()?);
        Some((text.split(':').try_fold(0.0, add)? * f64::from(rate)).round() as u64)
    })
}
