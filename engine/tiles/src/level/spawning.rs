//! Spawning a map below its node, and keeping that in step with its files.

use std::collections::HashMap;
use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::asset::{Reload, Reloaded};
use flipstage_core::draw::{Bounds, Follow};
use flipstage_core::ecs::{
    Commands, Component, Entity, Insert, Mount, Mut, Node, On, Remove, World, scene, system,
};
use flipstage_core::state::Visitor;
use flipstage_core::transform::Transform;
use flipstage_core::warn;

use super::layer::{nodes, spawned_tiles};
use super::{MapObject, TiledMap};
use crate::TileMap;
use crate::cells::CellRect;

pub(super) type Prefabs = dyn Fn(&MapObject) -> Result<Node, Error> + Send + Sync;

/// What a game has asked for.
#[derive(Component, Clone)]
#[require(Transform)]
pub(super) struct MapScene {
    map: TiledMap,
    #[state(with = visit_prefabs)]
    prefabs: Arc<Prefabs>,
}

/// What was made of it.
#[derive(Component, Clone)]
struct SpawnedMap {
    asked: TiledMap,
    /// The same, or a newer version.
    shown: TiledMap,
    /// The last version that the game's prefabs could not build.
    #[state(skip)]
    refused: Option<TiledMap>,
    mount: Mount,
}

impl MapScene {
    pub fn new(map: &TiledMap, prefabs: Arc<Prefabs>) -> Self {
        Self { map: map.clone(), prefabs }
    }
}

fn visit_prefabs(prefabs: &Arc<Prefabs>, visitor: &mut Visitor) {
    visitor.shared(prefabs);
    visitor.null();
}

pub(super) fn install(world: &mut World) {
    world.observe(notice_map);
    world.observe(despawn_map);
    world.add_systems(Reload, reload_maps);
}

system!(
    fn notice_map(on: On<Insert<MapScene>>, mut commands: Commands) {
        let entity = on.entity();
        commands.queue(move |world| {
            if let Err(error) = show(world, entity, None) {
                world.fail(error.within("cannot spawn a map"));
            }
        });
    }

    fn despawn_map(on: On<Remove<MapScene>>, mut commands: Commands) {
        let entity = on.entity();
        commands.queue(move |world| {
            if let Some(SpawnedMap { mut mount, .. }) = world.get(entity).cloned() {
                _ = world.remove::<SpawnedMap>(entity);
                mount.clear(world);
            }
        });
    }
);

fn reload_maps(world: &mut World) -> Result<(), Error> {
    let reloaded: &Reloaded = world.res();
    let spawned = world.query::<(Entity, &SpawnedMap)>().into_iter();
    let newer = spawned.filter_map(|(entity, it)| {
        Some((entity, it.shown.newer(reloaded).filter(|map| it.refused.as_ref() != Some(map))?))
    });
    let newer: Vec<(Entity, TiledMap)> = newer.collect();
    newer.into_iter().try_for_each(|(entity, map)| {
        let Some(MapScene { prefabs, .. }) = world.get(entity) else { return Ok(()) };
        if let Err(error) = nodes(&map.contents.layers, &map, &**prefabs) {
            warn(error.within("the level stays as it was"));
            world
                .get_mut::<SpawnedMap>(entity)
                .into_iter()
                .for_each(|it| it.refused = Some(map.clone()));
            return Ok(());
        }
        move_limits(world, entity, map.bounds());
        keeping_edits(world, entity, &map)
    })
}

/// Shows a newer version. What the game has done to a cell or a layer's settings stays, unless the file
/// changes the same.
fn keeping_edits(world: &mut World, entity: Entity, newer: &TiledMap) -> Result<(), Error> {
    let older = world.get::<SpawnedMap>(entity).map(|it| it.shown.clone());
    let (Some(older), Some(root)) = (older, world.children(entity).next()) else {
        return show(world, entity, Some(newer.clone()));
    };
    let before = spawned_tiles(&older.contents.layers, world, root).into_iter();
    let before = before.filter_map(|(layer, old)| Some((layer, (old, world.get(layer).cloned()?))));
    let before: HashMap<Entity, (&TileMap, TileMap)> = before.collect();
    show(world, entity, Some(newer.clone()))?;
    for (layer, new) in spawned_tiles(&newer.contents.layers, world, root) {
        let (Some((old, played)), Some(shown)) =
            (before.get(&layer), world.get_mut::<TileMap>(layer))
        else {
            continue;
        };
        shown.tint = if new.tint == old.tint { played.tint } else { new.tint };
        shown.surface = if new.surface == old.surface { played.surface } else { new.surface };
        shown.surface.layers = played.surface.layers;
        let cells = played.cells.differences(&old.cells).into_iter().flat_map(CellRect::cells);
        for cell in cells.filter(|cell| new.get(*cell) == old.get(*cell)) {
            let tile = played.get(cell);
            if tile.is_none_or(|tile| shown.tileset.contains(tile.id())) {
                shown.cells.set(cell, tile);
            }
        }
    }
    Ok(())
}

/// A camera that keeps within a map's old edges is taken to mean those of the map.
fn move_limits(world: &mut World, map: Entity, new: Bounds) {
    let Some(old) = world.get::<SpawnedMap>(map).map(|it| it.shown.bounds()) else { return };
    for mut follow in &mut world.query_mut::<Mut<Follow>>() {
        if follow.limits == Some(old) {
            follow.limits = Some(new);
        }
    }
}

/// Another map starts afresh. The same one, or a newer version, is compared with what was shown.
fn show(world: &mut World, entity: Entity, newer: Option<TiledMap>) -> Result<(), Error> {
    let Some(MapScene { map, prefabs }) = world.get(entity).cloned() else { return Ok(()) };
    let fresh = SpawnedMap {
        asked: map.clone(),
        shown: map.clone(),
        refused: None,
        mount: Mount::default(),
    };
    let mut spawned = world.get(entity).cloned().unwrap_or(fresh);
    if spawned.asked != map {
        spawned.mount.clear(world);
        (spawned.asked, spawned.shown) = (map.clone(), map);
    }
    spawned.shown = newer.unwrap_or(spawned.shown);
    let layers = nodes(&spawned.shown.contents.layers, &spawned.shown, &*prefabs);
    let root = layers.and_then(|it| spawned.mount.show(world, scene![..it]));
    if !world.is_alive(entity) {
        spawned.mount.clear(world);
        return root.map(drop);
    }
    world.insert(entity, spawned)?;
    let root = root?;
    if world.is_alive(root) && world.parent(root).is_none() {
        // The map lies under the children that the game gave the node.
        let order: Vec<Entity> = [root].into_iter().chain(world.children(entity)).collect();
        world.set_parent(root, entity)?;
        world.reorder_children(entity, order)?;
    }
    Ok(())
}
