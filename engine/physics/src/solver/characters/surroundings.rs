//! Finding the obstacles around a character.

use std::cell::Cell;
use std::rc::Rc;

use flipstage_core::draw::Bounds;
use flipstage_core::ecs::Entity;
use flipstage_core::math::Vec2;
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::{Aabb, Pose, QueryFilter, RigidBodyType, Vector};
use rustc_hash::FxHashMap;

use super::obstacle::{Kind, Obstacle, Source};
use super::piece::Piece;
use crate::Contact;
use crate::solver::contacts::between;
use crate::solver::one_way::top;
use crate::solver::{ColliderRecord, Simulation};
use crate::units::{PIXELS_PER_METRE, entity_of, to_direction, to_metres, to_pixels, to_pose};

/// A character that goes more pixels than this in a tick is a runaway, as long as there are few.
const RUNAWAY: f32 = 16.0;
const MOST_RUNAWAYS: usize = 16;

/// What has moved in this tick.
#[derive(Default)]
pub(super) struct Traffic {
    /// The bodies that were carried, and where from.
    pub origins: FxHashMap<Entity, Pose>,
    /// The most pixels that any of them went.
    pub longest_carry: f32,
    /// The most pixels that a character is from where rapier's tree has it.
    pub staleness: f32,
    /// Whether a fast body was put back, and so is not where rapier's tree has it.
    pub has_put_back: bool,
    /// Those that are further, with how far. Each is looked at by all, or one that has fallen out of the
    /// level would have all search as widely as it moves.
    runaways: Vec<(f32, Entity)>,
}

impl Traffic {
    /// Notes how far a character is from where rapier's tree has it.
    pub fn note(&mut self, character: Entity, mut distance: f32) {
        if distance > self.staleness.max(RUNAWAY) {
            self.runaways.retain(|(_, other)| *other != character);
            let place = self.runaways.partition_point(|(other, _)| *other > distance);
            self.runaways.insert(place, (distance, character));
            distance = self
                .runaways
                .drain(MOST_RUNAWAYS.min(self.runaways.len())..)
                .next()
                .map_or(0.0, |it| it.0);
        }
        self.staleness = self.staleness.max(distance);
    }
}

/// The obstacles around a character.
pub(super) struct Surroundings {
    pub obstacles: Vec<Obstacle>,
    /// The box of the places that have been asked about, measured from the character.
    pub asked: Cell<Bounds>,
}

impl Surroundings {
    pub fn note(&self, from: Vec2, to: Vec2) {
        let Bounds { min, max } = self.asked.get();
        self.asked.set(Bounds { min: min.min(from.min(to)), max: max.max(from.max(to)) });
    }
}

impl Simulation {
    /// The size of a character's widest collider along a direction.
    pub(super) fn breadth(&self, entity: Entity, way: Vec2) -> f32 {
        let sizes = self
            .solids_of(entity)
            .map(|(_, own)| self.rapier.colliders[own.handle].compute_aabb().extents());
        sizes.map(|size| to_pixels(size).dot(way.abs())).fold(0.0, f32::max)
    }

    /// All that a character can meet within this many pixels and this many times its own size, of
    /// where it is or of its way to `ahead`.
    pub(super) fn surroundings(
        &self,
        entity: Entity,
        (reach, sizes, ahead): (f32, f32, Vec2),
        traffic: &Traffic,
    ) -> Surroundings {
        let origin = self.pose_of(entity).translation;
        let mut obstacles = Vec::new();
        for (collider, own) in self.solids_of(entity) {
            let (shape, pose) = (self.rapier.colliders[own.handle].shape(), self.seen(own, entity));
            let mut pieces = Vec::new();
            Piece::each(shape, &pose, None, &mut |piece| pieces.push(Rc::new(piece)));
            let bounds = shape.compute_aabb(&pose);
            let bounds = widened(bounds, reach + sizes * to_pixels(bounds.extents()).max_element());
            let bounds = bounds.merged(&bounds.translated(to_metres(ahead)));
            let sought = widened(bounds, traffic.longest_carry + traffic.staleness);
            let sources = self.sources(collider, sought.translated(origin), traffic);
            let shove = sources.iter().map(|source| source.shift.length()).fold(0.0, f32::max);
            // A push can drive it up a slope, and into what the first search was too narrow for.
            let near = widened(bounds, 2.0 * shove);
            let sources = if shove > 0.0 {
                self.sources(collider, widened(sought, 2.0 * shove).translated(origin), traffic)
            } else {
                sources
            };
            for source in sources {
                let other = &self.colliders[source.other];
                let (shape, pose) =
                    (self.rapier.colliders[other.handle].shape(), self.seen(other, entity));
                if !shape.compute_aabb(&pose).intersects(&near) {
                    continue;
                }
                Piece::each(shape, &pose, Some(&near), &mut |piece| {
                    let piece = Rc::new(piece);
                    let pair = |own: &Rc<Piece>| Obstacle::new(source, own.clone(), piece.clone());
                    obstacles.extend(pieces.iter().map(pair));
                });
            }
        }
        Surroundings { obstacles, asked: Cell::new(Bounds::new(Vec2::ZERO, Vec2::ZERO)) }
    }

    /// The contact with ground that has a character's middle inside, were the character moved by
    /// `shift`. Its normal is the way out.
    pub(super) fn burial(&self, entity: Entity, shift: Vec2, up: Vec2) -> Option<Contact> {
        let frame = Pose::from_translation(to_metres(shift)) * self.pose_of(entity);
        let solids = self.solids_of(entity).map(|(collider, own)| {
            let solid = &self.rapier.colliders[own.handle];
            (
                collider,
                solid.shape(),
                frame * *solid.position_wrt_parent().unwrap_or(&Pose::IDENTITY),
            )
        });
        // A small part, such as a foot, may be in the ground while the character is not.
        let (collider, shape, pose) = solids.max_by(|(_, one, _), (_, other, _)| {
            one.ccd_thickness().total_cmp(&other.ccd_thickness())
        })?;
        let visitor = self.terrain.visitor(shape, pose).filter(|_| shape.ccd_thickness() > 0.0)?;
        let holder = visitor.holders(visitor.middle).map(|firm| firm.entity).min()?;
        let way = visitor.exit(Vector::new(up.x, up.y)).way;
        Some(between(&self.colliders, [collider, holder], (visitor.middle, way)))
    }

    /// The colliders that stop one of a character's, in the order of their ids.
    fn sources(&self, collider: Entity, bounds: Aabb, traffic: &Traffic) -> Vec<Source> {
        let own = &self.colliders[collider];
        let centre = self.pose_of(own.body).translation;
        let near = self.rapier.intersect_aabb_conservative(bounds, QueryFilter::new());
        let runaways = traffic.runaways.iter().flat_map(|(_, body)| self.solids_of(*body));
        let near = near.map(|(_, solid)| entity_of(solid.user_data)).chain(runaways.map(|it| it.0));
        let sources = near.filter_map(|other| {
            let record = &self.colliders[other];
            // Whoever stands on it gives way afterwards.
            let is_rider = self.ground_of(record.body) == Some(own.body);
            if record.body == own.body || is_rider || !own.collider.stops(&record.collider) {
                return None;
            }
            let pose = self.pose_of(record.body);
            let from = traffic.origins.get(&record.body);
            let shift = from.map(|from| displacement(from, &pose, centre));
            Some(Source {
                collider,
                other,
                other_body: record.body,
                kind: self.kind_of(record.body),
                top: top(record, &pose).map(to_direction),
                shift: shift.map_or(Vec2::ZERO, to_pixels),
            })
        });
        let mut sources: Vec<Source> = sources.collect();
        sources.sort_unstable_by_key(|source| self.ranks.of(source.other));
        sources.dedup_by_key(|source| source.other);
        sources
    }

    pub(super) fn solids_of(
        &self,
        body: Entity,
    ) -> impl Iterator<Item = (Entity, &ColliderRecord)> {
        let handles = self.rapier.bodies[self.bodies[body].handle].colliders().iter();
        let entities = handles.map(|handle| entity_of(self.rapier.colliders[*handle].user_data));
        let records = entities.map(|entity| (entity, &self.colliders[entity]));
        records.filter(|(_, record)| !record.collider.is_sensor)
    }

    pub(super) fn kind_of(&self, body: Entity) -> Kind {
        match self.characters.get(body) {
            Some(_) => Kind::Character,
            None if self.bodies[body].is_dynamic() => Kind::Dynamic,
            None => Kind::Firm,
        }
    }

    /// Rapier has a gliding body only very nearly where it is drawn.
    pub(in crate::solver) fn pose_of(&self, body: Entity) -> Pose {
        let record = &self.bodies[body];
        let rigid = &self.rapier.bodies[record.handle];
        if rigid.body_type() == RigidBodyType::KinematicVelocityBased
            && self.characters.get(body).is_none()
        {
            return to_pose(record.place.position(), record.place.rotation());
        }
        *rigid.position()
    }

    /// Where a collider's node is. Unlike the pose of its shape, that stays when the shape is changed.
    pub(super) fn frame_of(&self, collider: Entity) -> Option<Pose> {
        let record = self.colliders.get(collider)?;
        Some(
            self.pose_of(record.body)
                * Pose::from_translation(to_metres(record.relative.translation)),
        )
    }

    /// The pose of a collider's shape, measured from a character.
    fn seen(&self, record: &ColliderRecord, character: Entity) -> Pose {
        let mut pose = self.pose_of(record.body);
        pose.translation -= self.pose_of(character).translation;
        pose * *self.rapier.colliders[record.handle]
            .position_wrt_parent()
            .unwrap_or(&Pose::IDENTITY)
    }
}

/// How far a point goes that sticks to something as it moves. It is exact for one that does not turn.
pub(super) fn displacement(from: &Pose, to: &Pose, point: Vector) -> Vector {
    let arm = from.inverse_transform_point(point);
    let swing = to.rotation.transform_vector(arm) - from.rotation.transform_vector(arm);
    to.translation - from.translation + swing
}

fn widened(bounds: Aabb, pixels: f32) -> Aabb {
    bounds.loosened(pixels / PIXELS_PER_METRE)
}
