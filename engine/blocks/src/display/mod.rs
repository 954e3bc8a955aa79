//! Showing a structure in a game.

mod colors;
mod form;
mod isometric;
mod look;
mod slice;

pub use isometric::{Corner, Isometric};
pub use slice::Slice;

use flipstage_core::{Error, ErrorKind};

fn invalid(cause: impl ToString) -> Error {
    Error::new(ErrorKind::Invalid, cause.to_string())
}
