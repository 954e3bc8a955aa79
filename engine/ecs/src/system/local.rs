//! State that one system keeps for itself.

use std::any::Any;
use std::ops::{Deref, DerefMut};

use flipstage_state::{State, hash};

use super::parameter::{Context, Halt};
use super::seeds::Seeder;
use super::{Adjustment, Inspector, Parameter, SystemParam};
use crate::Rng;
use crate::access::Access;

/// A value that this system keeps from run to run. Snapshots and the state hash include it.
///
/// It starts as `T::default()`. A `Local<Rng>` is seeded from the world's seed and the system's
/// name, so other systems can come and go without changing its numbers.
///
/// ```
/// # use flipstage_ecs::*;
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Wave(u32);
/// system!(
///     fn attack(mut waves: Local<u32>, mut commands: Commands) {
///         *waves += 1;
///         commands.spawn(Wave(*waves));
///     }
/// );
///
/// let mut world = World::new();
/// world.add_systems(Update, attack).update()?;
/// world.update()?;
/// assert!(world.query::<&Wave>().iter().map(|wave| wave.0).eq([1, 2]));
/// # Ok::<(), Error>(())
/// ```
pub struct Local<'w, T>(&'w mut T);

impl<T> Deref for Local<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> DerefMut for Local<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0
    }
}

/// What a [`Local`] can hold: an [`Rng`], or any `Default + Clone + State` value.
///
/// It is sealed: only the engine implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be kept in a `Local`",
    label = "needs `Default`, `Clone` and `State`",
    note = "add `#[derive(State, Clone, Default)]` to it, or use `Local<Option<{Self}>>` if only the default is missing"
)]
pub trait LocalValue: Clone + State + Send + Sync + 'static {
    #[doc(hidden)]
    fn first(seeder: &mut Seeder<'_>) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default + Clone + State + Send + Sync + 'static> LocalValue for T {
    fn first(_: &mut Seeder<'_>) -> Self {
        T::default()
    }
}

impl LocalValue for Rng {
    fn first(seeder: &mut Seeder<'_>) -> Self {
        seeder.generator()
    }
}

impl<T: LocalValue> Parameter for Local<'_, T> {
    /// The value, and the hash that it started with.
    type Kept = (T, u64);
    type Item<'w> = Local<'w, T>;
    const ACCESS: Access = Access::NONE;

    fn start(seeder: &mut Seeder<'_>) -> Self::Kept {
        let value = T::first(seeder);
        let first = hash(&value);
        (value, first)
    }

    #[inline(always)]
    unsafe fn fetch<'w>(
        (value, _): &'w mut Self::Kept,
        _: Context<'w>,
    ) -> Result<Self::Item<'w>, Halt> {
        Ok(Local(value))
    }

    /// An unused local stays out of the hash, so that adding a system that does nothing changes none.
    fn inspect((value, first): &Self::Kept, inspector: &mut Inspector<'_>) {
        if let Inspector::Locals(visit) = inspector {
            visit((hash(value) != *first).then_some(value));
        }
    }

    fn adjust((value, first): &mut Self::Kept, adjustment: &mut Adjustment<'_>) {
        if let Adjustment::Reseed(replacement) = adjustment
            && let Some(rng) = (value as &mut dyn Any).downcast_mut()
            && let Some(other) = replacement(rng)
        {
            (*first, *rng) = (hash(&other), other);
        }
    }
}

impl<T: LocalValue> SystemParam for Local<'_, T> {}
