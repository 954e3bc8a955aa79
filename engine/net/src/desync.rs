//! One machine's account of a tick, and where two accounts part.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use flipstage_core::ecs::World;
use flipstage_core::input::InputEvent;
use flipstage_core::state::Value;
use flipstage_core::{Error, ErrorKind, Stage};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// The most fields in a message, and the most characters of one line there.
const SHOWN: usize = 8;
const LONGEST_LINE: usize = 300;

/// Each field's path, such as `ball (3v1).Velocity.x`, and its value.
type Fields = BTreeMap<String, String>;

/// What one machine did in the first tick after which it differed from another. It prints as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Desync {
    desync: u32,
    game: String,
    seed: u64,
    machine: String,
    tick: u64,
    /// The state's hash before the tick.
    before: String,
    /// Each system, with what it changed when the tick was played again.
    systems: Vec<(String, Fields)>,
    after: Fields,
}

impl Desync {
    pub(crate) fn new(
        machine: String,
        tick: u64,
        mut stage: Stage,
        input: &[InputEvent],
        after: Option<&Stage>,
    ) -> Self {
        let before = stage.world().state_hash();
        let trace = Arc::new(Mutex::new((before, fields(stage.world()), Vec::new())));
        let shared = Arc::clone(&trace);
        stage.world_mut().trace(move |world, system| {
            let (hash, known, systems) =
                &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            let mut changes = Fields::new();
            if std::mem::replace(hash, world.state_hash()) != *hash {
                let earlier = std::mem::replace(known, fields(world));
                let now = |path: &str| known.get(path).map_or("absent".into(), String::clone);
                changes.extend(differing(&earlier, known).map(|path| (path.into(), now(path))));
            }
            systems.push((system.to_owned(), changes));
        });
        // A tick that fails has a shorter trace, which is a difference like any other.
        _ = stage.tick(input);
        let systems = std::mem::take(&mut trace.lock().unwrap_or_else(PoisonError::into_inner).2);
        Self {
            desync: VERSION,
            game: stage.name().into(),
            seed: stage.world().seed(),
            machine,
            tick,
            before: format!("{before:016x}"),
            systems,
            after: fields(after.unwrap_or(&stage).world()),
        }
    }

    /// Reads what one prints.
    ///
    /// # Errors
    /// If the text is no such account, or one of a later version.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let refuse = |error| Error::invalid(format!("it is no file of a desync: {error}"));
        let value: serde_json::Value = serde_json::from_str(text).map_err(refuse)?;
        if let Some(version) = value["desync"].as_u64().filter(|it| *it > VERSION.into()) {
            let message =
                format!("it has format version {version}, but this reads up to {VERSION}");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        serde_json::from_value(value).map_err(refuse)
    }

    /// Names the tick, the system, the entities and the fields in which two machines first differ.
    ///
    /// # Errors
    /// If the two are not of one tick of one match.
    pub fn compare(&self, other: &Self) -> Result<String, Error> {
        let title =
            |it: &Self| format!("tick {} of {:?} with the seed {}", it.tick, it.game, it.seed);
        if title(self) != title(other) {
            return Err(Error::invalid(format!(
                "one is of {}, and one of {}",
                title(self),
                title(other)
            )));
        }
        let mut steps = self.systems.iter().zip(&other.systems);
        let parting = steps.find(|(one, two)| self.before == other.before && one != two);
        let (system, one, two, missing) = match parting {
            Some(((system, one), (_, two))) => (Some(system), one, two, "unchanged"),
            // What went wrong did not happen again, so the writer of the field is the best guess.
            None => {
                let paths = Vec::from_iter(differing(&self.after, &other.after).take(SHOWN));
                let writes =
                    |(_, changes): &&(_, Fields)| paths.iter().any(|it| changes.contains_key(*it));
                let writer = self.systems.iter().chain(&other.systems).find(writes);
                (writer.map(|(system, _)| system), &self.after, &other.after, "absent")
            }
        };
        let system = system.map_or(String::new(), |system| format!(", in system `{system}`"));
        let (first, second) = (&self.machine, &other.machine);
        let mut lines =
            vec![format!("{first} and {second} first differ in tick {}{system}", self.tick)];
        for path in differing(one, two).take(SHOWN) {
            let [one, two] = [one, two].map(|it| it.get(path).map_or(missing, String::as_str));
            lines.push(format!("  {path}: {one} for {first}, {two} for {second}"));
        }
        match differing(one, two).count() {
            0 => lines.push("  no value differs, but the order or the ids of entities may".into()),
            1..=SHOWN => {}
            count => lines.push(format!("  and {} more", count - SHOWN)),
        }
        // The files come from players, and this goes to a terminal.
        let plain =
            |line: &String| line.chars().filter(|it| !it.is_control()).take(LONGEST_LINE).collect();
        Ok(lines.iter().map(plain).collect::<Vec<String>>().join("\n"))
    }
}

impl fmt::Display for Desync {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", serde_json::to_string_pretty(self).map_err(|_| fmt::Error)?)
    }
}

fn differing<'a>(one: &'a Fields, other: &'a Fields) -> impl Iterator<Item = &'a str> {
    let paths = BTreeSet::from_iter(one.keys().chain(other.keys()));
    paths.into_iter().filter(|path| one.get(*path) != other.get(*path)).map(String::as_str)
}

fn fields(world: &World) -> Fields {
    let (mut waiting, mut fields) = (vec![(String::new(), world.dump())], Fields::new());
    let text = |value: &Value, name: &str| match value.get(name) {
        Some(Value::Text(text)) if !text.is_empty() => text.clone(),
        _ => "entity".into(),
    };
    while let Some((path, value)) = waiting.pop() {
        match value {
            Value::List(entities) if path == "entities" => {
                waiting.extend(entities.iter().filter_map(|it| {
                    Some((
                        format!("{} ({})", text(it, "name"), text(it, "id")),
                        it.get("components")?.clone(),
                    ))
                }))
            }
            Value::List(items) if !items.is_empty() => {
                waiting
                    .extend((0..).zip(items).map(|(index, it)| (format!("{path}[{index}]"), it)));
            }
            Value::Record(parts) if !parts.is_empty() => {
                let dot = if path.is_empty() { "" } else { "." };
                waiting
                    .extend(parts.into_iter().map(|(name, it)| (format!("{path}{dot}{name}"), it)));
            }
            value => _ = fields.insert(path, value.to_string()),
        }
    }
    fields
}
