//! Any field of a world by two names, for the inspector and the tests that it records: its owner's, and a
//! path such as `Transform.position.x`.

use crate::ecs::{Entity, Name, World, short_name};
use crate::is_built_in;
use crate::state::{State, Value};

/// The owner of the resources.
pub const RESOURCES: &str = "resources";

/// A list is shown item by item if it prints longer than this, up to so many items.
const LONGEST_LINE: usize = 48;
const MOST_ITEMS: usize = 64;

/// Its name if no other entity has that, and else its id.
pub fn owner_name(world: &World, entity: Entity) -> String {
    let name = world.get::<Name>(entity).map(Name::as_str);
    let is_own = |name: &&str| {
        *name != RESOURCES
            && world.query::<&Name>().iter().filter(|it| it.as_str() == *name).count() == 1
    };
    name.filter(is_own).map_or_else(|| entity.to_string(), String::from)
}

/// The entity with this name or id.
pub fn find_owner(world: &World, owner: &str) -> Option<Entity> {
    let by_id = || {
        let (index, generation) = owner.split_once('v')?;
        let bits = u64::from(generation.parse::<u32>().ok()?) << 32
            | u64::from(index.parse::<u32>().ok()?);
        Entity::from_bits(bits).filter(|it| world.is_alive(*it))
    };
    world.named(owner).or_else(by_id)
}

/// One field, or a whole component or resource.
pub fn field(world: &World, owner: &str, path: &str) -> Option<Value> {
    let mut steps = path.split('.');
    let name = steps.next()?;
    let (_, whole) = values(world, owner, &|it| it == name).pop()?;
    let found = steps.try_fold(&whole, |value, step| match value {
        Value::List(items) => items.get(step.parse::<usize>().ok()?),
        _ => value.get(step),
    });
    found.cloned()
}

/// All of an owner's fields, with their paths, and the game's own first. Vectors and short lists are one field each.
pub fn fields(world: &World, owner: &str) -> Vec<(String, Value)> {
    let (mut waiting, mut found) = (values(world, owner, &|_| true), Vec::new());
    waiting.reverse();
    let is_number =
        |it: &Value| matches!(it, Value::F32(_) | Value::Unsigned(_) | Value::Negative(_));
    while let Some((path, value)) = waiting.pop() {
        let parts = match value {
            Value::Record(parts)
                if !parts.iter().all(|(name, it)| name.len() == 1 && is_number(it)) =>
            {
                parts
            }
            Value::List(items)
                if items.len() > MOST_ITEMS
                    || items.iter().map(|it| it.to_string().len()).sum::<usize>()
                        > LONGEST_LINE =>
            {
                (0..MOST_ITEMS).map(|index| index.to_string()).zip(items).collect()
            }
            value => {
                found.push((path, value));
                continue;
            }
        };
        waiting
            .extend(parts.into_iter().rev().map(|(name, part)| (format!("{path}.{name}"), part)));
    }
    found
}

fn values(world: &World, owner: &str, is_wanted: &dyn Fn(&str) -> bool) -> Vec<(String, Value)> {
    let describe = |path: &str, value: &dyn State| {
        let name = Some(short_name(path)).filter(|name| is_wanted(name))?;
        let is_own = path.contains("::") && !is_built_in(path);
        Some(((!is_own, name != "Transform"), name, Value::of(value)))
    };
    let mut all: Vec<_> = match find_owner(world, owner) {
        _ if owner == RESOURCES => {
            world.inspect_resources().filter_map(|(path, it)| describe(path, &it)).collect()
        }
        Some(entity) => {
            world.inspect(entity).filter_map(|(path, it)| describe(path, &it)).collect()
        }
        None => Vec::new(),
    };
    all.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
    all.into_iter().map(|(_, name, value)| (name, value)).collect()
}
