//! The three directions.

use std::fmt;

use flipstage_core::state::State;
use glam::IVec3;

/// A direction in space, which reads and writes its part of a position.
///
/// ```
/// use flipstage::blocks::{Axis, ivec3};
///
/// assert_eq!(Axis::Y.get(ivec3(1, 2, 3)), 2);
/// assert_eq!(Axis::Y.set(ivec3(1, 2, 3), 9), ivec3(1, 9, 3));
/// ```
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    /// From west to east.
    X,
    /// Upwards.
    Y,
    /// From north to south.
    Z,
}

impl Axis {
    /// All three, in order.
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// This axis's part of a position.
    pub fn get(self, position: IVec3) -> i32 {
        position[self as usize]
    }

    /// The position with this axis's part replaced.
    #[must_use]
    pub fn set(self, mut position: IVec3, value: i32) -> IVec3 {
        position[self as usize] = value;
        position
    }

    /// The position this far from the origin along the axis.
    pub fn at(self, distance: i32) -> IVec3 {
        self.set(IVec3::ZERO, distance)
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(["x", "y", "z"][*self as usize])
    }
}
