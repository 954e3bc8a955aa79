//! Four lanes with SSE2, which every x86_64 processor has.

use std::arch::x86_64::{_mm_castps_si128 as whole, _mm_castsi128_ps as float, *};

use super::lanes::Lanes;

super::kernels!("sse2", "sse2", is_x86_feature_detected!("sse2"));

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Vector(__m128i);

// SAFETY: it is 128 bits, which may have any value.
unsafe impl Lanes for Vector {
    const COUNT: usize = 4;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: a `Vector` is only used inside the entry points, which have its features.
        unsafe { Self(_mm_set1_epi32(value as i32)) }
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        // SAFETY: a `Vector` is only used inside the entry points, which have its features.
        unsafe { _mm_movemask_ps(float(self.0)) as u32 }
    }

    super::methods! {
        and(a, b) = _mm_and_si128(a, b);
        or(a, b) = _mm_or_si128(a, b);
        xor(a, b) = _mm_xor_si128(a, b);
        add(a, b) = _mm_add_epi32(a, b);
        subtract(a, b) = _mm_sub_epi32(a, b);
        multiply(a, b) = {
            let evens = _mm_shuffle_epi32::<0b10_00>(_mm_mul_epu32(a, b));
            let odds = _mm_mul_epu32(_mm_srli_epi64::<32>(a), _mm_srli_epi64::<32>(b));
            _mm_unpacklo_epi32(evens, _mm_shuffle_epi32::<0b10_00>(odds))
        };
        multiply_small(a, b) = _mm_madd_epi16(a, b);
        shift_left(a; bits) = _mm_sll_epi32(a, _mm_cvtsi32_si128(bits as i32));
        shift_right(a; bits) = _mm_srl_epi32(a, _mm_cvtsi32_si128(bits as i32));
        equal(a, b) = _mm_cmpeq_epi32(a, b);
        greater(a, b) = _mm_cmpgt_epi32(a, b);
        min(a, b) = _mm_xor_si128(a, _mm_and_si128(_mm_xor_si128(a, b), _mm_cmpgt_epi32(a, b)));
        max(a, b) = _mm_xor_si128(a, _mm_and_si128(_mm_xor_si128(a, b), _mm_cmpgt_epi32(b, a)));
        abs(a) = _mm_sub_epi32(_mm_xor_si128(a, _mm_srai_epi32::<31>(a)), _mm_srai_epi32::<31>(a));
        add_bytes(a, b) = _mm_adds_epu8(a, b);
        subtract_bytes(a, b) = _mm_subs_epu8(a, b);
        add_halves(a, b) = _mm_add_epi16(a, b);
        multiply_halves(a, b) = _mm_mullo_epi16(a, b);
        high_bytes(a) = _mm_srli_epi16::<8>(a);
        divide_halves(a) = _mm_mulhi_epu16(_mm_add_epi16(a, _mm_set1_epi16(128)), _mm_set1_epi16(257));
        spread(a; byte) = {
            let low = Self(a).shift_right(8 * byte).and(Self::splat(255));
            low.or(low.shift_left(16)).0
        };
        narrowed(a) = {
            let halves = _mm_packs_epi32(a, a);
            _mm_packus_epi16(halves, halves)
        };
        reversed(a) = _mm_shuffle_epi32::<0b00_01_10_11>(a);
        evens(a, b) = whole(_mm_shuffle_ps::<0b10_00_10_00>(float(a), float(b)));
        odds(a, b) = whole(_mm_shuffle_ps::<0b11_01_11_01>(float(a), float(b)));
        running_sums(a) = {
            let pairs = _mm_add_epi32(a, _mm_slli_si128::<4>(a));
            _mm_add_epi32(pairs, _mm_slli_si128::<8>(pairs))
        };
        last(a) = _mm_shuffle_epi32::<0xff>(a);
        float_add(a, b) = whole(_mm_add_ps(float(a), float(b)));
        float_subtract(a, b) = whole(_mm_sub_ps(float(a), float(b)));
        float_multiply(a, b) = whole(_mm_mul_ps(float(a), float(b)));
        float_divide(a, b) = whole(_mm_div_ps(float(a), float(b)));
        float_min(a, b) = whole(_mm_min_ps(float(a), float(b)));
        float_max(a, b) = whole(_mm_max_ps(float(a), float(b)));
        float_root(a) = whole(_mm_sqrt_ps(float(a)));
        float_truncate(a) = _mm_cvttps_epi32(float(a));
        to_float(a) = whole(_mm_cvtepi32_ps(a));
    }
}
