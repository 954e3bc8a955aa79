//! Writing a file whole or not at all, and never over someone else's.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use flipstage_core::files::Draft;

use crate::BlocksError;

/// Tells from a file's content whether an export wrote it.
pub(super) type Recogniser<'a> = &'a dyn Fn(&mut dyn BufRead) -> io::Result<bool>;
type Content<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// Makes any folders that are missing.
pub(super) fn save(path: &Path, is_own: Recogniser, content: Content) -> Result<(), BlocksError> {
    // A pipe or a terminal has nothing to lose.
    if !fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        check_replaceable(path, is_own)?;
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| failure(path, error))?;
    }
    let refuse = |error: flipstage_core::Error| BlocksError::new(error.to_string());
    let draft = Draft::create(path).map_err(refuse)?;
    let mut writer = BufWriter::with_capacity(1 << 16, draft.file());
    content(&mut writer).and_then(|()| writer.flush()).map_err(|error| failure(path, error))?;
    drop(writer);
    draft.commit().map_err(refuse)
}

pub(super) fn check_replaceable(path: &Path, is_own: Recogniser) -> Result<(), BlocksError> {
    let ends_as_folder =
        path.to_string_lossy().chars().next_back().is_none_or(std::path::is_separator);
    if ends_as_folder || path.is_dir() {
        return Err(failure(path, "that is a folder, so add a file's name"));
    }
    let is_replaceable = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(!path.is_symlink()),
        Err(error) => Err(error),
        Ok(found) if !found.is_file() => Ok(false),
        Ok(found) if found.len() == 0 => Ok(true),
        Ok(_) => holds(path, is_own),
    };
    if is_replaceable.map_err(|error| failure(path, error))? {
        return Ok(());
    }
    Err(failure(path, "it exists and is not an earlier export, so move it or choose another place"))
}

pub(super) fn holds(path: &Path, is_own: Recogniser) -> io::Result<bool> {
    is_own(&mut BufReader::new(File::open(path)?))
}

pub(super) fn failure(path: &Path, cause: impl Display) -> BlocksError {
    BlocksError::new(format!("cannot write `{}`: {cause}", path.display()))
}
