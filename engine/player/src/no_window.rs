//! The desktop, as a build without the `window` feature sees it.

use flipstage_core::{Error, ErrorKind};

use crate::session::Session;

/// There is never one.
pub(super) enum Desktop {}

impl Desktop {
    pub fn connect() -> Result<Self, Error> {
        let message = "cannot open a window (the engine's `window` feature is off)";
        Err(Error::new(ErrorKind::Io, message))
    }

    pub fn show(&mut self, _: &mut Session, _: Option<u64>) -> Result<(), Error> {
        match *self {}
    }

    pub fn apologise(&mut self, _: &str, _: &str, _: &[std::path::PathBuf]) {
        match *self {}
    }
}
