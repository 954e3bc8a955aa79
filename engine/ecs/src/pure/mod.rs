//! Changing a world with pure functions: they take a [`Scene`] and return another.
//!
//! A scene is a borrowed world and a persistent overlay of edits. Reads look in the overlay first,
//! and the overlay of the returned scene is all that is applied, so no other node is ever visited.

mod edit;
mod function;
mod overlay;
mod read;

pub use function::{When, pure};
use overlay::Overlay;
pub use read::NodeRef;

use crate::{Error, ErrorKind, World};

/// A world as an immutable value. Each edit returns a new scene and leaves this one as it was.
///
/// Only the scene that a pure function returns takes effect. Its edits are then applied in order,
/// and their observers run. An edited node keeps all that was not edited, such as its velocity and
/// its running actions.
///
/// A node is given by its [`Entity`](crate::Entity) or its name. Editing a dead entity does nothing,
/// as with [`Commands`](crate::Commands). Editing a name that no node has fails the run, and none of
/// the scene's edits is applied.
///
/// ```
/// # use flipstage_ecs::*;
/// #[derive(Component, Clone)]
/// # #[component(crate = flipstage_ecs)]
/// struct Health(u32);
///
/// fn heal(scene: Scene) -> Scene {
///     scene.edit("hero", |Health(points)| Health(points + 10)).despawn("potion")
/// }
///
/// let mut world = World::new();
/// let hero = world.spawn(scene![Name::new("hero"), Health(5), [Name::new("potion")]]);
///
/// let before = Scene::of(&world);
/// let after = heal(before.clone());
/// assert_eq!(before.get::<Health>("hero").unwrap().0, 5);
/// assert_eq!(after.get::<Health>("hero").unwrap().0, 15);
///
/// world.apply(heal)?;
/// assert_eq!(world.children(hero).count(), 0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use = "an edit takes effect only in the scene that it returns"]
pub struct Scene<'w> {
    world: &'w World,
    overlay: Overlay,
}

impl<'w> Scene<'w> {
    /// The world with no edits, for trying a pure function in a test.
    pub fn of(world: &'w World) -> Self {
        Self { world, overlay: Overlay::default() }
    }

    /// The world without this scene's edits, for queries such as hit tests and ray casts.
    pub fn world(&self) -> &'w World {
        self.world
    }
}

impl World {
    /// Gives the world to a pure function, and applies the edits of the scene that it returns.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # #[derive(Component, Clone, Debug, PartialEq)] #[component(crate = flipstage_ecs)] struct Health(i32);
    /// # let mut world = World::new();
    /// let hero = world.spawn(Health(10));
    /// world.apply(|scene| scene.edit(hero, |health: Health| Health(health.0 - 3)))?;
    /// assert_eq!(world.get(hero), Some(&Health(7)));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If one of the edits was refused. None is applied then.
    pub fn apply(
        &mut self,
        function: impl for<'w> FnOnce(Scene<'w>) -> Scene<'w>,
    ) -> Result<(), Error> {
        let Scene { world, overlay } = function(Scene::of(self));
        if !std::ptr::eq(world, self) {
            let message = "the returned scene is of another world: return an edit of the given one";
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        overlay.apply(self)
    }
}
