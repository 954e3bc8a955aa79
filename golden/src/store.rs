//! The check of a picture against its golden, and what is kept of a change until it is accepted.

use std::panic::Location;
use std::path::Path;
use std::{fs, io};

use flipstage::Error;
use flipstage::files::write_atomically;

use crate::explain::diff_image;
use crate::name;
use crate::picture::Picture;
use crate::results::{self, Change, ChangeKind, Shot, resolved};
use crate::site::{Test, portable_path};

/// `frames` are those that `actual` is made of. An error is the lines of a report.
pub(crate) fn check(
    test: &Test,
    name: &str,
    actual: &Picture,
    frames: Vec<Shot>,
    place: &Location<'_>,
) -> Result<(), Error> {
    name::check(name)?;
    let golden = test.goldens.join(format!("{name}.png"));
    name::claim(&golden)?;
    // A suite may run where nothing can be written. Only `prune` needs this, and it runs its own.
    _ = results::update(test, |record| _ = record.used.insert(name.into()));

    let mut change = Change::new(name.into(), frames, place);
    let expected = read(&golden);
    match &expected {
        Ok(Some(expected)) if change.compare(expected, actual) => {}
        Ok(Some(_)) => return Ok(()),
        Ok(None) => name::check_case(&test.store, &golden)?,
        Err(cause) => (change.kind, change.summary) = (ChangeKind::Unreadable, cause.to_string()),
    }
    if test.updates {
        return update(&golden, &actual.to_png());
    }
    let mut files = vec![(Some("actual"), change.file("actual"), actual.to_png())];
    if let Ok(Some(expected)) = expected {
        let diff = diff_image(&expected.frame, &actual.frame);
        files.push((None, change.file("expected"), expected.to_png()));
        files.push((Some("diff"), change.file("diff"), diff.to_png()));
    }
    let (report, saved) = keep(test, change, ("golden", &golden), files);
    Err(failure(report, saved))
}

/// Offers `renewed` as the new text of a replay file whose checkpoints differ as `summary` says.
/// `frames` are what the game shows at some of those, each with the number of ticks that had run. An
/// error is the lines of a report.
pub(crate) fn renew_replay(
    test: &Test,
    file: &Path,
    renewed: &str,
    frames: Vec<(u64, Picture)>,
    summary: String,
    place: &Location<'_>,
) -> Result<(), Error> {
    if test.updates {
        return update(file, renewed.as_bytes());
    }
    let old = fs::read(file).map_err(|error| {
        Error::invalid(format!("{summary}\ncannot read `{}`: {error}", file.display()))
    })?;
    let change = Change {
        kind: ChangeKind::Checkpoints,
        summary,
        ..Change::new(name::claim_for_replay(&test.goldens, file), Vec::new(), place)
    };
    let (report, saved) = keep_replay(test, change, file, (renewed, Some(old)), frames);
    Err(failure(report, saved))
}

/// Offers a route for a file that need not exist, with frames as above, and says whether it is pending.
pub(crate) fn offer_route(
    test: &Test,
    file: &Path,
    text: &str,
    frames: Vec<(u64, Picture)>,
    summary: String,
    place: &Location<'_>,
) -> Result<bool, Error> {
    if test.updates {
        return update(file, text.as_bytes()).map(|()| false);
    }
    let name = file.file_name().unwrap_or_default().to_string_lossy().into();
    let change =
        Change { kind: ChangeKind::Route, summary, ..Change::new(name, Vec::new(), place) };
    // The goal was reached, even if nothing can be written.
    Ok(keep_replay(test, change, file, (text, fs::read(file).ok()), frames).1.is_ok())
}

fn keep_replay(
    test: &Test,
    mut change: Change,
    file: &Path,
    (new, old): (&str, Option<Vec<u8>>),
    frames: Vec<(u64, Picture)>,
) -> (String, Result<(), Error>) {
    change.frames = frames.iter().map(|(ticks, _)| Shot::at(*ticks)).collect();
    change.ticks = frames.first().map_or(0, |(ticks, _)| *ticks);
    change.replay = Some(portable_path(&resolved(file), &resolved(&test.workspace)));
    let pictures = change.pictures().into_iter().zip(frames);
    let mut files: Vec<_> =
        pictures.map(|(name, it)| (Some("frame"), name, it.1.to_png())).collect();
    files.push((None, change.file("actual"), new.into()));
    files.extend(old.map(|old| (None, change.file("expected"), old)));
    keep(test, change, ("replay", file), files)
}

fn failure(report: String, saved: Result<(), Error>) -> Error {
    Error::invalid(report + &saved.err().map(|error| format!("\n{error}")).unwrap_or_default())
}

/// Writes a file whole or not at all, and with the folders that it needs.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    results::make_folder(path.parent().unwrap_or(path))?;
    write_atomically(path, bytes)
}

fn read(golden: &Path) -> Result<Option<Picture>, Error> {
    match fs::read(golden) {
        Ok(bytes) => Picture::from_png(&golden.to_string_lossy(), &bytes).map(Some),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::from(error).within("the golden cannot be read")),
    }
}

fn update(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write(path, bytes).inspect(|()| eprintln!("stored {}", path.display()))
}

/// Saves a change with its files, and gives its report. That names what is `stored`, and each file
/// that has a label.
fn keep(
    test: &Test,
    change: Change,
    stored: (&str, &Path),
    files: Vec<(Option<&str>, String, Vec<u8>)>,
) -> (String, Result<(), Error>) {
    let line = |label: &str, path: &Path| format!("\n{:8}{}", format!("{label}:"), path.display());
    let mut report = change.explanation() + &line(stored.0, stored.1);
    let saved = files.into_iter().try_for_each(|(label, file, bytes)| {
        let path = results::save(test, &file, &bytes)?;
        report.extend(label.map(|label| line(label, &path)));
        Ok(())
    });
    (report, saved.and_then(|()| results::add_change(test, change)))
}
