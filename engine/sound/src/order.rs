//! What a listener tells a mixer. Every number here is within its range.

use super::{LowPass, Sound, Volumes};

/// The time that any change takes at least, so that it makes no click.
pub(super) const GLIDE: f32 = 0.01;

/// The most one-shots that sound at once.
pub(super) const MOST_ONE_SHOTS: usize = 64;

const LOUDEST: f32 = 16.0;
const HIGHEST_PITCH: f32 = 16.0;
const LONGEST_FADE: f32 = 3_600.0;
const CUTOFFS: [f32; 2] = [10.0, 20_000.0];

/// `S` is what a voice plays: a sound, until that is opened for the mixer.
#[derive(Clone, Debug)]
pub(super) enum Order<S = Sound> {
    /// A one-shot sounds at once, and any other voice waits for a [`Fade`](Self::Fade).
    Start {
        id: VoiceId,
        sound: S,
        role: Role,
        tone: Tone,
        /// In seconds of the sound.
        from: f32,
    },
    /// Cross-fades to a voice that has just started, which takes over any fade.
    Succeed {
        old: VoiceId,
        heir: VoiceId,
    },
    Retune {
        id: VoiceId,
        tone: Tone,
    },
    Fade {
        id: VoiceId,
        to: Presence,
        seconds: f32,
    },
    Volumes {
        music: f32,
        effects: f32,
    },
    Filter(LowPass),
    /// Makes everything wait, or go on.
    Hold(bool),
    /// Ends the one-shots.
    Hush,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct VoiceId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    OneShot,
    Loop,
    Music { repeats: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Presence {
    Heard,
    /// Silent, and keeping its place.
    Waiting,
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tone {
    /// Of the left and the right.
    pub gains: [f32; 2],
    pub pitch: f32,
    /// Of its low-pass filter, in hertz.
    pub cutoff: Option<f32>,
}

impl Order {
    pub fn start(id: VoiceId, sound: &Sound, role: Role, tone: Tone, from: f32) -> Self {
        Self::Start { id, sound: sound.clone(), role, tone, from: within(from, 0.0, f32::MAX) }
    }

    pub fn fade(id: VoiceId, to: Presence, seconds: f32) -> Self {
        Self::Fade { id, to, seconds: within(seconds, GLIDE, LONGEST_FADE) }
    }

    pub fn volumes(volumes: Volumes) -> Self {
        let bus = |own| within(volumes.master, 0.0, LOUDEST) * within(own, 0.0, LOUDEST);
        Self::Volumes { music: bus(volumes.music), effects: bus(volumes.effects) }
    }

    /// The same order, with `open(sound, repeats, from)` for its sound.
    pub fn open<S>(self, open: impl FnOnce(&Sound, bool, f32) -> S) -> Order<S> {
        match self {
            Self::Start { id, sound, role, tone, from } => {
                let repeats = matches!(role, Role::Loop | Role::Music { repeats: true });
                Order::Start { id, sound: open(&sound, repeats, from), role, tone, from }
            }
            Self::Succeed { old, heir } => Order::Succeed { old, heir },
            Self::Retune { id, tone } => Order::Retune { id, tone },
            Self::Fade { id, to, seconds } => Order::Fade { id, to, seconds },
            Self::Volumes { music, effects } => Order::Volumes { music, effects },
            Self::Filter(filter) => Order::Filter(filter),
            Self::Hold(is_held) => Order::Hold(is_held),
            Self::Hush => Order::Hush,
        }
    }
}

impl Tone {
    /// Panning turns the far side down and leaves the near one, so that it never clips.
    pub fn new(volume: f32, pan: f32, pitch: f32) -> Self {
        let (volume, pan) = (within(volume, 0.0, LOUDEST), within(pan, -1.0, 1.0));
        Self {
            gains: [volume * (1.0 - pan).min(1.0), volume * (1.0 + pan).min(1.0)],
            pitch: within(pitch, 1.0 / HIGHEST_PITCH, HIGHEST_PITCH),
            cutoff: None,
        }
    }

    pub fn low_pass(self, hertz: Option<f32>) -> Self {
        Self { cutoff: cutoff(hertz), ..self }
    }
}

pub(super) fn cutoff(hertz: Option<f32>) -> Option<f32> {
    hertz.map(|hertz| within(hertz, CUTOFFS[0], CUTOFFS[1]))
}

/// A NaN that was written after its check gives the least.
fn within(value: f32, least: f32, most: f32) -> f32 {
    if value > least { value.min(most) } else { least }
}
