//! Particles: many short-lived sprites that are columns of one component rather than entities.
//!
//! They move after physics and before `PostUpdate`, at their node's [`Pace`]. They are seeded, and
//! are part of snapshots and of the hash.

mod builder;
mod columns;
mod emitter;
mod keys;
mod paint;
mod step;
mod swarm;

pub use crate::span::Span;
pub use emitter::{Burst, Emitter};
pub use keys::Keys;
pub use swarm::Particles;

use flipstage_core::asset::{Reload, Reloaded};
use flipstage_core::chance::fresh_seed;
use flipstage_core::draw::Place;
use flipstage_core::ecs::{Entity, Mut, PostStartup, Res, With, World, system};
use flipstage_core::field::Fields;
use flipstage_core::tick::StepParticles;
use flipstage_core::time::{Pace, Time};
use flipstage_core::validate::blame;
use flipstage_core::{Declare, Error};

use step::{Fault, Surroundings};

/// Add it before the other plugins whose schedules follow `Update`, so that particles move last.
pub(crate) fn plugin(world: &mut World) {
    world.add_systems(StepParticles, step_all);
    // No time passes, but the first frame shows what is pre-warmed.
    world.add_systems(PostStartup, |world: &mut World| world.run_schedule(StepParticles));
    world.add_systems(Reload, reload_emitters);
    world.add_node_kind::<Emitter>();
}

system!(
    #[each]
    fn reload_emitters(mut emitter: Mut<Emitter>, reloaded: Res<Reloaded>) {
        if let Some(sprite) = reloaded.newer_sprite(&emitter.sprite) {
            emitter.sprite = sprite;
        }
    }
);

fn step_all(world: &mut World) -> Result<(), Error> {
    let emitters: Vec<Entity> = world.query_filtered::<Entity, With<Emitter>>().iter().collect();
    if emitters.is_empty() {
        return Ok(());
    }
    let (fields, mut finished) = (Fields::of(world)?, Vec::new());
    for &entity in &emitters {
        sow(world, entity);
        let surroundings = surroundings(world, entity, &fields);
        let mut query = world.query_mut::<(&Emitter, &mut Particles)>();
        let Some((emitter, particles)) = query.get_mut(entity) else { continue };
        match particles.step(emitter, &surroundings) {
            Ok(()) if emitter.despawns && particles.is_finished(emitter) => finished.push(entity),
            Ok(()) => {}
            Err(fault) => return Err(explain(world, entity, fault)),
        }
    }
    for &entity in &finished {
        if world.is_alive(entity) {
            world.despawn(entity)?;
        }
    }
    Ok(())
}

fn surroundings<'a>(world: &World, entity: Entity, fields: &'a Fields) -> Surroundings<'a> {
    let (place, time) = (Place::of(world, entity), world.res::<Time>());
    let tick = time.exact_delta().as_f64();
    let speed = if time.ticks() == 0 { 0.0 } else { Pace::of(world, entity).speed() };
    Surroundings {
        affine: place.transform.affine(),
        fields: Some(fields).filter(|fields| !(fields.is_empty() || place.is_on_screen)),
        tick,
        seconds: tick * f64::from(speed),
        reach: top_speed(world, entity) * time.delta() * speed,
    }
}

/// Gives new particles the seed that they keep.
fn sow(world: &mut World, entity: Entity) {
    if world.get::<Particles>(entity).is_some_and(|particles| particles.seed.is_none())
        && let Some(emitter) = world.get::<Emitter>(entity)
    {
        let seed = emitter.seed.unwrap_or_else(|| fresh_seed(world, Some(entity), emitter.kind()));
        world.get_mut::<Particles>(entity).expect("it was just read").seed = Some(seed);
    }
}

/// How fast the bodies that the node is part of can take it.
#[cfg(feature = "physics")]
fn top_speed(world: &World, entity: Entity) -> f32 {
    let lineage = std::iter::successors(Some(entity), |node| world.parent(*node));
    let velocities = lineage.filter_map(|node| world.get::<flipstage_physics::Velocity>(node));
    velocities.map(|velocity| velocity.linear().length()).sum()
}

#[cfg(not(feature = "physics"))]
fn top_speed(_: &World, _: Entity) -> f32 {
    0.0
}

#[cold]
fn explain(world: &World, entity: Entity, fault: Fault) -> Error {
    let error = match fault {
        Fault::Invalid(error) => error,
        Fault::Field(field) => Error::invalid(format!(
            "the field of {} gave one of its particles an acceleration that is not finite",
            world.names().describe(field)
        )),
    };
    blame(world.names(), entity, error)
}
