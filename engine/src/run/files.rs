//! Writing a file whole or not at all, and finding the place for scratch files.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, process};

use crate::{Error, ErrorKind};

/// Replaces the file at `path` with `bytes`. Whatever happens, it holds all the old or all the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let draft = Draft::create(path)?;
    draft.file().write_all(bytes).map_err(|error| unwritable(path, error))?;
    draft.commit()
}

/// `flipstage` in the Cargo target folder that holds the running program, if one does.
pub fn scratch_folder() -> Option<PathBuf> {
    let program = env::current_exe().ok()?;
    let is_target = |folder: &&Path| {
        let tag = fs::read_to_string(folder.join("CACHEDIR.TAG"));
        // Cargo tags only a folder that it made itself.
        tag.is_ok_and(|tag| tag.contains("cargo")) || folder.join(".rustc_info.json").is_file()
    };
    Some(program.ancestors().find(is_target)?.join("flipstage"))
}

/// A game's name as the start of a file's name.
pub(super) fn file_stem(game: &str) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
    game.chars().take(50).map(plain).collect()
}

/// A file in the making. It lies beside its final place under another name until it is committed,
/// and is removed if it never is. It is locked meanwhile, which tells it from one that a killed
/// process left.
pub(super) struct Draft {
    file: File,
    /// As the user wrote it.
    path: PathBuf,
    /// The temporary and the final place. A device or a pipe is written directly, and has neither.
    rename: Option<(PathBuf, PathBuf)>,
}

impl Draft {
    pub fn create(path: &Path) -> Result<Self, Error> {
        Self::open(path).map_err(|error| unwritable(path, error))
    }

    /// Fails now if [`create`](Self::create) would fail at the end of a long run.
    pub fn probe(path: &Path) -> Result<(), Error> {
        // Opening and closing a pipe would end its reader.
        if is_stream(path) { Ok(()) } else { Self::create(path).map(drop) }
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn commit(mut self) -> Result<(), Error> {
        if let Some((temporary, place)) = &self.rename {
            let renamed = self.file.sync_all().and_then(|()| fs::rename(temporary, place));
            renamed.map_err(|error| unwritable(&self.path, error))?;
        }
        self.rename = None;
        Ok(())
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
        place.parent().into_iter().for_each(remove_dead_drafts);
        let (file, temporary) = create_beside(&place)?;
        if let Ok(old) = fs::metadata(&place) {
            // Some file systems have no permissions to keep.
            _ = file.set_permissions(old.permissions());
        }
        Ok(Self { file, path: path.into(), rename: Some((temporary, place)) })
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some((temporary, _)) = &self.rename {
            _ = fs::remove_file(temporary);
        }
    }
}

pub(super) fn unwritable(path: &Path, error: io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist, so make that first".into(),
        _ => error.to_string(),
    };
    Error::new(ErrorKind::Io, format!("cannot write `{}`: {cause}", path.display()))
}

fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn create_beside(place: &Path) -> io::Result<(File, PathBuf)> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    loop {
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        let temporary = place.with_file_name(format!(".flipstage-{}-{count}.tmp", process::id()));
        match File::create_new(&temporary) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
            Ok(file) => {
                // Where there are no locks, nothing is taken for dead either.
                _ = file.lock();
                // It may have been taken for dead before it was locked.
                if temporary.exists() {
                    return Ok((file, temporary));
                }
            }
        }
    }
}

/// What cannot be removed does no harm.
pub(super) fn remove_dead_drafts(folder: &Path) {
    for entry in fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|it| it.starts_with(".flipstage-") && it.ends_with(".tmp"))
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            _ = fs::remove_file(entry.path());
        }
    }
}
