//! Aseprite's JSON exports.

use std::fs;
use std::path::Path;

use flipstage::prelude::*;
use serde_json::Value;

/// Panics at a difference.
pub fn check(path: &Path) -> Option<()> {
    let sheet = SpriteSheet::load(path).expect("the sheet should load");
    let text = fs::read_to_string(path).ok()?;
    let stated: Value = serde_json::from_str(&text).ok()?;
    let frames: Vec<&Value> = match &stated["frames"] {
        Value::Object(named) => {
            let mut named: Vec<(&String, &Value)> = named.iter().collect();
            named.sort_by_key(|(name, _)| text.find(&format!("{name:?}")));
            named.into_iter().map(|(_, frame)| frame).collect()
        }
        listed => listed.as_array()?.iter().collect(),
    };
    assert_eq!(sheet.frame_count(), frames.len(), "frames of {path:?}");
    for (index, frame) in frames.iter().enumerate() {
        let [x, y, w, h] =
            ["x", "y", "w", "h"].map(|key| Some(frame["frame"][key].as_u64()? as u32));
        let found = (sheet.sprite(index).region, (sheet.duration(index) * 1e3).round() as u64);
        let expected = (Some(Region::new(x?, y?, w?, h?)), frame["duration"].as_u64()?);
        assert_eq!(found, expected, "frame {index} of {path:?}");
    }
    let tags = stated["meta"]["frameTags"].as_array()?;
    assert_eq!(sheet.clips().count(), tags.len(), "tags of {path:?}");
    for tag in tags {
        let expected = cycle(tag)?;
        let found: Vec<usize> = sheet.frames_of(tag["name"].as_str()?)?.collect();
        assert_eq!(found, expected, "{tag} of {path:?}");
    }
    Some(())
}

/// The frames of one cycle of a tag.
pub fn cycle(tag: &Value) -> Option<Vec<usize>> {
    let (from, to) = (tag["from"].as_u64()? as usize, tag["to"].as_u64()? as usize);
    Some(match tag["direction"].as_str()? {
        "forward" => (from..=to).collect(),
        "reverse" => (from..=to).rev().collect(),
        "pingpong" => (from..=to).chain((from + 1..to).rev()).collect(),
        _ => (from..=to).rev().chain(from + 1..to).collect(),
    })
}
