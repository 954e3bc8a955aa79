//! Writing the poses and velocities of dynamic bodies back to their components.

use flipstage_core::ecs::{Entity, Mut, Parent, Query, ResMut, system};
use flipstage_core::math::{PI, atan2, vec2, wrap_angle};
use flipstage_core::transform::{Transform, WorldTransform};
use rapier2d::prelude::RigidBody;
use rustc_hash::FxHashMap;

use super::{BodyRecord, Simulation};
use crate::Velocity;
use crate::units::to_pixels;

type Movers<'w> = Query<
    'w,
    (Option<Mut<'static, Transform>>, Option<Mut<'static, Velocity>>, Option<&'static Parent>),
>;

system!(
    pub(super) fn publish(
        mut simulation: ResMut<Simulation>,
        mut movers: Movers,
        places: Query<&WorldTransform>,
    ) {
        let Simulation { rapier, bodies, awake, nested, chores, .. } = &mut *simulation;
        for entity in awake.iter().copied().chain(chores.unpublished.drain(..)) {
            if let (Some(record), Some((Some(local), velocity, parent))) =
                (bodies.get_mut(entity), movers.get_mut(entity))
                && (parent.is_none() || !nested.contains(&entity))
            {
                let parent = parent.and_then(|parent| places.get(parent.entity()));
                record.publish(&rapier.bodies[record.handle], parent, local, velocity);
            }
        }
        simulation.publish_nested(&mut movers);
    }
);

impl Simulation {
    /// Bodies below other bodies go ancestors first, whether they are awake or not.
    fn publish_nested(&mut self, movers: &mut Movers<'_>) {
        let parent_of = |movers: &Movers<'_>, entity| movers.get(entity)?.2.map(Parent::entity);
        let mut known: FxHashMap<Entity, WorldTransform> = FxHashMap::default();
        for &entity in &self.nested {
            let line = std::iter::successors(Some(entity), |entity| parent_of(movers, *entity));
            let path: Vec<Entity> = line.take_while(|entity| !known.contains_key(entity)).collect();
            for entity in path.into_iter().rev() {
                let parent = parent_of(movers, entity).map(|parent| known[&parent]);
                if self.nested.contains(&entity)
                    && let Some((Some(local), velocity, _)) = movers.get_mut(entity)
                {
                    let record = &mut self.bodies[entity];
                    let rigid = &self.rapier.bodies[record.handle];
                    record.publish(rigid, parent.as_ref(), local, velocity);
                }
                let local = movers.get(entity).and_then(|(local, ..)| local);
                known.insert(entity, parent.unwrap_or_default().then(local));
            }
        }
    }
}

impl BodyRecord {
    fn publish(
        &mut self,
        rigid: &RigidBody,
        parent: Option<&WorldTransform>,
        mut local: Mut<'_, Transform>,
        velocity: Option<Mut<'_, Velocity>>,
    ) {
        if !self.is_dynamic() {
            return;
        }
        self.catch_up();
        let (position, rotation) =
            (to_pixels(rigid.translation()), self.rotation(rigid, parent.is_none()));
        let mut new = Transform { position, rotation, ..*local };
        if let Some(parent) = parent {
            let position = parent.affine().matrix2.inverse() * (position - parent.position());
            // Under a parent that is scaled to nothing, there is nowhere to go.
            new.position = if position.is_finite() { position } else { local.position };
            new.rotation = (rotation - parent.rotation()) * parent.handedness();
        }
        // A paused body must not even gather rounding errors, unless its parent moves under it.
        let above = parent.copied().unwrap_or_default();
        if *local != new && (self.pace > 0.0 || above.then(Some(&local)) != self.place) {
            *local = new;
        }
        // What the world will make of it, rounding included, so that this is not taken for a move.
        self.is_behind = parent.is_none() && self.local != *local;
        if !self.is_behind {
            self.place = above.then(Some(&local));
        }
        self.local = *local;
        if let Some(mut velocity) = velocity.filter(|_| self.pace > 0.0) {
            let linear = to_pixels(rigid.linvel()) / self.pace;
            self.velocity = Velocity::from(linear).spin(rigid.angvel() / self.pace);
            if *velocity != self.velocity {
                *velocity = self.velocity;
            }
        }
    }

    /// Whole turns add up, so that a wheel's rotation never jumps.
    fn rotation(&mut self, rigid: &RigidBody, is_root: bool) -> f32 {
        let (old, facing) = (self.place.rotation(), *rigid.rotation());
        if !self.trail.take_turn() {
            return old;
        }
        // A small angle is much quicker to find, and a root's x axis tells where it faced.
        let (from, to) =
            (self.place.affine().x_axis * self.place.scale().x, vec2(facing.re, facing.im));
        if is_root && from.dot(to) > 0.0 && from.is_finite() {
            return old + libm::atanf(from.perp_dot(to) / from.dot(to));
        }
        let turn = atan2(facing.im, facing.re) - old;
        old + if turn.abs() <= PI { turn } else { wrap_angle(turn) }
    }
}
