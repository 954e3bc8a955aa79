//! Putting forces and fields on bodies for one tick.

use flipstage_core::Error;
use flipstage_core::ecs::{Changed, Entity, Mut, Names, Query, Res, ResMut, system};
use flipstage_core::field::{Field, Fields, Probe};
use flipstage_core::math::Vec2;
use flipstage_core::time::{Pace, Time};
use flipstage_core::transform::WorldTransform;
use flipstage_core::validate::blame;
use rapier2d::prelude::RigidBody;

use super::Simulation;
use crate::units::{SQUARE_PIXELS_PER_METRE, entity_of, to_metres, to_pixels};
use crate::{Forces, PhysicsSettings};

system!(
    pub(super) fn apply_forces(
        changed: Query<(Entity, Mut<Forces>), Changed<Forces>>,
        paces: Query<&Pace>,
        mut simulation: ResMut<Simulation>,
        names: Names,
    ) -> Result<(), Error> {
        let held = std::mem::take(&mut simulation.chores.held);
        let given = changed.into_iter().filter(|(_, forces)| **forces != Forces::default());
        let given = given.map(|(entity, mut forces)| (entity, std::mem::take(&mut *forces)));
        for (entity, forces) in held.into_iter().chain(given) {
            forces.check().map_err(|fault| blame(names, entity, fault))?;
            if !paces.get(entity).is_some_and(|pace| pace.is_frozen() && !pace.is_paused()) {
                simulation.push(entity, &forces);
            } else {
                // The strongest waits. One that is given in every tick would pile up.
                let strength = |it: &Forces| (it.impulse.length(), it.angular_impulse.abs());
                let known = simulation.chores.held.iter_mut().find(|(other, _)| *other == entity);
                match known.map(|(_, known)| known) {
                    Some(known) if strength(&forces) > strength(known) => {
                        *known = forces.only_impulses()
                    }
                    None if strength(&forces) != (0.0, 0.0) => {
                        simulation.chores.held.push((entity, forces.only_impulses()))
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    pub(super) fn apply_fields(
        fields: Query<(Entity, &Field, &WorldTransform)>,
        mut simulation: ResMut<Simulation>,
        (time, settings): (Res<Time>, Res<PhysicsSettings>),
        names: Names,
    ) -> Result<(), Error> {
        let placed = fields.into_iter().map(|(entity, field, place)| (entity, field, *place));
        let fields = Fields::gather(placed, &time, names)?;
        if (fields.is_empty() && simulation.fields.is_empty()) || settings.speed == 0.0 {
            return Ok(());
        }
        let substeps = settings.substeps as f32 * settings.speed.ceil();
        let hold = Hold { seconds: time.delta() * settings.speed, lead: 0.5 - 0.5 / substeps };
        for entity in simulation.exposed(fields) {
            simulation.feel(entity, hold).map_err(|field| {
                let field = field.map_or("the fields".into(), |field| names.describe(field));
                let fault = format!("its acceleration in the field of {field} is not finite");
                blame(names, entity, Error::invalid(fault))
            })?;
        }
        Ok(())
    }
);

/// The time for which a field's force is held.
#[derive(Clone, Copy)]
struct Hold {
    seconds: f32,
    /// Asking a field this share of the tick ahead makes rapier's substeps add up to a leapfrog
    /// step, so that orbits and swings neither gain nor lose energy.
    lead: f32,
}

impl Simulation {
    fn push(&mut self, entity: Entity, forces: &Forces) {
        let Some(record) = self.bodies.get(entity).filter(|record| record.yields()) else { return };
        let (rigid, pace) = (&mut self.rapier.bodies[record.handle], record.pace);
        let centre = to_pixels(rigid.rotation().transform_vector(rigid.local_center_of_mass()));
        let (torque, angular_impulse) = forces.moments(centre);
        rigid.add_force(to_metres(forces.force * (pace * pace)), true);
        rigid.add_torque(torque * (pace * pace) / SQUARE_PIXELS_PER_METRE, true);
        rigid.apply_impulse(to_metres(forces.impulse * pace), true);
        rigid.apply_torque_impulse(angular_impulse * pace / SQUARE_PIXELS_PER_METRE, true);
        self.chores.loaded.push(entity);
        self.chores.sleepy.retain(|sleepy| *sleepy != entity);
    }

    /// Takes this tick's forces off again.
    pub(super) fn unload(&mut self) {
        for record in self.chores.loaded.drain(..).filter_map(|entity| self.bodies.get(entity)) {
            let rigid = &mut self.rapier.bodies[record.handle];
            rigid.reset_forces(false);
            rigid.reset_torques(false);
        }
    }

    /// Takes on this tick's fields, wakes the bodies for which they changed, and lists those that
    /// are awake. Rapier's own list lacks those that were added or woken since its last step.
    fn exposed(&mut self, fields: Fields) -> Vec<Entity> {
        let earlier = std::mem::replace(&mut self.fields, fields);
        if !self.fields.is_steady_since(&earlier) {
            for (entity, record) in self.bodies.iter().filter(|(_, record)| record.is_dynamic()) {
                let rigid = &self.rapier.bodies[record.handle];
                let probe = probe(record, rigid);
                if rigid.is_sleeping()
                    && self.fields.acceleration(probe) != earlier.acceleration(probe)
                {
                    self.rapier.bodies[record.handle].wake_up(true);
                    self.chores.stirred.push(entity);
                }
            }
        }
        let listed = self.rapier.active_bodies().map(|(_, rigid)| entity_of(rigid.user_data));
        let unlisted = self.chores.stirred.iter().chain(&self.chores.loaded).copied();
        let mut exposed = self.ranks.sorted(listed.chain(unlisted));
        exposed.retain(|entity| {
            let record = self.bodies.get(*entity).filter(|record| record.yields());
            record.is_some_and(|record| !self.rapier.bodies[record.handle].is_sleeping())
        });
        exposed
    }

    /// Fails with the field that gives no finite answer, if it is a single one.
    fn feel(&mut self, entity: Entity, hold: Hold) -> Result<(), Option<Entity>> {
        let record = &self.bodies[entity];
        let mut probe = probe(record, &self.rapier.bodies[record.handle]);
        let seconds = hold.seconds * record.pace;
        probe.position += probe.velocity * (seconds * hold.lead);
        let acceleration = self.fields.acceleration_over(probe, seconds);
        if !acceleration.is_finite() {
            return Err(self.fields.culprit(probe));
        }
        if acceleration != Vec2::ZERO {
            let force = acceleration * (probe.mass * record.pace * record.pace);
            self.rapier.bodies[record.handle].add_force(to_metres(force), false);
            self.chores.loaded.push(entity);
        }
        Ok(())
    }
}

fn probe(record: &super::BodyRecord, rigid: &RigidBody) -> Probe {
    let velocity =
        if record.yields() { to_pixels(rigid.linvel()) / record.pace } else { Vec2::ZERO };
    let mut probe = Probe::new(to_pixels(rigid.center_of_mass()), velocity);
    probe.mass = rigid.mass();
    if let Some(body) = &record.body {
        (probe.charge, probe.layers) = (body.charge, body.field_layers);
    }
    probe
}
