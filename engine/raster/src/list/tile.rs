//! What one cell holds.

use std::fmt;
use std::num::NonZeroU32;

use flipstage_state::{State, Visitor};
use glam::{Affine2, Vec2, vec2};

/// A tile of a tileset, flipped or turned. An id converts into one.
///
/// It is first transposed, then flipped and then turned, as in Tiled. Its collision shapes turn with it.
///
/// ```
/// # mod flipstage { pub use flipstage_raster as tiles; }
/// use flipstage::tiles::Tile;
///
/// let downhill = Tile::new(7).flip_x(true);
/// assert_eq!((downhill.id(), downhill.is_flipped_x()), (7, true));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(NonZeroU32);

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;
/// The lowest of the three bits that count sixths of a turn.
const SIXTH: u32 = 1 << 26;
/// These bits hold one more than the id, so that a cell of zero is empty.
const NUMBER: u32 = SIXTH - 1;

impl Tile {
    /// Every tileset's ids are less than this.
    pub const ID_LIMIT: u32 = NUMBER - 1;

    /// The tile with this id, as it is in its image.
    pub const fn new(id: u32) -> Self {
        Self::of(if id < NUMBER { id + 1 } else { NUMBER })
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

    /// Sets how far it is turned about its middle, counter-clockwise in steps of 60 degrees: for
    /// hexagons. A tile map draws that, but a bare [`TileGrid`](super::TileGrid) does not.
    #[must_use]
    pub const fn turn_sixths(self, sixths: i32) -> Self {
        Self::of(self.to_bits() & !(7 * SIXTH) | (sixths.rem_euclid(6) as u32 * SIXTH))
    }

    /// How far it is turned, from 0 to 5.
    pub const fn sixths(self) -> i32 {
        (self.to_bits() / SIXTH % 8) as i32
    }

    /// Whether any is flipped or transposed.
    pub(crate) fn has_flips(cells: &[Option<Self>]) -> bool {
        cells.iter().fold(0, |all, it| all | it.map_or(0, Self::to_bits)) >= TRANSPOSE
    }

    /// Its number in the tileset.
    pub const fn id(self) -> u32 {
        (self.to_bits() & NUMBER) - 1
    }

    /// Whether left and right are swapped.
    pub const fn is_flipped_x(self) -> bool {
        self.to_bits() & FLIP_X != 0
    }

    /// Whether top and bottom are swapped.
    pub const fn is_flipped_y(self) -> bool {
        self.to_bits() & FLIP_Y != 0
    }

    /// Whether rows and columns are swapped.
    pub const fn is_transposed(self) -> bool {
        self.to_bits() & TRANSPOSE != 0
    }

    /// Another tile, in the same orientation.
    #[must_use]
    pub const fn with_id(self, id: u32) -> Self {
        Self::of(self.to_bits() & !NUMBER | Self::new(id).to_bits())
    }

    /// A number that no other tile has. It is never zero.
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0.get()
    }

    /// The box that a picture of this size covers once it is transposed.
    pub fn turned(self, size: Vec2) -> Vec2 {
        if self.is_transposed() { vec2(size.y, size.x) } else { size }
    }

    /// From a picture of this size to its [turned](Self::turned) box, each from its lower left.
    /// Sixths of a turn take it partly out of that box.
    pub fn orientation(self, size: Vec2) -> Affine2 {
        let turned = self.turned(size);
        let transposed = if self.is_transposed() {
            Affine2::from_cols(Vec2::NEG_Y, Vec2::NEG_X, turned)
        } else {
            Affine2::IDENTITY
        };
        let flips = vec2(self.is_flipped_x().into(), self.is_flipped_y().into());
        let flipped = Affine2::from_translation(flips * turned)
            * Affine2::from_scale(1.0 - 2.0 * flips)
            * transposed;
        const SINE: f32 = 0.866_025_4;
        let ways = [(0.5, SINE), (-0.5, SINE), (-1.0, 0.0), (-0.5, -SINE), (0.5, -SINE)];
        let Some(index) = (self.sixths() as usize).checked_sub(1) else { return flipped };
        let (way, middle) = (Vec2::from(ways[index]), turned / 2.0);
        Affine2::from_cols(way, way.perp(), middle - way.rotate(middle)) * flipped
    }

    const fn with(self, flag: u32, is_set: bool) -> Self {
        Self::of(if is_set { self.to_bits() | flag } else { self.to_bits() & !flag })
    }

    const fn of(bits: u32) -> Self {
        Self(NonZeroU32::new(bits).expect("the number is never zero"))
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
            if self.sixths() != 0 {
                fields.field("sixths", &self.sixths());
            }
        });
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Tile({}", self.id())?;
        let flags = [(TRANSPOSE, "transposed"), (FLIP_X, "flip-x"), (FLIP_Y, "flip-y")];
        let mut set = flags.into_iter().filter(|(flag, _)| self.to_bits() & flag != 0);
        set.try_for_each(|(_, name)| write!(out, ", {name}"))?;
        if self.sixths() != 0 {
            write!(out, ", turned {}/6", self.sixths())?;
        }
        out.write_str(")")
    }
}
