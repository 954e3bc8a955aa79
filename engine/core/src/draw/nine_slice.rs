//! Sprites that stretch in the middle and keep their corners.

use std::ops::Range;

use super::{Region, Sprite, raster};
use crate::Error;
use crate::math::{Affine2, Vec2, vec2};
use crate::state::State;

/// The pixels along each side of a sprite's region that are not stretched across.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Borders {
    /// The columns on the left.
    pub left: u32,
    /// The columns on the right.
    pub right: u32,
    /// The rows at the top.
    pub top: u32,
    /// The rows at the bottom.
    pub bottom: u32,
}

/// The same on every side.
impl From<u32> for Borders {
    fn from(width: u32) -> Self {
        Self { left: width, right: width, top: width, bottom: width }
    }
}

impl Borders {
    pub(crate) fn fit(self, region: Region) -> bool {
        self.left.saturating_add(self.right) <= region.width
            && self.top.saturating_add(self.bottom) <= region.height
    }
}

/// The slices of `whole` that have an area, and the way from each to the node's space.
pub(super) fn slices(
    sprite: &Sprite,
    whole: &raster::Sprite,
    borders @ Borders { left, right, top, bottom }: Borders,
) -> Result<Vec<(Affine2, raster::Sprite)>, Error> {
    let (region, size) = (whole.region, sprite.drawn_size());
    if !borders.fit(region) {
        return Err(Error::invalid(format!(
            "its nine-slice borders (left {left}, right {right}, top {top}, bottom {bottom}) leave \
             nothing to stretch in a region of {} by {} pixels: make them narrower",
            region.width, region.height
        )));
    }
    let columns = strips(region.width, [left, right], size.x, sprite.flip_x);
    let rows = strips(region.height, [top, bottom], size.y, sprite.flip_y);
    let top_left = size * (Vec2::Y - sprite.anchor);
    let pairs = rows.iter().flat_map(|row| columns.iter().map(move |column| (column, row)));
    let slices =
        pairs.filter(|(column, row)| column.shows() && row.shows()).map(|(column, row)| {
            let part = Region {
                x: region.x.saturating_add(column.texels.start),
                y: region.y.saturating_add(row.texels.start),
                width: column.texels.len() as u32,
                height: row.texels.len() as u32,
            };
            let corner = top_left + vec2(column.start, -row.start);
            let placement =
                Affine2::from_cols(vec2(column.scale(), 0.0), vec2(0.0, -row.scale()), corner);
            (placement, whole.clone().region(part))
        });
    Ok(slices.collect())
}

/// A column or a row of slices, measured from the left or the top.
struct Strip {
    texels: Range<u32>,
    start: f32,
    length: f32,
}

impl Strip {
    fn shows(&self) -> bool {
        !self.texels.is_empty() && self.length != 0.0
    }

    fn scale(&self) -> f32 {
        self.length / self.texels.len() as f32
    }
}

/// Borders that do not fit into `size` shrink alike, and leave no middle. Between borders that meet, the
/// texel after the first stretches.
fn strips(texels: u32, [near, far]: [u32; 2], size: f32, is_flipped: bool) -> [Strip; 3] {
    let borders = (near + far) as f32;
    let factor = if size.abs() < borders { size / borders } else { size.signum() };
    let middle = if size.abs() < borders { 0.0 } else { size - borders * factor };
    let (first, last) = (near as f32 * factor, far as f32 * factor);
    let strip = |texels, start: f32, length: f32| Strip {
        texels,
        start: if is_flipped { size - start - length } else { start },
        length,
    };
    [
        strip(0..near, 0.0, first),
        strip(
            near.min(texels.saturating_sub(1))..(texels - far).max(near + 1).min(texels),
            first,
            middle,
        ),
        strip(texels - far..texels, size - last, last),
    ]
}
