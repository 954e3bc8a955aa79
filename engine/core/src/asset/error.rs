//! Why a file gave no asset.

use std::fmt;

use crate::{Error, ErrorKind};

/// Why a file gave no [`Asset`](super::Asset). The message names the file and the cause.
#[derive(Clone, PartialEq, Eq)]
pub struct AssetError(Error);

impl AssetError {
    pub(super) fn new(kind: ErrorKind, name: &str, cause: impl fmt::Display) -> Self {
        Self(Error::new(kind, format!("cannot load `{name}`: {cause}")))
    }

    /// Takes an error whose message already names the file.
    pub(super) fn named(error: impl fmt::Display) -> Self {
        Self(Error::new(ErrorKind::Invalid, error.to_string()))
    }

    /// [`ErrorKind::Io`] if a file could not be read, or [`ErrorKind::Invalid`] if it made no sense.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind()
    }
}

impl fmt::Display for AssetError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// The message alone, since this is what `unwrap` prints.
impl fmt::Debug for AssetError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for AssetError {}

impl From<AssetError> for Error {
    fn from(error: AssetError) -> Self {
        error.0
    }
}
