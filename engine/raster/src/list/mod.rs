//! The display list: flat data that says what a frame shows, and prints as stable text.
//!
//! [`Shape`], [`Text`], [`Light`] and [`Blend`] are also the components that games put on nodes.

mod atlas;
mod blend;
mod bounds;
mod color_matrix;
mod display_list;
mod geometry;
mod gradient;
mod inset;
mod item;
mod layer;
mod light;
mod measure;
mod particles;
mod print;
mod print_text;
mod shading;
mod shape;
mod sprite;
mod stroke;
mod text;
mod tile;
mod tile_grid;
mod triangles;

pub use atlas::Atlas;
pub use blend::Blend;
pub use bounds::Bounds;
pub use color_matrix::ColorMatrix;
pub use display_list::{DisplayList, Entry};
pub use geometry::Geometry;
pub use gradient::Gradient;
pub(crate) use gradient::Spread;
pub use inset::Inset;
pub use item::Item;
pub use layer::Layer;
pub use light::Light;
pub use particles::{Particle, Particles};
pub(crate) use shading::Source;
pub use shading::{Pixel, Shading};
pub use shape::{Glow, Shape};
pub use sprite::{Sampling, Sprite};
pub use stroke::{Cap, Dash, Join, Stroke};
pub use text::{Align, Text, VerticalAlign};
pub use tile::Tile;
pub use tile_grid::TileGrid;
pub use triangles::{Triangles, Vertex};

/// Marks a node that has more to draw than a shape, a sprite and text, so that a plain one is asked
/// for nothing else. A `NodeKind` gets it by an observer, or more cheaply by `#[require(Styled)]`.
#[derive(flipstage_ecs::Component, Clone, Copy, Debug, Default)]
pub struct Styled;
