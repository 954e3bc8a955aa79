//! What one cell holds.

use std::fmt;

use flipstage_core::math::{Affine2, Vec2, vec2};
use flipstage_core::state::{State, Visitor};

/// A tile of a [`Tileset`](super::Tileset), in one of eight orientations. An id converts into one.
///
/// It is first transposed and then flipped, as in Tiled. Its collision shapes turn with it.
///
/// ```
/// use flipstage::prelude::*;
///
/// let downhill = Tile::new(7).flip_x(true);
/// assert_eq!((downhill.id(), downhill.is_flipped_x()), (7, true));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u32);

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;
/// These bits hold one more than the id, so that a cell of zero is empty.
const NUMBER: u32 = TRANSPOSE - 1;

impl Tile {
    /// Every tileset's ids are less than this.
    #[cfg(feature = "tiled")]
    pub(super) const ID_LIMIT: u32 = NUMBER - 1;

    /// The tile with this id, as it is in its image.
    pub const fn new(id: u32) -> Self {
        Self(if id < NUMBER { id + 1 } else { NUMBER })
    }

    /// Sets whether left and right are swapped.
    #[must_use]
    pub const fn flip_x(self, is_flipped: bool) -> Self {
        self.with(FLIP_X, is_flipped)
    }

    /// Sets whether top and bottom are swapped.
    #[must_use]
    pub const fn flip_y(self, is_flipped: bool) -> Self {
        self.with(FLIP_Y, is_flipped)
    }

    /// Sets whether rows and columns are swapped, which leaves the top left corner where it is.
    #[must_use]
    pub const fn transpose(self, is_transposed: bool) -> Self {
        self.with(TRANSPOSE, is_transposed)
    }

    /// Its number in the tileset.
    pub const fn id(self) -> u32 {
        (self.0 & NUMBER) - 1
    }

    /// Whether left and right are swapped.
    pub const fn is_flipped_x(self) -> bool {
        self.0 & FLIP_X != 0
    }

    /// Whether top and bottom are swapped.
    pub const fn is_flipped_y(self) -> bool {
        self.0 & FLIP_Y != 0
    }

    /// Whether rows and columns are swapped.
    pub const fn is_transposed(self) -> bool {
        self.0 & TRANSPOSE != 0
    }

    /// Another tile, in the same orientation.
    #[cfg(feature = "tiled")]
    pub(super) fn with_id(self, id: u32) -> Self {
        Self(self.0 & !NUMBER | Self::new(id).0)
    }

    pub(super) fn from_bits(bits: u32) -> Option<Self> {
        (bits != 0).then_some(Self(bits))
    }

    pub(super) fn bits(self) -> u32 {
        self.0
    }

    /// The box that a picture of this size covers once it is oriented.
    pub(super) fn turned(self, size: Vec2) -> Vec2 {
        if self.is_transposed() { vec2(size.y, size.x) } else { size }
    }

    /// From a picture of this size to its [turned](Self::turned) box, each from its lower left.
    pub(super) fn orientation(self, size: Vec2) -> Affine2 {
        let turned = self.turned(size);
        let transposed = if self.is_transposed() {
            Affine2::from_cols(Vec2::NEG_Y, Vec2::NEG_X, turned)
        } else {
            Affine2::IDENTITY
        };
        let flips = vec2(self.is_flipped_x().into(), self.is_flipped_y().into());
        Affine2::from_translation(flips * turned)
            * Affine2::from_scale(1.0 - 2.0 * flips)
            * transposed
    }

    const fn with(self, flag: u32, is_set: bool) -> Self {
        Self(if is_set { self.0 | flag } else { self.0 & !flag })
    }
}

impl From<u32> for Tile {
    fn from(id: u32) -> Self {
        Self::new(id)
    }
}

impl State for Tile {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.record(|fields| {
            fields.field("id", &self.id()).field("is_transposed", &self.is_transposed());
            fields.field("flip_x", &self.is_flipped_x()).field("flip_y", &self.is_flipped_y());
        });
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Tile({}", self.id())?;
        let flags = [(TRANSPOSE, "transposed"), (FLIP_X, "flip-x"), (FLIP_Y, "flip-y")];
        let mut set = flags.into_iter().filter(|(flag, _)| self.0 & flag != 0);
        set.try_for_each(|(_, name)| write!(out, ", {name}"))?;
        out.write_str(")")
    }
}
