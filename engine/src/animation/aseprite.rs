//! Reading the JSON that Aseprite exports with a sprite sheet.

use std::fmt;

use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::SpriteSheet;
use super::clip::{Clip, SECOND};
use super::sheet::{Cel, USUAL_LENGTH};
use crate::asset::{Asset, AssetError, AssetFile};
use crate::draw::{Borders, Image, Region};

/// In all tags together. A small file could otherwise ask for a great deal of memory.
const MOST_STEPS: usize = 1 << 20;

/// Aseprite's JSON, in the array form or the hash form, and the PNG that it names. Frames are
/// numbered in the order of the file, whatever their keys.
impl Asset for SpriteSheet {
    fn read(file: &AssetFile) -> Result<Self, AssetError> {
        let Export { frames, meta } = serde_json::from_str(&file.text()?).map_err(|error| {
            file.error(format_args!("it is not the JSON of an Aseprite sprite sheet: {error}"))
        })?;
        if frames.is_empty() {
            return Err(file.error("it has no frames"));
        }
        let image: Image = file.beside(&meta.image_path(file.name()))?.decode()?;
        let cels = frames.iter().enumerate().map(|(index, frame)| {
            frame.to_cel(&image).map_err(|cause| file.error(format_args!("frame {index} {cause}")))
        });
        let cels: Vec<Cel> = cels.collect::<Result<_, _>>()?;
        let mut clips: Vec<Clip> = Vec::new();
        let mut steps: usize = 0;
        for tag in &meta.frame_tags {
            let fail = |cause: String| file.error(format_args!("the tag {:?} {cause}", tag.name));
            clips.push(tag.to_clip(&cels).map_err(fail)?);
            steps += tag.to - tag.from + 1;
            if steps > MOST_STEPS {
                return Err(
                    file.error(format_args!("its tags span over {MOST_STEPS} frames in all"))
                );
            }
        }
        Ok(Self::new(image, cels, clips))
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `frames` and `meta`")]
struct Export {
    #[serde(deserialize_with = "in_file_order")]
    frames: Vec<Frame>,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    #[serde(default)]
    frame_tags: Vec<Tag>,
}

impl Meta {
    /// Older versions wrote a full path on the artist's machine. `asset!` follows the same rules.
    fn image_path(&self, own_name: &str) -> String {
        let last = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        match self.image.as_deref().filter(|image| !image.is_empty()) {
            Some(image) if image.starts_with(['/', '\\']) || image.contains(':') => last(image),
            Some(image) => image.to_owned(),
            None => {
                let name = last(own_name);
                format!("{}.png", name.rsplit_once('.').map_or(&*name, |(stem, _)| stem))
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Area,
    #[serde(default)]
    rotated: bool,
    /// The part of the canvas that was kept.
    sprite_source_size: Option<Area>,
    /// The canvas.
    source_size: Option<Size>,
    /// Milliseconds.
    duration: Option<u32>,
}

#[derive(Deserialize, Clone, Copy)]
struct Area {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

#[derive(Deserialize, Clone, Copy)]
struct Size {
    w: u32,
    h: u32,
}

impl Frame {
    fn to_cel(&self, image: &Image) -> Result<Cel, String> {
        let Area { x, y, w, h } = self.frame;
        let rest =
            |whole: u32, start: u32, length: u32| whole.checked_sub(start)?.checked_sub(length);
        if self.rotated {
            return Err("is rotated in the image: pack the sheet without rotation".to_owned());
        }
        if rest(image.width(), x, w).and(rest(image.height(), y, h)).is_none() {
            return Err(format!(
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
            let Area { w: kept_w, h: kept_h, .. } = kept;
            return Err(format!("is {w} by {h} pixels, but its source is {kept_w} by {kept_h}"));
        };
        let (Some(right), Some(bottom)) =
            (rest(canvas.w, kept.x, kept.w), rest(canvas.h, kept.y, kept.h))
        else {
            return Err(format!("is not inside its canvas of {} by {}", canvas.w, canvas.h));
        };
        if kept.w == 0 || kept.h == 0 {
            return Err("has no pixels".to_owned());
        }
        if self.duration == Some(0) {
            return Err("lasts 0 milliseconds, but the least is 1".to_owned());
        }
        Ok(Cel {
            region: Region::new(x + padding / 2, y + padding / 2, kept.w, kept.h),
            trim: Borders { left: kept.x, right, top: kept.y, bottom },
            length: self
                .duration
                .map_or(USUAL_LENGTH, |duration| u64::from(duration) * (SECOND / 1_000)),
        })
    }
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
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
    fn to_clip(&self, cels: &[Cel]) -> Result<Clip, String> {
        let Self { from, to, direction, .. } = *self;
        if from > to || to >= cels.len() {
            return Err(format!(
                "runs from frame {from} to {to}, but the sheet has 0 to {}: \
                 export it with empty frames too",
                cels.len() - 1
            ));
        }
        let mut frames: Vec<(usize, u64)> = (from..=to).map(|at| (at, cels[at].length)).collect();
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
            Err(_) => Err(format!("repeats {repeat} times, which is not a whole number")),
        }
    }
}

/// The keys of the hash form are names such as `hero 10.ase`, whose sorted order is not the frames'.
fn in_file_order<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames(Vec<Frame>);

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("an array or an object of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Vec<Frame>, A::Error> {
            while let Some(frame) = items.next_element()? {
                self.0.push(frame);
            }
            Ok(self.0)
        }

        fn visit_map<A: MapAccess<'de>>(mut self, mut items: A) -> Result<Vec<Frame>, A::Error> {
            while let Some((IgnoredAny, frame)) = items.next_entry()? {
                self.0.push(frame);
            }
            Ok(self.0)
        }
    }

    input.deserialize_any(Frames(Vec::new()))
}
