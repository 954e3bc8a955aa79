//! Advancing rapier by one tick.

use flipstage_core::Error;
use flipstage_core::ecs::{Entity, Names, Res, ResMut, system};
use flipstage_core::time::Time;
use flipstage_core::validate::{blame, finite_vector};
use rapier2d::parry::query::DefaultQueryDispatcher;

use super::Simulation;
use super::bodies::check_distance;
use super::contacts::{Change, Collector};
use super::meeting::Dispatcher;
use super::one_way::OneWay;
use super::skids::Skids;
use crate::units::{entity_of, to_metres, to_pixels};
use crate::{Gravity, PhysicsSettings};

system!(
    pub(super) fn step(
        mut simulation: ResMut<Simulation>,
        (gravity, settings, time): (Res<Gravity>, Res<PhysicsSettings>, Res<Time>),
        names: Names,
    ) -> Result<(), Error> {
        finite_vector("the gravity", gravity.0)?;
        if simulation.rapier.gravity != to_metres(gravity.0) {
            simulation.rapier.gravity = to_metres(gravity.0);
            simulation.rapier.wake_up_all(true);
        }
        if simulation.rapier.bodies.is_empty() {
            simulation.chores.stirred.clear();
            simulation.awake.clear();
            return Ok(());
        }
        simulation.tick(time.delta(), &settings).map_err(|entity| {
            let fault = "its body's motion has grown without bound: \
                look for a huge speed, force, size or distance";
            blame(names, entity, Error::invalid(fault))
        })
    }
);

impl Simulation {
    /// Fails with a body that ran away.
    fn tick(&mut self, delta: f32, settings: &PhysicsSettings) -> Result<(), Entity> {
        for entity in std::mem::take(&mut self.chores.sleepy) {
            if let Some(record) = self.bodies.get(entity).filter(|record| record.is_dynamic()) {
                self.rapier.bodies[record.handle].sleep();
            }
        }
        let mut carries = self.take_carries();
        if !self.characters.is_empty() {
            carries.extend(self.brace_characters(delta * settings.speed));
            let origins = carries.iter().map(|(entity, carry)| (*entity, carry.pose(0.0)));
            self.chores.origins = origins.collect();
        }
        if settings.speed == 0.0 {
            carries.iter().for_each(|(entity, _)| self.put_body(*entity));
        }
        // Rapier tells what a joint bore only in a step's last substep, which would miss most jerks.
        self.splits = if self.has_breakable_joints() { settings.substeps } else { 1 };
        let steps = settings.speed.ceil().max(1.0) as u32 * self.splits;
        let substeps = settings.substeps / self.splits;
        let parameters = &mut self.rapier.integration_parameters;
        parameters.dt = delta * settings.speed / steps as f32;
        parameters.num_solver_iterations = substeps as usize;
        for step in 1..=steps {
            for (entity, carry) in &carries {
                self.steer(*entity, carry.pose(step as f32 / steps as f32));
            }
            self.step(step == steps)?;
        }
        self.unload();
        Ok(())
    }

    fn step(&mut self, is_last: bool) -> Result<(), Entity> {
        let mut movers = std::mem::take(&mut self.chores.stirred);
        movers.extend(self.awake.iter().chain(&self.chores.loaded));
        if !self.bouncy.is_empty() {
            self.note_approaches(&movers);
        }
        let skids = self.start_skids(&movers);
        movers.clear();
        self.chores.stirred = movers;
        let mut changes = self.step_rapier(&skids);
        let quarantine = self.rapier.quarantine();
        let bodies = quarantine.bodies().iter().map(|body| self.rapier.bodies[*body].user_data);
        let solids = quarantine.colliders().iter().map(|one| self.rapier.colliders[*one].user_data);
        if let Some(lost) = bodies.chain(solids).next() {
            return Err(entity_of(lost));
        }
        let fast = self.follow_bodies()?;
        self.sweep(fast, is_last, &skids, &mut changes);
        self.end_skids(skids);
        if !self.bouncy.is_empty() {
            self.balance_bounces();
        }
        self.chores.changes.append(&mut changes);
        self.add_impulses();
        self.add_strain();
        Ok(())
    }

    /// Takes one of rapier's own steps, and returns the contacts that started and ended in it.
    fn step_rapier(&mut self, skids: &Skids) -> Vec<Change> {
        let delta = self.rapier.integration_parameters.dt;
        let one_way = OneWay::new(&self.colliders, &self.characters, skids, delta);
        let collector = Collector::new(&self.colliders);
        // Rapier would keep its last arrangement of the joints, which depends on the past and is no
        // part of a snapshot. Asking to write them makes it arrange them afresh.
        drop(self.rapier.impulse_joints.iter_mut());
        let (terrain, up) = (self.terrain.clone(), -self.rapier.gravity.normalize_or_zero());
        self.rapier.narrow_phase.set_query_dispatcher(Dispatcher { terrain, up });
        self.rapier.step_with_events(&one_way, &collector);
        // The terrain would be copied at its next change if it were still shared.
        self.rapier.narrow_phase.set_query_dispatcher(DefaultQueryDispatcher);
        self.steps += 1;
        collector.finish()
    }

    /// Notes which bodies are awake and where they went, and returns those that went fast.
    fn follow_bodies(&mut self) -> Result<Vec<Entity>, Entity> {
        let (mut fast, mut awake) = (Vec::new(), Vec::with_capacity(self.awake.len()));
        let mut moved = Vec::new();
        for rigid in self.rapier.islands.active_bodies().map(|handle| &self.rapier.bodies[handle]) {
            let entity = entity_of(rigid.user_data);
            let record = &mut self.bodies[entity];
            check_distance(to_pixels(rigid.translation())).map_err(|_| entity)?;
            if !rigid.is_dynamic()
                && record.trail.to != *rigid.position()
                && self.characters.get(entity).is_none()
            {
                moved.push(entity);
            }
            record.trail.extend(*rigid.position(), self.steps);
            record.was_held |= record.pace == 0.0;
            if record.trail.is_fast(self.steps) && record.body.is_none_or(|body| body.is_continuous)
            {
                fast.push(entity);
            }
            if rigid.is_dynamic() {
                awake.push(entity);
            }
        }
        let has_stopped = |entity: &Entity| {
            self.bodies.get(*entity).is_some_and(|record| !record.trail.moved_in(self.steps))
        };
        if awake != self.awake {
            self.chores.unpublished.extend(self.awake.iter().copied().filter(has_stopped));
        }
        self.awake = awake;
        moved.into_iter().for_each(|body| self.survey_body(body));
        Ok(fast)
    }
}
