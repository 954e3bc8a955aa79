//! Plays 440 Hz, half way to the right, for as long as its window is open. It tries a sound device:
//! `cargo run --example tone`.

use std::process::ExitCode;

use flipstage::prelude::*;

fn main() -> ExitCode {
    let wave = (0..100).map(|index| 0.5 * math::sin(TAU * index as f32 / 100.0));
    let tone = Sound::mono("tone", 44_000, wave).expect("the samples are finite");
    Game::new("tone", 160, 120).spawn(SoundLoop::new(tone).pan(0.5)).run()
}
