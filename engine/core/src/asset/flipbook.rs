//! Files that hold the frames of an animation.

use std::sync::Arc;

use super::AssetFile;
use crate::Error;
use crate::draw::{Image, Region};
use crate::math::{IVec2, UVec2};

/// The frames of a GIF or an Aseprite file, and what the file says about them.
///
/// A game takes such a file as a `SpriteSheet`, which is made from this.
///
/// ```
/// use flipstage::asset::{Asset, AssetFile, Flipbook};
///
/// #[derive(Clone, PartialEq)]
/// struct FrameCount(usize);
///
/// impl Asset for FrameCount {
///     fn read(file: &AssetFile) -> Result<Self, flipstage::Error> {
///         Ok(Self(Flipbook::read(file, None)?.map_or(1, |book| book.frames.len())))
///     }
/// }
///
/// assert_eq!(FrameCount::from_bytes("note.txt", b"no frames here")?.0, 1);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Flipbook {
    /// Each picture, with its milliseconds. There is at least one, and all have one size.
    pub frames: Vec<(Image, u32)>,
    /// How often they all play, or 0 for without end.
    pub passes: u32,
    /// The named runs of frames.
    pub tags: Vec<FrameTag>,
    /// The named rectangles.
    pub slices: Vec<Slice>,
    /// The names of the layers and groups, from the back. A group comes before what it holds.
    pub layers: Vec<String>,
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FrameTag {
    /// Its name.
    pub name: String,
    /// The earliest frame.
    pub from: usize,
    /// The latest frame.
    pub to: usize,
    /// Whether it starts at the latest frame.
    pub is_reversed: bool,
    /// Whether it turns back at each end.
    pub is_round_trip: bool,
    /// How often it goes from one end to the other, or 0 for without end.
    pub passes: u32,
}

/// A named rectangle on a sprite's canvas, such as a hit box or a panel, in pixels with y down.
///
/// One that moves is several of these with one name. Each holds until the frame of the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    /// Its name.
    pub name: Arc<str>,
    /// The first frame in which it lies here.
    pub frame: usize,
    /// Its top left corner, from that of the canvas.
    pub corner: IVec2,
    /// Its width and height, which are zero while it is hidden.
    pub size: UVec2,
    /// The part of a nine-patch that stretches, from the slice's corner.
    pub center: Option<Region>,
    /// Its pivot, from its corner.
    pub pivot: Option<IVec2>,
}

/// What a reader is to draw.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "aseprite"), allow(dead_code))]
pub(super) struct Wanted<'a> {
    pub most_frames: usize,
    pub layers: Option<&'a [String]>,
}

impl Flipbook {
    /// Draws every frame, or gives `None` for a file of another kind. Of an Aseprite file it draws
    /// the visible layers, or else the layers and groups with these names.
    ///
    /// # Errors
    /// If the file is damaged or too large, its feature is off, or it has no layer of such a name.
    pub fn read(file: &AssetFile, layers: Option<&[String]>) -> Result<Option<Self>, Error> {
        Self::part_of(file, Wanted { most_frames: usize::MAX, layers }).transpose()
    }

    pub(super) fn first_frame(file: &AssetFile) -> Option<Result<Image, Error>> {
        let book = Self::part_of(file, Wanted { most_frames: 1, layers: None })?;
        Some(book.map(|mut book| book.frames.swap_remove(0).0))
    }

    #[cfg_attr(not(any(feature = "aseprite", feature = "gif")), allow(unused_variables))]
    fn part_of(file: &AssetFile, wanted: Wanted<'_>) -> Option<Result<Self, Error>> {
        let named = |error: Error| error.cannot("load", file.name());
        Some(match file.bytes() {
            #[cfg(feature = "gif")]
            [b'G', b'I', b'F', b'8', ..] => super::gif::read(file.bytes(), wanted).map_err(named),
            #[cfg(not(feature = "gif"))]
            [b'G', b'I', b'F', b'8', ..] => Err(file.needs_feature("a GIF picture", "gif")),
            #[cfg(feature = "aseprite")]
            [_, _, _, _, 0xe0, 0xa5, ..] => {
                super::aseprite::read(file.bytes(), wanted).map_err(named)
            }
            #[cfg(not(feature = "aseprite"))]
            [_, _, _, _, 0xe0, 0xa5, ..] => Err(file.needs_feature("an Aseprite file", "aseprite")),
            _ => return None,
        })
    }
}

/// Refuses frames that would take too much memory together: over 512 MiB.
#[cfg(any(feature = "aseprite", feature = "gif"))]
pub(super) fn check_frames(count: usize, width: u32, height: u32) -> Result<(), Error> {
    const MOST_PIXELS: u64 = 1 << 27;
    const MOST_FRAMES: usize = 1 << 16;
    crate::draw::raster::check_size(width, height)?;
    if count > MOST_FRAMES || count as u64 * u64::from(width * height) > MOST_PIXELS {
        return Err(Error::limit(format!(
            "it has {count} frames of {width} by {height} pixels, but the limits are \
             {MOST_FRAMES} frames and {MOST_PIXELS} pixels in all: use fewer or smaller ones"
        )));
    }
    Ok(())
}
