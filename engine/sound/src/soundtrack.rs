//! All that a run sounded like, without a device.

use std::fmt;
use std::io::{self, Write};

use flipstage_core::ecs::World;
use flipstage_core::time::{Seconds, Time};

use super::ear::Hearing;
use super::listener::Listener;
use super::mixer::{BLOCK, Mixer};
use super::order::Order;
use super::{Cue, Sound, output, seek};

/// Of a frame in a WAV file: two samples of 16 bits.
const FRAME_BYTES: u32 = 4;

/// What a WAV file's size counts beside its samples.
const HEADER_BYTES: u32 = 36;

/// A record of what a game played. It notes only what changes, and mixes only when it is asked to.
///
/// The sounds of a tick start at the first frame of that tick, and the mix ends with the last tick.
/// The [module](super) has an example.
#[derive(Clone, Debug, Default)]
pub struct Soundtrack {
    listener: Listener,
    /// Each with the frame that it comes before.
    orders: Vec<(u64, Order)>,
    played: Vec<Played>,
    seeks: Vec<(u64, Sound, f32)>,
    /// The first tick that was heard, and how many were. A game's own time may go back.
    first: Option<u64>,
    ticks: u64,
    frames: u64,
}

/// A sound that was played once, with the numbers that the game gave. If it had a place, the volume
/// and the pan are those that it started with there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// In which tick, counted from 0 as in a replay.
    pub tick: u64,
    /// What played.
    pub sound: Sound,
    /// See [`Cue`].
    pub volume: f32,
    /// See [`Cue`].
    pub pan: f32,
    /// See [`Cue`].
    pub pitch: f32,
    /// See [`Cue`].
    pub start: f32,
    /// See [`Cue`].
    pub low_pass: Option<f32>,
}

impl Soundtrack {
    /// How many frames of the mix make a second.
    pub const RATE: u32 = 48_000;

    /// The most frames that a WAV file holds: over six hours.
    #[doc(hidden)]
    pub const MOST_WAV_FRAMES: u64 = ((u32::MAX - HEADER_BYTES) / FRAME_BYTES) as u64;

    /// A record of no tick.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the tick that a game has just run. Call it once after each.
    ///
    /// # Panics
    /// If the world is not a game's, and so has no [`Time`].
    pub fn listen(&mut self, world: &World) {
        let time = world.res::<Time>();
        self.orders.extend(self.listener.orders(world).map(|order| (self.frames, order)));
        let tick = *self.first.get_or_insert(time.ticks().saturating_sub(1)) + self.ticks;
        let hearing = Hearing::new(world);
        let played = |cue: &Cue| {
            let ((volume, pan), sound) = (hearing.volume_and_pan(cue), cue.sound.clone());
            let &Cue { pitch, start, low_pass, .. } = cue;
            Played { tick, sound, volume, pan, pitch, start, low_pass }
        };
        self.played.extend(world.messages::<Cue>().iter().map(played));
        self.seeks.extend(seek::sounds(world).map(|(sound, to)| (tick, sound.clone(), to)));
        self.ticks += 1;
        self.frames = Self::frames_in(self.ticks, time.rate());
    }

    /// Each sound that was played once, oldest first.
    pub fn played(&self) -> &[Played] {
        &self.played
    }

    /// Each jump in a loop or music, oldest first: its tick, the sound, and the time that it went to.
    pub fn seeks(&self) -> &[(u64, Sound, f32)] {
        &self.seeks
    }

    /// Each left and right sample, from -1 to 1, at [`RATE`](Self::RATE).
    pub fn mix(&self) -> impl Iterator<Item = [f32; 2]> {
        let (mut mixer, mut orders) = (Mixer::new(Self::RATE), self.orders.iter().peekable());
        let mut done: u64 = 0;
        let blocks = std::iter::from_fn(move || {
            while let Some((_, order)) = orders.next_if(|(frame, _)| *frame == done) {
                mixer.obey(output::Order::from(order.clone()));
            }
            let end = orders.peek().map_or(self.frames, |(frame, _)| *frame);
            let (mut block, length) = ([[0.0; 2]; BLOCK], (end - done).min(BLOCK as u64) as usize);
            mixer.mix(&mut block[..length]);
            done += length as u64;
            (length > 0).then(|| block.into_iter().take(length))
        });
        blocks.flatten()
    }

    /// Writes the mix as a WAV file, in stereo with 16 bits.
    ///
    /// # Errors
    /// If `out` fails, or the mix is longer than the six hours that such a file holds.
    pub fn write_wav(&self, out: impl Write) -> io::Result<()> {
        if self.frames > Self::MOST_WAV_FRAMES {
            return Err(io::Error::other("the mix is longer than a WAV file's six hours"));
        }
        let (mut out, bytes) = (io::BufWriter::new(out), self.frames as u32 * FRAME_BYTES);
        let pair = |low: u32, high: u32| (low | high << 16).to_le_bytes();
        let header = [
            *b"RIFF",
            (HEADER_BYTES + bytes).to_le_bytes(),
            *b"WAVE",
            *b"fmt ",
            16_u32.to_le_bytes(),
            // Whole numbers, in two channels.
            pair(1, 2),
            Self::RATE.to_le_bytes(),
            (Self::RATE * FRAME_BYTES).to_le_bytes(),
            pair(FRAME_BYTES, 16),
            *b"data",
            bytes.to_le_bytes(),
        ];
        out.write_all(header.as_flattened())?;
        for sample in self.mix().flatten() {
            out.write_all(&((sample * 32_768.0).round() as i16).to_le_bytes())?;
        }
        out.flush()
    }

    /// How long the mix of so many ticks is.
    #[doc(hidden)]
    pub fn frames_in(ticks: u64, tick_rate: u32) -> u64 {
        Seconds::of(ticks, tick_rate).count(Self::RATE)
    }
}

impl fmt::Display for Played {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, sound, volume, pan, pitch, start, low_pass } = self;
        write!(out, "tick {tick}: `{}`, volume {volume}, pan {pan}, pitch {pitch}", sound.name())?;
        if *start != 0.0 {
            write!(out, ", from {start} s")?;
        }
        low_pass.map_or(Ok(()), |hertz| write!(out, ", low pass {hertz} Hz"))
    }
}
