//! How entities, most of which have no name, and their values appear in a message.

use std::fmt::Display;

use flipstage::ecs::{Entity, Key, Name, TypeInfo, World};
use flipstage::menu;
use flipstage::state::Value;
use flipstage_core::{is_built_in, view_name};

/// How many ancestors are asked for a label.
const GENERATIONS: usize = 8;

/// Its name, or else what the game's own components say that it is, or else what it is part of.
pub(crate) fn label(world: &World, entity: Entity) -> Option<String> {
    let line = || std::iter::successors(Some(entity), |child| world.parent(*child));
    own_label(world, entity).or_else(|| {
        let near = line().take(GENERATIONS + 1).find_map(|it| Some((it, own_label(world, it)?)));
        let (top, whole) =
            near.or_else(|| line().find_map(|it| Some((it, view_label(world, it)?))))?;
        let key = line().take_while(|it| *it != top).find_map(|it| world.get::<Key>(it));
        Some(key.map_or_else(
            || format!("part of {whole}"),
            |key| format!("{} in {whole}", shortened(key, 40)),
        ))
    })
}

fn view_label(world: &World, root: Entity) -> Option<String> {
    view_name(world, root).map(|name| format!("view {name}"))
}

/// The label with the id, since labels repeat: `Bird (0v1)`.
pub(crate) fn title(world: &World, entity: Entity) -> String {
    format!("{} ({entity})", label(world, entity).as_deref().unwrap_or("entity"))
}

/// A type's own name, from its path.
pub(crate) fn short_type(path: &str) -> &str {
    path.split('<').next().and_then(|it| it.rsplit("::").next()).unwrap_or(path)
}

/// With dots in place of what follows so many characters.
pub(crate) fn shortened(value: &impl Display, longest: usize) -> String {
    let mut text: String = value.to_string();
    if let Some((end, _)) = text.char_indices().nth(longest) {
        text.replace_range(end.., "...");
    }
    text
}

fn own_label(world: &World, entity: Entity) -> Option<String> {
    if let Some(name) = world.get::<Name>(entity) {
        return Some(name.to_string());
    }
    // The sides of the hierarchy have no path.
    let is_engines = |ty: &TypeInfo<'_>| !ty.path().contains("::") || is_built_in(ty.path());
    let own: Vec<_> = world.types_of(entity).filter(|ty| !is_engines(ty)).collect();
    let has_markers = own.iter().any(TypeInfo::is_marker);
    let telling = own.iter().filter(|ty| ty.is_marker() == has_markers);
    let mut names: Vec<String> = telling.map(TypeInfo::name).collect();
    names.sort();
    names.truncate(2);
    let widget = || {
        menu::widget_of(world, entity)
            .map(|it| format!("{} {}", it.role(), shortened(&it.label(), 40)))
    };
    (!names.is_empty())
        .then(|| names.join("+"))
        .or_else(widget)
        .or_else(|| view_label(world, entity))
}

/// The dump by who holds each part: every entity under its title, then `resources`, `locals` by
/// their systems, and `messages`.
pub(crate) fn owners(world: &World) -> Vec<(String, Value)> {
    let Value::Record(parts) = world.dump() else { return Vec::new() };
    let mut owners = Vec::new();
    for (part, value) in parts {
        match (part.as_str(), value) {
            ("version", _) => {}
            ("entities", Value::List(entities)) => {
                owners.extend(entities.iter().filter_map(|entity| titled(world, entity)));
            }
            ("locals", Value::List(locals)) => owners.push((part, by_system(&locals))),
            (_, value) => owners.push((part, value)),
        }
    }
    owners
}

fn titled(world: &World, entity: &Value) -> Option<(String, Value)> {
    let Value::Text(id) = entity.get("id")? else { return None };
    let (index, generation) = id.split_once('v')?;
    let bits = generation.parse::<u64>().ok()? << 32 | index.parse::<u64>().ok()?;
    Some((title(world, Entity::from_bits(bits)?), entity.get("components")?.clone()))
}

/// A system's locals are neighbours in the dump, and become a list if there are several.
fn by_system(locals: &[Value]) -> Value {
    let systems = locals.chunk_by(|one, other| one.get("system") == other.get("system"));
    let fields = systems.filter_map(|locals| {
        let Value::Text(system) = locals[0].get("system")? else { return None };
        let mut values: Vec<_> = locals.iter().filter_map(|it| it.get("value").cloned()).collect();
        Some((
            system.clone(),
            if values.len() == 1 { values.remove(0) } else { Value::List(values) },
        ))
    });
    Value::Record(fields.collect())
}
