//! Playing what a file has become.

use flipstage_core::asset::Reloaded;
use flipstage_core::ecs::{Mut, Query, Res, World, system};

use super::{Music, Sound, SoundLoop};

system!(
    pub(super) fn swap_sounds(
        reloaded: Res<Reloaded>,
        mut loops: Query<Mut<SoundLoop>>,
        mut tunes: Query<Mut<Music>>,
    ) {
        for mut sound_loop in loops.iter_mut() {
            if let Some(newer) = reloaded.newer(&sound_loop.sound) {
                sound_loop.sound = newer.clone();
            }
        }
        for mut music in tunes.iter_mut() {
            if let Some(newer) = reloaded.newer(&music.sound) {
                music.sound = newer.clone();
            }
        }
    }
);

/// A cue is over before anything could be swapped in it, so it is looked up as it starts.
pub(super) fn newest<'a>(world: &'a World, sound: &'a Sound) -> &'a Sound {
    Reloaded::last(world).and_then(|reloaded| reloaded.newer(sound)).unwrap_or(sound)
}
