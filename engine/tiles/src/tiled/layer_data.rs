//! Decoding a tile layer's cells, in no more memory than the layer's size calls for.
//!
//! An error reads on from the layer's name.

use std::cmp::Ordering;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use flipstage_core::Error;
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;

/// Exactly `count` global ids, with their flags. `part` is `data` itself, or a chunk of it.
pub(super) fn decode(data: &Element, part: &Element, count: usize) -> Result<Vec<u32>, Error> {
    let cells = match (data.get("encoding"), data.get("compression")) {
        ("", "") => part.listed.clone(),
        ("csv", "") => csv(&part.text, count)?,
        ("base64", compression) => binary(&part.text, compression, count)?,
        (encoding, compression) => {
            return Err(Error::invalid(format!(
                "has the encoding {encoding:?} with the compression {compression:?}: \
                 save it as CSV or Base64"
            )));
        }
    };
    Err(Error::invalid(match cells.len().cmp(&count) {
        Ordering::Equal => return Ok(cells),
        Ordering::Less => format!("has {} cells, but its size calls for {count}", cells.len()),
        Ordering::Greater => format!("has more than the {count} cells that its size calls for"),
    }))
}

fn csv(text: &str, count: usize) -> Result<Vec<u32>, Error> {
    let fields = text.trim().split_terminator(',').take(count + 1).map(str::trim);
    let stray = |field| Error::invalid(format!("has {field:?} where a tile's number must be"));
    fields.map(|field| field.parse().map_err(|_| stray(format!("{field:.20}")))).collect()
}

fn binary(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, Error> {
    let letters: Vec<u8> =
        text.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').collect();
    let packed = STANDARD_NO_PAD.decode(letters);
    let packed = packed.map_err(|cause| Error::invalid(format!("has damaged Base64: {cause}")))?;
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::invalid(format!("has damaged {compression} data: {cause}"))
    };
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|cause| damaged(&cause))?),
        other => {
            let fault = format!("has the compression {other:?}: use zlib, gzip or zstd");
            return Err(Error::invalid(fault));
        }
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
