//! Telling rapier where a body that is not dynamic goes in a step.
//!
//! Rapier rebuilds its graph of all contacts in any step for which a body was written to. So a body
//! that glides is given its velocity, and is then left alone for as long as that keeps it on course.

use flipstage_core::ecs::Entity;
use flipstage_core::math::atan2;
use rapier2d::prelude::{Pose, RigidBody, RigidBodyType, Vector};

use super::Simulation;
use crate::BodyKind;
use crate::units::{PIXELS_PER_METRE, to_metres};

/// How far any part of a gliding body may stray from its node.
const LEEWAY: f32 = 1.0 / 128.0 / PIXELS_PER_METRE;
/// Rapier turns a body along tangents, which falls short beyond this many radians in a step.
const SHARPEST_TURN: f32 = 0.04;

impl Simulation {
    /// Makes the body reach `goal` in the next step.
    pub(super) fn steer(&mut self, entity: Entity, goal: Pose) {
        let (record, seconds) = (&self.bodies[entity], self.rapier.integration_parameters.dt);
        let (handle, reach) = (record.handle, record.trail.reach);
        let own =
            (to_metres(record.velocity.linear() * record.pace), record.velocity.spin * record.pace);
        let glides = self.gliding.contains(&entity) && seconds > 0.0 && record.pace > 0.0;
        if !glides || (own.1 * seconds).abs() > SHARPEST_TURN {
            return self.aim(entity, goal);
        }
        let rigid = &self.rapier.bodies[handle];
        let (shift, turn) = way_to(rigid, &goal);
        if turn.abs() > 2.0 * SHARPEST_TURN {
            return self.aim(entity, goal);
        }
        let miss = shift.distance(own.0 * seconds) + (turn - own.1 * seconds).abs() * reach;
        let (linear, spin) = if miss <= LEEWAY { own } else { (shift / seconds, turn / seconds) };
        let kind = RigidBodyType::KinematicVelocityBased;
        if (rigid.body_type(), rigid.linvel(), rigid.angvel()) != (kind, linear, spin) {
            let rigid = &mut self.rapier.bodies[handle];
            rigid.set_body_type(kind, true);
            rigid.set_linvel(linear, true);
            rigid.set_angvel(spin, true);
        }
    }

    fn aim(&mut self, entity: Entity, goal: Pose) {
        let rigid = &mut self.rapier.bodies[self.bodies[entity].handle];
        rigid.set_body_type(RigidBodyType::KinematicPositionBased, true);
        rigid.set_next_kinematic_position(goal);
    }
}

/// Stops a body that was steered, where its node is.
pub(super) fn halt(rigid: &mut RigidBody, kind: BodyKind, pose: Pose) {
    if rigid.body_type() == RigidBodyType::KinematicVelocityBased {
        rigid.set_position(pose, true);
    }
    if kind == BodyKind::Fixed {
        return rigid.set_body_type(RigidBodyType::Fixed, true);
    }
    // A velocity that rapier works out from two equal poses is not quite zero, and forbids sleep.
    rigid.set_body_type(RigidBodyType::KinematicVelocityBased, true);
    rigid.set_linvel(Vector::ZERO, true);
    rigid.set_angvel(0.0, true);
}

/// How far the body's centre of mass has to move, and how far it has to turn.
fn way_to(rigid: &RigidBody, goal: &Pose) -> (Vector, f32) {
    let (centre, turn) = (rigid.local_center_of_mass(), goal.rotation * rigid.rotation().inverse());
    (*goal * centre - *rigid.position() * centre, atan2(turn.im, turn.re))
}
