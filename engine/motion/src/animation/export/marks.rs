//! The tags and slices of a JSON export.

use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::asset::{FrameTag, Slice};
use flipstage_core::math::{ivec2, uvec2};
use serde::Deserialize;
use serde_json::Value;

use super::frames::{numbers, region, whole};

#[derive(Deserialize)]
pub struct Tag {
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

    /// A fault reads on from its name.
    pub fn to_frame_tag(&self) -> Result<FrameTag, Error> {
        use Direction::{Pingpong, PingpongReverse, Reverse};
        let passes = self.repeat.as_ref().map_or(Ok(0), |repeat| {
            let passes = repeat.as_str().map_or_else(|| repeat.to_string().parse(), str::parse);
            passes.map_err(|_| {
                Error::invalid(format!("repeats {repeat} times, which is not a whole number"))
            })
        })?;
        let (name, (from, to)) = (self.name.clone(), self.ends());
        let is_reversed = matches!(self.direction, Reverse | PingpongReverse);
        let is_round_trip = matches!(self.direction, Pingpong | PingpongReverse);
        Ok(FrameTag { name, from, to, is_reversed, is_round_trip, passes })
    }
}

/// Their frames are places on the editor's timeline.
pub fn slices(listed: &Value) -> Result<Vec<Slice>, Error> {
    let mut slices: Vec<Slice> = Vec::new();
    for slice in listed.as_array().into_iter().flatten() {
        let name: Arc<str> = slice["name"].as_str().unwrap_or_default().into();
        for key in slice["keys"].as_array().into_iter().flatten() {
            let [x, y, width, height] = numbers(&key["bounds"], ["x", "y", "w", "h"])
                .ok_or_else(|| Error::invalid(format!("the slice {name:?} has no `bounds`")))?;
            slices.push(Slice {
                name: name.clone(),
                frame: key["frame"].as_f64().unwrap_or_default() as usize,
                corner: ivec2(x as i32, y as i32),
                size: uvec2(width as u32, height as u32),
                center: region(&key["center"]),
                pivot: numbers(&key["pivot"], ["x", "y"]).map(|[x, y]| ivec2(x as i32, y as i32)),
            });
        }
    }
    Ok(slices)
}
