//! Rectangles of an image.

use flipstage_state::State;

use super::Image;
use crate::compositor::Area;

/// A rectangle of whole pixels in an image, measured from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, State)]
pub struct Region {
    /// The leftmost column.
    pub x: u32,
    /// The top row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Region {
    /// The region with this top left corner and size.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// Whether all of it lies within the image.
    pub fn is_inside(self, image: &Image) -> bool {
        u64::from(self.x) + u64::from(self.width) <= u64::from(image.width())
            && u64::from(self.y) + u64::from(self.height) <= u64::from(image.height())
    }

    /// The part of it that lies within the image, unless that is nothing.
    pub(super) fn within(self, image: &Image) -> Option<Area> {
        let span = |start: u32, length: u32| i64::from(start)..i64::from(start) + i64::from(length);
        image.area().clip(span(self.x, self.width), span(self.y, self.height))
    }
}
