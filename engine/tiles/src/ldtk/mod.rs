//! Projects made in the LDtk editor.
//!
//! `schema` is the part of its JSON that a game needs. `import` makes a level of each of its levels,
//! and `project` holds those.

mod collision;
mod entities;
mod import;
mod layers;
mod picture;
mod project;
mod schema;
mod tilesets;
mod world;

pub(crate) use picture::{Pattern, Picture};
pub use project::LdtkProject;
pub use world::Side;
