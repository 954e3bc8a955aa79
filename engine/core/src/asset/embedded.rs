//! Assets that are built into the program.

use std::sync::OnceLock;

use crate::asset::file::Bundle;
use crate::asset::{Asset, AssetFile};

/// The static that `asset!` declares.
pub struct Embedded<T> {
    bundle: Bundle,
    asset: OnceLock<T>,
}

impl<T: Asset> Embedded<T> {
    /// The asset that is read from the first of these files.
    pub const fn new(
        files: &'static [(&'static str, &'static [u8])],
        folder: &'static str,
    ) -> Self {
        Self { bundle: Bundle { files, folder }, asset: OnceLock::new() }
    }

    /// Decodes it, the first time.
    #[track_caller]
    pub fn get(&self) -> &T {
        if let Some(asset) = self.asset.get() {
            return asset;
        }
        let asset = match AssetFile::embedded(self.bundle).decode() {
            Ok(asset) => asset,
            Err(error) => panic!("{error}"),
        };
        self.asset.get_or_init(|| asset)
    }
}
