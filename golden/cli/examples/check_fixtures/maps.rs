//! Levels.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use flipstage::prelude::*;
use flipstage::tiles::Side;
use serde_json::Value;

use crate::fixtures::{Fixtures, Outcome, Tolerance, compare};

/// The expected pictures that no level has been compared with.
struct Unused(RefCell<BTreeSet<PathBuf>>);

pub fn tiled(fixtures: &Fixtures) -> Outcome<()> {
    let folders = ["expected", "more/expected"].map(|it| fixtures.folder.join(it));
    let unused = Unused::of(&folders)?;
    fixtures.each(&["tmx", "xml", "tmj", "json"], |file, name| {
        let picture = match (name, fixtures.preview(file, &[])) {
            ("tiled_oblique", Err(error))
                if error.to_string().contains("orientation is oblique") =>
            {
                return Ok(());
            }
            ("tiled_base64_zlib_infinite", picture) => return picture.map(drop),
            (_, picture) => picture?,
        };
        let folder = &folders[usize::from(file.parent() == folders[1].parent())];
        let expected = unused.take(folder.join(format!("{name}.png")));
        let tolerance: Tolerance<'_> = match name {
            // Scaled and turned objects, objects between pixels, and turned tiles.
            "sandbox" => &[(3, 0.03)],
            "isometric_finite_diamond" => &[(3, 0.01)],
            "hexagonal_turned" => &[(64, 0.03)],
            _ => &[(3, 0.0)],
        };
        if !name.contains("_infinite") {
            return compare(&picture, &expected, tolerance);
        }
        // Tiled draws whole chunks, so the clear margins differ.
        let cut = tempfile::NamedTempFile::new()?;
        fs::write(&cut, trimmed(&Image::load(expected)?)?.to_png())?;
        compare(&trimmed(&picture)?, cut.path(), tolerance)
    })?;
    unused.check()
}

pub fn ldtk(fixtures: &Fixtures) -> Outcome<()> {
    let folder = fixtures.folder.join("expected");
    let unused = Unused::of(std::slice::from_ref(&folder))?;
    fixtures.each(&["ldtk"], |file, name| {
        let project = LdtkProject::load(file)?;
        check_neighbours(&project, file)?;
        for (index, level) in project.levels().enumerate() {
            let picture = fixtures.preview(file, &["--level", level.name()])?;
            if index == 0 && fixtures.preview(file, &[])? != picture {
                return Err("without `--level`, it is not the first level that is drawn".into());
            }
            // These have no tiles.
            if !matches!(name, "SeparateLevelFiles" | "multiWorldsTest") {
                let expected = unused.take(folder.join(format!("{name}.{}.png", level.name())));
                compare(&picture, &expected, &[(3, 0.0)])
                    .map_err(|it| format!("{}: {it}", level.name()))?;
            }
        }
        Ok(())
    })?;
    unused.check()
}

/// Each neighbour that the editor lists is found, on the same side.
fn check_neighbours(project: &LdtkProject, file: &Path) -> Outcome<()> {
    let json: Value = serde_json::from_slice(&fs::read(file)?)?;
    let list = |of: &Value, key: &str| of[key].as_array().cloned().unwrap_or_default();
    let worlds = list(&json, "worlds").into_iter().chain([json]);
    let levels: Vec<Value> = worlds.flat_map(|it| list(&it, "levels")).collect();
    let sides = [("n", Side::North), ("e", Side::East), ("s", Side::South), ("w", Side::West)];
    for (level, stated) in project.levels().zip(&levels) {
        for listed in list(stated, "__neighbours") {
            let other = levels.iter().find(|it| it["iid"] == listed["levelIid"]);
            let name = &other.ok_or("a neighbour is no level")?["identifier"];
            let side = sides.iter().find(|it| listed["dir"] == it.0).map(|it| it.1);
            if !level
                .neighbours()
                .any(|(own, it)| name == it.name() && side.is_none_or(|it| it == own))
            {
                return Err(format!("{} lacks its neighbour {name}", level.name()).into());
            }
        }
    }
    Ok(())
}

impl Unused {
    fn of(folders: &[PathBuf]) -> Outcome<Self> {
        let mut files = BTreeSet::new();
        for folder in folders {
            files.extend(fs::read_dir(folder)?.flatten().map(|it| it.path()));
        }
        Ok(Self(files.into()))
    }

    fn take(&self, file: PathBuf) -> PathBuf {
        self.0.borrow_mut().remove(&file);
        file
    }

    fn check(self) -> Outcome<()> {
        let left = self.0.into_inner();
        if left.is_empty() {
            Ok(())
        } else {
            Err(format!("no level was compared with {left:?}").into())
        }
    }
}

/// Without its clear margins.
fn trimmed(image: &Image) -> Outcome<Image> {
    let pixel = |x: u32, y: u32| image.pixel(x, y).unwrap_or(Color::TRANSPARENT);
    let (columns, rows) = (0..image.width(), 0..image.height());
    let used_columns = columns.clone().filter(|x| rows.clone().any(|y| pixel(*x, y).a > 0));
    let used_rows = rows.clone().filter(|y| columns.clone().any(|x| pixel(x, *y).a > 0));
    let span = |used: Vec<u32>| Some(*used.first()?..*used.last()? + 1);
    let spans = span(used_columns.collect()).zip(span(used_rows.collect()));
    let (columns, rows) = spans.ok_or("the picture is empty")?;
    let pixels = rows.clone().flat_map(|y| columns.clone().map(move |x| pixel(x, y)));
    let bytes: Vec<u8> = pixels.flat_map(|it| [it.r, it.g, it.b, it.a]).collect();
    Ok(Image::from_rgba(columns.len() as u32, rows.len() as u32, &bytes)?)
}
