//! WebAssembly without a page can play matches in a test, but has no network.

use flipstage_core::{Error, ErrorKind};

use super::link::Frame;

pub(super) enum Socket {}

impl Socket {
    pub fn open(_: &str) -> Result<Self, Error> {
        let cause = "WebAssembly reaches a relay only with the feature `window`";
        Err(Error::new(ErrorKind::Unsupported, cause))
    }

    pub fn send(&mut self, _: &[u8]) {
        match *self {}
    }

    pub fn receive(&mut self) -> Result<Option<Frame>, Error> {
        match *self {}
    }
}
