//! Pure functions as systems and observers.

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

use super::Scene;
use crate::system::missing_resource;
use crate::type_name::short_name;
use crate::{Commands, Component, Entity, Event, On, QueryFilter, Systems, World};

/// A pure function as a system, to be ordered and given conditions like any other. Its second
/// argument is a copy of a resource: in a game, usually `Time`.
///
/// ```
/// # use flipstage_ecs::*;
/// #[derive(Component, Clone)]
/// # #[component(crate = flipstage_ecs)]
/// struct Turn(u32);
///
/// fn next_turn(scene: Scene, Turn(turn): Turn) -> Scene {
///     scene.insert_resource(Turn(turn + 1))
/// }
///
/// let mut world = World::new();
/// world.insert_resource(Turn(0));
/// world.add_systems(Update, pure(next_turn).run_if(|turn: Res<Turn>| turn.0 < 2));
/// (0..5).try_for_each(|_| world.update())?;
/// assert_eq!(world.res::<Turn>().0, 2);
/// # Ok::<(), Error>(())
/// ```
pub fn pure<R, F>(function: F) -> Systems
where
    R: Component,
    F: for<'w> Fn(Scene<'w>, R) -> Scene<'w> + Send + Sync + 'static,
{
    Systems::exclusive::<F>(Arc::new(move |world| {
        let missing = || missing_resource::<R>("take another as the function's second argument");
        let resource = world.get_res::<R>().ok_or_else(missing)?.clone();
        world.apply(|scene| function(scene, resource))
    }))
}

/// What a pure function [reacts](World::react) to: an event, and the filter that its target must
/// pass. It dereferences to the event.
///
/// ```
/// # use flipstage_ecs::*;
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Crate;
/// #[derive(Event, Clone)]
/// # #[event(crate = flipstage_ecs)]
/// struct Hit;
///
/// fn shatter(scene: Scene, hit: When<Hit, With<Crate>>) -> Scene {
///     scene.despawn(hit.entity())
/// }
///
/// let mut world = World::new();
/// world.react(shatter);
/// let target = world.spawn(Crate);
/// world.trigger_at(target, Hit);
/// assert!(!world.is_alive(target));
/// ```
pub struct When<E, F = ()> {
    event: E,
    entity: Entity,
    filter: PhantomData<fn() -> F>,
}

impl<E, F> When<E, F> {
    /// The entity that it happened to, or [`Entity::PLACEHOLDER`] for a global event.
    pub fn entity(&self) -> Entity {
        self.entity
    }
}

impl<E, F> Deref for When<E, F> {
    type Target = E;

    fn deref(&self) -> &E {
        &self.event
    }
}

impl World {
    /// Calls a pure function for each triggered event that its [`When`] names. Despawn the returned
    /// entity to stop it.
    ///
    /// It is called when an observer's commands would apply, so it sees the edits of the calls
    /// before it, and an entity that the event tells of may be gone.
    pub fn react<E, Filter, F>(&mut self, function: F) -> Entity
    where
        E: Event,
        Filter: QueryFilter + 'static,
        F: for<'w> Fn(Scene<'w>, When<E, Filter>) -> Scene<'w> + Send + Sync + 'static,
    {
        let function = Arc::new(function);
        self.observe(move |on: On<'_, E, Filter>, mut commands: Commands<'_>| {
            let when = When { event: E::clone(&on), entity: on.entity(), filter: PhantomData };
            let function = function.clone();
            commands.queue(move |world| {
                if let Err(error) = world.apply(|scene| function(scene, when)) {
                    world.fail(error.within(format_args!("reaction `{}`", short_name::<F>())));
                }
            });
        })
    }
}
