//! Saved data in the browser's local storage, as the text that a file would hold.

use std::io;

use crate::run::files::file_stem;
use crate::save::Storage;
use crate::{Error, ErrorKind, web};

/// The items of one game. Every page of a site shares the store.
pub(super) struct LocalStorage {
    store: web_sys::Storage,
    game: String,
}

impl LocalStorage {
    pub fn of(game: &str) -> Result<Self, &'static str> {
        let store = web::window().ok().and_then(|window| window.local_storage().ok().flatten());
        let store = store.ok_or("the browser allows this page no local storage")?;
        Ok(Self { store, game: file_stem(game) })
    }
}

impl Storage for LocalStorage {
    fn place(&self, key: &str) -> String {
        format!("flipstage/{}/{key}", self.game)
    }

    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        let item = self.store.get_item(&self.place(key));
        Ok(item.map_err(|thrown| io::Error::other(web::describe(&thrown)))?.map(String::into_bytes))
    }

    /// The bytes are text, since they are JSON or were read from here.
    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), Error> {
        let place = self.place(key);
        self.store.set_item(&place, &String::from_utf8_lossy(bytes)).map_err(|thrown| {
            Error::new(ErrorKind::Io, format!("cannot write `{place}`: {}", web::describe(&thrown)))
        })
    }
}
