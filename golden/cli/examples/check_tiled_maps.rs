//! Checks `cargo flipstage preview` against pictures from Tiled's own rasterizer:
//! `cargo run --example check_tiled_maps -- target/debug/cargo-flipstage FOLDER`.
//!
//! For each `NAME.tmx` at any depth, `FOLDER/expected/NAME.png` holds that picture, and no pixel may
//! be more than 3 levels off. In a map with scaled and turned objects, 3% of them may.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use flipstage::asset::Asset;
use flipstage::draw::{Color, Image};

type Outcome<T> = Result<T, Box<dyn Error>>;

const LEVELS: u8 = 3;
/// The map with scaled and turned objects.
const RESAMPLED: &str = "sandbox";
/// The map that has no picture, and must only load.
const INFINITE: &str = "tiled_base64_zlib_infinite";
/// The map that must be refused.
const OBLIQUE: &str = "tiled_oblique";

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [program, folder] = &arguments[..] else {
        eprintln!("usage: check_tiled_maps PROGRAM FOLDER");
        return ExitCode::from(2);
    };
    match check_folder(program, folder) {
        Ok(count) => {
            println!("{count} maps give what is expected");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {}: {error}", folder.display());
            ExitCode::FAILURE
        }
    }
}

fn check_folder(program: &Path, folder: &Path) -> Outcome<usize> {
    let (maps, expected) = (files(folder, "tmx")?, folder.join("expected"));
    let has_map =
        |picture: &&PathBuf| maps.iter().any(|map| map.file_stem() == picture.file_stem());
    if let Some(orphan) = files(&expected, "png")?.iter().find(|picture| !has_map(picture)) {
        return Err(format!("no map goes with {}", orphan.display()).into());
    }
    let mut failures: usize = 0;
    for map in &maps {
        if let Err(error) = check_map(program, map, &expected) {
            eprintln!("{}: {error}", map.display());
            failures += 1;
        }
    }
    match (maps.len(), failures) {
        (0, _) => Err("there are no maps here".into()),
        (count, 0) => Ok(count),
        (count, _) => Err(format!("{failures} of {count} maps failed").into()),
    }
}

fn check_map(program: &Path, map: &Path, expected: &Path) -> Outcome<()> {
    let (name, scratch) =
        (map.file_stem().unwrap_or_default().to_string_lossy(), tempfile::tempdir()?);
    let out: PathBuf = scratch.path().join("preview.png");
    let run = Command::new(program).arg("preview").arg(map).arg("--png").arg(&out).output()?;
    let complaint = String::from_utf8_lossy(&run.stderr);
    if name == OBLIQUE {
        let is_refused: bool =
            run.status.code() == Some(1) && complaint.contains("orientation is oblique");
        return if is_refused {
            Ok(())
        } else {
            Err(format!("it is not refused by name: {complaint}").into())
        };
    }
    if !run.status.success() {
        return Err(complaint.trim().into());
    }
    let actual: Image = Image::load(&out)?;
    if name == INFINITE {
        return Ok(());
    }
    let expected: Image = Image::load(expected.join(format!("{name}.png")))?;
    let share: f64 = share_that_differs(&actual, &expected)?;
    if share > if name == RESAMPLED { 0.03 } else { 0.0 } {
        return Err(format!("{}% of its pixels differ", 100.0 * share).into());
    }
    Ok(())
}

fn share_that_differs(actual: &Image, expected: &Image) -> Outcome<f64> {
    let (width, height) = (expected.width(), expected.height());
    if actual.region() != expected.region() {
        return Err(format!("its size is not {width} by {height}").into());
    }
    if actual == expected {
        return Ok(0.0);
    }
    let differs = |at: &u32| {
        let [one, other] = [actual, expected].map(|image| {
            image.pixel(at % width, at / width).map_or([0; 4], |Color { r, g, b, a }| [r, g, b, a])
        });
        one.into_iter().zip(other).any(|(one, other)| one.abs_diff(other) > LEVELS)
    };
    Ok((0..width * height).filter(differs).count() as f64 / f64::from(width * height))
}

fn files(folder: &Path, extension: &str) -> Outcome<Vec<PathBuf>> {
    let mut found: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(folder)? {
        match entry?.path() {
            path if path.is_dir() => found.extend(files(&path, extension)?),
            path if path.extension().is_some_and(|own| own == extension) => found.push(path),
            _ => {}
        }
    }
    found.sort();
    Ok(found)
}
