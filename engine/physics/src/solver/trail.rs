//! The way that a body went in its last step.

use rapier2d::parry::query::sweep_toi::Sweep;
use rapier2d::prelude::{Collider, Pose, Vector};

use crate::units::PIXELS_PER_METRE;

/// Two colliders that close in by less than this share of their half thicknesses cannot swap sides.
pub(super) const SAFE_SHARE: f32 = 0.75;

/// The way that a body went in its last step, and what it takes to judge whether that was fast.
#[derive(Clone)]
pub(super) struct Trail {
    from: Pose,
    pub to: Pose,
    step: u64,
    has_turned: bool,
    /// The last step in which it was put back.
    pub stopped: Option<u64>,
    pub centre: Vector,
    /// Half the thickness of its thinnest collider.
    pub thickness: f32,
    /// How far its border moves when it turns by a radian.
    pub reach: f32,
}

impl Trail {
    pub fn at(pose: Pose) -> Self {
        let (centre, thickness, reach) = (Vector::ZERO, f32::MAX, 0.0);
        Self {
            from: pose,
            to: pose,
            step: 0,
            stopped: None,
            has_turned: false,
            centre,
            thickness,
            reach,
        }
    }

    pub fn jump_to(&mut self, pose: Pose) {
        self.to = pose;
    }

    pub fn extend(&mut self, pose: Pose, step: u64) {
        (self.from, self.step) = (self.to, step);
        self.end_at(pose);
    }

    pub fn measure<'a>(&mut self, solids: impl Iterator<Item = &'a Collider>, centre: Vector) {
        (self.centre, self.thickness, self.reach) = (centre, f32::MAX, 0.0);
        for solid in solids {
            let pose = solid.position_wrt_parent().unwrap_or(&Pose::IDENTITY);
            let sphere = solid.shape().compute_bounding_sphere(pose);
            let rim = if solid.shape().as_ball().is_some() { 0.0 } else { sphere.radius() };
            self.reach = self.reach.max(sphere.center().distance(centre) + rim);
            self.thickness = self.thickness.min(thickness(solid));
        }
    }

    pub fn moved_in(&self, step: u64) -> bool {
        self.step == step
    }

    pub fn is_fast(&self, step: u64) -> bool {
        let (shift, swing) = self.motion(step);
        shift.length() + swing > SAFE_SHARE * self.thickness
    }

    /// Whether it has turned since this was last asked.
    pub fn take_turn(&mut self) -> bool {
        std::mem::take(&mut self.has_turned)
    }

    pub fn end_at(&mut self, pose: Pose) {
        self.has_turned |= pose.rotation != self.to.rotation;
        self.to = pose;
    }

    pub fn sweep(&self, step: u64) -> Sweep {
        let from = if self.moved_in(step) { &self.from } else { &self.to };
        Sweep::from_poses(from, &self.to, self.centre)
    }

    /// How its centre moved, and about how much further turning took its border.
    pub fn motion(&self, step: u64) -> (Vector, f32) {
        let Sweep { c1, c2, q1, q2, .. } = self.sweep(step);
        (c2 - c1, Vector::new(q2.re - q1.re, q2.im - q1.im).length() * self.reach)
    }
}

/// Half of it, and never quite zero.
pub(super) fn thickness(solid: &Collider) -> f32 {
    solid.shape().ccd_thickness().max(0.25 / PIXELS_PER_METRE)
}
