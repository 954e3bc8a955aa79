//! How entities, most of which have no name, and their values appear in a message.

use flipstage::ecs::{Entity, World};
pub(crate) use flipstage::menu::{label, shortened};
use flipstage::state::Value;
use flipstage_core::host::find_owner;

/// The label with the id, since labels repeat: `Bird (0v1)`.
pub(crate) fn title(world: &World, entity: Entity) -> String {
    format!("{} ({entity})", label(world, entity).as_deref().unwrap_or("entity"))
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
    Some((title(world, find_owner(world, id)?), entity.get("components")?.clone()))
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
