//! What a kernel may ask of a vector, and the arithmetic of `pixel` in those terms.

use crate::compositor::{PADDING, pixel};

/// A vector of 32-bit lanes. A comparison gives all ones in the lanes where it holds.
///
/// # Safety
/// The type must have the layout of `[u32; COUNT]`, and `COUNT` must be 4, 8 or 16.
pub unsafe trait Lanes: Copy {
    const COUNT: usize;
    /// Whether [`pick`](Self::pick) is quicker than a gather.
    const PICKS: bool = false;

    fn splat(value: u32) -> Self;
    /// The top bit of each lane.
    fn signs(self) -> u32;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn subtract(self, other: Self) -> Self;
    fn multiply(self, other: Self) -> Self;
    /// The same, for factors from 0 to 32,767.
    fn multiply_small(self, other: Self) -> Self;
    /// By fewer than 32 bits, like `shift_right`.
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn equal(self, other: Self) -> Self;
    /// As signed numbers, like `min`, `max` and `abs`.
    fn greater(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn abs(self) -> Self;

    /// Saturates, like `subtract_bytes`.
    fn add_bytes(self, other: Self) -> Self;
    fn subtract_bytes(self, other: Self) -> Self;

    /// Works on each 16-bit half of a lane, like the three that follow.
    fn add_halves(self, other: Self) -> Self;
    fn multiply_halves(self, other: Self) -> Self;
    fn high_bytes(self) -> Self;
    /// `round(half / 255)`, for a product of two bytes.
    fn divide_halves(self) -> Self;
    /// One byte of each lane, in both its halves.
    fn spread(self, byte: u32) -> Self;

    /// Lanes from 0 to 255 as bytes, side by side at the start.
    fn narrowed(self) -> Self;
    fn reversed(self) -> Self;
    /// Out of each four lanes, the even two of `self` and then those of `other`.
    fn evens(self, other: Self) -> Self;
    fn odds(self, other: Self) -> Self;
    /// The sum of each lane and those before it.
    fn running_sums(self) -> Self;
    /// The last lane, in all.
    fn last(self) -> Self;

    /// Takes each lane as the bits of a finite `f32`, like those that follow.
    fn float_add(self, other: Self) -> Self;
    fn float_subtract(self, other: Self) -> Self;
    fn float_multiply(self, other: Self) -> Self;
    fn float_divide(self, other: Self) -> Self;
    fn float_min(self, other: Self) -> Self;
    fn float_max(self, other: Self) -> Self;
    fn float_root(self) -> Self;
    /// The whole part of a small number that is not negative.
    fn float_truncate(self) -> Self;
    /// The `f32` of a small whole number.
    fn to_float(self) -> Self;

    /// The first of `values`.
    #[inline(always)]
    fn load(values: &[u32]) -> Self {
        // SAFETY: the slice has the size of `Self`, which takes any bits.
        unsafe { values[..Self::COUNT].as_ptr().cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    fn store(self, values: &mut [u32]) {
        // SAFETY: the slice has the size of `Self`, which has no padding.
        unsafe { values[..Self::COUNT].as_mut_ptr().cast::<Self>().write_unaligned(self) }
    }

    /// The `values` from `start` on, and zeros where they end.
    #[inline(always)]
    fn load_some(values: &[u32], start: usize) -> Self {
        match values.get(start..start + Self::COUNT) {
            Some(values) => Self::load(values),
            None => Self::load(&padded(&values[start..])),
        }
    }

    /// Stores from `start` on, as far as `values` go.
    #[inline(always)]
    fn store_some(self, values: &mut [u32], start: usize) {
        match values.get_mut(start..start + Self::COUNT) {
            Some(values) => self.store(values),
            None => copy_end(self.to_array(), &mut values[start..]),
        }
    }

    /// One of the first `bytes` in each lane.
    #[inline(always)]
    fn load_bytes(bytes: &[u8]) -> Self {
        let bytes = &bytes[..Self::COUNT];
        Self::from_fn(|lane| bytes[lane].into())
    }

    /// Of each lane, the byte that begins at this bit.
    #[inline(always)]
    fn byte(self, shift: u32) -> Self {
        self.shift_right(shift).and(Self::splat(255))
    }

    /// `self` where `mask` has ones, and `other` elsewhere.
    #[inline(always)]
    fn or_else(self, mask: Self, other: Self) -> Self {
        self.xor(other).and(mask).xor(other)
    }

    #[inline(always)]
    fn from_fn(lane: impl Fn(usize) -> u32) -> Self {
        let mut values = [0; PADDING];
        for (index, value) in values[..Self::COUNT].iter_mut().enumerate() {
            *value = lane(index);
        }
        Self::load(&values)
    }

    /// The value at each index.
    ///
    /// # Safety
    /// Each index must be within `values`.
    #[inline(always)]
    unsafe fn gather(values: &[u32], indices: Self) -> Self {
        let indices: [u32; PADDING] = indices.to_array();
        // SAFETY: the caller's promise.
        Self::from_fn(|lane| unsafe { *values.get_unchecked(indices[lane] as usize) })
    }

    /// The value at each index, and the one after it.
    ///
    /// # Safety
    /// Both must be within `values`.
    #[inline(always)]
    unsafe fn gather_pairs(values: &[u32], indices: Self) -> [Self; 2] {
        let (indices, mut pairs) = (indices.to_array(), [[0_u64; PADDING / 2]; 2]);
        for (lane, index) in indices[..Self::COUNT].iter().enumerate() {
            // SAFETY: the caller's promise.
            let pair =
                unsafe { values.as_ptr().add(*index as usize).cast::<u64>().read_unaligned() };
            pairs[lane / 2 % 2][lane / 4 * 2 + lane % 2] = pair;
        }
        // SAFETY: each array is at least as large as `Self`, which takes any bits.
        let [a, b] = unsafe {
            [std::mem::transmute_copy::<_, Self>(&pairs[0]), std::mem::transmute_copy(&pairs[1])]
        };
        [a.evens(b), a.odds(b)]
    }

    /// For each lane, the one of `low` and then `high` that its lowest bits count to.
    #[inline(always)]
    fn pick(self, low: Self, high: Self) -> Self {
        let (indices, values) = (self.to_array(), [low.to_array(), high.to_array()]);
        Self::from_fn(|lane| {
            values[indices[lane] as usize / Self::COUNT % 2][indices[lane] as usize % Self::COUNT]
        })
    }

    /// The lanes, followed by zeros.
    #[inline(always)]
    fn to_array(self) -> [u32; PADDING] {
        let mut values = [0; PADDING];
        self.store(&mut values);
        values
    }

    #[inline(always)]
    fn float(value: f32) -> Self {
        Self::splat(value.to_bits())
    }

    /// 0, 1, 2 and so on.
    #[inline(always)]
    fn counting() -> Self {
        Self::load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }

    /// All ones in the first `count` lanes.
    #[inline(always)]
    fn first(count: usize) -> Self {
        Self::splat(count as u32).greater(Self::counting())
    }

    #[inline(always)]
    fn not(self) -> Self {
        self.xor(Self::splat(u32::MAX))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.equal(Self::splat(0)).signs() == (1 << Self::COUNT) - 1
    }

    /// The bits that every lane has.
    #[inline(always)]
    fn common_bits(self) -> u32 {
        self.to_array()[..Self::COUNT].iter().fold(u32::MAX, |all, lane| all & lane)
    }

    /// The indices with which a shuffle of 16 bytes does [`spread`](Self::spread). One with its
    /// high bit set gives zero.
    #[inline(always)]
    fn spreading(byte: u32) -> Self {
        let pick =
            Self::counting().and(Self::splat(3)).shift_left(2).add(Self::splat(0x8000 + byte));
        pick.or(pick.shift_left(16))
    }

    /// `self` as sources, over `pixels`.
    #[inline(always)]
    fn over(self, pixels: Self) -> Self {
        self.add(Wide::new(pixels).scale(self.not().spread(3)).narrow())
    }

    /// [`over`](Self::over), with short cuts for sources that are all clear or all opaque.
    #[inline(always)]
    fn over_runs(self, pixels: Self) -> Self {
        if self.is_zero() {
            pixels
        } else if self.opaque().signs() == (1 << Self::COUNT) - 1 {
            self
        } else {
            self.over(pixels)
        }
    }

    /// All ones in the pixels that are opaque.
    #[inline(always)]
    fn opaque(self) -> Self {
        self.or(Self::splat(0x00ff_ffff)).equal(Self::splat(u32::MAX))
    }

    /// Blends `self` into `pixels` from `start` on. Clear lanes leave a pixel as it is, so they may
    /// overhang the end of a row, or of the band. That is much cheaper than a masked store.
    #[inline(always)]
    fn paint(self, pixels: &mut [u32], start: usize) {
        match pixels.get_mut(start..start + Self::COUNT) {
            Some(pixels) => self.over(Self::load(pixels)).store(pixels),
            None => paint_band_end(self.to_array(), &mut pixels[start..]),
        }
    }
}

#[cold]
#[inline(never)]
fn paint_band_end(sources: [u32; PADDING], pixels: &mut [u32]) {
    pixels.iter_mut().zip(sources).for_each(|(pixel, source)| *pixel = pixel::over(source, *pixel));
}

#[cold]
#[inline(never)]
fn padded(values: &[u32]) -> [u32; PADDING] {
    std::array::from_fn(|index| values.get(index).copied().unwrap_or(0))
}

#[cold]
#[inline(never)]
fn copy_end(lanes: [u32; PADDING], values: &mut [u32]) {
    values.copy_from_slice(&lanes[..values.len()]);
}

/// Pixels widened to 16 bits a channel: blue with red, and green with alpha.
#[derive(Clone, Copy)]
pub struct Wide<V>(V, V);

impl<V: Lanes> Wide<V> {
    #[inline(always)]
    pub fn new(pixels: V) -> Self {
        Self(pixels.and(V::splat(0x00ff_00ff)), pixels.high_bytes())
    }

    #[inline(always)]
    pub fn splat(pixel: u32) -> Self {
        Self::new(V::splat(pixel))
    }

    #[inline(always)]
    pub fn narrow(self) -> V {
        self.0.or(self.1.shift_left(8))
    }

    #[inline(always)]
    pub fn multiply(self, other: Self) -> Self {
        let (even, odd) = (self.0.multiply_halves(other.0), self.1.multiply_halves(other.1));
        Self(even.divide_halves(), odd.divide_halves())
    }

    /// By a factor that has been [`spread`](Lanes::spread).
    #[inline(always)]
    pub fn scale(self, factor: V) -> Self {
        self.multiply(Self(factor, factor))
    }

    /// By a weight that has been [`spread`](Lanes::spread).
    #[inline(always)]
    pub fn mix(self, other: Self, weight: V) -> Self {
        Self(mix(self.0, other.0, weight), mix(self.1, other.1, weight))
    }
}

#[inline(always)]
fn mix<V: Lanes>(a: V, b: V, weight: V) -> V {
    let rest: V = V::splat(0x0100_0100).subtract(weight);
    let sum: V = a.multiply_halves(rest).add_halves(b.multiply_halves(weight));
    sum.add_halves(V::splat(0x0080_0080)).high_bytes()
}

/// A 64-bit number in each lane, made for adding to it and taking the high half of the sum.
#[derive(Clone, Copy)]
pub struct Long<V> {
    high: V,
    /// With its top bit flipped, so that a signed comparison orders it.
    low: V,
}

impl<V: Lanes> Long<V> {
    /// 0, `step`, twice that and so on.
    #[inline(always)]
    pub fn counting(step: i64) -> Self {
        let mut multiples = [0; PADDING];
        for (index, multiple) in multiples[..V::COUNT].iter_mut().enumerate() {
            *multiple = step.wrapping_mul(index as i64);
        }
        let low: V = V::from_fn(|index| multiples[index] as u32 ^ 1 << 31);
        Self { high: V::from_fn(|index| (multiples[index] >> 32) as u32), low }
    }

    #[inline(always)]
    pub fn plus(self, term: i64) -> Self {
        Self { high: self.high_of_sum(Term::new(term)), low: self.low.add(V::splat(term as u32)) }
    }

    #[inline(always)]
    pub fn high_of_sum(self, Term { high, room }: Term) -> V {
        self.high.add(V::splat(high)).subtract(self.low.greater(V::splat(room)))
    }
}

/// A 64-bit number that is ready to be added to a [`Long`].
#[derive(Clone, Copy, Default)]
pub struct Term {
    pub high: u32,
    /// The most that can be added to its low half without a carry, with the top bit flipped.
    room: u32,
}

impl Term {
    #[inline(always)]
    pub fn new(value: i64) -> Self {
        Self { high: (value >> 32) as u32, room: !(value as u32) ^ 1 << 31 }
    }
}
