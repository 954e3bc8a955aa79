//! The contacts of characters with what stops them.
//!
//! These come from the moves themselves, in the same tick, and so have the normal of the side that was
//! hit. Rapier still finds those with sensors, and the dynamic bodies that strike a character.

use flipstage_core::ecs::{Commands, Entity};
use flipstage_core::math::Vec2;

use super::obstacle::{Kind, Obstacle};
use super::walker::{Bump, Walker};
use crate::Contact;
use crate::solver::Simulation;
use crate::solver::contacts::Change;

/// A contact lasts until the two are this many pixels apart, as it does for rapier.
const PARTING: f32 = 0.64;

impl Bump<'_> {
    /// `origin` is where the obstacles were gathered.
    pub fn contact(&self, body: Entity, origin: Vec2) -> Contact {
        let Self { obstacle, normal, position } = *self;
        let (source, point) = (obstacle.source, origin + obstacle.point(position, normal));
        let (collider, other, other_body) = (source.collider, source.other, source.other_body);
        Contact { collider, body, other, other_body, point, normal, impulse: 0.0 }
    }
}

impl Simulation {
    /// What the walker rests against, whether or not it ran into it.
    pub(super) fn resting<'a>(&self, walker: &Walker<'a>) -> impl Iterator<Item = Bump<'a>> {
        let (position, tolerance) = (walker.position, walker.gait.tolerance);
        walker.obstacles.iter().filter_map(move |obstacle: &Obstacle| {
            let (source, side) = (obstacle.source, obstacle.nearest(position));
            let (normal, gap) = (side.normal, side.distance(position));
            let is_known = self.touching.has(source.collider, source.other);
            let is_near = gap <= if is_known { PARTING.max(tolerance) } else { tolerance };
            // Two corners that merely meet, as at a seam in the floor, have no side to touch with.
            let is_facing =
                || obstacle.depth(position - normal * (gap + 4.0 * tolerance)) > tolerance;
            let is_passing = source.top.is_some() && gap < -tolerance;
            (is_near && !is_passing && obstacle.stops_at(normal) && is_facing()).then_some(Bump {
                obstacle,
                normal,
                position,
            })
        })
    }

    /// Puts the contacts that the characters' moves started and ended in the place of rapier's.
    pub(super) fn report_touches(&mut self) {
        let mut changes = std::mem::take(&mut self.chores.changes);
        changes.retain(|change| match *change {
            Change::Start(Contact { collider, other, .. }) => {
                !self.is_felt([collider, other]) || self.has_dynamic([collider, other])
            }
            Change::End(one, other) => !self.is_felt([one, other]),
        });
        for (entity, record) in self.characters.iter() {
            let new =
                record.touches.iter().filter(|one| !self.touching.has(one.collider, one.other));
            changes.extend(new.copied().map(Change::Start));
            let parted = self.felt_by(entity).filter(|pair| self.touch(*pair).is_none());
            let parted = parted.filter(|pair| !self.is_pressed(*pair));
            changes.extend(parted.map(|[one, other]| Change::End(one, other)));
        }
        self.chores.changes = changes;
    }

    /// Ends the contacts that nothing would end once the entity is no character.
    pub(super) fn end_touches(&mut self, entity: Entity, commands: &mut Commands<'_>) {
        let felt = self.felt_by(entity).filter(|pair| !self.is_pressed(*pair));
        for [one, other] in felt.collect::<Vec<_>>() {
            self.touching.end(one, other, commands);
        }
    }

    /// The contact of two colliders in the last move of a character that has one of them.
    pub(in crate::solver) fn touch(&self, [one, other]: [Entity; 2]) -> Option<Contact> {
        let find = |one: Entity, other: Entity| {
            let touches = &self.characters.get(self.colliders.get(one)?.body)?.touches;
            touches.iter().find(|touch| (touch.collider, touch.other) == (one, other)).copied()
        };
        find(one, other).or_else(|| find(other, one).map(Contact::reversed))
    }

    fn felt_by(&self, entity: Entity) -> impl Iterator<Item = [Entity; 2]> {
        let sides = self.solids_of(entity).flat_map(|(collider, _)| self.touching.sides(collider));
        let pairs = sides.map(|(side, _)| [side.collider, side.other]);
        let mut pairs = Vec::from_iter(pairs.filter(|pair| self.is_felt(*pair)));
        pairs.sort_unstable_by_key(|pair| pair.map(|collider| self.ranks.of(collider)));
        pairs.into_iter()
    }

    /// Whether one of two colliders is a character's, and is stopped by the other.
    pub(in crate::solver) fn is_felt(&self, pair: [Entity; 2]) -> bool {
        let [one, other] = pair.map(|collider| &self.colliders[collider]);
        [one, other].iter().any(|record| self.characters.get(record.body).is_some())
            && one.collider.stops(&other.collider)
    }

    fn has_dynamic(&self, pair: [Entity; 2]) -> bool {
        pair.iter().any(|collider| self.kind_of(self.colliders[*collider].body) == Kind::Dynamic)
    }

    /// Whether rapier holds a dynamic body against the character.
    fn is_pressed(&self, pair: [Entity; 2]) -> bool {
        let [one, other] = pair.map(|collider| self.colliders[collider].handle);
        self.has_dynamic(pair)
            && self
                .rapier
                .contact_pair(one, other)
                .is_some_and(|pair| pair.has_any_active_contact())
    }
}
