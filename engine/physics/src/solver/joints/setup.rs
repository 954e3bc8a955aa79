//! Describing a joint to rapier. Its first body is the target's, and its second the joint's own.

use flipstage_core::ecs::Entity;
use flipstage_core::math::{Affine2, TAU, Vec2};
use flipstage_core::state::State;
use flipstage_core::transform::WorldTransform;
use rapier2d::prelude::{GenericJoint, JointAxesMask, JointAxis, Pose};
use serde::{Deserialize, Serialize};

use crate::joint::{Kind, Spring};
use crate::units::{PIXELS_PER_METRE, SQUARE_PIXELS_PER_METRE, pose_facing};
use crate::{Joint, Motor};

/// A motor's damping: enough for it to reach its speed at once, as far as its strength allows.
const RIGID: f32 = 1e9;

/// All that rapier's joint is made from, besides the [`Rest`].
#[derive(Clone, PartialEq)]
pub(super) struct Setup {
    pub joint: Joint,
    /// The joint's own, and the target's.
    pub ends: [End; 2],
    pub pace: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct End {
    /// `None` for the world.
    pub body: Option<Entity>,
    /// From the node's space to the body's.
    pub relative: Affine2,
    /// Whether the node is part of no body, and so acts as its own.
    pub is_own_body: bool,
}

/// How the two ends stood when the joint was made.
#[derive(State, Clone, Serialize, Deserialize)]
pub(in crate::solver) struct Rest {
    /// In the space of the target's node, as is the axis, so that both scale and mirror with it.
    anchor: Vec2,
    axis: Vec2,
    /// Of the joint's own body relative to the other, as if neither were mirrored.
    angle: f32,
    length: f32,
}

impl Rest {
    /// Takes the places of the two nodes, and the rotations of their bodies.
    pub(super) fn of(
        setup: &Setup,
        [own, other]: [WorldTransform; 2],
        rotations: [f32; 2],
    ) -> Self {
        let Joint { kind, anchor, target_anchor, ref target, .. } = setup.joint;
        let (held, to_other) = (own.affine().transform_point2(anchor), other.affine().inverse());
        let beneath =
            Some(to_other.transform_point2(held)).filter(|at| at.is_finite() && !kind.has_length());
        let anchor = target_anchor.or(beneath).unwrap_or_default();
        let far =
            other.affine().transform_point2(far_anchor(target.point(), target_anchor, anchor));
        let axis = to_other.matrix2 * own.affine().matrix2 * kind.axis().unwrap_or(Vec2::X);
        let angle = (rotations[0] - rotations[1]) * setup.sense();
        Self { anchor, axis: axis.normalize_or(Vec2::X), angle, length: held.distance(far) }
    }

    pub fn is_sound(&self) -> bool {
        (self.anchor + self.angle + self.length).is_finite()
            && self.axis.is_normalized()
            && self.length >= 0.0
    }
}

fn far_anchor(point: Option<Vec2>, target_anchor: Option<Vec2>, at_rest: Vec2) -> Vec2 {
    point.map_or(at_rest, |point| point + target_anchor.unwrap_or_default())
}

impl Setup {
    /// Whether the rest that was taken for this one holds for the other.
    pub fn has_rest_of(&self, other: &Self) -> bool {
        let basis = |Self { joint, ends, .. }: &Self| {
            let kind = (std::mem::discriminant(&joint.kind), joint.kind.axis());
            (kind, joint.anchor, joint.target_anchor, ends.map(|end| (end.body, end.is_own_body)))
        };
        basis(self) == basis(other)
    }

    pub fn to_rapier(&self, rest: &Rest) -> GenericJoint {
        let length = self.joint.length.unwrap_or(rest.length) / PIXELS_PER_METRE;
        let mut data = GenericJoint::default();
        [data.local_frame2, data.local_frame1] = self.frames(rest);
        data.contacts_enabled = self.joint.collides;
        match self.joint.kind {
            Kind::Fixed => data.locked_axes = JointAxesMask::LOCKED_FIXED_AXES,
            Kind::Pin => {
                data.locked_axes = JointAxesMask::LOCKED_REVOLUTE_AXES;
                self.drive(&mut data, JointAxis::AngX);
            }
            Kind::Sliding { .. } => {
                data.locked_axes = JointAxesMask::LOCKED_PRISMATIC_AXES;
                self.drive(&mut data, JointAxis::LinX);
            }
            Kind::Wheel { spring, .. } => {
                data.locked_axes = JointAxesMask::LIN_Y;
                self.drive(&mut data, JointAxis::AngX);
                self.spring(&mut data, JointAxis::LinX, spring, 0.0);
            }
            // Along a line of no length, a spring would not damp a swing around its end.
            Kind::Spring(spring) if length == 0.0 => {
                self.spring(&mut data, JointAxis::LinX, spring, 0.0);
                self.spring(&mut data, JointAxis::LinY, spring, 0.0);
            }
            Kind::Spring(spring) => {
                data.coupled_axes = JointAxesMask::LIN_AXES;
                self.spring(&mut data, JointAxis::LinX, spring, length);
            }
            Kind::Rope => {
                data.coupled_axes = JointAxesMask::LIN_AXES;
                data.set_limits(JointAxis::LinX, [0.0, length]);
            }
        }
        self.limit(&mut data);
        data
    }

    /// -1 if the whole assembly is mirrored, so that it turns the other way, and otherwise 1.
    fn sense(&self) -> f32 {
        let is_mirrored = |end: &End| end.relative.matrix2.determinant() < 0.0;
        if self.ends.iter().all(is_mirrored) { -1.0 } else { 1.0 }
    }

    /// The anchor and axis on each body. At rest the two coincide, unless a pin has limits: then
    /// they do in the middle of those, since rapier's own way of shifting them is not portable.
    fn frames(&self, rest: &Rest) -> [Pose; 2] {
        let (joint, [own, other]) = (&self.joint, self.ends);
        let limits = joint.limits.as_ref().filter(|_| joint.kind == Kind::Pin);
        let middle = limits.map_or(0.0, |limits| limits.start().midpoint(*limits.end()));
        let axis = (other.relative.matrix2 * rest.axis).normalize_or(Vec2::X);
        let own_axis = Vec2::from_angle(-(rest.angle + middle) * self.sense()).rotate(axis);
        let far = far_anchor(joint.target.point(), joint.target_anchor, rest.anchor);
        [
            pose_facing(own.relative.transform_point2(joint.anchor), own_axis),
            pose_facing(other.relative.transform_point2(far), axis),
        ]
    }

    fn limit(&self, data: &mut GenericJoint) {
        let Some((low, high)) = self.joint.limits.clone().map(|limits| limits.into_inner()) else {
            return;
        };
        match self.joint.kind {
            Kind::Pin => data.set_limits(JointAxis::AngX, [(low - high) / 2.0, (high - low) / 2.0]),
            _ => data.set_limits(JointAxis::LinX, [low, high].map(|end| end / PIXELS_PER_METRE)),
        };
    }

    /// Friction is a motor that tries to stand still.
    fn drive(&self, data: &mut GenericJoint, axis: JointAxis) {
        let brake = Motor { speed: 0.0, strength: self.joint.friction };
        let Motor { speed, strength } = self.joint.motor.unwrap_or(brake);
        let (speed, strength) = match axis {
            JointAxis::AngX => (speed * self.sense(), strength / SQUARE_PIXELS_PER_METRE),
            _ => (speed / PIXELS_PER_METRE, strength / PIXELS_PER_METRE),
        };
        if strength > 0.0 {
            data.set_motor_velocity(axis, speed * self.pace, RIGID);
            data.set_motor_max_force(axis, (strength * self.pace * self.pace).min(f32::MAX));
        }
    }

    fn spring(&self, data: &mut GenericJoint, axis: JointAxis, spring: Spring, length: f32) {
        let rate = TAU * spring.frequency * self.pace;
        data.set_motor_position(axis, length, rate * rate, 2.0 * spring.damping * rate);
    }
}

/// Keeps the impulses that the solver starts from, where they still apply.
pub(super) fn replace(old: &mut GenericJoint, mut new: GenericJoint) {
    if (old.limit_axes, old.motor_axes) == (new.limit_axes, new.motor_axes) {
        for axis in 0..new.limits.len() {
            new.limits[axis].impulse = old.limits[axis].impulse;
            new.motors[axis].impulse = old.motors[axis].impulse;
        }
    }
    *old = new;
}
