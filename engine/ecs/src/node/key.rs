//! Identity among siblings.

use std::fmt;
use std::sync::Arc;

use flipstage_state::{State, Value, hash};

use crate::Component;

/// Tells a node from its siblings, whatever their order. Make one with [`Key()`].
#[derive(Component, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    hash: u64,
    text: Arc<str>,
}

/// The [`Key`](struct@Key) for any value: a number, a string, an entity, a tuple of them.
#[expect(non_snake_case, reason = "it reads as the component's constructor")]
pub fn Key(value: impl State) -> Key {
    Key { hash: hash(&value), text: Value::of(&value).to_string().into() }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(out)
    }
}
