//! Frames, and the clips that they make.

use std::fmt;
use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::asset::{AssetFile, Flipbook, Reloaded, Slice};
use flipstage_core::draw::{Borders, Image, Region, Sprite};
use flipstage_core::math::Vec2;
use flipstage_core::state::{self, State, Visitor};
use flipstage_core::time::Seconds;

use super::clip::{Clip, SECOND};

/// How long a frame shows where nothing says, in flicks.
pub(super) const USUAL_LENGTH: u64 = SECOND as u64 / 10;

/// Frames, and named clips of them. It is cheap to clone.
///
/// As an [`Asset`](flipstage_core::asset::Asset), it reads Aseprite's files and exports, GIFs, and the
/// atlases of libGDX, Spine and TexturePacker.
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
    /// In code, clips were added to this one, which is from a file, or these layers chosen of it.
    Sheet(Arc<SpriteSheet>, Option<Vec<String>>),
}

/// What is skipped reaches the world only in what a game takes from the sheet.
#[derive(State, Clone)]
pub(super) struct Content {
    pub image: Image,
    /// Never empty.
    pub cels: Vec<Cel>,
    /// The first has every frame in turn, and no name.
    pub clips: Vec<Clip>,
    #[state(skip)]
    pub slices: Vec<Slice>,
    #[state(skip)]
    pub layers: Vec<String>,
    /// The file, if it has layers to choose from.
    #[state(skip)]
    pub source: Option<AssetFile>,
}

#[derive(State, Clone)]
pub(super) struct Cel {
    pub region: Region,
    pub trim: Borders,
    /// Flicks.
    pub length: u64,
    /// The digest has it only if it is not the sheet's own.
    #[state(skip)]
    pub image: Image,
    #[state(skip)]
    pub name: Arc<str>,
    #[state(skip)]
    pub anchor: Option<Vec2>,
    #[state(skip)]
    pub nine_slice: Option<Borders>,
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
        let cels = (0..columns * rows).map(|index| {
            let (x, y) = (index % columns * width, index / columns * height);
            Cel::new(image, Region::new(x, y, width, height))
        });
        Self::of(Content::new(image.clone(), cels.collect(), Vec::new()), Origin::Image)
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

    /// The image that the frames are in, or the first if they are in several. A frame's own is
    /// that of its [`sprite`](Self::sprite).
    pub fn image(&self) -> &Image {
        &self.content.image
    }

    /// How many frames there are: at least one.
    pub fn frame_count(&self) -> usize {
        self.content.cels.len()
    }

    /// A sprite that shows a frame, centred. The first is 0.
    ///
    /// # Panics
    /// If there is no such frame.
    #[track_caller]
    pub fn sprite(&self, frame: usize) -> Sprite {
        self.cel(frame).sprite()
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

    pub(super) fn from_content(content: Content) -> Self {
        Self::of(content, Origin::File)
    }

    pub(super) fn content(&self) -> &Content {
        &self.content
    }

    /// From its files as they are now, unless those lack a frame or a layer that the game has
    /// asked for.
    pub(super) fn newer(&self, reloaded: &Reloaded) -> Option<Self> {
        match &self.origin {
            Origin::File => reloaded.newer(self).cloned(),
            Origin::Image => {
                let image = reloaded.newer(self.image())?;
                let fits = self.content.cels.iter().all(|cel| cel.region.is_inside(image));
                fits.then(|| Self::of(self.content.with_images(|_| image), Origin::Image))
            }
            Origin::Sheet(base, layers) => {
                let newer = reloaded.newer(&**base)?;
                let newer =
                    layers.clone().map_or(Ok(newer.clone()), |it| newer.redrawn(it)).ok()?;
                let clips = self.named_clips().iter();
                let mut added = clips.filter(|clip| !base.named_clips().contains(clip));
                added.try_fold(newer, |sheet, clip| {
                    let fits = clip.frames().all(|frame| frame < sheet.frame_count());
                    fits.then(|| sheet.with(clip.clone()))
                })
            }
        }
    }

    pub(super) fn redrawn(&self, layers: Vec<String>) -> Result<Self, Error> {
        let book = self.content.source.as_ref().map(|file| Flipbook::read(file, Some(&layers)));
        let book = book.transpose()?.flatten().ok_or_else(|| {
            Error::invalid("the sheet has no layers: only one from an Aseprite file has")
        })?;
        let base = match &self.origin {
            Origin::Sheet(base, _) => base.clone(),
            _ => Arc::new(self.clone()),
        };
        let content = self.content.with_images(|frame| &book.frames[frame].0);
        Ok(Self::of(content, Origin::Sheet(base, Some(layers))))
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

    fn of(content: Content, origin: Origin) -> Self {
        let others = content.cels.iter().enumerate().filter(|(_, it)| it.image != content.image);
        let digest = others.fold(state::hash(&content), |digest, (frame, cel)| {
            state::hash(&(digest, frame, &cel.image))
        });
        Self { content: Arc::new(content), digest, origin }
    }

    fn with(&self, clip: Clip) -> Self {
        let mut content = Content::clone(&self.content);
        let mut named = content.clips.split_off(1);
        named.retain(|other| other.name != clip.name);
        content.clips.extend(named.into_iter().chain([clip]));
        let origin = match &self.origin {
            Origin::File => Origin::Sheet(Arc::new(self.clone()), None),
            other => other.clone(),
        };
        Self::of(content, origin)
    }

    fn named_clips(&self) -> &[Clip] {
        &self.content.clips[1..]
    }
}

impl Content {
    /// Takes the named clips.
    pub fn new(image: Image, cels: Vec<Cel>, mut clips: Vec<Clip>) -> Self {
        clips.insert(0, Clip::new("", cels.iter().map(|cel| cel.length).enumerate()));
        Self { image, cels, clips, slices: Vec::new(), layers: Vec::new(), source: None }
    }

    fn with_images<'a>(&self, of_frame: impl Fn(usize) -> &'a Image) -> Self {
        let mut content = Self { image: of_frame(0).clone(), ..self.clone() };
        for (frame, cel) in content.cels.iter_mut().enumerate() {
            cel.image = of_frame(frame).clone();
        }
        content
    }
}

impl Cel {
    pub fn new(image: &Image, region: Region) -> Self {
        let (image, trim, name) = (image.clone(), Borders::default(), Arc::default());
        Self { region, trim, length: USUAL_LENGTH, image, name, anchor: None, nine_slice: None }
    }

    pub fn sprite(&self) -> Sprite {
        Sprite::new(&self.image).region(self.region).trim(self.trim)
    }
}

/// Beside the digest it compares what a reload must notice, but not the names of frames.
impl PartialEq for SpriteSheet {
    fn eq(&self, other: &Self) -> bool {
        let (one, two) = (&self.content, &other.content);
        let outfit = |cel: &Cel| (cel.anchor, cel.nine_slice);
        self.shares_memory_with(other)
            || self.digest == other.digest
                && one.slices == two.slices
                && one.cels.iter().map(outfit).eq(two.cels.iter().map(outfit))
                && one.source.as_ref().map(AssetFile::bytes)
                    == two.source.as_ref().map(AssetFile::bytes)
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
