//! The pixels of a picture in the making, and where a cell lies among them.

use flipstage_core::Error;
use flipstage_core::draw::{Image, raster};
use flipstage_core::math::{IVec2, ivec2};

use crate::{Blocks, IVec3};

/// A pixel is shaded as an outline if its neighbour is nearer by more than this.
const OUTLINE_GAP: i32 = 4;

pub(super) struct Canvas {
    pub zoom: i32,
    /// The upper left corner, in pixels from where the origin is seen.
    corner: IVec2,
    size: IVec2,
    pixels: Vec<[u8; 4]>,
    /// The [`nearness`] of what each pixel shows.
    nearness: Vec<i32>,
}

/// Where a cell's middle is seen at a zoom of 1, with y down. Its block reaches 2 to each side.
fn project(IVec3 { x, y, z }: IVec3) -> IVec2 {
    ivec2(2 * (x - z), x + z - 2 * y)
}

fn nearness(position: IVec3) -> i32 {
    position.element_sum()
}

impl Canvas {
    pub fn around(blocks: &Blocks, zoom: i32) -> Result<Self, Error> {
        let middles = blocks.iter().map(|block| project(block.position));
        let corner = (middles.clone().reduce(IVec2::min).unwrap_or_default() - 2) * zoom;
        let size = (middles.reduce(IVec2::max).unwrap_or_default() + 2) * zoom - corner;
        // An even size puts the pixels of a centred sprite on those of the frame.
        let size = size + size % 2;
        raster::check_size(size.x as u32, size.y as u32).map_err(|error| {
            let advice = "zoom out, or draw fewer blocks";
            Error::new(error.kind(), format!("the picture cannot be made: {error}; {advice}"))
        })?;
        let area = size.element_product() as usize;
        Ok(Self { zoom, corner, size, pixels: vec![[0; 4]; area], nearness: vec![0; area] })
    }

    /// A brush for one cell. It takes a pixel's offset from the cell's middle, and a colour.
    pub fn brush(&mut self, position: IVec3) -> impl FnMut(IVec2, [u8; 4]) {
        let middle = project(position) * self.zoom - self.corner;
        let nearness = nearness(position);
        move |offset, color| {
            let index = ((middle.y + offset.y) * self.size.x + middle.x + offset.x) as usize;
            self.pixels[index] = over(color, self.pixels[index]);
            self.nearness[index] = nearness;
        }
    }

    pub fn finish(mut self) -> Result<Image, Error> {
        self.outline();
        let size = self.size.as_uvec2();
        Image::from_rgba(size.x, size.y, self.pixels.as_flattened())
    }

    /// Darkens what lies just beside something much nearer, which parts grey from grey.
    fn outline(&mut self) {
        let width = self.size.x as usize;
        for index in width..self.pixels.len() - width {
            let is_nearer = |other: usize| {
                self.nearness[other] > self.nearness[index] + OUTLINE_GAP
                    && self.pixels[other][3] > 0
            };
            let column = index % width;
            if is_nearer(index + width)
                || is_nearer(index - width)
                || (column > 0 && is_nearer(index - 1))
                || (column + 1 < width && is_nearer(index + 1))
            {
                self.pixels[index][..3].iter_mut().for_each(|channel| *channel -= *channel / 4);
            }
        }
    }
}

/// One colour over another, all with straight alpha.
fn over(top: [u8; 4], bottom: [u8; 4]) -> [u8; 4] {
    match top[3] {
        0 => return bottom,
        u8::MAX => return top,
        _ => {}
    }
    let top_weight = u32::from(top[3]) * 255;
    let bottom_weight = u32::from(bottom[3]) * u32::from(255 - top[3]);
    let total = top_weight + bottom_weight;
    let mix = |channel: usize| {
        let sum = u32::from(top[channel]) * top_weight + u32::from(bottom[channel]) * bottom_weight;
        (sum / total) as u8
    };
    [mix(0), mix(1), mix(2), (total / 255) as u8]
}
