//! The world. Its methods are spread over these files by subject.
//!
//! A method whose name ends in `_now` does its work and runs observers, but leaves their commands
//! queued. The public form calls it and then applies them.

mod changes;
mod checkpoints;
mod despawn;
mod edit;
mod flush;
mod inspect;
mod meta;
mod observers;
mod patch;
mod plans;
mod profile;
mod read;
mod rebirth;
mod relations;
mod resources;
mod run;
mod snapshot;
mod spawn;
mod trace;
mod weight;

use std::any::TypeId;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use changes::Epoch;
pub use checkpoints::Checkpoints;
use flush::Nesting;
use meta::Registry;
pub use meta::{RequiredBy, Requires, TypeInfo};
use observers::Observers;
pub(crate) use plans::Edit;
use plans::Plans;
pub use profile::Profiler;
pub use rebirth::Rebirth;
use snapshot::Kept;
pub use snapshot::{Restored, Snapshot};

use crate::Error;
use crate::schedule::Schedules;
use crate::storage::{Allocator, Store};
use crate::system::{Pending, Seeds, Services};

/// Entities, their components, resources, and the systems and observers that change them.
///
/// Everything that affects a later update is in here, so [`snapshot`](Self::snapshot) and
/// [`state_hash`](Self::state_hash) need nothing registered.
///
/// ```
/// # use flipstage_ecs::*;
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Health(i32);
/// let mut world = World::new();
/// let hero = world.spawn((Name::new("hero"), Health(10)));
/// let unhurt = world.snapshot();
///
/// for health in world.query_mut::<&mut Health>() {
///     health.0 -= 3;
/// }
/// assert_eq!(world.get::<Health>(hero).unwrap().0, 7);
///
/// world.restore(&unhurt);
/// assert_eq!(world.get::<Health>(hero).unwrap().0, 10);
/// ```
pub struct World {
    store: Store,
    services: Services,
    registry: Registry,
    plans: Plans,
    observers: Observers,
    schedules: Schedules,
    seeds: Seeds,
    pub(crate) plugins: Vec<TypeId>,
    kept: Vec<Kept>,
    has_started: bool,
    /// The first error that had no caller to return to.
    failure: Option<Error>,
    nesting: Nesting,
}

impl World {
    /// An empty world with the seed 0.
    pub fn new() -> Self {
        Self::with_seed(0)
    }

    /// An empty world. The seed decides the numbers of every [`Local<Rng>`](crate::Local).
    pub fn with_seed(seed: u64) -> Self {
        let pending = Mutex::new(Pending::new(Allocator::starting_at(0)));
        Self {
            store: Store::new(),
            services: Services { pending, mailboxes: Default::default() },
            registry: Registry::new(),
            plans: Plans::default(),
            observers: Observers::default(),
            schedules: Schedules::new(),
            seeds: Seeds::new(seed),
            plugins: Vec::new(),
            kept: Vec::new(),
            has_started: false,
            failure: None,
            nesting: Nesting::default(),
        }
    }

    /// The seed that this world was made with.
    pub fn seed(&self) -> u64 {
        self.seeds.seed
    }

    /// Takes the error of an observer, a command or a registration that failed where no caller
    /// could be told. If it is not taken, the next [`update`](Self::update) returns it.
    ///
    /// # Errors
    /// The first such error since the last call.
    pub fn check(&mut self) -> Result<(), Error> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Has [`check`](Self::check) or the running schedule report this error, unless there is an earlier
    /// one. It is how a plugin or a queued command fails, since those return nothing.
    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
    }

    #[inline(always)]
    pub(crate) fn pending(&mut self) -> &mut Pending {
        self.services.pending()
    }

    fn allocator(&self) -> Allocator {
        self.lock_pending().allocator.clone()
    }

    fn lock_pending(&self) -> MutexGuard<'_, Pending> {
        self.services.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

/// Commands are left behind, but the queue is empty whenever a caller holds the world.
impl Clone for World {
    fn clone(&self) -> Self {
        let pending = Mutex::new(Pending::new(self.allocator()));
        Self {
            store: self.store.clone(),
            services: Services { pending, mailboxes: self.services.mailboxes.clone() },
            registry: self.registry.clone(),
            plans: self.plans.clone(),
            observers: self.observers.clone(),
            schedules: self.schedules.clone(),
            seeds: self.seeds.clone(),
            plugins: self.plugins.clone(),
            kept: self.kept.clone(),
            has_started: self.has_started,
            failure: self.failure.clone(),
            nesting: Nesting::default(),
        }
    }
}
