//! The sound of a web page. It has no thread to mix on, so each frame mixes a little ahead, and the
//! browser plays the pieces end to end.

use std::time::Duration;

use flipstage_sound::Soundtrack;
use flipstage_sound::output::{Mixer, Order};
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState};

use super::say_silent;
use crate::web::{describe, get};

/// The seconds that the browser needs to take a piece in.
const NOTICE: f64 = 0.005;

/// Its clock moves by whole buffers, which last at least so many seconds.
const LEAST_BUFFER: f64 = 0.01;

/// The longest time between frames that the sound keeps ahead of, in seconds.
const LONGEST_STRIDE: f64 = 0.15;

/// How much of that lead is kept with each frame, so that it shrinks once frames are quick again.
const MEMORY: f64 = 0.97;

/// How long sounds wait for a browser that was asked to play.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct Device {
    mixer: Mixer,
    frames: Vec<[f32; 2]>,
    /// From the player's first click or key, unless the browser refuses.
    output: Option<Output>,
    is_refused: bool,
    /// Up to this moment, what could not be heard has been dropped.
    skipped: Option<Duration>,
}

struct Output {
    context: AudioContext,
    /// The frame of the context's clock at which the next piece begins.
    next: u64,
    /// When the last piece was made, and the longest recent wait for a frame, in seconds.
    fed: Option<Duration>,
    stride: f64,
}

impl Device {
    pub fn open() -> Self {
        let mixer = Mixer::new(Soundtrack::RATE);
        Self { mixer, frames: Vec::new(), output: None, is_refused: false, skipped: None }
    }

    pub fn send(&mut self, order: Order) {
        self.mixer.obey(order);
    }

    pub fn wake(&mut self, now: Duration) {
        if self.output.is_none() && !self.is_refused {
            match AudioContext::new() {
                Ok(context) => {
                    self.mixer.rate = context.sample_rate() as u32;
                    self.output = Some(Output { context, next: 0, fed: None, stride: 0.0 });
                    self.skipped = Some(now + PATIENCE);
                }
                Err(thrown) => self.give_up(&thrown),
            }
        }
        if let Some(output) = self.output.as_ref().filter(|output| !output.is_running()) {
            // If the browser refuses, the next click asks again.
            _ = output.context.resume();
        }
    }

    pub fn feed(&mut self, now: Duration) {
        let rate = f64::from(self.mixer.rate);
        let Some(output) = self.output.as_mut().filter(|output| output.is_running()) else {
            return self.skip(now, rate);
        };
        self.skipped = None;
        let (start, count) = output.next_piece(now, rate);
        self.frames.resize(count, [0.0; 2]);
        self.mixer.mix(&mut self.frames);
        if let Err(thrown) = output.play(&self.frames, start, rate) {
            self.give_up(&thrown);
        }
    }

    /// Lets time pass unheard, so that old effects do not all sound with the first click.
    fn skip(&mut self, now: Duration, rate: f64) {
        let skipped = self.skipped.get_or_insert(now);
        let seconds = now.saturating_sub(*skipped).as_secs_f64().min(LONGEST_STRIDE);
        *skipped = now.max(*skipped);
        self.frames.resize((seconds * rate) as usize, [0.0; 2]);
        self.mixer.mix(&mut self.frames);
    }

    fn give_up(&mut self, thrown: &JsValue) {
        say_silent(format_args!("the browser refuses to play ({})", describe(thrown)));
        (self.output, self.is_refused) = (None, true);
    }
}

impl Output {
    fn is_running(&self) -> bool {
        self.context.state() == AudioContextState::Running
    }

    /// The first frame and the length of a piece that lasts until the next has surely come.
    fn next_piece(&mut self, now: Duration, rate: f64) -> (u64, usize) {
        let step = now.saturating_sub(self.fed.replace(now).unwrap_or(now)).as_secs_f64();
        self.stride = (self.stride * MEMORY).max(step.min(LONGEST_STRIDE));
        let buffer = get(&self.context, "baseLatency").as_f64().unwrap_or(0.0).max(LEAST_BUFFER);
        let time = self.context.current_time();
        let has_run_dry = (self.next as f64) < time * rate;
        let start = if has_run_dry { ((time + NOTICE) * rate) as u64 } else { self.next };
        self.next = start.max(((time + NOTICE + buffer + self.stride) * rate) as u64);
        (start, (self.next - start) as usize)
    }

    fn play(&self, frames: &[[f32; 2]], start: u64, rate: f64) -> Result<(), JsValue> {
        if frames.iter().all(|frame| *frame == [0.0; 2]) {
            return Ok(());
        }
        let buffer = self.context.create_buffer(2, frames.len() as u32, rate as f32)?;
        for side in 0..2 {
            let samples: Vec<f32> = frames.iter().map(|frame| frame[side]).collect();
            buffer.copy_to_channel(&samples, side as i32)?;
        }
        let source = self.context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&self.context.destination())?;
        source.start_with_when(start as f64 / rate)
    }
}
