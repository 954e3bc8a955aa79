//! Sixteen lanes with AVX-512.

use std::arch::x86_64::{_mm512_castps_si512 as whole, _mm512_castsi512_ps as float, *};

use super::lanes::Lanes;

super::kernels!(
    "avx512",
    "avx512f,avx512bw,avx512dq,avx512vl",
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        // The early processors that lack this one slow their clock for wide vectors.
        && is_x86_feature_detected!("avx512vbmi2")
);

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Vector(__m512i);

// SAFETY: it is 512 bits, which may have any value.
unsafe impl Lanes for Vector {
    const COUNT: usize = 16;
    const PICKS: bool = true;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: a `Vector` is only used inside the entry points, which have its features.
        unsafe { Self(_mm512_set1_epi32(value as i32)) }
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        // SAFETY: a `Vector` is only used inside the entry points, which have its features.
        unsafe { _mm512_movepi32_mask(self.0).into() }
    }

    super::methods! {
        and(a, b) = _mm512_and_si512(a, b);
        or(a, b) = _mm512_or_si512(a, b);
        xor(a, b) = _mm512_xor_si512(a, b);
        add(a, b) = _mm512_add_epi32(a, b);
        subtract(a, b) = _mm512_sub_epi32(a, b);
        multiply(a, b) = _mm512_mullo_epi32(a, b);
        multiply_small(a, b) = _mm512_madd_epi16(a, b);
        shift_left(a; bits) = _mm512_sll_epi32(a, _mm_cvtsi32_si128(bits as i32));
        shift_right(a; bits) = _mm512_srl_epi32(a, _mm_cvtsi32_si128(bits as i32));
        equal(a, b) = _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(a, b));
        greater(a, b) = _mm512_movm_epi32(_mm512_cmpgt_epi32_mask(a, b));
        min(a, b) = _mm512_min_epi32(a, b);
        max(a, b) = _mm512_max_epi32(a, b);
        abs(a) = _mm512_abs_epi32(a);
        add_bytes(a, b) = _mm512_adds_epu8(a, b);
        subtract_bytes(a, b) = _mm512_subs_epu8(a, b);
        add_halves(a, b) = _mm512_add_epi16(a, b);
        multiply_halves(a, b) = _mm512_mullo_epi16(a, b);
        high_bytes(a) = _mm512_srli_epi16::<8>(a);
        divide_halves(a) =
            _mm512_mulhi_epu16(_mm512_add_epi16(a, _mm512_set1_epi16(128)), _mm512_set1_epi16(257));
        spread(a; byte) = _mm512_shuffle_epi8(a, Self::spreading(byte).0);
        narrowed(a) = _mm512_zextsi128_si512(_mm512_cvtepi32_epi8(a));
        reversed(a) = _mm512_permutexvar_epi32(Self::splat(15).subtract(Self::counting()).0, a);
        pick(a, low, high) = _mm512_permutex2var_epi32(low, a, high);
        evens(a, b) = whole(_mm512_shuffle_ps::<0b10_00_10_00>(float(a), float(b)));
        odds(a, b) = whole(_mm512_shuffle_ps::<0b11_01_11_01>(float(a), float(b)));
        running_sums(a) = {
            let zero = _mm512_setzero_si512();
            let pairs = _mm512_add_epi32(a, _mm512_alignr_epi32::<15>(a, zero));
            let fours = _mm512_add_epi32(pairs, _mm512_alignr_epi32::<14>(pairs, zero));
            let eights = _mm512_add_epi32(fours, _mm512_alignr_epi32::<12>(fours, zero));
            _mm512_add_epi32(eights, _mm512_alignr_epi32::<8>(eights, zero))
        };
        last(a) = _mm512_permutexvar_epi32(_mm512_set1_epi32(15), a);
        float_add(a, b) = whole(_mm512_add_ps(float(a), float(b)));
        float_subtract(a, b) = whole(_mm512_sub_ps(float(a), float(b)));
        float_multiply(a, b) = whole(_mm512_mul_ps(float(a), float(b)));
        float_divide(a, b) = whole(_mm512_div_ps(float(a), float(b)));
        float_min(a, b) = whole(_mm512_min_ps(float(a), float(b)));
        float_max(a, b) = whole(_mm512_max_ps(float(a), float(b)));
        float_root(a) = whole(_mm512_sqrt_ps(float(a)));
        float_truncate(a) = _mm512_cvttps_epi32(float(a));
        to_float(a) = whole(_mm512_cvtepi32_ps(a));
    }
}
