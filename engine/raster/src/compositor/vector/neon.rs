//! Four lanes with NEON.

use std::arch::aarch64::{
    vreinterpretq_f32_u32 as float, vreinterpretq_s32_u32 as signed, vreinterpretq_u8_u32 as bytes,
    vreinterpretq_u16_u32 as halves, *,
};

use super::lanes::Lanes;

super::kernels!("neon", "neon", std::arch::is_aarch64_feature_detected!("neon"));

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Vector(uint32x4_t);

// SAFETY: it is 128 bits, which may have any value.
unsafe impl Lanes for Vector {
    const COUNT: usize = 4;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: a `Vector` is only used inside the entry points, which have its features.
        unsafe { Self(vdupq_n_u32(value)) }
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        // SAFETY: a `Vector` is only used inside the entry points, which have its features.
        unsafe { vaddvq_u32(vshlq_u32(vshrq_n_u32::<31>(self.0), signed(Self::counting().0))) }
    }

    super::methods! {
        and(a, b) = vandq_u32(a, b);
        or(a, b) = vorrq_u32(a, b);
        xor(a, b) = veorq_u32(a, b);
        add(a, b) = vaddq_u32(a, b);
        subtract(a, b) = vsubq_u32(a, b);
        multiply(a, b) = vmulq_u32(a, b);
        multiply_small(a, b) = vmulq_u32(a, b);
        shift_left(a; bits) = vshlq_u32(a, vdupq_n_s32(bits as i32));
        shift_right(a; bits) = vshlq_u32(a, vdupq_n_s32(-(bits as i32)));
        equal(a, b) = vceqq_u32(a, b);
        greater(a, b) = vcgtq_s32(signed(a), signed(b));
        min(a, b) = vreinterpretq_u32_s32(vminq_s32(signed(a), signed(b)));
        max(a, b) = vreinterpretq_u32_s32(vmaxq_s32(signed(a), signed(b)));
        abs(a) = vreinterpretq_u32_s32(vabsq_s32(signed(a)));
        add_bytes(a, b) = vreinterpretq_u32_u8(vqaddq_u8(bytes(a), bytes(b)));
        subtract_bytes(a, b) = vreinterpretq_u32_u8(vqsubq_u8(bytes(a), bytes(b)));
        add_halves(a, b) = vreinterpretq_u32_u16(vaddq_u16(halves(a), halves(b)));
        multiply_halves(a, b) = vreinterpretq_u32_u16(vmulq_u16(halves(a), halves(b)));
        high_bytes(a) = vreinterpretq_u32_u16(vshrq_n_u16::<8>(halves(a)));
        divide_halves(a) = {
            let corrected = vrsraq_n_u16::<8>(halves(a), halves(a));
            vreinterpretq_u32_u16(vrshrq_n_u16::<8>(corrected))
        };
        spread(a; byte) = vreinterpretq_u32_u8(vqtbl1q_u8(bytes(a), bytes(Self::spreading(byte).0)));
        narrowed(a) = {
            let evens = vuzp1q_u8(bytes(a), bytes(a));
            vreinterpretq_u32_u8(vuzp1q_u8(evens, evens))
        };
        reversed(a) = vrev64q_u32(vextq_u32::<2>(a, a));
        evens(a, b) = vuzp1q_u32(a, b);
        odds(a, b) = vuzp2q_u32(a, b);
        running_sums(a) = {
            let pairs = vaddq_u32(a, vextq_u32::<3>(vdupq_n_u32(0), a));
            vaddq_u32(pairs, vextq_u32::<2>(vdupq_n_u32(0), pairs))
        };
        last(a) = vdupq_laneq_u32::<3>(a);
        float_add(a, b) = vreinterpretq_u32_f32(vaddq_f32(float(a), float(b)));
        float_subtract(a, b) = vreinterpretq_u32_f32(vsubq_f32(float(a), float(b)));
        float_multiply(a, b) = vreinterpretq_u32_f32(vmulq_f32(float(a), float(b)));
        float_divide(a, b) = vreinterpretq_u32_f32(vdivq_f32(float(a), float(b)));
        float_min(a, b) = vreinterpretq_u32_f32(vminq_f32(float(a), float(b)));
        float_max(a, b) = vreinterpretq_u32_f32(vmaxq_f32(float(a), float(b)));
        float_root(a) = vreinterpretq_u32_f32(vsqrtq_f32(float(a)));
        float_truncate(a) = vcvtq_u32_f32(float(a));
        to_float(a) = vreinterpretq_u32_f32(vcvtq_f32_s32(signed(a)));
    }
}
