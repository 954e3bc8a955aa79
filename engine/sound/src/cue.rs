//! Playing a sound once.

use flipstage_core::ecs::{Commands, Event, Scene, World};

use super::Sound;

/// A sound to play once, and how. [`Sound::volume`] and its kin make one.
///
/// Each that is played is also a message, which a system can read to show captions. A number that is
/// not finite fails the tick, and any other is brought into its range.
#[derive(Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use = "a cue is silent until it is played"]
pub struct Cue {
    /// What plays.
    pub sound: Sound,
    /// The factor of its samples, from 0 to 16. It starts at 1.
    pub volume: f32,
    /// From -1, only the left, to 1, only the right. It starts at 0.
    pub pan: f32,
    /// The factor of its speed, from 1/16 to 16: 2 is an octave up. It starts at 1.
    pub pitch: f32,
}

impl Cue {
    /// With this [`volume`](#structfield.volume).
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// With this [`pan`](#structfield.pan).
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// With this [`pitch`](#structfield.pitch).
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self { sound, volume: 1.0, pan: 0.0, pitch: 1.0 }
    }
}

impl From<&Sound> for Cue {
    fn from(sound: &Sound) -> Self {
        sound.clone().into()
    }
}

/// Playing a sound from [`Commands`] or a [`World`].
pub trait PlaySounds: sealed::Sealed {
    /// Plays a [`Sound`] or a [`Cue`] once, to its end.
    fn play_sound(&mut self, cue: impl Into<Cue>);
}

impl PlaySounds for World {
    fn play_sound(&mut self, cue: impl Into<Cue>) {
        self.trigger(cue.into());
    }
}

impl PlaySounds for Commands<'_> {
    fn play_sound(&mut self, cue: impl Into<Cue>) {
        self.trigger(cue.into());
    }
}

/// [`PlaySounds`] for a pure [`Scene`].
pub trait SceneSounds: sealed::Sealed {
    /// With a [`Sound`] or a [`Cue`] played once, to its end.
    fn play_sound(&self, cue: impl Into<Cue>) -> Self;
}

impl SceneSounds for Scene<'_> {
    fn play_sound(&self, cue: impl Into<Cue>) -> Self {
        self.trigger(cue.into())
    }
}

mod sealed {
    pub trait Sealed: Sized {}

    impl Sealed for super::World {}
    impl Sealed for super::Commands<'_> {}
    impl Sealed for super::Scene<'_> {}
}
