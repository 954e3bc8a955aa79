//! Asking for memory before it is needed.

/// Starts to bring the first few cache lines of `values` near, where there is a stable way to ask.
#[inline(always)]
pub fn prefetch<T>(values: &[T]) {
    const LINE: usize = 64;
    const MOST: usize = 12;
    for line in 0..(size_of_val(values) + values.as_ptr().addr() % LINE).div_ceil(LINE).min(MOST) {
        prefetch_line(values.as_ptr().wrapping_byte_add(line * LINE));
    }
}

/// The same for the line at any address.
#[inline(always)]
pub fn prefetch_line<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86_64 processor has SSE, and a prefetch has no effect that a program sees.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
