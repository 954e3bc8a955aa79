//! Saying which things act on which.

use std::ops::{BitAnd, BitOr, Not};

use flipstage_state::State;
use serde::{Deserialize, Serialize};

/// A set of the 32 layers that decide what collides with, is reported to or acts on what.
///
/// ```
/// # use flipstage_ecs::Layers;
/// const PLAYER: Layers = Layers::one(1);
/// const ENEMIES: Layers = Layers::one(2);
///
/// assert!((PLAYER | ENEMIES).overlaps(PLAYER));
/// assert!(!(!PLAYER).overlaps(PLAYER));
/// ```
#[derive(
    State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Layers(u32);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// The layer with this number.
    ///
    /// # Panics
    /// If it is above 31. In a constant, that is a compile error.
    #[track_caller]
    pub const fn one(number: u32) -> Self {
        assert!(number < u32::BITS, "layers are numbered from 0 to 31");
        Self(1 << number)
    }

    /// The layers whose bits are set.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// One bit for each layer.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The layers of both: `|` for constants.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the two have a layer in common.
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitAnd for Layers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Layers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
