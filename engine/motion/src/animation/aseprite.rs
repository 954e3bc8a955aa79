//! Reading the JSON that Aseprite exports with a sprite sheet, and that packers write too.

use std::collections::BTreeMap;
use std::fmt;

use flipstage_core::Error;
use flipstage_core::asset::{Asset, AssetFile, Role};
use flipstage_core::draw::{Borders, Image, Region};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::SpriteSheet;
use super::clip::{Clip, SECOND};
use super::sheet::{Cel, USUAL_LENGTH};
use super::timeline::{Timeline, Writer};

/// In all tags together. A small file could otherwise ask for a great deal of memory.
const MOST_STEPS: usize = 1 << 20;

/// The JSON of Aseprite or TexturePacker, in the array form or the hash form, and its PNG.
impl Asset for SpriteSheet {
    fn read(file: &AssetFile) -> Result<Self, Error> {
        let Export { frames, meta, animations, .. } =
            Export::parse(file).map_err(|error| file.mistaken_for(Role::Sheet).unwrap_or(error))?;
        let Some(Frames { listed, is_list }) = frames.filter(|it| !it.listed.is_empty()) else {
            return Err(file.error("it has no frames"));
        };
        let image = meta.picture(file)?;
        let names: Vec<&str> = listed.iter().map(|frame| frame.filename.as_str()).collect();
        let timeline = Timeline::of(&names, is_list, &meta.frame_tags, meta.writer())
            .map_err(|it| file.error(it))?;
        let (mut cels, mut numbers) = (Vec::new(), vec![0; listed.len()]);
        for (number, &frame) in timeline.order.iter().enumerate() {
            let fail = |cause: Error| file.error(format_args!("frame {number} {cause}"));
            cels.push(listed[frame].to_cel(&image).map_err(fail)?);
            numbers[frame] = number;
        }
        let step = |frame: usize| (numbers[frame], cels[numbers[frame]].length);
        let mut clips: Vec<Clip> = Vec::new();
        let mut steps: usize = 0;
        for (index, tag) in meta.frame_tags.iter().enumerate() {
            let fail = |cause: Error| file.error(format_args!("the tag {:?} {cause}", tag.name));
            let Some(frames) = timeline.frames_of(index).map_err(fail)? else { continue };
            steps += frames.len();
            if steps > MOST_STEPS {
                return Err(
                    file.error(format_args!("its tags span over {MOST_STEPS} frames in all"))
                );
            }
            clips.push(tag.to_clip(frames.into_iter().map(step).collect()).map_err(fail)?);
        }
        let named: BTreeMap<&str, usize> = names.into_iter().zip(0..).collect();
        for (clip, frames) in name_lists(&animations) {
            let steps = frames.into_iter().map(|name| {
                let cause = format_args!("the animation {clip:?} has {name:?}, which is no frame");
                named.get(name).copied().map(step).ok_or_else(|| file.error(cause))
            });
            clips.push(Clip::new(clip, steps.collect::<Result<Vec<_>, _>>()?.into_iter()));
        }
        Ok(Self::new(image, cels, clips))
    }

    fn is_clone_of(&self, other: &Self) -> bool {
        self.shares_memory_with(other)
    }
}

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

struct Frames {
    listed: Vec<Frame>,
    is_list: bool,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    app: Value,
    version: Value,
    image: Option<String>,
    size: Value,
    frame_tags: Vec<Tag>,
}

impl Export {
    /// With its only page in the place of the frames.
    fn parse(file: &AssetFile) -> Result<Self, Error> {
        let refuse = |cause: &dyn fmt::Display| {
            file.error(format_args!("it is not the JSON of an Aseprite sprite sheet: {cause}"))
        };
        let mut export: Self = serde_json::from_str(&file.text()?).map_err(|it| refuse(&it))?;
        match (export.frames.is_some(), export.textures.pop()) {
            (true, _) => {}
            (false, None) => return Err(refuse(&"it has no `frames`")),
            (false, Some(page)) if export.textures.is_empty() => {
                (export.frames, export.meta.image, export.meta.size) =
                    (Some(page.frames), page.image, page.size);
            }
            (false, Some(_)) => {
                return Err(file.error(format_args!(
                    "it has {} pages of textures, but a sheet has one picture: \
                     pack it without Multipack",
                    export.textures.len() + 1
                )));
            }
        }
        Ok(export)
    }
}

/// The entries that are lists of names, and not empty.
fn name_lists(animations: &Value) -> impl Iterator<Item = (&str, Vec<&str>)> {
    animations.as_object().into_iter().flatten().filter_map(|(clip, frames)| {
        let frames: Option<Vec<&str>> = frames.as_array()?.iter().map(Value::as_str).collect();
        Some((clip.as_str(), frames.filter(|it| !it.is_empty())?))
    })
}

impl Meta {
    /// The one that it names. The files may have been moved or renamed since, so next comes the one
    /// of that name beside the JSON, and then the JSON's namesake. `asset!` follows the same rules.
    fn picture(&self, file: &AssetFile) -> Result<Image, Error> {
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
        let found = file.beside(&last(&named)).or_else(|_| file.beside(&namesake));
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

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default, deserialize_with = "text")]
    filename: String,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    /// The part of the canvas that was kept.
    sprite_source_size: Option<Area>,
    /// The canvas.
    source_size: Option<Size>,
    /// Milliseconds.
    duration: Option<f64>,
}

#[derive(Deserialize, Clone, Copy)]
struct Area {
    #[serde(deserialize_with = "whole")]
    x: u32,
    #[serde(deserialize_with = "whole")]
    y: u32,
    #[serde(deserialize_with = "whole")]
    w: u32,
    #[serde(deserialize_with = "whole")]
    h: u32,
}

#[derive(Deserialize, Clone, Copy)]
struct Size {
    #[serde(deserialize_with = "whole")]
    w: u32,
    #[serde(deserialize_with = "whole")]
    h: u32,
}

impl Frame {
    fn to_cel(&self, image: &Image) -> Result<Cel, Error> {
        let Area { x, y, w, h } = self.frame;
        let rest =
            |whole: u32, start: u32, length: u32| whole.checked_sub(start)?.checked_sub(length);
        let refuse = |fault: &str| Err(Error::invalid(fault));
        if self.rotated {
            return refuse("is rotated in the image: pack the sheet without rotation");
        }
        if rest(image.width(), x, w).and(rest(image.height(), y, h)).is_none() {
            return refuse(&format!(
                "is {w} by {h} pixels at ({x}, {y}), which is not inside its image of {} by {}: \
                 export the two together",
                image.width(),
                image.height()
            ));
        }
        let kept = self.sprite_source_size.unwrap_or(Area { x: 0, y: 0, w, h });
        let canvas = self.source_size.unwrap_or(Size { w: kept.w, h: kept.h });
        // Aseprite counts inner padding as part of the frame, but not of what was kept.
        let padding = w.checked_sub(kept.w).filter(|both| both % 2 == 0);
        let Some(padding) = padding.filter(|both| h.checked_sub(kept.h) == Some(*both)) else {
            return refuse(&format!(
                "is {w} by {h} pixels, but its source is {} by {}",
                kept.w, kept.h
            ));
        };
        let (Some(right), Some(bottom)) =
            (rest(canvas.w, kept.x, kept.w), rest(canvas.h, kept.y, kept.h))
        else {
            return refuse(&format!("is not inside its canvas of {} by {}", canvas.w, canvas.h));
        };
        if kept.w == 0 || kept.h == 0 {
            return refuse("has no pixels");
        }
        if let Some(duration) = self.duration.filter(|it| *it < 1.0) {
            return refuse(&format!("lasts {duration} milliseconds, but the least is 1"));
        }
        Ok(Cel {
            region: Region::new(x + padding / 2, y + padding / 2, kept.w, kept.h),
            trim: Borders { left: kept.x, right, top: kept.y, bottom },
            length: self
                .duration
                .map_or(USUAL_LENGTH, |it| (it * f64::from(SECOND / 1_000)) as u64),
        })
    }
}

#[derive(Deserialize)]
pub(super) struct Tag {
    pub name: String,
    #[serde(deserialize_with = "whole")]
    from: u32,
    #[serde(deserialize_with = "whole")]
    to: u32,
    #[serde(default)]
    direction: Direction,
    /// A number, which Aseprite writes in quotes. 0 means without end.
    repeat: Option<Value>,
}

#[derive(Deserialize, Clone, Copy, Default)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

impl Tag {
    /// Its first and last place on the timeline.
    pub fn ends(&self) -> (usize, usize) {
        (self.from as usize, self.to as usize)
    }

    /// Takes its frames from first to last, each with its flicks.
    fn to_clip(&self, mut frames: Vec<(usize, u64)>) -> Result<Clip, Error> {
        let direction = self.direction;
        if matches!(direction, Direction::Reverse | Direction::PingpongReverse) {
            frames.reverse();
        }
        let clip = match direction {
            Direction::Forward | Direction::Reverse => Clip::new(&self.name, frames.into_iter()),
            Direction::Pingpong | Direction::PingpongReverse => {
                Clip::round_trip(&self.name, &frames)
            }
        };
        let Some(repeat) = &self.repeat else { return Ok(clip) };
        match repeat.as_str().map_or_else(|| repeat.to_string().parse(), str::parse) {
            Ok(0) => Ok(clip),
            Ok(passes) => Ok(clip.ending_after(passes)),
            Err(_) => {
                Err(Error::invalid(format!("repeats {repeat} times, which is not a whole number")))
            }
        }
    }
}

/// Some tools write every number with a decimal point.
fn whole<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    let number = f64::deserialize(input)?;
    let whole = Some(number as u32).filter(|whole| f64::from(*whole) == number);
    whole.ok_or_else(|| de::Error::custom(format_args!("{number} is not a whole number from 0")))
}

/// A name may be a bare number.
fn text<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Ok(match Value::deserialize(input)? {
        Value::String(text) => text,
        other => other.to_string(),
    })
}

/// A map would lose the order of the hash form, and the frames that share a key.
impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self { listed: Vec::new(), is_list: false })
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an array or an object of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(frame) = items.next_element()? {
            self.listed.push(frame);
        }
        Ok(Self { is_list: true, ..self })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some((filename, frame)) = items.next_entry()? {
            self.listed.push(Frame { filename, ..frame });
        }
        Ok(self)
    }
}
