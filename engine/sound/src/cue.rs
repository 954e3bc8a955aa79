//! Playing a sound once, and the other things that a game asks for in a single tick.

use flipstage_core::ecs::{Commands, Entity, Event, Scene, World};
use flipstage_core::math::Vec2;

use super::Sound;
use super::seek::Seek;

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
    /// The time in the sound at which it starts, in seconds.
    pub start: f32,
    /// The cut-off of a filter that muffles it, from 10 to 20,000 Hz. It starts with none.
    pub low_pass: Option<f32>,
    /// Where in the world it is. It is then panned, and fades with its distance from the camera or
    /// the [`Ear`](super::Ear).
    pub place: Option<Vec2>,
    /// The node whose place it has and follows. If that is gone already, it does not play.
    pub node: Option<Entity>,
    /// The distance at which it has faded to silence. Without one, that is the width of the view.
    /// With one but no place, it is on the node whose action plays it.
    pub range: Option<f32>,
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

    /// With this [`start`](#structfield.start).
    pub fn start_at(self, seconds: f32) -> Self {
        Self { start: seconds, ..self }
    }

    /// With this [`low_pass`](#structfield.low_pass).
    pub fn low_pass(self, hertz: f32) -> Self {
        Self { low_pass: Some(hertz), ..self }
    }

    /// With this [`place`](#structfield.place).
    pub fn at(self, place: Vec2) -> Self {
        Self { place: Some(place), node: None, ..self }
    }

    /// With this [`node`](#structfield.node).
    pub fn on(self, node: Entity) -> Self {
        Self { node: Some(node), ..self }
    }

    /// With this [`range`](#structfield.range).
    pub fn range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self {
            sound,
            volume: 1.0,
            pan: 0.0,
            pitch: 1.0,
            start: 0.0,
            low_pass: None,
            place: None,
            node: None,
            range: None,
        }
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

    /// Makes the current [`Music`](super::Music) jump to a time. The tick fails if there is none.
    fn seek_music(&mut self, seconds: f32);

    /// Makes an entity's [`SoundLoop`](super::SoundLoop) or [`Music`](super::Music) jump to a time. The
    /// tick fails if the entity is alive and has neither.
    fn seek_sound(&mut self, entity: Entity, seconds: f32);
}

impl PlaySounds for World {
    fn play_sound(&mut self, cue: impl Into<Cue>) {
        self.trigger(cue.into());
    }

    fn seek_music(&mut self, seconds: f32) {
        self.trigger(Seek { entity: None, seconds });
    }

    fn seek_sound(&mut self, entity: Entity, seconds: f32) {
        self.trigger(Seek { entity: Some(entity), seconds });
    }
}

impl PlaySounds for Commands<'_> {
    fn play_sound(&mut self, cue: impl Into<Cue>) {
        self.trigger(cue.into());
    }

    fn seek_music(&mut self, seconds: f32) {
        self.trigger(Seek { entity: None, seconds });
    }

    fn seek_sound(&mut self, entity: Entity, seconds: f32) {
        self.trigger(Seek { entity: Some(entity), seconds });
    }
}

/// [`PlaySounds`] for a pure [`Scene`].
pub trait SceneSounds: sealed::Sealed {
    /// With a [`Sound`] or a [`Cue`] played once, to its end.
    fn play_sound(&self, cue: impl Into<Cue>) -> Self;

    /// With a jump in the current music, as by [`PlaySounds::seek_music`].
    fn seek_music(&self, seconds: f32) -> Self;

    /// With a jump in an entity's loop or music, as by [`PlaySounds::seek_sound`].
    fn seek_sound(&self, entity: Entity, seconds: f32) -> Self;
}

impl SceneSounds for Scene<'_> {
    fn play_sound(&self, cue: impl Into<Cue>) -> Self {
        self.trigger(cue.into())
    }

    fn seek_music(&self, seconds: f32) -> Self {
        self.trigger(Seek { entity: None, seconds })
    }

    fn seek_sound(&self, entity: Entity, seconds: f32) -> Self {
        self.trigger(Seek { entity: Some(entity), seconds })
    }
}

mod sealed {
    pub trait Sealed: Sized {}

    impl Sealed for super::World {}
    impl Sealed for super::Commands<'_> {}
    impl Sealed for super::Scene<'_> {}
}
