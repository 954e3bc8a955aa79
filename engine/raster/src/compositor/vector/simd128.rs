//! Four lanes with WebAssembly's SIMD.

use std::arch::wasm32::*;

use super::lanes::Lanes;

// A host that lacks these instructions refuses the whole module, so there is nothing to detect.
super::kernels!("simd128", "simd128", true);

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Vector(v128);

// SAFETY: it is 128 bits, which may have any value.
unsafe impl Lanes for Vector {
    const COUNT: usize = 4;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(u32x4_splat(value))
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        u32x4_bitmask(self.0).into()
    }

    super::methods! {
        and(a, b) = v128_and(a, b);
        or(a, b) = v128_or(a, b);
        xor(a, b) = v128_xor(a, b);
        add(a, b) = u32x4_add(a, b);
        subtract(a, b) = u32x4_sub(a, b);
        multiply(a, b) = u32x4_mul(a, b);
        multiply_small(a, b) = i32x4_dot_i16x8(a, b);
        shift_left(a; bits) = u32x4_shl(a, bits);
        shift_right(a; bits) = u32x4_shr(a, bits);
        equal(a, b) = u32x4_eq(a, b);
        greater(a, b) = i32x4_gt(a, b);
        min(a, b) = i32x4_min(a, b);
        max(a, b) = i32x4_max(a, b);
        abs(a) = i32x4_abs(a);
        add_bytes(a, b) = u8x16_add_sat(a, b);
        subtract_bytes(a, b) = u8x16_sub_sat(a, b);
        add_halves(a, b) = u16x8_add(a, b);
        multiply_halves(a, b) = u16x8_mul(a, b);
        high_bytes(a) = u16x8_shr(a, 8);
        divide_halves(a) = {
            let rounded = u16x8_add(a, u16x8_splat(128));
            u16x8_shr(u16x8_add(rounded, u16x8_shr(rounded, 8)), 8)
        };
        spread(a; byte) = u8x16_swizzle(a, Self::spreading(byte).0);
        narrowed(a) = {
            let halves = i16x8_narrow_i32x4(a, a);
            u8x16_narrow_i16x8(halves, halves)
        };
        reversed(a) = u32x4_shuffle::<3, 2, 1, 0>(a, a);
        evens(a, b) = u32x4_shuffle::<0, 2, 4, 6>(a, b);
        odds(a, b) = u32x4_shuffle::<1, 3, 5, 7>(a, b);
        running_sums(a) = {
            let pairs = u32x4_add(a, u32x4_shuffle::<4, 0, 1, 2>(a, u32x4_splat(0)));
            u32x4_add(pairs, u32x4_shuffle::<4, 5, 0, 1>(pairs, u32x4_splat(0)))
        };
        last(a) = u32x4_shuffle::<3, 3, 3, 3>(a, a);
        float_add(a, b) = f32x4_add(a, b);
        float_subtract(a, b) = f32x4_sub(a, b);
        float_multiply(a, b) = f32x4_mul(a, b);
        float_divide(a, b) = f32x4_div(a, b);
        float_min(a, b) = f32x4_pmin(a, b);
        float_max(a, b) = f32x4_pmax(a, b);
        float_root(a) = f32x4_sqrt(a);
        float_truncate(a) = i32x4_trunc_sat_f32x4(a);
        to_float(a) = f32x4_convert_i32x4(a);
    }
}
