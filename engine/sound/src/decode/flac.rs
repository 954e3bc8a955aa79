//! Finding the sound among the blocks of a FLAC file.

use flipstage_core::Error;

use super::stream::{Encoded, Kind};
use super::tags::Tags;

/// The kinds of block, and the flag of the last.
const STREAM_INFO: u8 = 0;
const COMMENTS: u8 = 4;
const LAST: u8 = 0x80;

/// A FLAC file of only the format and the samples. It takes what follows the mark.
pub(super) fn essentials(mut rest: &[u8], tags: &mut Tags) -> Result<Encoded, Error> {
    let refuse = |fault: &str| Error::invalid(format!("it is a FLAC file, but {fault}"));
    let mut info: Option<&[u8; 34]> = None;
    loop {
        let block = rest.split_first_chunk().and_then(|(&[kind, high, middle, low], after)| {
            Some((
                kind,
                after.split_at_checked(u32::from_be_bytes([0, high, middle, low]) as usize)?,
            ))
        });
        let (kind, (body, after)) =
            block.ok_or_else(|| refuse("is cut short before its samples"))?;
        rest = after;
        match kind & !LAST {
            STREAM_INFO => info = body.first_chunk(),
            COMMENTS => _ = tags.add_comments(body),
            _ => {}
        }
        if kind & LAST != 0 {
            break;
        }
    }
    let info = info.ok_or_else(|| refuse("does not say how its sound is stored"))?;
    // The difference of two such channels takes 33 bits, which the decoder gets wrong.
    if (info[12] & 0xf, info[13] >> 4) == (0b0011, 0xf) {
        return Err(refuse("has two channels of 32 bits: save it with 24")
            .of_kind(flipstage_core::ErrorKind::Unsupported));
    }
    // An ID3 tag of the first version would spoil the last block's checksum.
    let samples = match rest.split_last_chunk::<128>() {
        Some((samples, tag)) if tag.starts_with(b"TAG") => samples,
        _ => rest,
    };
    let length = info[13..18].iter().fold(0, |sum, byte| sum << 8 | u64::from(*byte)) % (1 << 36);
    let bytes = [b"fLaC", &[STREAM_INFO | LAST, 0, 0, 34], &info[..], samples].concat();
    let mut encoded = Encoded::new(Kind::Flac, bytes);
    // A program that writes to a pipe cannot know the length.
    encoded.length = (length > 0).then_some(length);
    Ok(encoded)
}
