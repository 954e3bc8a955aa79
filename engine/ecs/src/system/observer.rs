//! Functions that run when something happens.

use std::marker::PhantomData;
use std::ops::Deref;

use super::parameter::{Context, Halt};
use super::seeds::Seeder;
use super::{Blueprint, Function, Parameter, SystemOutput, SystemParam};
use crate::access::Access;
use crate::event::Topic;
use crate::query::passes;
use crate::{Entity, Event, Observable, QueryFilter};

/// The first parameter of an observer: what it watches, and the filter that the target must pass.
/// It dereferences to the event.
///
/// ```
/// # use flipstage_ecs::*;
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Crate;
/// #[derive(Event, Clone)]
/// # #[event(crate = flipstage_ecs)]
/// struct Hit {
///     force: u32,
/// }
///
/// system!(
///     fn shatter(on: On<Hit, With<Crate>>, mut commands: Commands) {
///         if on.force > 10 {
///             commands.despawn(on.entity());
///         }
///     }
/// );
///
/// let mut world = World::new();
/// world.observe(shatter);
/// let target = world.spawn(Crate);
/// world.trigger_at(target, Hit { force: 11 });
/// assert!(!world.is_alive(target));
/// ```
pub struct On<'w, E, F = ()> {
    /// Absent for the life cycle of a component, which has no data.
    event: Option<&'w E>,
    target: Option<Entity>,
    filter: PhantomData<fn() -> F>,
}

impl<E, F> On<'_, E, F> {
    /// The entity that it happened to, or [`Entity::PLACEHOLDER`] for a global event.
    pub fn entity(&self) -> Entity {
        self.target.unwrap_or(Entity::PLACEHOLDER)
    }
}

impl<E: Event, F> Deref for On<'_, E, F> {
    type Target = E;

    fn deref(&self) -> &E {
        self.event.expect("an event is triggered with its value")
    }
}

impl<E: Observable, F: QueryFilter> Parameter for On<'_, E, F> {
    type Kept = ();
    type Item<'w> = On<'w, E, F>;
    /// The filter is done with before the function starts.
    const ACCESS: Access = Access::NONE;

    fn start(_: &mut Seeder<'_>) {}

    unsafe fn fetch<'w>((): &'w mut (), context: Context<'w>) -> Result<Self::Item<'w>, Halt> {
        let trigger = context.trigger.ok_or(Halt::Skipped)?;
        let matches =
            match trigger.target.and_then(|target| context.view.store.locations.of(target)) {
                // SAFETY: stamps are written only while a function runs, and this one has not started.
                Some(location) => unsafe { passes::<F>(context.view, location) },
                None => F::WIDTH == 0,
            };
        let on =
            On { event: trigger.event.downcast_ref(), target: trigger.target, filter: PhantomData };
        if matches { Ok(on) } else { Err(Halt::Skipped) }
    }
}

/// A function that takes an [`On`] and then any [`SystemParam`]s.
///
/// It is sealed: only the engine implements it.
#[diagnostic::on_unimplemented(
    message = "this is not an observer",
    label = "not an observer",
    note = "an observer's first parameter is `On<Event>`, and the rest are system parameters"
)]
pub trait Observer<Signature> {
    /// What it watches.
    type Event;

    #[doc(hidden)]
    fn into_spec(self) -> ObserverSpec;
}

pub struct ObserverSpec {
    pub(crate) topic: Topic,
    pub(crate) blueprint: Blueprint,
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<S: 'static, F: Function<S, Parameters: ObserverParameters, Output: SystemOutput>> Observer<S>
    for F
{
    type Event = <F::Parameters as ObserverParameters>::Event;

    fn into_spec(self) -> ObserverSpec {
        let blueprint = Blueprint::new(self, |output| output.into_result().map(|()| true));
        ObserverSpec { topic: Self::Event::TOPIC, blueprint }
    }
}

pub trait ObserverParameters {
    type Event: Observable;
}

macro_rules! tuple {
    ($(($type:ident $value:ident))*) => {
        impl<Watched: Observable, Filter, $($type: SystemParam),*> ObserverParameters for (On<'_, Watched, Filter>, $($type,)*) {
            type Event = Watched;
        }
    };
}
for_tuples!(tuple);
