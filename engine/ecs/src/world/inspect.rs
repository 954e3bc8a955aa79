//! The state hash and the dump: two readings of the same state.

use flipstage_state::{State, Value, Visitor, hash};

use super::World;
use super::run::slowest_cursor;
use crate::message::Tail;
use crate::storage::{Archetype, ComponentType};
use crate::system::Inspector;
use crate::type_name::shorten;
use crate::{Entity, Name};

/// The version of the dump's layout.
const DUMP_VERSION: u128 = 1;

impl World {
    /// A hash of the game's state, equal on every platform and in every build.
    ///
    /// It covers the game entities in their order, their components, the ids to come, resources,
    /// locals and messages. It leaves out change stamps, what closures capture, and meta entities,
    /// so registering a type or adding a system that does nothing changes no hash.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # let mut world = World::new();
    /// let twin = world.clone();
    /// assert_eq!(world.state_hash(), twin.state_hash());
    /// world.spawn(Name::new("stray"));
    /// assert_ne!(world.state_hash(), twin.state_hash());
    /// ```
    pub fn state_hash(&self) -> u64 {
        hash(&Hashed(self))
    }

    /// The same state as a tree, which prints as JSON. The manual's page on formats has its layout.
    pub fn dump(&self) -> Value {
        let mut entities: Vec<(Entity, &Archetype, usize)> = (self.game_archetypes())
            .flat_map(|archetype| {
                archetype
                    .entities()
                    .iter()
                    .enumerate()
                    .map(move |(row, entity)| (*entity, archetype, row))
            })
            .collect();
        entities.sort_by_cached_key(|(entity, ..)| self.spawn_order(*entity));
        let entities = entities.into_iter().map(|(entity, archetype, row)| {
            let components = (archetype.types().enumerate())
                .filter(|(_, ty)| ty.id != std::any::TypeId::of::<Name>())
                .map(|(column, ty)| ((ty.full_name)(), Value::of(&archetype.cell(column, row))));
            record([
                ("id", Value::of(&entity)),
                ("name", Value::of(&*self.name(entity))),
                ("components", by_short_name(components)),
            ])
        });
        let resources =
            self.resources().into_iter().map(|(ty, value)| ((ty.full_name)(), Value::of(&value)));
        let locals = self.locals(|value| Value::of(value)).into_iter();
        let locals = locals
            .map(|(system, _, value)| record([("system", Value::Text(system)), ("value", value)]));
        let messages =
            self.queues().into_iter().map(|tail| (tail.mailbox.full_name, Value::of(&tail)));
        record([
            ("version", Value::Unsigned(DUMP_VERSION)),
            ("entities", Value::List(entities.collect())),
            ("resources", by_short_name(resources)),
            ("locals", Value::List(locals.collect())),
            ("messages", by_short_name(messages)),
        ])
    }

    /// Each component of an entity, after its type's [path](crate::TypeInfo::path): for a tool that
    /// looks at some of what a [`dump`](Self::dump) has.
    pub fn inspect(&self, entity: Entity) -> impl Iterator<Item = (&'static str, impl State)> {
        self.store.locations.of(entity).into_iter().flat_map(|location| {
            let archetype = self.store.archetype(location.archetype);
            archetype.types().enumerate().map(move |(column, ty)| {
                ((ty.full_name)(), archetype.cell(column, location.row as usize))
            })
        })
    }

    /// The same of the resources, in order of name.
    pub fn inspect_resources(&self) -> impl Iterator<Item = (&'static str, impl State)> {
        self.resources().into_iter().map(|(ty, value)| ((ty.full_name)(), value))
    }

    fn game_archetypes(&self) -> impl Iterator<Item = &Archetype> {
        self.store
            .archetypes()
            .iter()
            .filter(|archetype| !archetype.is_meta && !archetype.entities().is_empty())
    }

    /// In order of name.
    fn resources(&self) -> Vec<(&'static ComponentType, impl State)> {
        // `Name` and the sides of `Requires` are on their own meta entities too, but as bookkeeping.
        let types = self
            .registry
            .types
            .iter()
            .filter(|(_, ty)| ty.links.is_none() && ty.id != std::any::TypeId::of::<Name>());
        let mut resources: Vec<_> = types
            .filter_map(|(meta, ty)| {
                let location = self.store.locations.of(*meta)?;
                let archetype = self.store.archetype(location.archetype);
                Some((*ty, archetype.cell(archetype.position(ty.id)?, location.row as usize)))
            })
            .collect();
        resources.sort_by_cached_key(|(ty, _)| ty.sort_key());
        resources
    }

    /// Each local that has been used: its system's name, its hash, and what `read` makes of it.
    fn locals<T>(&self, read: impl Fn(&dyn State) -> T) -> Vec<(String, u64, T)> {
        let mut locals = Vec::new();
        let observers = self.observers.runners().map(|runner| (runner.name, runner));
        for (name, runner) in self.schedules.runners().chain(observers) {
            let mut index = 0_u32;
            runner.inspect(&mut Inspector::Locals(&mut |value| {
                locals
                    .extend(value.map(|value| (shorten(name), hash(&(index, value)), read(value))));
                index += 1;
            }));
        }
        locals.sort_by(|a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
        locals
    }

    /// In order of name. What waits only for a reader that has never read is left out, so that adding
    /// a system that does nothing changes no hash.
    fn queues(&self) -> Vec<Tail<'_>> {
        let slowest = |event| {
            slowest_cursor(&self.schedules, &self.observers, event, |cursor| cursor.has_read)
        };
        let mut queues: Vec<_> = (self.services.mailboxes.non_empty())
            .map(|mailbox| mailbox.starting_by(slowest(mailbox.id)))
            .filter(|tail| !tail.is_empty())
            .collect();
        queues.sort_by_cached_key(|tail| (shorten(tail.mailbox.full_name), tail.mailbox.full_name));
        queues
    }
}

struct Hashed<'w>(&'w World);

impl State for Hashed<'_> {
    fn visit(&self, visitor: &mut Visitor) {
        let world = self.0;
        (world.allocator(), world.store.locations.spawned).visit(visitor);
        visitor.list(|list| {
            for archetype in world.game_archetypes() {
                list.list(|list| {
                    archetype.entities().iter().for_each(|entity| {
                        (entity.to_bits(), world.spawn_order(*entity)).visit(list)
                    })
                });
                for (column, ty) in archetype.types().enumerate() {
                    list.variant(ty.name, |values| {
                        (0..archetype.entities().len())
                            .for_each(|row| archetype.cell(column, row).visit(values))
                    });
                }
            }
        });
        visitor.list(|list| {
            world.resources().iter().for_each(|(ty, value)| (ty.name, value).visit(list))
        });
        // By value alone: the compiler's name for a closure or a generic function may change.
        let mut locals: Vec<u64> =
            world.locals(|_| ()).into_iter().map(|(_, hash, ())| hash).collect();
        locals.sort_unstable();
        locals.visit(visitor);
        visitor.list(|list| {
            world.queues().iter().for_each(|tail| (tail.mailbox.name, tail).visit(list))
        });
    }
}

fn record<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Record(fields.map(|(name, value)| (name.into(), value)).into())
}

/// Types that share a short name keep their full ones, so that neither hides the other.
fn by_short_name(values: impl Iterator<Item = (&'static str, Value)>) -> Value {
    let (names, values): (Vec<&str>, Vec<Value>) = values.unzip();
    let short: Vec<String> = names.iter().map(|name| shorten(name)).collect();
    let is_shared = |name: &String| short.iter().filter(|other| *other == name).count() > 1;
    let keys = names
        .iter()
        .zip(&short)
        .map(|(full, short)| if is_shared(short) { full.to_string() } else { short.clone() });
    Value::Record(keys.zip(values).collect())
}
