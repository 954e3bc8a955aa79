//! The sounds that last as long as an entity.

use flipstage_core::ecs::{Add, Component, Entity, Remove, World};

use super::Sound;
use super::ear::Hearing;
use super::order::Tone;
use super::roster::{newest_tune, revise};

/// An effect that repeats without a gap for as long as its entity has this, such as an engine's hum.
///
/// Its fields may change in any tick, and make no click. It waits while its node is
/// [`Paused`](flipstage_core::time::Paused).
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn whine_when_high(hum: &mut SoundLoop, transform: &Transform) {
///         hum.pitch = 1.0 + transform.position.y / 160.0;
///     }
/// );
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[component(on_add = revise::<Add<SoundLoop>>, on_remove = revise::<Remove<SoundLoop>>)]
#[non_exhaustive]
#[must_use = "a loop is silent until it is on an entity"]
pub struct SoundLoop {
    /// What plays. Another sound starts from its beginning.
    pub sound: Sound,
    /// The factor of its samples, from 0 to 16. It starts at 1.
    pub volume: f32,
    /// From -1, only the left, to 1, only the right. It starts at 0.
    pub pan: f32,
    /// The factor of its speed, from 1/16 to 16: 2 is an octave up. It starts at 1.
    pub pitch: f32,
    /// The seconds in which it comes in, and dies away once it is gone. It starts at 0.
    pub fade: f32,
    /// The time in the sound at which it starts, in seconds. To jump later,
    /// [seek](super::PlaySounds::seek_sound).
    pub start: f32,
    /// The cut-off of a filter that muffles it, from 10 to 20,000 Hz. It starts with none.
    pub low_pass: Option<f32>,
    /// With one, it comes from its node: it is panned, and fades to silence at this distance from
    /// the camera or the [`Ear`](super::Ear).
    pub range: Option<f32>,
}

impl SoundLoop {
    /// A loop of this sound, as it was recorded.
    pub fn new(sound: impl Into<Sound>) -> Self {
        Self {
            sound: sound.into(),
            volume: 1.0,
            pan: 0.0,
            pitch: 1.0,
            fade: 0.0,
            start: 0.0,
            low_pass: None,
            range: None,
        }
    }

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

    /// With this [`fade`](#structfield.fade).
    pub fn fade(self, seconds: f32) -> Self {
        Self { fade: seconds, ..self }
    }

    /// With this [`start`](#structfield.start).
    pub fn start_at(self, seconds: f32) -> Self {
        Self { start: seconds, ..self }
    }

    /// With this [`low_pass`](#structfield.low_pass).
    pub fn low_pass(self, hertz: f32) -> Self {
        Self { low_pass: Some(hertz), ..self }
    }

    /// With this [`range`](#structfield.range).
    pub fn range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// An entity's loop, with the volume and the pan that its place gives it at this moment.
    pub fn as_heard(world: &World, entity: Entity) -> Option<Self> {
        let own = world.get::<Self>(entity)?;
        let (volume, pan) = Hearing::new(world).volume_and_pan_on(entity, own);
        Some(Self { volume, pan, range: None, ..own.clone() })
    }
}

/// A tune that plays for as long as its entity has this. Of several, the newest entity's is heard,
/// and the others wait where they are until it is gone.
///
/// A change of tune is a cross-fade. The same tune on another entity just goes on. It waits while its
/// node is [`Paused`](flipstage_core::time::Paused).
///
/// ```
/// use flipstage::prelude::*;
///
/// # let (field, boss) = (Sound::mono("field", 8_000, [0.1])?, Sound::mono("boss", 8_000, [0.2])?);
/// let mut world = World::new();
/// world.spawn(Music::new(&field));
/// let dragon = world.spawn(Music::new(&boss).fade(2.0));
/// assert_eq!(Music::current(&world).unwrap().sound, boss);
/// world.despawn(dragon)?;
/// assert_eq!(Music::current(&world).unwrap().sound, field);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[component(on_add = revise::<Add<Music>>, on_remove = revise::<Remove<Music>>)]
#[non_exhaustive]
#[must_use = "music is silent until it is on an entity"]
pub struct Music {
    /// What plays.
    pub sound: Sound,
    /// The factor of its samples, from 0 to 16. It starts at 1.
    pub volume: f32,
    /// The factor of its speed, from 1/16 to 16: 2 is an octave up. It starts at 1.
    pub pitch: f32,
    /// The seconds in which it comes in and dies away. A cross-fade takes the longer of the two
    /// tunes' times. It starts at 0.
    pub fade: f32,
    /// The time in the sound at which it starts, in seconds. To jump later,
    /// [seek](super::PlaySounds::seek_sound).
    pub start: f32,
    /// The cut-off of a filter that muffles it, from 10 to 20,000 Hz. It starts with none.
    pub low_pass: Option<f32>,
    repeats: bool,
}

impl Music {
    /// This tune, over and over without a gap.
    pub fn new(sound: impl Into<Sound>) -> Self {
        Self {
            sound: sound.into(),
            volume: 1.0,
            pitch: 1.0,
            fade: 0.0,
            start: 0.0,
            low_pass: None,
            repeats: true,
        }
    }

    /// This tune once, and then silence for as long as it is the current one.
    pub fn once(sound: impl Into<Sound>) -> Self {
        Self { repeats: false, ..Self::new(sound) }
    }

    /// With this [`volume`](#structfield.volume).
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// With this [`pitch`](#structfield.pitch).
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// With this [`fade`](#structfield.fade).
    pub fn fade(self, seconds: f32) -> Self {
        Self { fade: seconds, ..self }
    }

    /// With this [`start`](#structfield.start).
    pub fn start_at(self, seconds: f32) -> Self {
        Self { start: seconds, ..self }
    }

    /// With this [`low_pass`](#structfield.low_pass).
    pub fn low_pass(self, hertz: f32) -> Self {
        Self { low_pass: Some(hertz), ..self }
    }

    /// Whether it starts again at its end.
    pub fn repeats(&self) -> bool {
        self.repeats
    }

    /// The music that is on: that of the newest entity with any.
    pub fn current(world: &World) -> Option<&Self> {
        newest_tune(world).map(|(_, music)| music)
    }

    pub(super) fn tone(&self) -> Tone {
        Tone::new(self.volume, 0.0, self.pitch).low_pass(self.low_pass)
    }
}
