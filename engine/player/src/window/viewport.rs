//! Where the frame lies in a window.

pub(super) use flipstage_core::draw::raster::Fit;
use flipstage_core::draw::{Bounds, ScaleMode};
use flipstage_core::math::{UVec2, Vec2, vec2};

/// The frame's place in a window, in whole pixels of the screen. It goes by the game's units, so
/// that those of pixel art stay even however many of the frame's pixels each has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Viewport {
    pub across: Fit,
    pub down: Fit,
}

impl Viewport {
    /// `None` if the window has no area.
    pub fn new(frame: UVec2, window: UVec2, mode: ScaleMode) -> Option<Self> {
        let [frame, window] = [frame, window].map(|size| size.to_array().map(i64::from));
        if window.contains(&0) {
            return None;
        }
        let whole = (window[0] / frame[0]).min(window[1] / frame[1]);
        let matching = |axis: usize| {
            frame.map(|side| ((side * window[axis] + frame[axis] / 2) / frame[axis]).max(1))
        };
        let tighter = usize::from(window[0] * frame[1] > window[1] * frame[0]);
        let length = match mode {
            ScaleMode::Integer if whole > 0 => frame.map(|side| side * whole),
            ScaleMode::Fill => matching(1 - tighter),
            ScaleMode::Stretch => window,
            _ => matching(tighter),
        };
        let fit = |axis| Fit { frame: frame[axis], window: window[axis], length: length[axis] };
        Some(Self { across: fit(0), down: fit(1) })
    }

    /// The same place, for the pixels of a frame of this size.
    pub fn of_pixels(self, frame: UVec2) -> Self {
        let (across, down) = (self.across, self.down);
        Self {
            across: Fit { frame: frame.x.into(), ..across },
            down: Fit { frame: frame.y.into(), ..down },
        }
    }

    /// The top left and the bottom right corner of a part of the frame, kept within the window.
    pub fn to_window(self, Bounds { min, max }: Bounds) -> [Vec2; 2] {
        [(min.x, max.y), (max.x, min.y)]
            .map(|(x, y)| vec2(to_window(self.across, x), to_window(self.down, -y)))
    }

    /// From the window's top left with y down, to the frame's centre with y up.
    pub fn to_frame(self, [x, y]: [f64; 2]) -> Vec2 {
        // Adding zero turns a negative zero into the one that a person would type.
        vec2(to_frame(self.across, x), -to_frame(self.down, y)) + 0.0
    }
}

fn to_window(fit: Fit, position: f32) -> f32 {
    let fraction = position / fit.frame as f32 + 0.5;
    (fit.start() as f32 + fraction * fit.length as f32).clamp(0.0, fit.window as f32)
}

/// To a hundredth of a unit, which keeps recordings short.
fn to_frame(fit: Fit, position: f64) -> f32 {
    let fraction = (position - fit.start() as f64) / fit.length as f64;
    (((fraction - 0.5) * fit.frame as f64 * 100.0).round() / 100.0) as f32
}

/// The largest whole multiple of the frame within four fifths of the monitor, or else a size that
/// just fits there.
#[cfg(desktop)]
pub(super) fn opening_size(frame: UVec2, monitor: UVec2) -> UVec2 {
    Viewport::new(frame, monitor * 4 / 5, ScaleMode::Integer)
        .map_or(frame, |view| UVec2::new(view.across.length as u32, view.down.length as u32))
}
