//! Where the tiles of a scaled, upright grid lie along one axis, and which texels they show there.

use std::ops::Range;

use glam::DAffine2;

use super::sprite::reach_along;
use crate::compositor::Area;
use crate::list::Sprite;

/// Such a tile's columns do not depend on its row, nor its rows on its column. So one sprite for each
/// column and each row of the grid tells what a sprite for each cell would.
#[derive(Default)]
pub struct Ruler {
    /// For each cell, its pixels, and where their offsets start.
    pub spans: Vec<(Range<i32>, usize)>,
    /// For each of those pixels, how far its texel is from the tile's first, for each way that a tile
    /// can lie: plain, flipped, transposed, or both.
    pub offsets: Vec<[u32; 4]>,
}

impl Ruler {
    /// `place` makes `sprite` a cell's tile, lying one of the first so many `ways`. Returns false if some
    /// way covers other pixels than the rest, as a rounding error can bring about.
    pub fn measure(
        &mut self,
        (axis, frame): (usize, Area),
        (cells, ways): (Range<usize>, usize),
        sprite: &mut Sprite,
        place: &dyn Fn(usize, usize, &mut Sprite) -> DAffine2,
    ) -> bool {
        self.spans.clear();
        self.offsets.clear();
        let strides = [1, sprite.image.width()];
        for cell in cells {
            let first = self.offsets.len();
            for way in 0..ways {
                let (transform, texel_axis) = (place(cell, way, sprite), axis ^ (way / 2));
                let (pixels, warp) = reach_along(sprite, transform, axis, frame);
                if way == 0 {
                    self.spans.push((pixels.clone(), first));
                    self.offsets.resize(first + pixels.len(), [0; 4]);
                } else if self.spans.last().is_some_and(|(plain, _)| *plain != pixels) {
                    return false;
                }
                for (offsets, texel) in
                    self.offsets[first..].iter_mut().zip(warp.texels_along(axis, texel_axis))
                {
                    offsets[way] = texel * strides[texel_axis];
                }
            }
        }
        true
    }
}
