//! The names of schedules.

use std::any::{TypeId, type_name};

use flipstage_state::{State, hash};

/// A value that names a schedule. Values of one type that differ name different schedules.
///
/// ```
/// # use flipstage_ecs::*;
/// # use flipstage_state::State;
/// #[derive(State)]
/// # #[state(crate = flipstage_state)]
/// struct EndOfTurn;
///
/// impl Schedule for EndOfTurn {}
///
/// let mut world = World::new();
/// world.add_systems(EndOfTurn, |mut commands: Commands| {
///     commands.spawn(Name::new("card"));
/// });
/// world.run_schedule(EndOfTurn)?;
/// assert!(world.named("card").is_some());
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a schedule",
    label = "not a schedule",
    note = "the schedule comes first, as in `(Update, systems)`; for one of your own, derive `State` and write `impl Schedule`"
)]
pub trait Schedule: State + 'static {
    /// What tells it from other schedules, and the name of its type.
    #[doc(hidden)]
    fn identity(&self) -> ((TypeId, u64), &'static str) {
        let value = if size_of_val(self) == 0 { 0 } else { hash(self) };
        ((TypeId::of::<Self>(), value), type_name::<Self>())
    }
}

impl Schedule for &'static dyn Schedule {
    fn identity(&self) -> ((TypeId, u64), &'static str) {
        (**self).identity()
    }
}

macro_rules! schedules {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name;

        impl Schedule for $name {}
    )*};
}

schedules! {
    /// Runs once, before [`Startup`].
    PreStartup,
    /// Runs once, before the first update.
    Startup,
    /// Runs once, after [`Startup`].
    PostStartup,
    /// Runs first in each update.
    First,
    /// Runs after [`First`].
    PreUpdate,
    /// Switches each [`Mode`](crate::Mode) that was set. It runs after [`PreUpdate`], and at the end of start-up.
    SwitchModes,
    /// Where most systems belong. It runs after [`PreUpdate`] and any switch of mode.
    Update,
    /// Runs after [`Update`] and, in a game, after physics.
    PostUpdate,
}
