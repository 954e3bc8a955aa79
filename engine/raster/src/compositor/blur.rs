//! A blur that is close to Gaussian: three box filters across, then three down.

use super::PADDING;
use super::aligned::Aligned;

/// The weights of a filter add up to two to this power.
pub(super) const PRECISION: u32 = 23;
pub(super) const HALF: u32 = 1 << (PRECISION - 1);
pub(super) const PASSES: usize = 3;

/// A box filter with a lighter tap at each end, so that its width need not be whole and an animated
/// blur does not jump.
#[derive(Clone, Copy)]
pub struct Blur {
    /// The full taps on each side of the middle one.
    radius: usize,
    pub(super) inner_weight: u32,
    pub(super) end_weight: u32,
}

impl Blur {
    /// About how many blended pixels take as long as a blurred one.
    pub(super) const WORK: usize = 16;

    /// The blur with this standard deviation in pixels, or `None` if that is zero.
    pub fn new(deviation: f64) -> Option<Self> {
        let variance = deviation * deviation / PASSES as f64;
        // A plain box of radius r has the variance r (r + 1) / 3. The ends make up the rest.
        let radius = ((12.0 * variance + 1.0).sqrt() * 0.5 - 0.5).floor();
        let (taps, next) = (2.0 * radius + 1.0, radius + 1.0);
        let share = taps * (variance - radius * next / 3.0) / (2.0 * (next * next - variance));
        let inner_weight = 2 * (f64::from(HALF) / (taps + 2.0 * share.max(0.0))) as u32;
        let end_weight = ((1 << PRECISION) - inner_weight * taps as u32) / 2;
        (deviation > 0.0).then_some(Self { radius: radius as usize, inner_weight, end_weight })
    }

    /// How many pixels a colour can spread.
    pub fn reach(self) -> i32 {
        (PASSES * self.arm()) as i32
    }

    /// How far the ends are from the middle.
    pub(super) fn arm(self) -> usize {
        self.radius + 1
    }

    /// How many values the filters of one channel keep from one position to the next.
    pub(super) fn memory(self) -> usize {
        (2 + 2 * self.arm()) * PASSES
    }

    /// The definition, for one line with nothing beyond its ends. `spare` is as long.
    pub(super) fn filter(self, line: &mut [u32], spare: &mut [u32]) {
        for shift in [0, 8, 16, 24] {
            for _ in 0..PASSES {
                let channel = |index: usize| line.get(index).map_or(0, |it| it >> shift & 255);
                let mut sum: u32 = (0..self.radius).map(channel).sum();
                for (index, result) in spare.iter_mut().enumerate() {
                    let (before, after) = (index.wrapping_sub(self.arm()), index + self.arm());
                    sum = sum + channel(after - 1) - channel(before);
                    let ends = (channel(before) + channel(after)) * self.end_weight;
                    *result = (sum * self.inner_weight + ends + HALF) >> PRECISION;
                }
                for (pixel, result) in line.iter_mut().zip(&*spare) {
                    *pixel = *pixel & !(255 << shift) | result << shift;
                }
            }
        }
    }
}

/// The working memory of blurring. Each position has room for a vector.
#[derive(Default)]
pub struct Lines {
    pub(super) before: Aligned,
    pub(super) after: Aligned,
    /// The [memory](Blur::memory) of each channel.
    pub(super) filters: Aligned,
}

impl Lines {
    /// Makes room for lines of this length.
    pub(super) fn reserve(&mut self, blurs: [Blur; 2], length: usize) {
        // Rows are turned four pixels at a time.
        self.before.reserve((length + 4) * PADDING);
        self.after.reserve((length + 4) * PADDING);
        self.filters.reserve(4 * blurs[0].memory().max(blurs[1].memory()) * PADDING);
    }
}
