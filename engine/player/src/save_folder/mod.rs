//! Saved data as files in the platform's usual place.

use std::path::{Path, PathBuf};
use std::{fs, io};

use flipstage_core::Error;
use flipstage_core::files::{remove_dead_drafts, unwritable, write_atomically};
use flipstage_core::host::Storage;
use flipstage_core::state::hash;

use crate::file_stem::file_stem;

/// The folder of one game's saves. It is made when the first is written.
pub(super) struct SaveFolder {
    pub path: PathBuf,
    /// Where version 0.1 kept them, if that is elsewhere.
    first: Option<PathBuf>,
}

impl SaveFolder {
    pub fn of(game: &str) -> Option<Self> {
        #[cfg(not(target_family = "wasm"))]
        let data = dirs::data_dir();
        #[cfg(target_family = "wasm")]
        let data: Option<PathBuf> = None;
        Some(Self::within(&data?, game))
    }

    /// A name stands for itself only if no other has its stem, even where letter case is ignored.
    pub fn within(data: &Path, game: &str) -> Self {
        let stem = if game.is_empty() { "game".into() } else { file_stem(game) };
        let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
        let folder = match (1..50).contains(&game.len()) && game.bytes().all(is_plain) {
            true => Self { path: data.join(stem), first: None },
            false => Self {
                path: data.join(format!("{stem}-{:08x}", hash(game) as u32)),
                first: Some(data.join(stem)),
            },
        };
        remove_dead_drafts(&folder.path);
        folder
    }
}

impl Storage for SaveFolder {
    fn place(&self, key: &str) -> String {
        self.path.join(key).display().to_string()
    }

    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.path.join(key)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), Error> {
        fs::create_dir_all(&self.path).map_err(|error| unwritable(&self.path, error))?;
        write_atomically(&self.path.join(key), bytes)
    }

    fn forerunners(&self) -> Vec<Box<dyn Storage>> {
        self.first
            .iter()
            .map(|path| Box::new(Self { path: path.clone(), first: None }) as _)
            .collect()
    }
}

#[cfg(test)]
mod tests;
