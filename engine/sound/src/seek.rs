//! Jumping to a time in a loop or a tune.
//!
//! A jump is a message and no state, since the world does not know how far a sound has played. So
//! going back to a snapshot neither undoes nor repeats one.

use flipstage_core::Error;
use flipstage_core::ecs::{Commands, Entity, Event, On, SystemResult, World};
use flipstage_core::validate::{blame, finite};

use super::{Music, Sound, SoundLoop, roster};

#[derive(Event, Clone, Copy)]
pub(super) struct Seek {
    /// `None` for that of the music that is on as the tick ends.
    pub entity: Option<Entity>,
    pub seconds: f32,
}

/// Passes a good jump on as a message, which is where a listener looks.
pub(super) fn admit(on: On<'_, Seek>, mut commands: Commands<'_>) -> SystemResult {
    let Seek { entity, seconds } = *on;
    finite("the time to seek", seconds)?;
    commands.queue(move |world| {
        let seek = Seek { entity, seconds };
        let Some(entity) = entity.or_else(|| Some(roster::newest_tune(world)?.0)) else {
            return world.fail(Error::invalid("cannot seek in the music, since there is none"));
        };
        if world.has::<Music>(entity) || world.has::<SoundLoop>(entity) {
            world.send(seek);
        } else if world.is_alive(entity) {
            let fault = Error::invalid("cannot seek, since it has no `Music` or `SoundLoop`");
            world.fail(blame(world.names(), entity, fault));
        }
    });
    Ok(())
}

/// The entity and the time of each jump of the last tick.
pub(super) fn of_tick(world: &World) -> impl Iterator<Item = (Entity, f32)> {
    let target = |it: &Seek| it.entity.or_else(|| Some(roster::newest_tune(world)?.0));
    world.messages::<Seek>().iter().filter_map(move |it| Some((target(it)?, it.seconds)))
}

/// The sound and the time of each.
pub(super) fn sounds(world: &World) -> impl Iterator<Item = (&Sound, f32)> {
    of_tick(world).flat_map(|(entity, seconds)| {
        let of_loop = world.get::<SoundLoop>(entity).map(|it| &it.sound);
        let of_tune = world.get::<Music>(entity).map(|it| &it.sound);
        of_loop.into_iter().chain(of_tune).map(move |sound| (sound, seconds))
    })
}
