//! From any file of frames to a sheet.

use flipstage_core::Error;
use flipstage_core::asset::{Asset, AssetFile, Flipbook, Role};
use flipstage_core::draw::Sprite;

use super::clip::{Clip, SECOND, check_steps};
use super::sheet::{Cel, Content};
use super::{SpriteSheet, atlas, export};

/// An Aseprite file, a GIF, an atlas of libGDX or Spine, or the JSON of Aseprite or TexturePacker.
impl Asset for SpriteSheet {
    fn read(file: &AssetFile) -> Result<Self, Error> {
        if let Some(book) = Flipbook::read(file, None)? {
            return of_flipbook(file, book).map(Self::from_content);
        }
        let content = file.text().and_then(|text| match atlas::is_one(file.name(), &text) {
            true => atlas::read(file, &text),
            false => export::read(file, &text),
        });
        (content.map(Self::from_content))
            .map_err(|error| file.mistaken_for(Role::Sheet).unwrap_or(error))
    }

    fn is_clone_of(&self, other: &Self) -> bool {
        self.shares_memory_with(other)
    }

    fn follow_sprite(&self, sprite: &Sprite, newer: &Self) -> Option<Sprite> {
        self.same_part_of(newer, sprite)
    }
}

fn of_flipbook(file: &AssetFile, book: Flipbook) -> Result<Content, Error> {
    let cels: Vec<Cel> = (book.frames.iter())
        .map(|(image, milliseconds)| Cel {
            length: u64::from(*milliseconds) * u64::from(SECOND / 1_000),
            ..Cel::new(image, image.region())
        })
        .collect();
    let steps = book.tags.iter().map(|tag| tag.to - tag.from + 1).fold(0, usize::saturating_add);
    check_steps(steps).map_err(|cause| cause.cannot("load", file.name()))?;
    let clips = book.tags.iter().map(|tag| {
        Clip::of_tag(tag, (tag.from..=tag.to).map(|frame| (frame, cels[frame].length)).collect())
    });
    let clips = clips.collect();
    let mut content = Content::new(cels[0].image.clone(), cels, clips);
    content.clips[0] = content.clips[0].clone().ending_after(book.passes);
    let source = (!book.layers.is_empty()).then(|| file.clone());
    Ok(Content { slices: book.slices, layers: book.layers, source, ..content })
}
