//! Which entities have a loop, music, a filter or an ear. A query from outside a system allocates,
//! and this does not.

use std::collections::BTreeSet;

use flipstage_core::ecs::{Commands, Component, Entity, Observable, On, World};
use flipstage_core::input::Seat;

use super::{Ear, LowPass, Music, SoundLoop, checks};

/// A world has this resource from its first of those on.
#[derive(Component, Clone, Default)]
struct SoundRoster {
    loops: BTreeSet<Entity>,
    tunes: BTreeSet<Entity>,
    filters: BTreeSet<Entity>,
    ears: BTreeSet<Entity>,
}

/// The hook for each coming and going.
pub(super) fn revise<E: Observable>(on: On<'_, E>, mut commands: Commands<'_>) {
    let entity = on.entity();
    commands.queue(move |world| {
        world.add_plugin(plugin);
        let has_loop = world.get::<SoundLoop>(entity).is_some();
        let has_music = world.get::<Music>(entity).is_some();
        let (has_filter, has_ear) = (world.has::<LowPass>(entity), world.has::<Ear>(entity));
        let SoundRoster { loops, tunes, filters, ears } = world.res_mut();
        for (list, belongs) in
            [(loops, has_loop), (tunes, has_music), (filters, has_filter), (ears, has_ear)]
        {
            _ = if belongs { list.insert(entity) } else { list.remove(&entity) };
        }
    });
}

pub(super) fn loops(world: &World) -> impl Iterator<Item = (Entity, &SoundLoop)> {
    listed(world, |roster| &roster.loops)
}

pub(super) fn tunes(world: &World) -> impl Iterator<Item = (Entity, &Music)> {
    listed(world, |roster| &roster.tunes)
}

pub(super) fn filters(world: &World) -> impl Iterator<Item = (Entity, &LowPass)> {
    listed(world, |roster| &roster.filters)
}

pub(super) fn ears(world: &World) -> impl Iterator<Item = Entity> {
    let ears = listed::<Ear>(world, |roster| &roster.ears).map(|(entity, _)| entity);
    ears.filter(|entity| Seat::is_here(world, *entity))
}

/// The tune that is on.
pub(super) fn newest_tune(world: &World) -> Option<(Entity, &Music)> {
    tunes(world).max_by_key(|(entity, _)| world.spawn_order(*entity))
}

fn listed<T: Component>(
    world: &World,
    list: fn(&SoundRoster) -> &BTreeSet<Entity>,
) -> impl Iterator<Item = (Entity, &T)> {
    let entities = world.get_res().into_iter().flat_map(list);
    entities.filter_map(|entity| Some((*entity, world.get(*entity)?)))
}

fn plugin(world: &mut World) {
    world.insert_resource(SoundRoster::default()).add_plugin(checks::plugin);
}
