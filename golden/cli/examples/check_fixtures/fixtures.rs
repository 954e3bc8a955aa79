//! A folder of files, and the ways to draw and compare them.

use std::cell::Cell;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use flipstage::prelude::*;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// Each pair is a number of levels, and the share of pixels that may be further apart than that.
pub type Tolerance<'a> = &'a [(u8, f64)];

pub struct Fixtures {
    program: PathBuf,
    pub folder: PathBuf,
    passes: Cell<usize>,
    failures: Cell<usize>,
}

impl Fixtures {
    pub fn new(program: &Path, folder: &Path) -> Self {
        let (program, folder) = (program.to_owned(), folder.to_owned());
        Self { program, folder, passes: Cell::new(0), failures: Cell::new(0) }
    }

    /// Checks each file with one of these extensions, at any depth, but for the expected results.
    /// `check` is given its path and its stem.
    pub fn each(
        &self,
        extensions: &[&str],
        check: impl Fn(&Path, &str) -> Outcome<()>,
    ) -> Outcome<()> {
        let mut files = files(&self.folder)?;
        files.retain(|file| {
            extensions.iter().any(|it| file.extension().is_some_and(|own| own == *it))
        });
        if files.is_empty() {
            return Err(format!("{} has no {extensions:?} files", self.folder.display()).into());
        }
        for file in files {
            let outcome = check(&file, &file.file_stem().unwrap_or_default().to_string_lossy());
            let count = if outcome.is_ok() { &self.passes } else { &self.failures };
            count.set(count.get() + 1);
            outcome.unwrap_or_else(|error| eprintln!("{}: {error}", file.display()));
        }
        Ok(())
    }

    /// What `cargo flipstage preview` draws, or else its complaint.
    pub fn preview(&self, file: &Path, options: &[&str]) -> Outcome<Image> {
        let scratch = tempfile::tempdir()?;
        let out = scratch.path().join("preview.png");
        let mut command = Command::new(&self.program);
        let run = command.arg("preview").arg(file).arg("--png").arg(&out).args(options).output()?;
        if !run.status.success() {
            return Err(String::from_utf8_lossy(&run.stderr).trim().into());
        }
        Ok(Image::load(out)?)
    }

    /// Prints the count, and says whether all have passed.
    pub fn report(&self, name: &str) -> bool {
        let (passes, failures) = (self.passes.get(), self.failures.get());
        println!("{name}: {passes} of {} files give what is expected", passes + failures);
        passes > 0 && failures == 0
    }
}

/// Compares a picture with a PNG file. Pixels are as far apart as they look over black or over white.
pub fn compare(actual: &Image, expected: &Path, tolerance: Tolerance<'_>) -> Outcome<()> {
    let expected = Image::load(expected)?;
    let (width, height) = (expected.width(), expected.height());
    if actual.region() != expected.region() {
        return Err(format!("it is {actual:?}, not {width} by {height}").into());
    }
    if *actual == expected {
        return Ok(());
    }
    let mut counts = [0_u32; 256];
    for at in 0..width * height {
        let [one, other] = [actual, &expected].map(|image| {
            let color = image.pixel(at % width, at / width).unwrap_or(Color::TRANSPARENT);
            let over = |back: Color| back.lerp(color.with_alpha(255), f32::from(color.a) / 255.0);
            [over(Color::BLACK), over(Color::WHITE)].map(|it| [it.r, it.g, it.b])
        });
        let pairs = one.as_flattened().iter().zip(other.as_flattened());
        counts[usize::from(pairs.map(|(one, other)| one.abs_diff(*other)).max().unwrap_or(0))] += 1;
    }
    for &(levels, allowed) in tolerance {
        let count: u32 = counts[usize::from(levels) + 1..].iter().sum();
        let share = f64::from(count) / f64::from(width * height);
        if share > allowed {
            return Err(format!(
                "{:.3}% of its pixels are over {levels} levels off",
                100.0 * share
            )
            .into());
        }
    }
    Ok(())
}

fn files(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        match entry?.path() {
            path if path.ends_with("expected") => {}
            path if path.is_dir() => found.extend(files(&path)?),
            path => found.push(path),
        }
    }
    found.sort();
    Ok(found)
}
