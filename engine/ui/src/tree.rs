//! Finding the menus that are shown, and the widgets in them.

use std::ops::Range;

use flipstage_core::Error;
use flipstage_core::draw::{Hidden, Patch, Sight, draw_order};
use flipstage_core::ecs::{Entity, Or, With, World};

use super::hit::sight;
use super::widget::{self, Kind};
use super::{Draggable, DropTarget, Menu, Tooltip};

/// Layout recurses, so this keeps it within any stack.
const DEEPEST: usize = 64;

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
}

impl Tree {
    fn of(world: &World, root: Entity, menu: Menu) -> Self {
        let mut items: Vec<Item> = Vec::new();
        let mut waiting: Vec<(Entity, Option<usize>)> = Vec::from_iter([(root, None)]);
        while let Some((entity, parent)) = waiting.pop() {
            let index = items.len();
            items.push(Item { entity, parent, end: index + 1 });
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

    pub fn index_of(&self, entity: Entity) -> Option<usize> {
        self.items.iter().position(|item| item.entity == entity)
    }

    pub fn controls(&self, world: &World) -> impl Iterator<Item = Entity> {
        let entities = self.items.iter().map(|item| item.entity);
        entities.filter(|entity| widget::is_control(world, *entity))
    }

    pub fn has_controls(&self, world: &World) -> bool {
        self.controls(world).next().is_some()
    }

    /// Whether it has a backdrop, and has not faded out.
    pub fn shuts_out(&self, world: &World) -> bool {
        self.menu.backdrop.is_some() && Sight::of(world, self.root(), Patch::Screen).is_ok()
    }

    /// The widgets among these items that the focus may move to.
    pub fn choices(&self, world: &World, items: Range<usize>) -> Vec<Entity> {
        let entities = self.items[items].iter().map(|item| item.entity);
        entities.filter(|entity| is_choice(world, *entity)).collect()
    }

    pub fn all_choices(&self, world: &World) -> Vec<Entity> {
        self.choices(world, 0..self.items.len())
    }
}

/// A node and the menus that it is in, from the innermost out.
pub(super) fn line(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |it| world.parent(*it).filter(|it| world.has::<Menu>(*it)))
}

pub(super) fn is_shown(world: &World, entity: Entity) -> bool {
    let mut line = std::iter::successors(Some(entity), |entity| world.parent(*entity));
    line.all(|entity| world.get::<Hidden>(entity).is_none())
}

pub(super) fn is_choice(world: &World, entity: Entity) -> bool {
    widget::is_enabled(world, entity) && sight(world, entity).is_ok()
}

/// From front to back.
pub(super) fn shown(world: &World) -> Vec<Tree> {
    let menus = world.query::<(Entity, &Menu)>().into_iter();
    let mut trees: Vec<Tree> = menus
        .filter(|(entity, _)| !is_in_menu(world, *entity) && is_shown(world, *entity))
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

/// Whether the game lies behind a backdrop, with a control in front of that.
pub(super) fn is_modal(world: &World, reachable: &[Tree]) -> bool {
    reachable.last().is_some_and(|tree| tree.shuts_out(world))
        && reachable.iter().any(|tree| tree.has_controls(world))
}

pub(super) fn check(world: &World) -> Result<(), Error> {
    let mut widgets = world.query_filtered::<Entity, With<Kind>>().into_iter();
    let mut adorned = world
        .query_filtered::<Entity, Or<(With<Tooltip>, With<Draggable>, With<DropTarget>)>>()
        .into_iter();
    let is_unfit = |it: &Entity| {
        !world.has::<Kind>(*it)
            || (world.has::<Draggable>(*it) || world.has::<DropTarget>(*it))
                && widget::of(world, *it).is_some_and(|it| !it.role().is_worked())
    };
    let mut menus = world.query_filtered::<Entity, With<Menu>>().into_iter();
    let (culprit, fault) = if let Some(it) =
        widgets.find(|it| !is_in_menu(world, *it) && widget::of(world, *it).is_some())
    {
        (it, "is in no menu: write `scene![Menu::column(), [widget]]`".to_owned())
    } else if let Some(it) = adorned.find(is_unfit) {
        (
            it,
            "has a `Tooltip` but is no widget, or a `Draggable` or `DropTarget` but is no control: \
             make it a `MenuButton`"
                .to_owned(),
        )
    } else if let Some(it) = menus.find(|it| line(world, *it).nth(DEEPEST).is_some()) {
        (it, format!("lies more than {DEEPEST} menus deep"))
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("{} {fault}", widget::title(world, culprit))).about(culprit))
}

fn is_in_menu(world: &World, entity: Entity) -> bool {
    world.parent(entity).is_some_and(|parent| world.has::<Menu>(parent))
}
