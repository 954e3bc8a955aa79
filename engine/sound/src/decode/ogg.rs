//! Checking the pages of an Ogg file, which finds damage without decoding any sound.

use flipstage_core::Error;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::damaged;
use super::tags::Tags;

const HEADER: usize = 27;

/// The flags of a stream's first and last page.
const FIRST: u8 = 2;
const LAST: u8 = 4;

/// How the first page of each begins.
const OTHER_CODECS: [(&[u8], &str); 3] =
    [(b"OpusHead", "Opus"), (b"\x7fFLAC", "FLAC"), (b"Speex", "Speex")];

struct Page<'a> {
    flags: u8,
    stream: u32,
    number: u32,
    /// Whether some sound ends in it or before it.
    is_sounding: bool,
    body: &'a [u8],
    whole: &'a [u8],
}

/// The pages of the file's Vorbis stream, without any other stream's or a tag that follows them.
pub(super) fn sound_pages(file: &[u8], tags: &mut Tags) -> Result<Vec<u8>, Error> {
    let (mut pages, mut offset) = (Vec::with_capacity(file.len()), 0);
    // The stream, and the number of its next page.
    let mut expected: Option<(u32, u32)> = None;
    let mut headers: Vec<u8> = Vec::new();
    loop {
        let page = Page::at(file, offset)?;
        if expected.is_none() {
            let codec = OTHER_CODECS.iter().find(|(mark, _)| page.body.starts_with(mark));
            if page.body.starts_with(b"\x01vorbis") {
                expected = Some((page.stream, page.number));
            } else if page.flags & FIRST == 0 || codec.is_some() {
                let held = codec.map_or("no Vorbis sound", |(_, name)| name);
                return Err(Error::invalid(format!("it holds {held}: save it as Ogg Vorbis")));
            }
        }
        let start = offset;
        offset += page.whole.len();
        let Some((_, number)) = expected.as_mut().filter(|(stream, _)| *stream == page.stream)
        else {
            continue;
        };
        if std::mem::replace(number, page.number.wrapping_add(1)) != page.number {
            return Err(damaged(&format!("a page is missing at byte {start}")));
        }
        pages.extend_from_slice(page.whole);
        if !page.is_sounding && page.flags & FIRST == 0 {
            headers.extend_from_slice(page.body);
        }
        if page.flags & LAST != 0 {
            headers.strip_prefix(b"\x03vorbis").and_then(|comments| tags.add_comments(comments));
            return match Page::at(file, offset) {
                Ok(next) if next.flags & FIRST != 0 => {
                    Err(Error::invalid("it is a chain of several recordings: save them as one"))
                }
                _ => Ok(pages),
            };
        }
    }
}

impl<'a> Page<'a> {
    fn at(file: &'a [u8], offset: usize) -> Result<Self, Error> {
        let rest = &file[offset..];
        let cut_short = || Error::invalid(format!("it is cut short after {} bytes", file.len()));
        let header: &[u8; HEADER] = rest.first_chunk().ok_or_else(cut_short)?;
        if !header.starts_with(b"OggS") {
            return Err(damaged(&format!("no page starts at byte {offset}")));
        }
        let body_start = HEADER + usize::from(header[HEADER - 1]);
        let sizes = rest.get(HEADER..body_start).ok_or_else(cut_short)?;
        let body_size: usize = sizes.iter().copied().map(usize::from).sum();
        let whole = rest.get(..body_start + body_size).ok_or_else(cut_short)?;
        let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| header[at + byte]));
        // The checksum is taken with zeros in its own place.
        let mut checksum = Crc32::new(0);
        for part in [&whole[..22], &[0; 4], &whole[26..]] {
            checksum.process_buf_bytes(part);
        }
        if checksum.crc() != word(22) {
            return Err(damaged(&format!("the page at byte {offset} fails its checksum")));
        }
        let body = &whole[body_start..];
        let is_sounding = ![[0; 2], [u32::MAX; 2]].contains(&[word(6), word(10)]);
        Ok(Self { flags: header[5], stream: word(14), number: word(18), is_sounding, body, whole })
    }
}
