//! Saved data as files in the platform's usual place.

use std::path::PathBuf;
use std::{fs, io};

use super::files::{file_stem, unwritable, write_atomically};
use crate::Error;
use crate::save::Storage;

/// The folder of one game's saves. It is made when the first is written.
pub(super) struct SaveFolder(PathBuf);

impl SaveFolder {
    pub fn of(game: &str) -> Option<Self> {
        #[cfg(not(target_family = "wasm"))]
        let data: Option<PathBuf> = dirs::data_dir();
        #[cfg(target_family = "wasm")]
        let data: Option<PathBuf> = None;
        let stem: String = file_stem(game);
        Some(Self(data?.join(if stem.is_empty() { "game" } else { &stem })))
    }
}

impl Storage for SaveFolder {
    fn place(&self, key: &str) -> String {
        self.0.join(key).display().to_string()
    }

    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.0.join(key)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), Error> {
        fs::create_dir_all(&self.0).map_err(|error| unwritable(&self.0, error))?;
        write_atomically(&self.0.join(key), bytes)
    }
}

#[cfg(test)]
mod tests;
