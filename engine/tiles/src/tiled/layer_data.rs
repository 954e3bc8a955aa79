//! Decoding a tile layer's cells, in no more memory than the layer's size calls for.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

/// What a `<data>` or a `<chunk>` holds.
#[derive(Default)]
pub(super) struct Content {
    pub text: String,
    /// The numbers of its `<tile>` elements.
    pub listed: Vec<u32>,
}

impl Content {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty() && self.listed.is_empty()
    }

    /// Exactly `count` global ids, with their flags.
    pub fn decode(
        self,
        encoding: &str,
        compression: &str,
        count: usize,
    ) -> Result<Vec<u32>, String> {
        let cells: Vec<u32> = match (encoding, compression) {
            ("", "") => self.listed,
            ("csv", "") => csv(&self.text, count)?,
            ("base64", _) => binary(&self.text, compression, count)?,
            _ => {
                return Err(format!(
                    "has the encoding {encoding:?} with the compression {compression:?}: \
                     save it as CSV or Base64"
                ));
            }
        };
        match cells.len() {
            found if found < count => {
                Err(format!("has {found} cells, but its size calls for {count}"))
            }
            found if found > count => {
                Err(format!("has more than the {count} cells that its size calls for"))
            }
            _ => Ok(cells),
        }
    }
}

fn csv(text: &str, count: usize) -> Result<Vec<u32>, String> {
    let fields = text.trim().split_terminator(',').take(count + 1).map(str::trim);
    let number = |field: &str| {
        field
            .parse()
            .map_err(|_| format!("has {:?} where a tile's number must be", format!("{field:.20}")))
    };
    fields.map(number).collect()
}

fn binary(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let letters: Vec<u8> =
        text.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').collect();
    let packed: Vec<u8> =
        STANDARD_NO_PAD.decode(letters).map_err(|cause| format!("has damaged Base64: {cause}"))?;
    let damaged =
        |cause: &dyn std::fmt::Display| format!("has damaged {compression} data: {cause}");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|cause| damaged(&cause))?),
        other => return Err(format!("has the compression {other:?}: use zlib, gzip or zstd")),
    };
    let mut bytes: Vec<u8> = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
