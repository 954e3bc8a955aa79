//! Zip files and tarballs. They hold no dates or owners, so the same files give the same bytes.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use flipstage::Error;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Result;
use crate::ship::Files;

pub const PLAIN: u32 = 0o644;
pub const EXECUTABLE: u32 = 0o755;

/// Files with their permissions, by their paths.
pub struct Archive(pub BTreeMap<String, (u32, Vec<u8>)>);

impl Archive {
    /// `folder` is empty, or ends with a slash.
    pub fn of(folder: &str, files: Files) -> Self {
        Self(
            files
                .into_iter()
                .map(|(name, bytes)| (format!("{folder}{name}"), (PLAIN, bytes)))
                .collect(),
        )
    }

    /// Fails if an asset has that path, or lies below it.
    pub fn add(&mut self, path: String, mode: u32, bytes: impl Into<Vec<u8>>) -> Result<()> {
        let below = format!("{path}/");
        if self.0.keys().any(|other| *other == path || other.starts_with(&below)) {
            return Err(Error::invalid(format!(
                "the package needs `{path}` for itself: rename that asset"
            )));
        }
        self.0.insert(path, (mode, bytes.into()));
        Ok(())
    }

    pub fn zip(self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, (mode, bytes)) in self.0 {
            let options =
                SimpleFileOptions::default().system(zip::System::Unix).unix_permissions(mode);
            zip.start_file(path, options)?;
            zip.write_all(&bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// With all the files in one folder, as is the custom.
    pub fn tar(self, folder: &str) -> io::Result<Vec<u8>> {
        let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        for (path, (mode, bytes)) in self.0 {
            let mut header = tar::Header::new_gnu();
            header.set_mode(mode);
            header.set_uid(0);
            header.set_gid(0);
            header.set_mtime(tar::DETERMINISTIC_TIMESTAMP);
            header.set_size(bytes.len() as u64);
            tar.append_data(&mut header, format!("{folder}/{path}"), &bytes[..])?;
        }
        tar.into_inner()?.finish()
    }
}
