//! Leaving a body to its joints when its parent moves.
//!
//! An ancestor's move puts a dynamic body in the new place at once. If the body hangs from something
//! that the same move carries, it must be towed instead, or a lamp on a moving hook would not swing.

use flipstage_core::ecs::Entity;
use flipstage_core::transform::{Transform, WorldTransform};
use rustc_hash::FxHashSet;

use super::Simulation;
use crate::Body;
use crate::solver::owners::unposed;
use crate::units::entity_of;

impl Simulation {
    /// Notes a body's place relative to its parent. Returns whether its move is left to `tow`.
    pub(in crate::solver) fn defer_move(
        &mut self,
        entity: Entity,
        local: &Transform,
        place: &WorldTransform,
    ) -> bool {
        let record = &mut self.bodies[entity];
        let old = std::mem::replace(&mut record.local, *local);
        if old.position != local.position && self.pinned.contains(&entity) {
            self.chores.repinned.insert(entity);
        }
        let may_be_towed = record.yields()
            && old == *local
            && record.place != *place
            && self.rapier.impulse_joints.attached_joints(record.handle).next().is_some()
            && record.place.position().distance(place.position()) <= Body::LONGEST_CARRY
            && unposed(&record.place) == unposed(place);
        if may_be_towed {
            self.chores.shifted.insert(entity, std::mem::replace(&mut record.place, *place));
        }
        may_be_towed
    }

    /// Leaves the deferred bodies where they were if joints lead to them from one that is carried.
    pub(super) fn tow(&mut self) {
        let shifted = std::mem::take(&mut self.chores.shifted);
        if shifted.is_empty() {
            return;
        }
        let carried = self.carried.iter().filter(|(_, carry)| carry.is_some());
        let mut waiting: Vec<_> = carried.map(|(body, _)| self.bodies[*body].handle).collect();
        let mut towed = FxHashSet::default();
        while let Some(handle) = waiting.pop() {
            let joints = self.rapier.impulse_joints.attached_joints(handle);
            for next in joints.flat_map(|(one, other, ..)| [one, other]) {
                let rigid = &self.rapier.bodies[next];
                if rigid.is_dynamic() && towed.insert(entity_of(rigid.user_data)) {
                    waiting.push(next);
                }
            }
        }
        let sorted = self.ranks.sorted(shifted.keys().copied()).into_iter();
        let (towed, others): (Vec<_>, Vec<_>) = sorted.partition(|entity| towed.contains(entity));
        for entity in towed {
            self.bodies[entity].place = shifted[&entity];
            self.rapier.bodies[self.bodies[entity].handle].wake_up(true);
            self.chores.stirred.push(entity);
        }
        others.into_iter().for_each(|entity| self.put_body(entity));
    }
}
