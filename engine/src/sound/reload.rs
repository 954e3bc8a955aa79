//! Playing what a file has become.

use super::{Music, Sound, SoundLoop};
use crate::Error;
use crate::asset::Reloaded;
use crate::ecs::{Component, Mut, Query, Res, World, system};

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

/// What had changed at the last reload. A cue is over before anything could be swapped in it, so it
/// is looked up here as it starts. This lies on a meta entity, which keeps it out of the state hash.
#[derive(Component, Clone)]
struct LastReload(Reloaded);

pub(super) fn remember(world: &mut World) -> Result<(), Error> {
    let (shelf, reloaded) = (world.register::<Reloaded>(), world.res::<Reloaded>().clone());
    world.insert(shelf, LastReload(reloaded))
}

pub(super) fn newest<'a>(world: &'a World, sound: &'a Sound) -> &'a Sound {
    let last = world.meta::<Reloaded>().and_then(|shelf| world.get::<LastReload>(shelf));
    last.and_then(|last| last.0.newer(sound)).unwrap_or(sound)
}
