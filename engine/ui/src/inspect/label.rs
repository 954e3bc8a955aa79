//! What to call an entity, since most have no name.

use std::fmt::Display;

use flipstage_core::ecs::{Entity, Key, Name, TypeInfo, World};
use flipstage_core::{is_built_in, view_name};

use crate::widget;

/// How many ancestors are asked for a label.
const GENERATIONS: usize = 8;

/// Its name, or else what the game's own components say that it is, or else what it is part of.
pub fn label(world: &World, entity: Entity) -> Option<String> {
    let line = || std::iter::successors(Some(entity), |child| world.parent(*child));
    own_label(world, entity).or_else(|| {
        let near = line().take(GENERATIONS + 1).find_map(|it| Some((it, own_label(world, it)?)));
        let (top, whole) =
            near.or_else(|| line().find_map(|it| Some((it, view_label(world, it)?))))?;
        let key = line().take_while(|it| *it != top).find_map(|it| world.get::<Key>(it));
        Some(key.map_or_else(
            || format!("part of {whole}"),
            |key| format!("{} in {whole}", shortened(key, 40)),
        ))
    })
}

fn view_label(world: &World, root: Entity) -> Option<String> {
    view_name(world, root).map(|name| format!("view {name}"))
}

/// With dots in place of what follows so many characters.
pub fn shortened(value: &impl Display, longest: usize) -> String {
    let mut text: String = value.to_string();
    if let Some((end, _)) = text.char_indices().nth(longest) {
        text.replace_range(end.., "...");
    }
    text
}

fn own_label(world: &World, entity: Entity) -> Option<String> {
    if let Some(name) = world.get::<Name>(entity) {
        return Some(name.to_string());
    }
    // The sides of the hierarchy have no path.
    let is_engines = |ty: &TypeInfo<'_>| !ty.path().contains("::") || is_built_in(ty.path());
    let own: Vec<_> = world.types_of(entity).filter(|ty| !is_engines(ty)).collect();
    let has_markers = own.iter().any(TypeInfo::is_marker);
    let telling = own.iter().filter(|ty| ty.is_marker() == has_markers);
    let mut names: Vec<String> = telling.map(TypeInfo::name).collect();
    names.sort();
    names.truncate(2);
    let widget = || {
        widget::of(world, entity).map(|it| format!("{} {}", it.role(), shortened(&it.label(), 40)))
    };
    (!names.is_empty())
        .then(|| names.join("+"))
        .or_else(widget)
        .or_else(|| view_label(world, entity))
}
