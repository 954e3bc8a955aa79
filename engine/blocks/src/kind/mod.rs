//! What a block is.

mod orientation;
mod solidity;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use flipstage_core::Error;
use flipstage_core::state::{State, Visitor};

use crate::quote::quoted;

/// The most bytes in a kind's text.
const LONGEST: usize = 512;

/// A Minecraft block id with any block states, such as `oak_stairs[facing=east,half=top]`.
///
/// Only the spelling is checked, so the blocks of any version or mod can be named. A kind prints in
/// one form: without `minecraft:`, and with its states in alphabetical order.
///
/// ```
/// use flipstage::blocks::Kind;
///
/// let stairs = Kind::new("minecraft:oak_stairs[half=top, facing=east]")?;
/// assert_eq!(stairs.to_string(), "oak_stairs[facing=east,half=top]");
/// assert_eq!((stairs.id(), stairs.state("half")), ("oak_stairs", Some("top")));
/// # Ok::<(), flipstage_blocks::BlocksError>(())
/// ```
// The text of each kind is kept once, for good. A reference to a reference is one word, not two,
// which counts in ten million blocks.
#[derive(Clone, Copy, Eq, PartialOrd, Ord)]
pub struct Kind(&'static &'static str);

impl Kind {
    /// Nothing, as a block.
    pub const AIR: Self = Self(&"air");
    /// What shapes are made of.
    pub const COBBLESTONE: Self = Self(&"cobblestone");
    /// What a [`floor`](crate::floor) is made of.
    pub const OAK_PLANKS: Self = Self(&"oak_planks");
    pub(crate) const STRUCTURE_VOID: Self = Self(&"structure_void");

    /// Reads `id`, `namespace:id`, or either with `[name=value,...]` after it.
    ///
    /// # Errors
    /// If the text is anything else, or longer than 512 bytes.
    pub fn new(text: impl AsRef<str>) -> Result<Self, Error> {
        let text = text.as_ref();
        parse(text)
            .map_err(|cause| cause.within(format_args!("{} is not a kind of block", quoted(text))))
    }

    /// The id, which has a namespace only if that is not `minecraft`.
    pub fn id(self) -> &'static str {
        self.0.split_once('[').map_or(self.0, |(id, _)| id)
    }

    /// The names and values of its states, in alphabetical order.
    pub(crate) fn states(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let list = self.0[self.id().len()..].trim_matches(['[', ']']);
        list.split(',').filter_map(|state| state.split_once('='))
    }

    /// The value of one state, if it is given.
    pub fn state(self, name: &str) -> Option<&'static str> {
        self.states().find(|&(given, _)| given == name).map(|(_, value)| value)
    }

    /// `minecraft:` if the id lacks a namespace, and otherwise nothing.
    pub(crate) fn implied_namespace(self) -> &'static str {
        if self.id().contains(':') { "" } else { "minecraft:" }
    }

    /// `text` must be as [`spell`] gives it.
    fn intern(text: String) -> Self {
        static KNOWN: Mutex<BTreeSet<Interned>> = Mutex::new(BTreeSet::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = known.get(text.as_str()) {
            return found.0;
        }
        let kind = Self(Box::leak(Box::new(&*text.leak())));
        known.insert(Interned(kind));
        kind
    }
}

/// A kind that a set can find by its text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Interned(Kind);

impl std::borrow::Borrow<str> for Interned {
    fn borrow(&self) -> &str {
        self.0.as_ref()
    }
}

fn parse(text: &str) -> Result<Kind, Error> {
    if text.len() > LONGEST {
        return Err(Error::invalid(format!("it is longer than {LONGEST} bytes")));
    }
    let (id, list) = match text.split_once('[') {
        Some((id, rest)) => (
            id,
            rest.strip_suffix(']').ok_or_else(|| Error::invalid("its states must end with `]`"))?,
        ),
        None => (text, ""),
    };
    check_id(id)?;
    let mut states = BTreeMap::new();
    for state in list.split_terminator(',') {
        let (name, value) = state
            .split_once('=')
            .ok_or_else(|| Error::invalid("write each state as `name=value`"))?;
        let (name, value) = (name.trim_matches(' '), value.trim_matches(' '));
        check_state(name, value)?;
        if states.insert(name, value).is_some() {
            return Err(Error::invalid(format!("it gives the state `{name}` twice")));
        }
    }
    Ok(Kind::intern(spell(id.strip_prefix("minecraft:").unwrap_or(id), &states)))
}

fn check_id(id: &str) -> Result<(), Error> {
    let (namespace, path) = id.split_once(':').unwrap_or(("minecraft", id));
    let starts_well = path.starts_with(|first: char| first.is_ascii_alphanumeric());
    if is_word(namespace, "_.-") && is_word(path, "_.-/") && starts_well {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "the id {} must be lower case and without spaces, like `oak_log` or `some_mod:marble`",
        quoted(id)
    )))
}

fn check_state(name: &str, value: &str) -> Result<(), Error> {
    match [name, value].into_iter().find(|word| !is_word(word, "_")) {
        Some(word) => Err(Error::invalid(format!(
            "{} in a state must be a word of a-z, 0-9 and _",
            quoted(word)
        ))),
        None => Ok(()),
    }
}

/// Whether there is some text, all of lower-case letters, digits and these signs.
pub(crate) fn is_word(text: &str, signs: &str) -> bool {
    let is_allowed = |sign: char| matches!(sign, 'a'..='z' | '0'..='9') || signs.contains(sign);
    !text.is_empty() && text.chars().all(is_allowed)
}

fn spell<Value: fmt::Display>(id: &str, states: &BTreeMap<&str, Value>) -> String {
    let states: Vec<_> = states.iter().map(|(name, value)| format!("{name}={value}")).collect();
    if states.is_empty() { id.into() } else { format!("{id}[{}]", states.join(",")) }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0) || self.0 == other.0
    }
}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl AsRef<str> for Kind {
    fn as_ref(&self) -> &str {
        self.0
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(text)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.0)
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.0)
    }
}

impl State for Kind {
    fn visit(&self, visitor: &mut Visitor) {
        self.0.visit(visitor);
    }
}
