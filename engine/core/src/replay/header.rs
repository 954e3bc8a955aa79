//! What a replay says before its first tick.

use std::collections::BTreeSet;

use crate::save::Saves;

/// What the test that failed had beside this input, without which the failure does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// A check that its test runs after each tick.
    Invariant,
    /// A change that its test makes to the world.
    Arrangement,
    /// A check that only a guided search makes.
    Search,
}

impl Need {
    pub(super) const ALL: [Self; 3] = [Self::Invariant, Self::Arrangement, Self::Search];

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Invariant => "invariant",
            Self::Arrangement => "arrangement",
            Self::Search => "search",
        }
    }
}

/// What a replay says of its origin. A typed one may say any of it, or none.
#[derive(Clone, Debug, Default)]
pub(super) struct Header {
    pub engine: Option<String>,
    pub game: Option<String>,
    pub seed: Option<u64>,
    pub saves: Saves,
    pub needs: BTreeSet<Need>,
}
