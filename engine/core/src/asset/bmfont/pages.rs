//! The pictures of a bitmap font, whichever channels hold its glyphs.

use rustc_hash::FxHashMap;

use super::records::Record;
use crate::Error;
use crate::asset::AssetFile;
use crate::draw::Image;

/// In all pages together.
const MOST_PIXELS: u64 = 1 << 28;

/// By channel, the attribute that says what it holds.
const CONTENTS: [&str; 4] = ["redChnl", "greenChnl", "blueChnl", "alphaChnl"];

pub struct Pages<'a> {
    file: &'a AssetFile,
    common: &'a Record<'a>,
    listed: Vec<&'a Record<'a>>,
    /// By id, and by the one channel that is used of it.
    images: FxHashMap<(u32, Option<usize>), Image>,
    pixels: u64,
    /// Whether no pixel so far is translucent.
    pub is_hard: bool,
}

impl<'a> Pages<'a> {
    pub fn new(file: &'a AssetFile, common: &'a Record<'a>, listed: Vec<&'a Record<'a>>) -> Self {
        Self { file, common, listed, images: FxHashMap::default(), pixels: 0, is_hard: true }
    }

    /// The image that a character is in.
    pub fn of(&mut self, character: &Record<'_>) -> Result<Image, Error> {
        let id = character.number_or("page", 0.0)?;
        let is_packed = self.common.text("packed") == Some("1");
        let channel = ["4", "2", "1", "8"].iter().position(|it| character.text("chnl") == Some(it));
        let key = (id as u32, channel.filter(|_| is_packed));
        if let Some(image) = self.images.get(&key) {
            return Ok(image.clone());
        }
        let page = self.listed.iter().find(|page| page.number_or("id", 0.0) == Ok(id));
        let page = page.ok_or_else(|| character.error(format_args!("is on no page: {id}")))?;
        let image =
            self.load(page.text("file").ok_or_else(|| page.error("has no `file`"))?, key.1)?;
        self.images.insert(key, image.clone());
        Ok(image)
    }

    fn load(&mut self, path: &str, channel: Option<usize>) -> Result<Image, Error> {
        let file = self.file.beside_or_here(path)?;
        let image: Image = file.decode()?;
        let (width, height) = (image.width(), image.height());
        self.pixels += u64::from(width * height);
        if self.pixels > MOST_PIXELS {
            let cause = format!("its pages have over {MOST_PIXELS} pixels in all");
            return Err(Error::limit(cause).cannot("load", self.file.name()));
        }
        let mut pixels = image.stored_channels(file.bytes());
        // A page of eight bits is white on black.
        let is_grey =
            |[red, green, blue, alpha]: &[u8; 4]| [green, blue, alpha] == [red, red, &255];
        let is_mask = pixels.iter().all(is_grey) && pixels.contains(&[0, 0, 0, 255]);
        if let Some(source) = channel.or(is_mask.then_some(0)) {
            // Then the lower half of its levels is a black outline, and the upper half the glyph.
            let has_outline = self.common.text(CONTENTS[channel.unwrap_or(3)]) == Some("2");
            for pixel in &mut pixels {
                let level = pixel[source];
                let glyph = (2 * u16::from(level)).saturating_sub(255) as u8;
                *pixel = match has_outline {
                    true => [glyph, glyph, glyph, level.saturating_mul(2)],
                    false => [255, 255, 255, level],
                };
            }
        }
        self.is_hard &= pixels.iter().all(|pixel| matches!(pixel[3], 0 | 255));
        Image::from_rgba(width, height, pixels.as_flattened())
    }
}
