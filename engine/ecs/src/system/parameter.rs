//! How the world supplies a parameter.

use std::any::{Any, TypeId};
use std::sync::{Mutex, PoisonError};

use flipstage_state::State;

use super::Pending;
use super::seeds::Seeder;
use crate::access::Access;
use crate::message::{Cursor, Mailboxes};
use crate::query::{Matches, View};
use crate::{Entity, Error, Query, QueryData, QueryFilter, Rng};

/// What a system can ask for: [`Query`], [`Res`](crate::Res), [`ResMut`](crate::ResMut), an
/// `Option` of those two, [`Local`](crate::Local), [`Commands`](crate::Commands),
/// [`Messages`](crate::Messages), [`Names`](crate::Names), [`Current`](crate::Current), or a tuple
/// of up to 12 of these.
///
/// It is sealed: only the engine implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system parameter",
    label = "not a system parameter",
    note = "a system takes `Query`, `Res`, `ResMut`, `Local`, `Commands`, `Messages` or `Names`",
    note = "a function that takes `On` is an observer: add it with `observe`"
)]
pub trait SystemParam: Parameter {}

/// A [`SystemParam`], or the `On` that only an observer takes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system parameter",
    label = "not a system parameter",
    note = "for a resource write `Res<{Self}>` or `ResMut<{Self}>`, and for state that the system keeps, `Local<{Self}>`",
    note = "a system can also take `Query`, `Commands`, `Messages` and `Names`"
)]
pub trait Parameter {
    /// What it keeps from one run to the next.
    type Kept: Clone + Send + Sync + 'static;
    /// `Self`, borrowed for one run.
    type Item<'w>;
    /// Everything in the store that `fetch` hands out.
    const ACCESS: Access;
    /// Whether it reads a [`Mode`](crate::Mode), and nothing else.
    const IS_MODE: bool = false;

    fn start(seeder: &mut Seeder<'_>) -> Self::Kept;

    /// # Safety
    /// For `'w`, nothing conflicts with `ACCESS`, and `kept` has only ever served this store.
    unsafe fn fetch<'w>(
        kept: &'w mut Self::Kept,
        context: Context<'w>,
    ) -> Result<Self::Item<'w>, Halt>;

    fn inspect(_kept: &Self::Kept, _inspector: &mut Inspector<'_>) {}

    fn adjust(_kept: &mut Self::Kept, _adjustment: &mut Adjustment<'_>) {}
}

/// Everything that one run may use.
#[derive(Clone, Copy)]
pub struct Context<'w> {
    pub(super) view: View<'w>,
    pub(super) services: &'w Services,
    pub(super) trigger: Option<&'w Trigger<'w>>,
}

/// What systems share besides the store.
pub(crate) struct Services {
    /// Never contended. The lock lets several `Commands` share it without more `unsafe`.
    pub pending: Mutex<Pending>,
    pub mailboxes: Mailboxes,
}

impl Services {
    #[inline(always)]
    pub fn pending(&mut self) -> &mut Pending {
        self.pending.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The occasion on which an observer runs.
pub(crate) struct Trigger<'w> {
    pub target: Option<Entity>,
    pub event: &'w dyn Any,
}

/// Why a function was not called.
pub enum Halt {
    /// An observer's filter does not match.
    Skipped,
    Failed(Error),
}

/// Asks parameters what they keep.
pub enum Inspector<'a> {
    /// For each `Local`, its value if that has moved on from the first.
    Locals(&'a mut dyn FnMut(Option<&dyn State>)),
    /// For each reader, the event type and its place.
    Cursors(&'a mut dyn FnMut(TypeId, Cursor)),
}

/// Changes what parameters keep.
pub enum Adjustment<'a> {
    /// Is shown each `Local<Rng>`, and may give another for it to start from.
    Reseed(&'a mut dyn FnMut(&Rng) -> Option<Rng>),
    /// Each reader gets no further messages. It keeps those that it has yet to read, if told to.
    Close { mailboxes: &'a Mailboxes, keeps_unread: bool },
    /// Each closed reader gets the messages that are sent from now on.
    Open(&'a Mailboxes),
}

impl<D: QueryData, F: QueryFilter> Parameter for Query<'_, D, F> {
    type Kept = Matches;
    type Item<'w> = Query<'w, D, F>;
    const ACCESS: Access = Query::<D, F>::ACCESS;

    fn start(_: &mut Seeder<'_>) -> Matches {
        Matches::default()
    }

    #[inline(always)]
    unsafe fn fetch<'w>(
        matches: &'w mut Matches,
        context: Context<'w>,
    ) -> Result<Self::Item<'w>, Halt> {
        // SAFETY: the same promises.
        Ok(unsafe { Query::cached(context.view, matches) })
    }
}

impl<D: QueryData, F: QueryFilter> SystemParam for Query<'_, D, F> {}

macro_rules! tuple {
    ($(($type:ident $value:ident))*) => {
        #[allow(unused, clippy::unused_unit, reason = "the empty tuple uses nothing")]
        impl<$($type: Parameter),*> Parameter for ($($type,)*) {
            type Kept = ($($type::Kept,)*);
            type Item<'w> = ($($type::Item<'w>,)*);
            const ACCESS: Access = Access::All(&[$($type::ACCESS),*]);
            const IS_MODE: bool = (false $(|| $type::IS_MODE)*) $(&& $type::IS_MODE)*;

            fn start(seeder: &mut Seeder<'_>) -> Self::Kept {
                ($($type::start(seeder),)*)
            }

            #[inline(always)]
            unsafe fn fetch<'w>(($($value,)*): &'w mut Self::Kept, context: Context<'w>) -> Result<Self::Item<'w>, Halt> {
                // SAFETY: the caller's promise covers each member.
                unsafe { Ok(($($type::fetch($value, context)?,)*)) }
            }

            fn inspect(($($value,)*): &Self::Kept, inspector: &mut Inspector<'_>) {
                $($type::inspect($value, inspector);)*
            }

            fn adjust(($($value,)*): &mut Self::Kept, adjustment: &mut Adjustment<'_>) {
                $($type::adjust($value, adjustment);)*
            }
        }

        impl<$($type: SystemParam),*> SystemParam for ($($type,)*) {}
    };
}
for_tuples!(tuple);
