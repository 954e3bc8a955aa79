//! Reading maps made in the Tiled editor.
//!
//! `files` reads a map, its tilesets and its templates into trees of `element`s, and only `xml` and
//! `json` know their syntax. `import` turns the trees into a level.

mod classes;
mod colors;
mod element;
mod files;
mod grid;
mod import;
mod json;
mod layer_data;
mod shapes;
mod tilesets;
mod xml;

#[cfg(feature = "ldtk")]
pub(crate) use colors::parse as parse_color;
pub(crate) use import::import;
