//! What observers can watch: the game's own events, and the life cycle of components.

use std::any::TypeId;
use std::marker::PhantomData;

use flipstage_state::State;

use crate::Stored;

/// Something that happened. Use `#[derive(Event, Clone)]`.
///
/// [`trigger`](crate::World::trigger) hands an event to observers at once.
/// [`send`](crate::World::send) keeps it as a message for systems to read.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an event",
    label = "not an event",
    note = "add `#[derive(Event, Clone)]` to it",
    note = "to watch a component, observe `Add<T>`, `Insert<T>` or `Remove<T>`"
)]
pub trait Event: Clone + State + Send + Sync + 'static {
    /// The type's name without its path or parameters. The state hash includes it.
    const NAME: &'static str;
}

/// Observed after an entity that had no `T` gets one.
pub struct Add<T>(PhantomData<T>);

/// Observed after every insert of a `T`, and after [`Add`].
pub struct Insert<T>(PhantomData<T>);

/// Observed before an entity loses its `T` or is despawned, while the value can still be read.
pub struct Remove<T>(PhantomData<T>);

/// What [`On`](crate::On) can watch: an [`Event`], [`Add`], [`Insert`] or [`Remove`].
///
/// It is sealed: only the engine implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an event",
    label = "not an event",
    note = "add `#[derive(Event, Clone)]` to it",
    note = "to watch a component, observe `Add<T>`, `Insert<T>` or `Remove<T>`"
)]
pub trait Observable: 'static {
    #[doc(hidden)]
    const TOPIC: Topic;
}

#[derive(Clone, Copy)]
pub struct Topic {
    pub(crate) phase: Phase,
    /// The event's type, or the component's.
    pub(crate) id: TypeId,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Add,
    Insert,
    Remove,
    Triggered,
}

#[diagnostic::do_not_recommend]
impl<E: Event> Observable for E {
    const TOPIC: Topic = Topic { phase: Phase::Triggered, id: TypeId::of::<E>() };
}

impl<T: Stored> Observable for Add<T> {
    const TOPIC: Topic = Topic { phase: Phase::Add, id: TypeId::of::<T>() };
}

impl<T: Stored> Observable for Insert<T> {
    const TOPIC: Topic = Topic { phase: Phase::Insert, id: TypeId::of::<T>() };
}

impl<T: Stored> Observable for Remove<T> {
    const TOPIC: Topic = Topic { phase: Phase::Remove, id: TypeId::of::<T>() };
}
