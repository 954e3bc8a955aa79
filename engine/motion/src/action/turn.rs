//! What one action has used of a tick.
//!
//! A step that reaches the game's own code is an errand. The player breaks off for it and goes on
//! afterwards, so that meanwhile the action's progress is in the world, where a snapshot finds it.

use flipstage_core::Error;
use flipstage_core::ecs::{Entity, World};
use flipstage_core::time::{Pace, UNITS_IN_A_TICK};

use super::deed::Deed;
use super::tween::{Carry, Stride, Tween};

pub(super) struct Turn {
    /// What remains of the tick.
    pub left: u64,
    pub steps: u32,
    /// The pace of the node's parent and its own, once the player has broken off.
    pub paces: Option<(Pace, Pace)>,
    /// Where the player broke off in each enclosing group and repeat, the outermost last.
    pub bookmarks: Vec<Bookmark>,
    /// What it broke off for, and on which node.
    pub errand: Option<(Entity, Errand)>,
    /// How the errand went, until the player is back at its step.
    pub report: Option<Result<(), Error>>,
}

impl Turn {
    pub fn new() -> Self {
        let bookmarks = Vec::new();
        Self { left: UNITS_IN_A_TICK, steps: 0, paces: None, bookmarks, errand: None, report: None }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Bookmark {
    Group { turn: usize, given: u64, least_left: u64 },
    Lap { is_whole: bool, given: u64 },
}

pub(super) enum Errand {
    Deed { deed: Deed, backwards: bool },
    Custom(Tween, Stride),
}

impl Errand {
    pub fn run(self, world: &mut World, entity: Entity) -> Result<(), Error> {
        match self {
            Self::Deed { deed, backwards } => deed.perform(world, entity, backwards),
            Self::Custom(tween, stride) => {
                tween.apply(world, entity, &stride, &mut Carry::default())
            }
        }
    }
}
