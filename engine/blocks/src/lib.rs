//! Block structures: build them from shapes and combinators, export them to Minecraft Java Edition,
//! show them as an [`Isometric`] picture, or play a [`Slice`] of one as a level. x points east, y up
//! and z south. `docs/blocks.md` is the manual.
//!
//! ```
//! use flipstage::blocks::*;
//!
//! let doorway = wall(Axis::X, 1, 2).shift(Axis::Z, 4).kind("air");
//! let roof = cone(5, 8, 200).shift(Axis::Y, 10).kind("bricks");
//! let tower = cylinder(Axis::X, Axis::Z, Axis::Y, 4, 10, 200) + roof + doorway;
//!
//! let pack = tower.replicate(Axis::X, 20, 3).export().data_pack("town:towers")?;
//! assert!(pack.instructions().contains("/function town:towers"));
//! # Ok::<(), BlocksError>(())
//! ```

#![forbid(unsafe_code)]

// The derives look for the engine under this name.
extern crate flipstage_core as flipstage;

mod axis;
mod blocks;
pub mod castle;
mod cell;
mod combinators;
mod display;
mod export;
mod grid;
mod kind;
mod monoid;
mod quote;
mod shapes;

pub use axis::Axis;
pub use blocks::{Block, BlockBounds, Blocks};
pub use display::{Corner, Isometric, Slice};
pub use export::{DataPack, Export, Version};
pub use glam::{IVec3, ivec3};
pub use grid::{centered_grid, grid};
pub use kind::Kind;
pub use shapes::{
    arch, block, circle, cone, cuboid, cylinder, disc, floor, line, line_between, sphere, spiral,
    spiral_stairs, wall, zero,
};

/// Another name for [`Error`](flipstage_core::Error), which a glob of this module brings along.
pub type BlocksError = flipstage_core::Error;
