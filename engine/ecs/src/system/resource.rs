//! Resources as parameters.

use std::any::TypeId;
use std::ops::{Deref, DerefMut};

use super::parameter::{Context, Halt};
use super::seeds::Seeder;
use super::{Parameter, SystemParam};
use crate::access::{Access, Kind};
use crate::query::{View, passes};
use crate::type_name::short_name;
use crate::{Added, Changed, Component, Entity, Error, ErrorKind, Mut, QueryFilter, Stored};

/// Reads the resource `T`. The system fails if there is none; `Option<Res<T>>` allows that.
///
/// Any [`Component`](trait@Component) can be a resource: the world's one value of that type.
///
/// ```
/// # use flipstage_ecs::*;
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Bonus(u32);
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Score(u32);
/// system!(
///     fn award(bonus: Res<Bonus>, mut score: ResMut<Score>) {
///         score.0 += bonus.0;
///     }
/// );
///
/// let mut world = World::new();
/// world.insert_resource(Bonus(5)).insert_resource(Score(1));
/// world.add_systems(Update, award).update()?;
/// assert_eq!(world.res::<Score>().0, 6);
/// # Ok::<(), Error>(())
/// ```
pub struct Res<'w, T> {
    value: &'w T,
    view: View<'w>,
    meta: Entity,
}

impl<'w, T: Component> Res<'w, T> {
    /// Whether the resource first appeared since this system last ran.
    pub fn is_added(&self) -> bool {
        self.passes::<Added<T>>()
    }

    /// Whether the resource was inserted or written since this system last ran.
    pub fn is_changed(&self) -> bool {
        self.passes::<Changed<T>>()
    }

    fn passes<F: QueryFilter>(&self) -> bool {
        // SAFETY: only a `ResMut<T>` could write these stamps, and none stands beside a `Res<T>`.
        self.view
            .store
            .locations
            .of(self.meta)
            .is_some_and(|location| unsafe { passes::<F>(self.view, location) })
    }

    #[inline]
    unsafe fn find(view: View<'w>) -> Option<Self> {
        let meta = view.store.meta(TypeId::of::<T>())?;
        Some(Self { value: view.store.get(meta)?, view, meta })
    }
}

impl<T> Deref for Res<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.value
    }
}

/// Reads and writes the resource `T`, which counts as changed once it is written.
pub struct ResMut<'w, T>(Mut<'w, T>);

impl<'w, T: Component> ResMut<'w, T> {
    /// See [`Res::is_added`].
    pub fn is_added(&self) -> bool {
        self.0.is_added()
    }

    /// See [`Res::is_changed`].
    pub fn is_changed(&self) -> bool {
        self.0.is_changed()
    }

    /// See [`Mut::set_if_neq`].
    pub fn set_if_neq(&mut self, value: T) -> bool {
        self.0.set_if_neq(value)
    }

    #[inline]
    unsafe fn find(view: View<'w>) -> Option<Self> {
        // SAFETY: the system declared this write, and no query sees a meta entity.
        unsafe { Mut::of(view, view.store.meta(TypeId::of::<T>())?) }.map(Self)
    }
}

impl<T> Deref for ResMut<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for ResMut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

#[cold]
pub(crate) fn missing_resource<T>(otherwise: &str) -> Error {
    let name = short_name::<T>();
    Error::new(
        ErrorKind::MissingResource,
        format!("the resource `{name}` is missing: add it first, or {otherwise}"),
    )
}

macro_rules! resource {
    ($wrapper:ident, $kind:ident) => {
        resource!(@ $wrapper<'_, T>, $wrapper<'w, T>, $wrapper, $kind, |found: Option<_>| {
            let otherwise = concat!("ask for an `Option<", stringify!($wrapper), "<...>>`");
            found.ok_or_else(|| Halt::Failed(missing_resource::<T>(otherwise)))
        });
        resource!(@ Option<$wrapper<'_, T>>, Option<$wrapper<'w, T>>, $wrapper, $kind, Ok);
    };
    (@ $parameter:ty, $item:ty, $wrapper:ident, $kind:ident, $finish:expr) => {
        impl<T: Component> Parameter for $parameter {
            type Kept = ();
            type Item<'w> = $item;
            const ACCESS: Access = Access::Leaf(Kind::$kind, T::TYPE);
            const IS_MODE: bool = T::IS_MODE;

            fn start(_: &mut Seeder<'_>) {}

            #[inline(always)]
            unsafe fn fetch<'w>((): &'w mut (), context: Context<'w>) -> Result<$item, Halt> {
                // SAFETY: `ACCESS` declares this use.
                $finish(unsafe { $wrapper::find(context.view) })
            }
        }

        impl<T: Component> SystemParam for $parameter {}
    };
}
resource!(Res, ReadResource);
resource!(ResMut, WriteResource);
