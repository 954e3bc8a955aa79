//! Contacts and stray bodies for the golden harness, which cannot know whether the engine has physics.

use crate::ecs::{Entity, World};

/// Calls `watch` with whether a contact starts or ends, and the id and name of its two colliders.
/// It may be told of each side. Watching changes no state.
pub fn watch_contacts(
    world: &mut World,
    watch: impl Fn(bool, [(Entity, String); 2]) + Clone + Send + Sync + 'static,
) {
    #[cfg(feature = "physics")]
    {
        use crate::ecs::{Names, On};
        use crate::physics::{ContactEnd, ContactStart};

        let tell = move |starts, pair: [Entity; 2], names: Names| {
            watch(starts, pair.map(|entity| (entity, names.of(entity).into_owned())));
        };
        let tell_end = tell.clone();
        world.observe(move |on: On<ContactStart>, names: Names| {
            tell(true, [on.collider, on.other], names);
        });
        world.observe(move |on: On<ContactEnd>, names: Names| {
            tell_end(false, [on.collider, on.other], names);
        });
    }
    #[cfg(not(feature = "physics"))]
    let _ = (world, watch);
}

/// Where a body should not be.
#[derive(Clone, Copy, PartialEq)]
pub enum Stray {
    /// In this fixed collider.
    Inside(Entity),
    /// Past them all.
    Beyond,
}

/// The characters and dynamic bodies that are in such places.
pub fn strays(world: &World) -> Vec<(Entity, Stray)> {
    #[cfg(feature = "physics")]
    let all = crate::physics::strays(world);
    #[cfg(not(feature = "physics"))]
    let (all, _) = (Vec::<(Entity, Option<Entity>)>::new(), world);
    all.into_iter()
        .map(|(body, solid)| (body, solid.map_or(Stray::Beyond, Stray::Inside)))
        .collect()
}
