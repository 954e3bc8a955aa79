//! The check of a picture against its golden.

use std::panic::Location;
use std::path::Path;
use std::{fs, io};

use flipstage::run::__private::write_atomically;

use crate::explain::{Comparison, compare, diff_image};
use crate::name;
use crate::picture::Picture;
use crate::results::{self, Change, ChangeKind};
use crate::site::Test;

/// An error is the lines of a report.
pub(crate) fn check(
    test: &Test,
    name: &str,
    actual: &Picture,
    ticks: u64,
    place: &Location<'_>,
) -> Result<(), String> {
    name::check(name)?;
    let golden = test.goldens.join(format!("{name}.png"));
    name::claim(&golden)?;
    // A suite may run where nothing can be written. Only `prune` needs this, and it runs its own.
    _ = results::update(test, |record| _ = record.used.insert(name.into()));

    let (kind, comparison, expected) = match read(&golden) {
        Ok(Some(expected)) => match compare(&expected, actual) {
            Some(comparison) => (ChangeKind::Different, comparison, Some(expected)),
            None => return Ok(()),
        },
        Ok(None) => {
            name::check_case(&test.store, &golden)?;
            (ChangeKind::Missing, Comparison::only("there is no golden yet"), None)
        }
        Err(cause) => (ChangeKind::Unreadable, Comparison::only(cause), None),
    };
    if test.updates {
        write(&golden, &actual.to_png())?;
        eprintln!("stored {}", golden.display());
        return Ok(());
    }
    let mut report = format!("{comparison}\ngolden: {}", golden.display());
    let Comparison { summary, causes, area } = comparison;
    let (name, place) = (name.into(), place.to_string());
    let change = Change { name, kind, ticks, place, summary, causes, area, is_rejected: false };
    report +=
        &keep(test, change, expected.as_ref(), actual).unwrap_or_else(|error| format!("\n{error}"));
    Err(report)
}

fn read(golden: &Path) -> Result<Option<Picture>, String> {
    match fs::read(golden) {
        Ok(bytes) => Picture::from_png(&golden.to_string_lossy(), &bytes).map(Some),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("the golden cannot be read: {error}")),
    }
}

/// Writes a file whole or not at all, and with the folders that it needs.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    results::make_folder(path.parent().unwrap_or(path))?;
    write_atomically(path, bytes).map_err(|error| error.to_string())
}

/// Saves the pictures of a change, and gives the lines that say where.
fn keep(
    test: &Test,
    change: Change,
    expected: Option<&Picture>,
    actual: &Picture,
) -> Result<String, String> {
    let save = |role, png: Vec<u8>| results::save(test, &change.file(role), &png);
    let mut lines = format!("\nactual: {}", save("actual", actual.to_png())?.display());
    if let Some(expected) = expected {
        save("expected", expected.to_png())?;
        let diff = diff_image(&expected.frame, &actual.frame).to_png();
        lines += &format!("\ndiff:   {}", save("diff", diff)?.display());
    }
    results::update(test, |record| record.changes.push(change))?;
    Ok(lines)
}
