//! Gathering the contacts that start and end in a step, and reporting them.

use std::sync::{Mutex, PoisonError};

use flipstage_core::ecs::{Commands, Entity, ResMut, system};
use rapier2d::parry::query::contact;
use rapier2d::prelude::{
    Collider, ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet, SoftBodySet,
    SoftBodyTearEvent, Vector,
};

use super::{ColliderRecord, Simulation};
use crate::Contact;
use crate::entity_map::EntityMap;
use crate::units::{PIXELS_PER_METRE, entity_of, to_direction, to_pixels};

#[derive(Clone)]
pub(super) enum Change {
    Start(Contact),
    End(Entity, Entity),
}

system!(
    pub(super) fn report_contacts(mut simulation: ResMut<Simulation>, mut commands: Commands) {
        simulation.finish_resuming();
        let Simulation { chores, touching, colliders, .. } = &mut *simulation;
        for change in chores.changes.drain(..) {
            match change {
                Change::Start(contact) => {
                    let [one, other] =
                        [contact.collider, contact.other].map(|entity| &colliders[entity].collider);
                    let told = [one.is_told_of(other), other.is_told_of(one)];
                    if told.contains(&true) {
                        touching.start(contact, told, &mut commands);
                    }
                }
                Change::End(one, other) => touching.end(one, other, &mut commands),
            }
        }
    }
);

impl Simulation {
    /// Adds the last step's impulses to the contacts that started in this tick.
    pub(super) fn add_impulses(&mut self) {
        let mut changes = std::mem::take(&mut self.chores.changes);
        for change in &mut changes {
            if let Change::Start(contact) = change {
                contact.impulse += self.pair(contact).map_or(0.0, impulse);
            }
        }
        self.chores.changes = changes;
    }

    /// The contact as it was in the last step. That of a sensor stays as it started.
    pub(super) fn refreshed(&self, contact: Contact) -> Contact {
        if let Some(touch) = self.touch([contact.collider, contact.other]) {
            return touch;
        }
        let Some(pair) = self.pair(&contact) else { return contact };
        let first = &self.rapier.colliders[pair.collider1];
        let Some((point, normal)) = touch(pair, first) else { return contact };
        let is_first = entity_of(first.user_data) == contact.collider;
        let normal = to_direction(if is_first { normal } else { -normal });
        Contact {
            point: to_pixels(point),
            normal,
            impulse: impulse(pair) * self.splits as f32,
            ..contact
        }
    }

    fn pair(&self, contact: &Contact) -> Option<&ContactPair> {
        let (one, other) =
            (self.colliders.get(contact.collider)?, self.colliders.get(contact.other)?);
        self.rapier.contact_pair(one.handle, other.handle)
    }
}

/// `normal` points from the second collider to the first.
pub(super) fn between(
    records: &EntityMap<ColliderRecord>,
    [collider, other]: [Entity; 2],
    (point, normal): (Vector, Vector),
) -> Contact {
    let (body, other_body) = (records[collider].body, records[other].body);
    let (point, normal) = (to_pixels(point), to_direction(normal));
    Contact { collider, body, other, other_body, point, normal, impulse: 0.0 }
}

fn impulse(pair: &ContactPair) -> f32 {
    pair.total_impulse_magnitude() * PIXELS_PER_METRE
}

/// The middle of the deepest place where the two touch, and the way out for the first.
fn touch(pair: &ContactPair, first: &Collider) -> Option<(Vector, Vector)> {
    let active = pair.manifolds().iter().filter(|one| !one.data.solver_contacts.is_empty());
    let depths = active.filter_map(|one| Some((one, one.find_deepest_contact()?.dist)));
    let (manifold, deepest) = depths.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    let near = manifold.points.iter().filter(|one| one.dist <= deepest + 0.25 / PIXELS_PER_METRE);
    let middles = near.clone().map(|one| one.local_p1 + manifold.local_n1 * (one.dist / 2.0));
    let local = middles.sum::<Vector>() / near.count() as f32;
    let local = manifold.subshape_pos1().map_or(local, |pose| pose.transform_point(local));
    Some((first.position().transform_point(local), -manifold.data.normal))
}

/// The same for two colliders that rapier keeps no points for. They are apart if the first is about
/// to pass right through the second.
fn overlap(one: &Collider, other: &Collider) -> (Vector, Vector) {
    match contact(one.position(), one.shape(), other.position(), other.shape(), 1e6) {
        Ok(Some(near)) if near.dist <= 0.0 => ((near.point1 + near.point2) / 2.0, near.normal2),
        Ok(Some(near)) => (near.point2, near.normal2),
        _ => {
            let (one, other) = (one.translation(), other.translation());
            ((one + other) / 2.0, one - other)
        }
    }
}

/// Keeps the events in rapier's order, in which a start and a stop of one step stay in theirs.
pub(super) struct Collector<'a> {
    records: &'a EntityMap<ColliderRecord>,
    changes: Mutex<Vec<Change>>,
}

impl<'a> Collector<'a> {
    pub fn new(records: &'a EntityMap<ColliderRecord>) -> Self {
        Self { records, changes: Mutex::default() }
    }

    pub fn finish(self) -> Vec<Change> {
        self.changes.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl EventHandler for Collector<'_> {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        // The contacts of a collider that is gone were ended when it went.
        let handles = [event.collider1(), event.collider2()];
        let [Some(one), Some(other)] = handles.map(|handle| colliders.get(handle)) else { return };
        let entities = [one, other].map(|solid| entity_of(solid.user_data));
        let change = if event.stopped() {
            Change::End(entities[0], entities[1])
        } else {
            let place = pair.and_then(|pair| touch(pair, one));
            Change::Start(between(
                self.records,
                entities,
                place.unwrap_or_else(|| overlap(one, other)),
            ))
        };
        self.changes.lock().unwrap_or_else(PoisonError::into_inner).push(change);
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
