//! Text on nodes.

pub use flipstage_raster::{Align, Font, Text, VerticalAlign};
