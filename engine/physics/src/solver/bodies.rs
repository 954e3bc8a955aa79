//! Telling rapier about bodies that are new, changed, moved or gone.

use flipstage_core::Error;
use flipstage_core::ecs::{
    Changed, Commands, Entity, Has, Names, On, Or, Parent, Query, Remove, Res, ResMut, Without,
    system,
};
use flipstage_core::math::{Vec2, wrap_angle};
use flipstage_core::state::State;
use flipstage_core::time::{Pace, Time};
use flipstage_core::transform::{Transform, WorldTransform};
use flipstage_core::validate::{blame, require};
use rapier2d::prelude::{
    LockedAxes, Pose, RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType,
};

use super::Simulation;
use super::bounces::Approach;
use super::owners::unposed;
use super::steering::halt;
use super::trail::Trail;
use crate::units::{FARTHEST, PIXELS_PER_METRE, entity_of, to_metres, to_pose, user_data};
use crate::{Body, BodyKind, Character, PhysicsSettings, Velocity};

/// A body may sleep while no point of it is faster than twice this, in pixels a second. Rapier's
/// own threshold would halt a slow drift that can be seen.
const STILL: f32 = 0.25;

#[derive(State, Clone)]
pub(super) struct BodyRecord {
    #[state(skip)]
    pub handle: RigidBodyHandle,
    /// `None` for a node that acts as its own body.
    #[state(skip)]
    pub body: Option<Body>,
    pub place: WorldTransform,
    /// Whether `place` has yet to follow `local`. For a root that physics has moved, the world works
    /// that out anyway, and it is taken from there.
    pub is_behind: bool,
    /// As the game sees it. Rapier has it multiplied by the pace.
    pub velocity: Velocity,
    #[state(skip)]
    pub pace: f32,
    /// Whether it has been awake in a pause, and so may sleep only because it is locked.
    #[state(skip)]
    pub was_held: bool,
    /// Its place relative to its parent, which tells its own moves from its ancestors'.
    #[state(skip)]
    pub local: Transform,
    #[state(skip)]
    pub trail: Trail,
    #[state(skip)]
    pub approach: Approach,
}

/// The way that a body which is not dynamic goes in this tick.
#[derive(Clone, Copy)]
pub(super) struct Carry {
    from: WorldTransform,
    to: WorldTransform,
}

system!(
    /// Moves kinematic bodies by their velocity. Doing that here rather than in rapier lets their
    /// children follow within the same tick.
    pub(super) fn glide(
        changed: Query<(Entity, &Body, &Velocity), Or<(Changed<Body>, Changed<Velocity>)>>,
        mut gliders: Query<
            (&Body, &Velocity, &mut Transform, Option<&Parent>, Option<&Pace>),
            Without<Character>,
        >,
        places: Query<&WorldTransform>,
        mut simulation: ResMut<Simulation>,
        (time, settings): (Res<Time>, Res<PhysicsSettings>),
        names: Names,
    ) -> Result<(), Error> {
        settings.check()?;
        let glides = |body: &Body, velocity: &Velocity| {
            body.kind == BodyKind::Kinematic && *velocity != Velocity::ZERO
        };
        for (entity, body, velocity) in changed {
            if body.kind == BodyKind::Dynamic {
                continue;
            }
            velocity.check().map_err(|fault| blame(names, entity, fault))?;
            if glides(body, velocity) {
                simulation.gliding.insert(entity);
            }
        }
        simulation.gliding.retain(|entity| {
            let glider =
                gliders.get_mut(*entity).filter(|(body, velocity, ..)| glides(body, velocity));
            let Some((_, velocity, local, parent, pace)) = glider else { return false };
            let parent = parent.and_then(|parent| places.get(parent.entity()).copied());
            let seconds = time.delta() * settings.speed * pace.map_or(1.0, Pace::speed);
            advance(local, &parent.unwrap_or_default(), velocity, seconds);
            true
        });
        Ok(())
    }

    pub(super) fn sync_bodies(
        changed: Query<
            (
                Entity,
                &Body,
                Option<&Velocity>,
                Option<&Pace>,
                &Transform,
                &WorldTransform,
                Has<Parent>,
            ),
            Or<(Changed<Body>, Changed<Velocity>, Changed<Pace>, Changed<WorldTransform>)>,
        >,
        mut simulation: ResMut<Simulation>,
        (time, settings): (Res<Time>, Res<PhysicsSettings>),
        names: Names,
        mut commands: Commands,
    ) -> Result<(), Error> {
        let simulation = &mut *simulation;
        for (entity, body, velocity, pace, local, place, has_parent) in changed {
            let velocity = velocity.copied().filter(|_| body.kind != BodyKind::Fixed);
            let (velocity, pace) = (velocity.unwrap_or_default(), pace.map_or(1.0, Pace::speed));
            let mut record =
                simulation.bodies.get_mut(entity).filter(|record| record.body.is_some());
            if let Some(record) = record.as_mut().filter(|record| record.is_behind) {
                if !has_parent && record.local == *local {
                    (record.place, record.is_behind) = (*place, false);
                }
                record.catch_up();
            }
            let record = record.map(|record| &*record);
            let is_known = |record: &BodyRecord| {
                (&record.place, record.velocity, record.pace) == (place, velocity, pace)
                    && record.body.as_ref() == Some(body)
            };
            if record.is_some_and(is_known) {
                continue;
            }
            simulation.ranks.note(entity, names);
            let blame = |fault| blame(names, entity, fault);
            body.check().and_then(|()| velocity.check()).map_err(blame)?;
            if record.is_none() {
                simulation.drop_body(entity, &mut commands);
                // A new glider has made its first move already.
                let glided = simulation.gliding.contains(&entity).then_some(velocity.linear());
                let seconds = time.delta() * settings.speed * pace;
                let start = glided.map_or(*place, |speed| place.shifted(-speed * seconds));
                simulation.add_body(entity, &start).map_err(blame)?;
                simulation.chores.sleepy.extend(body.starts_asleep.then_some(entity));
            }
            simulation.configure(entity, *body, velocity, pace);
            if !simulation.defer_move(entity, local, place) {
                simulation.move_body(entity, place, time.delta()).map_err(blame)?;
            }
        }
        Ok(())
    }

    pub(super) fn remove_body(
        on: On<Remove<Body>>,
        mut simulation: ResMut<Simulation>,
        mut commands: Commands,
    ) {
        simulation.drop_body(on.entity(), &mut commands);
        simulation.characters.remove(on.entity());
        simulation.chores.rearranged.push(on.entity());
    }

    pub(super) fn lose_pace(on: On<Remove<Pace>>, mut simulation: ResMut<Simulation>) {
        let record = simulation.bodies.get(on.entity());
        if let Some(&BodyRecord { body: Some(body), velocity, .. }) = record {
            simulation.configure(on.entity(), body, velocity, 1.0);
        }
    }
);

fn advance(local: &mut Transform, parent: &WorldTransform, velocity: &Velocity, seconds: f32) {
    let step = parent.affine().matrix2.inverse() * (velocity.linear() * seconds);
    // Under a parent that is scaled to nothing, there is nowhere to go.
    if step.is_finite() {
        local.position += step;
    }
    local.rotation += parent.handedness() * velocity.spin * seconds;
}

impl Simulation {
    /// Adds a fixed body, as for a node that acts as its own.
    pub(super) fn add_body(&mut self, entity: Entity, place: &WorldTransform) -> Result<(), Error> {
        check_distance(place.position())?;
        let pose = to_pose(place.position(), place.rotation());
        let builder = RigidBodyBuilder::fixed().pose(pose).user_data(user_data(entity));
        let record = BodyRecord {
            handle: self.rapier.insert_body(builder.allow_fast_rotation(true)),
            body: None,
            place: *place,
            is_behind: false,
            velocity: Velocity::ZERO,
            pace: 1.0,
            was_held: false,
            local: Transform::IDENTITY,
            trail: Trail::at(pose),
            approach: Approach::default(),
        };
        self.bodies.insert(entity, record);
        self.chores.unweighed.push(entity);
        Ok(())
    }

    /// Takes out the entity's body, if it has one here, with its colliders and joints.
    pub(super) fn drop_body(&mut self, entity: Entity, commands: &mut Commands<'_>) {
        let Some(record) = self.bodies.remove(entity) else { return };
        for handle in self.rapier.bodies[record.handle].colliders().to_vec() {
            self.drop_collider(entity_of(self.rapier.colliders[handle].user_data), commands);
        }
        self.rapier.remove_body(record.handle);
        self.carried.remove(&entity);
        self.nested.remove(&entity);
        self.pinned.remove(&entity);
    }

    /// Takes out the body of a node that acts as its own, once nothing needs it.
    pub(super) fn release_body(&mut self, entity: Entity, commands: &mut Commands<'_>) {
        if let Some(&BodyRecord { body: None, handle, .. }) = self.bodies.get(entity)
            && self.rapier.bodies[handle].colliders().is_empty()
            && self.rapier.impulse_joints.attached_joints(handle).next().is_none()
        {
            self.drop_body(entity, commands);
        }
    }

    fn configure(&mut self, entity: Entity, body: Body, velocity: Velocity, pace: f32) {
        self.chores.stirred.push(entity);
        let record = &mut self.bodies[entity];
        let old = record.body.replace(body);
        let is_altered = std::mem::replace(&mut record.pace, pace) != pace || old != Some(body);
        let is_pushed = std::mem::replace(&mut record.velocity, velocity) != velocity;
        let is_converted = old.is_none_or(|old| old.kind != body.kind);
        if is_converted {
            self.rapier.bodies[record.handle].set_body_type(body_type(body.kind), true);
            self.carried.remove(&entity);
            self.chores.rearranged.push(entity);
        }
        if is_altered {
            self.pinned.remove(&entity);
            self.pinned.extend((body.is_pinned && record.is_dynamic()).then_some(entity));
        }
        if body.kind == BodyKind::Dynamic && (is_altered || is_pushed) {
            let rigid = &mut self.rapier.bodies[record.handle];
            let was_held = std::mem::take(&mut record.was_held);
            if is_altered {
                apply(rigid, &body, pace);
            }
            // A new pace alone leaves a sleeper asleep.
            if old != Some(body) || was_held || (is_altered && !rigid.is_sleeping()) {
                rigid.wake_up(true);
            }
            rigid.set_linvel(to_metres(velocity.linear() * pace), true);
            rigid.set_angvel(velocity.spin * pace, true);
        }
        if is_converted {
            self.survey_body(entity);
        }
    }

    /// Brings the body to `place`, if something other than rapier has moved it.
    pub(super) fn move_body(
        &mut self,
        entity: Entity,
        place: &WorldTransform,
        delta: f32,
    ) -> Result<(), Error> {
        let moved = self.bodies.get_mut(entity).filter(|record| record.place != *place);
        let Some(record) = moved else { return Ok(()) };
        let from = std::mem::replace(&mut record.place, *place);
        if record.body.is_some() && unposed(&from) != unposed(place) {
            self.chores.rearranged.push(entity);
        }
        if (from.position(), from.rotation()) == (place.position(), place.rotation()) {
            return Ok(());
        }
        check_distance(place.position())?;
        let shift = place.position() - from.position();
        let unexplained = shift.distance(record.velocity.linear() * record.pace * delta);
        if let Some(character) = self.characters.get_mut(entity) {
            character.was_put |= shift != Vec2::ZERO;
            self.put_body(entity);
        } else if record.is_dynamic() || unexplained.min(shift.length()) > Body::LONGEST_CARRY {
            self.put_body(entity);
        } else {
            if self.rapier.bodies[record.handle].is_fixed() {
                let rigid = &mut self.rapier.bodies[record.handle];
                rigid.set_body_type(RigidBodyType::KinematicPositionBased, true);
            }
            self.carried.insert(entity, Some(Carry { from, to: *place }));
        }
        Ok(())
    }

    /// Puts the body in its recorded place at once.
    pub(super) fn put_body(&mut self, entity: Entity) {
        let record = &mut self.bodies[entity];
        let pose = to_pose(record.place.position(), record.place.rotation());
        record.trail.jump_to(pose);
        self.rapier.bodies[record.handle].set_position(pose, true);
        if !record.is_dynamic() {
            self.survey_body(entity);
        }
    }

    /// Makes the fixed bodies that are no longer carried fixed again, and forgets this tick's moves.
    pub(super) fn take_carries(&mut self) -> Vec<(Entity, Carry)> {
        let mut carries = Vec::new();
        for entity in self.ranks.sorted(self.carried.keys().copied()) {
            if let Some(carry) = self.carried.get_mut(&entity).and_then(Option::take) {
                carries.push((entity, carry));
                continue;
            }
            let record = &self.bodies[entity];
            let kind = record.body.map_or(BodyKind::Fixed, |body| body.kind);
            let rigid = &mut self.rapier.bodies[record.handle];
            halt(rigid, kind, to_pose(record.place.position(), record.place.rotation()));
            self.carried.remove(&entity);
        }
        carries
    }
}

impl BodyRecord {
    pub fn catch_up(&mut self) {
        if std::mem::take(&mut self.is_behind) {
            self.place = WorldTransform::default().then(Some(&self.local));
        }
    }

    pub fn is_dynamic(&self) -> bool {
        self.body.is_some_and(|body| body.kind == BodyKind::Dynamic)
    }

    /// Whether anything can push it now.
    pub fn yields(&self) -> bool {
        self.is_dynamic() && self.pace > 0.0
    }
}

impl Carry {
    pub fn by(from: &WorldTransform, shift: Vec2) -> Self {
        let to = Transform::at(from.position() + shift).rotated(from.rotation());
        Self { from: *from, to: WorldTransform::default().then(Some(&to)) }
    }

    /// Where the body is after this share of the tick.
    pub fn pose(&self, share: f32) -> Pose {
        let Self { from, to } = self;
        let (shift, turn) = (to.position() - from.position(), to.rotation() - from.rotation());
        let left = 1.0 - share;
        to_pose(to.position() - shift * left, to.rotation() - wrap_angle(turn) * left)
    }
}

pub(super) fn check_distance(position: Vec2) -> Result<(), Error> {
    let is_near = position.abs().cmple(Vec2::splat(FARTHEST)).all();
    require(is_near, "its body's position", position, "within 1e15 pixels of the origin")
}

fn body_type(kind: BodyKind) -> RigidBodyType {
    match kind {
        BodyKind::Dynamic => RigidBodyType::Dynamic,
        BodyKind::Kinematic => RigidBodyType::KinematicPositionBased,
        BodyKind::Fixed => RigidBodyType::Fixed,
    }
}

/// A paused body stays dynamic and is locked instead, so that its contacts go on.
fn apply(rigid: &mut RigidBody, body: &Body, pace: f32) {
    let mut locks = LockedAxes::empty();
    locks.set(LockedAxes::ROTATION_LOCKED, body.is_rotation_locked || pace == 0.0);
    locks.set(LockedAxes::TRANSLATION_LOCKED, pace == 0.0);
    rigid.set_locked_axes(locks, false);
    rigid.set_gravity_scale(body.gravity_scale * pace * pace, false);
    rigid.set_linear_damping(body.damping * pace);
    rigid.set_angular_damping(body.spin_damping * pace);
    let still = if pace > 0.0 { STILL * pace.min(1.0) } else { STILL };
    let threshold = if body.can_sleep { still / PIXELS_PER_METRE } else { -1.0 };
    rigid.activation_mut().normalized_linear_threshold = threshold;
}
