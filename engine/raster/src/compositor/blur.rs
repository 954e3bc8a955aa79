//! A blur that is close to Gaussian: three box filters across, then three down.

/// The weights of a filter add up to two to this power.
const PRECISION: u32 = 23;
const PASSES: usize = 3;

/// A box filter with a lighter tap at each end, so that its width need not be whole and an animated
/// blur does not jump.
#[derive(Clone, Copy)]
pub struct Blur {
    /// The full taps on each side of the middle one.
    radius: usize,
    inner_weight: u64,
    end_weight: u64,
}

impl Blur {
    /// The blur with this standard deviation in pixels, or `None` if that is zero.
    pub fn new(deviation: f64) -> Option<Self> {
        let variance = deviation * deviation / PASSES as f64;
        // A plain box of radius r has the variance r (r + 1) / 3. The ends make up the rest.
        let radius = ((12.0 * variance + 1.0).sqrt() * 0.5 - 0.5).floor();
        let (taps, next) = (2.0 * radius + 1.0, radius + 1.0);
        let share = taps * (variance - radius * next / 3.0) / (2.0 * (next * next - variance));
        let half = f64::from(1 << (PRECISION - 1));
        let inner_weight = 2 * (half / (taps + 2.0 * share.max(0.0))) as u64;
        let end_weight = ((1 << PRECISION) - inner_weight * taps as u64) / 2;
        (deviation > 0.0).then_some(Self { radius: radius as usize, inner_weight, end_weight })
    }

    /// How many pixels a colour can spread.
    pub fn reach(self) -> i32 {
        (PASSES * (self.radius + 1)) as i32
    }

    /// Blurs rows of this `width`, as if everything around them were clear.
    pub fn apply(self, pixels: &mut [u32], width: usize, memory: &mut BlurMemory) {
        self.apply_with(self, pixels, width, memory);
    }

    /// The same, with another blur for the columns.
    pub fn apply_with(self, down: Self, pixels: &mut [u32], width: usize, memory: &mut BlurMemory) {
        let height = pixels.len() / width;
        let BlurMemory { turned, lines } = memory;
        turned.resize(pixels.len(), 0);
        self.blur_rows_into_columns(pixels, width, turned, lines);
        down.blur_rows_into_columns(turned, height, pixels, lines);
    }

    fn blur_rows_into_columns(
        self,
        from: &[u32],
        length: usize,
        to: &mut [u32],
        lines: &mut [Vec<Wide>; 2],
    ) {
        let (margin, count) = (self.radius + 1, from.len() / length);
        for line in lines.iter_mut() {
            line.clear();
            line.resize(length + 2 * margin, [0; 2]);
        }
        for (index, row) in from.chunks(length).enumerate() {
            let [line, spare] = &mut *lines;
            line[margin..].iter_mut().zip(row).for_each(|(wide, pixel)| *wide = widen(*pixel));
            for _ in 0..PASSES {
                self.filter(line, &mut spare[margin..][..length]);
                std::mem::swap(line, spare);
            }
            let column = to[index..].iter_mut().step_by(count);
            column.zip(&line[margin..]).for_each(|(pixel, wide)| *pixel = narrow(*wide));
        }
    }

    /// `line` has a clear margin at each end, which `filtered` lacks.
    fn filter(self, line: &[Wide], filtered: &mut [Wide]) {
        const HALF: u64 = (1 << (PRECISION - 1)) * LANES;
        let taps = 2 * self.radius + 1;
        let mut sums = [0, 1].map(|half| line[..taps].iter().map(|it| it[half]).sum::<u64>());
        let windows = line.iter().zip(&line[taps..]).zip(&line[taps + 1..]);
        for (result, ((before, last), after)) in filtered.iter_mut().zip(windows) {
            for half in 0..2 {
                sums[half] = sums[half] + last[half] - before[half];
                let ends = (before[half] + after[half]) * self.end_weight;
                let total = sums[half] * self.inner_weight + ends + HALF;
                result[half] = (total >> PRECISION) & (0xff * LANES);
            }
        }
    }
}

/// The working memory of blurring.
#[derive(Default)]
pub struct BlurMemory {
    turned: Vec<u32>,
    lines: [Vec<Wide>; 2],
}

/// A pixel with 32 bits for each channel.
type Wide = [u64; 2];

/// 1 in both channels of a word.
const LANES: u64 = 1 | 1 << 32;

fn widen(pixel: u32) -> Wide {
    [pixel, pixel >> 8].map(|pair| u64::from(pair & 0xff) | u64::from(pair & 0xff_0000) << 16)
}

fn narrow(wide: Wide) -> u32 {
    let [even, odd] = wide.map(|pair| (pair | pair >> 16) as u32);
    even | odd << 8
}
