//! Asking what is where.

mod index;
mod strays;

use std::sync::{Arc, Mutex, PoisonError};

use flipstage_core::Layers;
use flipstage_core::ecs::{Component, Entity, Glance, Survey, World};
use flipstage_core::math::Vec2;
use flipstage_core::state::State;
use flipstage_core::transform::Transform;
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query::{ShapeCastOptions, cast_shapes};
use rapier2d::prelude::{Aabb, Ray, Vector};

use super::Collider;
use super::ground::{buries, middle, overlap};
use super::units::{FARTHEST, to_direction, to_metres, to_pixels};
use index::{Entry, Index};
pub use strays::strays;

/// Every collider of a world at one moment, to ask what is at a point, in an area or along a line.
/// It has what was spawned, moved or despawned earlier in the same tick.
///
/// A system takes a `Current<Colliders>`, and other code calls [`of`](Self::of). Either looks at
/// each collider once, so get it once and ask many times. Sensors are left out unless
/// [asked for](Self::with_sensors). A question with a number or shape that makes no sense finds nothing.
///
/// ```
/// use flipstage::prelude::*;
///
/// #[derive(Component, Clone)]
/// struct Hovercraft;
///
/// system!(
///     #[each(With<Hovercraft>)]
///     fn hover(entity: Entity, transform: &mut Transform, colliders: Current<Colliders>) {
///         let from = transform.position;
///         if let Some(ground) = colliders.without(entity).ray(from, from - vec2(0.0, 500.0)) {
///             transform.position.y = ground.point.y + 20.0;
///         }
///     }
/// );
/// ```
#[derive(Clone)]
pub struct Colliders {
    index: Arc<Index>,
    layers: Layers,
    has_sensors: bool,
    left_out: Vec<Entity>,
}

/// Where a ray or a moving shape meets a collider.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The entity of the collider.
    pub collider: Entity,
    /// The entity of its body, or of the collider if it has none.
    pub body: Entity,
    /// Where, in the world.
    pub point: Vec2,
    /// The direction that the collider's surface faces there, of length 1.
    pub normal: Vec2,
    /// How far the ray or the shape had come. It is zero for one that starts inside.
    pub distance: f32,
}

impl Colliders {
    /// The world's colliders as they are now.
    pub fn of(world: &World) -> Self {
        let spare = Kept::default();
        let mut kept =
            world.get_res().unwrap_or(&spare).0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.update(world.glance());
        kept.clone()
    }

    /// Only those on one of these layers.
    #[must_use]
    pub fn on(&self, layers: Layers) -> Self {
        Self { layers: self.layers & layers, ..self.clone() }
    }

    /// All but this collider, or the colliders of this body.
    #[must_use]
    pub fn without(&self, entity: Entity) -> Self {
        let mut fewer = self.clone();
        fewer.left_out.push(entity);
        fewer
    }

    /// With the sensors too.
    #[must_use]
    pub fn with_sensors(&self) -> Self {
        Self { has_sensors: true, ..self.clone() }
    }

    /// The entity of the body that a collider belongs to, or its own if it has none.
    pub fn body_of(&self, collider: Entity) -> Option<Entity> {
        self.index.get(collider).map(|entry| entry.body)
    }

    /// The colliders that cover a point, in the order of their ids.
    pub fn at(&self, point: Vec2) -> Vec<Entity> {
        let point = to_metres(point);
        let near = self.near(Aabb::new(point, point));
        sorted(near.filter(|entry| entry.shape.contains_point(&entry.pose, point)))
    }

    /// The colliders that overlap the upright rectangle with these opposite corners.
    pub fn in_rect(&self, corner: Vec2, opposite: Vec2) -> Vec<Entity> {
        let size = (opposite - corner).abs().max(Vec2::splat(0.01));
        self.overlapping(&Collider::rect(size.x, size.y), Transform::at(corner.midpoint(opposite)))
    }

    /// The colliders that overlap this one's shape in this place in the world.
    pub fn overlapping(&self, shape: &Collider, place: Transform) -> Vec<Entity> {
        let Ok(Some((shape, pose))) = shape.shape(place.affine()) else { return Vec::new() };
        let near = self.near(shape.compute_aabb(&pose));
        sorted(near.filter(|entry| overlap(&*shape, &*entry.shape, &pose.inv_mul(&entry.pose))))
    }

    /// The first collider on the way from one point to another.
    pub fn ray(&self, from: Vec2, to: Vec2) -> Option<Hit> {
        self.ray_hits(from, to).min_by(self.nearer())
    }

    /// Every collider on the way from one point to another, the nearest first.
    pub fn ray_all(&self, from: Vec2, to: Vec2) -> Vec<Hit> {
        let mut hits: Vec<Hit> = self.ray_hits(from, to).collect();
        hits.sort_by(self.nearer());
        hits
    }

    /// The first collider that this one's shape meets as it moves from `place` by `motion`. One that
    /// it touches from the start counts only if the motion leads further in, or if it is ground
    /// that has the shape's middle inside.
    pub fn cast(&self, shape: &Collider, place: Transform, motion: Vec2) -> Option<Hit> {
        let (shape, pose) = shape.shape(place.affine()).ok().filter(|_| is_sane(motion))??;
        let (start, travel) = (shape.compute_aabb(&pose), to_metres(motion));
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            stop_at_penetration: false,
            ..Default::default()
        };
        let hits = self.near(start.merged(&start.translated(travel))).filter_map(|entry| {
            let (other, still) = (&*entry.shape, Vector::ZERO);
            if buries(other, &*shape, &entry.pose.inv_mul(&pose)) {
                let point = to_pixels(pose * middle(&*shape));
                return Some(entry.hit(point, to_direction(-travel), 0.0));
            }
            let hit =
                cast_shapes(&entry.pose, still, other, &pose, travel, &*shape, options).ok()??;
            let normal = to_direction(entry.pose.rotation.transform_vector(hit.normal1));
            let point = to_pixels(entry.pose.transform_point(hit.witness1));
            Some(entry.hit(point, normal, hit.time_of_impact * motion.length()))
        });
        hits.min_by(self.nearer())
    }

    /// Answers never depend on the order in which the index happens to hold things.
    fn nearer(&self) -> impl Fn(&Hit, &Hit) -> std::cmp::Ordering {
        let rank = |hit: &Hit| self.index.get(hit.collider).map(|entry| entry.spawn_order);
        move |one, other| {
            one.distance.total_cmp(&other.distance).then_with(|| rank(one).cmp(&rank(other)))
        }
    }

    fn ray_hits(&self, from: Vec2, to: Vec2) -> impl Iterator<Item = Hit> {
        let (direction, length) = (to - from).normalize_and_length();
        // With a direction that is a pixel long, rapier answers in pixels.
        let ray = Ray::new(to_metres(from), to_metres(direction));
        let along = (is_sane(from) && is_sane(to)).then(|| self.index.along(ray, length));
        along.into_iter().flatten().filter(|entry| self.admits(entry)).filter_map(move |entry| {
            let hit = entry.shape.cast_ray_and_get_normal(&entry.pose, &ray, length, true)?;
            let distance = hit.time_of_impact;
            let normal = if distance > 0.0 { to_direction(hit.normal) } else { -direction };
            Some(entry.hit(from + direction * distance, normal, distance))
        })
    }

    fn near(&self, bounds: Aabb) -> impl Iterator<Item = &Entry> {
        self.index.near(bounds).filter(|entry| self.admits(entry))
    }

    fn admits(&self, entry: &Entry) -> bool {
        (self.has_sensors || !entry.collider.is_sensor)
            && (self.layers == Layers::ALL || self.layers.overlaps(entry.collider.layers))
            && !self.left_out.iter().any(|entity| [entry.entity, entry.body].contains(entity))
    }
}

impl Default for Colliders {
    fn default() -> Self {
        Self {
            index: Arc::default(),
            layers: Layers::ALL,
            has_sensors: false,
            left_out: Vec::new(),
        }
    }
}

impl Survey for Colliders {
    fn update(&mut self, world: Glance<'_>) {
        Index::update(&mut self.index, world);
    }
}

impl Entry {
    fn hit(&self, point: Vec2, normal: Vec2, distance: f32) -> Hit {
        Hit { collider: self.entity, body: self.body, point, normal, distance }
    }
}

fn sorted<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<Entity> {
    let mut entities: Vec<Entity> = entries.map(|entry| entry.entity).collect();
    entities.sort_unstable();
    entities
}

fn is_sane(vector: Vec2) -> bool {
    vector.abs().cmple(Vec2::splat(FARTHEST)).all()
}

/// What [`Colliders::of`] worked out last time.
#[derive(Component, Default)]
struct Kept(#[state(skip)] Mutex<Colliders>);

impl Clone for Kept {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()))
    }
}

pub(super) fn install(world: &mut World) {
    world.insert_resource(Kept::default());
}

impl std::fmt::Debug for Colliders {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Colliders")
            .field("layers", &self.layers)
            .field("has_sensors", &self.has_sensors)
            .field("left_out", &self.left_out)
            .finish_non_exhaustive()
    }
}
