//! The sum of the voices. It uses only arithmetic that is the same on every platform, and gives the
//! same frames however they are split among calls.

use super::filter::Filter;
use super::order::{GLIDE, MOST_ONE_SHOTS, Order, Presence, Role, VoiceId};
use super::output;
use super::ramp::Ramp;
use super::voice::Voice;

/// How many frames are mixed at a time.
pub const BLOCK: usize = 256;

/// The seconds in which the limiter would come back from silence.
const RECOVERY: f32 = 0.5;

/// Turns orders into stereo samples.
pub struct Mixer {
    /// How many frames make a second.
    pub rate: u32,
    /// Oldest first, and so in order of id.
    voices: Vec<Voice>,
    music: Ramp,
    effects: Ramp,
    /// Of the effects and of the music.
    filters: [Filter; 2],
    /// Goes to zero while everything is held.
    running: Ramp,
    /// What keeps a loud sum within full scale.
    limit: f32,
}

impl Mixer {
    /// A silent one, for so many frames a second.
    pub fn new(rate: u32) -> Self {
        let (full, voices) = (Ramp::at(1.0), Vec::with_capacity(4 * MOST_ONE_SHOTS));
        let filters = [Filter::new(None, rate); 2];
        Self { rate, voices, music: full, effects: full, filters, running: full, limit: 1.0 }
    }

    /// Carries out an order, from the next frame on.
    pub fn obey(&mut self, order: output::Order) {
        let rate = self.rate;
        match order.0 {
            Order::Start { id, sound, role, tone, from } => {
                if role == Role::OneShot {
                    self.keep_one_shots(MOST_ONE_SHOTS - 1);
                }
                let mut voice = Voice::new(id, sound, role, tone, rate);
                if role == Role::OneShot && from > 0.0 {
                    voice.ease_in(rate);
                }
                self.voices.push(voice);
            }
            Order::Succeed { old, heir } => {
                let mut level = None;
                self.with(old, |voice| level = Some(voice.retire(rate)));
                level.into_iter().for_each(|level| self.with(heir, |it| it.inherit(level, rate)));
            }
            Order::Filter(wanted) => {
                for (filter, cutoff) in self.filters.iter_mut().zip([wanted.effects, wanted.music])
                {
                    if self.voices.is_empty() && filter.is_quiet() {
                        *filter = Filter::new(cutoff, rate);
                    } else {
                        filter.sweep(cutoff, rate);
                    }
                }
            }
            Order::Retune { id, tone } => self.with(id, |voice| voice.retune(tone, rate)),
            Order::Fade { id, to, seconds } => self.with(id, |voice| voice.fade(to, seconds, rate)),
            Order::Volumes { music, effects } if self.voices.is_empty() => {
                (self.music, self.effects) = (Ramp::at(music), Ramp::at(effects));
            }
            Order::Volumes { music, effects } => {
                self.music.go(music, GLIDE, rate);
                self.effects.go(effects, GLIDE, rate);
            }
            Order::Hold(is_held) => self.running.go(if is_held { 0.0 } else { 1.0 }, GLIDE, rate),
            Order::Hush if self.running.is_off() => {
                self.voices.retain(|voice| voice.role != Role::OneShot);
            }
            Order::Hush => self.keep_one_shots(0),
        }
    }

    /// Fills `out` with the next frames, each sample from -1 to 1.
    pub fn mix(&mut self, out: &mut [[f32; 2]]) {
        out.fill([0.0; 2]);
        for block in out.chunks_mut(BLOCK) {
            if !self.running.is_off() {
                self.mix_block(block);
            }
        }
    }

    fn mix_block(&mut self, out: &mut [[f32; 2]]) {
        let tunes = &mut [[0.0; 2]; BLOCK][..out.len()];
        for voice in &mut self.voices {
            let is_music = matches!(voice.role, Role::Music { .. });
            voice.add_to(if is_music { tunes } else { out }, self.rate);
        }
        self.voices.retain(|voice| !voice.is_over());
        let recovery = 1.0 / (RECOVERY * self.rate as f32);
        for (frame, tune) in out.iter_mut().zip(tunes) {
            let (effects, music) = (self.effects.step(), self.music.step());
            let (noise, tune) = (self.filters[0].apply(*frame), self.filters[1].apply(*tune));
            let sum = [0, 1].map(|side| noise[side] * effects + tune[side] * music);
            let peak = sum[0].abs().max(sum[1].abs()).max(1.0);
            self.limit = (self.limit + recovery).min(1.0 / peak);
            let gain = self.limit * self.running.step();
            *frame = sum.map(|sample| (sample * gain).clamp(-1.0, 1.0));
        }
    }

    /// Fades out all but the newest so many.
    fn keep_one_shots(&mut self, count: usize) {
        let newest_first = self.voices.iter_mut().rev().filter(|voice| voice.is_live_one_shot());
        newest_first.skip(count).for_each(|voice| voice.fade(Presence::Gone, GLIDE, self.rate));
    }

    /// A voice that has come to its end is no longer there to change.
    fn with(&mut self, id: VoiceId, change: impl FnOnce(&mut Voice)) {
        if let Ok(index) = self.voices.binary_search_by_key(&id.0, |voice| voice.id.0) {
            change(&mut self.voices[index]);
        }
    }
}
