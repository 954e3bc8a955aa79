//! Files that a game is made of: built in with `asset!`, or loaded as it runs.

#[cfg(feature = "aseprite")]
mod aseprite;
mod bmfont;
mod embedded;
pub(crate) mod file;
mod flipbook;
mod format;
#[cfg(feature = "gif")]
mod gif;
#[cfg(feature = "jpeg")]
mod jpeg;
mod kinds;
pub(crate) mod reload;
mod shipped;
mod svg;
pub(crate) mod watch;

use std::path::Path;

#[doc(hidden)]
pub use embedded::Embedded;
pub use file::AssetFile;
pub use flipbook::{Flipbook, FrameTag, Slice};
pub use format::{Role, untagged};
pub(crate) use reload::plugin;
pub use reload::{Reload, Reloaded};

use crate::Error;
use crate::draw::Sprite;

/// Another name for [`Error`].
pub type AssetError = Error;

/// Something that is read from a file, and from the files that it names.
///
/// Clones should be cheap, and two assets should be equal when they were read from the same content.
///
/// ```
/// use flipstage::Error;
/// use flipstage::asset::{Asset, AssetFile};
///
/// #[derive(Clone, Debug, PartialEq)]
/// struct Par(u32);
///
/// impl Asset for Par {
///     fn read(file: &AssetFile) -> Result<Self, Error> {
///         file.text()?.trim().parse().map(Par).map_err(|cause| file.error(cause))
///     }
/// }
///
/// assert_eq!(Par::from_bytes("hole.txt", b"4\r\n")?, Par(4));
/// let error = Par::from_bytes("hole.txt", b"four").unwrap_err();
/// assert_eq!(error.to_string(), "cannot load `hole.txt`: invalid digit found in string");
/// # Ok::<(), Error>(())
/// ```
pub trait Asset: Clone + PartialEq + Send + Sync + 'static {
    /// Makes the asset out of a file.
    ///
    /// # Errors
    /// If the file, or one that it names, is missing or makes no sense.
    fn read(file: &AssetFile) -> Result<Self, Error>;

    /// Reads the asset from disk. In a development build, the window reloads it when it changes.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        AssetFile::open(path.as_ref(), watch::Trail::default())?.decode()
    }

    /// Reads an asset that names no other file. The name serves only in errors.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        AssetFile::lone(name, bytes).decode()
    }

    /// Whether the two go back to one reading of a file. It lets a reload tell apart files that are
    /// alike. A type that keeps its content in an `Arc` should compare the pointers.
    fn is_clone_of(&self, other: &Self) -> bool {
        self == other
    }

    /// For an asset that gives out sprites, as a sheet does: if this version of it gave `sprite`,
    /// what a reload should put in that one's place now that its file holds `newer`.
    fn follow_sprite(&self, _sprite: &Sprite, _newer: &Self) -> Option<Sprite> {
        None
    }
}
