//! Failing the tick in which a sound is asked for with a number that means nothing.

use flipstage_core::Error;
use flipstage_core::ecs::{
    Add, Changed, Commands, Component, Entity, Names, On, PostUpdate, Query, Res, SystemResult,
    World, system,
};
use flipstage_core::validate::{blame, finite};

use super::{Cue, Music, SoundLoop, Volumes};

/// Passes a good cue on as a message, which is where a listener looks.
pub(super) fn admit_cue(on: On<'_, Cue>, mut commands: Commands<'_>) -> SystemResult {
    all_finite("its", &[("volume", on.volume), ("pan", on.pan), ("pitch", on.pitch)])
        .map_err(|fault| fault.within(format_args!("cannot play `{}`", on.sound.name())))?;
    commands.send(Cue::clone(&on));
    Ok(())
}

pub(super) fn start_checking(_: On<'_, Add<Volumes>>, mut commands: Commands<'_>) {
    commands.queue(|world| _ = world.add_plugin(plugin));
}

pub(super) fn plugin(world: &mut World) {
    world.add_systems(PostUpdate, (check_loops, check_music, check_volumes));
}

system!(
    fn check_loops(
        loops: Query<(Entity, &SoundLoop), Changed<SoundLoop>>,
        misplaced: Option<Res<SoundLoop>>,
        names: Names,
    ) -> SystemResult {
        for (entity, &SoundLoop { volume, pan, pitch, fade, .. }) in loops.iter() {
            let numbers = [("volume", volume), ("pan", pan), ("pitch", pitch), ("fade", fade)];
            all_finite("its sound loop's", &numbers)
                .map_err(|fault| blame(names, entity, fault))?;
        }
        Ok(misplaced.map_or(Ok(()), |_| Err(not_a_resource::<SoundLoop>()))?)
    }

    fn check_music(
        tunes: Query<(Entity, &Music), Changed<Music>>,
        misplaced: Option<Res<Music>>,
        names: Names,
    ) -> SystemResult {
        for (entity, &Music { volume, pitch, fade, .. }) in tunes.iter() {
            all_finite("its music's", &[("volume", volume), ("pitch", pitch), ("fade", fade)])
                .map_err(|fault| blame(names, entity, fault))?;
        }
        Ok(misplaced.map_or(Ok(()), |_| Err(not_a_resource::<Music>()))?)
    }

    fn check_volumes(
        volumes: Option<Res<Volumes>>,
        misplaced: Query<(Entity, &Volumes)>,
        names: Names,
    ) -> SystemResult {
        if let Some((entity, _)) = misplaced.iter().next() {
            let fault = Error::invalid("it has `Volumes`: make them a resource");
            return Err(blame(names, entity, fault).into());
        }
        let Some(&Volumes { master, music, effects }) = volumes.as_deref() else { return Ok(()) };
        let numbers = [("master", master), ("music", music), ("effects", effects)];
        Ok(all_finite("of the `Volumes`,", &numbers)?)
    }
);

fn all_finite(whose: &str, numbers: &[(&str, f32)]) -> Result<(), Error> {
    let bad = numbers.iter().find(|(_, value)| !value.is_finite());
    bad.map_or(Ok(()), |(what, value)| finite(&format!("{whose} {what}"), *value))
}

fn not_a_resource<T: Component>() -> Error {
    Error::invalid(format!("`{}` is silent as a resource: spawn an entity with it", T::NAME))
}
