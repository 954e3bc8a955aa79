//! Starting one-shots, and following those that have a place.

use flipstage_core::ecs::World;
use flipstage_core::time::Time;

use super::Cue;
use super::desk::{Desk, Lasting};
use super::ear::{Hearing, place};
use super::order::{MOST_ONE_SHOTS, Role};
use super::reload::newest;

/// The most that are followed while they are out of range. They take no voice until they are in it.
const MOST_UNHEARD: usize = 256;

/// The seconds for which a voice is followed past its end, since a device may lag behind the ticks.
const LAG: f32 = 1.0;

/// The one-shots that have a place and have yet to end, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Shots(Vec<Shot>);

#[derive(Clone, Debug)]
struct Shot {
    /// With the place where its node was last.
    cue: Cue,
    /// The seconds since it was played.
    age: f32,
    has_ended: bool,
    voice: Option<Lasting>,
}

impl Shots {
    pub fn follow(&mut self, world: &World, hearing: &Hearing<'_>, desk: &mut Desk) {
        self.0.retain_mut(|shot| shot.follow(world, hearing, desk));
    }

    /// Starts those of the last tick's cues that are new.
    pub fn start(
        &mut self,
        world: &World,
        hearing: &Hearing<'_>,
        desk: &mut Desk,
        mut is_new: impl FnMut(&Cue) -> bool,
    ) {
        let cues = world.messages::<Cue>().iter().filter(|cue| is_new(cue));
        let mut surplus = in_range(world, hearing).count().saturating_sub(MOST_ONE_SHOTS);
        for cue in cues {
            let is_in_range = hearing.is_in_range(cue);
            if is_in_range && surplus > 0 {
                surplus -= 1;
                continue;
            }
            let (sound, tone) = (newest(world, &cue.sound), hearing.tone_of_cue(cue));
            let voice = is_in_range.then(|| desk.start(sound, Role::OneShot, tone, cue.start));
            if cue.place.is_some() {
                self.0.push(Shot {
                    cue: Cue { sound: sound.clone(), ..*cue },
                    age: 0.0,
                    has_ended: false,
                    voice,
                });
            }
        }
        self.keep_newest(true, MOST_ONE_SHOTS);
        self.keep_newest(false, MOST_UNHEARD);
    }

    fn keep_newest(&mut self, has_voice: bool, count: usize) {
        // Those that have ended are followed only for a device's lag, and so make room first.
        let mut surplus = self
            .0
            .iter()
            .filter(|it| it.voice.is_some() == has_voice)
            .count()
            .saturating_sub(count);
        self.0.retain(|shot| {
            let goes = surplus > 0 && shot.has_ended && shot.voice.is_some() == has_voice;
            surplus -= usize::from(goes);
            !goes
        });
        let is_meant = |shot: &Shot| shot.voice.is_some() == has_voice;
        let mut left = self.0.iter().filter(|shot| is_meant(shot)).count();
        self.0.retain(|shot| {
            left -= usize::from(is_meant(shot));
            !is_meant(shot) || left < count
        });
    }
}

impl Shot {
    /// Returns whether it may still be playing.
    fn follow(&mut self, world: &World, hearing: &Hearing<'_>, desk: &mut Desk) -> bool {
        let Self { cue, age, has_ended, voice } = self;
        *age += world.get_res().map_or(0.0, Time::delta);
        // A node that is gone is let go for good, since a restored world may use its id again.
        match cue.node.and_then(|node| place(world, node)) {
            Some(place) => cue.place = Some(place),
            None => cue.node = None,
        }
        let tone = hearing.tone_of_cue(cue);
        let time = |age: f32| cue.start.max(0.0) + age * tone.pitch;
        let is_playing = time(*age - if voice.is_some() { LAG } else { 0.0 }) < cue.sound.seconds();
        *has_ended = time(*age) >= cue.sound.seconds();
        match voice {
            Some(voice) => desk.retune(voice, tone),
            None if is_playing && hearing.is_in_range(cue) => {
                *voice = Some(desk.start(&cue.sound, Role::OneShot, tone, time(*age)));
            }
            None => {}
        }
        is_playing
    }
}

/// The cues of the last tick that have no place, or one that can be heard.
pub(super) fn in_range<'w>(
    world: &'w World,
    hearing: &Hearing<'_>,
) -> impl DoubleEndedIterator<Item = &'w Cue> {
    world.messages::<Cue>().iter().filter(|cue| hearing.is_in_range(cue))
}
