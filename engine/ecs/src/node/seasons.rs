//! Which nodes of a description its modes let be there.

use std::collections::BTreeMap;
use std::sync::Arc;

use flipstage_state::hash;

use super::{Node, Part};
use crate::mode::Season;
use crate::{Entity, World};

/// The season of a node that is tied to no mode.
const ALWAYS: Season = Season::On(0);

/// What a [`Mount`](super::Mount) remembers of the [`During`](crate::During) in its descriptions.
#[derive(Clone, Default)]
pub(super) struct Seasons {
    /// Each distinct one, by its hash, and how its mode last stood.
    watched: BTreeMap<u64, (Arc<dyn Part>, Option<Season>)>,
    /// For each entity that is described with one, the season in which it was last seen alive.
    lived: BTreeMap<Entity, Season>,
}

impl Seasons {
    /// Whether one of the modes was entered or left since `catch_up`.
    pub fn have_turned(&self, world: &World) -> bool {
        self.watched.values().any(|(part, last)| part.season_in(world) != *last)
    }

    pub fn catch_up(&mut self, world: &World) {
        self.watched.values_mut().for_each(|(part, last)| *last = part.season_in(world));
    }

    /// Whether `entity` goes on standing for `node`. A dead one does, until its season is over.
    pub fn keeps(&self, world: &World, entity: Entity, node: &Node) -> bool {
        let now = season_of(world, node);
        let is_same = || now == *self.lived.get(&entity).unwrap_or(&ALWAYS);
        now != Season::Off && entity != Entity::PLACEHOLDER && (world.is_alive(entity) || is_same())
    }

    /// Starts to watch the node's modes, and gives its season.
    pub fn watch(&mut self, world: &World, node: &Node) -> Season {
        let season = season_of(world, node);
        for part in node.parts().iter().filter(|_| season != ALWAYS) {
            if let now @ Some(_) = part.season_in(world) {
                let key = hash(&((part.ty().full_name)(), &**part));
                self.watched.insert(key, (part.clone(), now));
            }
        }
        season
    }

    pub fn note(&mut self, entity: Entity, season: Season) {
        if season == ALWAYS { self.forget(entity) } else { _ = self.lived.insert(entity, season) }
    }

    pub fn forget(&mut self, entity: Entity) {
        self.lived.remove(&entity);
    }
}

impl std::fmt::Debug for Seasons {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.lived.fmt(out)
    }
}

fn season_of(world: &World, node: &Node) -> Season {
    let seasons = node.parts().iter().filter_map(|part| part.season_in(world));
    seasons.fold(ALWAYS, |all, one| match (all, one) {
        (Season::On(all), Season::On(one)) => Season::On(all ^ one),
        _ => Season::Off,
    })
}
