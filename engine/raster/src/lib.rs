//! The software rasterizer: a [`DisplayList`] goes into a [`Renderer`], and a [`Frame`] comes out,
//! with the same bytes on every platform. `docs/drawing.md` defines the arithmetic.
//!
//! This crate is an inside of `flipstage`. Only what `flipstage::draw` shows of it is stable, so a
//! method of those types that only the engine and its tools need is hidden. So is `State` on any
//! other type, which that trait's page would list.
//!
//! ```
//! use flipstage_raster::{Color, DisplayList, Entry, Frame, Renderer, Shape};
//! use glam::{Affine2, vec2};
//!
//! let mut list = DisplayList::new(64, 48, Color::BLACK);
//! let sun = Shape::circle(10.0).fill(Color::YELLOW);
//! list.push(Entry::new(1, Affine2::from_translation(vec2(32.0, 24.0)), sun));
//!
//! let mut frame = Frame::default();
//! Renderer::new().render(&list, &mut frame)?;
//! assert_eq!(frame.pixel(32, 24), Color::YELLOW);
//! assert_eq!(frame.pixel(0, 0), Color::BLACK);
//! # Ok::<(), flipstage_raster::Error>(())
//! ```

// The `State` derive names the engine, which this crate lies beneath.
extern crate flipstage_ecs as flipstage;

mod cache;
mod canvas;
mod channels;
mod color;
mod compositor;
mod decode;
mod frame;
mod image;
mod list;
mod movie;
mod outline;
mod path;
mod plan;
mod refusal;
mod renderer;
pub mod shaders;
mod size;
mod stretch;
#[cfg(feature = "svg")]
mod svg;
#[cfg(test)]
mod tests;
mod text;

pub use canvas::{Canvas, Composite, FillRule, Paint, Repeat};
pub use color::Color;
pub use flipstage_state::Error;
pub use frame::{Compression, Frame};
pub use image::{Image, Region};
pub use list::{
    Align, Atlas, Blend, Bounds, Cap, ColorMatrix, Dash, DisplayList, Entry, Geometry, Glow,
    Gradient, Inset, Item, Join, Layer, Light, Particle, Particles, Pixel, Sampling, Shading,
    Shape, Sprite, Stroke, Styled, Text, Tile, TileGrid, Triangles, Vertex, VerticalAlign,
};
pub use movie::Movie;
pub use path::Path;
pub use renderer::Renderer;
pub use size::{MAX_PIXELS, MAX_SIDE, check_size};
pub use stretch::{Fit, Stretcher};
pub use text::*;
