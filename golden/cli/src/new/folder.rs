//! The new game's folder, which gets all of its files or none, and loses nothing.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Component, Path, PathBuf};

use flipstage::Error;

use crate::Result;

/// Files by their path within the folder.
pub type Files = Vec<(PathBuf, Vec<u8>)>;

pub struct Folder(PathBuf);

impl Folder {
    /// One that is missing, or holds nothing but `.git`.
    pub fn vacant(path: &Path) -> Result<Self> {
        let name = path.display();
        let unusable = |error| Error::from(error).cannot("make a game in", path);
        let folder = resolve(path).map_err(unusable)?;
        // Cargo puts a folder of the game in a search path, and fails if that cannot be written.
        if let Err(error) = env::join_paths([&folder]) {
            return Err(Error::invalid(format!(
                "Cargo cannot run a game in `{name}` ({error}): name another folder"
            )));
        }
        if folder.exists() {
            let mut entries = fs::read_dir(&folder).map_err(unusable)?;
            if entries.any(|entry| !entry.is_ok_and(|entry| entry.file_name() == ".git")) {
                return Err(Error::invalid(format!(
                    "`{name}` is not empty: name a new or an empty folder"
                )));
            }
        }
        Ok(Self(folder))
    }

    /// It is absolute, and passes through no link.
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn fill(&self, files: &Files) -> Result<()> {
        let mut made = Vec::new();
        let filled = files.iter().try_for_each(|(name, bytes)| {
            let path = self.0.join(name);
            create(&path, bytes, &mut made).map_err(|error| {
                Error::invalid(format!(
                    "cannot write `{}`, so no game was made: {error}",
                    path.display()
                ))
            })
        });
        if filled.is_err() {
            for path in made.iter().rev() {
                _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
            }
        }
        filled
    }
}

/// Like `canonicalize`, for a folder whose last parts may be missing.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path: PathBuf = path::absolute(path)?.components().collect();
    let present = path.ancestors().find(|it| it.symlink_metadata().is_ok()).unwrap_or(&path);
    let missing = path.strip_prefix(present).map_err(io::Error::other)?;
    if !present.is_dir() {
        let what = if present.exists() { "a file" } else { "a link to nothing" };
        let problem = format!("`{}` is {what}: name another folder", present.display());
        return Err(io::Error::other(problem));
    }
    if missing.components().any(|part| part == Component::ParentDir) {
        return Err(io::Error::other("`..` follows a folder that does not exist: leave both out"));
    }
    Ok(present.canonicalize()?.iter().chain(missing).collect())
}

/// Fails if the file is there. It notes each folder and file that it makes.
fn create(path: &Path, bytes: &[u8], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let missing: Vec<_> = path.ancestors().skip(1).take_while(|it| !it.exists()).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)?;
        made.push(folder.to_owned());
    }
    let mut file = File::create_new(path)?;
    made.push(path.to_owned());
    file.write_all(bytes)
}
