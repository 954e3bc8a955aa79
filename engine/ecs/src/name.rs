//! Names of entities, and the index that finds them.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use flipstage_state::State;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::bundle::{Sink, TypeList};
use crate::storage::ComponentType;
use crate::{Bundle, Component, Entity, Stored};

/// What an entity is called in errors, dumps and [`World::named`](crate::World::named).
///
/// Names are indexed, so one is changed by inserting another, never through `&mut`.
#[derive(State, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(Arc<str>);

impl Name {
    /// A name. Several entities may share one.
    pub fn new(name: impl AsRef<str>) -> Self {
        Self(name.as_ref().into())
    }

    /// The name as text. A `Name` also dereferences to it.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self
    }
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<String> for Name {
    fn from(name: String) -> Self {
        Self::new(name)
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from).map(Self::new)
    }
}

impl Stored for Name {
    const TYPE: &'static ComponentType =
        &ComponentType::of::<Self>("Name", crate::component::key("", 0, 0, "Name"));
}

impl Bundle for Name {
    fn types(types: &mut TypeList) {
        types.0.push(Self::TYPE);
    }

    fn put(self, sink: &mut impl Sink) {
        sink.put(self);
    }
}

/// Never applies. It is here so that `&mut Name` is refused with the right advice. The compiler
/// shows that only if the bound is on another type than `Name`.
#[doc(hidden)]
impl Component for Name
where
    for<'a> &'a str: RenamedInPlace,
{
    const NAME: &'static str = "Name";
}

#[diagnostic::on_unimplemented(
    message = "a `Name` cannot be changed in place, because the world keeps an index of names",
    label = "writes a name",
    note = "insert another: `commands.insert(entity, Name::new(\"...\"))`"
)]
pub trait RenamedInPlace {}

/// See [`Names::describe`](crate::Names::describe).
pub(crate) fn describe(entity: Entity, name: Option<&Name>) -> String {
    match name {
        Some(name) => format!("entity {:?} ({entity})", name.as_str()),
        None => format!("entity {entity}"),
    }
}

/// How many names are remembered after they were given up.
const MOST_FORMER: usize = 256;

#[derive(Clone, Default)]
pub(crate) struct NameIndex {
    /// By a digest of the name and then by spawn order, so that a search compares only numbers and
    /// needs no `Name` of its own.
    present: BTreeMap<(u64, u64), (Name, Entity)>,
    /// The digests of the first names that were given up. They decide nothing but warnings.
    former: FxHashSet<u64>,
}

impl NameIndex {
    /// `order` is the entity's place in spawn order.
    pub fn rename(&mut self, entity: Entity, order: u64, old: Option<Name>, new: Option<Name>) {
        if let Some(old) = old {
            let old = digest(&old);
            self.present.remove(&(old, order));
            if self.former.len() < MOST_FORMER {
                self.former.insert(old);
            }
        }
        self.present.extend(new.map(|new| ((digest(&new), order), (new, entity))));
    }

    pub fn was_given_up(&self, name: &str) -> bool {
        self.former.contains(&digest(name))
    }

    /// The earliest spawned of the entities called `name`.
    pub fn find(&self, name: &str) -> Option<Entity> {
        self.bearers(name).next()
    }

    /// All of them, the earliest first.
    pub fn bearers(&self, name: impl Deref<Target = str>) -> impl Iterator<Item = Entity> {
        let wanted = digest(&name);
        let alike =
            self.present.range((wanted, 0)..).take_while(move |((own, _), _)| *own == wanted);
        alike.filter_map(move |(_, (found, entity))| (**found == *name).then_some(*entity))
    }
}

/// FNV-1a. Names that share a digest only take longer to find.
fn digest(name: &str) -> u64 {
    let mix = |digest: u64, byte: u8| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    name.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}
