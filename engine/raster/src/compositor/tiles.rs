//! Upright rows of tiles, each of which is one step.

use std::ops::Range;

use super::PADDING;
use super::batch::Batch;
use super::steps::{Area, Blit};
use crate::image::{Region, Texels};
use crate::list::Tile;

/// Tiles side by side, pixel for pixel. Only a square one may be transposed.
#[derive(Clone, Copy)]
pub struct TileRow {
    pub area: Area,
    /// An index into the batch's images.
    pub image: u32,
    pub tint: u32,
    /// An index into the batch's slots.
    pub first: u32,
    /// The width and height of a tile.
    pub size: [u16; 2],
    /// How much of the first tile is left of the area, and above it.
    pub cut: [u16; 2],
    /// Whether it hides all of its area.
    pub is_opaque: bool,
}

impl TileRow {
    #[inline]
    pub(super) fn slots<'a>(&self, batch: &'a Batch) -> &'a [Slot] {
        let count: usize =
            (self.area.width() + usize::from(self.cut[0])).div_ceil(self.size[0].into());
        &batch.slots[self.first as usize..][..count]
    }

    /// Those that are cut neither on the left nor on the right.
    #[inline]
    pub(super) fn whole_tiles(&self) -> Range<usize> {
        let (cut, width) = (usize::from(self.cut[0]), usize::from(self.size[0]));
        usize::from(cut > 0)..(self.area.width() + cut) / width
    }

    /// What to draw for the tile in a `column` of the row, unless that is nothing.
    #[inline(always)]
    pub(super) fn blit(&self, column: usize, slot: Slot, image: &Texels) -> Option<Blit> {
        let ([width, height], stride) = (self.size.map(i32::from), image.width as i32);
        let start: i32 = self.area.left - i32::from(self.cut[0]) + column as i32 * width;
        let (left, right) = (start.max(self.area.left), (start + width).min(self.area.right));
        let (x, y) = (left - start, i32::from(self.cut[1]));
        let (across, down) = if slot.has(Slot::TRANSPOSE) { (stride, 1) } else { (1, stride) };
        let (x, column_step) =
            if slot.has(Slot::FLIP_X) { (width - 1 - x, -across) } else { (x, across) };
        let (y, row_step) =
            if slot.has(Slot::FLIP_Y) { (height - 1 - y, -down) } else { (y, down) };
        (slot != Slot::CLEAR).then_some(Blit {
            area: Area { left, right, ..self.area },
            image: self.image,
            tint: self.tint,
            first: slot.corner() as i32 + x * across + y * down,
            row_step,
            column_step: column_step as i16,
        })
    }
}

/// Scaled tiles side by side, with nearest sampling. The index of a texel is the sum of a part for
/// the pixel's column and one for its row.
#[derive(Clone, Copy)]
pub struct Mosaic {
    pub area: Area,
    /// An index into the batch's images.
    pub image: u32,
    pub tint: u32,
    /// Where its parts start among the batch's indices: one for each column, and four for each row.
    pub columns: u32,
    pub rows: u32,
    /// Whether it hides all of its area.
    pub is_opaque: bool,
}

impl Mosaic {
    /// A column's part has this added for each step of its tile's [way](Slot::way) down. It is zero if
    /// the tile is clear.
    pub(super) const WAY: u32 = 1 << 30;

    /// From its first column on.
    #[inline]
    pub(super) fn columns<'a>(&self, batch: &'a Batch) -> &'a [u32] {
        &batch.indices[self.columns as usize..]
    }

    /// A row's part for each way down.
    #[inline]
    pub(super) fn offsets<'a>(&self, batch: &'a Batch, y: i32) -> &'a [u32] {
        &batch.indices[self.rows as usize + 4 * (y - self.area.top) as usize..][..4]
    }
}

/// Where a tile is in its image, whether it is opaque, and how it is flipped.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot(u32);

impl Slot {
    /// No texel has the index 0, because of the padding.
    pub const CLEAR: Self = Self(0);
    const FLIP_X: u32 = 1 << 31;
    const FLIP_Y: u32 = 1 << 30;
    const TRANSPOSE: u32 = 1 << 29;
    const OPAQUE: u32 = 1 << 28;

    pub fn new(image: &Texels, Region { x, y, width, height }: Region) -> Self {
        let corner: usize = PADDING + (y * image.width + x) as usize;
        let rows = image.pixels[corner..].chunks(image.width as usize).take(height as usize);
        let texels = rows.flat_map(|row| &row[..width as usize]);
        match texels.fold((u32::MAX, 0), |(all, any), texel| (all & texel, any | texel)) {
            (_, 0) => Self::CLEAR,
            (0xff00_0000.., _) => Self(corner as u32 | Self::OPAQUE),
            _ => Self(corner as u32),
        }
    }

    /// With the flips of `tile`.
    #[inline]
    pub fn flipped_as(self, tile: Tile) -> Self {
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        let flips: u32 = flag(tile.is_flipped_x(), Self::FLIP_X)
            | flag(tile.is_flipped_y(), Self::FLIP_Y)
            | flag(tile.is_transposed(), Self::TRANSPOSE);
        if self == Self::CLEAR { self } else { Self(self.0 | flips) }
    }

    #[inline]
    pub fn is_opaque(self) -> bool {
        self.has(Self::OPAQUE)
    }

    /// Gives columns of a [`Mosaic`] their parts, from the offset that each has for each way across.
    #[inline]
    pub fn fill_columns(self, columns: &mut [u32], offsets: &[[u32; 4]]) {
        let (across, first) = (self.way(Self::FLIP_X), self.corner() as u32);
        let first = first + self.way(Self::FLIP_Y) * Mosaic::WAY;
        columns.iter_mut().zip(offsets).for_each(|(it, all)| *it = first + all[across as usize]);
    }

    /// How it lies along one axis: 1 if it is flipped there, plus 2 if it is transposed.
    #[inline]
    fn way(self, flip: u32) -> u32 {
        u32::from(self.has(flip)) + 2 * u32::from(self.has(Self::TRANSPOSE))
    }

    /// Whether it is opaque and not flipped.
    #[inline]
    pub(super) fn is_plain(self) -> bool {
        self.0 & !(Self::OPAQUE - 1) == Self::OPAQUE
    }

    /// The index of its top left texel.
    #[inline]
    pub(super) fn corner(self) -> usize {
        (self.0 & (Self::OPAQUE - 1)) as usize
    }

    #[inline]
    fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}
