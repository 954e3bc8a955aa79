//! `scene!` and `system!`, and the functions that `system!` expands to.

use std::marker::PhantomData;

use crate::access::Access;
use crate::system::Parameter;
use crate::{Add, Name, On, Query, QueryData, QueryFilter};

/// Describes an entity and its children, as a [`Node`](crate::Node).
///
/// | Item | Meaning |
/// |---|---|
/// | An expression | A component or a tuple of them. A later one of the same type wins |
/// | An expression that is a `Node` | Its components and children join this node's |
/// | `[...]` | A child, with items of its own |
/// | `..nodes` | A node, or an iterator of nodes, as children |
/// | `for`, `if`, `match` | As in Rust. Inside their braces, items end with `;` and `let` works |
///
/// ```
/// # use flipstage_ecs::*;
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Gun(u32);
/// fn ship(guns: u32, is_flagship: bool) -> Node {
///     scene![
///         Name::new("ship"),
///         for index in 0..guns {
///             let power = 10 * index;
///             [Gun(power)];
///         },
///         if is_flagship {
///             [Name::new("flag")]
///         },
///     ]
/// }
///
/// let mut world = World::new();
/// let ship = world.spawn(ship(2, true));
/// assert_eq!(world.children(ship).count(), 3);
/// ```
#[macro_export]
macro_rules! scene {
    ($($item:tt)*) => {
        $crate::__private::scene!($crate; $($item)*)
    };
}

/// Holds systems, observers and conditions, and checks their parameters at compile time.
///
/// `#[each]`, or `#[each(Filter)]`, runs a function once for each matching entity. Its parameters
/// that are query data (`&T`, `&mut T`, `Mut<T>`, `Entity`, `Option<&T>`, `Has<T>`, `Related<R, D>`)
/// come from that entity, and `return` goes on to the next.
///
/// ```
/// # use flipstage_ecs::*;
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Health(i32);
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Immortal;
/// system!(
///     #[each(Without<Immortal>)]
///     fn die(entity: Entity, health: &Health, mut commands: Commands) {
///         if health.0 <= 0 {
///             commands.despawn(entity);
///         }
///     }
/// );
///
/// let mut world = World::new();
/// world.spawn_batch([Health(0), Health(1)]);
/// world.add_systems(Update, die).update()?;
/// assert_eq!(world.entity_count(), 1);
/// # Ok::<(), Error>(())
/// ```
#[macro_export]
macro_rules! system {
    ($($function:tt)*) => {
        $crate::__private::system! { $crate; $($function)* }
    };
}

/// The access of an ordinary parameter.
pub const fn parameter<P: Parameter>() -> Access {
    P::ACCESS
}

/// The access of a column of `#[each]`.
pub const fn column<D: QueryData>() -> Access {
    D::ACCESS
}

/// The access of a filter of `#[each]`.
pub const fn filter<F: QueryFilter>() -> Access {
    F::ACCESS
}

/// Tells whether `T` is a parameter: the inherent constant exists only then, and hides [`Unfit`]'s.
pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: Parameter> Probe<T> {
    /// See [`Probe`].
    pub const IS_FIT: bool = true;
}

/// See [`Probe`].
pub trait Unfit {
    /// See [`Probe`].
    const IS_FIT: bool = false;
}

impl<T: ?Sized> Unfit for Probe<T> {}

/// `T` if it is fit, and otherwise `StandIn`.
pub type FitOr<T, StandIn, const IS_FIT: bool> = <Gate<IS_FIT> as Choose<T, StandIn>>::Type;

/// The stand-in for an observer's first parameter.
pub type AnyTrigger<'w> = On<'w, Add<Name>>;

/// See [`FitOr`].
pub trait Choose<T, StandIn> {
    /// One of the two.
    type Type;
}

impl<T, StandIn> Choose<T, StandIn> for Gate<true> {
    type Type = T;
}

impl<T, StandIn> Choose<T, StandIn> for Gate<false> {
    type Type = StandIn;
}

/// `T`, unless the constant fails to compile.
pub type Checked<T, const IS_FIT: bool> = <Gate<IS_FIT> as Pass>::Type<T>;

/// See [`Checked`].
pub struct Gate<const IS_FIT: bool>;

/// See [`Checked`].
pub trait Pass {
    /// `T` itself.
    type Type<T>;
}

impl<const IS_FIT: bool> Pass for Gate<IS_FIT> {
    type Type<T> = T;
}

/// The loop of `#[each]`.
#[inline(always)]
pub fn each<'w, D: QueryData, F: QueryFilter>(
    query: Query<'w, D, F>,
    body: impl FnMut(D::Item<'w>),
) {
    query.visit_all(body);
}

/// The same for a body that can fail. It stops at the first error.
#[inline(always)]
pub fn try_each<'w, D: QueryData, F: QueryFilter, E>(
    query: Query<'w, D, F>,
    body: impl FnMut(D::Item<'w>) -> Result<(), E>,
) -> Result<(), E> {
    query.into_iter().try_for_each(body)
}
