//! Making layers, values and tags solid by name, since LDtk has no way to say so.

use std::collections::BTreeSet;
use std::sync::Arc;

use flipstage_core::state::State;

use super::project::Level;
use crate::level::Content;
use crate::tileset::Details;
use crate::{Property, Tileset};

#[derive(State, Clone)]
pub(super) struct Rule {
    pub name: String,
    is_one_way: bool,
}

impl Rule {
    pub fn new(name: &str, is_one_way: bool) -> Self {
        Self { name: name.to_owned(), is_one_way }
    }
}

/// Those that a rule may have.
pub(super) fn names(levels: &[Level]) -> BTreeSet<&str> {
    let (mut names, mut seen) = (BTreeSet::new(), Vec::new());
    for layer in levels.iter().flat_map(|it| &it.contents.layers) {
        let Content::Tiles(tiles) = &layer.content else { continue };
        names.insert(&*layer.name);
        if !seen.contains(&&tiles.tileset) {
            seen.push(&tiles.tileset);
            names.extend(tiles.tileset.all_details().values().flat_map(names_of));
        }
    }
    names
}

pub(super) fn apply(rules: &[Rule], mut levels: Vec<Level>) -> Vec<Level> {
    // The levels share a few tilesets.
    let mut known: Vec<[Tileset; 2]> = Vec::new();
    let mut renew = |tileset: &mut Tileset| {
        let index = known.iter().position(|[old, _]| old == tileset).unwrap_or_else(|| {
            known.push([tileset.clone(), with_rules(tileset, rules)]);
            known.len() - 1
        });
        *tileset = known[index][1].clone();
    };
    for contents in levels.iter_mut().map(|it| Arc::make_mut(&mut it.contents)) {
        renew(&mut contents.tileset);
        for layer in &mut contents.layers {
            let Content::Tiles(tiles) = &mut layer.content else { continue };
            renew(&mut tiles.tileset);
            for rule in rules.iter().filter(|it| it.name == layer.name) {
                tiles.surface.is_solid = Some(true);
                tiles.surface.is_one_way = rule.is_one_way;
            }
        }
    }
    levels
}

fn with_rules(old: &Tileset, rules: &[Rule]) -> Tileset {
    let mut all = old.all_details().clone();
    for details in all.values_mut() {
        if let Some(rule) = rules.iter().rfind(|rule| names_of(details).any(|it| it == rule.name)) {
            (details.is_solid, details.is_one_way) = (Some(true), rule.is_one_way);
        }
    }
    Tileset::of(old.sheets().to_vec(), all)
}

/// A tile's class and tags.
fn names_of(tile: &Details) -> impl Iterator<Item = &str> {
    let lists = tile.properties.iter().filter_map(|(_, value)| match value {
        Property::List(tags) => Some(tags),
        _ => None,
    });
    let tags = lists.flatten().filter_map(|tag| match tag {
        Property::Text(name) => Some(name.as_str()),
        _ => None,
    });
    tags.chain([tile.class.as_str()]).filter(|name| !name.is_empty())
}
