//! The kernel for the blend modes.

use super::lanes::{Lanes, Wide};
use crate::compositor::blend;
use crate::list::Blend;

#[inline(always)]
pub fn combine<V: Lanes>(mode: Blend, sources: &[u32], pixels: &mut [u32]) {
    for (sources, vector) in sources.chunks_exact(V::COUNT).zip(pixels.chunks_exact_mut(V::COUNT)) {
        let (sources, pixels) = (V::load(sources), V::load(vector));
        let blended: V = match mode {
            Blend::Alpha => sources.over(pixels),
            Blend::Add | Blend::Replace => pixels.add_bytes(sources),
            Blend::Subtract => pixels.subtract_bytes(sources.and(V::splat(0x00ff_ffff))),
            Blend::Multiply => multiply(pixels, sources.over(V::splat(u32::MAX))),
            Blend::Screen => sources.add(multiply(pixels, sources.not())),
        };
        blended.store(vector);
    }
    let done: usize = sources.len() / V::COUNT * V::COUNT;
    if done < sources.len() {
        blend::combine(mode, &sources[done..], &mut pixels[done..]);
    }
}

#[inline(always)]
fn multiply<V: Lanes>(a: V, b: V) -> V {
    Wide::new(a).multiply(Wide::new(b)).narrow()
}
