//! Asserting on what a game played.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds};

use flipstage::ecs::Entity;
use flipstage::sound::{LowPass, Music, Played, Sound, SoundLoop, Soundtrack};

use super::Play;

/// How many plays a failure lists.
const MOST_LISTED: usize = 12;

/// How far a volume, pan or pitch may be from the expected one, since a game works them out in `f32`.
const TOLERANCE: f32 = 0.001;

/// Sound.
impl Play {
    /// All that has played so far, and its mix.
    pub fn soundtrack(&self) -> &Soundtrack {
        &self.soundtrack
    }

    /// Asserts that the sound has been played, and gives its plays to assert more of.
    ///
    /// ```
    /// use flipstage::prelude::*;
    ///
    /// let click = Sound::mono("click", 8_000, [0.5, -0.5])?;
    /// let mut play = flipstage_golden::play!(Game::new("clicks", 8, 8));
    /// play.ticks(3).world_mut().play_sound(click.pan(-0.5));
    /// play.ticks(1).assert_played(&click).at(3).pan(-0.5).times(1);
    /// # Ok::<(), flipstage::Error>(())
    /// ```
    #[track_caller]
    pub fn assert_played(&self, sound: &Sound) -> Heard<'_> {
        let (wanted, plays) = (format!("`{}` to play", sound.name()), self.soundtrack.played());
        let all = Heard { wanted, plays: plays.iter().collect(), ticks: self.stage.ticks() };
        all.keep("", |played| played.sound == *sound)
    }

    /// Asserts that the sound has never been played.
    #[track_caller]
    pub fn assert_not_played(&mut self, sound: &Sound) -> &mut Self {
        let plays: Vec<&Played> =
            self.soundtrack.played().iter().filter(|played| played.sound == *sound).collect();
        let name = sound.name();
        assert!(plays.is_empty(), "expected `{name}` not to play, but it did:{}", list(&plays));
        self
    }

    /// Asserts that this is the [current](Music::current) music.
    #[track_caller]
    pub fn assert_music(&mut self, sound: &Sound) -> &mut Self {
        self.assert_current_music(Some(sound))
    }

    /// Asserts that no entity has [`Music`].
    #[track_caller]
    pub fn assert_no_music(&mut self) -> &mut Self {
        self.assert_current_music(None)
    }

    /// Asserts that an entity has a loop of this sound, and gives the first.
    #[track_caller]
    pub fn assert_looping(&self, sound: &Sound) -> &SoundLoop {
        let world = self.world();
        let loops = world.query::<(Entity, &SoundLoop)>();
        let found = loops.iter().find(|(_, sound_loop)| sound_loop.sound == *sound);
        if let Some(sound_loop) = found.and_then(|(entity, _)| world.get(entity)) {
            return sound_loop;
        }
        let others: Vec<String> = (loops.iter())
            .map(|(entity, other)| format!("{}: `{}`", world.name(entity), other.sound.name()))
            .collect();
        let there = if others.is_empty() { "there is none" } else { "there are only:" };
        let (name, ticks) = (sound.name(), self.stage.ticks());
        panic!("expected a loop of `{name}` after {ticks} ticks, but {there}{}", list(&others))
    }

    /// Asserts that a loop of this sound has this volume and pan now, with what its place does to them.
    #[track_caller]
    pub fn assert_loop_heard(&mut self, sound: &Sound, volume: f32, pan: f32) -> &mut Self {
        _ = self.assert_looping(sound);
        let world = self.world();
        let loops: Vec<(Entity, SoundLoop)> = (world.query::<(Entity, &SoundLoop)>().iter())
            .filter(|(_, it)| it.sound == *sound)
            .filter_map(|(entity, _)| Some((entity, SoundLoop::as_heard(world, entity)?)))
            .collect();
        let describe = |(entity, it): &(Entity, SoundLoop)| {
            format!("{}: volume {}, pan {}", world.name(*entity), it.volume, it.pan)
        };
        assert!(
            loops.iter().any(|(_, it)| is_near(it.volume, volume) && is_near(it.pan, pan)),
            "expected a loop of `{}` at volume {volume} and pan {pan}, but there is only:{}",
            sound.name(),
            list(&loops.iter().map(describe).collect::<Vec<_>>())
        );
        self
    }

    /// Asserts that these are the [current](LowPass::current) cut-offs of all music and effects.
    #[track_caller]
    pub fn assert_low_pass(&mut self, wanted: LowPass) -> &mut Self {
        let (found, ticks) = (LowPass::current(self.world()), self.stage.ticks());
        assert!(found == wanted, "expected {wanted:?} after {ticks} ticks, but it is {found:?}");
        self
    }

    /// Asserts that a loop or music of this sound has been made to jump to this time.
    #[track_caller]
    pub fn assert_sought(&mut self, sound: &Sound, seconds: f32) -> &mut Self {
        let seeks = self.soundtrack.seeks();
        let describe = |(tick, sound, to): &(u64, Sound, f32)| {
            format!("tick {tick}: `{}` to {to} s", sound.name())
        };
        assert!(
            seeks.iter().any(|(_, sought, to)| sought == sound && is_near(*to, seconds)),
            "expected `{}` to jump to {seconds} s, but {}{}",
            sound.name(),
            if seeks.is_empty() { "nothing has jumped" } else { "there was only:" },
            list(&seeks.iter().map(describe).collect::<Vec<_>>())
        );
        self
    }

    #[track_caller]
    fn assert_current_music(&mut self, wanted: Option<&Sound>) -> &mut Self {
        let found = Music::current(self.world()).map(|music| &music.sound);
        let name = |sound: Option<&Sound>| {
            sound.map_or("none".into(), |sound| format!("`{}`", sound.name()))
        };
        assert!(
            found == wanted,
            "expected the music to be {} after {} ticks, but it is {}",
            name(wanted),
            self.stage.ticks(),
            name(found)
        );
        self
    }
}

/// The plays of a sound, from [`Play::assert_played`]. Each method keeps those that match.
///
/// # Panics
/// A method panics if that leaves none, and lists those that it had. Numbers match within 0.001.
#[derive(Clone, Debug)]
pub struct Heard<'a> {
    /// What has been asked so far, in words.
    wanted: String,
    plays: Vec<&'a Played>,
    ticks: u64,
}

impl<'a> Heard<'a> {
    /// Those of this tick, counted from 0 as in a replay.
    #[track_caller]
    pub fn at(self, tick: u64) -> Self {
        self.keep(format_args!(" in tick {tick}"), |played| played.tick == tick)
    }

    /// Those of these ticks.
    #[track_caller]
    pub fn during(self, ticks: impl RangeBounds<u64>) -> Self {
        let from = match ticks.start_bound() {
            Bound::Included(tick) => format!(" from tick {tick}"),
            Bound::Excluded(tick) => format!(" after tick {tick}"),
            Bound::Unbounded => String::new(),
        };
        let to = match ticks.end_bound() {
            Bound::Included(tick) => format!(" up to tick {tick}"),
            Bound::Excluded(tick) => format!(" before tick {tick}"),
            Bound::Unbounded => String::new(),
        };
        self.keep(from + &to, |played| ticks.contains(&played.tick))
    }

    /// Those at this volume.
    #[track_caller]
    pub fn volume(self, volume: f32) -> Self {
        self.keep(format_args!(" at volume {volume}"), |played| is_near(played.volume, volume))
    }

    /// Those at this pan.
    #[track_caller]
    pub fn pan(self, pan: f32) -> Self {
        self.keep(format_args!(" at pan {pan}"), |played| is_near(played.pan, pan))
    }

    /// Those at this pitch.
    #[track_caller]
    pub fn pitch(self, pitch: f32) -> Self {
        self.keep(format_args!(" at pitch {pitch}"), |played| is_near(played.pitch, pitch))
    }

    /// Those that start at this time in the sound.
    #[track_caller]
    pub fn start_at(self, seconds: f32) -> Self {
        self.keep(format_args!(" from {seconds} s"), |played| is_near(played.start, seconds))
    }

    /// Those with a low-pass filter of their own at this cut-off.
    #[track_caller]
    pub fn low_pass(self, hertz: f32) -> Self {
        let matches = |played: &Played| played.low_pass.is_some_and(|it| is_near(it, hertz));
        self.keep(format_args!(" with a low pass of {hertz} Hz"), matches)
    }

    /// Asserts that there are exactly so many.
    #[track_caller]
    pub fn times(self, count: usize) -> Self {
        let times = |count| if count == 1 { "once".into() } else { format!("{count} times") };
        let Self { wanted, plays, .. } = &self;
        assert!(
            plays.len() == count,
            "expected {wanted} {}, but it did {}:{}",
            times(count),
            times(plays.len()),
            list(plays)
        );
        self
    }

    /// The last of them.
    pub fn latest(&self) -> &'a Played {
        self.plays[self.plays.len() - 1]
    }

    #[track_caller]
    fn keep(self, what: impl Display, matches: impl Fn(&Played) -> bool) -> Self {
        let (wanted, ticks) = (format!("{}{what}", self.wanted), self.ticks);
        let plays: Vec<&Played> = self.plays.iter().copied().filter(|it| matches(it)).collect();
        let there = if self.plays.is_empty() { "nothing has played" } else { "there was only:" };
        assert!(
            !plays.is_empty(),
            "expected {wanted}, but in {ticks} ticks {there}{}",
            list(&self.plays)
        );
        Self { wanted, plays, ticks }
    }
}

fn is_near(found: f32, wanted: f32) -> bool {
    (found - wanted).abs() <= TOLERANCE
}

/// The last few, each on a line of its own.
fn list(items: &[impl Display]) -> String {
    let hidden = items.len().saturating_sub(MOST_LISTED);
    let earlier = (hidden > 0).then(|| format!("\n  ({hidden} before these)"));
    earlier.into_iter().chain(items[hidden..].iter().map(|item| format!("\n  {item}"))).collect()
}
