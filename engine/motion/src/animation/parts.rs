//! The parts of a sheet that have names: frames, slices and layers.

use flipstage_core::Error;
use flipstage_core::asset::{Asset, Slice};
use flipstage_core::draw::{Borders, Region, Sprite};
use flipstage_core::math::{UVec2, uvec2, vec2};

use super::SpriteSheet;
use super::pages::paint;
use super::sheet::Cel;

/// How many names a complaint lists.
const MOST_LISTED: usize = 40;

impl SpriteSheet {
    /// A sprite of the frame or slice with this name, or else of the first frame of that clip. Its
    /// anchor is the file's pivot, and its nine-slice borders are the file's too.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let image = Image::from_rgba(32, 16, &[255; 32 * 16 * 4])?;
    /// let sheet = SpriteSheet::grid(&image, 16, 16).with_clip("open", [1], 1.0);
    /// assert_eq!(sheet.sprite_named("open"), sheet.sprite(1));
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    ///
    /// # Panics
    /// If nothing has that name. The message lists the names that there are.
    #[track_caller]
    pub fn sprite_named(&self, name: &str) -> Sprite {
        let frame = || Some(self.cel(self.frame_named(name)?).clone());
        let slice = || Some(self.cut(self.shown_slices().find(|it| *it.name == *name)?));
        let clip = || Some(self.cel(self.frames_of(name)?.next()?).clone());
        let Some(cel) = frame().or_else(slice).or_else(clip) else {
            let slices = self.slices().iter().map(|slice| &*slice.name);
            let names = self.clips().chain(slices).chain(self.frame_names());
            let mut names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
            names.dedup();
            let more = if names.len() > MOST_LISTED { " and more" } else { "" };
            names.truncate(MOST_LISTED);
            panic!("the sheet has no frame, slice or clip {name:?}: it has {names:?}{more}")
        };
        cel.dressed()
    }

    /// The number of the frame with this name. A packer's `coin.png` is also called `coin`.
    pub fn frame_named(&self, name: &str) -> Option<usize> {
        let has_stem = |own: &str| own.rsplit_once('.').is_some_and(|(stem, _)| stem == name);
        let exact = self.frame_names().position(|own| own == name && !own.is_empty());
        exact.or_else(|| self.frame_names().position(has_stem))
    }

    /// The name of each frame in turn. It is empty where the file gives none.
    pub fn frame_names(&self) -> impl Iterator<Item = &str> {
        self.content().cels.iter().map(|cel| &*cel.name)
    }

    /// Aseprite's slices. One that moves is here once for each place.
    pub fn slices(&self) -> &[Slice] {
        &self.content().slices
    }

    /// Where a slice is in a frame, or `None` if it is hidden then or there is no such slice.
    pub fn slice(&self, name: &str, frame: usize) -> Option<&Slice> {
        let begun = self.slices().iter().filter(|it| *it.name == *name && it.frame <= frame);
        begun.max_by_key(|it| it.frame).filter(|it| it.size.min_element() > 0)
    }

    /// The names of an Aseprite file's layers and groups, from the back. Other files have none.
    pub fn layers(&self) -> impl Iterator<Item = &str> {
        self.content().layers.iter().map(String::as_str)
    }

    /// The same sheet with only these layers and groups of its Aseprite file, even if they are
    /// hidden there. A name may be a path, such as `hero/arm`. It draws every frame anew, so keep
    /// the result.
    ///
    /// # Errors
    /// If there is no layer of such a name.
    pub fn with_layers(&self, names: &[&str]) -> Result<Self, Error> {
        self.redrawn(names.iter().map(|name| (*name).to_owned()).collect())
    }

    /// A sprite of one of this sheet's frames or slices, with the picture that `newer` has for it.
    pub(super) fn same_part_of(&self, newer: &Self, sprite: &Sprite) -> Option<Sprite> {
        let (old, frame) = self.part_behind(sprite)?;
        if newer.part_behind(sprite).is_some() {
            return None;
        }
        let new = match frame {
            None => newer.cut(newer.shown_slices().find(|it| it.name == old.name)?),
            Some(frame) if old.name.is_empty() => newer.content().cels.get(frame)?.clone(),
            Some(_) => newer.cel(newer.frame_named(&old.name)?).clone(),
        };
        let mut sprite = sprite.clone();
        let new = match sprite.nine_slice {
            Some(_) if sprite.nine_slice == old.dressed().nine_slice => new.dressed(),
            nine_slice => Cel { nine_slice, ..new }.dressed(),
        };
        (sprite.image, sprite.region, sprite.trim, sprite.nine_slice) =
            (new.image, new.region, new.trim, new.nine_slice);
        Some(sprite)
    }

    /// What the sprite was taken from, and that frame's number unless it is a slice.
    fn part_behind(&self, sprite: &Sprite) -> Option<(Cel, Option<usize>)> {
        let is_shown = |cel: &Cel| {
            (sprite.region, sprite.trim) == (Some(cel.region), cel.trim)
                && cel.image.is_clone_of(&sprite.image)
        };
        match self.content().cels.iter().position(is_shown) {
            Some(frame) => Some((self.cel(frame).clone(), Some(frame))),
            None => Some((self.shown_slices().map(|it| self.cut(it)).find(is_shown)?, None)),
        }
    }

    fn shown_slices(&self) -> impl Iterator<Item = &Slice> {
        self.slices().iter().filter(|it| it.size.min_element() > 0 && it.frame < self.frame_count())
    }

    /// The part of its frame that a slice covers.
    fn cut(&self, slice: &Slice) -> Cel {
        let cel = self.cel(slice.frame);
        // Along one axis: where in the region it starts, its pixels, and the clear ones either side.
        let overlap = |corner: i32, size: u32, margin: u32, kept: u32| {
            let (start, size) = (i64::from(corner) - i64::from(margin), i64::from(size));
            let [first, last] = [start, start + size].map(|it| it.clamp(0, kept.into()));
            let before = (first - start).clamp(0, size);
            [first, last - first, before, size - before - (last - first)].map(|it| it as u32)
        };
        let Slice { corner, size, .. } = *slice;
        let [x, width, left, right] = overlap(corner.x, size.x, cel.trim.left, cel.region.width);
        let [y, height, top, bottom] = overlap(corner.y, size.y, cel.trim.top, cel.region.height);
        let pivot = slice.pivot.map(|pivot| pivot.as_vec2() / size.as_vec2());
        Cel {
            name: slice.name.clone(),
            trim: Borders { left, right, top, bottom },
            anchor: pivot.map(|pivot| vec2(pivot.x, 1.0 - pivot.y)),
            nine_slice: slice.center.map(|center| borders_around(center, size)),
            ..Cel::new(&cel.image, Region::new(cel.region.x + x, cel.region.y + y, width, height))
        }
    }
}

pub(super) fn borders_around(center: Region, size: UVec2) -> Borders {
    let far = size.saturating_sub(uvec2(center.x, center.y));
    let far = far.saturating_sub(uvec2(center.width, center.height));
    Borders { left: center.x, right: far.x, top: center.y, bottom: far.y }
}

impl Cel {
    /// With its pivot and its borders.
    fn dressed(&self) -> Sprite {
        let mut sprite = self.sprite();
        sprite.anchor = self.anchor.unwrap_or(sprite.anchor);
        let Some(Borders { left, right, top, bottom }) = self.nine_slice else { return sprite };
        let (size, region) = (sprite.drawn_size().as_uvec2(), self.region);
        // Nine slices are cut from the region alone, so that must hold what was trimmed.
        if self.trim != Borders::default() {
            let whole = paint(size.x, size.y, &|x, y| {
                let x = x.checked_sub(self.trim.left).filter(|x| *x < region.width)?;
                let y = y.checked_sub(self.trim.top).filter(|y| *y < region.height)?;
                self.image.pixel(region.x + x, region.y + y)
            });
            let Ok(whole) = whole else { return sprite };
            (sprite.region, sprite.trim) = (Some(whole.region()), Borders::default());
            sprite.image = whole;
        }
        sprite.nine_slice(Borders { left, right, top, bottom })
    }
}
