//! The text of a slot, and whether this build can load it. `docs/worlds.md` defines it.

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::addresses::{keeper, number};
use super::kinds::{NAME, Turn};
use super::{Persist, migration};
use crate::ecs::{Addresses, Node, World};
use crate::save::file::{self, MARKED, other_version};
use crate::{Error, ErrorKind};

#[derive(Default, Serialize, Deserialize)]
#[serde(expecting = "a saved world")]
pub(super) struct Contents {
    pub serial: u64,
    /// All that the build which wrote it would have stored, had it been there.
    pub names: Vec<String>,
    pub values: Map<String, Json>,
    pub entities: Vec<Record>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub thumbnail: String,
    #[serde(skip)]
    pub is_migrated: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an entity")]
pub(super) struct Record {
    /// Its address, and the entity's place among its children.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<(String, u32)>,
    pub components: Map<String, Json>,
}

pub(super) type Summary = Arc<dyn Any + Send + Sync>;

/// The text of a slot, which is an empty one without `contents`.
pub(super) fn encode(contents: Option<&Contents>, persist: &Persist) -> String {
    let (version, data) = (persist.own_version(), serde_json::to_string(&contents));
    let data = data.expect("it is made of JSON values");
    format!("{{\"flipstage-save\":{MARKED},\"version\":{version},\"data\":{data}}}\n")
}

/// What a game and its recordings are given in place of a file that is no JSON, or cannot be read.
pub(crate) fn stand_in(cause: &Error) -> String {
    let key = if cause.kind() == ErrorKind::Io { "unreadable" } else { "damaged" };
    json!({ key: cause.to_string() }).to_string()
}

/// Whether the text is that of an empty slot, or of one that this build can load.
pub(crate) fn examine(text: &str, persist: &Persist) -> Result<(), Error> {
    decode(text, persist).map(drop)
}

/// Migrates the contents and tries them out. No message depends on how the text is laid out, since
/// a recording changes that.
pub(super) fn decode(
    text: &str,
    persist: &Persist,
) -> Result<Option<(Contents, Option<Summary>)>, Error> {
    let mut whole: Json = file::parse(text)?;
    for (key, kind) in [("unreadable", ErrorKind::Io), ("damaged", ErrorKind::Invalid)] {
        if let Some(cause) = whole[key].as_str() {
            return Err(Error::new(kind, cause));
        }
    }
    let data = whole.get_mut("data").map(Json::take);
    let version = file::version(&whole.to_string())?;
    let Some(data) = data.filter(|data| !data.is_null()) else { return Ok(None) };
    let own = persist.own_version();
    let is_missing = |step: &u32| persist.migrations.iter().all(|(from, _)| from != step);
    if let Some(step) = (version..own).find(is_missing).or((version > own).then_some(version)) {
        return Err(file::no_migration(step, own, "upgrade_from"));
    }
    let mut contents: Contents = serde_json::from_value(data).map_err(file::invalid)?;
    contents.is_migrated = version != own;
    migration::run(&mut contents, version, persist)?;
    contents.check_names(persist)?;
    let summary = contents.rehearse(persist)?;
    Ok(Some((contents, summary)))
}

impl Contents {
    pub fn knows(&self, name: &str) -> bool {
        self.names.iter().any(|known| known == name)
    }

    fn check_names(&self, persist: &Persist) -> Result<(), Error> {
        let mut components = self.entities.iter().flat_map(|record| record.components.keys());
        let unknown = components
            .find(|name| persist.components.iter().all(|kind| kind.label.name != **name))
            .or(self
                .values
                .keys()
                .find(|name| persist.wholes.iter().all(|kind| kind.label.name != **name)));
        unknown.map_or(Ok(()), |name| {
            Err(other_version(format!("it has `{name}`, which this game does not persist")))
        })
    }

    /// Reads every value, and relates blank entities in a world of their own. So a load that has
    /// begun finds no fault.
    fn rehearse(&self, persist: &Persist) -> Result<Option<Summary>, Error> {
        let (mut world, mut addresses) = (World::new(), Addresses::default());
        let blanks = world.spawn_batch(self.entities.iter().map(|_| ()));
        number(&mut addresses, &blanks);
        for (index, (record, blank)) in self.entities.iter().zip(blanks).enumerate() {
            let blame =
                |cause: Error| cause.within(record.title(index)).of_kind(ErrorKind::Invalid);
            let above = record.parent.as_ref().map_or("", |(parent, _)| keeper(parent));
            let is_placed = above.is_empty()
                || addresses.find(above).is_some_and(|it| world.set_parent(blank, it).is_ok());
            if !is_placed {
                return Err(blame(Error::invalid("its parent is missing, or is below it")));
            }
            addresses.apply(|| record.describe(persist)).map(drop).map_err(blame)?;
        }
        let mut summary = None;
        for kind in &persist.wholes {
            let Some(json) = self.values.get(&kind.label.name) else { continue };
            let tried = addresses.apply(|| match kind.turn {
                Turn::Summary => (kind.read)(json).map(|it| summary = Some(it)),
                Turn::Relation => (kind.write)(&mut world, Some(json)),
                _ => (kind.read)(json).map(drop),
            });
            tried.map_err(|cause| kind.label.blame(cause).of_kind(ErrorKind::Invalid))?;
        }
        Ok(summary)
    }
}

impl Record {
    /// Its stored components.
    pub fn describe(&self, persist: &Persist) -> Result<Node, Error> {
        persist.components.iter().try_fold(Node::new(), |node, kind| {
            let Some(json) = self.components.get(&kind.label.name) else { return Ok(node) };
            (kind.describe)(node, json).map_err(|cause| kind.label.blame(cause))
        })
    }

    fn title(&self, index: usize) -> String {
        self.components.get(NAME).map_or(format!("entity {index}"), |it| format!("entity {it}"))
    }
}
