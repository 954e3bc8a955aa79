//! The simpler things that the compositor can draw. Colours and tints are premultiplied.

use std::ops::Range;

use glam::{DVec2, IVec2};

/// Whole pixels of the frame. `right` and `bottom` are just outside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    /// With its top left corner at (0, 0).
    pub fn of_size(width: u32, height: u32) -> Self {
        Self { left: 0, top: 0, right: width as i32, bottom: height as i32 }
    }

    /// The top left one.
    pub fn corner(self) -> DVec2 {
        DVec2::new(self.left.into(), self.top.into())
    }

    #[inline]
    pub fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    /// Where a row of a `part` of it is, among its own pixels.
    #[inline]
    pub fn row_of(self, part: Self, y: i32) -> Range<usize> {
        let start = (y - self.top) as usize * self.width() + (part.left - self.left) as usize;
        start..start + part.width()
    }

    /// What the two have in common, unless that is nothing.
    #[inline]
    pub fn and(self, other: Self) -> Option<Self> {
        self.clip(other.left.into()..other.right.into(), other.top.into()..other.bottom.into())
    }

    #[inline]
    pub fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    /// How many pixels it has, or the most that can be counted.
    #[inline]
    pub fn pixels(self) -> usize {
        self.width().saturating_mul((self.bottom - self.top) as usize)
    }

    pub fn grown(self, by: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left - by, top: top - by, right: right + by, bottom: bottom + by }
    }

    #[inline]
    pub fn moved(self, IVec2 { x, y }: IVec2) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + x, top: top + y, right: right + x, bottom: bottom + y }
    }

    /// The same size, with its top left corner at (0, 0).
    pub fn at_origin(self) -> Self {
        Self { left: 0, top: 0, right: self.right - self.left, bottom: self.bottom - self.top }
    }

    /// The pixels of this area that a box touches, unless there are none.
    pub fn clip_box(self, [min, max]: [DVec2; 2]) -> Option<Self> {
        let (min, max) = (min.floor(), max.ceil());
        self.clip(min.x as i64..max.x as i64, min.y as i64..max.y as i64)
    }

    /// The part of the given columns and rows that is in this area, unless that is nothing.
    #[inline]
    pub fn clip(self, columns: Range<i64>, rows: Range<i64>) -> Option<Self> {
        let (left, right) =
            (columns.start.max(self.left.into()), columns.end.min(self.right.into()));
        let (top, bottom) = (rows.start.max(self.top.into()), rows.end.min(self.bottom.into()));
        if left >= right || top >= bottom {
            return None;
        }
        Some(Self {
            left: left as i32,
            top: top as i32,
            right: right as i32,
            bottom: bottom as i32,
        })
    }
}

/// Part of an image, pixel for pixel.
#[derive(Clone, Copy)]
pub struct Blit {
    pub area: Area,
    /// An index into the batch's images.
    pub image: u32,
    pub tint: u32,
    /// The index of the texel at the area's top left.
    pub first: i32,
    /// How the index changes from one row to the next.
    pub row_step: i32,
    /// How it changes from one column to the next.
    pub column_step: i16,
}

impl Blit {
    /// The index of the texel at the left of row `y`.
    #[inline]
    pub fn row_start(&self, y: i32) -> usize {
        (self.first + (y - self.area.top) * self.row_step) as usize
    }
}

/// An anti-aliased circle or ring.
#[derive(Clone, Copy)]
pub struct Disc {
    pub area: Area,
    pub color: u32,
    /// Measured from the centre of the area's top left pixel.
    pub center: [f32; 2],
    /// The distance at which coverage falls to nothing: half a pixel beyond the radius.
    pub outer: f32,
    /// The same for the hole, or zero if there is none.
    pub inner: f32,
}

/// The inside of an outline.
#[derive(Clone)]
pub struct Fill {
    pub area: Area,
    pub color: u32,
    pub anti_alias: bool,
    /// A range of the batch's edges.
    pub edges: Range<usize>,
}

/// A colour through a mask.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub area: Area,
    pub color: u32,
    /// An index into the batch's masks.
    pub mask: u32,
    /// The index of the coverage at the area's top left.
    pub first: usize,
}

impl Stamp {
    /// The coverage from the left of row `y` onward.
    #[inline]
    pub fn row<'a>(&self, mask: &'a Mask, y: i32) -> &'a [u8] {
        &mask.coverage[self.first + (y - self.area.top) as usize * mask.area.width()..]
    }
}

pub struct Mask {
    /// Where the mask lies around its own origin.
    pub area: Area,
    /// In rows, followed by [`PADDING`](super::PADDING).
    pub coverage: Vec<u8>,
}

/// `f64::ceil` is a library call on baseline x86_64, which is too slow for every sprite and row.
#[inline]
pub fn ceil(value: f64) -> i64 {
    let truncated = value as i64;
    truncated + i64::from((truncated as f64) < value)
}
