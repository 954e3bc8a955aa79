//! Sprites that are turned or scaled: which pixels one covers, and which texel each shows.

use glam::{DMat2, DVec2};

use super::NUDGE;
use super::steps::Area;

/// The rounding error, in pixels, that is forgiven in a transform. An edge this close to upright is
/// upright, a size this close to whole is whole, and any other sprite grows by this much so that it
/// meets its neighbours.
pub const SLACK: f64 = 0.001;

/// A region of an image, resampled into a parallelogram.
#[derive(Clone, Copy)]
pub struct Warp {
    pub area: Area,
    /// An index into the batch's images.
    pub image: u32,
    pub tint: u32,
    /// The index of the region's top left texel.
    pub first: u32,
    /// The region's last column and row.
    pub last: [u16; 2],
    pub bilinear: bool,
    /// Whether it covers all of its area.
    pub is_aligned: bool,
    pub quad: Quad,
}

/// A sprite's parallelogram in the frame.
#[derive(Clone, Copy)]
pub struct Quad {
    /// Where the region's top left corner lies, after flips.
    pub corner: DVec2,
    /// The region's top edge.
    pub across: DVec2,
    /// The region's left edge.
    pub down: DVec2,
}

impl Warp {
    /// One coordinate of the nearest texel, at each pixel of its area's top row or left column.
    pub fn texels_along(
        &self,
        axis: usize,
        texel_axis: usize,
    ) -> impl Iterator<Item = u32> + use<> {
        let (plane, last) = (self.mapping().planes[texel_axis], self.last[texel_axis]);
        (0..).map(move |pixel| {
            let fixed = if axis == 0 { plane.at(pixel, 0) } else { plane.at(0, pixel) };
            (fixed >> 48).clamp(0, last.into()) as u32
        })
    }

    /// Each band works this out for itself. So threads share the work, and a hidden warp needs none.
    #[inline(always)]
    pub(super) fn mapping(&self) -> Mapping {
        let Self { area, quad: Quad { corner, across, down }, last: [right, bottom], .. } = *self;
        let center: DVec2 = DVec2::new(area.left.into(), area.top.into()) + 0.5 - corner;
        let (width, height) = (f64::from(right) + 1.0, f64::from(bottom) + 1.0);
        let inverse: DMat2 = DMat2::from_cols(across / width, down / height).inverse();
        // Bilinear weights are measured from texel centres, and rounded to 256ths.
        let origin: DVec2 = if self.bilinear {
            inverse * center + (1.0 / 512.0 - 0.5)
        } else {
            inverse * (center + NUDGE)
        };
        let planes: [Plane; 2] = [
            Plane::new(origin.x, inverse.x_axis.x, inverse.y_axis.x),
            Plane::new(origin.y, inverse.x_axis.y, inverse.y_axis.y),
        ];
        let slabs: [Slab; 2] = if self.is_aligned {
            [Slab::EVERYTHING; 2]
        } else {
            [Slab::new(across, down, center + NUDGE), Slab::new(down, across, center + NUDGE)]
        };
        Mapping { width: area.width() as f64, planes, slabs }
    }
}

/// A warp as a function of the pixel. Columns and rows are counted from the top left of its area.
pub struct Mapping {
    width: f64,
    /// The texel's column and row.
    pub planes: [Plane; 2],
    /// The parallelogram is where these overlap inside the area.
    slabs: [Slab; 2],
}

impl Mapping {
    /// The first column that is covered in a row, and the one after the last. If none is, the
    /// second is not greater than the first.
    #[inline(always)]
    pub fn columns(&self, row: i32) -> [u32; 2] {
        let (mut start, mut end) = (0.0, self.width);
        for slab in &self.slabs {
            let shift: f64 = slab.slope * f64::from(row);
            start = if slab.start + shift > start { slab.start + shift } else { start };
            end = if slab.end + shift < end { slab.end + shift } else { end };
        }
        let start: f64 = if start < self.width { start } else { self.width };
        [round_up(start), round_up(if end > 0.0 { end } else { 0.0 })]
    }
}

/// For a column of the frame. Unlike a cast, this can be done in vectors.
#[inline(always)]
fn round_up(value: f64) -> u32 {
    // From here on, an `f64` holds whole numbers only, in its lowest bits.
    const WHOLE: f64 = (1_u64 << 52) as f64;
    let nearest: f64 = value + WHOLE;
    (if nearest - WHOLE < value { nearest + 1.0 } else { nearest }).to_bits() as u32
}

/// A texel coordinate as a function of the pixel, with 48 fractional bits. It may wrap around
/// outside the sprite, and is back in range inside.
#[derive(Clone, Copy)]
pub struct Plane {
    origin: i64,
    pub per_column: i64,
    pub per_row: i64,
}

impl Plane {
    #[inline(always)]
    fn new(origin: f64, per_column: f64, per_row: f64) -> Self {
        Self { origin: fixed(origin), per_column: fixed(per_column), per_row: fixed(per_row) }
    }

    #[inline(always)]
    pub fn at(self, column: i64, row: i64) -> i64 {
        let (across, down) = (self.per_column.wrapping_mul(column), self.per_row.wrapping_mul(row));
        self.origin.wrapping_add(across).wrapping_add(down)
    }
}

/// A texel coordinate with 48 fractional bits, modulo 65,536.
#[inline(always)]
fn fixed(value: f64) -> i64 {
    let wrapped: f64 = if value.abs() < 65_536.0 { value } else { wrap(value) };
    ((wrapped * (1_u64 << 47) as f64) as i64) << 1
}

#[cold]
#[inline(never)]
fn wrap(value: f64) -> f64 {
    libm::fmod(value, 65_536.0)
}

/// The columns between two parallel lines, at an area's top row and from its left.
#[derive(Clone, Copy)]
struct Slab {
    start: f64,
    end: f64,
    /// How far both lines move from one row to the next.
    slope: f64,
}

impl Slab {
    const EVERYTHING: Self = Self { start: f64::MIN, end: f64::MAX, slope: 0.0 };

    /// Between `edge` and its copy moved by `gap`, as seen from `sample`.
    #[inline(always)]
    fn new(edge: DVec2, gap: DVec2, sample: DVec2) -> Self {
        if edge.y == 0.0 {
            // The area's top and bottom are these two lines.
            return Self::EVERYTHING;
        }
        let slope: f64 = edge.x / edge.y;
        let column = |through: DVec2| (through.x - sample.x) + (sample.y - through.y) * slope;
        let (near, far, margin) = (column(DVec2::ZERO), column(gap), SLACK * (1.0 + slope.abs()));
        Self { start: near.min(far) - margin, end: near.max(far) + margin, slope }
    }
}
