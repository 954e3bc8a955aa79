//! Writing a file whole or not at all, and never over someone else's.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use flipstage_core::Error;
use flipstage_core::files::Draft;

/// Tells from a file's content whether an export wrote it.
pub(super) type Recogniser<'a> = &'a dyn Fn(&mut dyn BufRead) -> io::Result<bool>;
type Content<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// Makes any folders that are missing.
pub(super) fn save(path: &Path, is_own: Recogniser, content: Content) -> Result<(), Error> {
    // A pipe or a terminal has nothing to lose.
    if !fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        check_replaceable(path, is_own)?;
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| failure(path, error))?;
    }
    let draft = Draft::create(path)?;
    let mut writer = BufWriter::with_capacity(1 << 16, draft.file());
    content(&mut writer).and_then(|()| writer.flush()).map_err(|error| failure(path, error))?;
    drop(writer);
    draft.commit()
}

pub(super) fn check_replaceable(path: &Path, is_own: Recogniser) -> Result<(), Error> {
    let ends_as_folder =
        path.to_string_lossy().chars().next_back().is_none_or(std::path::is_separator);
    if ends_as_folder || path.is_dir() {
        let cause = "that is a folder, so add a file's name";
        return Err(failure(path, io::Error::new(io::ErrorKind::IsADirectory, cause)));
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
    let cause = "it exists and is not an earlier export, so move it or choose another place";
    Err(failure(path, io::Error::new(io::ErrorKind::AlreadyExists, cause)))
}

pub(super) fn holds(path: &Path, is_own: Recogniser) -> io::Result<bool> {
    is_own(&mut BufReader::new(File::open(path)?))
}

pub(super) fn failure(path: &Path, cause: io::Error) -> Error {
    Error::from(cause).cannot("write", path)
}
