//! Decoding a file a block at a time.

use std::io::Cursor;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use flipstage_core::Error;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::{self, Error::Unsupported};
use symphonia::core::formats::{FormatOptions, FormatReader};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::packet::Packet;
use symphonia::default::formats;
use symphonia::default::get_codecs;

use super::damaged;
use crate::clip::{Format, tame};

/// How many frames before a loop's start the decoder sets in, since each block builds on others.
const RUN_UP: u64 = 16_384;

/// A loop of no more frames is kept once it is decoded, since each return reads the file anew.
const MOST_KEPT_FRAMES: u64 = 1 << 16;

/// A file whose container is sound.
#[derive(Clone)]
pub(crate) struct Encoded {
    kind: Kind,
    pub bytes: Arc<[u8]>,
    /// The frames that are decoded before the sound's first.
    pub delay: u64,
    /// How many frames the file says that the sound has, where the decoder does not see to that.
    pub length: Option<u64>,
    /// The frames of its loop.
    pub repeat: Option<Range<u64>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Wav,
    Ogg,
    #[cfg(feature = "flac")]
    Flac,
    /// With so many frames in each block.
    #[cfg(feature = "mp3")]
    Mp3(u64),
}

pub(crate) struct Stream {
    encoded: Encoded,
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    channels: usize,
    /// The frames that have been read, with those of the delay.
    position: u64,
    /// The position at which this pass begins.
    start: u64,
    /// Interleaved.
    block: Vec<f32>,
    /// Whether the block is the whole loop.
    holds_loop: bool,
}

impl Encoded {
    pub(super) fn new(kind: Kind, bytes: Vec<u8>) -> Self {
        Self { kind, bytes: bytes.into(), delay: 0, length: None, repeat: None }
    }

    /// The frames in every block of an MP3. Symphonia would trim those by a guess at its length.
    fn fixed_block(&self) -> Option<u64> {
        match self.kind {
            #[cfg(feature = "mp3")]
            Kind::Mp3(frames) => Some(frames),
            _ => None,
        }
    }

    fn reader(&self) -> Result<Box<dyn FormatReader>, Error> {
        let bytes = Box::new(Cursor::new(self.bytes.clone()));
        let source = MediaSourceStream::new(bytes, MediaSourceStreamOptions::default());
        let options = FormatOptions::default();
        guarded::<Box<dyn FormatReader>>(|| match self.kind {
            Kind::Wav => Ok(Box::new(formats::WavReader::try_new(source, options)?)),
            Kind::Ogg => Ok(Box::new(formats::OggReader::try_new(source, options)?)),
            #[cfg(feature = "flac")]
            Kind::Flac => Ok(Box::new(formats::FlacReader::try_new(source, options)?)),
            #[cfg(feature = "mp3")]
            Kind::Mp3(_) => Ok(Box::new(formats::MpaReader::try_new(source, options)?)),
        })
    }
}

impl Stream {
    pub fn open(encoded: &Encoded) -> Result<Self, Error> {
        let reader = encoded.reader()?;
        let codec = reader.tracks().iter().find_map(|track| track.codec_params.as_ref()?.audio());
        let codec = codec.ok_or_else(|| damaged("it does not say how its sound is stored"))?;
        let options = AudioDecoderOptions::default().gapless(encoded.fixed_block().is_none());
        let decoder = guarded(|| get_codecs().make_audio_decoder(codec, &options))?;
        let channels = decoder.codec_params().channels.as_ref().map_or(0, |it| it.count());
        let (start, encoded) = (encoded.delay, encoded.clone());
        Ok(Self {
            encoded,
            reader,
            decoder,
            channels,
            position: 0,
            start,
            block: Vec::new(),
            holds_loop: false,
        })
    }

    /// Counts the frames, and decodes none.
    pub fn measure(mut self) -> Result<Format, Error> {
        while self.next_packet()?.is_some() {}
        let found = self.position.saturating_sub(self.start);
        let frames = self.encoded.length.unwrap_or(found);
        if found < frames {
            return Err(damaged(&format!("only {found} of its {frames} samples are intact")));
        }
        let rate = self.decoder.codec_params().sample_rate.unwrap_or(0);
        Ok(Format { rate, channels: self.channels, frames })
    }

    pub fn decode_all(mut self) -> Result<Vec<f32>, Error> {
        let mut samples = self.decode_until(self.encoded.length)?;
        // A damaged file may give fewer frames than were measured, and its loop must lie inside.
        let least = self.encoded.repeat.as_ref().map_or(0, |it| it.end as usize * self.channels);
        samples.resize(samples.len().max(least), 0.0);
        Ok(samples)
    }

    /// Makes the first pass begin at this frame. Call it before any is read.
    pub fn begin_at(&mut self, frame: u64) {
        self.start = self.encoded.delay + frame;
    }

    /// The samples that [`advance`](Self::advance) came to.
    pub fn block(&self) -> &[f32] {
        &self.block
    }

    /// Moves on to a block with samples, and returns whether there is one. A block that cannot be
    /// decoded is the sound's end.
    pub fn advance(&mut self, repeats: bool) -> bool {
        let turn = self.encoded.repeat.as_ref().filter(|_| repeats).map(|repeat| repeat.end);
        let end = turn.or(self.encoded.length);
        self.holds_loop
            || self.decode_block(end) == Ok(true)
            || (repeats && self.start_again(end) == Ok(true))
    }

    fn start_again(&mut self, end: Option<u64>) -> Result<bool, Error> {
        self.reader = self.encoded.reader()?;
        self.decoder.reset();
        let start = self.encoded.repeat.as_ref().map_or(0, |repeat| repeat.start);
        (self.position, self.start) = (0, self.encoded.delay + start);
        if self.encoded.repeat.as_ref().is_none_or(|it| it.end - it.start > MOST_KEPT_FRAMES) {
            return self.decode_block(end);
        }
        self.block = self.decode_until(end)?;
        self.holds_loop = !self.block.is_empty();
        Ok(self.holds_loop)
    }

    fn decode_until(&mut self, end: Option<u64>) -> Result<Vec<f32>, Error> {
        let mut samples: Vec<f32> = Vec::new();
        while self.decode_block(end)? {
            samples.extend_from_slice(&self.block);
        }
        Ok(samples)
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        let packet = guarded(|| self.reader.next_packet())?;
        if let Some(packet) = &packet {
            self.position += self.encoded.fixed_block().unwrap_or(packet.dur.get());
        }
        Ok(packet)
    }

    /// Decodes the next samples of this pass, which ends at that frame of the sound.
    fn decode_block(&mut self, end: Option<u64>) -> Result<bool, Error> {
        let end = end.map_or(u64::MAX, |end| self.encoded.delay + end);
        self.block.clear();
        while self.block.is_empty() {
            let from = self.position;
            let Some(packet) = self.next_packet()?.filter(|_| from < end) else { return Ok(false) };
            if self.position + RUN_UP > self.start {
                self.decode(&packet)?;
                let (length, channels) = (self.block.len() as u64, self.channels as u64);
                let [first, last] = [self.start, end].map(|it| {
                    it.saturating_sub(from).saturating_mul(channels).min(length) as usize
                });
                self.block.truncate(last);
                self.block.drain(..first);
            }
        }
        tame(&mut self.block).map(|()| true)
    }

    fn decode(&mut self, packet: &Packet) -> Result<(), Error> {
        let fixed_block = self.encoded.fixed_block();
        guarded(|| {
            match (self.decoder.decode(packet), fixed_block) {
                (Ok(decoded), _) => decoded.copy_to_vec_interleaved(&mut self.block),
                // An MP3 that was cut or joined has such blocks, and every player keeps time.
                (Err(_), Some(frames)) => self.block.resize(frames as usize * self.channels, 0.0),
                (Err(error), None) => return Err(error),
            }
            Ok(())
        })
    }
}

/// Symphonia asserts some things about a file, so a panic of its own is an error too.
fn guarded<T>(work: impl FnOnce() -> errors::Result<T>) -> Result<T, Error> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(Unsupported(what))) => Err(Error::invalid(format!(
            "its encoding is not supported ({what}): save it as PCM WAV or Ogg Vorbis"
        ))),
        Ok(Err(error)) => Err(Error::invalid(format!("it is damaged ({error})"))),
        Err(_) => Err(Error::invalid("it is damaged (the decoder gave up)")),
    }
}
