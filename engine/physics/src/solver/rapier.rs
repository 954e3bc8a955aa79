//! Rapier's world, set up for games and able to be cloned.

use std::ops::{Deref, DerefMut};

use flipstage_core::state::{State, Visitor};
use rapier2d::prelude::{PhysicsWorld, Vector};

/// About what a body, a collider and a pair in contact each take, with their indices.
const PART_BYTES: usize = 700;

pub(super) struct Rapier(PhysicsWorld);

impl Default for Rapier {
    fn default() -> Self {
        let mut world = PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::new() };
        // The default would silently slow a fast bullet down.
        world.integration_parameters.normalized_max_linear_velocity = f32::MAX;
        // Without this a chain stretches like rubber under a heavy load.
        world.integration_parameters.warmstart_joints = true;
        Self(world)
    }
}

/// The two pipelines hold only scratch memory, and are made anew.
impl Clone for Rapier {
    fn clone(&self) -> Self {
        Self(PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: self.integration_parameters,
            physics_pipeline: Default::default(),
            collision_pipeline: Default::default(),
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            multibody_joints: self.multibody_joints.clone(),
            soft_bodies: self.soft_bodies.clone(),
            ccd_solver: self.ccd_solver.clone(),
        })
    }
}

/// It is only ever weighed.
impl State for Rapier {
    fn visit(&self, visitor: &mut Visitor) {
        let pairs = self.narrow_phase.contact_pairs().count() + self.impulse_joints.len();
        visitor.weigh((self.bodies.len() + self.colliders.len() + pairs) * PART_BYTES);
        visitor.null();
    }
}

impl Deref for Rapier {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.0
    }
}

impl DerefMut for Rapier {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.0
    }
}
