//! Reading text as editors save it, and writing a file whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use tempfile::TempPath;

use crate::Error;

/// The start and the end of a draft's name.
const DRAFT: (&str, &str) = (".flipstage-", ".tmp");

/// Reads UTF-8, or UTF-16 behind a byte order mark. If some bytes are neither, they become U+FFFD,
/// and the name of the encoding comes with the text.
pub fn decode_text(bytes: &[u8]) -> (Cow<'_, str>, Option<&'static str>) {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    (text, is_damaged.then(|| encoding.name()))
}

/// Replaces the file at `path` with `bytes`. Whatever happens, it holds all the old or all the new.
///
/// # Errors
/// If it cannot be written.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let draft = Draft::create(path)?;
    draft.file().write_all(bytes).map_err(|error| unwritable(path, error))?;
    draft.commit()
}

/// A file in the making. It lies beside its final place under another name until it is committed,
/// and is removed if it never is. It is locked meanwhile, which tells it from one that a killed
/// process left.
#[derive(Debug)]
pub struct Draft {
    file: File,
    /// As the user wrote it.
    path: PathBuf,
    /// The temporary and the final place. A device or a pipe is written directly, and has neither.
    rename: Option<(TempPath, PathBuf)>,
}

impl Draft {
    /// Begins a file that is to replace the one at `path`.
    ///
    /// # Errors
    /// If the path is a folder's, or nothing can be written there.
    pub fn create(path: &Path) -> Result<Self, Error> {
        Self::open(path).map_err(|error| unwritable(path, error))
    }

    /// Fails now if [`create`](Self::create) would fail at the end of a long run.
    pub fn probe(path: &Path) -> Result<(), Error> {
        // Opening and closing a pipe would end its reader.
        if is_stream(path) { Ok(()) } else { Self::create(path).map(drop) }
    }

    /// What to write to.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Puts it in its place.
    ///
    /// # Errors
    /// If it cannot be written out or renamed. The old file then stays.
    pub fn commit(self) -> Result<(), Error> {
        let Some((temporary, place)) = self.rename else { return Ok(()) };
        let renamed = self.file.sync_all().and_then(|()| Ok(temporary.persist(place)?));
        renamed.map_err(|error| unwritable(&self.path, error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if is_stream(path) {
            let file = OpenOptions::new().write(true).open(path)?;
            return Ok(Self { file, path: path.into(), rename: None });
        }
        let last = path.to_string_lossy().chars().next_back();
        if path.is_dir() || last.is_none_or(std::path::is_separator) {
            return Err(io::Error::other("that is a folder, so add a file's name"));
        }
        // A symbolic link stays, and what it points to is replaced.
        let place = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = place.with_file_name(".");
        remove_dead_drafts(&folder);
        let draft = tempfile::Builder::new().prefix(DRAFT.0).suffix(DRAFT.1).make_in(folder, lock);
        let (file, temporary) = draft?.into_parts();
        if let Ok(old) = fs::metadata(&place) {
            // Some file systems have no permissions to keep.
            _ = file.set_permissions(old.permissions());
        }
        Ok(Self { file, path: path.into(), rename: Some((temporary, place)) })
    }
}

/// The error for a file that cannot be written.
pub fn unwritable(path: &Path, error: io::Error) -> Error {
    let cause = match error.kind() {
        kind @ io::ErrorKind::NotFound => {
            io::Error::new(kind, "its folder does not exist, so make that first")
        }
        _ => error,
    };
    Error::from(cause).cannot("write", path)
}

/// Removes the drafts that killed processes left in a folder. What cannot be removed does no harm.
pub fn remove_dead_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry
            .file_name()
            .to_str()
            .is_some_and(|it| it.starts_with(DRAFT.0) && it.ends_with(DRAFT.1))
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

fn is_stream(path: &Path) -> bool {
    // Windows has no metadata for a device such as `NUL`, but makes its full path `\\.\NUL`.
    let is_device = |full: PathBuf| match full.components().next() {
        Some(Component::Prefix(prefix)) => {
            matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.to_string_lossy().ends_with(':'))
        }
        _ => false,
    };
    std::path::absolute(path).is_ok_and(is_device)
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn lock(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Where there are no locks, nothing is taken for dead either.
    _ = file.lock();
    // If it was taken for dead before it was locked, this error has tempfile try another name.
    path.exists().then_some(file).ok_or(io::ErrorKind::AlreadyExists.into())
}
