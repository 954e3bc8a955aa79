//! What a player would notice of a world, in a form that has no ids in it.

use std::collections::HashMap;
use std::iter::successors;

use flipstage::ecs::{Entity, Name, World};
use flipstage::save::Persistent;
use flipstage::state::{State, Value, hash};
use flipstage_core::host::persisted_types;
use flipstage_core::is_built_in;

use crate::label::label;

// The engine's components go by their names here, since some of them depend on features.
const LOOKS: &[&str] = &["Sprite", "Shape", "Text", "Mesh", "Light", "Monitor", "Fog"];
/// Those that change how a node is seen or pointed at.
const MANNERS: &[&str] =
    &["Hidden", "SortByY", "SortOffset", "CameraLayers", "Viewport", "Pointable"];
const ANIMATORS: &[&str] = &["Action", "Actions", "Animation", "Wire", "Constraint"];
/// Those that count on any entity.
const SOLIDS: &[&str] = &["Collider", "Body", "TileMap", "Fog"];
/// Those that hold a game's own data.
const WRAPPERS: &[&str] = &["Mode", "During", "Targets"];

/// Looks at one world, tick after tick.
pub(super) struct Watcher {
    /// What each persistent entity is called, for as long as it lives.
    titles: HashMap<Entity, String>,
    counts: HashMap<String, u32>,
    persisted: Vec<&'static str>,
    ignored: Vec<&'static str>,
}

type Fields = Vec<(String, Value)>;

impl Watcher {
    /// The persistent entities are called as those of `original` are, which come in the same order.
    pub fn new(world: &World, original: &World, ignored: &[&'static str]) -> Self {
        let (titles, counts) = Default::default();
        let mut watcher =
            Self { titles, counts, persisted: persisted_types(world), ignored: ignored.into() };
        for (entity, model) in persistent(world).zip(persistent(original)) {
            watcher.entitle(entity, label(original, model));
        }
        watcher
    }

    /// Names the entities that are new, and adds to `animated` those whose looks are not compared.
    pub fn catch_up(&mut self, world: &World, animated: &mut Vec<String>) {
        for entity in persistent(world) {
            if !self.titles.contains_key(&entity) {
                self.entitle(entity, label(world, entity));
            }
            let title = &self.titles[&entity];
            if has(world, entity, ANIMATORS) && !animated.contains(title) {
                animated.push(title.clone());
            }
        }
    }

    pub fn look(&self, world: &World, animated: &[String]) -> Value {
        let mut owners: Fields = Vec::new();
        let resources = world.inspect_resources().filter(|(path, _)| self.is_data(path));
        let resources = resources.map(|(path, value)| self.field(world, path, &value));
        owners.push(("resources".into(), Value::Record(resources.collect())));
        let mut scenery: Vec<(String, String, Value)> = Vec::new();
        for entity in entities(world) {
            if let Some(title) = self.titles.get(&entity) {
                owners.push((title.clone(), self.stored(world, entity, animated.contains(title))));
            } else if let Some(value) = self.scenery(world, entity) {
                scenery.push((self.title(world, entity), value.to_string(), value));
            }
        }
        // Scenery is built anew, and in whatever order.
        scenery.sort_by(|one, other| (&one.0, &one.1).cmp(&(&other.0, &other.1)));
        for alike in scenery.chunk_by(|one, other| one.0 == other.0) {
            let numbered = alike.iter().zip(1..);
            owners.extend(numbered.map(|(it, number)| (nth(&it.0, number), it.2.clone())));
        }
        Value::Record(owners)
    }

    fn entitle(&mut self, entity: Entity, label: Option<String>) {
        let label = label.unwrap_or_else(|| "entity".into());
        let count = self.counts.entry(label.clone()).or_default();
        *count += 1;
        self.titles.insert(entity, nth(&label, *count));
    }

    fn title(&self, world: &World, entity: Entity) -> String {
        if let Some(title) = self.titles.get(&entity) {
            return title.clone();
        }
        let name = world.get::<Name>(entity).map(Name::to_string);
        match lineage(world, entity).find_map(|above| self.titles.get(&above)) {
            Some(keeper) => format!("{} of {keeper}", name.as_deref().unwrap_or("part")),
            None if !world.is_alive(entity) => "a dead entity".into(),
            None => format!("{} (not Persistent)", label(world, entity).unwrap_or("entity".into())),
        }
    }

    fn stored(&self, world: &World, entity: Entity, is_animated: bool) -> Value {
        let mut fields = self.fields(world, entity, &|path| {
            // The solver's guesses are not stored, so speeds differ a little. Places show what matters.
            (self.is_data(path) && !is_one_of(path, &["Velocity"]))
                || path == "Parent"
                || is_one_of(path, SOLIDS)
                || ((is_one_of(path, LOOKS) || is_one_of(path, MANNERS)) && !is_animated)
        });
        let (mut waiting, mut is_drawn) = (vec![entity], false);
        while let Some(node) = waiting.pop().filter(|_| !is_drawn) {
            is_drawn = has(world, node, LOOKS);
            waiting.extend(world.children(node).filter(|child| !self.titles.contains_key(child)));
        }
        fields.push(("is drawn".into(), Value::Bool(is_drawn)));
        Value::Record(fields)
    }

    /// An entity that is not stored counts if it is solid, or has data of the game's own.
    fn scenery(&self, world: &World, entity: Entity) -> Option<Value> {
        let mut paths = world.inspect(entity).map(|(path, _)| path).filter(|it| !self.ignores(it));
        let is_solid = paths.by_ref().any(|path| is_one_of(path, SOLIDS));
        let is_own = |(path, _)| !is_engines(path) && !self.ignores(path);
        if !is_solid && !world.inspect(entity).any(is_own) {
            return None;
        }
        let is_free = |node| !has(world, node, &["Hud", "Camera", "Parallax"]);
        let has_place =
            is_solid || (!has(world, entity, ANIMATORS) && lineage(world, entity).all(is_free));
        Some(Value::Record(self.fields(world, entity, &|path| match path {
            _ if is_one_of(path, &["Transform"]) => has_place,
            _ if is_one_of(path, &["EntityRng", "Velocity"]) => false,
            _ => self.is_data(path) || is_one_of(path, SOLIDS),
        })))
    }

    fn fields(&self, world: &World, entity: Entity, is_wanted: &dyn Fn(&str) -> bool) -> Fields {
        let parts =
            world.inspect(entity).filter(|(path, _)| is_wanted(path) && !self.ignores(path));
        let mut fields: Fields = parts.map(|(path, it)| self.field(world, path, &it)).collect();
        fields.sort_by(|one, other| one.0.cmp(&other.0));
        fields
    }

    fn field(&self, world: &World, path: &str, state: &dyn State) -> (String, Value) {
        let mut value = match path {
            _ if is_one_of(path, &["TileMap"]) => Value::Unsigned(hash(state).into()),
            _ if is_one_of(path, &["Mode"]) => {
                Value::of(state).get("current").cloned().unwrap_or(Value::Null)
            }
            _ => Value::of(state),
        };
        self.retitle(world, &mut value);
        let words = path.split_inclusive(['<', ',', '(', ' ']);
        (words.filter_map(|word| word.rsplit("::").next()).collect(), value)
    }

    /// Puts titles in the place of ids, and says whether there were any.
    fn retitle(&self, world: &World, value: &mut Value) -> bool {
        match value {
            Value::Text(text) => entity(text).map(|it| *text = self.title(world, it)).is_some(),
            Value::Record(fields) => {
                fields
                    .iter_mut()
                    .filter_map(|(_, it)| self.retitle(world, it).then_some(()))
                    .count()
                    > 0
            }
            Value::List(items) => {
                let count = items.iter_mut().filter_map(|it| self.retitle(world, it).then_some(()));
                let count = count.count();
                // It may be a map or a set, which is in the order of ids.
                if count == items.len() {
                    items.sort_by_cached_key(Value::to_string);
                }
                count > 0
            }
            _ => false,
        }
    }

    fn is_data(&self, path: &str) -> bool {
        let is_data =
            !is_engines(path) || self.persisted.contains(&path) || is_one_of(path, WRAPPERS);
        is_data && !self.ignores(path)
    }

    fn ignores(&self, path: &str) -> bool {
        self.ignored.contains(&path)
    }
}

fn entities(world: &World) -> Vec<Entity> {
    let mut entities: Vec<Entity> = world.query::<Entity>().into_iter().collect();
    entities.sort_by_cached_key(|entity| world.spawn_order(*entity));
    entities
}

fn persistent(world: &World) -> impl Iterator<Item = Entity> {
    entities(world).into_iter().filter(|entity| world.has::<Persistent>(*entity))
}

fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    successors(Some(entity), |below| world.parent(*below))
}

/// The sides of the hierarchy have no path.
fn is_engines(path: &str) -> bool {
    !path.contains("::") || is_built_in(path)
}

fn is_one_of(path: &str, names: &[&str]) -> bool {
    let name = path.split('<').next().and_then(|path| path.rsplit("::").next());
    is_built_in(path) && name.is_some_and(|name| names.contains(&name))
}

fn has(world: &World, entity: Entity, names: &[&str]) -> bool {
    world.inspect(entity).any(|(path, _)| is_one_of(path, names))
}

fn nth(title: &str, number: u32) -> String {
    if number == 1 { title.into() } else { format!("{title} #{number}") }
}

fn entity(text: &str) -> Option<Entity> {
    let (index, generation) = text.split_once('v')?;
    let (index, generation) = (index.parse::<u32>().ok()?, generation.parse::<u32>().ok()?);
    Entity::from_bits(u64::from(generation) << 32 | u64::from(index))
}
