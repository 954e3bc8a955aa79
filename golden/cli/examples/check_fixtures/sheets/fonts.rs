//! Bitmap fonts.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use flipstage::draw::bounds;
use flipstage::prelude::*;
use serde_json::{Value, json};

use super::{draw, read_json, same};
use crate::fixtures::{Fixtures, Outcome, compare};

pub fn fonts(fixtures: &Fixtures) -> Outcome<()> {
    let facts = read_json(&fixtures.folder.join("expected/facts.json"))?;
    let string = facts["text"].as_str().ok_or("the facts have no text")?;
    fixtures.each(&["fnt"], |file, name| {
        fixtures.preview(file, &[])?;
        let (font, name) = (Font::load(file)?, name.trim_end_matches("-xml"));
        let size = font.native_size().ok_or("it has no size of its own")?;
        let text = |string: &str| Text::new(string).font(&font).size(size).align(Align::Left);
        let mut stage = Game::new("ruler", 1, 1).start(0)?;
        let mut measure = |string: &str| {
            let entity =
                stage.world_mut().spawn(text(string).vertical_align(VerticalAlign::Baseline));
            let block = bounds(stage.world(), entity).expect("a text has bounds");
            [block.max.x, block.size().y, block.max.y].map(|it| it.round() as i64)
        };
        let (facts, [_, line_height, base]) = (&facts[name], measure("A"));
        same("line", &json!([line_height, base]), &json!([facts["line_height"], facts["base"]]))?;
        let advances: Value = string.lines().map(|line| measure(line)[0]).collect();
        same("advances", &advances, &facts["line_advances"])?;
        let counts =
            check_advances(&file.with_file_name(format!("{name}.fnt")), |it| measure(it)[0])?;
        same("counts", &json!(counts), &json!([facts["glyphs"], facts["kerning_pairs"]]))?;

        let expected = fixtures.folder.join(format!("expected/{name}.png"));
        let Region { width, height, .. } = Image::load(&expected)?.region();
        let corner = Transform::xy(4.0 - width as f32 / 2.0, height as f32 / 2.0 - 4.0);
        let node = scene![text(string).vertical_align(VerticalAlign::Top), corner];
        compare(&draw(node, width, height)?, &expected, &[(2, 0.0)])
    })
}

/// Measures each glyph and kerning pair that a font's text form lists, and counts both.
fn check_advances(path: &Path, mut width: impl FnMut(&str) -> i64) -> Outcome<[usize; 2]> {
    let (mut advances, mut pairs) = (BTreeMap::new(), BTreeMap::new());
    for line in fs::read_to_string(path)?.lines() {
        let number = |key: &str| {
            line.split_whitespace().find_map(|it| it.strip_prefix(key)?.parse::<i64>().ok())
        };
        let character = |key: &str| char::from_u32(number(key)? as u32);
        advances.extend(character("id=").zip(number("xadvance=")));
        pairs.extend(character("first=").zip(character("second=")).zip(number("amount=")));
    }
    // Text leaves out what is invisible, and breaks at what ends a line.
    let is_set = |it: &char| {
        !it.is_control()
            && !matches!(it, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{feff}')
    };
    for (character, advance) in advances.iter().filter(|(it, _)| is_set(it)) {
        same(&format!("{character:?}"), &width(&character.to_string()), advance)?;
    }
    for ((first, second), amount) in &pairs {
        if let Some((one, other)) = advances.get(first).zip(advances.get(second))
            && is_set(first)
            && is_set(second)
        {
            let pair = format!("{first}{second}");
            same(&pair, &width(&pair), &(one + other + amount))?;
        }
    }
    Ok([advances.len(), pairs.len()])
}
