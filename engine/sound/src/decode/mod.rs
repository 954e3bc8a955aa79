//! From a file to a sound. Only this folder names symphonia.
//!
//! Symphonia passes over damage in silence, and refuses some harmless slips. So the container is
//! walked here first, which also tells exactly what is wrong with it.

#[cfg(feature = "flac")]
mod flac;
#[cfg(feature = "mp3")]
mod mp3;
mod ogg;
mod stream;
mod tags;
mod wav;

pub(super) use stream::{Encoded, Stream};

use flipstage_core::Error;
use flipstage_core::asset::{AssetFile, untagged};
use flipstage_core::state::{State, Visitor, hash};

use super::Sound;
use super::clip::Data;
use stream::Kind;
use tags::Tags;

const MOST_BYTES: usize = 256 << 20;

/// A sound of no more frames is decoded as it loads: about six seconds, in 2 MiB at most.
const MOST_DECODED_FRAMES: u64 = 1 << 18;

/// It goes by the content, since a file's extension is often wrong.
pub(super) fn read(file: &AssetFile) -> Result<Sound, Error> {
    let bytes = file.bytes();
    // An MP3 has no mark of its own, and may begin in the middle of a frame.
    let may_be_mp3 = bytes.starts_with(b"ID3")
        || matches!(bytes, [0xff, 0xe0..=0xfd, ..])
        || file.name().to_ascii_lowercase().ends_with(".mp3");
    let mut tags = Tags::default();
    let encoded = match untagged(bytes) {
        _ if bytes.is_empty() => Err(Error::invalid("the file is empty")),
        _ if bytes.len() > MOST_BYTES => Err(Error::invalid(format!(
            "it has {} bytes, and the limit for a sound is {MOST_BYTES}",
            bytes.len()
        ))),
        wav @ [b'R', b'I', b'F', b'F', ..] => {
            wav::essentials(wav).map(|it| Encoded::new(Kind::Wav, it))
        }
        ogg @ [b'O', b'g', b'g', b'S', ..] => {
            ogg::sound_pages(ogg, &mut tags).map(|it| Encoded::new(Kind::Ogg, it))
        }
        #[cfg(feature = "flac")]
        [b'f', b'L', b'a', b'C', flac @ ..] => flac::essentials(flac, &mut tags),
        #[cfg(not(feature = "flac"))]
        [b'f', b'L', b'a', b'C', ..] => return Err(file.needs_feature("a FLAC file", "flac")),
        #[cfg(feature = "mp3")]
        _ if may_be_mp3 => mp3::essentials(bytes, &mut tags),
        #[cfg(not(feature = "mp3"))]
        _ if may_be_mp3 => return Err(file.needs_feature("an MP3 file", "mp3")),
        _ => Err(Error::invalid("it is neither a WAV nor an Ogg Vorbis, MP3 or FLAC file")),
    };
    encoded.and_then(|it| load(file.name(), it, &tags)).map_err(|cause| file.error(cause))
}

/// The error is the cause alone.
fn load(name: &str, mut encoded: Encoded, tags: &Tags) -> Result<Sound, Error> {
    let format = Stream::open(&encoded)?.measure()?;
    format.check()?;
    let repeat = tags.repeat(format);
    encoded.repeat.clone_from(&repeat);
    let digest = hash(&Words(&encoded.bytes));
    let digest = if encoded.delay == 0 { digest } else { hash(&(digest, encoded.delay)) };
    let data = match format.frames {
        0..=MOST_DECODED_FRAMES => Data::Samples(Stream::open(&encoded)?.decode_all()?.into()),
        _ => Data::Encoded(encoded),
    };
    Ok(Sound::new(name.into(), format, digest, repeat, data))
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
