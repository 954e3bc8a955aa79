//! Where a sprite lies in the frame, and the step that draws it.

use std::ops::Range;

use glam::{DAffine2, DMat2, DVec2};

use super::placement::{first_pixel, is_visible};
use crate::Error;
use crate::compositor::{Area, Batch, Blit, PADDING, Quad, SLACK, Warp};
use crate::image::{Image, Region};
use crate::list::{Blend, Sampling, Sprite};

/// Plans a sprite with a premultiplied `tint` in place of its own.
#[inline(always)]
pub fn plan(
    sprite: &Sprite,
    transform: DAffine2,
    tint: u32,
    batch: &mut Batch,
) -> Result<(), Error> {
    let Sprite { image, region, .. } = sprite;
    if !region.is_inside(image) {
        return Err(outside(*region, image));
    }
    check_normals(image, sprite.normal_map.as_ref())?;
    let size = DVec2::new(region.width.into(), region.height.into());
    let mut quad = Quad::new(sprite, &transform, size);
    // Most sprites are far within the limits, and clipping alone tells whether they show.
    let is_near = (quad.corner.abs() + quad.across.abs() + quad.down.abs()).element_sum() < 1e6;
    if tint == 0 && batch.current_style().is_none_or(|style| style.blend != Blend::Replace)
        || quad.across.perp_dot(quad.down) == 0.0
        || !(is_near || is_visible(&transform, [DVec2::ZERO, size], batch.frame)?)
    {
        return Ok(());
    }
    let aligned = quad.align();
    let snap = aligned && sprite.sampling == Sampling::Nearest;
    let (columns, rows) = (quad.cover(0, aligned, snap), quad.cover(1, aligned, snap));
    let Some(area) = batch.frame.clip(columns, rows) else { return Ok(()) };

    if let Some(normals) = &sprite.normal_map {
        add_normals(normals, quad, batch);
    }
    let placed = Placed { sprite, quad, area, image: batch.image(image), tint };
    if quad.is_unscaled(size) && (snap || quad.corner == quad.corner.as_ivec2().as_dvec2()) {
        batch.blit(placed.blit());
    } else if quad.across.perp_dot(quad.down) != 0.0 {
        batch.warp(placed.warp(aligned));
    }
    Ok(())
}

/// The columns or rows that an aligned sprite with nearest sampling covers, and a warp that starts at
/// the first of them. Along the other axis, it need not be in the frame.
pub fn reach_along(
    sprite: &Sprite,
    transform: DAffine2,
    axis: usize,
    frame: Area,
) -> (Range<i32>, Warp) {
    let size = DVec2::new(sprite.region.width.into(), sprite.region.height.into());
    let mut quad = Quad::new(sprite, &transform, size);
    let covered = [0, 1].map(|axis| quad.cover(axis, true, true));
    let limit = i64::from([frame.right, frame.bottom][axis]);
    let [start, end] = [covered[axis].start, covered[axis].end].map(|it| it.clamp(0, limit) as i32);
    let area = Area { left: start, top: start, right: end, bottom: end };
    (start..end, Placed { sprite, quad, area, image: 0, tint: 0 }.warp(true))
}

#[inline]
pub fn check_normals(image: &Image, normals: Option<&Image>) -> Result<(), Error> {
    match normals.filter(|it| it.region() != image.region()) {
        Some(normals) => Err(misfit(normals.region(), image.region())),
        None => Ok(()),
    }
}

#[cold]
fn outside(Region { x, y, width, height }: Region, image: &Image) -> Error {
    Error::invalid(format!(
        "the region of {width} by {height} at ({x}, {y}) reaches outside its image of {} by {} pixels",
        image.width(),
        image.height()
    ))
}

#[cold]
fn misfit(normals: Region, image: Region) -> Error {
    Error::invalid(format!(
        "the normal map is {} by {} pixels, but must have its image's size, {} by {}",
        normals.width, normals.height, image.width, image.height
    ))
}

#[inline(never)]
fn add_normals(normals: &Image, quad: Quad, batch: &mut Batch) {
    if batch.current_style().is_some_and(|style| style.light_layers != 0) {
        let axes =
            DMat2::from_cols(quad.across.normalize_or_zero(), -quad.down.normalize_or_zero());
        batch.amend_style().normals = Some((batch.copies.fixed(normals), axes.as_mat2()));
    }
}

impl Quad {
    #[inline]
    fn new(sprite: &Sprite, transform: &DAffine2, size: DVec2) -> Self {
        let mut corner = transform.translation;
        let mut edge = |edge: DVec2, flipped: bool| {
            if flipped {
                corner += edge;
            }
            if flipped { -edge } else { edge }
        };
        let across = edge(transform.matrix2.x_axis * size.x, sprite.flip_x);
        let down = edge(transform.matrix2.y_axis * size.y, sprite.flip_y);
        Self { corner, across, down }
    }

    /// Makes the edges exactly parallel to the frame's if they nearly are, and tells whether so.
    #[inline]
    fn align(&mut self) -> bool {
        if self.across.y.abs() + self.down.x.abs() < SLACK {
            (self.across.y, self.down.x) = (0.0, 0.0);
        } else if self.across.x.abs() + self.down.y.abs() < SLACK {
            (self.across.x, self.down.y) = (0.0, 0.0);
        } else {
            return false;
        }
        true
    }

    /// The columns or rows that the quad reaches. An aligned quad of a whole size covers that many
    /// wherever it is, and with `snap` it moves onto them.
    #[inline(always)]
    fn cover(&mut self, axis: usize, aligned: bool, snap: bool) -> Range<i64> {
        let (across, down) = (self.across[axis], self.down[axis]);
        let size = across.abs() + down.abs();
        let start = self.corner[axis] + (across + down - size) * 0.5;
        let whole = (size + 0.5) as i64;
        if !aligned || (size - whole as f64).abs() >= SLACK {
            return first_pixel(start - SLACK)..first_pixel(start + size + SLACK);
        }
        let first = first_pixel(start);
        if snap {
            let edge = if across == 0.0 { &mut self.down } else { &mut self.across };
            edge[axis] = (whole as f64).copysign(across + down);
            self.corner[axis] = (if across + down < 0.0 { first + whole } else { first }) as f64;
        }
        first..first + whole
    }

    #[inline]
    fn is_unscaled(&self, size: DVec2) -> bool {
        self.across.abs() == size.with_y(0.0) && self.down.abs() == size.with_x(0.0)
    }
}

/// A sprite that covers some of the frame.
struct Placed<'a> {
    sprite: &'a Sprite,
    quad: Quad,
    area: Area,
    image: u32,
    tint: u32,
}

impl Placed<'_> {
    #[inline(always)]
    fn blit(&self) -> Blit {
        let Self { quad, area, image, tint, .. } = *self;
        let (mirrored, upside_down) = (quad.across.x < 0.0, quad.down.y < 0.0);
        let texel = |pixel: i32, corner: f64, reversed| {
            if reversed { corner as i32 - 1 - pixel } else { pixel - corner as i32 }
        };
        let column = texel(area.left, quad.corner.x, mirrored);
        let row = texel(area.top, quad.corner.y, upside_down);
        let width = self.sprite.image.width() as i32;
        let first = self.first_texel() as i32 + row * width + column;
        Blit {
            area,
            image,
            tint,
            first,
            row_step: if upside_down { -width } else { width },
            column_step: if mirrored { -1 } else { 1 },
        }
    }

    #[inline(always)]
    fn warp(&self, is_aligned: bool) -> Warp {
        let Self { sprite, quad, area, image, tint } = *self;
        let bilinear = sprite.sampling == Sampling::Bilinear;
        let last = [sprite.region.width as u16 - 1, sprite.region.height as u16 - 1];
        Warp { area, image, tint, first: self.first_texel(), last, bilinear, is_aligned, quad }
    }

    #[inline]
    fn first_texel(&self) -> u32 {
        let Sprite { image, region, .. } = self.sprite;
        PADDING as u32 + region.y * image.width() + region.x
    }
}
