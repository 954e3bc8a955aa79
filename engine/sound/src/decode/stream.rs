//! Decoding a file a block at a time.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use flipstage_core::Error;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::{self, Error::Unsupported};
use symphonia::core::formats::{FormatOptions, FormatReader};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions};
use symphonia::default::formats::{OggReader, WavReader};
use symphonia::default::get_codecs;

use super::damaged;
use crate::clip::{Format, tame};

/// A file whose container is sound.
#[derive(Clone)]
pub(crate) enum Encoded {
    Wav(Arc<[u8]>),
    Ogg(Arc<[u8]>),
}

pub(crate) struct Stream {
    encoded: Encoded,
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    /// Interleaved.
    block: Vec<f32>,
}

impl Encoded {
    pub fn bytes(&self) -> &Arc<[u8]> {
        let (Self::Wav(bytes) | Self::Ogg(bytes)) = self;
        bytes
    }

    fn reader(&self) -> Result<Box<dyn FormatReader>, Error> {
        let bytes = Box::new(Cursor::new(self.bytes().clone()));
        let source = MediaSourceStream::new(bytes, MediaSourceStreamOptions::default());
        let options = FormatOptions::default();
        guarded::<Box<dyn FormatReader>>(|| match self {
            Self::Wav(_) => Ok(Box::new(WavReader::try_new(source, options)?)),
            Self::Ogg(_) => Ok(Box::new(OggReader::try_new(source, options)?)),
        })
    }
}

impl Stream {
    pub fn open(encoded: &Encoded) -> Result<Self, Error> {
        let reader = encoded.reader()?;
        let codec = reader.tracks().iter().find_map(|track| track.codec_params.as_ref()?.audio());
        let codec = codec.ok_or_else(|| damaged("it does not say how its sound is stored"))?;
        let options = AudioDecoderOptions::default().gapless(true);
        let decoder = guarded(|| get_codecs().make_audio_decoder(codec, &options))?;
        Ok(Self { encoded: encoded.clone(), reader, decoder, block: Vec::new() })
    }

    /// Counts the frames, and decodes none.
    pub fn measure(mut self) -> Result<Format, Error> {
        let mut frames: u64 = 0;
        while let Some(packet) = guarded(|| self.reader.next_packet())? {
            frames += packet.dur.get();
        }
        let codec = self.decoder.codec_params();
        let channels = codec.channels.as_ref().map_or(0, |channels| channels.count());
        Ok(Format { rate: codec.sample_rate.unwrap_or(0), channels, frames })
    }

    pub fn decode_all(mut self) -> Result<Vec<f32>, Error> {
        let mut samples: Vec<f32> = Vec::new();
        while self.decode_block()? {
            samples.extend_from_slice(&self.block);
        }
        Ok(samples)
    }

    /// The samples that [`advance`](Self::advance) came to.
    pub fn block(&self) -> &[f32] {
        &self.block
    }

    /// Moves on to a block with samples, and returns whether there is one. A block that cannot be
    /// decoded is the sound's end.
    pub fn advance(&mut self, repeats: bool) -> bool {
        self.decode_block() == Ok(true) || (repeats && self.start_again() == Ok(true))
    }

    fn start_again(&mut self) -> Result<bool, Error> {
        self.reader = self.encoded.reader()?;
        self.decoder.reset();
        self.decode_block()
    }

    fn decode_block(&mut self) -> Result<bool, Error> {
        self.block.clear();
        while self.block.is_empty() {
            let Some(packet) = guarded(|| self.reader.next_packet())? else { return Ok(false) };
            guarded(|| {
                self.decoder.decode(&packet)?.copy_to_vec_interleaved(&mut self.block);
                Ok(())
            })?;
        }
        tame(&mut self.block).map(|()| true)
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
