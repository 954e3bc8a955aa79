//! A low-pass filter of two equal poles, which falls by 12 dB an octave and cannot ring or clip.

use std::f32::consts::{PI, SQRT_2};

use flipstage_core::math::sin;

use super::ramp::Ramp;

/// The seconds in which a cut-off moves to a new one.
const SWEEP: f32 = 0.05;

/// What is left of a sound that has ended is dropped below this.
const FAINTEST: f32 = 1e-6;

#[derive(Clone, Copy)]
pub(super) struct Filter {
    /// The fourth root of the share of the way that each pole moves in a frame, so that a sweep
    /// takes its time over the low notes too. At 1 it lets all through.
    opening: Ramp,
    /// For the left and the right.
    poles: [[f32; 2]; 2],
}

impl Filter {
    pub fn new(cutoff: Option<f32>, rate: u32) -> Self {
        Self { opening: Ramp::at(opening(cutoff, rate)), poles: [[0.0; 2]; 2] }
    }

    pub fn sweep(&mut self, cutoff: Option<f32>, rate: u32) {
        self.opening.head_for(opening(cutoff, rate), SWEEP, rate);
    }

    /// Whether silence that goes in comes out as silence.
    pub fn is_quiet(&self) -> bool {
        self.poles == [[0.0; 2]; 2]
    }

    /// Whether that also leaves it as it is.
    pub fn is_idle(&self) -> bool {
        self.is_quiet() && self.opening.is_settled()
    }

    #[inline]
    pub fn apply(&mut self, frame: [f32; 2]) -> [f32; 2] {
        let opening = self.opening.step();
        if opening == 1.0 {
            self.poles = [[0.0; 2]; 2];
            return frame;
        }
        let share = (opening * opening) * (opening * opening);
        for ([first, second], sample) in self.poles.iter_mut().zip(frame) {
            *first += share * (sample - *first);
            *second += share * (*first - *second);
            if sample == 0.0 && first.abs().max(second.abs()) < FAINTEST {
                (*first, *second) = (0.0, 0.0);
            }
        }
        self.poles.map(|[_, second]| second)
    }
}

/// That at which the two poles together halve the power of the cut-off.
fn opening(cutoff: Option<f32>, rate: u32) -> f32 {
    cutoff.map_or(1.0, |hertz| {
        let sine = sin(PI * (hertz / rate as f32).min(0.5));
        // The share solves share² = k (1 - share).
        let k = 4.0 * sine * sine / (SQRT_2 - 1.0);
        (((k * k + 4.0 * k).sqrt() - k) / 2.0).sqrt().sqrt()
    })
}
