//! Keeping a collider for each chunk of a map, and rebuilding those near an edit.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use flipstage_core::draw::Hidden;
use flipstage_core::ecs::{Changed, Commands, Component, Entity, On, Query, Remove, World, system};
use flipstage_core::math::{Vec2, ivec2, vec2};
use flipstage_core::transform::Transform;
use flipstage_physics::Collider;

use super::cells::{CHUNK, CellRect, Cells};
use super::ground::{STEPS, Solids, influence, solids};
use super::lines::{Point, Sides, join};
use super::map::Surface;
use super::{TileMap, UpdateTiles};

/// What was made for a map.
#[derive(Component, Clone)]
struct TileColliders {
    /// The map as it was then.
    built: TileMap,
    /// The hidden child that holds the colliders, so that drawing does not visit each.
    holder: Option<Entity>,
    /// By the chunk's row and column, and whether it is one-way. The world's hash has the entities.
    #[state(skip)]
    parts: Arc<BTreeMap<(i32, i32, bool), Entity>>,
}

pub(super) fn install(world: &mut World) {
    world.add_systems(UpdateTiles, rebuild_edited);
    world.observe(remove_colliders);
}

system!(
    fn rebuild_edited(edited: Query<Entity, Changed<TileMap>>, mut commands: Commands) {
        for entity in edited {
            commands.queue(move |world| rebuild(world, entity));
        }
    }

    fn remove_colliders(on: On<Remove<TileMap>>, mut commands: Commands) {
        let entity = on.entity();
        commands.queue(move |world| {
            if let Some(holder) = world.get::<TileColliders>(entity).map(|it| it.holder) {
                _ = world.remove::<TileColliders>(entity);
                _ = holder.map(|holder| world.despawn(holder));
            }
        });
    }
);

/// An observer may despawn any entity at any time, and nothing more is done to that one.
fn rebuild(world: &mut World, entity: Entity) {
    let Some(map) = world.get::<TileMap>(entity).cloned() else { return };
    let old = world.get(entity).cloned();
    let stale = stale_chunks(old.as_ref(), &map);
    let (holder, parts) = old.map(|old| (old.holder, old.parts)).unwrap_or_default();
    let mut made = TileColliders { built: map, holder, parts };
    for (y, x) in stale {
        let corner = made.built.cell_bounds(ivec2(x, y) * CHUNK).min;
        let colliders = colliders(solids(&made.built, ivec2(x, y)), made.built.surface);
        for (collider, is_one_way) in colliders.into_iter().zip([false, true]) {
            made.put(
                world,
                entity,
                (y, x, is_one_way),
                collider.map(|it| (Transform::at(corner), it)),
            );
        }
    }
    _ = world.insert(entity, made);
}

fn stale_chunks(old: Option<&TileColliders>, map: &TileMap) -> BTreeSet<(i32, i32)> {
    let is_alike = |old: &&TileMap| {
        (&old.tileset, old.cell, old.surface) == (&map.tileset, map.cell, map.surface)
    };
    let (edits, margin, mut stale) = match old.map(|old| &old.built).filter(is_alike) {
        Some(built) => {
            let margin = influence(map).max(influence(built));
            (map.cells.differences(&built.cells), margin, BTreeSet::new())
        }
        None => {
            let had = old.iter().flat_map(|old| old.parts.keys()).map(|(y, x, _)| (*y, *x));
            (map.cells.differences(&Cells::default()), 0, had.collect())
        }
    };
    if map.surface.is_solid != Some(false) {
        let near = edits.iter().map(|it| CellRect { min: it.min - margin, max: it.max + margin });
        stale.extend(
            near.flat_map(|it| it.coarsened(CHUNK).cells()).map(|chunk| (chunk.y, chunk.x)),
        );
    }
    stale
}

/// A chunk's ground, and its ledges.
fn colliders(Solids { border, inside, ledges }: Solids, surface: Surface) -> [Option<Collider>; 2] {
    let ground: Option<Collider> = (!border.is_empty() || !inside.is_empty()).then(|| {
        let inside = inside.iter().map(|corners| corners.iter().map(pixels).collect());
        Collider::ground(lines(border), inside.collect())
    });
    let ledges = (!ledges.is_empty()).then(|| {
        let parts = lines(ledges).map(|line| (Transform::IDENTITY, line));
        Collider::compound(parts).one_sided().one_way()
    });
    let Surface { friction, restitution, layers, .. } = surface;
    [ground, ledges].map(|it| Some(it?.friction(friction).restitution(restitution).layers(layers)))
}

fn lines(sides: Sides) -> impl Iterator<Item = Collider> {
    join(sides).into_iter().map(|points| match &points[..] {
        [first, rest @ ..] if rest.last() == Some(first) => {
            Collider::chain_loop(rest.iter().map(pixels))
        }
        open => Collider::chain(open.iter().map(pixels)),
    })
}

fn pixels((x, y): &Point) -> Vec2 {
    vec2(*x as f32, *y as f32) / STEPS as f32
}

impl TileColliders {
    fn put(
        &mut self,
        world: &mut World,
        map: Entity,
        key: (i32, i32, bool),
        new: Option<(Transform, Collider)>,
    ) {
        match (self.parts.get(&key).copied().filter(|part| world.is_alive(*part)), new) {
            (None, None) => {}
            (Some(part), None) => {
                Arc::make_mut(&mut self.parts).remove(&key);
                _ = world.despawn(part);
            }
            (Some(part), Some(new)) => {
                if world.get(part).zip(world.get(part)) != Some((&new.0, &new.1)) {
                    _ = world.insert(part, new);
                }
            }
            (None, Some(new)) => {
                let holder = self.holder.filter(|holder| world.is_alive(*holder));
                self.holder = holder.or_else(|| world.spawn_child(map, Hidden).ok());
                let part = self.holder.and_then(|holder| world.spawn_child(holder, new).ok());
                Arc::make_mut(&mut self.parts).extend(part.map(|part| (key, part)));
            }
        }
    }
}
