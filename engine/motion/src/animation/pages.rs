//! The pictures that a packer has filled, and standing up what it has turned.

use std::collections::HashMap;

use flipstage_core::Error;
use flipstage_core::draw::{Color, Image, Region};

/// In all of a sheet's pages and turned frames together.
const MOST_PIXELS: u64 = 1 << 28;

/// What a packer has done to a frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turn {
    None,
    Clockwise,
    Half,
    Anticlockwise,
}

/// A sheet's pages, one after another.
#[derive(Default)]
pub(super) struct Pages {
    pub first: Option<Image>,
    /// Those of the latest page, since frames that are alike share a place.
    upright: HashMap<[u32; 5], Image>,
    pixels: u64,
}

impl Pages {
    /// The frames that are cut next lie in this one. A fault is the cause alone.
    pub fn open(&mut self, page: &Image) -> Result<(), Error> {
        self.first.get_or_insert_with(|| page.clone());
        self.upright.clear();
        self.count(page.region()).map_err(|cause| Error::limit(format!("a page {cause}")))
    }

    /// A frame, which has the size of `place` once it is upright. A fault reads on from its name.
    pub fn cut(
        &mut self,
        page: &Image,
        place: Region,
        turn: Turn,
    ) -> Result<(Image, Region), Error> {
        let Region { x, y, width, height } = place;
        let lies = match turn {
            Turn::None | Turn::Half => place,
            Turn::Clockwise | Turn::Anticlockwise => Region::new(x, y, height, width),
        };
        if !lies.is_inside(page) {
            return Err(Error::invalid(format!(
                "is {} by {} pixels at ({x}, {y}), which is not inside its image of {} by {}: \
                 export the two together",
                lies.width,
                lies.height,
                page.width(),
                page.height()
            )));
        }
        if turn == Turn::None || width == 0 || height == 0 {
            return Ok((page.clone(), place));
        }
        let key = [x, y, width, height, turn as u32];
        if !self.upright.contains_key(&key) {
            self.count(place)?;
            let image = paint(width, height, &|across, down| match turn {
                Turn::Clockwise => page.pixel(x + height - 1 - down, y + across),
                Turn::Anticlockwise => page.pixel(x + down, y + width - 1 - across),
                _ => page.pixel(x + width - 1 - across, y + height - 1 - down),
            })?;
            self.upright.insert(key, image);
        }
        Ok((self.upright[&key].clone(), Region::new(0, 0, width, height)))
    }

    fn count(&mut self, area: Region) -> Result<(), Error> {
        self.pixels += u64::from(area.width) * u64::from(area.height);
        if self.pixels > MOST_PIXELS {
            return Err(Error::limit(format!("takes the sheet over {MOST_PIXELS} pixels in all")));
        }
        Ok(())
    }
}

/// An image with these colours, which is clear where there is none.
pub(super) fn paint(
    width: u32,
    height: u32,
    color: &dyn Fn(u32, u32) -> Option<Color>,
) -> Result<Image, Error> {
    flipstage_core::draw::raster::check_size(width, height)?;
    let mut bytes: Vec<u8> = Vec::with_capacity(4 * (width * height) as usize);
    for at in 0..width * height {
        let Color { r, g, b, a } = color(at % width, at / width).unwrap_or(Color::TRANSPARENT);
        bytes.extend([r, g, b, a]);
    }
    Image::from_rgba(width, height, &bytes)
}
