//! A handle on one component that notices when it is written.

use std::ops::{Deref, DerefMut};

use super::QueryData;
use super::matches::{Entry, View};
use crate::access::Access;
use crate::storage::{Archetype, Moment, Stamps, Tick};
use crate::{Commands, Component, Entity};

/// One entity's `T`, which counts as changed only once it is written.
///
/// Use it as query data or an `#[each]` column where most visits only read.
///
/// ```
/// # use flipstage_ecs::*;
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Health(i32);
/// system!(
///     #[each]
///     fn cap(mut health: Mut<Health>) {
///         if health.0 > 100 {
///             // `Changed<Health>` finds only the entities that get here.
///             health.0 = 100;
///         }
///     }
/// );
///
/// let mut world = World::new();
/// let giant = world.spawn(Health(250));
/// world.add_systems(Update, cap).update()?;
/// assert_eq!(world.get::<Health>(giant).unwrap().0, 100);
/// # Ok::<(), Error>(())
/// ```
pub struct Mut<'w, T> {
    value: &'w mut T,
    /// Shared with the column's other handles, which is why none may leave its thread.
    stamps: *mut Stamps,
    row: usize,
    since: Tick,
    now: Tick,
    entity: Entity,
}

impl<'w, T: Component> Mut<'w, T> {
    /// Whether the value first appeared since this system last ran.
    pub fn is_added(&self) -> bool {
        self.is_new(Moment::Added)
    }

    /// Whether the value was inserted or written since this system last ran.
    pub fn is_changed(&self) -> bool {
        self.is_new(Moment::Changed)
    }

    /// Replaces the value, unless it is the same by its [`State`](flipstage_state::State). Returns
    /// whether it did.
    pub fn set_if_neq(&mut self, value: T) -> bool {
        let differs = !self.value.is_same_as(&value);
        if differs {
            **self = value;
        }
        differs
    }

    /// Takes the component off its entity when the system ends.
    pub fn delete(self, commands: &mut Commands<'_>) {
        commands.remove::<T>(self.entity);
    }

    /// Marks the value as changed, and gives up the handle for a plain reference.
    pub fn into_inner(mut self) -> &'w mut T {
        self.deref_mut();
        self.value
    }

    fn is_new(&self, moment: Moment) -> bool {
        // SAFETY: only this thread uses the stamps, and no reference to them outlives a call.
        unsafe { (*self.stamps).get(self.row).get(moment) > self.since }
    }

    /// # Safety
    /// For `'w`, nothing else uses this value, and no other thread uses its column's stamps.
    #[inline]
    pub(crate) unsafe fn of(view: View<'w>, entity: Entity) -> Option<Self> {
        let (since, now) = (view.since(), view.now());
        let (column, row) = view.store.find(entity, std::any::TypeId::of::<T>())?;
        // SAFETY: the column is of `T`, the row is the entity's, and the caller keeps others away.
        let value = unsafe { &mut *column.data().cast::<T>().add(row) };
        Some(Self { value, stamps: column.stamps(), row, since, now, entity })
    }
}

impl<T> Deref for Mut<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.value
    }
}

impl<T> DerefMut for Mut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: only this thread uses the stamps, and no reference to them outlives a call.
        unsafe { (*self.stamps).touch(self.row, self.now) };
        self.value
    }
}

impl<'a, T: Component> QueryData for Mut<'a, T> {
    type Item<'w> = Mut<'w, T>;
    type ReadOnly = &'a T;
    type Fetch<'w> = (((*mut T, *mut Stamps, Tick), &'w [Entity]), Tick);
    const ACCESS: Access = <&mut T>::ACCESS;
    const WIDTH: usize = 1;

    fn locate(archetype: &Archetype, columns: &mut [u32]) -> bool {
        <&T>::locate(archetype, columns)
    }

    #[inline(always)]
    unsafe fn open<'w>(entry: Entry<'w, '_>) -> Self::Fetch<'w> {
        // SAFETY: the column was located.
        (unsafe { <(&mut T, Entity)>::open(entry) }, entry.view.since())
    }

    #[inline(always)]
    unsafe fn item<'w>((fetch, since): Self::Fetch<'w>, row: usize) -> Self::Item<'w> {
        // SAFETY: the caller's promise covers both.
        let (value, entity) = unsafe { <(&mut T, Entity)>::item(fetch, row) };
        let ((_, stamps, now), _) = fetch;
        Mut { value, stamps, row, since, now, entity }
    }
}
