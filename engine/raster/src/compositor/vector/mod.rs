//! The fast kernels. Each is written once, over [`Lanes`](lanes::Lanes), and compiled for every
//! instruction set. They give the bytes of the scalar definition.
//!
//! Everything that touches a vector is `#[inline(always)]`, closures too: only once it is inside an
//! entry point of [`kernels!`] can it be compiled to that one's instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod blend;
mod blit;
mod blur;
mod coverage;
mod edges;
mod lanes;
mod light;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod occlusion;
mod sampler;
#[cfg(target_arch = "wasm32")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse2;
mod warp;

pub(super) use coverage::Scratch;
pub(super) use occlusion::Occlusion;
pub(crate) use occlusion::opaque_columns;

use super::kernels::Kernels;

/// In a narrower step, clear, opaque or even runs are too short to pay for the branches that find them.
pub(super) const RUN_WIDTH: usize = 64;

/// The kernels that this processor can run, from the slowest to the fastest.
pub(super) fn available() -> impl Iterator<Item = &'static dyn Kernels> {
    const ALL: &[fn() -> Option<&'static dyn Kernels>] = &[
        #[cfg(target_arch = "x86_64")]
        sse2::detect,
        #[cfg(target_arch = "x86_64")]
        avx2::detect,
        #[cfg(target_arch = "x86_64")]
        avx512::detect,
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        neon::detect,
        #[cfg(target_arch = "wasm32")]
        simd128::detect,
    ];
    ALL.iter().filter_map(|detect| detect())
}

/// Defines `detect`, which gives the kernels for the module's `Vector` if the condition holds. That
/// must prove the features. `Vector` is private, so this is the only way to its instructions.
macro_rules! kernels {
    ($name:literal, $features:literal, $is_present:expr) => {
        use $crate::compositor::kernels::prelude::*;

        pub fn detect() -> Option<&'static dyn Kernels> {
            struct Present;

            impl Kernels for Present {
                fn name(&self) -> &'static str {
                    $name
                }

                super::entry_points! { $features;
                    blit(band: &mut Band<'_>, blit: &Blit, image: &Texels) =
                        super::blit::blit::<Vector>;
                    tiles(band: &mut Band<'_>, row: &TileRow, batch: &Batch) =
                        super::blit::tiles::<Vector>;
                    warp(band: &mut Band<'_>, warp: &Warp, image: &Texels, is_added: bool) =
                        super::warp::draw::<Vector>;
                    disc(band: &mut Band<'_>, disc: &Disc, scratch: &mut Scratch) =
                        super::coverage::disc::<Vector>;
                    fill(band: &mut Band<'_>, fill: &Fill, edges: &[Edge], scratch: &mut Scratch) =
                        super::coverage::fill::<Vector>;
                    stamp(band: &mut Band<'_>, stamp: &Stamp, mask: &Mask) = super::coverage::stamp::<Vector>;
                    mosaic(band: &mut Band<'_>, mosaic: &Mosaic, batch: &Batch) =
                        super::blit::mosaic::<Vector>;
                    lay(band: &mut Band<'_>, area: Area, layer: &Offscreen, batch: &Batch) =
                        super::blend::lay::<Vector>;
                    settle(
                        band: &mut Band<'_>, area: Area, blend: Blend, sources: &mut [u32],
                        light: Option<&Rooms>
                    ) = super::blend::settle::<Vector>;
                    settle_blit(
                        band: &mut Band<'_>, blit: &Blit, image: &Texels,
                        style: (Blend, Option<&Rooms>)
                    ) = super::blend::settle_blit::<Vector>;
                    illuminate(surface: &Surface<'_>, rooms: &mut Rooms) =
                        super::light::illuminate::<Vector>;
                    shadow(edges: &[Edge], area: Area, covers: &mut [u8], scratch: &mut Scratch) =
                        super::coverage::shadow::<Vector>;
                    blur_across(
                        blur: Blur, width: usize, from: &[u32], to: &mut [u32], lines: &mut Lines
                    ) = super::blur::across::<Vector>;
                    blur_down(
                        blur: Blur, width: usize, from: &[u32], skipped: usize, to: &mut [u32],
                        lines: &mut Lines
                    ) = super::blur::down::<Vector>;
                    survey(occlusion: &mut Occlusion, band: &Band<'_>, batch: &Batch, queue: &Queue) =
                        Occlusion::survey::<Vector>;
                    replay(occlusion: &Occlusion, band: &mut Band<'_>, step: usize) =
                        Occlusion::replay::<Vector>;
                }
            }

            $is_present.then_some(&Present)
        }
    };
}
use kernels;

macro_rules! entry_points {
    ($features:literal; $($name:ident($($argument:ident: $type:ty),*) = $kernel:expr;)*) => {$(
        fn $name(&self, $($argument: $type),*) {
            #[target_feature(enable = $features)]
            unsafe fn enter($($argument: $type),*) {
                $kernel($($argument),*)
            }
            // SAFETY: `detect` gives out `self` only if the processor has the features.
            unsafe { enter($($argument),*) }
        }
    )*};
}
use entry_points;

/// Implements methods of `Lanes` from vectors to a vector. In a body, each name stands for what is
/// inside that `Vector`.
macro_rules! methods {
    ($($name:ident($first:ident $(, $other:ident)* $(; $number:ident)?) = $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "it depends on the instruction set")]
        fn $name(self $(, $other: Self)* $(, $number: u32)?) -> Self {
            let $first = self.0;
            $(let $other = $other.0;)*
            // SAFETY: a `Vector` is only used inside the entry points, which have its features.
            Self(unsafe { $body })
        }
    )*};
}
use methods;
