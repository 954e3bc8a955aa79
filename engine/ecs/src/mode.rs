//! Game states, such as menu, playing and paused.

use std::any::type_name;

use flipstage_state::{State, hash};
use serde::{Deserialize, Serialize};

use crate::schedule::SwitchModes;
use crate::{Component, Entity, Error, Res, Schedule, World};

/// What a [`Mode`] can be: usually an enum with `#[derive(State, Clone, PartialEq)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a mode",
    note = "add `#[derive(State, Clone, PartialEq)]` to it"
)]
pub trait ModeValue: State + Clone + PartialEq + Send + Sync + 'static {}

#[diagnostic::do_not_recommend]
impl<M: State + Clone + PartialEq + Send + Sync + 'static> ModeValue for M {}

/// The resource that says which `M` the game is in. [`World::add_mode`] adds it.
///
/// ```
/// # use flipstage_ecs::*;
/// # use flipstage_state::State;
/// #[derive(State, Clone, PartialEq)]
/// # #[state(crate = flipstage_state)]
/// enum Screen {
///     Menu,
///     Playing,
/// }
///
/// let mut world = World::new();
/// world.add_mode(Screen::Menu);
/// let title = world.spawn(During(Screen::Menu));
/// world.res_mut::<Mode<Screen>>().set(Screen::Playing);
/// world.update()?;
/// assert!(!world.is_alive(title));
/// # Ok::<(), Error>(())
/// ```
#[derive(State, Clone, Debug)]
pub struct Mode<M> {
    current: M,
    next: Option<M>,
    is_entered: bool,
    switches: u64,
}

impl<M: State + Clone + Send + Sync + 'static> Component for Mode<M> {
    const NAME: &'static str = "Mode";
    const IS_MODE: bool = true;
}

impl<M> Mode<M> {
    /// The present mode.
    pub fn get(&self) -> &M {
        &self.current
    }

    /// Asks for a switch, which happens before the next `Update`: [`OnExit`] runs, the entities
    /// [`During`] the old mode are despawned, and [`OnEnter`] runs. Setting the present mode restarts it.
    pub fn set(&mut self, next: M) {
        self.next = Some(next);
    }
}

/// The schedule that runs when the game enters this mode.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct OnEnter<M>(pub M);

impl<M: ModeValue> Schedule for OnEnter<M> {}

/// The schedule that runs when the game leaves this mode.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct OnExit<M>(pub M);

impl<M: ModeValue> Schedule for OnExit<M> {}

/// Has its entity despawned when the game leaves this mode.
///
/// A node that a view describes with this is there whenever the game is in the mode, and only then.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct During<M>(pub M);

impl<M: State + Clone + Send + Sync + 'static> Component for During<M> {
    const NAME: &'static str = "During";

    fn season(&self, world: &World) -> Option<Season> {
        world.get_res::<Mode<M>>().map(|mode| match hash(&mode.current) == hash(&self.0) {
            true => Season::On(hash(&(type_name::<M>(), mode.switches))),
            false => Season::Off,
        })
    }
}

/// Whether a mode is current.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Season {
    /// With a number that tells this stay in the mode from the others. It is only ever compared.
    On(u64),
    Off,
}

/// The run condition that the game is in `mode`.
///
/// The system gets no [`Messages`](crate::Messages) that were sent in another mode. The same holds
/// for a condition of your own whose only parameters are modes.
pub fn in_mode<M: ModeValue>(mode: M) -> impl Fn(Res<'_, Mode<M>>) -> bool + Send + Sync + 'static {
    move |present| present.current == mode
}

impl World {
    /// Starts a [`Mode`] in `first`, which is entered at the end of start-up, or else before the next `Update`.
    pub fn add_mode<M: ModeValue>(&mut self, first: M) -> &mut Self {
        let is_replaced = self.get_res::<Mode<M>>().is_some();
        self.insert_resource(Mode { current: first, next: None, is_entered: false, switches: 0 });
        self.gate_readers(is_replaced);
        self.remove_systems(switch_mode::<M>);
        self.add_systems(SwitchModes, switch_mode::<M>)
    }

    /// The first half of a switch, for a plugin with work to do between the two: runs [`OnExit`], and
    /// despawns the entities [`During`] the mode. A switch that was asked for is forgotten. Unless
    /// [`enter_mode`](Self::enter_mode) follows, the same mode is entered before the next `Update`.
    ///
    /// # Errors
    /// If a system or an observer fails.
    pub fn leave_mode<M: ModeValue>(&mut self) -> Result<(), Error> {
        let Some(mode) = self.get_res_mut::<Mode<M>>() else { return Ok(()) };
        mode.next = None;
        if !mode.is_entered {
            return Ok(());
        }
        let old = mode.current.clone();
        if leave(self, old)?
            && let Some(mode) = self.get_res_mut::<Mode<M>>()
        {
            (mode.is_entered, mode.next) = (false, None);
        }
        Ok(())
    }

    /// The second half of a switch: makes `new` the mode, and runs its [`OnEnter`].
    ///
    /// # Errors
    /// If a system or an observer fails.
    pub fn enter_mode<M: ModeValue>(&mut self, new: M) -> Result<(), Error> {
        if let Some(mode) = self.get_res_mut::<Mode<M>>() {
            (mode.current, mode.is_entered, mode.switches) = (new.clone(), true, mode.switches + 1);
        }
        self.gate_readers(true);
        self.run_schedule(OnEnter(new))
    }
}

fn switch_mode<M: ModeValue>(world: &mut World) -> Result<(), Error> {
    let Some(Mode::<M> { current, next, is_entered, .. }) = world.get_res() else { return Ok(()) };
    if !is_entered {
        let first = current.clone();
        world.res_mut::<Mode<M>>().is_entered = true;
        return world.run_schedule(OnEnter(first));
    }
    let Some((old, new)) = next.clone().map(|next| (current.clone(), next)) else { return Ok(()) };
    world.res_mut::<Mode<M>>().next = None;
    if leave(world, old)? { world.enter_mode(new) } else { Ok(()) }
}

/// False if the game went back to a snapshot meanwhile, which knows nothing of this switch.
fn leave<M: ModeValue>(world: &mut World, old: M) -> Result<bool, Error> {
    let timeline = world.timeline();
    world.run_schedule(OnExit(old.clone()))?;
    let scoped = world.query::<(Entity, &During<M>)>().into_iter();
    for entity in scoped
        .filter_map(|(entity, during)| (during.0 == old).then_some(entity))
        .collect::<Vec<_>>()
    {
        if world.timeline() == timeline && world.is_alive(entity) {
            world.despawn(entity)?;
        }
    }
    Ok(world.timeline() == timeline)
}
