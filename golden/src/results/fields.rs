//! A world as a flat list of fields, and what changed in it from one look to the next.

use std::collections::{BTreeMap, HashMap};

use flipstage::ecs::World;
use flipstage::state::Value;

use crate::label::{owners, shortened};

/// A timeline shows the earliest entities up to this number.
pub(super) const MOST_ENTITIES: usize = 400;
/// And of each, or of all resources together, this many fields of up to so many characters.
const MOST_FIELDS: usize = 200;
const LONGEST_VALUE: usize = 160;

/// What follows the entities among the owners: resources, locals and messages.
const OTHER_OWNERS: usize = 3;

#[derive(Default)]
pub(super) struct Fields {
    /// The owner and the path of each field that was ever seen.
    pub names: Vec<(String, String)>,
    numbers: HashMap<(String, String), usize>,
    values: BTreeMap<usize, String>,
}

impl Fields {
    /// The fields whose values are new since the last call, by number, and `None` for those that went.
    pub fn changes(&mut self, world: &World) -> Vec<(usize, Option<String>)> {
        let mut owners = owners(world);
        let entities = owners.len().saturating_sub(OTHER_OWNERS);
        owners.drain(entities.min(MOST_ENTITIES)..entities);
        let mut values = BTreeMap::new();
        for (owner, value) in owners {
            for (path, text) in leaves(&value) {
                values.insert(self.number((owner.clone(), path)), text);
            }
        }
        let gone = self.values.keys().filter(|number| !values.contains_key(number));
        let new = values.iter().filter(|(number, text)| self.values.get(number) != Some(text));
        let new = new.map(|(number, text)| (*number, Some(text.clone())));
        let changes = gone.map(|number| (*number, None)).chain(new).collect();
        self.values = values;
        changes
    }

    fn number(&mut self, name: (String, String)) -> usize {
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone());
            self.names.len() - 1
        })
    }
}

/// Records are taken apart, and all else is one value.
fn leaves(owner: &Value) -> Vec<(String, String)> {
    let (mut waiting, mut leaves) = (vec![(String::new(), owner)], Vec::new());
    while leaves.len() < MOST_FIELDS
        && let Some((path, value)) = waiting.pop()
    {
        match value {
            Value::Record(fields) => {
                let dot = if path.is_empty() { "" } else { "." };
                let named =
                    fields.iter().map(|(name, field)| (format!("{path}{dot}{name}"), field));
                waiting.extend(named.rev());
            }
            Value::Null if !path.contains('.') => leaves.push((path, String::new())),
            _ => leaves.push((path, shortened(value, LONGEST_VALUE))),
        }
    }
    leaves
}
