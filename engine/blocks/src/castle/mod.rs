//! Parts of castles, and four castles made of them.
//!
//! Every part is centred on the y axis and has its front to the south. People stand at y = 0, on
//! floors at y = -1, and a part's height is the level at which they stand on top of it. Rooms are
//! filled with air, so they stay clear when a part is laid over another or over a hill.
//!
//! Floors are a [`STOREY`] apart. So walkways meet the floors of turrets if the heights of walls
//! and keeps are multiples of it. A part that is too small to walk through is
//! [refused](crate::Blocks#refused-structures).
//!
//! ```
//! use flipstage::blocks::castle::*;
//! use flipstage::blocks::{Axis, centered_grid};
//!
//! let turret = round_turret(4, 15) + cone_roof(6, 12).shift(Axis::Y, 17);
//! let corners = centered_grid(40, [[&turret, &turret], [&turret, &turret]]);
//! let fort = curtain_wall(40, 10, corners + gate(13, 14).shift(Axis::Z, 20));
//! assert_eq!(fort.get([0, 0, 20]).unwrap().to_string(), "air");
//! ```

mod masonry;
mod roofs;
mod styles;
mod turrets;
mod walls;

pub use masonry::battlements;
pub use roofs::{cone_roof, dome, flag, hip_roof};
pub use styles::{Style, desert, english, germanic, mossy};
pub use turrets::{round_turret, square_turret, staircase};
pub use walls::{curtain_wall, gate, gatehouse, keep};

/// The distance from one floor to the next.
pub const STOREY: i32 = 5;
