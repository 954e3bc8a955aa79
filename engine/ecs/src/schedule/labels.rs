//! The names of schedules.

use flipstage_state::State;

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
pub trait Schedule: State + 'static {}

macro_rules! schedules {
    ($($(#[$doc:meta])* $visibility:vis $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
        $visibility struct $name;

        impl Schedule for $name {}
    )*};
}

schedules! {
    /// Runs once, before [`Startup`].
    pub PreStartup,
    /// Runs once, before the first update.
    pub Startup,
    /// Runs once, after [`Startup`].
    pub PostStartup,
    /// Runs first in each update.
    pub First,
    /// Runs after [`First`].
    pub PreUpdate,
    /// Runs after [`PreUpdate`], and at the end of start-up.
    pub(crate) SwitchModes,
    /// Where most systems belong. It runs after [`PreUpdate`] and any switch of mode.
    pub Update,
    /// Runs after [`Update`] and, in a game, after physics.
    pub PostUpdate,
}
