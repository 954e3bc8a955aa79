//! Aseprite's own files, drawn as the editor shows them.

mod blend;
mod document;
mod paint;

use std::fmt::Display;

use super::flipbook::{Flipbook, Wanted, check_frames};
use crate::Error;
use document::Document;
use paint::Painter;

pub(super) fn read(bytes: &[u8], wanted: Wanted<'_>) -> Result<Flipbook, Error> {
    let mut document = Document::parse(bytes)?;
    document.frames.truncate(wanted.most_frames);
    check_frames(document.frames.len(), document.width, document.height)?;
    let mut painter = Painter::new(&document, wanted.layers)?;
    let frames = document.frames.iter().map(|it| Ok((painter.paint(it)?, it.milliseconds)));
    let frames = frames.collect::<Result<_, Error>>()?;
    let layers = document.layers.iter().map(|layer| layer.chunk.name.to_owned()).collect();
    Ok(Flipbook { frames, passes: 0, tags: document.tags, slices: document.slices, layers })
}

fn damaged(how: impl Display) -> Error {
    Error::invalid(format!("it is an Aseprite file, but damaged ({how}): save it again"))
}
