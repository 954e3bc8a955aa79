//! What joints bear, and breaking those that bear too much.

use flipstage_core::ecs::{Commands, Mut, Query, ResMut, system};
use rapier2d::prelude::{ImpulseJoint, JointAxesMask, RigidBody, Vector};

use super::{Simulation, Source};
use crate::units::{SQUARE_PIXELS_PER_METRE, to_pixels};
use crate::{Joint, JointBreak, Reaction};

/// Rapier's axes, in the order in which it takes them: the turn, then x and y.
const AXES: [(usize, JointAxesMask); 3] =
    [(2, JointAxesMask::ANG_X), (0, JointAxesMask::LIN_X), (1, JointAxesMask::LIN_Y)];

system!(
    pub(in crate::solver) fn report_strain(
        mut reactions: Query<Mut<Reaction>>,
        mut simulation: ResMut<Simulation>,
        mut commands: Commands,
    ) {
        let mut broken = Vec::new();
        for (&(node, source), record) in &mut simulation.joints {
            let (Reaction { force, torque }, steps) = std::mem::take(&mut record.strain);
            if steps == 0 || source != Source::Component {
                continue;
            }
            let reaction = Reaction { force: force / steps as f32, torque: torque / steps as f32 };
            if let Some(mut old) = reactions.get_mut(node).filter(|old| **old != reaction) {
                *old = reaction;
            }
            let Joint { breaking_force, breaking_torque, .. } = record.setup.joint;
            if reaction.force.length() > breaking_force || reaction.torque.abs() > breaking_torque {
                broken.push((node, JointBreak { target: record.target, reaction }));
            }
        }
        broken.sort_by_cached_key(|(node, _)| simulation.ranks.of(*node));
        for (node, event) in &broken {
            commands.trigger_first(*node, *event);
            commands.remove::<Joint>(*node);
        }
        for (node, _) in broken {
            simulation.drop_joint((node, Source::Component), &mut commands);
        }
    }
);

impl Simulation {
    /// Adds the last step's reactions to those of the tick.
    pub(in crate::solver) fn add_strain(&mut self) {
        let parameters = &self.rapier.integration_parameters;
        let substep = parameters.dt / parameters.num_solver_iterations as f32;
        for record in self.joints.values_mut().filter(|_| substep > 0.0) {
            let joint = record.handle.and_then(|handle| self.rapier.impulse_joints.get(handle));
            let Some(joint) = joint else { continue };
            let bodies = [joint.body1(), joint.body2()].map(|body| &self.rapier.bodies[body]);
            if bodies.iter().any(|body| body.is_dynamic() && !body.is_sleeping()) {
                let impulse = Ends::of(joint, bodies).impulse(joint);
                let seconds = substep * record.setup.pace * record.setup.pace;
                let (sum, steps) = &mut record.strain;
                sum.force -= to_pixels(impulse.push) / seconds;
                sum.torque -= impulse.twist * SQUARE_PIXELS_PER_METRE / seconds;
                *steps += 1;
            }
        }
    }
}

/// An impulse on the first body, at the second's anchor. The second gets its opposite.
#[derive(Clone, Copy, Default)]
struct Wrench {
    push: Vector,
    twist: f32,
}

impl Wrench {
    fn plus(self, other: Self, times: f32) -> Self {
        Self { push: self.push + other.push * times, twist: self.twist + other.twist * times }
    }
}

struct Ends<'a> {
    bodies: [&'a RigidBody; 2],
    anchor: Vector,
    /// What a unit of impulse is along x, along y and around.
    axes: [Wrench; 3],
}

impl<'a> Ends<'a> {
    fn of(joint: &ImpulseJoint, bodies: [&'a RigidBody; 2]) -> Self {
        let frame = *bodies[0].position() * joint.data.local_frame1;
        let anchor = *bodies[1].position() * joint.data.local_anchor2();
        let along = if joint.data.coupled_axes.is_empty() {
            frame.rotation.transform_vector(Vector::X)
        } else {
            (anchor - frame.translation).normalize_or_zero()
        };
        let axes = [(along, 0.0), (along.perp(), 0.0), (Vector::ZERO, 1.0)];
        Self { bodies, anchor, axes: axes.map(|(push, twist)| Wrench { push, twist }) }
    }

    /// Rapier keeps the impulses of locks and limits along axes that it has made independent of the
    /// locks before them. This retraces that, to find what they add up to.
    fn impulse(&self, joint: &ImpulseJoint) -> Wrench {
        let data = &joint.data;
        let axes =
            |mask: JointAxesMask| AXES.into_iter().filter(move |(_, bit)| mask.contains(*bit));
        let (mut sum, mut locks) = (Wrench::default(), [Wrench::default(); 3]);
        for (index, _) in axes(data.locked_axes) {
            locks[index] = self.independent(self.axes[index], &locks);
            sum = sum.plus(locks[index], joint.impulses[index]);
        }
        for (index, _) in axes(data.limit_axes) {
            sum = sum.plus(self.independent(self.axes[index], &locks), data.limits[index].impulse);
        }
        axes(data.motor_axes)
            .fold(sum, |sum, (index, _)| sum.plus(self.axes[index], data.motors[index].impulse))
    }

    fn independent(&self, axis: Wrench, locks: &[Wrench]) -> Wrench {
        let locks = locks.iter().map(|lock| (*lock, self.coupling(*lock, *lock)));
        let felt = locks.filter(|(_, weight)| *weight > 0.0);
        felt.fold(axis, |axis, (lock, weight)| axis.plus(lock, -self.coupling(axis, lock) / weight))
    }

    /// How much relative velocity along one a unit of impulse along the other makes.
    fn coupling(&self, one: Wrench, other: Wrench) -> f32 {
        let on = |body: &&RigidBody| {
            let (mass, arm) = (body.mass_properties(), self.anchor - body.center_of_mass());
            let [turn, other_turn] = [one, other].map(|each| each.twist + arm.perp_dot(each.push));
            one.push.dot(mass.effective_inv_mass * other.push)
                + turn * other_turn * mass.effective_world_inv_inertia
        };
        self.bodies.iter().map(on).sum()
    }
}
