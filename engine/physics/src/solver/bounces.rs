//! Taking back the energy that a bounce has made.
//!
//! Rapier bounces a body off each of its contacts in turn, which can add up to more than it came
//! with. It also lifts a body out of the floor for free, and lets gravity hasten one for a whole step
//! that a sweep has cut short. So a bounce that ends with more energy than it had is made weaker,
//! and a perfect one that ends with less is made stronger.

use flipstage_core::ecs::Entity;
use rapier2d::prelude::{ContactManifoldData, RigidBodyHandle, Vector};
use rustc_hash::FxHashMap;

use super::Simulation;
use crate::units::{PIXELS_PER_METRE, SQUARE_PIXELS_PER_METRE, entity_of};

/// The share of its energy that a bounce may gain by rounding.
const ROUNDING: f32 = 1e-4;
/// The least gain that counts, for each unit of mass.
const FAINTEST: f32 = 2.0 / SQUARE_PIXELS_PER_METRE;
/// The least change of velocity that is a bounce.
const SOFTEST: f32 = 2.0 / PIXELS_PER_METRE;
/// With less restitution, a bounce loses more height than a step can give it.
const ELASTIC: f32 = 0.9;
/// The most that a bounce is strengthened by, which makes a dead stop elastic.
const STRONGEST: f32 = 2.001;
/// The spin that rounding gives a wall that does not turn.
const STILL: f32 = 1e-3;

/// How a body moved at the start of a step.
#[derive(Clone, Copy, Default)]
pub(super) struct Approach {
    step: u64,
    velocity: Vector,
    spin: f32,
    /// The energy that it gained without a contact, by being stopped short, and in which step.
    surplus: (f32, u64),
}

/// What a step did to a body.
struct Flight {
    entity: Entity,
    mass: f32,
    inertia: f32,
    /// The velocity and the spin: at the start, as they would be with no contact, and at the end.
    before: (Vector, f32),
    free: (Vector, f32),
    after: (Vector, f32),
    acceleration: Vector,
    /// The way along which the acceleration has worked.
    travel: Vector,
    /// What it had gained in the step before.
    surplus: f32,
}

/// Bodies that pushed each other in a step.
#[derive(Default)]
struct Crowd {
    flights: Vec<Flight>,
    /// The highest of their contacts.
    restitution: f32,
    /// Whether anything is meant to take energy from them.
    is_lossy: bool,
    /// The velocity of all else that they met.
    frame: Option<Vector>,
}

impl Simulation {
    pub(super) fn note_approaches(&mut self, bodies: &[Entity]) {
        for &entity in bodies {
            let Some(record) = self.bodies.get_mut(entity) else { continue };
            let rigid = &self.rapier.bodies[record.handle];
            let (step, velocity, spin) = (self.steps + 1, rigid.linvel(), rigid.angvel());
            record.approach = Approach { step, velocity, spin, ..record.approach };
        }
    }

    pub(super) fn balance_bounces(&mut self) {
        let (mut seen, delta) = (FxHashMap::default(), self.rapier.integration_parameters.dt);
        for index in 0..self.awake.len() {
            let flight = self.flight(self.awake[index]);
            let (entity, end) = (flight.entity, flight.after.0);
            let gain =
                flight.energy(flight.after, Vector::ZERO) - flight.budget(Vector::ZERO, delta);
            if gain.abs() <= flight.mass * FAINTEST || !self.bodies[entity].yields() {
                continue;
            }
            if end.distance(flight.free.0) <= SOFTEST {
                let surplus = if gain > -flight.step_error(delta) { gain } else { 0.0 };
                self.bodies[entity].approach.surplus = (surplus, self.steps);
            } else if end.distance(flight.before.0) > 2.0 * flight.acceleration.length() * delta
                && let Some(crowd) = self.crowd(flight, &mut seen)
                && let Some(strength) = crowd.strength(delta)
            {
                for Flight { entity, free, after, .. } in crowd.flights {
                    let rigid = &mut self.rapier.bodies[self.bodies[entity].handle];
                    rigid.set_linvel(rigid.linvel() + (after.0 - free.0) * (strength - 1.0), false);
                    rigid.set_angvel(after.1 + (after.1 - free.1) * (strength - 1.0), false);
                }
            }
        }
    }

    fn flight(&self, entity: Entity) -> Flight {
        let (record, parameters) = (&self.bodies[entity], &self.rapier.integration_parameters);
        let (rigid, delta) = (&self.rapier.bodies[record.handle], parameters.dt);
        // One that the step woke was at rest.
        let Approach { velocity, spin, surplus: (surplus, noted), .. } =
            Some(record.approach).filter(|one| one.step == self.steps).unwrap_or_default();
        let (mass, whole) = (rigid.mass(), rigid.mass_properties());
        let acceleration = self.rapier.gravity * rigid.gravity_scale() + rigid.user_force() / mass;
        let hastening = rigid.user_torque() * whole.effective_world_inv_inertia;
        // Each substep moves a body at the velocity that it ends with. What a flight keeps is the
        // energy of the velocity half a substep later.
        let lead = acceleration * delta / parameters.num_solver_iterations as f32 / 2.0;
        Flight {
            entity,
            mass,
            inertia: whole.local_mprops.principal_inertia(),
            before: (velocity + lead, spin),
            free: (velocity + lead + acceleration * delta, spin + hastening * delta),
            after: (rigid.linvel() + lead, rigid.angvel()),
            acceleration,
            travel: record.trail.motion(self.steps).0,
            surplus: if noted + 1 == self.steps { surplus } else { 0.0 },
        }
    }

    /// The body of a flight, with all that it pushed, and all that those did. There is none where
    /// a joint or walls that move unlike each other may have added energy, nor in a heap that loses it.
    /// `seen` has the first body of the crowd that each was found in.
    fn crowd(&self, first: Flight, seen: &mut FxHashMap<Entity, Entity>) -> Option<Crowd> {
        let leader = first.entity;
        if seen.insert(leader, leader).is_some() {
            return None;
        }
        let (mut crowd, mut waiting) = (Crowd::default(), vec![first]);
        while let Some(flight) = waiting.pop() {
            let body = self.bodies[flight.entity].handle;
            if self.rapier.impulse_joints.attached_joints(body).next().is_some() {
                return None;
            }
            let own = &self.rapier.bodies[body];
            crowd.is_lossy |= own.linear_damping() + own.angular_damping() > 0.0;
            for (other, &ContactManifoldData { restitution, friction, .. }) in self.pushers(body) {
                crowd.is_lossy |= restitution < 1.0 || friction > 0.0;
                crowd.restitution = crowd.restitution.max(restitution);
                let rigid = &self.rapier.bodies[self.bodies[other].handle];
                if !self.bodies[other].yields() {
                    let frame = *crowd.frame.get_or_insert(rigid.linvel());
                    if frame != rigid.linvel() || rigid.angvel().abs() > STILL {
                        return None;
                    }
                    continue;
                }
                match seen.insert(other, leader) {
                    _ if restitution < ELASTIC => return None,
                    Some(earlier) if earlier != leader => return None,
                    Some(_) => {}
                    None => waiting.push(self.flight(other)),
                }
            }
            crowd.flights.push(flight);
        }
        Some(crowd)
    }

    /// The bodies that pushed this one in the last step, each with the contact.
    fn pushers(
        &self,
        body: RigidBodyHandle,
    ) -> impl Iterator<Item = (Entity, &ContactManifoldData)> {
        let colliders = self.rapier.bodies[body].colliders().iter();
        let pairs = colliders.flat_map(|handle| self.rapier.contact_pairs_with(*handle));
        pairs.filter_map(move |pair| {
            let mut active =
                pair.manifolds().iter().filter(|one| !one.data.solver_contacts.is_empty());
            let data = &active.find(|one| one.points.iter().any(|at| at.data.impulse > 0.0))?.data;
            let other = data.rigid_body1.filter(|first| *first != body).or(data.rigid_body2)?;
            Some((entity_of(self.rapier.bodies[other].user_data), data))
        })
    }
}

impl Flight {
    /// As seen from something that moves at the velocity `frame`.
    fn energy(&self, (velocity, spin): (Vector, f32), frame: Vector) -> f32 {
        (self.mass * velocity.distance_squared(frame) + self.inertia * spin * spin) / 2.0
    }

    /// The energy that it came with, and the work of its acceleration.
    fn budget(&self, frame: Vector, delta: f32) -> f32 {
        let work = self.mass * self.acceleration.dot(self.travel - frame * delta);
        self.energy((self.before.0, self.free.1), frame) + work - self.surplus
    }

    /// The most energy that it can lose by being stopped at the wrong moment of a step.
    fn step_error(&self, delta: f32) -> f32 {
        self.mass * self.acceleration.length() * self.before.0.length() * delta * 1.5
    }

    /// The most energy that it could have had without a contact, whichever way it went.
    fn generous_budget(&self, frame: Vector, delta: f32) -> f32 {
        let speed = self.before.0.distance(frame) + self.acceleration.length() * delta;
        self.energy((Vector::X * speed, self.free.1), Vector::ZERO)
    }
}

impl Crowd {
    /// The share of their contacts' impulses that leaves them the energy they had, if they are off it.
    /// Scaling all alike keeps their momentum.
    fn strength(&self, delta: f32) -> Option<f32> {
        if self.restitution == 0.0 || self.restitution > 1.0 {
            return None;
        }
        let frame = self.frame.unwrap_or_default();
        let total = |part: &dyn Fn(&Flight) -> f32| self.flights.iter().map(part).sum::<f32>();
        let budget =
            if self.restitution >= ELASTIC { Flight::budget } else { Flight::generous_budget };
        let budget = total(&|one| budget(one, frame, delta));
        let [free, after] =
            [total(&|one| one.energy(one.free, frame)), total(&|one| one.energy(one.after, frame))];
        // At a strength s, the energy is `free + slope * s + curve * s * s`.
        let change = |one: &Flight| (one.after.0 - one.free.0, one.after.1 - one.free.1);
        let curve = total(&|one| one.energy(change(one), Vector::ZERO));
        let slope = after - free - curve;
        let root = (slope * slope - 4.0 * curve * (free - budget)).max(0.0).sqrt();
        let strength = (root - slope) / (2.0 * curve);
        // Taking only the gains would run a perfect ball down, so it gets back what steps lose.
        let owed = if self.restitution == 1.0 { total(&|one| one.step_error(delta)) } else { 0.0 };
        let is_off =
            (after - budget).abs() > ROUNDING * after && (budget - after < owed || !self.is_lossy);
        let most = if after > budget { 1.0 } else { STRONGEST };
        (is_off && (0.0..most).contains(&strength)).then_some(strength)
    }
}
