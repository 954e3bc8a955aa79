//! Finding the menus that are shown, and the buttons in them.

use std::ops::Range;

use super::button::is_enabled;
use super::layout::Placed;
use super::{Menu, MenuButton, MenuStyle};
use crate::draw::{Hidden, Screen, Space, convert_point};
use crate::ecs::{Entity, World};
use crate::math::Vec2;
use crate::state::__private::Pooled;
use crate::transform::WorldTransform;
use crate::{Error, ErrorKind};

/// An outermost menu and all that is shown in it, each node before its children.
pub(super) struct Tree {
    pub menu: Menu,
    pub items: Pooled<Item>,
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
        let mut items: Pooled<Item> = Pooled::new();
        let mut waiting: Pooled<(Entity, Option<usize>)> = Pooled::from_iter([(root, None)]);
        while let Some((entity, parent)) = waiting.pop() {
            let index: usize = items.len();
            let own: Option<Entity> = world.get::<MenuStyle>(entity).and(Some(entity));
            let stylist: Option<Entity> = own.or_else(|| items[parent?].stylist);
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
        let end: usize = self.items[parent].end;
        std::iter::successors(Some(parent + 1), next).take_while(move |child| *child < end)
    }

    pub fn buttons(&self, world: &World) -> impl Iterator<Item = Entity> {
        let entities = self.items.iter().map(|item| item.entity);
        entities.filter(|entity| world.get::<MenuButton>(*entity).is_some())
    }

    /// The enabled buttons among these items.
    pub fn choices(&self, world: &World, items: Range<usize>) -> Pooled<Entity> {
        let entities = self.items[items].iter().map(|item| item.entity);
        entities.filter(|entity| is_enabled(world, *entity)).collect()
    }

    pub fn all_choices(&self, world: &World) -> Pooled<Entity> {
        self.choices(world, 0..self.items.len())
    }
}

impl Item {
    pub fn style(&self, world: &World) -> MenuStyle {
        let own: Option<&MenuStyle> = self.stylist.and_then(|stylist| world.get(stylist));
        own.or(world.get_res()).cloned().unwrap_or_default()
    }
}

/// From front to back.
pub(super) fn shown(world: &World) -> Pooled<Tree> {
    let is_outermost =
        |entity| world.parent(entity).is_none_or(|it| world.get::<Menu>(it).is_none());
    let is_shown = |entity: Entity| {
        let mut line = std::iter::successors(Some(entity), |entity| world.parent(*entity));
        line.all(|entity| world.get::<Hidden>(entity).is_none())
    };
    let menus = world.query::<(Entity, &Menu)>().into_iter();
    let mut roots: Pooled<(f32, Option<u64>, Tree)> = menus
        .filter(|(entity, _)| is_outermost(*entity) && is_shown(*entity))
        .map(|(root, menu)| {
            let z: f32 = WorldTransform::of(world, root).z();
            (z, world.spawn_order(root), Tree::of(world, root, *menu))
        })
        .collect();
    roots.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    roots.drain(..).map(|(.., tree)| tree).collect()
}

/// How many of the shown menus lie behind no backdrop.
pub(super) fn reach(shown: &[Tree]) -> usize {
    shown.iter().position(|tree| tree.menu.backdrop.is_some()).map_or(shown.len(), |last| last + 1)
}

/// The menus that get input, from front to back.
pub(super) fn reachable(world: &World) -> Pooled<Tree> {
    let mut trees: Pooled<Tree> = shown(world);
    let reach: usize = reach(&trees);
    trees.truncate(reach);
    trees
}

/// The foremost button at a point of the screen, and its menu.
pub(super) fn button_at<'a>(
    world: &World,
    trees: &'a [Tree],
    point: Vec2,
) -> Option<(&'a Tree, Entity)> {
    // The bars around a frame lie outside it, and a button that reaches under them is not seen there.
    if !point.abs().cmple(world.res::<Screen>().size() / 2.0).all() {
        return None;
    }
    let is_hit = |button: &Entity| {
        let half: Vec2 = Placed::of(world, *button).size / 2.0;
        let own: Option<Vec2> = convert_point(world, point, Space::Screen, *button);
        own.is_some_and(|own| own.cmpge(-half).all() && own.cmplt(half).all())
    };
    trees.iter().find_map(|tree| Some((tree, tree.buttons(world).filter(is_hit).last()?)))
}

/// The point of the screen at which the pointer clicks the button with this label or [`Name`].
///
/// # Errors
/// If no button that gets input has it, with the labels that there are. Also if two in one menu
/// have it, or the button is disabled, covered or off the screen.
///
/// [`Name`]: crate::ecs::Name
pub fn locate(world: &World, label: &str) -> Result<Vec2, Error> {
    let refuse = |cause: &str| {
        Error::new(ErrorKind::NoMatch, format!("cannot click the button {label:?}: {cause}"))
    };
    let label_of = |button: Entity| world.get(button).map_or("", MenuButton::label);
    let trees: Pooled<Tree> = reachable(world);
    let is_meant = |button: &Entity| label_of(*button) == label || world.name(*button) == label;
    let mut matches = trees.iter().map(|it| it.buttons(world).filter(is_meant).collect::<Vec<_>>());
    match matches.find(|found| !found.is_empty()).as_deref() {
        Some(&[button]) if !is_enabled(world, button) => Err(refuse("it is disabled")),
        Some(&[button]) if Placed::of(world, button).size == Vec2::ZERO => {
            Err(refuse("it has no size yet, so run a tick first"))
        }
        Some(&[button]) => convert_point(world, Vec2::ZERO, button, Space::Screen)
            .filter(|point| button_at(world, &trees, *point).is_some_and(|(_, hit)| hit == button))
            .ok_or_else(|| refuse("it is off the screen, or behind another")),
        Some(_) => Err(refuse("its menu has several, so give the one you mean a `Name`")),
        None => {
            let buttons = trees.iter().flat_map(|tree| tree.buttons(world));
            let labels: Vec<String> = buttons.map(|it| format!("{:?}", label_of(it))).collect();
            Err(refuse(&match labels.is_empty() {
                true => "no button is shown".into(),
                false => format!("there are only {}", labels.join(", ")),
            }))
        }
    }
}

pub(super) fn check_parents(world: &World) -> Result<(), Error> {
    let is_stray = |entity| world.parent(entity).is_none_or(|it| world.get::<Menu>(it).is_none());
    let mut buttons = world.query::<(Entity, &MenuButton)>().into_iter();
    buttons.find(|(entity, _)| is_stray(*entity)).map_or(Ok(()), |(_, button)| {
        let message: String = format!(
            "the button {:?} is in no menu: write `scene![Menu::column(), [button]]`",
            button.label()
        );
        Err(Error::new(ErrorKind::Invalid, message))
    })
}
