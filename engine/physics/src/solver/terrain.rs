//! The solid colliders that nothing can push, taken together.
//!
//! Rapier looks at two shapes at a time. Whether a side of one is a seam, and which way leads out of
//! the ground, depends on the others around it.

use std::sync::Arc;

use flipstage_core::Layers;
use flipstage_core::ecs::Entity;
use rapier2d::prelude::{Aabb, Pose, Ray, Shape, SharedShape, Vector};
use rustc_hash::FxHashMap;

use super::Simulation;
use super::one_way::top;
use crate::Collider;
use crate::ground::{holds, middle};
use crate::tree::Tree;
use crate::units::{PIXELS_PER_METRE, entity_of};

/// How far beyond a border to look for more ground.
pub(super) const PROBE: f32 = 1.0 / 16.0 / PIXELS_PER_METRE;
/// The most borders that a way out is followed through.
const MOST_BORDERS: usize = 128;
/// How long a way out with more of them is taken to be.
const FARTHEST_EXIT: f32 = 4_096.0 / PIXELS_PER_METRE;
/// How far below a way out there must be something to land on.
const LONGEST_DROP: f32 = 4_096.0 / PIXELS_PER_METRE;

#[derive(Clone, Default)]
pub(super) struct Terrain {
    tree: Tree<Firm>,
    /// Rapier tells only the shapes of a pair, so these two are looked up by a shape's address.
    firm: FxHashMap<usize, Entity>,
    filters: FxHashMap<usize, Filter>,
}

/// A solid collider of a fixed or kinematic body that is no character.
#[derive(Clone)]
pub(super) struct Firm {
    pub entity: Entity,
    pub shape: SharedShape,
    pub pose: Pose,
    /// Where the top of a one-way collider faces.
    pub top: Option<Vector>,
    filter: Filter,
}

/// Which solid colliders one meets.
#[derive(Clone, Copy)]
pub(super) struct Filter {
    layers: Layers,
    collides_with: Layers,
}

/// A shape in the world, and the terrain as it is for that shape.
#[derive(Clone, Copy)]
pub(super) struct Visitor<'a> {
    terrain: &'a Terrain,
    filter: Filter,
    pub shape: &'a dyn Shape,
    pub pose: Pose,
    pub middle: Vector,
}

/// How a shape gets out of the ground.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub way: Vector,
    /// From the shape's middle to the open.
    pub distance: f32,
}

impl Terrain {
    pub fn firm(&self, shape: &dyn Shape) -> Option<&Firm> {
        self.tree.get(*self.firm.get(&address(shape))?)
    }

    /// `shape` is that of one of the solver's solid colliders.
    pub fn visitor<'a>(&'a self, shape: &'a dyn Shape, pose: Pose) -> Option<Visitor<'a>> {
        let filter = *self.filters.get(&address(shape))?;
        Some(Visitor { terrain: self, filter, shape, pose, middle: pose * middle(shape) })
    }
}

impl Firm {
    pub fn holds(&self, point: Vector) -> bool {
        self.top.is_none() && holds(&*self.shape, &self.pose, point)
    }
}

impl Filter {
    fn of(collider: &Collider) -> Self {
        Self { layers: collider.layers, collides_with: collider.collides_with }
    }

    fn meets(self, other: Self) -> bool {
        self.collides_with.overlaps(other.layers) && other.collides_with.overlaps(self.layers)
    }
}

impl<'a> Visitor<'a> {
    /// What stops it, of all that may reach into these bounds.
    pub fn near(self, bounds: Aabb) -> impl Iterator<Item = &'a Firm> {
        self.terrain.tree.near(bounds).filter(move |firm| self.is_stopped_by(firm))
    }

    pub fn is_stopped_by(self, firm: &Firm) -> bool {
        firm.filter.meets(self.filter) && address(&*firm.shape) != address(self.shape)
    }

    /// What stops it and has this point inside.
    pub fn holders(self, point: Vector) -> impl Iterator<Item = &'a Firm> {
        self.near(Aabb::new(point, point)).filter(move |firm| firm.holds(point))
    }

    /// How far it reaches from its middle, or a little more if it is not convex.
    pub fn reach(self, way: Vector) -> f32 {
        if let Some(convex) = self.shape.as_support_map() {
            return (convex.support_point(&self.pose, way) - self.middle).dot(way);
        }
        let bounds = self.shape.compute_aabb(&self.pose);
        (bounds.center() - self.middle).dot(way) + bounds.half_extents().dot(way.abs())
    }

    /// The shortest way out, where upwards counts least and downwards most. A side that the shape
    /// does not stick out of is passed over if it would fall for ever from there. `up` may be zero.
    pub fn exit(self, up: Vector) -> Exit {
        let top = if up == Vector::ZERO { Vector::Y } else { up };
        let exits = [top, top.perp(), -top.perp(), -top]
            .map(|way| Exit { way, distance: self.distance_to_open(way) });
        let is_safe = |&Exit { way, distance }: &Exit| {
            let ray = Ray::new(self.middle + way * distance, -up);
            let mut below = self.terrain.tree.along(ray, LONGEST_DROP);
            way == up
                || up == Vector::ZERO
                || distance < self.reach(way)
                || below.any(|firm| {
                    self.is_stopped_by(firm)
                        && firm.shape.intersects_ray(&firm.pose, &ray, LONGEST_DROP)
                })
        };
        let cost = |exit: &Exit| exit.distance * (3.0 - exit.way.dot(up));
        let safe = exits.into_iter().filter(is_safe);
        safe.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(exits[0])
    }

    fn distance_to_open(self, way: Vector) -> f32 {
        // A ray from a round place would often run right along a seam or a border.
        let aside = way.perp() * PROBE / 7.0;
        self.thickness(self.middle + aside, way).max(self.thickness(self.middle - aside, way))
    }

    /// How far the ground goes on from a point.
    fn thickness(self, start: Vector, way: Vector) -> f32 {
        let mut distance = PROBE;
        for _ in 0..MOST_BORDERS {
            let ray = Ray::new(start + way * distance, way);
            let borders = self.holders(ray.origin).map(|firm| {
                firm.shape.cast_ray(&firm.pose, &ray, f32::MAX, false).unwrap_or_default()
            });
            let Some(border) = borders.max_by(f32::total_cmp) else { return distance };
            distance += border + PROBE;
        }
        distance.max(FARTHEST_EXIT)
    }
}

impl Simulation {
    /// Notes a collider as it is now.
    pub(super) fn survey(&mut self, entity: Entity) {
        let record = &self.colliders[entity];
        if record.collider.is_sensor {
            return;
        }
        let (solid, body) = (&self.rapier.colliders[record.handle], &self.bodies[record.body]);
        let (key, filter) = (address(solid.shape()), Filter::of(&record.collider));
        let terrain = Arc::make_mut(&mut self.terrain);
        terrain.filters.insert(key, filter);
        if body.is_dynamic() || self.characters.get(record.body).is_some() {
            terrain.firm.remove(&key);
            return terrain.tree.remove(entity);
        }
        let frame = self.rapier.bodies[body.handle].position();
        let pose = *frame * *solid.position_wrt_parent().unwrap_or(&Pose::IDENTITY);
        let (shape, top) = (solid.shared_shape().clone(), top(record, frame));
        terrain.firm.insert(key, entity);
        let bounds = shape.compute_aabb(&pose);
        terrain.tree.insert(entity, bounds, Firm { entity, shape, pose, top, filter });
    }

    /// Notes the colliders of a body that has moved or is of another kind.
    pub(super) fn survey_body(&mut self, body: Entity) {
        let Some(handle) = self.bodies.get(body).map(|record| record.handle) else { return };
        for index in 0..self.rapier.bodies[handle].colliders().len() {
            let solid = &self.rapier.colliders[self.rapier.bodies[handle].colliders()[index]];
            self.survey(entity_of(solid.user_data));
        }
    }
}

/// Forgets a collider, which must be done before rapier lets go of its shape.
pub(super) fn forget(terrain: &mut Arc<Terrain>, entity: Entity, shape: &dyn Shape) {
    if terrain.filters.contains_key(&address(shape)) {
        let terrain = Arc::make_mut(terrain);
        terrain.filters.remove(&address(shape));
        terrain.firm.remove(&address(shape));
        terrain.tree.remove(entity);
    }
}

/// Each collider has a shape of its own, which the snapshots of a world share.
fn address(shape: &dyn Shape) -> usize {
    std::ptr::from_ref(shape).addr()
}
