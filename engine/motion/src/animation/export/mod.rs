//! Reading the JSON that Aseprite exports with a sprite sheet, and that packers write too.

mod frames;
mod marks;

use std::collections::{HashMap, HashSet};
use std::fmt;

use flipstage_core::Error;
use flipstage_core::asset::{AssetFile, Slice};
use flipstage_core::draw::Image;
use serde::Deserialize;
use serde_json::Value;

use super::clip::{Clip, check_steps};
use super::pages::Pages;
use super::sheet::{Cel, Content};
use super::timeline::{Timeline, Writer};
use frames::{Frames, Size};
pub(super) use marks::Tag;

#[derive(Deserialize)]
#[serde(expecting = "an object with `frames`")]
struct Export {
    frames: Option<Frames>,
    #[serde(default)]
    meta: Meta,
    /// The export for Phaser has a page for each picture, in place of `frames`.
    #[serde(default)]
    textures: Vec<Page>,
    /// The export for PixiJS has lists of frames' names.
    #[serde(default)]
    animations: Value,
}

#[derive(Deserialize)]
struct Page {
    image: Option<String>,
    #[serde(default)]
    size: Value,
    frames: Frames,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Meta {
    app: Value,
    version: Value,
    image: Option<String>,
    size: Value,
    #[serde(rename = "frameTags")]
    frame_tags: Vec<Tag>,
    slices: Value,
    /// The JSON files of the other pages.
    related_multi_packs: Value,
}

/// A sheet, as far as its files have been read.
#[derive(Default)]
struct Gathered {
    pages: Pages,
    cels: Vec<Cel>,
    clips: Vec<Clip>,
    slices: Vec<Slice>,
    /// The names of each one's frames, which may be on any page.
    animations: Vec<(String, Vec<String>)>,
    steps: usize,
}

pub(super) fn read(file: &AssetFile, text: &str) -> Result<Content, Error> {
    let (mut sheet, export) = (Gathered::default(), Export::parse(file, text)?);
    sheet.add(file, &export)?;
    let mut seen = HashSet::from([file.name().to_owned()]);
    for path in names(&export.meta.related_multi_packs).unwrap_or_default() {
        let related = file.beside_or_here(path)?;
        if seen.insert(related.name().to_owned()) {
            sheet.add(&related, &Export::parse(&related, &related.text()?)?)?;
        }
    }
    let Gathered { pages, cels, mut clips, slices, animations, .. } = sheet;
    let Some(image) = pages.first else { return Err(file.error("it has no frames")) };
    let named: HashMap<&str, usize> = cels.iter().map(|cel| &*cel.name).zip(0..).collect();
    for (clip, frames) in animations {
        let steps = frames.iter().map(|name| {
            let cause = format_args!("the animation {clip:?} has {name:?}, which is no frame");
            let frame = *named.get(name.as_str()).ok_or_else(|| file.error(cause))?;
            Ok((frame, cels[frame].length))
        });
        clips.push(Clip::new(&clip, steps.collect::<Result<Vec<_>, Error>>()?.into_iter()));
    }
    Ok(Content { slices, ..Content::new(image, cels, clips) })
}

impl Export {
    /// With its frames as a page, if they are on none.
    fn parse(file: &AssetFile, text: &str) -> Result<Self, Error> {
        let refuse = |cause: &dyn fmt::Display| {
            file.error(format_args!("it is not the JSON of an Aseprite sprite sheet: {cause}"))
        };
        let mut export: Self = serde_json::from_str(text).map_err(|it| refuse(&it))?;
        if let Some(frames) = export.frames.take() {
            let (image, size) = (export.meta.image.take(), export.meta.size.take());
            export.textures = vec![Page { image, size, frames }];
        }
        if export.textures.is_empty() { Err(refuse(&"it has no `frames`")) } else { Ok(export) }
    }
}

impl Gathered {
    fn add(&mut self, file: &AssetFile, export: &Export) -> Result<(), Error> {
        for page in export.textures.iter().filter(|page| !page.frames.listed.is_empty()) {
            let image = page.picture(file, export.textures.len() == 1)?;
            (self.add_page(&page.frames, &image, &export.meta))
                .map_err(|cause| cause.cannot("load", file.name()))?;
        }
        let known = self.animations.len();
        for (clip, frames) in export.animations.as_object().into_iter().flatten() {
            let Some(frames) = names(frames) else { continue };
            let frames: Vec<String> = frames.into_iter().map(str::to_owned).collect();
            // Each page's file may have all of an animation, or only its own part.
            match self.animations[..known].iter_mut().find(|(name, _)| name == clip) {
                Some((_, before)) if *before == frames => {}
                Some((_, before)) => before.extend(frames),
                None => self.animations.push((clip.clone(), frames)),
            }
        }
        Ok(())
    }

    /// A fault is the cause alone.
    fn add_page(&mut self, frames: &Frames, image: &Image, meta: &Meta) -> Result<(), Error> {
        let about = |what: fmt::Arguments<'_>, cause: Error| {
            Error::new(cause.kind(), format!("{what} {cause}"))
        };
        self.pages.open(image)?;
        let names: Vec<&str> = frames.listed.iter().map(|it| it.filename.as_str()).collect();
        let timeline = Timeline::of(&names, frames.is_list, &meta.frame_tags, meta.writer())?;
        let mut numbers = vec![0; names.len()];
        for &frame in &timeline.order {
            numbers[frame] = self.cels.len();
            let cel = frames.listed[frame].to_cel(image, &mut self.pages);
            self.cels.push(cel.map_err(|it| about(format_args!("frame {}", numbers[frame]), it))?);
        }
        let step = |frame: usize| (numbers[frame], self.cels[numbers[frame]].length);
        for (index, tag) in meta.frame_tags.iter().enumerate() {
            let fail = |cause: Error| about(format_args!("the tag {:?}", tag.name), cause);
            let Some(frames) = timeline.frames_of(index).map_err(fail)? else { continue };
            self.steps += frames.len();
            check_steps(self.steps)?;
            let tag = tag.to_frame_tag().map_err(fail)?;
            self.clips.push(Clip::of_tag(&tag, frames.into_iter().map(step).collect()));
        }
        self.slices.extend(marks::slices(&meta.slices)?.into_iter().filter_map(|slice| {
            Some(Slice { frame: numbers[timeline.frame_from(slice.frame)?], ..slice })
        }));
        Ok(())
    }
}

/// If it is a list of names, and not empty.
fn names(list: &Value) -> Option<Vec<&str>> {
    list.as_array().filter(|list| !list.is_empty())?.iter().map(Value::as_str).collect()
}

impl Page {
    /// The one that it names. The files may have been moved or renamed since, so next comes the one
    /// of that name beside the JSON, and then the namesake of a JSON with one page. `asset!` follows
    /// the same rules.
    fn picture(&self, file: &AssetFile, is_alone: bool) -> Result<Image, Error> {
        let last = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        let own = last(file.name());
        let namesake = format!("{}.png", own.rsplit_once('.').map_or(&*own, |(stem, _)| stem));
        let named = match self.image.as_deref().filter(|image| !image.is_empty()) {
            Some(image) if image.starts_with(['/', '\\']) || image.contains(':') => last(image),
            Some(image) => image.to_owned(),
            None => namesake.clone(),
        };
        let missing = match file.beside(&named) {
            Ok(found) => return found.decode(),
            Err(missing) => missing,
        };
        let found = file.beside(&last(&named));
        let found = if is_alone { found.or_else(|_| file.beside(&namesake)) } else { found };
        let found = found.map_err(|_| missing)?;
        let image: Image = found.decode()?;
        match Size::deserialize(&self.size) {
            Ok(Size { w, h }) if (w, h) != (image.width(), image.height()) => {
                Err(file.error(format_args!(
                    "it names `{named}`, which is missing, and `{}` is not {w} by {h} pixels, as \
                     that was: export the two together",
                    found.name()
                )))
            }
            _ => Ok(image),
        }
    }
}

impl Meta {
    fn writer(&self) -> Writer {
        let minor = self.version.as_str().and_then(|version| version.strip_prefix("1.2."));
        let minor = minor.and_then(|it| it.split(['-', '.']).next()?.parse::<u32>().ok());
        match minor {
            _ if !self.app.as_str().is_some_and(|app| app.contains("aseprite")) => Writer::Unknown,
            Some(14..=34) => Writer::Adjusting,
            _ => Writer::Aseprite,
        }
    }
}
