//! Finding the sound among the frames and tags of an MP3 file, and what its encoder has added.
//!
//! What MP3 calls a frame is a block here, since a frame is one sample of each channel.

use flipstage_core::Error;
use flipstage_core::asset::untagged;

use super::damaged;
use super::stream::{Encoded, Kind};
use super::tags::Tags;

/// By how many frames every decoder lags.
const DECODER_DELAY: u64 = 529;

/// How far past the tags the first block may be.
const MOST_JUNK: usize = 1 << 16;

/// In kilobits a second, for MPEG 1 and for the later versions.
const BIT_RATES: [[usize; 14]; 2] = [
    [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
    [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];

/// What all blocks of a sound share.
#[derive(Clone, Copy, PartialEq)]
struct Form {
    rate: usize,
    is_mono: bool,
}

/// What an encoder's own first block says.
struct Summary {
    blocks: Option<u64>,
    /// The frames that it has put before the sound, and after.
    gaps: Option<[u64; 2]>,
}

/// An MP3 file of only the blocks with sound.
pub(super) fn essentials(file: &[u8], tags: &mut Tags) -> Result<Encoded, Error> {
    let mut rest = skip_tags(file, tags);
    let start = (0..rest.len().min(MOST_JUNK)).find(|at| begins_run(&rest[*at..], *at == 0));
    rest = &rest[start.unwrap_or(rest.len())..];
    let Some((form, _)) = block(rest) else {
        return Err(Error::invalid("it is an MP3 file, but has no whole block of Layer III sound"));
    };
    let (mut bytes, mut blocks, mut summary) = (Vec::with_capacity(rest.len()), 0, None);
    while let Some((own, whole)) = block(rest).filter(|(own, _)| *own == form) {
        match Summary::of(own, whole) {
            Some(found) if blocks == 0 => summary = Some(found),
            Some(_) => {}
            None => {
                bytes.extend_from_slice(whole);
                blocks += 1;
            }
        }
        rest = skip_tags(&rest[whole.len()..], tags);
    }
    // What follows the sound is a tag or a part of a block, unless more sound comes after it.
    if let Some(gap) = (0..rest.len()).find(|at| begins_run(&rest[*at..], false)) {
        let fault = if gap == 0 { "its rate or its channels change" } else { "a block is lost" };
        return Err(damaged(&format!("{fault} at byte {}", file.len() - rest.len())));
    }
    let size = form.frames();
    let mut encoded = Encoded::new(Kind::Mp3(size), bytes);
    let stated = summary.as_ref().and_then(|summary| summary.blocks).unwrap_or(blocks);
    // Some encoders count their summary too.
    if stated > blocks + 1 {
        return Err(Error::invalid(format!("it is cut short after {blocks} of {stated} blocks")));
    }
    let gaps = summary.and_then(|summary| summary.gaps).map(|[before, after]| {
        // Where more was joined on, the summary no longer tells of the end.
        (before, (blocks * size).saturating_sub(before + if stated < blocks { 0 } else { after }))
    });
    if let Some((delay, length)) = gaps.or(tags.itunes_gap()) {
        encoded.delay = delay + DECODER_DELAY;
        encoded.length = Some(length.min((blocks * size).saturating_sub(encoded.delay)));
    }
    if blocks == 0 { Err(Error::invalid("it has no samples")) } else { Ok(encoded) }
}

/// The block at the start, if it is whole and of Layer III.
fn block(bytes: &[u8]) -> Option<(Form, &[u8])> {
    let &[0xff, kind, rates, mode, ..] = bytes else { return None };
    let halvings = [0xfa, 0xf2, 0xe2].iter().position(|it| *it == kind & !1)?;
    let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
    let bit_rate = BIT_RATES[halvings.min(1)].get(usize::from(rates >> 4).checked_sub(1)?)?;
    let form = Form { rate, is_mono: mode >> 6 == 3 };
    let size = form.frames() as usize * 125 * bit_rate / rate + usize::from(rates >> 1 & 1);
    Some((form, bytes.get(..size)?))
}

/// Any bytes may look like one block, so it takes three, but where a block is to be expected.
fn begins_run(bytes: &[u8], is_expected: bool) -> bool {
    let Some((form, first)) = block(bytes) else { return false };
    let after = |at: usize| Some(at + block(&bytes[at..]).filter(|it| it.0 == form)?.1.len());
    match after(first.len()) {
        Some(end) => is_expected || after(end).is_some(),
        None => {
            is_expected
                && !(1..bytes.len().min(MOST_JUNK)).any(|at| begins_run(&bytes[at..], false))
        }
    }
}

impl Form {
    /// In each block.
    fn frames(self) -> u64 {
        if self.rate >= 32_000 { 1_152 } else { 576 }
    }
}

impl Summary {
    /// If the block is Fraunhofer's, or Xing's with or without what LAME adds to that.
    fn of(form: Form, block: &[u8]) -> Option<Self> {
        let number = |at: usize, size: usize| {
            Some(block.get(at..at + size)?.iter().fold(0, |sum, byte| sum << 8 | u64::from(*byte)))
        };
        let has = |at: usize, mark: &[u8]| block.get(at..).is_some_and(|it| it.starts_with(mark));
        if has(36, b"VBRI") {
            return Some(Self { blocks: number(50, 4), gaps: None });
        }
        let usual = match (form.rate >= 32_000, form.is_mono) {
            (true, false) => 36,
            (false, true) => 13,
            _ => 21,
        };
        // A checksum may come first.
        let at =
            [usual, usual + 2].into_iter().find(|at| has(*at, b"Xing") || has(*at, b"Info"))?;
        let flags = number(at + 4, 4)?;
        let fields = [4, 4, 100, 4].iter().enumerate().filter(|(bit, _)| flags >> bit & 1 == 1);
        let encoder = at + 8 + fields.map(|(_, size)| size).sum::<usize>();
        let is_lame = [&b"LAME"[..], b"Lav", b"L3.9", b"GOGO"].iter().any(|it| has(encoder, it));
        let gaps = number(encoder + 21, 3).filter(|_| is_lame).map(|it| [it >> 12, it & 0xfff]);
        Some(Self { blocks: number(at + 8, 4).filter(|_| flags & 1 == 1), gaps })
    }
}

/// Reads the ID3 tags at the start, and gives what follows them.
fn skip_tags<'a>(mut bytes: &'a [u8], tags: &mut Tags) -> &'a [u8] {
    loop {
        bytes = match bytes {
            [b'I', b'D', b'3', version, _, flags, _, _, _, _, body @ ..] => {
                let after = untagged(bytes);
                read_id3(*version, *flags, &body[..body.len() - after.len()], tags);
                after
            }
            [b'T', b'A', b'G', ..] if bytes.len() >= 128 => &bytes[128..],
            _ => return bytes,
        };
    }
}

/// Adds the texts and comments that have names of their own, as far as the tag is whole.
fn read_id3(version: u8, flags: u8, body: &[u8], tags: &mut Tags) -> Option<()> {
    // A zero may have been put after each 0xff.
    let restore = |bytes: &[u8], is_escaped: bool| -> Vec<u8> {
        let is_escape = |at: usize| is_escaped && at > 0 && bytes[at - 1..=at] == [0xff, 0];
        (0..bytes.len()).filter(|at| !is_escape(*at)).map(|at| bytes[at]).collect()
    };
    let bits = if version == 4 { 7 } else { 8 };
    let number = |bytes: &[u8]| bytes.iter().fold(0, |sum, byte| sum << bits | usize::from(*byte));
    let body = restore(body, version < 4 && flags & 0x80 != 0);
    let mut rest = &body[..];
    if flags & 0x40 != 0 {
        rest =
            rest.get(number(rest.get(..4)?).saturating_add(if version == 4 { 0 } else { 4 })..)?;
    }
    let (width, flag_bytes) = if version == 2 { (3, 0) } else { (4, 2) };
    loop {
        let (id, size) = (rest.split_off(..width)?, number(rest.split_off(..width)?));
        let flags = rest.split_off(..flag_bytes)?.last().filter(|_| version == 4).unwrap_or(&0);
        let content = rest.split_off(..size)?;
        let language = match id {
            b"TXXX" | b"TXX" => 0,
            b"COMM" | b"COM" => 3,
            _ => continue,
        };
        let content = restore(content.get(if flags & 1 == 0 { 0 } else { 4 }..)?, flags & 2 != 0);
        let text = content.get(1 + language..)?;
        // All that is of use is ASCII, which in UTF-16 has a zero on one side.
        let text: Vec<u8> = match content[0] {
            1 | 2 => {
                text.chunks_exact(2).map(|it| it[0] | it[1]).filter(|it| *it != 0xff).collect()
            }
            _ => text.to_vec(),
        };
        let mut parts = text.split(|byte| *byte == 0);
        tags.add(parts.next()?, parts.next().unwrap_or_default());
    }
}
