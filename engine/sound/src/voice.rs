//! One sound as it plays: resampled, panned, filtered and faded.

use super::filter::Filter;
use super::order::{GLIDE, Presence, Role, Tone, VoiceId};
use super::ramp::Ramp;
use super::source::Source;

/// A position among a sound's frames has this many bits of fraction.
const FRACTION: u32 = 32;
const WHOLE: u64 = 1 << FRACTION;

/// How many frames each output frame is drawn from.
const TAPS: usize = 4;

pub(super) struct Voice {
    pub id: VoiceId,
    pub role: Role,
    source: Source,
    /// The frame before the position, and the three from it on.
    window: [[f32; 2]; TAPS],
    /// How far the position is past the second of those.
    phase: u64,
    /// How many in the window are from beyond the sound's end.
    overrun: usize,
    pitch: f32,
    gains: [Ramp; 2],
    presence: Presence,
    /// How far it has faded in.
    level: Ramp,
    /// How far it has come in, if it set in at the middle of its sound.
    onset: Ramp,
    filter: Filter,
}

impl Voice {
    pub fn new(id: VoiceId, source: Source, role: Role, tone: Tone, rate: u32) -> Self {
        let (presence, level) =
            if role == Role::OneShot { (Presence::Heard, 1.0) } else { (Presence::Waiting, 0.0) };
        let mut voice = Self {
            id,
            role,
            source,
            window: [[0.0; 2]; TAPS],
            phase: 0,
            overrun: 0,
            pitch: tone.pitch,
            gains: tone.gains.map(Ramp::at),
            presence,
            level: Ramp::at(level),
            onset: Ramp::at(1.0),
            filter: Filter::new(tone.cutoff, rate),
        };
        voice.advance((TAPS as u64 - 1) * WHOLE);
        voice
    }

    pub fn retune(&mut self, tone: Tone, rate: u32) {
        self.pitch = tone.pitch;
        if self.level.is_off() {
            self.gains = tone.gains.map(Ramp::at);
            self.filter = Filter::new(tone.cutoff, rate);
        }
        self.filter.sweep(tone.cutoff, rate);
        for (gain, target) in self.gains.iter_mut().zip(tone.gains) {
            gain.go(target, GLIDE, rate);
        }
    }

    pub fn fade(&mut self, to: Presence, seconds: f32, rate: u32) {
        self.presence = to;
        self.level.go(if to == Presence::Heard { 1.0 } else { 0.0 }, seconds, rate);
    }

    pub fn ease_in(&mut self, rate: u32) {
        self.onset = Ramp::at(0.0);
        self.onset.go(1.0, GLIDE, rate);
    }

    /// Fades out, and gives the level that it had for another voice to inherit.
    pub fn retire(&mut self, rate: u32) -> Ramp {
        let level = self.level;
        self.fade(Presence::Gone, GLIDE, rate);
        level
    }

    pub fn inherit(&mut self, level: Ramp, rate: u32) {
        self.level = level;
        self.ease_in(rate);
    }

    pub fn is_live_one_shot(&self) -> bool {
        self.role == Role::OneShot && self.presence == Presence::Heard
    }

    pub fn is_over(&self) -> bool {
        self.has_rung_out() || (self.presence == Presence::Gone && self.level.is_off())
    }

    /// Adds its next frames to `out`, of which `rate` make a second.
    pub fn add_to(&mut self, out: &mut [[f32; 2]], rate: u32) {
        let ratio = f64::from(self.source.rate()) / f64::from(rate) * f64::from(self.pitch);
        let stride = (ratio * WHOLE as f64).round() as u64;
        if self.gains.iter().all(Ramp::is_off) && self.level.is_settled() && self.filter.is_idle() {
            // A loop that is turned down keeps time with the others.
            let frames = if self.level.is_off() { 0 } else { out.len() as u64 };
            return self.advance(stride * frames);
        }
        for frame in out {
            if self.level.is_off() || self.has_rung_out() {
                break;
            }
            // With this curve, two voices that cross-fade keep nearly the power of one.
            let level = self.level.step();
            let level = level * (2.0 - level) * self.onset.step();
            let along = (self.phase >> 8) as f32 / (WHOLE >> 8) as f32;
            let own = [0, 1].map(|side| {
                spline(self.window.map(|frame| frame[side]), along) * self.gains[side].step()
            });
            for (sample, own) in frame.iter_mut().zip(self.filter.apply(own)) {
                *sample += own * level;
            }
            self.advance(stride);
        }
    }

    fn has_rung_out(&self) -> bool {
        self.overrun >= TAPS && self.filter.is_quiet()
    }

    #[inline]
    fn advance(&mut self, distance: u64) {
        let position = self.phase + distance;
        self.phase = position % WHOLE;
        let frames = (position >> FRACTION) as usize;
        if frames > TAPS {
            self.source.pass(frames - TAPS);
        }
        for _ in 0..frames.min(TAPS) {
            let next = self.source.next();
            self.overrun += usize::from(next.is_none());
            let [_, first, second, third] = self.window;
            self.window = [first, second, third, next.unwrap_or_default()];
        }
    }
}

/// The Catmull-Rom curve, `along` the way from `from` to `to`.
#[inline]
fn spline([before, from, to, after]: [f32; TAPS], along: f32) -> f32 {
    let cubic = 3.0 * (from - to) + after - before;
    let square = 2.0 * before - 5.0 * from + 4.0 * to - after;
    from + 0.5 * along * (to - before + along * (square + along * cubic))
}
