//! The system that gives every running action its tick.

use flipstage_core::Error;
use flipstage_core::ecs::{
    Component, Entity, IntoSystems, Or, Query, Res, ResMut, With, World, system,
};
use flipstage_core::tick::{StepActions, UpdatePaces};
use flipstage_core::validate::blame;

use super::play::play;
use super::turn::Turn;
use super::{Action, Actions};

pub(crate) fn plugin(world: &mut World) {
    let is_busy = |busy: Res<'_, Busy>| !busy.0.is_empty();
    world.insert_resource(Busy::default());
    world.add_systems(StepActions, (find_busy, actions.run_if(is_busy)));
}

/// The nodes that have actions. It is empty between ticks, and kept for its memory.
#[derive(Component, Clone, Default)]
struct Busy(Vec<Entity>);

system!(
    fn find_busy(nodes: Query<Entity, Or<(With<Action>, With<Actions>)>>, mut busy: ResMut<Busy>) {
        busy.0.extend(&nodes);
    }
);

/// An action that is started meanwhile on a node that had none gets its first tick next time.
fn actions(world: &mut World) -> Result<(), Error> {
    let mut busy = std::mem::take(&mut world.res_mut::<Busy>().0);
    for entity in busy.drain(..) {
        step_node(world, entity).map_err(|error| blame(world.names(), entity, error))?;
    }
    world.res_mut::<Busy>().0 = busy;
    world.run_schedule(UpdatePaces)
}

fn step_node(world: &mut World, entity: Entity) -> Result<(), Error> {
    let started = world.get::<Actions>(entity).map_or(0, |actions| actions.started);
    step(world, entity, Slot::Component)?;
    let mut next = 0;
    while let Some(actions) = world.get::<Actions>(entity) {
        let waiting = &actions.running[actions.running.partition_point(|own| own.serial < next)..];
        match waiting.first().map(|own| own.serial).filter(|serial| *serial < started) {
            Some(serial) => {
                step(world, entity, Slot::Serial(serial))?;
                next = serial + 1;
            }
            None if actions.running.is_empty() => return world.remove::<Actions>(entity),
            None => break,
        }
    }
    Ok(())
}

fn step(world: &mut World, entity: Entity, slot: Slot) -> Result<(), Error> {
    let mut turn = Turn::new();
    loop {
        go_on(world, entity, slot, &mut turn)?;
        let Some((node, errand)) = turn.errand.take() else { return Ok(()) };
        let mark = |world: &World| slot.get(world, entity)?.progress.errand();
        let (before, report) = (mark(world), errand.run(world, node));
        if mark(world).is_none_or(|after| Some(after) != before) {
            return report;
        }
        turn.report = Some(report);
    }
}

/// The action's progress leaves the world while it plays, since its steps change other things there.
fn go_on(world: &mut World, entity: Entity, slot: Slot, turn: &mut Turn) -> Result<(), Error> {
    let Some(action) = slot.get_mut(world, entity) else { return Ok(()) };
    let (plan, mut progress) = (action.plan.clone(), action.progress.lend());
    let is_wanted =
        |world: &World| slot.get(world, entity).is_some_and(|own| own.progress.is_lent());
    let outcome = play(world, entity, (&plan, &mut progress), turn, &is_wanted);
    if let Some(action) = slot.get_mut(world, entity).filter(|own| own.progress.is_lent()) {
        action.progress = progress;
        if outcome == Ok(true) {
            slot.clear(world, entity)?;
        }
    }
    outcome.map(drop)
}

/// Where on its node an action is.
#[derive(Clone, Copy)]
enum Slot {
    Component,
    Serial(u64),
}

impl Slot {
    fn get(self, world: &World, entity: Entity) -> Option<&Action> {
        let Self::Serial(serial) = self else { return world.get(entity) };
        let actions = world.get::<Actions>(entity)?;
        Some(&actions.running[position(actions, serial)?].action)
    }

    fn get_mut(self, world: &mut World, entity: Entity) -> Option<&mut Action> {
        let Self::Serial(serial) = self else { return world.get_mut(entity) };
        let actions = world.get_mut::<Actions>(entity)?;
        position(actions, serial).map(|index| &mut actions.running[index].action)
    }

    fn clear(self, world: &mut World, entity: Entity) -> Result<(), Error> {
        let Self::Serial(serial) = self else { return world.remove::<Action>(entity) };
        if let Some(actions) = world.get_mut::<Actions>(entity) {
            actions.running.retain(|own| own.serial != serial);
        }
        Ok(())
    }
}

fn position(actions: &Actions, serial: u64) -> Option<usize> {
    actions.running.binary_search_by_key(&serial, |own| own.serial).ok()
}
