//! The mixer against a model that works out each frame on its own, from the script alone.

use flipstage::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const TICKS: usize = 6;

#[derive(Clone, Debug)]
struct Part {
    frames: Vec<Frame>,
    rate: u32,
    volume: f32,
    pan: f32,
    pitch: f32,
    start: usize,
    /// For a loop: how many ticks it lasts, and its volume from its second on.
    repeat: Option<(usize, f32)>,
}

impl Part {
    /// By the four weights of a Catmull-Rom curve.
    fn sample(&self, position: f64, side: usize) -> f64 {
        let at = |index: i64| {
            let index = usize::try_from(index).ok()?;
            let index = if self.repeat.is_some() { index % self.frames.len() } else { index };
            Some(f64::from(self.frames.get(index)?[side]))
        };
        let weight = |x: f64| match x < 1.0 {
            true => 1.5 * x * x * x - 2.5 * x * x + 1.0,
            false => -0.5 * x * x * x + 2.5 * x * x - 4.0 * x + 2.0,
        };
        let near = (-1..=2).map(|offset| position as i64 + offset);
        near.map(|index| at(index).unwrap_or(0.0) * weight((position - index as f64).abs())).sum()
    }

    fn heard(&self, frame: usize, side: usize) -> f64 {
        let Some(age) = frame.checked_sub(self.start * TICK) else { return 0.0 };
        let glide = |since: usize| ((age + 1).saturating_sub(since) as f64 / GLIDE as f64).min(1.0);
        let mut gain = f64::from(self.volume);
        if let Some((ticks, later)) = self.repeat {
            let level = glide(0) - glide(ticks * TICK);
            gain = (gain + (f64::from(later) - gain) * glide(TICK)) * level * (2.0 - level);
        }
        let away = f64::from(if side == 0 { self.pan } else { -self.pan }).max(0.0);
        let position = age as f64 * f64::from(self.rate) / 48_000.0 * f64::from(self.pitch);
        self.sample(position, side) * gain * (1.0 - away)
    }
}

fn part() -> impl Strategy<Value = Part> {
    let frames = prop::collection::vec([-0.1_f32..0.1, -0.1_f32..0.1], 1..400);
    let volume = || prop_oneof![Just(0.0), 0.0_f32..1.2];
    let repeat = prop::option::of((2..TICKS, volume()));
    (frames, 1_000_u32..100_000, volume(), -1.0_f32..=1.0, 0.1_f32..4.0, 0..TICKS, repeat).prop_map(
        |(frames, rate, volume, pan, pitch, start, repeat)| Part {
            frames,
            rate,
            volume,
            pan,
            pitch,
            start,
            repeat,
        },
    )
}

fn perform(parts: &[Part], master: f32) -> Vec<Frame> {
    let mut studio = Studio::of(game().resource(Volumes::default().master(master)));
    let entities: Vec<Entity> = parts.iter().map(|_| studio.world().spawn(())).collect();
    for tick in 0..TICKS {
        let world = studio.world();
        for (part, &entity) in parts.iter().zip(&entities) {
            let Part { volume, pan, pitch, .. } = *part;
            let sound = || Sound::stereo("part", part.rate, part.frames.clone()).unwrap();
            match (tick.checked_sub(part.start), part.repeat) {
                (Some(0), None) => world.play_sound(sound().volume(volume).pan(pan).pitch(pitch)),
                (Some(0), _) => {
                    let hum = SoundLoop::new(sound()).volume(volume).pan(pan).pitch(pitch);
                    world.insert(entity, hum).unwrap();
                }
                (Some(1), Some((_, later))) => {
                    world.get_mut::<SoundLoop>(entity).unwrap().volume = later;
                }
                (Some(age), Some((ticks, _))) if age == ticks => world.despawn(entity).unwrap(),
                _ => {}
            }
        }
        studio.ticks(1);
    }
    studio.mix()
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_mix_is_the_sum_of_its_parts(
        parts in prop::collection::vec(part(), 0..6),
        master in 0.2_f32..1.0,
    ) {
        let mix = perform(&parts, master);
        prop_assert_eq!(mix.len(), TICKS * TICK);
        for (index, sample) in mix.as_flattened().iter().enumerate() {
            let sum: f64 = parts.iter().map(|part| part.heard(index / 2, index % 2)).sum();
            let wanted = sum as f32 * master;
            prop_assert!((sample - wanted).abs() < 1e-5, "sample {index}: {sample}, not {wanted}");
        }
    }
}
