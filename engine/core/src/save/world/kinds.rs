//! What persists, without its types.

use std::any::{Any, TypeId, type_name};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Persistent;
use super::addresses::in_spawn_order;
use crate::Error;
use crate::ecs::{
    Bundle, Component, Entity, Holders, Mode, ModeValue, Node, Relation, Stored, With, World,
};
use crate::save::file::{from_json, to_json};
use crate::state::same;
use crate::time::Time;
use crate::transform::Transform;

pub(super) const TRANSFORM: &str = "flipstage:transform";
pub(super) const NAME: &str = "flipstage:name";

#[derive(Clone)]
pub(super) struct Label {
    pub name: String,
    pub path: &'static str,
    /// Of what may persist only once, with whether that is a component.
    pub id: Option<(TypeId, bool)>,
}

impl Label {
    /// Whether it says the same again, which does no harm.
    pub fn repeats(&self, other: &Self) -> bool {
        self.name == other.name && self.id.is_some() && self.id == other.id
    }

    pub fn blame(&self, cause: Error) -> Error {
        cause.within(format_args!("`{}`", self.name))
    }
}

/// A component.
#[derive(Clone)]
pub(super) struct PerEntity {
    pub label: Label,
    pub store: fn(&World, Entity) -> Option<Result<Json, Error>>,
    /// Adds it to a description.
    pub describe: fn(Node, &Json) -> Result<Node, Error>,
    /// Sets it, unless the entity has that value.
    pub write: fn(&mut World, Entity, &Json) -> Result<(), Error>,
}

impl PerEntity {
    pub fn of<T: Stored + Bundle + Serialize + DeserializeOwned>(name: &str) -> Self {
        let id = Some((TypeId::of::<T>(), true));
        Self {
            label: Label { name: name.into(), path: type_name::<T>(), id },
            store: |world, entity| world.get::<T>(entity).map(to_json),
            describe: |node, json| Ok(node.with(from_json::<T>(json)?)),
            write: |world, entity, json| {
                world.insert_if_neq(entity, from_json::<T>(json)?).map(drop)
            },
        }
    }

    /// One that is not finite would stop the game once it was loaded.
    pub fn transform() -> Self {
        let describe = |node: Node, json: &Json| match from_json::<Transform>(json)? {
            it if it.affine().is_finite() && it.z.is_finite() => Ok(node.with(it)),
            _ => Err(Error::invalid("it is not finite")),
        };
        Self { describe, ..Self::of::<Transform>(TRANSFORM) }
    }
}

/// Something of which a world has one.
#[derive(Clone)]
pub(super) struct Whole {
    pub label: Label,
    pub turn: Turn,
    pub store: Arc<dyn Fn(&World) -> Option<Result<Json, Error>> + Send + Sync>,
    pub read: fn(&Json) -> Result<Arc<dyn Any + Send + Sync>, Error>,
    pub write: Arc<dyn Fn(&mut World, Option<&Json>) -> Result<(), Error> + Send + Sync>,
    /// A resource as the game starts with it, for a slot from before it persisted.
    pub first: Option<Json>,
}

pub(super) type Undo = Box<dyn FnOnce(&mut World)>;

/// When a load writes it.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    Summary,
    Resource,
    /// With the ways to leave the present one, and to take back a switch that is asked for from now on.
    Mode(fn(&mut World) -> Result<(), Error>, fn(&World) -> Undo),
    Relation,
    Custom,
}

impl Whole {
    pub fn new<T: Serialize + DeserializeOwned + Send + Sync + 'static>(
        name: &str,
        turn: Turn,
        store: impl Fn(&World) -> Option<T> + Send + Sync + 'static,
        write: impl Fn(&mut World, Option<T>) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        let is_unique = !matches!(turn, Turn::Summary | Turn::Custom);
        let id = is_unique.then_some((TypeId::of::<T>(), false));
        Self {
            label: Label { name: name.into(), path: type_name::<T>(), id },
            turn,
            store: Arc::new(move |world| store(world).as_ref().map(to_json)),
            read: |json| Ok(Arc::new(from_json::<T>(json)?)),
            write: Arc::new(move |world, json| write(world, json.map(from_json).transpose()?)),
            first: None,
        }
    }

    pub fn resource<T: Component + Serialize + DeserializeOwned>(name: &str) -> Self {
        let write = |world: &mut World, value: Option<T>| {
            match value {
                Some(value) if world.get_res::<T>().is_some_and(|old| same(old, &value)) => {}
                Some(value) => _ = world.insert_resource(value),
                None => world.remove_resource::<T>(),
            }
            Ok(())
        };
        Self::new(name, Turn::Resource, |world| world.get_res::<T>().cloned(), write)
    }

    /// The game's data may hold ticks, and seeds are made from them.
    pub fn time() -> Self {
        #[derive(Serialize, Deserialize)]
        struct Ticks(u64);

        let store = |world: &World| Some(Ticks(world.res::<Time>().ticks()));
        Self::new("flipstage:ticks", Turn::Resource, store, |world, ticks| {
            ticks.into_iter().for_each(|Ticks(ticks)| world.res_mut::<Time>().go_to(ticks));
            Ok(())
        })
    }

    pub fn mode<M: ModeValue + Serialize + DeserializeOwned>(name: &str) -> Self {
        let store = |world: &World| Some(world.get_res::<Mode<M>>()?.get().clone());
        let hold = |world: &World| -> Undo {
            let held = world.get_res::<Mode<M>>().cloned();
            Box::new(|world| held.into_iter().for_each(|it| _ = world.insert_resource(it)))
        };
        // It has been left already, and leaving it again forgets any switch since then.
        Self::new(name, Turn::Mode(World::leave_mode::<M>, hold), store, |world, mode| {
            mode.map_or(Ok(()), |mode| {
                world.leave_mode::<M>().and_then(|()| world.enter_mode(mode))
            })
        })
    }

    pub fn relation<R: Relation + Serialize + DeserializeOwned>(name: &str) -> Self {
        Self::new(name, Turn::Relation, pairs::<R>, |world, pairs| {
            pairs.into_iter().flatten().try_for_each(|(holder, data, target)| {
                let is_whole = world.is_alive(holder) && world.is_alive(target);
                if is_whole { world.relate(holder, data, target) } else { Ok(()) }
            })
        })
    }
}

/// The name under which each `During` of a mode is stored.
pub(super) fn during(mode: &str) -> String {
    format!("during-{mode}")
}

/// Each target's holders are in their order.
fn pairs<R: Relation>(world: &World) -> Option<Vec<(Entity, R, Entity)>> {
    let targets = world.query_filtered::<Entity, With<Holders<R>>>().into_iter().collect();
    let mut pairs = Vec::new();
    for target in in_spawn_order(world, targets) {
        for holder in world.holders::<R>(target) {
            if world.has::<Persistent>(holder) || world.has::<Persistent>(target) {
                let data = world.relation::<R>(holder, target);
                pairs.extend(data.map(|data| (holder, data.clone(), target)));
            }
        }
    }
    (!pairs.is_empty()).then_some(pairs)
}
