//! Failing the tick in which a sound is asked for with a number that means nothing.

use flipstage_core::Error;
use flipstage_core::ecs::{
    Add, Changed, Commands, Component, Entity, Names, On, PostUpdate, Query, Res, SystemResult,
    World, system,
};
use flipstage_core::validate::{blame, finite, finite_vector};

use super::{Cue, Ear, LowPass, Music, SoundLoop, Volumes, ear};

/// Passes a good cue on as a message, which is where a listener looks.
pub(super) fn admit_cue(on: On<'_, Cue>, mut commands: Commands<'_>) -> SystemResult {
    let mut cue = Cue::clone(&on);
    if cue.range.is_some() && cue.place.is_none() {
        cue.node = cue.node.or(Some(on.entity()).filter(|it| *it != Entity::PLACEHOLDER));
    }
    check_cue(&cue)
        .map_err(|fault| fault.within(format_args!("cannot play `{}`", cue.sound.name())))?;
    match cue.node {
        None => commands.send(cue),
        // The node may be gone before the tick ends.
        Some(node) => commands.queue(move |world| {
            if world.is_alive(node) {
                world.send(Cue { place: ear::place(world, node), ..cue });
            }
        }),
    }
    Ok(())
}

fn check_cue(cue: &Cue) -> Result<(), Error> {
    let &Cue { volume, pan, pitch, start, low_pass, place, node, range, .. } = cue;
    all_finite("its", &[("volume", volume), ("pan", pan), ("pitch", pitch)])?;
    check_settings("its", start, low_pass, range)?;
    if range.is_some() && place.is_none() && node.is_none() {
        return Err(Error::invalid("it has a range but no place: give it one with `at` or `on`"));
    }
    finite_vector("its place", place.unwrap_or_default())
}

fn check_settings(
    whose: &str,
    start: f32,
    low_pass: Option<f32>,
    range: Option<f32>,
) -> Result<(), Error> {
    let [low_pass, range] = [low_pass, range].map(Option::unwrap_or_default);
    all_finite(whose, &[("start", start), ("low pass", low_pass), ("range", range)])
}

pub(super) fn start_checking(_: On<'_, Add<Volumes>>, mut commands: Commands<'_>) {
    commands.queue(|world| _ = world.add_plugin(plugin));
}

pub(super) fn plugin(world: &mut World) {
    world.add_systems(PostUpdate, (check_loops, check_music, check_filters, check_volumes));
}

system!(
    fn check_loops(
        loops: Query<(Entity, &SoundLoop), Changed<SoundLoop>>,
        misplaced: Option<Res<SoundLoop>>,
        names: Names,
    ) -> SystemResult {
        for (entity, &SoundLoop { volume, pan, pitch, fade, start, low_pass, range, .. }) in
            loops.iter()
        {
            let numbers = [("volume", volume), ("pan", pan), ("pitch", pitch), ("fade", fade)];
            all_finite("its sound loop's", &numbers)
                .and_then(|()| check_settings("its sound loop's", start, low_pass, range))
                .map_err(|fault| blame(names, entity, fault))?;
        }
        Ok(misplaced.map_or(Ok(()), |_| Err(not_a_resource::<SoundLoop>()))?)
    }

    fn check_music(
        tunes: Query<(Entity, &Music), Changed<Music>>,
        misplaced: Option<Res<Music>>,
        names: Names,
    ) -> SystemResult {
        for (entity, &Music { volume, pitch, fade, start, low_pass, .. }) in tunes.iter() {
            all_finite("its music's", &[("volume", volume), ("pitch", pitch), ("fade", fade)])
                .and_then(|()| check_settings("its music's", start, low_pass, None))
                .map_err(|fault| blame(names, entity, fault))?;
        }
        Ok(misplaced.map_or(Ok(()), |_| Err(not_a_resource::<Music>()))?)
    }

    fn check_filters(
        filters: Query<(Entity, &LowPass), Changed<LowPass>>,
        misplaced: Option<Res<LowPass>>,
        misplaced_ear: Option<Res<Ear>>,
        names: Names,
    ) -> SystemResult {
        for (entity, filter) in filters.iter() {
            let [music, effects] = [filter.music, filter.effects].map(Option::unwrap_or_default);
            all_finite("its low pass for", &[("music", music), ("effects", effects)])
                .map_err(|fault| blame(names, entity, fault))?;
        }
        let Some(name) = misplaced.map(|_| LowPass::NAME).or(misplaced_ear.map(|_| Ear::NAME))
        else {
            return Ok(());
        };
        let fault = format!("`{name}` does nothing as a resource: spawn an entity with it");
        Err(Error::invalid(fault).into())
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
