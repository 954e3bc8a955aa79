//! Catching fast colliders that passed through each other within a step.
//!
//! Rapier checks only a dynamic body's path, and only against colliders that it takes to stand
//! still. Here both may move, and neither need be dynamic. A body that hit something is put back
//! where they touch, with its velocity, so that the next step finds the contact and resolves it.

use flipstage_core::ecs::Entity;
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query::sweep_toi::Sweep;
use rapier2d::prelude::{Aabb, ColliderHandle, Pose, QueryFilter, Vector};
use rustc_hash::FxHashSet;

use super::contacts::{Change, between};
use super::impact::{GAP, Impact, Path};
use super::one_way::{is_on_top, top};
use super::skids::Skids;
use super::trail::{SAFE_SHARE, thickness};
use super::{BodyRecord, Simulation};
use crate::Collider;
use crate::ground::as_line;
use crate::units::entity_of;

/// Two colliders' entities.
type Pair = [Entity; 2];

impl Simulation {
    /// After a tick's last step, what passes through a character waits until that has moved.
    pub(super) fn sweep(
        &mut self,
        fast: Vec<Entity>,
        is_last: bool,
        skids: &Skids,
        changes: &mut Vec<Change>,
    ) {
        let (solid, mut passing): (Vec<Pair>, Vec<Pair>) =
            self.suspects(&fast).into_iter().partition(|pair| self.stops(*pair));
        self.chores.struck.clear();
        if is_last && !self.characters.is_empty() {
            passing.retain(|pair| !self.may_pass_a_character(*pair));
            self.chores.fast = fast;
        }
        let grazes = |one: Entity, other: Entity| {
            !self.bodies[self.colliders[other].body].yields()
                && skids.clear(self.colliders[one].handle, &self.path(one), &self.path(other))
        };
        let hits = solid.into_iter().filter_map(|pair| Some((pair, self.hit(pair)?)));
        let hits = hits.filter(|&([one, other], _)| !grazes(one, other) && !grazes(other, one));
        let mut hits: Vec<(Pair, Impact)> = hits.collect();
        hits.sort_by(|(_, a), (_, b)| a.share.total_cmp(&b.share));
        let mut settled = FxHashSet::default();
        for (pair, impact) in hits {
            self.put_back(pair, impact.share, &mut settled);
        }
        if !passing.is_empty() {
            self.report_passes(passing, changes);
        }
    }

    /// Takes what struck a character along with its move, and reports what passed right through one.
    pub(super) fn sweep_characters(&mut self, characters: impl Iterator<Item = Entity>) {
        for (ball, character, then) in std::mem::take(&mut self.chores.struck) {
            let (from, shift) = (self.pose_of(ball), self.pose_of(character).translation - then);
            if shift != Vector::ZERO {
                let to = Pose::from_translation(shift) * from;
                self.shorten(ball, self.short_of_walls(ball, from, to));
            }
        }
        let mut fast = std::mem::take(&mut self.chores.fast);
        fast.extend(characters.filter(|body| self.bodies[*body].trail.is_fast(self.steps)));
        let mut pairs = self.suspects(&fast);
        pairs.retain(|pair| self.may_pass_a_character(*pair));
        let mut changes = std::mem::take(&mut self.chores.changes);
        self.report_passes(pairs, &mut changes);
        self.chores.changes = changes;
    }

    fn may_pass_a_character(&self, pair: Pair) -> bool {
        let [one, other] = pair.map(|entity| &self.colliders[entity]);
        !one.collider.stops(&other.collider)
            && [one, other].iter().any(|record| self.characters.get(record.body).is_some())
    }

    /// The pairs whose paths come near each other, and that close in fast enough to have crossed.
    fn suspects(&self, fast: &[Entity]) -> Vec<Pair> {
        let handles =
            fast.iter().flat_map(|body| self.rapier.bodies[self.bodies[*body].handle].colliders());
        let entity = |handle: &ColliderHandle| entity_of(self.rapier.colliders[*handle].user_data);
        let mut swept: Vec<(Entity, Aabb)> =
            handles.map(entity).map(|entity| (entity, self.path(entity).bounds())).collect();
        swept.sort_by(|(_, a), (_, b)| a.mins.x.total_cmp(&b.mins.x));
        let mut pairs = Vec::new();
        for (index, (one, bounds)) in swept.iter().enumerate() {
            // The tree knows only where colliders ended, which will do for the slow ones.
            let near = self.rapier.intersect_aabb_conservative(*bounds, QueryFilter::new());
            let near = near.map(|(_, solid)| entity_of(solid.user_data));
            let later =
                swept[index + 1..].iter().take_while(|(_, next)| next.mins.x <= bounds.maxs.x);
            let crossing =
                later.filter(|(_, next)| next.intersects(bounds)).map(|(other, _)| *other);
            let others = near.chain(crossing).filter(|other| self.may_have_crossed([*one, *other]));
            pairs.extend(others.map(|other| match self.ranks.of(*one) < self.ranks.of(other) {
                true => [*one, other],
                false => [other, *one],
            }));
        }
        pairs.sort_unstable_by_key(|pair| pair.map(|entity| self.ranks.of(entity)));
        pairs.dedup();
        pairs
    }

    fn may_have_crossed(&self, pair: Pair) -> bool {
        let [one, other] = pair.map(|entity| &self.colliders[entity]);
        if one.body == other.body {
            return false;
        }
        let bodies = [one, other].map(|record| &self.bodies[record.body]);
        let [(shift, swing), (other_shift, other_swing)] =
            bodies.map(|body| body.trail.motion(self.steps));
        let room: f32 =
            [one, other].map(|one| thickness(&self.rapier.colliders[one.handle])).iter().sum();
        if shift.distance(other_shift) + swing + other_swing <= SAFE_SHARE * room {
            return false;
        }
        let is_sensed = one.collider.is_sensor || other.collider.is_sensor;
        let mut joints =
            self.rapier.impulse_joints.joints_between(bodies[0].handle, bodies[1].handle);
        let is_exempt = !is_sensed && joints.any(|(_, joint)| !joint.data.contacts_enabled);
        let contact = self.rapier.contact_pair(one.handle, other.handle);
        !is_exempt
            && !contact.is_some_and(|pair| pair.has_any_active_contact())
            && self.rapier.intersection_pair(one.handle, other.handle) != Some(true)
    }

    fn stops(&self, pair: Pair) -> bool {
        let [one, other] = pair.map(|entity| &self.colliders[entity]);
        one.collider.stops(&other.collider)
            && [one, other].iter().any(|record| self.bodies[record.body].yields())
    }

    /// The impact of two solid colliders, unless rapier has dealt with it or one lets the other by.
    fn hit(&self, pair: Pair) -> Option<Impact> {
        let records = pair.map(|entity| &self.colliders[entity]);
        let bodies = records.map(|record| &self.bodies[record.body]);
        let is_fixed = bodies.iter().any(|body| self.rapier.bodies[body.handle].is_fixed());
        let is_discrete = |body: &&BodyRecord| body.body.is_some_and(|body| !body.is_continuous);
        // Rapier sweeps no line of several sides.
        let is_line =
            |side: usize| as_line(self.rapier.colliders[records[side].handle].shape()).is_some();
        let is_swept = is_fixed && !(0..2).any(|side| bodies[side].yields() && is_line(side));
        if is_swept || bodies.iter().any(is_discrete) {
            return None;
        }
        let impact = self.path(pair[0]).impact(&self.path(pair[1]), GAP)?;
        // Rapier reuses a pair's old verdict while it has hardly moved, and so may lack a contact for
        // two that start out close. After `shorten` it has looked afresh, and its verdict stands.
        let is_judged = bodies.iter().any(|body| body.trail.stopped == Some(self.steps - 1))
            || records.iter().any(|record| record.collider.is_one_way);
        if impact.share == 0.0 && is_judged {
            return None;
        }
        let holds = |side: usize, normal: Vector| {
            top(records[side], &bodies[side].trail.to).is_none_or(|up| is_on_top(normal, up))
        };
        (holds(0, -impact.normal) && holds(1, impact.normal)).then_some(impact)
    }

    /// Leaves two colliders touching as they did after this share of the step.
    fn put_back(&mut self, pair: Pair, share: f32, settled: &mut FxHashSet<Entity>) {
        let bodies = pair.map(|entity| self.colliders[entity].body);
        let is_loose = |body: Entity| self.bodies[body].yields() && !settled.contains(&body);
        let travel = |side: usize| self.bodies[bodies[side]].trail.motion(self.steps).0.length();
        let (ball, bat) = match bodies.map(is_loose) {
            [false, false] => return,
            [true, true] if travel(0) < travel(1) => (1, 0),
            [true, _] => (0, 1),
            [false, true] => (1, 0),
        };
        let then =
            |side: usize| self.bodies[bodies[side]].trail.sweep(self.steps).transform_at(share);
        let (ball_then, bat_then, other) = (then(ball), then(bat), &self.bodies[bodies[bat]]);
        if settled.contains(&bodies[bat]) {
            self.shorten(bodies[ball], ball_then);
        } else if other.yields() && other.trail.is_fast(self.steps) {
            self.shorten(bodies[bat], bat_then);
            self.shorten(bodies[ball], ball_then);
            settled.insert(bodies[bat]);
        } else {
            let ridden = self.path(pair[bat]).carry(share, &ball_then);
            self.shorten(bodies[ball], self.short_of_walls(bodies[ball], ball_then, ridden));
            if self.characters.get(bodies[bat]).is_some() {
                let place = self.pose_of(bodies[bat]).translation;
                self.chores.struck.push((bodies[ball], bodies[bat], place));
            }
        }
        settled.insert(bodies[ball]);
    }

    /// How far a body gets from one pose towards another before a fixed collider stops it.
    fn short_of_walls(&self, body: Entity, from: Pose, to: Pose) -> Pose {
        let record = &self.bodies[body];
        let sweep = Sweep::from_poses(&from, &to, record.trail.centre);
        let mut share = 1.0_f32;
        for solid in self.rapier.bodies[record.handle].colliders() {
            let solid = &self.rapier.colliders[*solid];
            let path = Path::new(solid, sweep);
            let walls =
                self.rapier.intersect_aabb_conservative(path.bounds(), QueryFilter::only_fixed());
            for wall in walls.map(|(_, wall)| entity_of(wall.user_data)) {
                if self.stops([entity_of(solid.user_data), wall])
                    && !self.colliders[wall].collider.is_one_way
                {
                    share = path
                        .impact(&self.path(wall), 0.0)
                        .filter(|hit| hit.share > 0.0)
                        .map_or(share, |hit| hit.share.min(share));
                }
            }
        }
        sweep.transform_at(share)
    }

    fn shorten(&mut self, body: Entity, pose: Pose) {
        let BodyRecord { trail, handle, .. } = &mut self.bodies[body];
        trail.end_at(pose);
        trail.stopped = Some(self.steps);
        let handle = *handle;
        self.rapier.bodies[handle].set_position(pose, true);
        self.refresh_contacts(handle);
        self.chores.unpublished.push(body);
        self.chores.has_put_back = true;
    }

    /// Starts and ends a contact for each pair that overlapped only in the middle of the step.
    fn report_passes(&self, pairs: Vec<Pair>, changes: &mut Vec<Change>) {
        let started = changes.iter().filter_map(|change| match change {
            Change::Start(one) => Some([one.collider.min(one.other), one.collider.max(one.other)]),
            Change::End(..) => None,
        });
        let started: FxHashSet<Pair> = started.collect();
        let is_new = |[one, other]: Pair| !started.contains(&[one.min(other), one.max(other)]);
        for pair in pairs.into_iter().filter(|pair| self.is_watched(*pair) && is_new(*pair)) {
            let [one, other] = pair.map(|entity| self.path(entity));
            if let Some(impact) = one.impact(&other, 0.0).filter(|_| !one.ends_in(&other)) {
                let contact = between(&self.colliders, pair, (impact.point, impact.normal));
                changes.extend([Change::Start(contact), Change::End(pair[0], pair[1])]);
            }
        }
    }

    /// Whether two colliders that do not stop each other would have a contact if they overlapped.
    fn is_watched(&self, pair: Pair) -> bool {
        let [one, other] = pair.map(|entity| &self.colliders[entity].collider);
        let watches = |one: &Collider, other| {
            (one.is_sensor || one.reports.is_some()) && one.is_told_of(other)
        };
        watches(one, other) || watches(other, one)
    }

    fn path(&self, collider: Entity) -> Path<'_> {
        let record = &self.colliders[collider];
        let sweep = self.bodies[record.body].trail.sweep(self.steps);
        Path::new(&self.rapier.colliders[record.handle], sweep)
    }
}
