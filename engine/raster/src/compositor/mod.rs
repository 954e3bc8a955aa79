//! The integer compositor: it draws a [`Batch`] of steps on the canvas, one band of rows at a time.
//!
//! `scalar` defines every step, and `vector` gives the same bytes faster. A row's pixels depend only
//! on the step and the row's place in the frame, never on where a band begins or which thread draws it.

mod aligned;
mod batch;
mod blend;
mod blur;
mod cells;
mod crew;
mod kernels;
mod layer;
mod light_map;
mod lighting;
mod painter;
pub(crate) mod pixel;
#[allow(unsafe_code, reason = "an instruction of x86_64")]
mod prefetch;
mod ramp;
mod scalar;
mod sheet;
mod steps;
mod style;
mod tiles;
mod triangle;
#[expect(unsafe_code, reason = "SIMD loads, stores and run-time dispatch")]
mod vector;
mod warp;

pub(crate) use batch::Batch;
pub(crate) use blur::Blur;
pub(crate) use cells::{Cells, Edge, SUBPIXELS};
pub(crate) use crew::Compositor;
pub(crate) use layer::{Finish, Offscreen, Pad};
pub(crate) use lighting::{FULL_LIGHT, Falloff, Lamp, Lighting, STEPS};
pub(crate) use ramp::{RAMP_LENGTH, Ramp, Route};
pub(crate) use sheet::Sheet;
pub(crate) use steps::{Area, Blit, Disc, Fill, Mask, ceil};
pub(crate) use tiles::{Mosaic, Slot, TileRow};
pub(crate) use triangle::Triangle;
pub(crate) use vector::opaque_columns;
pub(crate) use warp::{Quad, SLACK, Warp};

/// The spare values around images, masks and cells, so that a vector may overhang a row's end.
pub(crate) const PADDING: usize = 16;

/// The rows in a band, unless a test asks for others. The vector kernels allow no more, since they
/// keep a set of rows in a `u32`. A band stays in the processor's cache while it is drawn.
pub(crate) const MAX_BAND_HEIGHT: usize = 32;

/// A pixel is sampled this far right of and below its centre. Edges often lie exactly on centres,
/// give or take a rounding error, and hardly ever here.
pub(crate) const NUDGE: f64 = 0.0025;
