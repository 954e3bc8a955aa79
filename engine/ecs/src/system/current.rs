//! Values that are worked out from components just before a system runs.

use std::ops::Deref;

use super::parameter::{Context, Halt};
use super::seeds::Seeder;
use super::{Parameter, SystemParam};
use crate::access::Access;
use crate::storage::Store;
use crate::{Query, ReadOnlyData};

/// A value that follows from the entities' components, such as a spatial index. A system asks for
/// one with [`Current`].
///
/// It may keep what it worked out before to save time, but is no part of the state hash. So what it
/// answers must depend on the components alone.
pub trait Survey: Default + Clone + Send + Sync + 'static {
    /// Brings it up to date.
    fn update(&mut self, world: Glance<'_>);
}

/// A system parameter: the [`Survey`] of the world as it was when the system began. It conflicts
/// with nothing, so the system is free to write the components that were surveyed.
///
/// ```
/// # use flipstage_ecs::*;
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Height(u32);
/// #[derive(Clone, Default)]
/// struct Tallest(u32);
///
/// impl Survey for Tallest {
///     fn update(&mut self, world: Glance<'_>) {
///         self.0 = world.query::<&Height>().iter().map(|height| height.0).max().unwrap_or(0);
///     }
/// }
///
/// system!(
///     #[each]
///     fn outgrow(height: &mut Height, tallest: Current<Tallest>) {
///         height.0 = tallest.0 + 1;
///     }
/// );
///
/// let mut world = World::new();
/// let trees = [3, 7].map(|height| world.spawn(Height(height)));
/// world.add_systems(Update, outgrow).update()?;
/// assert_eq!(trees.map(|tree| world.get::<Height>(tree).unwrap().0), [8, 8]);
/// # Ok::<(), Error>(())
/// ```
pub struct Current<'w, T>(&'w T);

impl<T> Deref for Current<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

/// What a [`Survey`] may see of a world: the components of its entities, and no resources.
#[derive(Clone, Copy)]
pub struct Glance<'w>(pub(crate) &'w Store);

impl<'w> Glance<'w> {
    /// A query that only reads.
    pub fn query<D: ReadOnlyData>(self) -> Query<'w, D> {
        Query::reading(self.0, 0)
    }

    /// Finds entities by name, and names entities.
    pub fn names(self) -> super::Names<'w> {
        super::Names(self.0)
    }
}

impl<T: Survey> Parameter for Current<'_, T> {
    type Kept = T;
    type Item<'w> = Current<'w, T>;
    /// While parameters are fetched, no query has lent out a component yet, and a `T` cannot keep
    /// a borrow. Resources have been lent out, which is why a glance does not reach them.
    const ACCESS: Access = Access::NONE;

    fn start(_: &mut Seeder<'_>) -> T {
        T::default()
    }

    unsafe fn fetch<'w>(survey: &'w mut T, context: Context<'w>) -> Result<Current<'w, T>, Halt> {
        survey.update(Glance(context.view.store));
        Ok(Current(survey))
    }
}

impl<T: Survey> SystemParam for Current<'_, T> {}
