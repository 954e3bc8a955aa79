//! Finding the menus that are shown, and the buttons in them.

use std::ops::Range;

use flipstage_core::Error;
use flipstage_core::draw::{Hidden, Patch, Sight, draw_order};
use flipstage_core::ecs::{Entity, World};

use super::button::is_enabled;
use super::hit::sight;
use super::{Menu, MenuButton, MenuStyle};

/// An outermost menu and all that is shown in it, each node before its children.
pub(super) struct Tree {
    pub menu: Menu,
    pub items: Vec<Item>,
}

pub(super) struct Item {
    pub entity: Entity,
    pub parent: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
    /// The nearest node with a style, from this one up.
    stylist: Option<Entity>,
}

impl Tree {
    fn of(world: &World, root: Entity, menu: Menu) -> Self {
        let mut items: Vec<Item> = Vec::new();
        let mut waiting: Vec<(Entity, Option<usize>)> = Vec::from_iter([(root, None)]);
        while let Some((entity, parent)) = waiting.pop() {
            let index = items.len();
            let own = world.get::<MenuStyle>(entity).and(Some(entity));
            let stylist = own.or_else(|| items[parent?].stylist);
            items.push(Item { entity, parent, end: index + 1, stylist });
            if world.get::<Menu>(entity).is_some() {
                let shown = world.children(entity).filter(|it| world.get::<Hidden>(*it).is_none());
                waiting.extend(shown.rev().map(|child| (child, Some(index))));
            }
        }
        for index in (0..items.len()).rev() {
            if let Item { parent: Some(parent), end, .. } = items[index] {
                items[parent].end = items[parent].end.max(end);
            }
        }
        Self { menu, items }
    }

    pub fn root(&self) -> Entity {
        self.items[0].entity
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + Clone {
        let next = |child: &usize| self.items.get(*child).map(|item| item.end);
        let end = self.items[parent].end;
        std::iter::successors(Some(parent + 1), next).take_while(move |child| *child < end)
    }

    pub fn buttons(&self, world: &World) -> impl Iterator<Item = Entity> {
        let entities = self.items.iter().map(|item| item.entity);
        entities.filter(|entity| world.get::<MenuButton>(*entity).is_some())
    }

    pub fn has_buttons(&self, world: &World) -> bool {
        self.buttons(world).next().is_some()
    }

    /// Whether it has a backdrop, and has not faded out.
    fn shuts_out(&self, world: &World) -> bool {
        self.menu.backdrop.is_some() && Sight::of(world, self.root(), Patch::Screen).is_ok()
    }

    /// The buttons among these items that the focus may move to.
    pub fn choices(&self, world: &World, items: Range<usize>) -> Vec<Entity> {
        let entities = self.items[items].iter().map(|item| item.entity);
        entities.filter(|entity| is_choice(world, *entity)).collect()
    }

    pub fn all_choices(&self, world: &World) -> Vec<Entity> {
        self.choices(world, 0..self.items.len())
    }
}

impl Item {
    pub fn style(&self, world: &World) -> MenuStyle {
        let own = self.stylist.and_then(|stylist| world.get(stylist));
        own.or(world.get_res()).cloned().unwrap_or_default()
    }
}

pub(super) fn is_choice(world: &World, entity: Entity) -> bool {
    is_enabled(world, entity) && sight(world, entity).is_ok()
}

/// From front to back.
pub(super) fn shown(world: &World) -> Vec<Tree> {
    let is_shown = |entity: Entity| {
        let mut line = std::iter::successors(Some(entity), |entity| world.parent(*entity));
        line.all(|entity| world.get::<Hidden>(entity).is_none())
    };
    let menus = world.query::<(Entity, &Menu)>().into_iter();
    let mut trees: Vec<Tree> = menus
        .filter(|(entity, _)| !is_in_menu(world, *entity) && is_shown(*entity))
        .map(|(root, menu)| Tree::of(world, root, *menu))
        .collect();
    trees.sort_unstable_by(|a, b| draw_order(world, b.root(), a.root()));
    trees
}

/// How many of the shown menus lie behind no backdrop.
pub(super) fn reach(world: &World, shown: &[Tree]) -> usize {
    shown.iter().position(|tree| tree.shuts_out(world)).map_or(shown.len(), |last| last + 1)
}

/// The menus that get input, from front to back.
pub(super) fn reachable(world: &World) -> Vec<Tree> {
    let mut trees = shown(world);
    let reach = reach(world, &trees);
    trees.truncate(reach);
    trees
}

/// Whether the game lies behind a backdrop, with a button in front of that.
pub(super) fn is_modal(world: &World, reachable: &[Tree]) -> bool {
    reachable.last().is_some_and(|tree| tree.shuts_out(world))
        && reachable.iter().any(|tree| tree.has_buttons(world))
}

pub(super) fn check_parents(world: &World) -> Result<(), Error> {
    let mut buttons = world.query::<(Entity, &MenuButton)>().into_iter();
    let Some((_, stray)) = buttons.find(|(it, _)| !is_in_menu(world, *it)) else { return Ok(()) };
    let advice = "write `scene![Menu::column(), [button]]`";
    Err(Error::invalid(format!("the button {:?} is in no menu: {advice}", stray.label())))
}

fn is_in_menu(world: &World, entity: Entity) -> bool {
    world.parent(entity).is_some_and(|parent| world.has::<Menu>(parent))
}
