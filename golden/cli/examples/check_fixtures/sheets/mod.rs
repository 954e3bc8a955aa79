//! Sprite sheets, atlases and bitmap fonts.

mod exports;
mod fonts;

use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use flipstage::prelude::*;
use flipstage_raster::Renderer;
use serde_json::{Value, json};

use crate::fixtures::{Fixtures, Outcome, compare};
pub use fonts::fonts;

pub fn aseprite(fixtures: &Fixtures) -> Outcome<()> {
    fixtures.each(&["json"], |file, _| Ok(exports::check(file).ok_or("it lacks a field")?))?;
    let expected = fixtures.folder.join("native/expected");
    let facts = read_json(&expected.join("facts.json"))?;
    fixtures.each(&["aseprite", "ase"], |file, name| {
        let (sheet, facts) = (SpriteSheet::load(file)?, &facts[name]);
        let preview = fixtures.preview(file, &[])?;
        same("size", &json!([preview.width(), preview.height()]), &facts["size"])?;
        same("durations", &durations(&sheet), &facts["durations"])?;
        same("layers", &sheet.layers().collect(), &facts["layers"])?;
        same("slices", &slices(&sheet), &facts["slices"])?;
        let tags = facts["tags"].as_array().ok_or("it has no facts")?;
        let names = tags.iter().map(|tag| tag["name"].clone());
        same("tags", &sheet.clips().collect::<Value>(), &names.collect())?;
        for (name, tag) in sheet.clips().zip(tags) {
            same(name, &sheet.frames_of(name).map(Vec::from_iter), &exports::cycle(tag))?;
        }
        if matches!(name, "slice_advanced" | "user_data") {
            return Ok(());
        }
        compare(&preview, &expected.join(format!("{name}.0.png")), &[(2, 0.0)])?;
        compare_frames(&sheet, &expected, name, 2).map(drop)
    })
}

pub fn gif(fixtures: &Fixtures) -> Outcome<()> {
    let expected = fixtures.folder.join("expected");
    let facts = read_json(&expected.join("durations.json"))?;
    fixtures.each(&["gif"], |file, name| {
        let sheet = SpriteSheet::load(file)?;
        compare(
            &fixtures.preview(file, &[])?,
            &expected.join(format!("{name}.0.png")),
            &[(0, 0.0)],
        )?;
        same("frames", &sheet.frame_count(), &compare_frames(&sheet, &expected, name, 0)?)?;
        facts.get(name).map_or(Ok(()), |stated| same("durations", &durations(&sheet), stated))
    })
}

pub fn atlas(fixtures: &Fixtures) -> Outcome<()> {
    let expected = fixtures.folder.join("expected");
    let facts = read_json(&expected.join("facts.json"))?;
    fixtures.each(&["atlas"], |file, _| {
        let folder = file.parent().and_then(Path::file_name).unwrap_or_default();
        let (sheet, facts) = (SpriteSheet::load(file)?, &facts[&*folder.to_string_lossy()]);
        same("regions", &json!(sheet.frame_count()), &facts["regions"])?;
        same("preview", &fixtures.preview(file, &[])?, &picture(sheet.sprite(0))?)?;
        let regions = pictures_in(&expected.join(folder), "")?;
        for (name, path) in &regions {
            sheet.frame_named(name).ok_or(format!("it has no region {name}"))?;
            let sprite = sheet.sprite_named(name);
            let borders =
                sprite.nine_slice.map(|it| [it.left, it.right, it.top, it.bottom].map(Value::from));
            let stated = facts["nine_patches"]
                .get(name)
                .map(|it| ["left", "right", "top", "bottom"].map(|side| it[side].clone()));
            same(name, &borders, &stated)?;
            compare(&picture(sprite)?, path, &[(0, 0.0)]).map_err(|it| format!("{name}: {it}"))?;
        }
        if regions.is_empty() { Err("it has no pictures".into()) } else { Ok(()) }
    })
}

/// Each PNG at any depth, by its path without the extension.
fn pictures_in(folder: &Path, prefix: &str) -> Outcome<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
        match name.strip_suffix(".png") {
            Some(name) => found.push((name.to_owned(), path)),
            None => found.extend(pictures_in(&path, &format!("{name}/"))?),
        }
    }
    Ok(found)
}

/// Compares each frame that has a picture, and gives their count.
fn compare_frames(sheet: &SpriteSheet, folder: &Path, name: &str, levels: u8) -> Outcome<usize> {
    let paths = (0..).map(|frame| folder.join(format!("{name}.{frame}.png")));
    let paths: Vec<PathBuf> = paths.take_while(|path| path.exists()).collect();
    if paths.len() > sheet.frame_count() {
        return Err(format!("it has {} frames, not {}", sheet.frame_count(), paths.len()).into());
    }
    for (frame, path) in paths.iter().enumerate() {
        compare(&picture(sheet.sprite(frame))?, path, &[(levels, 0.0)])
            .map_err(|error| format!("frame {frame}: {error}"))?;
    }
    Ok(paths.len())
}

fn durations(sheet: &SpriteSheet) -> Value {
    (0..sheet.frame_count()).map(|frame| (sheet.duration(frame) * 1e3).round() as u64).collect()
}

fn slices(sheet: &SpriteSheet) -> Value {
    let named = sheet.slices().chunk_by(|one, other| one.name == other.name).map(|keys| {
        let stated = keys.iter().map(|it| {
            let bounds = json!([it.corner.x, it.corner.y, it.size.x, it.size.y]);
            let mut key = json!({ "frame": it.frame, "bounds": bounds });
            it.center.inspect(|it| key["center"] = json!([it.x, it.y, it.width, it.height]));
            it.pivot.inspect(|it| key["pivot"] = json!([it.x, it.y]));
            key
        });
        json!({ "name": *keys[0].name, "keys": stated.collect::<Value>() })
    });
    named.collect()
}

fn picture(sprite: Sprite) -> Outcome<Image> {
    let size = sprite.drawn_size().as_uvec2();
    draw(scene![sprite.anchor(0.5, 0.5)], size.x, size.y)
}

fn draw(node: Node, width: u32, height: u32) -> Outcome<Image> {
    let game = Game::new("check", width, height).background(Color::TRANSPARENT);
    Ok(Renderer::new().render_image(&game.spawn(node).start(0)?.display_list()?)?)
}

fn read_json(path: &Path) -> Outcome<Value> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

fn same<T: Debug + PartialEq>(what: &str, found: &T, expected: &T) -> Outcome<()> {
    if found == expected {
        Ok(())
    } else {
        Err(format!("{what}: {found:?}, not {expected:?}").into())
    }
}
