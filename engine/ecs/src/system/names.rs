//! Going between entities and their names.

use std::borrow::Cow;

use super::parameter::{Context, Halt};
use super::seeds::Seeder;
use super::{Parameter, SystemParam};
use crate::access::Access;
use crate::storage::Store;
use crate::{Entity, Name};

/// A system parameter that finds entities by name, and names entities.
#[derive(Clone, Copy)]
pub struct Names<'w>(pub(crate) &'w Store);

impl<'w> Names<'w> {
    /// The entity called `name`, or the earliest spawned of several.
    pub fn find(self, name: &str) -> Option<Entity> {
        let by_id = || Entity::parse(name.strip_prefix("Entity ")?);
        let is_nameless = |entity: &Entity| {
            self.0.locations.of(*entity).is_some() && self.0.get::<Name>(*entity).is_none()
        };
        self.0.names.find(name).or_else(|| by_id().filter(is_nameless))
    }

    /// Every entity called `name`, the earliest spawned first.
    pub fn find_all(self, name: &str) -> impl Iterator<Item = Entity> {
        self.0.names.bearers(name)
    }

    /// See [`World::spawn_order`](crate::World::spawn_order). Sort by this, and not by id, so that
    /// the order does not change when something else is spawned.
    pub fn spawn_order(self, entity: Entity) -> Option<u64> {
        self.0.locations.spawn_order(entity)
    }

    /// Whether an entity is known to have had this name, and lost it or died.
    // For the warning about a target's misspelt name.
    #[doc(hidden)]
    pub fn was_given_up(self, name: &str) -> bool {
        self.0.names.was_given_up(name)
    }

    /// The entity's [`Name`], or else one made from its id, like `Entity 15v1`.
    pub fn of(self, entity: Entity) -> Cow<'w, str> {
        self.0
            .get::<Name>(entity)
            .map_or_else(|| format!("Entity {entity}").into(), |name| Cow::Borrowed(&**name))
    }

    /// The entity as an error should name it: `entity "bird" (3v1)`, or `entity 3v1`.
    pub fn describe(self, entity: Entity) -> String {
        crate::name::describe(entity, self.0.get(entity))
    }
}

impl Parameter for Names<'_> {
    type Kept = ();
    type Item<'w> = Names<'w>;
    /// No system can write a name in place.
    const ACCESS: Access = Access::NONE;

    fn start(_: &mut Seeder<'_>) {}

    unsafe fn fetch<'w>((): &'w mut (), context: Context<'w>) -> Result<Names<'w>, Halt> {
        Ok(Names(context.view.store))
    }
}

impl SystemParam for Names<'_> {}
