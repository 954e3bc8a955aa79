//! `cargo flipstage desync`: where two machines of a match parted.

use std::fs;
use std::path::Path;

use flipstage::Error;
use flipstage::files::decode_text;
use flipstage_net::Desync;

use crate::{Result, terminal};

/// A world of a million fields fits.
const LARGEST: u64 = 256 << 20;

pub fn compare(one: &Path, other: &Path) -> Result<()> {
    terminal::say(&read(one)?.compare(&read(other)?)?);
    Ok(())
}

fn read(path: &Path) -> Result<Desync> {
    let read = || {
        if fs::metadata(path)?.len() > LARGEST {
            return Err(Error::limit(format!("it is larger than {} MiB", LARGEST >> 20)));
        }
        Desync::parse(&decode_text(&fs::read(path)?).0)
    };
    read().map_err(|error| error.cannot("read", path))
}
