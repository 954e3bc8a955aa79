//! From a WAV or Ogg Vorbis file to a sound. Only this folder names symphonia.
//!
//! Symphonia passes over damage in silence, and refuses some harmless slips. So the container is
//! walked here first, which also tells exactly what is wrong with it.

mod ogg;
mod stream;
mod wav;

pub(super) use stream::{Encoded, Stream};

use flipstage_core::Error;
use flipstage_core::asset::untagged;
use flipstage_core::state::{State, Visitor, hash};

use super::Sound;
use super::clip::Data;

const MOST_BYTES: usize = 256 << 20;

/// A sound of no more frames is decoded as it loads: about six seconds, in 2 MiB at most.
const MOST_DECODED_FRAMES: u64 = 1 << 18;

/// The error is the cause alone.
pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Sound, Error> {
    let encoded = recognise(bytes)?;
    let format = Stream::open(&encoded)?.measure()?;
    format.check()?;
    let digest = hash(&Words(encoded.bytes()));
    let data = match format.frames {
        0..=MOST_DECODED_FRAMES => Data::Samples(Stream::open(&encoded)?.decode_all()?.into()),
        _ => Data::Encoded(encoded),
    };
    Ok(Sound::new(name.into(), format, digest, data))
}

/// By its content, since a file's extension is often wrong.
fn recognise(bytes: &[u8]) -> Result<Encoded, Error> {
    match untagged(bytes) {
        _ if bytes.is_empty() => Err(Error::invalid("the file is empty")),
        _ if bytes.len() > MOST_BYTES => Err(Error::invalid(format!(
            "it has {} bytes, and the limit for a sound is {MOST_BYTES}",
            bytes.len()
        ))),
        file @ [b'R', b'I', b'F', b'F', ..] => Ok(Encoded::Wav(wav::essentials(file)?.into())),
        file @ [b'O', b'g', b'g', b'S', ..] => Ok(Encoded::Ogg(ogg::sound_pages(file)?.into())),
        _ => Err(Error::invalid("it is neither a WAV nor an Ogg Vorbis file")),
    }
}

fn damaged(how: &str) -> Error {
    Error::invalid(format!("it is damaged: {how}"))
}

/// Bytes that are hashed sixteen at a time.
struct Words<'a>(&'a [u8]);

impl State for Words<'_> {
    fn visit(&self, visitor: &mut Visitor) {
        let (words, rest) = self.0.as_chunks::<16>();
        visitor.list(|list| {
            words.iter().for_each(|word| u128::from_le_bytes(*word).visit(list));
            rest.visit(list);
        });
    }
}
