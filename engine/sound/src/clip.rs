//! A recording, shared by all that play it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::asset::{Asset, AssetFile};
use flipstage_core::ecs::Entity;
use flipstage_core::math::Vec2;
use flipstage_core::state::{State, Visitor, hash};
use flipstage_core::time::Seconds;

use super::Cue;
#[cfg(feature = "files")]
use super::decode::Encoded;
use super::source::Source;

const HIGHEST_RATE: u32 = 768_000;
const MOST_SECONDS: u64 = 3_600;

/// In a sound that is made from samples: 256 MiB of them.
const MOST_SAMPLES: usize = 1 << 26;

/// A sample is cut off at this many times full scale, so that no sum of them overflows.
pub(super) const LOUDEST_SAMPLE: f32 = 16.0;

/// A recording in mono or stereo, from a file or from samples. Clones are cheap.
///
/// The file may be WAV or Ogg Vorbis, or MP3 or FLAC with the features of those names.
///
/// A short file is decoded as it loads. A long one stays as it was saved, and is decoded as it plays.
/// Two sounds are equal if they are made of the same data, whatever their names.
#[derive(Clone)]
pub struct Sound(Arc<Clip>);

struct Clip {
    name: String,
    format: Format,
    digest: u64,
    /// Only the mixer uses it, so it is no part of the state.
    repeat: Option<Range<u64>>,
    data: Data,
}

#[derive(Clone, Copy, PartialEq, State)]
pub(super) struct Format {
    pub rate: u32,
    pub channels: usize,
    pub frames: u64,
}

pub(super) enum Data {
    /// Interleaved.
    Samples(Arc<[f32]>),
    #[cfg(feature = "files")]
    Encoded(Encoded),
}

impl Sound {
    /// A sound of samples from -1 to 1, `rate` of which make a second. The name is for messages.
    ///
    /// # Errors
    /// If there is no sample, one is not finite, or the rate or the length is beyond the limits.
    pub fn mono(
        name: impl Into<String>,
        rate: u32,
        samples: impl IntoIterator<Item = f32>,
    ) -> Result<Self, Error> {
        Self::from_samples(name.into(), rate, 1, samples.into_iter())
    }

    /// Like [`mono`](Self::mono), from pairs of a left and a right sample.
    ///
    /// # Errors
    /// As [`mono`](Self::mono).
    pub fn stereo(
        name: impl Into<String>,
        rate: u32,
        frames: impl IntoIterator<Item = [f32; 2]>,
    ) -> Result<Self, Error> {
        Self::from_samples(name.into(), rate, 2, frames.into_iter().flatten())
    }

    /// Its file, or the name that it was made with. This is no part of its state.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// How many frames make a second.
    pub fn rate(&self) -> u32 {
        self.0.format.rate
    }

    /// How long it lasts at its own pitch.
    pub fn seconds(&self) -> f32 {
        Seconds::of(self.0.format.frames, self.rate()).as_f32()
    }

    /// Each left and right sample, at its own [`rate`](Self::rate). In mono the two are equal.
    pub fn frames(&self) -> impl Iterator<Item = [f32; 2]> + use<> {
        Source::new(self, false)
    }

    /// The frames that a loop or music repeats once it has reached their end, if its file has loop
    /// points. Otherwise it repeats all.
    pub fn loop_frames(&self) -> Option<Range<u64>> {
        self.0.repeat.clone()
    }

    /// A cue to play it at this [volume](Cue::volume).
    pub fn volume(&self, volume: f32) -> Cue {
        Cue::from(self).volume(volume)
    }

    /// A cue to play it at this [pan](Cue::pan).
    pub fn pan(&self, pan: f32) -> Cue {
        Cue::from(self).pan(pan)
    }

    /// A cue to play it at this [pitch](Cue::pitch).
    pub fn pitch(&self, pitch: f32) -> Cue {
        Cue::from(self).pitch(pitch)
    }

    /// A cue to play it [at](Cue::at) a point in the world.
    pub fn at(&self, place: Vec2) -> Cue {
        Cue::from(self).at(place)
    }

    /// A cue to play it [on](Cue::on) a node.
    pub fn on(&self, node: Entity) -> Cue {
        Cue::from(self).on(node)
    }

    /// A cue to play it with this [range](Cue::range).
    pub fn range(&self, range: f32) -> Cue {
        Cue::from(self).range(range)
    }

    /// A cue to play it from this [time](Cue::start_at).
    pub fn start_at(&self, seconds: f32) -> Cue {
        Cue::from(self).start_at(seconds)
    }

    /// A cue to play it with this [cut-off](Cue::low_pass).
    pub fn low_pass(&self, hertz: f32) -> Cue {
        Cue::from(self).low_pass(hertz)
    }

    pub(super) fn new(
        name: String,
        format: Format,
        digest: u64,
        repeat: Option<Range<u64>>,
        data: Data,
    ) -> Self {
        Self(Arc::new(Clip { name, format, digest, repeat, data }))
    }

    /// In frames.
    pub(super) fn length(&self) -> u64 {
        self.0.format.frames
    }

    pub(super) fn channels(&self) -> usize {
        self.0.format.channels
    }

    pub(super) fn data(&self) -> &Data {
        &self.0.data
    }

    fn from_samples(
        name: String,
        rate: u32,
        channels: usize,
        samples: impl Iterator<Item = f32>,
    ) -> Result<Self, Error> {
        let mut samples: Vec<f32> = samples.take(MOST_SAMPLES + 1).collect();
        let format = Format { rate, channels, frames: (samples.len() / channels) as u64 };
        let refuse = |fault: Error| fault.within(format_args!("cannot make the sound `{name}`"));
        if samples.len() > MOST_SAMPLES {
            let fault = format!("it has more than the limit of {MOST_SAMPLES} samples");
            return Err(refuse(Error::invalid(fault)));
        }
        format.check().and_then(|()| tame(&mut samples)).map_err(refuse)?;
        Ok(Self::new(name, format, hash(&samples), None, Data::Samples(samples.into())))
    }
}

impl Format {
    pub fn check(&self) -> Result<(), Error> {
        let Self { rate, channels, frames } = *self;
        let seconds = frames.div_ceil(rate.max(1).into());
        Err(Error::invalid(if !(1..=2).contains(&channels) {
            format!("it has {channels} channels: save it in mono or stereo")
        } else if !(1..=HIGHEST_RATE).contains(&rate) {
            format!("its rate is {rate} Hz, but must be from 1 to {HIGHEST_RATE}")
        } else if frames == 0 {
            "it has no samples".to_owned()
        } else if seconds > MOST_SECONDS {
            format!("it lasts {seconds} seconds, and the limit is {MOST_SECONDS}")
        } else {
            return Ok(());
        }))
    }
}

/// Makes samples safe to mix.
pub(super) fn tame(samples: &mut [f32]) -> Result<(), Error> {
    for sample in samples {
        if !sample.is_finite() {
            let fault = format!("one of its samples is {sample}, but each must be finite");
            return Err(Error::invalid(fault));
        }
        *sample = sample.clamp(-LOUDEST_SAMPLE, LOUDEST_SAMPLE);
    }
    Ok(())
}

impl Asset for Sound {
    #[cfg(feature = "files")]
    fn read(file: &AssetFile) -> Result<Self, Error> {
        super::decode::read(file)
            .map_err(|error| file.mistaken_for(flipstage_core::asset::Role::Sound).unwrap_or(error))
    }

    #[cfg(not(feature = "files"))]
    fn read(file: &AssetFile) -> Result<Self, Error> {
        Err(file.error("the engine's `sound` feature is off"))
    }

    fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl From<&Sound> for Sound {
    fn from(sound: &Sound) -> Self {
        sound.clone()
    }
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        let (one, other) = (&self.0, &other.0);
        (one.digest, one.format, &one.repeat) == (other.digest, other.format, &other.repeat)
    }
}

impl Eq for Sound {}

impl State for Sound {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.record(|fields| {
            fields.field("format", &self.0.format).field("digest", &self.0.digest);
        });
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Sound({:?}, {} s, {:016x})", self.name(), self.seconds(), self.0.digest)
    }
}
