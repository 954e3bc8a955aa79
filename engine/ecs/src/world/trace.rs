//! Looking at the world between its systems.

use std::sync::Arc;

use super::World;
use crate::Error;
use crate::schedule::SystemId;

pub(super) type Tracer = Arc<dyn Fn(&World, &str) + Send + Sync>;

impl World {
    /// Calls `tracer` with the world and a system's name each time that a system has had its turn
    /// and its commands are applied. It replaces an earlier tracer, and copies of the world have none.
    ///
    /// ```
    /// use std::sync::mpsc::channel;
    /// use flipstage_ecs::{Commands, Name, Update, World};
    ///
    /// fn hatch(mut commands: Commands) {
    ///     commands.spawn(Name::new("chick"));
    /// }
    ///
    /// let (mut world, (sender, seen)) = (World::new(), channel());
    /// world.add_systems(Update, hatch).trace(move |world, system| {
    ///     sender.send(format!("{system}: {}", world.entity_count())).unwrap();
    /// });
    /// world.clone().update()?;
    /// world.update()?;
    /// assert_eq!(seen.try_iter().collect::<Vec<_>>(), ["hatch: 1"]);
    /// # Ok::<(), flipstage_ecs::Error>(())
    /// ```
    pub fn trace(&mut self, tracer: impl Fn(&World, &str) + Send + Sync + 'static) -> &mut Self {
        self.nesting.tracer = Some(Arc::new(tracer));
        self
    }

    /// A loop of its own for a tracer or a profiler, so that the usual one pays nothing for them.
    #[cold]
    pub(super) fn run_traced(&mut self, order: &[SystemId]) -> Result<(), Error> {
        let ran = self.nested(|world| {
            order.iter().try_for_each(|id| {
                let Some(name) = world.schedules.get(*id).map(|system| system.shared_name()) else {
                    return Ok(());
                };
                let profiler = world.nesting.profiler.clone();
                profiler.iter().for_each(|profiler| profiler.enter(&name));
                let result = world.run_system(*id);
                world.flush();
                profiler.iter().for_each(|profiler| profiler.leave());
                if let Some(tracer) = &world.nesting.tracer {
                    tracer(world, &name);
                }
                result.and(world.check()).map_err(|error| world.blame(*id, error))
            })
        });
        ran.unwrap_or_else(|| self.check())
    }
}
