//! Sound: files against their samples, and the mix against formulas and a plain model.

mod assertions;
mod compressed;
mod cost;
mod files;
mod filters;
mod flag;
mod lasting;
mod model;
mod one_shots;
mod places;
mod refusals;
mod reloading;
mod seeking;

use flipstage::Stage;
use flipstage::prelude::*;
use flipstage::sound::Soundtrack;

type Frame = [f32; 2];

/// The frames in a tick, and in the time that any change takes.
const TICK: usize = 800;
const GLIDE: usize = 480;

const LONG_OGG: &[u8] = include_bytes!("files/long.ogg");
const SHORT_OGG: &[u8] = include_bytes!("files/short.ogg");

/// A game, and what it has played.
struct Studio {
    stage: Stage,
    heard: Soundtrack,
}

impl Studio {
    fn new() -> Self {
        Self::of(game())
    }

    fn of(game: Game) -> Self {
        Self { stage: game.start(0).unwrap(), heard: Soundtrack::new() }
    }

    fn world(&mut self) -> &mut World {
        self.stage.world_mut()
    }

    fn ticks(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.stage.tick(&[]).unwrap();
            self.heard.listen(self.stage.world());
        }
        self
    }

    fn mix(&self) -> Vec<Frame> {
        self.heard.mix().collect()
    }

    fn left(&self) -> Vec<f32> {
        side(&self.mix(), 0)
    }
}

fn game() -> Game {
    Game::new("studio", 8, 8)
}

fn side(frames: &[Frame], side: usize) -> Vec<f32> {
    frames.iter().map(|frame| frame[side]).collect()
}

/// A sample of a sine at half of full scale.
fn sine(hertz: usize, rate: usize, index: usize) -> f32 {
    0.5 * math::sin(TAU * (hertz * index % rate) as f32 / rate as f32)
}

fn tone(hertz: usize, rate: usize, frames: usize) -> Sound {
    Sound::mono("tone", rate as u32, (0..frames).map(|index| sine(hertz, rate, index))).unwrap()
}

/// A sound whose every sample is `level`, so that the mix shows its gain.
fn flat(name: &str, level: f32, frames: usize) -> Sound {
    Sound::mono(name, 48_000, vec![level; frames]).unwrap()
}

/// A second in which each sample tells its place: 1 is 48,000.
fn ruler() -> Sound {
    Sound::mono("ruler", 48_000, (0..48_000).map(|index| index as f32 / 48_000.0)).unwrap()
}

fn place(sample: f32) -> usize {
    (sample * 48_000.0).round() as usize
}

/// The amplitude of one frequency, by a Fourier sum.
fn strength(samples: &[f32], hertz: usize) -> f32 {
    let turns = |index: usize| TAU * (hertz * index % 48_000) as f32 / 48_000.0;
    let sum: Vec2 = (samples.iter().enumerate())
        .map(|(index, sample)| *sample * vec2(math::cos(turns(index)), math::sin(turns(index))))
        .sum();
    2.0 * sum.length() / samples.len() as f32
}

fn steepest(samples: &[f32]) -> f32 {
    samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

#[track_caller]
fn assert_near(found: f32, wanted: f32, tolerance: f32) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

fn chunk(name: &str, body: &[u8]) -> Vec<u8> {
    [name.as_bytes(), &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk("RIFF", &[b"WAVE".to_vec(), chunks.concat()].concat())
}

/// The body of a `fmt ` chunk.
fn format(tag: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let align = channels * bits / 8;
    let pair = |a: u16, b: u16| u32::from(a) | u32::from(b) << 16;
    let words = [pair(tag, channels), rate, rate.wrapping_mul(align.into()), pair(align, bits)];
    words.map(u32::to_le_bytes).concat()
}

/// In mono, with 16 bits.
fn wav(rate: u32, samples: &[i16]) -> Vec<u8> {
    let data: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    riff(&[chunk("fmt ", &format(1, 1, rate, 16)), chunk("data", &data)])
}
