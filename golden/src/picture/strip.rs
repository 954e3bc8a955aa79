//! Several frames in one picture.

use flipstage::Error;
use flipstage::draw::Frame;
use flipstage_raster::check_size;

use super::Picture;

/// A row ends before it would be wider than this.
const WIDEST: u32 = 2048;
const GUTTER: u32 = 2;
const GUTTER_COLOR: u32 = 0xff80_8080;

/// Frames in reading order, with a grey gutter between them.
pub(crate) struct Strip {
    pictures: Vec<Picture>,
    columns: u32,
    width: u32,
    height: u32,
}

impl Strip {
    /// Refuses a strip that would be too large, before any more ticks are run for it.
    pub fn new(first: Picture, frames: u32) -> Result<Self, Error> {
        if frames == 0 {
            return Err(Error::invalid("a film strip needs at least one frame"));
        }
        let (across, down) = (first.frame.width() + GUTTER, first.frame.height() + GUTTER);
        let columns = ((WIDEST + GUTTER) / across).clamp(1, frames);
        let width = columns * across - GUTTER;
        let height = frames.div_ceil(columns).saturating_mul(down) - GUTTER;
        check_size(width, height).map_err(|error| {
            error.within(format_args!("a strip of {frames} frames is too large, so take fewer"))
        })?;
        Ok(Self { pictures: vec![first], columns, width, height })
    }

    pub fn push(&mut self, picture: Picture) {
        self.pictures.push(picture);
    }

    /// The left, top, width and height of a frame, by its number from 0.
    pub fn cell(&self, index: u32) -> [u32; 4] {
        let (width, height) = (self.pictures[0].frame.width(), self.pictures[0].frame.height());
        let (column, row) = (index % self.columns, index / self.columns);
        [column * (width + GUTTER), row * (height + GUTTER), width, height]
    }

    pub fn finish(self) -> Result<Picture, Error> {
        let mut pixels = vec![GUTTER_COLOR; self.width as usize * self.height as usize];
        for (index, Picture { frame, .. }) in (0..).zip(&self.pictures) {
            let [left, top, width, height] = self.cell(index);
            if (frame.width(), frame.height()) != (width, height) {
                return Err(Error::invalid("the frame changed its size within the film strip"));
            }
            for (y, row) in (top..).zip(frame.pixels().chunks(width as usize)) {
                pixels[(y * self.width + left) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        let frame = Frame::from_pixels(self.width, self.height, pixels)?;
        let lists = self.pictures.into_iter().map(|picture| picture.lists).collect();
        Ok(Picture { frame, lists })
    }
}
