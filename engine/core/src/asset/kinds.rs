//! The assets whose types come from other crates.

use super::{Asset, AssetFile, Flipbook, Role};
use crate::Error;
use crate::draw::{Font, Image};

/// A PNG, a JPEG or an SVG drawing, or the first frame of a GIF or an Aseprite file.
impl Asset for Image {
    fn read(file: &AssetFile) -> Result<Self, Error> {
        if file.bytes().starts_with(b"\xff\xd8\xff") {
            #[cfg(feature = "jpeg")]
            return super::jpeg::read(file.bytes()).map_err(|it| it.cannot("load", file.name()));
            #[cfg(not(feature = "jpeg"))]
            return Err(file.needs_feature("a JPEG picture", "jpeg"));
        }
        Flipbook::first_frame(file).or_else(|| super::svg::read(file)).unwrap_or_else(|| {
            Self::from_png(file.name(), file.bytes())
                .map_err(|error| file.mistaken_for(Role::Picture).unwrap_or(error))
        })
    }

    fn is_clone_of(&self, other: &Self) -> bool {
        self.shares_memory_with(other)
    }
}

/// A TrueType or OpenType font, the first of a collection, or a BMFont in text or XML.
impl Asset for Font {
    fn read(file: &AssetFile) -> Result<Self, Error> {
        super::bmfont::read(file)
            .unwrap_or_else(|| Self::from_opentype(file.name(), file.bytes()))
            .map_err(|error| file.mistaken_for(Role::Font).unwrap_or(error))
    }

    fn is_clone_of(&self, other: &Self) -> bool {
        self.shares_memory_with(other)
    }
}

/// Text, whose lines end in `\n` however the file was checked out or saved.
impl Asset for String {
    fn read(file: &AssetFile) -> Result<Self, Error> {
        Ok(file.text()?.replace("\r\n", "\n"))
    }
}
