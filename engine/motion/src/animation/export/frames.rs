//! The frames of a JSON export.

use std::fmt;

use flipstage_core::Error;
use flipstage_core::draw::{Borders, Image, Region};
use flipstage_core::math::{uvec2, vec2};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::animation::clip::SECOND;
use crate::animation::pages::{Pages, Turn};
use crate::animation::parts::borders_around;
use crate::animation::sheet::{Cel, USUAL_LENGTH};

pub struct Frames {
    pub listed: Vec<Frame>,
    pub is_list: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    #[serde(default, deserialize_with = "text")]
    pub filename: String,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    /// The part of the canvas that was kept.
    sprite_source_size: Option<Area>,
    /// The canvas.
    source_size: Option<Size>,
    /// Milliseconds.
    duration: Option<f64>,
    /// In shares of the canvas from its top left corner. PixiJS's is the anchor.
    pivot: Option<Value>,
    anchor: Option<Value>,
    /// Of a nine-patch. Phaser has its centre instead.
    borders: Option<Value>,
    scale9_borders: Option<Value>,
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
pub struct Size {
    #[serde(deserialize_with = "whole")]
    pub w: u32,
    #[serde(deserialize_with = "whole")]
    pub h: u32,
}

impl Frame {
    /// A fault reads on from its name.
    pub(in crate::animation) fn to_cel(
        &self,
        page: &Image,
        pages: &mut Pages,
    ) -> Result<Cel, Error> {
        let Area { x, y, w, h } = self.frame;
        let turn = if self.rotated { Turn::Clockwise } else { Turn::None };
        let (image, Region { x, y, .. }) = pages.cut(page, Region::new(x, y, w, h), turn)?;
        let rest =
            |whole: u32, start: u32, length: u32| whole.checked_sub(start)?.checked_sub(length);
        let refuse = |fault: &str| Err(Error::invalid(fault));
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
        let pivot = self.pivot.as_ref().or(self.anchor.as_ref());
        Ok(Cel {
            trim: Borders { left: kept.x, right, top: kept.y, bottom },
            length: self
                .duration
                .map_or(USUAL_LENGTH, |it| (it * f64::from(SECOND / 1_000)) as u64),
            name: self.filename.as_str().into(),
            anchor: (pivot.and_then(|pivot| numbers(pivot, ["x", "y"])))
                .map(|[x, y]| vec2(x as f32, 1.0 - y as f32)),
            nine_slice: self.nine_slice(canvas),
            ..Cel::new(&image, Region::new(x + padding / 2, y + padding / 2, kept.w, kept.h))
        })
    }

    fn nine_slice(&self, canvas: Size) -> Option<Borders> {
        if let Some(center) = self.scale9_borders.as_ref().and_then(region) {
            return Some(borders_around(center, uvec2(canvas.w, canvas.h)));
        }
        let sides = numbers(self.borders.as_ref()?, ["left", "right", "top", "bottom"])?;
        let [left, right, top, bottom] = sides.map(|it| it as u32);
        Some(Borders { left, right, top, bottom })
    }
}

pub fn region(object: &Value) -> Option<Region> {
    let [x, y, width, height] = numbers(object, ["x", "y", "w", "h"])?.map(|it| it as u32);
    Some(Region::new(x, y, width, height))
}

pub fn numbers<const COUNT: usize>(object: &Value, keys: [&str; COUNT]) -> Option<[f64; COUNT]> {
    let mut numbers = [0.0; COUNT];
    for (number, key) in numbers.iter_mut().zip(keys) {
        *number = object[key].as_f64()?;
    }
    Some(numbers)
}

/// Some tools write every number with a decimal point.
pub fn whole<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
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
