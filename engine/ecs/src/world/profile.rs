//! Telling a profiler when each system begins and ends.

use std::sync::Arc;

use super::World;

/// Is told of each system's turn, which includes its conditions, its commands and the observers that
/// those set off. It cannot reach the world, so it may read a clock.
///
/// ```
/// use std::sync::{Arc, Mutex};
/// # use flipstage_ecs::*;
///
/// #[derive(Default)]
/// struct Log(Mutex<String>);
///
/// impl Profiler for Log {
///     fn enter(&self, system: &str) {
///         *self.0.lock().unwrap() += system;
///     }
///
///     fn leave(&self) {
///         *self.0.lock().unwrap() += ";";
///     }
/// }
///
/// fn think() {}
///
/// let (mut world, log) = (World::new(), Arc::new(Log::default()));
/// world.add_systems(Update, think).set_profiler(Some(log.clone())).update()?;
/// assert_eq!(*log.0.lock().unwrap(), "think;");
/// # Ok::<(), flipstage_ecs::Error>(())
/// ```
pub trait Profiler: Send + Sync {
    /// The turn of the system with this name begins. If that runs a schedule, other turns lie within.
    fn enter(&self, system: &str);

    /// The innermost turn ends.
    fn leave(&self);
}

impl World {
    /// Sets the profiler, or takes it away. Copies of the world have none.
    pub fn set_profiler(&mut self, profiler: Option<Arc<dyn Profiler>>) -> &mut Self {
        self.nesting.profiler = profiler;
        self
    }
}
