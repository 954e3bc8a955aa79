//! Bodies that are where the level's solids should have kept them from.

use flipstage_core::ecs::{Entity, World};
use flipstage_core::math::Vec2;
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::{Aabb, Ray, Vector};

use super::Colliders;
use super::index::Entry;
use crate::ground::{holds, middle};
use crate::{Body, BodyKind, Character, Gravity};

/// A side of the level is a wall if solids meet most of so many rays, within this share of its width.
const RAYS: u8 = 16;
const DEPTH: f32 = 0.1;

/// Each character and dynamic body whose middle is in a fixed collider, with that. With none, it is
/// below them all, or, without gravity, outside the walls around the level.
pub fn strays(world: &World) -> Vec<(Entity, Option<Entity>)> {
    let (colliders, gravity) = (Colliders::of(world), world.res::<Gravity>().0);
    let body = |entry: &Entry| world.get::<Body>(entry.body).copied().unwrap_or(Body::fixed());
    let hard = colliders.index.iter().filter(|entry| !entry.collider.is_sensor);
    let (solids, others): (Vec<_>, Vec<_>) = hard.partition(|it| body(it).kind == BodyKind::Fixed);
    let is_free =
        |it: &&Entry| body(it).kind == BodyKind::Dynamic || world.has::<Character>(it.body);
    // Most have the same layers, and so the same solids.
    let mut extents = Vec::<(&Entry, Option<Aabb>)>::new();
    let mut found = Vec::new();
    for free in others.into_iter().filter(is_free) {
        let point = free.pose * middle(&*free.shape);
        let stops = |solid: &&Entry| {
            let (own, other) = (&free.collider, &solid.collider);
            own.collides_with.overlaps(other.layers) && other.collides_with.overlaps(own.layers)
        };
        let mut near = colliders.near(Aabb::new(point, point)).filter(stops);
        let is_around = |it: &&Entry| {
            body(it).kind == BodyKind::Fixed
                && !it.collider.is_one_way
                && holds(&*it.shape, &it.pose, point)
        };
        if let Some(solid) = near.by_ref().filter(is_around).min_by_key(|it| it.spawn_order) {
            found.push((free.body, Some(solid.entity)));
            continue;
        }
        let layers = |it: &Entry| (it.collider.layers, it.collider.collides_with);
        let own = || solids.iter().copied().filter(stops);
        let known = extents.iter().find(|(other, _)| layers(other) == layers(free)).map(|it| it.1);
        let extent = known.unwrap_or_else(|| {
            let all = own().map(|it| it.shape.compute_aabb(&it.pose)).reduce(|a, b| a.merged(&b));
            extents.push((free, all));
            all
        });
        let Some(extent) = extent.filter(|it| !it.contains_local_point(point)) else { continue };
        let pull = gravity * body(free).gravity_scale;
        let is_beyond = match pull == Vec2::ZERO {
            true => gravity == Vec2::ZERO && is_walled(extent, &Vec::from_iter(own())),
            false => {
                let down = Vector::new(pull.x, pull.y);
                (point - extent.center()).dot(down) > extent.half_extents().dot(down.abs())
            }
        };
        found.extend(is_beyond.then_some((free.body, None)));
    }
    found.sort_by_cached_key(|(body, _)| world.spawn_order(*body));
    found
}

/// Whether the solids are a room, and not a few obstacles or one block.
fn is_walled(extent: Aabb, solids: &[&Entry]) -> bool {
    let shares = || (0..RAYS).map(|it| (f32::from(it) + 0.5) / f32::from(RAYS) * 2.0 - 1.0);
    let at = |place: Vector| extent.center() + place * extent.half_extents();
    let is_wall = |out: Vector| {
        let rays =
            shares().map(|it| Ray::new(at(out * 1.01 + out.perp() * it), at(-out) - at(out)));
        let is_met =
            |ray: &Ray| solids.iter().any(|it| it.shape.intersects_ray(&it.pose, ray, DEPTH));
        rays.filter(is_met).count() * 4 >= usize::from(RAYS) * 3
    };
    let is_open = |point: &Vector| !solids.iter().any(|it| holds(&*it.shape, &it.pose, *point));
    let inner = shares().flat_map(|x| shares().map(move |y| at(Vector::new(x, y) * 0.7)));
    [Vector::X, Vector::Y, -Vector::X, -Vector::Y].into_iter().all(is_wall)
        && inner.filter(is_open).count() >= usize::from(RAYS)
}
