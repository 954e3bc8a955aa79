//! Eight lanes with AVX2.

use std::arch::x86_64::{_mm256_castps_si256 as whole, _mm256_castsi256_ps as float, *};

use super::lanes::Lanes;

super::kernels!("avx2", "avx2", is_x86_feature_detected!("avx2"));

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Vector(__m256i);

// SAFETY: it is 256 bits, which may have any value.
unsafe impl Lanes for Vector {
    const COUNT: usize = 8;
    const PICKS: bool = true;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: a `Vector` is only used inside the entry points, which have its features.
        unsafe { Self(_mm256_set1_epi32(value as i32)) }
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        // SAFETY: a `Vector` is only used inside the entry points, which have its features.
        unsafe { _mm256_movemask_ps(float(self.0)) as u32 }
    }

    super::methods! {
        and(a, b) = _mm256_and_si256(a, b);
        or(a, b) = _mm256_or_si256(a, b);
        xor(a, b) = _mm256_xor_si256(a, b);
        add(a, b) = _mm256_add_epi32(a, b);
        subtract(a, b) = _mm256_sub_epi32(a, b);
        multiply(a, b) = _mm256_mullo_epi32(a, b);
        multiply_small(a, b) = _mm256_madd_epi16(a, b);
        shift_left(a; bits) = _mm256_sll_epi32(a, _mm_cvtsi32_si128(bits as i32));
        shift_right(a; bits) = _mm256_srl_epi32(a, _mm_cvtsi32_si128(bits as i32));
        equal(a, b) = _mm256_cmpeq_epi32(a, b);
        greater(a, b) = _mm256_cmpgt_epi32(a, b);
        min(a, b) = _mm256_min_epi32(a, b);
        max(a, b) = _mm256_max_epi32(a, b);
        abs(a) = _mm256_abs_epi32(a);
        add_bytes(a, b) = _mm256_adds_epu8(a, b);
        subtract_bytes(a, b) = _mm256_subs_epu8(a, b);
        add_halves(a, b) = _mm256_add_epi16(a, b);
        multiply_halves(a, b) = _mm256_mullo_epi16(a, b);
        high_bytes(a) = _mm256_srli_epi16::<8>(a);
        divide_halves(a) =
            _mm256_mulhi_epu16(_mm256_add_epi16(a, _mm256_set1_epi16(128)), _mm256_set1_epi16(257));
        spread(a; byte) = _mm256_shuffle_epi8(a, Self::spreading(byte).0);
        narrowed(a) = {
            let halves = _mm_packs_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            _mm256_zextsi128_si256(_mm_packus_epi16(halves, halves))
        };
        reversed(a) = _mm256_permutevar8x32_epi32(a, Self::splat(7).subtract(Self::counting()).0);
        pick(a, low, high) = whole(_mm256_blendv_ps(
            float(_mm256_permutevar8x32_epi32(low, a)),
            float(_mm256_permutevar8x32_epi32(high, a)),
            float(_mm256_slli_epi32::<28>(a)),
        ));
        evens(a, b) = whole(_mm256_shuffle_ps::<0b10_00_10_00>(float(a), float(b)));
        odds(a, b) = whole(_mm256_shuffle_ps::<0b11_01_11_01>(float(a), float(b)));
        running_sums(a) = {
            let pairs = _mm256_add_epi32(a, _mm256_slli_si256::<4>(a));
            let fours = _mm256_add_epi32(pairs, _mm256_slli_si256::<8>(pairs));
            // Byte shifts stay within four lanes, so the lower four's total is added apart.
            let totals = _mm256_shuffle_epi32::<0xff>(fours);
            _mm256_add_epi32(fours, _mm256_permute2x128_si256::<0x08>(totals, totals))
        };
        last(a) = _mm256_permutevar8x32_epi32(a, _mm256_set1_epi32(7));
        float_add(a, b) = whole(_mm256_add_ps(float(a), float(b)));
        float_subtract(a, b) = whole(_mm256_sub_ps(float(a), float(b)));
        float_multiply(a, b) = whole(_mm256_mul_ps(float(a), float(b)));
        float_divide(a, b) = whole(_mm256_div_ps(float(a), float(b)));
        float_min(a, b) = whole(_mm256_min_ps(float(a), float(b)));
        float_max(a, b) = whole(_mm256_max_ps(float(a), float(b)));
        float_root(a) = whole(_mm256_sqrt_ps(float(a)));
        float_truncate(a) = _mm256_cvttps_epi32(float(a));
        to_float(a) = whole(_mm256_cvtepi32_ps(a));
    }
}
