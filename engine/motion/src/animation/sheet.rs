//! The frames in one image, and the clips that they make.

use std::fmt;
use std::sync::Arc;

use flipstage_core::asset::Reloaded;
use flipstage_core::draw::{Borders, Image, Region, Sprite};
use flipstage_core::state::{self, State, Visitor};
use flipstage_core::time::Seconds;

use super::clip::{Clip, SECOND};

/// How long a frame shows where nothing says, in flicks.
pub(super) const USUAL_LENGTH: u64 = SECOND as u64 / 10;

/// Frames in one image, and named clips of them. It is cheap to clone.
///
/// As an [`Asset`](flipstage_core::asset::Asset), it reads the JSON that Aseprite or TexturePacker exports,
/// where each tag becomes a clip.
///
/// ```
/// use flipstage::prelude::*;
///
/// let image = Image::from_rgba(64, 16, &[255; 64 * 16 * 4])?;
/// let sheet = SpriteSheet::grid(&image, 16, 16).with_clip("walk", [1, 2, 3, 2], 0.125);
/// assert_eq!(sheet.frame_count(), 4);
/// assert_eq!(sheet.sprite(3).region, Some(Region::new(48, 0, 16, 16)));
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Clone)]
pub struct SpriteSheet {
    content: Arc<Content>,
    digest: u64,
    origin: Origin,
}

/// What a sheet follows when files are reloaded.
#[derive(Clone)]
enum Origin {
    File,
    /// It was cut in code.
    Image,
    /// Clips were added in code to this one, which is from a file.
    Sheet(Arc<SpriteSheet>),
}

#[derive(State, Clone)]
struct Content {
    image: Image,
    /// Never empty.
    cels: Vec<Cel>,
    /// The first has every frame in turn, and no name.
    clips: Vec<Clip>,
}

#[derive(State, Clone, Copy)]
pub(super) struct Cel {
    pub region: Region,
    pub trim: Borders,
    /// Flicks.
    pub length: u64,
}

impl SpriteSheet {
    /// Cuts an image into frames of one size, in rows from the top left. Each lasts 0.1 seconds.
    ///
    /// # Panics
    /// If the image holds no frame of that size.
    #[track_caller]
    pub fn grid(image: &Image, width: u32, height: u32) -> Self {
        let columns = image.width().checked_div(width).unwrap_or(0);
        let rows = image.height().checked_div(height).unwrap_or(0);
        assert!(
            columns > 0 && rows > 0,
            "an image of {} by {} pixels holds no frame of {width} by {height}",
            image.width(),
            image.height()
        );
        let cels = (0..columns * rows).map(|index| Cel {
            region: Region::new(index % columns * width, index / columns * height, width, height),
            trim: Borders::default(),
            length: USUAL_LENGTH,
        });
        Self { origin: Origin::Image, ..Self::new(image.clone(), cels.collect(), Vec::new()) }
    }

    /// Adds a clip that shows each of these frames for `seconds`, in place of any of that name.
    ///
    /// # Panics
    /// If there are no frames, one is not in the sheet, or `seconds` is not more than zero.
    #[must_use]
    #[track_caller]
    pub fn with_clip(
        &self,
        name: &str,
        frames: impl IntoIterator<Item = usize>,
        seconds: f32,
    ) -> Self {
        let length = Seconds::period(seconds).count(SECOND);
        let mut steps: Vec<(usize, u64)> = Vec::new();
        for frame in frames {
            self.cel(frame);
            steps.push((frame, length));
        }
        assert!(!steps.is_empty(), "the clip {name:?} has no frames");
        self.with(Clip::new(name, steps.into_iter()))
    }

    /// The image that the frames are in.
    pub fn image(&self) -> &Image {
        &self.content.image
    }

    /// How many frames there are: at least one.
    pub fn frame_count(&self) -> usize {
        self.content.cels.len()
    }

    /// A sprite that shows a frame. The first is 0.
    ///
    /// # Panics
    /// If there is no such frame.
    #[track_caller]
    pub fn sprite(&self, frame: usize) -> Sprite {
        let cel = self.cel(frame);
        Sprite::new(self.image()).region(cel.region).trim(cel.trim)
    }

    /// How many seconds a frame lasts, in clips that do not set a time of their own.
    ///
    /// # Panics
    /// If there is no such frame.
    #[track_caller]
    pub fn duration(&self, frame: usize) -> f32 {
        Seconds::of(self.cel(frame).length, SECOND).as_f32()
    }

    /// The names of the clips.
    pub fn clips(&self) -> impl Iterator<Item = &str> {
        self.named_clips().iter().map(|clip| &*clip.name)
    }

    /// The frames of one cycle of a clip, in the order that they show.
    pub fn frames_of(&self, clip: &str) -> Option<impl Iterator<Item = usize> + use<'_>> {
        self.find(clip).map(|index| self.clip(index).frames())
    }

    pub(super) fn new(image: Image, cels: Vec<Cel>, mut clips: Vec<Clip>) -> Self {
        clips.insert(0, Clip::new("", cels.iter().map(|cel| cel.length).enumerate()));
        let content = Content { image, cels, clips };
        Self { digest: state::hash(&content), content: Arc::new(content), origin: Origin::File }
    }

    /// From its files as they are now, unless those lack a frame that the game has asked for.
    pub(super) fn newer(&self, reloaded: &Reloaded) -> Option<Self> {
        let (cels, clips) = (&self.content.cels, self.named_clips());
        match &self.origin {
            Origin::File => reloaded.newer(self).cloned(),
            Origin::Image => {
                let image = reloaded.newer(self.image())?;
                let sheet = || Self::new(image.clone(), cels.clone(), clips.to_vec());
                let fits = cels.iter().all(|cel| cel.region.is_inside(image));
                fits.then(|| Self { origin: Origin::Image, ..sheet() })
            }
            Origin::Sheet(base) => {
                let mut added = clips.iter().filter(|clip| !base.named_clips().contains(clip));
                added.try_fold(reloaded.newer(&**base)?.clone(), |sheet, clip| {
                    let fits = clip.frames().all(|frame| frame < sheet.frame_count());
                    fits.then(|| sheet.with(clip.clone()))
                })
            }
        }
    }

    pub(super) fn shares_memory_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.content, &other.content)
    }

    #[track_caller]
    pub(super) fn cel(&self, frame: usize) -> &Cel {
        let Some(cel) = self.content.cels.get(frame) else {
            panic!("there is no frame {frame}: the sheet has 0 to {}", self.frame_count() - 1)
        };
        cel
    }

    /// Where a named clip is. Every frame in turn is at 0.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.clips().position(|clip| clip == name).map(|index| index + 1)
    }

    pub(super) fn clip(&self, index: usize) -> &Clip {
        &self.content.clips[index]
    }

    fn with(&self, clip: Clip) -> Self {
        let mut clips = self.named_clips().to_vec();
        clips.retain(|other| other.name != clip.name);
        clips.push(clip);
        let origin = match &self.origin {
            Origin::File => Origin::Sheet(Arc::new(self.clone())),
            other => other.clone(),
        };
        Self { origin, ..Self::new(self.image().clone(), self.content.cels.clone(), clips) }
    }

    fn named_clips(&self) -> &[Clip] {
        &self.content.clips[1..]
    }
}

impl PartialEq for SpriteSheet {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl State for SpriteSheet {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.record(|fields| _ = fields.field("digest", &self.digest));
    }
}

impl fmt::Debug for SpriteSheet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clips: Vec<&str> = self.clips().collect();
        write!(out, "SpriteSheet({} frames, {clips:?}, {:016x})", self.frame_count(), self.digest)
    }
}
