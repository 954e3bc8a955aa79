//! Finding the sound among the chunks of a WAV file.

use flipstage_core::Error;

use super::damaged;
use crate::clip::Format;

/// A program that writes to a pipe cannot know the size, and gives one of these.
const UNKNOWN_SIZES: [u32; 4] = [u32::MAX, 0x7fff_ffff, 0x7fff_f000, 0x8000_0000];

/// A WAV file of only the format and the samples. The size that the file claims for itself is not
/// looked at, since many programs get it wrong.
pub(super) fn essentials(file: &[u8]) -> Result<Vec<u8>, Error> {
    let Some((header, mut rest)) = file.split_first_chunk::<12>() else {
        return Err(Error::invalid("it is cut short within its header"));
    };
    if !header.ends_with(b"WAVE") {
        return Err(Error::invalid("it is a RIFF file, but no WAV"));
    }
    let (mut format, mut samples) = (None, None);
    loop {
        if let Some((format, samples)) = format.zip(samples) {
            check(format)?;
            return Ok(chunk(
                b"RIFF",
                &[b"WAVE", &chunk(b"fmt ", &[format]), &head(samples), samples],
            ));
        }
        let Some((&[a, b, c, d, size @ ..], after)) = rest.split_first_chunk::<8>() else {
            let missing = if format.is_none() { "format" } else { "samples" };
            return Err(Error::invalid(format!("it is cut short before its {missing}")));
        };
        let (name, size) = ([a, b, c, d], u32::from_le_bytes(size));
        let is_open = &name == b"data" && UNKNOWN_SIZES.contains(&size);
        let size = if is_open { after.len() } else { size as usize };
        let Some((body, after)) = after.split_at_checked(size) else {
            let (name, left) = (name.trim_ascii_end().escape_ascii(), after.len());
            return Err(Error::invalid(format!(
                "it is cut short: its `{name}` chunk has {left} of {size} bytes"
            )));
        };
        match &name {
            b"fmt " => format = Some(body),
            b"data" => samples = Some(body),
            _ => {}
        }
        // A chunk of an odd size is padded with a zero, unless its writer forgot.
        rest = after.strip_prefix(&[0]).filter(|_| size % 2 == 1).unwrap_or(after);
    }
}

fn check(format: &[u8]) -> Result<(), Error> {
    let &[codec, codec_high, low, high, a, b, c, d, ..] = format else {
        return Err(damaged("its format is incomplete"));
    };
    if [codec, codec_high] == [0x55, 0] {
        return Err(Error::invalid(
            "it holds MP3, whose encoding is not supported: save it as PCM WAV",
        ));
    }
    let channels = u16::from_le_bytes([low, high]).into();
    Format { rate: u32::from_le_bytes([a, b, c, d]), channels, frames: 1 }.check()
}

fn head(samples: &[u8]) -> Vec<u8> {
    [*b"data", (samples.len() as u32).to_le_bytes()].concat()
}

fn chunk(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let size: usize = parts.iter().map(|part| part.len()).sum();
    let (size_bytes, padding) = ((size as u32).to_le_bytes(), &[0][..size % 2]);
    [&[name.as_slice(), &size_bytes], parts, &[padding]].concat().concat()
}
