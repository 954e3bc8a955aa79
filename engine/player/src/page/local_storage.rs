//! Saved data in the browser's local storage, as the text that a file would hold.
//!
//! Every page of a site shares the store, so a game's items go by its page's folder too. But a host
//! such as itch.io gives each upload a new folder. So a copy goes by the game's crate, and a page
//! that has no save yet starts from that.

use std::io;

use flipstage_core::host::{Setup, Storage};
use flipstage_core::state::hash;
use flipstage_core::{Error, ErrorKind};

use crate::file_stem::file_stem;
use crate::web;

/// The items of one game.
pub(super) struct LocalStorage {
    /// How the keys start: those of the page, of the copy, and of version 0.1.
    prefixes: Vec<String>,
}

impl LocalStorage {
    pub fn of(game: &Setup) -> Result<Self, &'static str> {
        store().ok_or(REFUSED)?;
        let path = web::window().ok().and_then(|it| it.location().pathname().ok());
        let folder = path.as_deref().and_then(|it| it.rsplit_once('/')).unwrap_or_default().0;
        let stem = format!("flipstage/{}", file_stem(game.name()));
        let by = |kind: &str, owner: &str| {
            format!("{stem}/{kind}-{:08x}", hash(&(game.name(), owner)) as u32)
        };
        Ok(Self { prefixes: vec![by("page", folder), by("crate", game.saving_crate()), stem] })
    }
}

impl Storage for LocalStorage {
    fn place(&self, key: &str) -> String {
        format!("{}/{key}", self.prefixes[0])
    }

    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        let item = store().ok_or_else(|| io::Error::other(REFUSED))?.get_item(&self.place(key));
        Ok(item.map_err(|thrown| io::Error::other(web::describe(&thrown)))?.map(String::into_bytes))
    }

    /// The bytes are text, since they are JSON or were read from here.
    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), Error> {
        let write = |prefix: &String| {
            let place = format!("{prefix}/{key}");
            let refuse =
                |it: &str| Error::new(ErrorKind::Io, format!("cannot write `{place}`: {it}"));
            let store = store().ok_or_else(|| refuse(REFUSED))?;
            let written = store.set_item(&place, &String::from_utf8_lossy(bytes));
            written.map_err(|thrown| refuse(&web::describe(&thrown)))
        };
        write(&self.prefixes[0])?;
        // The copy serves only a later upload, and the save is whole without it.
        _ = self.prefixes.get(1).map(write);
        Ok(())
    }

    fn forerunners(&self) -> Vec<Box<dyn Storage>> {
        let storage = |prefix: &String| Box::new(Self { prefixes: vec![prefix.clone()] }) as _;
        self.prefixes[1..].iter().map(storage).collect()
    }
}

const REFUSED: &str = "the browser allows this page no local storage";

fn store() -> Option<web_sys::Storage> {
    web::window().ok()?.local_storage().ok()?
}
