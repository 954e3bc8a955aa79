//! Showing a structure in a game.

mod colors;
mod form;
mod isometric;
mod look;
mod slice;

pub use isometric::{Corner, Isometric};
pub use slice::Slice;
