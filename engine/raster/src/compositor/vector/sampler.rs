//! Reading the texels of a region, at any coordinates with 16 fractional bits.

use super::lanes::{Lanes, Wide};

use crate::compositor::kernels::prelude::*;
use crate::compositor::warp::Mapping;

/// It clamps coordinates to the region.
pub struct Sampler<'a, V> {
    /// From the region's first texel to one past its last.
    texels: &'a [u32],
    warp: &'a Warp,
    image: &'a Texels,
    /// The last column and row.
    limits: [V; 2],
    /// The image's width.
    stride: V,
}

impl<'a, V: Lanes> Sampler<'a, V> {
    #[inline(always)]
    pub fn new(warp: &'a Warp, image: &'a Texels) -> Self {
        let ([right, bottom], width) = (warp.last.map(u32::from), image.width);
        // The reads rely on this bound and on the slicing below.
        assert!(right | bottom | width <= 0x7fff);
        Self {
            texels: &image.pixels[warp.first as usize..][..(bottom * width + right + 2) as usize],
            warp,
            image,
            limits: [V::splat(right << 16), V::splat(bottom << 16)],
            stride: V::splat(width),
        }
    }

    /// The window for the first `count` lanes of a strip, if they have one. Its top row has these `u`.
    #[inline(always)]
    pub fn window(&self, Mapping { planes, .. }: &Mapping, u: V, count: usize) -> Option<Window> {
        let Warp { first, last, bilinear, .. } = *self.warp;
        let window = Window { corner: first, stride: 0, bottom: last[1].into() };
        if !V::PICKS {
            return None;
        } else if self.texels.len() - 1 <= 2 * V::COUNT {
            return Some(window);
        } else if planes[0].per_row != 0 || planes[1].per_column != 0 {
            return None;
        }
        let columns = self.clamp(0, u).shift_right(16);
        let left = columns.to_array()[0].min(columns.to_array()[count.min(V::COUNT) - 1]);
        let right = left + 2 * V::COUNT as u32 - 1 - u32::from(bilinear);
        let outside = V::splat(left).greater(columns).or(columns.greater(V::splat(right)));
        let fits = outside.and(V::first(count)).is_zero();
        fits.then_some(Window { corner: first + left, stride: self.image.width, ..window })
    }

    /// `row` is that of the first lane, before it is clamped.
    #[inline(always)]
    pub fn nearest(&self, fetch: impl Fetch, [u, v]: [V; 2], row: i32) -> V {
        let indices: V = self.indices(self.clamp(0, u), self.clamp(1, v));
        // SAFETY: clamped coordinates give indices from the region's first texel to its last.
        unsafe { fetch.one(self, indices, row) }
    }

    #[inline(always)]
    pub fn bilinear(&self, fetch: impl Fetch, [u, v]: [V; 2], row: i32) -> Wide<V> {
        let (u, v) = (self.clamp(0, u), self.clamp(1, v));
        let above: V = self.indices(u, v);
        let below: V = above.add(self.stride.and(self.limits[1].greater(v)));
        // SAFETY: both are from the region's first texel to its last. In the last column the weight
        // is zero, so the texel after that has no effect.
        let ([a, b], [c, d]) =
            unsafe { (fetch.pair(self, above, row), fetch.pair(self, below, row.max(0) + 1)) };
        let above: Wide<V> = Wide::new(a).mix(Wide::new(b), u.spread(1));
        above.mix(Wide::new(c).mix(Wide::new(d), u.spread(1)), v.spread(1))
    }

    #[inline(always)]
    fn clamp(&self, axis: usize, coordinates: V) -> V {
        coordinates.max(V::splat(0)).min(self.limits[axis])
    }

    #[inline(always)]
    fn indices(&self, u: V, v: V) -> V {
        v.shift_right(16).multiply_small(self.stride).add(u.shift_right(16))
    }
}

/// A way to get texels by their indices in a region. The first lane's is in the `row`, once that is clamped.
pub trait Fetch: Copy {
    /// # Safety
    /// Each index must be from the region's first texel to its last.
    unsafe fn one<V: Lanes>(self, sampler: &Sampler<'_, V>, indices: V, row: i32) -> V;

    /// Each with the one after it.
    ///
    /// # Safety
    /// As for `one`.
    unsafe fn pair<V: Lanes>(self, sampler: &Sampler<'_, V>, indices: V, row: i32) -> [V; 2];
}

/// One lane at a time.
#[derive(Clone, Copy)]
pub struct Anywhere;

impl Fetch for Anywhere {
    #[inline(always)]
    unsafe fn one<V: Lanes>(self, sampler: &Sampler<'_, V>, indices: V, _: i32) -> V {
        // SAFETY: the caller's promise.
        unsafe { V::gather(sampler.texels, indices) }
    }

    #[inline(always)]
    unsafe fn pair<V: Lanes>(self, sampler: &Sampler<'_, V>, indices: V, _: i32) -> [V; 2] {
        // SAFETY: the caller's promise, and `texels` has one more than the region.
        unsafe { V::gather_pairs(sampler.texels, indices) }
    }
}

/// All lanes at once, from two vectors of consecutive texels. Those hold all of a tiny region, or all
/// that a vector shows of an upright one that is not much reduced.
#[derive(Clone, Copy)]
pub struct Window {
    /// Where in the image it starts for the region's first row, and how much later for each further one.
    corner: u32,
    stride: u32,
    /// The region's last row.
    bottom: i32,
}

impl Window {
    /// Its texels, and the indices among them.
    #[inline(always)]
    fn open<V: Lanes>(self, sampler: &Sampler<'_, V>, indices: V, row: i32) -> ([V; 2], V) {
        let (all, start) =
            (&sampler.image.pixels, self.corner + row.min(self.bottom).max(0) as u32 * self.stride);
        // Its padding alone makes an image long enough.
        let start = (start as usize).min(all.len() - 2 * V::COUNT);
        let texels = &all[start..start + 2 * V::COUNT];
        let shift = V::splat(sampler.warp.first.wrapping_sub(start as u32));
        ([V::load(texels), V::load(&texels[V::COUNT..])], indices.add(shift))
    }
}

impl Fetch for Window {
    #[inline(always)]
    unsafe fn one<V: Lanes>(self, sampler: &Sampler<'_, V>, indices: V, row: i32) -> V {
        let ([low, high], indices) = self.open(sampler, indices, row);
        indices.pick(low, high)
    }

    #[inline(always)]
    unsafe fn pair<V: Lanes>(self, sampler: &Sampler<'_, V>, indices: V, row: i32) -> [V; 2] {
        let ([low, high], indices) = self.open(sampler, indices, row);
        [indices.pick(low, high), indices.add(V::splat(1)).pick(low, high)]
    }
}
